//! The enums of `arith`, which other dialects use too.

use std::sync::{Arc, LazyLock};

use mlir_core::def::{AttrConstraint, EnumDef, OpDef, ParamDef};
use mlir_core::{Attr, Type};

use crate::common::attrs::enum_attr;

pub const NSW: u64 = 1;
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
    enum_attr(
        "arith.fastmath",
        "Floating point fast math flags",
        &EnumDef::bits("::mlir::arith::FastMathFlags", ",", &cases),
    )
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
pub fn flags(def: &Arc<ParamDef>, bits: u64) -> Attr {
    def.attr([Attr::int(Type::I32, bits)])
}

/// Declares `fastmath`, which a format spells as ``(`fastmath` `` $fastmath^)?``.
pub fn with_fast_math(op: &mut OpDef) -> &mut OpDef {
    op.default_attr("fastmath", AttrConstraint::instance(&FAST_MATH), flags(&FAST_MATH, 0))
}

pub(super) fn with_overflow(op: &mut OpDef) -> &mut OpDef {
    op.default_attr("overflowFlags", AttrConstraint::instance(&OVERFLOW), flags(&OVERFLOW, 0))
}

pub(super) fn rounding_mode() -> AttrConstraint {
    AttrConstraint::enumerated(&EnumDef::new("::mlir::arith::RoundingMode", Type::I32, &ROUNDING_MODES))
        .summarized("Floating point rounding mode")
}
