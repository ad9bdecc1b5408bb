//! `arith`: integer and float arithmetic on scalars, and element by element on vectors and tensors.

mod casts;
pub mod flags;
mod ops;
mod syntax;
#[cfg(test)]
mod tests;

use mlir_core::def::Dialect;

pub fn dialect() -> Dialect {
    let mut dialect = Dialect::new("arith", "Integer and floating-point arithmetic");
    dialect.add_attr(&flags::FAST_MATH).add_attr(&flags::OVERFLOW);
    ops::declare(&mut dialect);
    casts::declare(&mut dialect);
    dialect
}
