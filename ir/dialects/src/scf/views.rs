//! The ops' parts, by name.

use mlir_core::def::Traits;
use mlir_core::{Attr, Name, Op, Region, Value, Values, views};

use crate::common::index_list::{self, Mixed};

// The attribute and the operands that hold each list of an `scf.forall`.
pub(super) const LOWER_BOUNDS: (Name, Name) = ("staticLowerBound", "dynamicLowerBound");
pub(super) const UPPER_BOUNDS: (Name, Name) = ("staticUpperBound", "dynamicUpperBound");
pub(super) const STEPS: (Name, Name) = ("staticStep", "dynamicStep");

views! {
    pub struct Yield = "scf.yield" { variadic_operand values = "results" }
    pub struct ExecuteRegion = "scf.execute_region" { region body = "region" }
    pub struct If = "scf.if" { operand condition, region then_region, region else_region }
    pub struct IndexSwitch = "scf.index_switch" { operand flag = "arg", region default_region }
    pub struct For = "scf.for" {
        operand lower_bound,
        operand upper_bound,
        operand step,
        variadic_operand inits = "initArgs",
        region body = "region",
    }
    pub struct While = "scf.while" { variadic_operand inits, region before, region after }
    pub struct Condition = "scf.condition" { operand condition, variadic_operand args }
    pub struct Parallel = "scf.parallel" {
        variadic_operand lower_bounds = "lowerBound",
        variadic_operand upper_bounds = "upperBound",
        variadic_operand steps = "step",
        variadic_operand inits = "initVals",
        region body = "region",
    }
    pub struct Forall = "scf.forall" {
        variadic_operand dynamic_lower_bound,
        variadic_operand dynamic_upper_bound,
        variadic_operand dynamic_step,
        variadic_operand outputs,
        region body = "region",
    }
    pub struct InParallel = "scf.forall.in_parallel" { region body = "region" }
}

/// The op that ends a region of one block.
pub fn terminator(region: Region<'_>) -> Option<Op<'_>> {
    region.only_block()?.last_op().filter(|last| last.has(Traits::TERMINATOR))
}

/// What that op takes, or nothing if the region is empty.
pub fn yielded(region: Region<'_>) -> impl Iterator<Item = Value<'_>> {
    terminator(region).into_iter().flat_map(Op::operands)
}

/// What one counter of a loop runs over.
#[derive(Clone, Copy, PartialEq)]
pub struct Dimension<'a> {
    pub lower: Mixed<'a>,
    pub upper: Mixed<'a>,
    pub step: Mixed<'a>,
}

impl<'a> Dimension<'a> {
    fn of_values(lower: Value<'a>, upper: Value<'a>, step: Value<'a>) -> Self {
        Self { lower: Mixed::Dynamic(lower), upper: Mixed::Dynamic(upper), step: Mixed::Dynamic(step) }
    }
}

impl ExecuteRegion<'_> {
    pub fn may_be_inlined(self) -> bool {
        self.stored_attr("no_inline").is_none()
    }
}

impl<'a> IndexSwitch<'a> {
    pub fn cases(self) -> &'a [i64] {
        self.0.attr("cases").and_then(Attr::as_i64_array).unwrap_or_default()
    }

    pub fn case_regions(self) -> impl ExactSizeIterator<Item = Region<'a>> {
        self.0.regions().skip(1)
    }

    /// The region that runs for this value of the flag.
    pub fn region_for(self, flag: i64) -> Region<'a> {
        let matching = self.cases().iter().zip(self.case_regions()).find(|(case, _)| **case == flag);
        matching.map_or(self.default_region(), |(_, region)| region)
    }
}

impl<'a> For<'a> {
    pub fn is_unsigned(self) -> bool {
        self.stored_attr("unsignedCmp").is_some()
    }

    pub fn dimension(self) -> Dimension<'a> {
        Dimension::of_values(self.lower_bound(), self.upper_bound(), self.step())
    }

    pub fn counter(self) -> Value<'a> {
        self.body().args().at(0)
    }

    /// The arguments of the body that start as the initial values.
    pub fn carried(self) -> Values<'a> {
        self.body().args().after(1)
    }
}

impl<'a> While<'a> {
    pub fn condition_op(self) -> Option<Condition<'a>> {
        Condition::of(terminator(self.before())?)
    }
}

impl<'a> Parallel<'a> {
    pub fn counters(self) -> Values<'a> {
        self.body().args()
    }

    pub fn dimension(self, index: usize) -> Dimension<'a> {
        Dimension::of_values(self.lower_bounds().at(index), self.upper_bounds().at(index), self.steps().at(index))
    }

    /// Whether each counter has both bounds and a step, which MLIR's verifier does not ask for.
    pub fn has_all_bounds(self) -> bool {
        let rank = self.counters().len();
        self.lower_bounds().len() == rank && self.upper_bounds().len() == rank && self.steps().len() == rank
    }
}

impl<'a> Forall<'a> {
    pub fn rank(self) -> usize {
        self.body().args().len().saturating_sub(self.outputs().len())
    }

    /// One of [`LOWER_BOUNDS`], [`UPPER_BOUNDS`] and [`STEPS`].
    pub(super) fn list(self, (statics, dynamics): (Name, Name)) -> Vec<Mixed<'a>> {
        index_list::mixed(self.0, statics, dynamics)
    }

    pub fn dimensions(self) -> Vec<Dimension<'a>> {
        let bounds = self.list(LOWER_BOUNDS).into_iter().zip(self.list(UPPER_BOUNDS));
        bounds.zip(self.list(STEPS)).map(|((lower, upper), step)| Dimension { lower, upper, step }).collect()
    }

    pub fn counters(self) -> Values<'a> {
        self.body().args().slice(0..self.rank())
    }

    /// The arguments of the body that stand for the outputs.
    pub fn shared_outputs(self) -> Values<'a> {
        self.body().args().after(self.rank())
    }

    /// Which hardware each dimension runs on, or nothing.
    pub fn mapping(self) -> &'a [Attr] {
        self.0.attr("mapping").and_then(Attr::as_array).unwrap_or_default()
    }

    pub fn in_parallel(self) -> Option<InParallel<'a>> {
        InParallel::of(terminator(self.body())?)
    }
}
