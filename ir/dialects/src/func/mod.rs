//! `func`: functions and calls.

mod interfaces;
mod ops;
mod patterns;
mod verify;
mod views;

use mlir_core::def::Dialect;

pub fn dialect() -> Dialect {
    let mut dialect = Dialect::new("func", "Functions and calls");
    ops::declare(&mut dialect);
    interfaces::attach(&mut dialect);
    patterns::attach(&mut dialect);
    dialect
}
