//! `vector`: values of several lanes, their shapes, and moving them to and from memory.

mod attributes;
mod folds;
mod interfaces;
mod ops;
mod patterns;
mod support;
mod syntax;
mod verify;
mod versions;
mod views;

use mlir_core::def::Dialect;

pub fn dialect() -> Dialect {
    let mut dialect = Dialect::new("vector", "Operations on vectors of any rank");
    attributes::declare(&mut dialect);
    ops::declare(&mut dialect);
    versions::declare(&mut dialect);
    interfaces::attach(&mut dialect);
    folds::attach(&mut dialect);
    patterns::attach(&mut dialect);
    dialect
}
