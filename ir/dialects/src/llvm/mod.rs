//! `llvm`: the part of LLVM IR that lowered code uses. The rest comes from MLIR's headers, where they are found.

mod arithmetic;
pub mod attributes;
mod branches;
mod call_syntax;
mod calls;
mod casts;
mod constants;
mod constraints;
pub mod directives;
mod elements;
mod function;
mod globals;
mod interfaces;
mod memory;
pub mod type_syntax;
pub mod types;

use mlir_core::def::Dialect;

pub fn dialect() -> Dialect {
    let mut dialect = Dialect::new("llvm", "LLVM IR, as ops");
    (dialect.has_unlisted_ops, dialect.has_unlisted_params) = (true, true);
    dialect.allows_unknown_ops = true;
    for declare in [
        types::declare,
        attributes::declare,
        arithmetic::declare,
        branches::declare,
        calls::declare,
        casts::declare,
        constants::declare,
        elements::declare,
        function::declare,
        globals::declare,
        memory::declare,
        interfaces::attach,
    ] {
        declare(&mut dialect);
    }
    dialect
}
