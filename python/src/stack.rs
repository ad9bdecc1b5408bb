//! Recursion over IR runs on a stack of its own, since the deepest IR needs more than Python's has.

use std::cell::Cell;

use corosensei::stack::DefaultStack;
use mlir_syntax::limits::STACK_BYTES;
use pyo3::PyResult;

thread_local! {
    /// Kept between calls, as mapping one costs more than most of them do. Untouched pages cost nothing.
    static STACK: Cell<Option<DefaultStack>> = const { Cell::new(None) };
}

/// `work` must not run Python code.
pub fn deep<R>(work: impl FnOnce() -> PyResult<R>) -> PyResult<R> {
    let mut stack = STACK.take().map_or_else(|| DefaultStack::new(STACK_BYTES), Ok)?;
    let outcome = corosensei::on_stack(&mut stack, work);
    STACK.set(Some(stack));
    outcome
}
