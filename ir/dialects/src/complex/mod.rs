//! `complex`: arithmetic on complex numbers.

mod attributes;
mod folds;
mod interfaces;
mod ops;
mod patterns;
mod support;
mod verify;
mod versions;
mod views;

use mlir_core::def::Dialect;

pub fn dialect() -> Dialect {
    let mut dialect = Dialect::new("complex", "Complex numbers");
    attributes::declare(&mut dialect);
    ops::declare(&mut dialect);
    versions::declare(&mut dialect);
    interfaces::attach(&mut dialect);
    folds::attach(&mut dialect);
    patterns::attach(&mut dialect);
    dialect
}
