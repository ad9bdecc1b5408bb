//! The ops' parts, by name.

use mlir_core::{AffineExpr, AffineMap, AffineOp, IntegerSet, Name, Op, Value, Values, views};

views! {
    pub struct Apply = "affine.apply" { variadic_operand inputs = "mapOperands" }
    pub struct Delinearize = "affine.delinearize_index" {
        operand linear_index,
        variadic_operand dynamic_basis,
        variadic_result digits = "multi_index",
    }
    pub struct Linearize = "affine.linearize_index" {
        variadic_operand digits = "multi_index",
        variadic_operand dynamic_basis,
    }
    pub struct For = "affine.for" {
        variadic_operand lower_bound_operands,
        variadic_operand upper_bound_operands,
        variadic_operand inits,
        region body = "region",
    }
    pub struct If = "affine.if" { variadic_operand inputs = "", region then_region, region else_region }
    pub struct Parallel = "affine.parallel" { variadic_operand map_operands, region body = "region" }
    /// It fits `affine.vector_load` and `affine.prefetch` too.
    pub struct Load = "affine.load" { operand memref, variadic_operand indices }
    /// It fits `affine.vector_store` too.
    pub struct Store = "affine.store" { operand stored = "value", operand memref, variadic_operand indices }
}

/// The ops that reach one place in a buffer, by their `map` over their `indices`.
pub(super) const ACCESSES: [Name; 5] =
    [Load::NAME, Store::NAME, "affine.vector_load", "affine.vector_store", "affine.prefetch"];

/// The maps of an `affine.dma_start`, in the order of its operands.
pub(super) const DMA_START_MAPS: &[Name] = &["src_map", "dst_map", "tag_map"];
pub(super) const DMA_WAIT_MAPS: &[Name] = &["tag_map"];

pub(super) fn map_of<'a>(op: Op<'a>, name: &str) -> Option<&'a AffineMap> {
    op.attr(name)?.as_affine_map()
}

/// One of a loop's two bounds.
#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Lower,
    Upper,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Lower, Self::Upper];

    /// The first for the lower side, and the second for the upper.
    pub fn pick<T>(self, lower: T, upper: T) -> T {
        match self {
            Self::Lower => lower,
            Self::Upper => upper,
        }
    }

    pub fn opposite(self) -> Self {
        self.pick(Self::Upper, Self::Lower)
    }

    /// What messages call it.
    pub fn name(self) -> &'static str {
        self.pick("lower", "upper")
    }
}

impl<'a> For<'a> {
    pub fn map_name(side: Side) -> Name {
        side.pick("lowerBoundMap", "upperBoundMap")
    }

    pub fn inputs_name(side: Side) -> Name {
        side.pick("lowerBoundOperands", "upperBoundOperands")
    }

    pub fn map(self, side: Side) -> Option<&'a AffineMap> {
        map_of(self.0, Self::map_name(side))
    }

    /// What that bound's map is applied to.
    pub fn inputs(self, side: Side) -> Values<'a> {
        match side {
            Side::Lower => self.lower_bound_operands(),
            Side::Upper => self.upper_bound_operands(),
        }
    }

    pub fn constant_bound(self, side: Side) -> Option<i64> {
        match self.map(side)?.results[..] {
            [AffineExpr::Constant(bound)] => Some(bound),
            _ => None,
        }
    }

    /// MLIR's verifier allows any number here.
    pub fn step(self) -> Option<i64> {
        self.attr("step")?.as_i64()
    }

    pub fn positive_step(self) -> Option<i64> {
        self.step().filter(|&step| step > 0)
    }

    /// How often it runs, if its bounds are numbers.
    pub fn trip_count(self) -> Option<i64> {
        let distance = self.constant_bound(Side::Upper)?.checked_sub(self.constant_bound(Side::Lower)?)?;
        AffineOp::CeilDiv.evaluate(distance.max(0), self.positive_step()?)
    }

    pub fn counter(self) -> Value<'a> {
        self.body().args().at(0)
    }

    /// The arguments of the body that start as the initial values.
    pub fn carried(self) -> Values<'a> {
        self.body().args().after(1)
    }
}

impl<'a> If<'a> {
    pub fn condition(self) -> Option<&'a IntegerSet> {
        self.0.attr("condition")?.as_integer_set()
    }
}

impl<'a> Parallel<'a> {
    pub fn map_name(side: Side) -> Name {
        side.pick("lowerBoundsMap", "upperBoundsMap")
    }

    pub fn groups_name(side: Side) -> Name {
        side.pick("lowerBoundsGroups", "upperBoundsGroups")
    }

    /// The map that has that bound of every dimension.
    pub fn map(self, side: Side) -> Option<&'a AffineMap> {
        map_of(self.0, Self::map_name(side))
    }

    /// How many of that map's results each dimension takes.
    pub fn groups(self, side: Side) -> Option<Vec<i64>> {
        self.attr(Self::groups_name(side))?.to_i64s()
    }

    /// What that map is applied to. The upper one gets the operands that the lower one leaves.
    pub fn inputs(self, side: Side) -> Values<'a> {
        let lower_count = self.map(Side::Lower).map_or(0, AffineMap::inputs);
        self.operands().slice(side.pick(0..lower_count, lower_count..usize::MAX))
    }

    pub fn steps(self) -> Option<Vec<i64>> {
        self.attr("steps")?.to_i64s()
    }

    /// The number of each result's kind of reduction.
    pub fn reductions(self) -> Option<Vec<i64>> {
        self.attr("reductions")?.to_i64s()
    }
}

impl Linearize<'_> {
    /// Whether each digit is promised to be less than its radix.
    pub fn is_disjoint(self) -> bool {
        self.attr("disjoint").is_some_and(|flag| flag.as_bool() != Some(false))
    }
}
