//! `llvm`: the part of LLVM IR that lowered code uses. The rest comes from MLIR's headers, where they are found.

pub mod attributes;
mod interfaces;
mod ops;
mod support;
mod syntax;
pub mod types;
mod verify;
mod versions;
mod views;

use mlir_core::def::Dialect;

pub use syntax::directives;

pub fn dialect() -> Dialect {
    let mut dialect = Dialect::new("llvm", "LLVM IR, as ops");
    dialect.has_unlisted_ops = true;
    dialect.has_unlisted_params = true;
    dialect.allows_unknown_ops = true;
    types::declare(&mut dialect);
    attributes::declare(&mut dialect);
    ops::declare(&mut dialect);
    versions::declare(&mut dialect);
    interfaces::attach(&mut dialect);
    dialect
}
