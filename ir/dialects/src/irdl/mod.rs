//! `irdl`: definitions of dialects, written as IR.

mod attributes;
mod ops;
mod syntax;
mod types;
mod verify;
mod views;

use mlir_core::def::Dialect;

pub use self::verify::name_fault;

pub fn dialect() -> Dialect {
    let mut dialect = Dialect::new("irdl", "Definitions of dialects, written as IR");
    types::declare(&mut dialect);
    attributes::declare(&mut dialect);
    ops::declare(&mut dialect);
    dialect
}
