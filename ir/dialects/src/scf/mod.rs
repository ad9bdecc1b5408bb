//! `scf`: loops and conditionals whose bodies are regions.

mod interfaces;
mod ops;
mod patterns;
pub(crate) mod support;
mod syntax;
mod verify;
mod versions;
pub mod views;

use mlir_core::def::Dialect;

pub use interfaces::splice_or_wrap;
pub use syntax::SWITCH_CASES;

pub fn dialect() -> Dialect {
    let mut dialect = Dialect::new("scf", "Structured loops and conditionals");
    ops::declare(&mut dialect);
    versions::declare(&mut dialect);
    interfaces::attach(&mut dialect);
    patterns::attach(&mut dialect);
    dialect
}
