//! `arith`: integer and float arithmetic on scalars, and element by element on vectors and tensors.

pub mod attributes;
mod folds;
mod interfaces;
mod ops;
mod patterns;
mod support;
mod syntax;
#[cfg(test)]
mod tests;
mod verify;
mod versions;
pub mod views;

use mlir_core::def::Dialect;

pub(crate) use attributes::Predicate;
pub(crate) use folds::{evaluate, on_floats, on_ints};
pub use interfaces::constant_op;
pub(crate) use interfaces::{
    all_lanes, hoist_only_if_sizes_agree, signed_division_is_safe, sizes_agree, unsigned_division_is_safe,
};
pub(crate) use support::{complemented, input_of, negate, splat};
pub(crate) use syntax::has_one_type;
pub(crate) use versions::with_rounding_mode;
pub(crate) use views::{fast_math_flags, never_wraps, overflow_flags};

pub fn dialect() -> Dialect {
    let mut dialect = Dialect::new("arith", "Integer and floating-point arithmetic");
    attributes::declare(&mut dialect);
    ops::declare(&mut dialect);
    versions::declare(&mut dialect);
    interfaces::attach(&mut dialect);
    folds::attach(&mut dialect);
    patterns::attach(&mut dialect);
    dialect
}
