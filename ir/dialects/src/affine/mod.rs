//! `affine`: loops, conditions and memory accesses whose bounds and indices are affine maps of loop counters and of
//! values that stay the same throughout.

mod folds;
mod interfaces;
mod ops;
mod patterns;
mod support;
mod syntax;
#[cfg(test)]
mod tests;
mod verify;
pub mod views;

use mlir_core::def::Dialect;

pub fn dialect() -> Dialect {
    let mut dialect = Dialect::new("affine", "Loops and accesses that are simple enough to analyse exactly");
    ops::declare(&mut dialect);
    interfaces::attach(&mut dialect);
    folds::attach(&mut dialect);
    patterns::attach(&mut dialect);
    dialect
}
