//! How `linalg` differs in later versions of MLIR.

use mlir_core::def::{Dialect, OPERAND_SEGMENTS};
use mlir_core::{Name, Version};
use mlir_syntax::{DeclareVersions, ImpliedAttribute, Respelled};

/// `linalg.elementwise` has taken their place.
const ELEMENTWISE_BY_NAME: &[Name] = &[
    "linalg.abs",
    "linalg.add",
    "linalg.ceil",
    "linalg.div",
    "linalg.div_unsigned",
    "linalg.erf",
    "linalg.exp",
    "linalg.floor",
    "linalg.log",
    "linalg.max",
    "linalg.min",
    "linalg.mul",
    "linalg.negf",
    "linalg.powf",
    "linalg.reciprocal",
    "linalg.round",
    "linalg.rsqrt",
    "linalg.select",
    "linalg.sqrt",
    "linalg.square",
    "linalg.sub",
    "linalg.tanh",
];

/// The functions that `linalg.elementwise` has gained. We do not know their bodies, so an op with one is opaque.
pub(super) const NEWER_FUNCTIONS: &[Name] =
    &["sin", "cos", "tan", "acos", "acosh", "asin", "asinh", "atan", "atanh", "log10", "log1p", "log2"];

pub(super) fn declare(dialect: &mut Dialect) {
    for name in ELEMENTWISE_BY_NAME {
        dialect.extend(name).removed_in(Version::V24);
    }
    dialect.extend("linalg.elementwise").with(Respelled(Version::V24, |_| true));
    dialect.extend("linalg.unpack").with(ImpliedAttribute(Version::V23, OPERAND_SEGMENTS));
}
