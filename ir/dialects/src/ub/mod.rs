//! `ub`: undefined behaviour, deferred or immediate.

mod attributes;
mod interfaces;
mod ops;

use mlir_core::def::Dialect;

pub use attributes::{is_poison, poison};

pub fn dialect() -> Dialect {
    let mut dialect = Dialect::new("ub", "Undefined behaviour");
    attributes::declare(&mut dialect);
    ops::declare(&mut dialect);
    interfaces::attach(&mut dialect);
    dialect
}
