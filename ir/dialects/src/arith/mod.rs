//! `arith`: integer and float arithmetic on scalars, and element by element on vectors and tensors.

mod casts;
mod compare_converted;
pub mod flags;
mod fold_casts;
mod fold_comparisons;
mod fold_floats;
mod fold_integers;
mod ops;
mod patterns;
mod rules;
#[cfg(test)]
mod rules_tests;
mod syntax;
#[cfg(test)]
mod tests;
pub mod views;

use mlir_core::def::Dialect;

pub(crate) use fold_comparisons::Predicate;
pub(crate) use patterns::negate;
pub use rules::constant_op;
pub(crate) use rules::{complemented, evaluate, flags, never_wraps, on_floats, on_ints, splat};

pub fn dialect() -> Dialect {
    let mut dialect = Dialect::new("arith", "Integer and floating-point arithmetic");
    dialect.add_attr(&flags::FAST_MATH).add_attr(&flags::OVERFLOW);
    ops::declare(&mut dialect);
    casts::declare(&mut dialect);
    rules::attach(&mut dialect);
    dialect
}
