//! `index`: arithmetic on `index`, which has 32 or 64 bits as the target says.

mod attributes;
mod folds;
mod interfaces;
mod ops;
mod patterns;
mod support;
mod syntax;
mod verify;
mod views;

use mlir_core::def::Dialect;

pub fn dialect() -> Dialect {
    let mut dialect = Dialect::new("index", "Arithmetic on indices");
    attributes::declare(&mut dialect);
    ops::declare(&mut dialect);
    interfaces::attach(&mut dialect);
    folds::attach(&mut dialect);
    patterns::attach(&mut dialect);
    dialect
}
