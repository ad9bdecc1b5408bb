//! The flags and enums of `arith`, which other dialects use too.

use std::cmp::Ordering;
use std::sync::{Arc, LazyLock};

use mlir_core::def::{AttrConstraint, Dialect, EnumDef, OpDef, ParamDef};
use mlir_core::{Attr, Op, Type};

use crate::common::attrs::enum_attr;

pub(super) fn declare(dialect: &mut Dialect) {
    dialect.add_attr(&FAST_MATH).add_attr(&OVERFLOW);
}

/// The result does not wrap as a signed number.
pub const NSW: u64 = 1;
/// The result does not wrap as an unsigned number.
pub const NUW: u64 = 2;

pub const REASSOCIATE: u64 = 1;
pub const NO_NANS: u64 = 2;
pub const NO_SIGNED_ZEROS: u64 = 8;
pub const CONTRACT: u64 = 32;
/// All the fast-math flags.
pub const FAST: u64 = 127;

pub static FAST_MATH: LazyLock<Arc<ParamDef>> = LazyLock::new(|| {
    let cases = [
        ("none", 0),
        ("reassoc", REASSOCIATE),
        ("nnan", NO_NANS),
        ("ninf", 4),
        ("nsz", NO_SIGNED_ZEROS),
        ("arcp", 16),
        ("contract", CONTRACT),
        ("afn", 64),
        ("fast", FAST),
    ];
    let cases = EnumDef::bits("::mlir::arith::FastMathFlags", ",", &cases);
    enum_attr("arith.fastmath", "Floating point fast math flags", &cases)
});

pub static OVERFLOW: LazyLock<Arc<ParamDef>> = LazyLock::new(|| {
    let cases = EnumDef::bits("::mlir::arith::IntegerOverflowFlags", ", ", &[("none", 0), ("nsw", NSW), ("nuw", NUW)]);
    enum_attr("arith.overflow", "Integer overflow arith flags", &cases)
});

pub const INTEGER_PREDICATES: [&str; 10] = ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"];

pub const FLOAT_PREDICATES: [&str; 16] =
    ["false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "ueq", "ugt", "uge", "ult", "ule", "une", "uno", "true"];

pub const ROUNDING_MODES: [&str; 5] = ["to_nearest_even", "downward", "upward", "toward_zero", "to_nearest_away"];

/// The attribute with these bits set.
pub(crate) fn flags_attr(def: &Arc<ParamDef>, bits: u64) -> Attr {
    def.attr([Attr::int(Type::I32, bits)])
}

/// Declares `fastmath`, which a format spells as ``(`fastmath` `` $fastmath^)?``.
pub fn with_fast_math(op: &mut OpDef) -> &mut OpDef {
    op.default_attr("fastmath", AttrConstraint::instance(&FAST_MATH), flags_attr(&FAST_MATH, 0))
}

/// Likewise, with no default.
pub fn with_optional_fast_math(op: &mut OpDef) -> &mut OpDef {
    op.optional_attr("fastmath", AttrConstraint::instance(&FAST_MATH))
}

pub(super) fn with_overflow(op: &mut OpDef) -> &mut OpDef {
    op.default_attr("overflowFlags", AttrConstraint::instance(&OVERFLOW), flags_attr(&OVERFLOW, 0))
}

pub(super) fn rounding_mode() -> AttrConstraint {
    AttrConstraint::enumerated(&EnumDef::new("::mlir::arith::RoundingMode", Type::I32, &ROUNDING_MODES))
        .summarized("Floating point rounding mode")
}

pub(super) fn integer_predicate() -> AttrConstraint {
    AttrConstraint::enumerated(&EnumDef::new("::mlir::arith::CmpIPredicate", Type::I64, &INTEGER_PREDICATES))
}

pub(super) fn float_predicate() -> AttrConstraint {
    AttrConstraint::enumerated(&EnumDef::new("::mlir::arith::CmpFPredicate", Type::I64, &FLOAT_PREDICATES))
}

/// A predicate on integers, as the orders of its operands that it accepts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Predicate {
    pub less: bool,
    pub equal: bool,
    pub greater: bool,
    pub unsigned: bool,
}

impl Predicate {
    const NEVER: Self = Self { less: false, equal: false, greater: false, unsigned: false };
    const ALWAYS: Self = Self::NEVER.inverse();
    pub const EQUAL: Self = Self { equal: true, ..Self::NEVER };
    pub const LESS: Self = Self { less: true, ..Self::NEVER };
    pub const GREATER: Self = Self { greater: true, ..Self::NEVER };
    pub const UNEQUAL: Self = Self::EQUAL.inverse();
    pub const AT_MOST: Self = Self::GREATER.inverse();
    pub const AT_LEAST: Self = Self::LESS.inverse();

    /// In the order of [`INTEGER_PREDICATES`].
    const BY_NUMBER: [Self; INTEGER_PREDICATES.len()] = [
        Self::EQUAL,
        Self::UNEQUAL,
        Self::LESS,
        Self::AT_MOST,
        Self::GREATER,
        Self::AT_LEAST,
        Self { unsigned: true, ..Self::LESS },
        Self { unsigned: true, ..Self::AT_MOST },
        Self { unsigned: true, ..Self::GREATER },
        Self { unsigned: true, ..Self::AT_LEAST },
    ];

    /// That of an `arith.cmpi`.
    pub fn of(comparison: Op) -> Option<Self> {
        Self::from_attr(comparison.attr("predicate")?)
    }

    /// Reads a case of any enum of [`INTEGER_PREDICATES`].
    pub fn from_attr(case: &Attr) -> Option<Self> {
        Self::BY_NUMBER.get(case.enum_value()? as usize).copied()
    }

    /// The attribute of the `arith.cmpi` that accepts these orders. None accepts all of them, or none.
    pub fn to_attr(self) -> Option<Attr> {
        let wanted = Self { unsigned: self.unsigned && !self.is_equality(), ..self };
        let number = Self::BY_NUMBER.iter().position(|&known| known == wanted)?;
        Some(Attr::i64(number as i64))
    }

    /// Whether it is `eq` or `ne`.
    pub fn is_equality(self) -> bool {
        self.less == self.greater
    }

    /// The opposite test: `>=` for `<`.
    pub const fn inverse(self) -> Self {
        Self { less: !self.less, equal: !self.equal, greater: !self.greater, ..self }
    }

    /// The same test with its operands swapped: `>` for `<`.
    pub fn mirrored(self) -> Self {
        Self { less: self.greater, greater: self.less, ..self }
    }

    pub fn accepts(self, order: Ordering) -> bool {
        match order {
            Ordering::Less => self.less,
            Ordering::Equal => self.equal,
            Ordering::Greater => self.greater,
        }
    }
}

/// A predicate on floats.
#[derive(Clone, Copy)]
pub(super) struct FloatPredicate {
    /// The test where neither operand is a NaN.
    pub on_numbers: Predicate,
    pub accepts_nan: bool,
}

impl FloatPredicate {
    /// In the order of [`FLOAT_PREDICATES`].
    const BY_NUMBER: [Self; FLOAT_PREDICATES.len()] = [
        Self::ordered(Predicate::NEVER),
        Self::ordered(Predicate::EQUAL),
        Self::ordered(Predicate::GREATER),
        Self::ordered(Predicate::AT_LEAST),
        Self::ordered(Predicate::LESS),
        Self::ordered(Predicate::AT_MOST),
        Self::ordered(Predicate::UNEQUAL),
        Self::ordered(Predicate::ALWAYS),
        Self::unordered(Predicate::EQUAL),
        Self::unordered(Predicate::GREATER),
        Self::unordered(Predicate::AT_LEAST),
        Self::unordered(Predicate::LESS),
        Self::unordered(Predicate::AT_MOST),
        Self::unordered(Predicate::UNEQUAL),
        Self::unordered(Predicate::NEVER),
        Self::unordered(Predicate::ALWAYS),
    ];

    const fn ordered(on_numbers: Predicate) -> Self {
        Self { on_numbers, accepts_nan: false }
    }

    const fn unordered(on_numbers: Predicate) -> Self {
        Self { on_numbers, accepts_nan: true }
    }

    /// That of an `arith.cmpf`.
    pub fn of(comparison: Op) -> Option<Self> {
        let number = comparison.attr("predicate")?.enum_value()?;
        Self::BY_NUMBER.get(number as usize).copied()
    }
}
