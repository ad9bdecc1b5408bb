//! Says when a function that allocates on the stack may be inlined.

use mlir_core::Op;
use mlir_passes::{Inlining, Site};

pub(super) const INLINING: Inlining = Inlining { op: may_inline, ..Inlining::ALWAYS };

/// A call frees its stack when it returns. Once inlined, that waits for the caller, so a call that repeats would fill it.
fn may_inline(op: Op, site: &Site) -> bool {
    // Loops claim to be allocation scopes too, but their lowering frees nothing.
    let frees_stack = |op: Op| op.is("memref.alloca_scope");
    !op.is("memref.alloca") || op.ancestors().any(frees_stack) || !site.may_repeat_within(frees_stack)
}
