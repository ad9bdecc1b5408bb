//! The verifiers of `llvm`.

pub(super) mod constants;
pub(super) mod control;
pub(super) mod memory;
pub(super) mod symbols;
pub(super) mod values;
