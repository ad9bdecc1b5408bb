//! `chlo`: functions that expand into StableHLO, and arithmetic that broadcasts.

mod attributes;
mod interfaces;
mod ops;
mod verify;

use mlir_core::def::Dialect;

pub fn dialect() -> Dialect {
    let mut dialect = Dialect::new("chlo", "Functions and broadcasts that expand into StableHLO");
    // Frameworks add their functions here, and some are left to the project's own definitions.
    dialect.has_unlisted_ops = true;
    dialect.has_unlisted_params = true;
    attributes::declare(&mut dialect);
    ops::declare(&mut dialect);
    interfaces::attach(&mut dialect);
    dialect.with(mlir_syntax::StableSyntax);
    dialect
}
