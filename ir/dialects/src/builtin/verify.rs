//! The verifiers of the builtin ops.

use mlir_core::verify::Verifier;
use mlir_core::{Op, ensure};

pub(super) fn module(op: Op, verifier: &mut Verifier) -> Option<()> {
    for (name, _) in op.discardable_attrs() {
        ensure!(
            verifier,
            name.contains('.'),
            "can only contain attributes with dialect-prefixed names, found: '{name}'"
        );
    }
    Some(())
}

pub(super) fn cast(op: Op, verifier: &mut Verifier) -> Option<()> {
    ensure!(verifier, !op.results().is_empty(), "expected at least one result for cast operation");
    Some(())
}
