//! `pdl`: rewrite patterns, written as IR.

mod ops;
mod syntax;
mod types;
mod verify;
mod versions;
mod views;

use mlir_core::def::Dialect;

pub fn dialect() -> Dialect {
    let mut dialect = Dialect::new("pdl", "Rewrite patterns, written as IR");
    types::declare(&mut dialect);
    ops::declare(&mut dialect);
    versions::declare(&mut dialect);
    dialect
}
