//! The bounds that make every input end quickly. Passing one is an error at the place that passed it.

/// Bytes in one file.
pub const MAX_FILE_BYTES: usize = 1 << 28;

/// Levels of nested statements, expressions, types, lists and dags.
pub const MAX_NESTING: usize = 200;

/// Files open at once through `include`.
pub const MAX_INCLUDE_DEPTH: usize = 100;

/// Subexpressions under evaluation at once. A recursive class takes about four a call.
pub const MAX_RECURSION: usize = 8192;

/// Elements in one list, range, dag or `bits` value.
pub const MAX_ELEMENTS: usize = 1 << 20;

/// Bytes in one string.
pub const MAX_STRING_BYTES: usize = 1 << 24;

/// Work for one root, which also bounds its memory. A step visits one expression or stores about 16 bytes. This is
/// the one limit that ends the evaluation, which keeps the records finished by then.
pub const MAX_STEPS: usize = 1 << 25;

/// Diagnostics kept for one root. Evaluation goes on past it.
pub const MAX_DIAGNOSTICS: usize = 1000;

/// Instantiations listed by one diagnostic: the innermost and the outermost, half each.
pub const MAX_INSTANTIATION_NOTES: usize = 16;

/// Runs one level of a recursion, on a new piece of stack if the thread's own is nearly used up.
#[inline]
pub(crate) fn with_stack<T>(level: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(256 << 10, 2 << 20, level)
}
