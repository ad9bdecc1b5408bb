//! `arith`: integer and float arithmetic on scalars, and element by element on vectors and tensors.

mod casts;
mod compare_converted;
pub mod flags;
mod fold_casts;
mod fold_comparisons;
mod fold_floats;
mod fold_integers;
mod interfaces;
mod ops;
mod patterns;
mod rules;
mod syntax;
pub mod views;

use mlir_core::def::Dialect;

pub(crate) use fold_comparisons::Predicate;
pub use interfaces::constant_op;
pub(crate) use interfaces::{
    all_lanes, hoist_only_if_sizes_agree, signed_division_is_safe, sizes_agree, unsigned_division_is_safe,
};
pub(crate) use patterns::negate;
pub(crate) use rules::{complemented, evaluate, flags, never_wraps, on_floats, on_ints, splat};
pub(crate) use syntax::has_one_type;

pub fn dialect() -> Dialect {
    let mut dialect = Dialect::new("arith", "Integer and floating-point arithmetic");
    dialect.add_attr(&flags::FAST_MATH).add_attr(&flags::OVERFLOW);
    ops::declare(&mut dialect);
    casts::declare(&mut dialect);
    rules::attach(&mut dialect);
    dialect
}
