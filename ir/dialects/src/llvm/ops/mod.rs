//! Declares the ops of `llvm`.

mod arithmetic;
mod branches;
mod calls;
mod casts;
mod memory;
mod symbols;
mod values;

use mlir_core::def::Dialect;

pub(super) fn declare(dialect: &mut Dialect) {
    arithmetic::declare(dialect);
    branches::declare(dialect);
    calls::declare(dialect);
    casts::declare(dialect);
    values::declare(dialect);
    symbols::declare(dialect);
    memory::declare(dialect);
}
