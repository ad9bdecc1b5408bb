//! Typed views of the ops.

use mlir_core::{Attr, Op, Value, views};

views! {
    pub struct AllocTensor = "bufferization.alloc_tensor" {
        variadic_operand dynamic_sizes,
        optional_operand copy,
        optional_operand size_hint,
    }
    pub struct Materialize = "bufferization.materialize_in_destination" {
        operand source,
        operand dest,
        optional_result tensor = "result",
    }
    pub struct ToBuffer = "bufferization.to_buffer" { operand tensor, result buffer }
    pub struct ToTensor = "bufferization.to_tensor" { operand buffer, result tensor = "result" }
    pub struct CloneOp = "bufferization.clone" { operand input, result output }
    pub struct Dealloc = "bufferization.dealloc" {
        variadic_operand memrefs,
        variadic_operand conditions,
        variadic_operand retained,
    }
}

fn has_flag(op: Op, name: &str) -> bool {
    op.attr(name).is_some_and(Attr::is_unit)
}

impl Materialize<'_> {
    pub fn is_restrict(self) -> bool {
        has_flag(self.0, "restrict")
    }

    pub fn is_writable(self) -> bool {
        has_flag(self.0, "writable")
    }
}

impl ToBuffer<'_> {
    pub fn is_read_only(self) -> bool {
        has_flag(self.0, "read_only")
    }
}

impl ToTensor<'_> {
    pub fn is_restrict(self) -> bool {
        has_flag(self.0, "restrict")
    }

    pub fn is_writable(self) -> bool {
        has_flag(self.0, "writable")
    }
}

impl<'a> Dealloc<'a> {
    /// Each buffer with the condition under which it is freed.
    pub fn freed(self) -> impl Iterator<Item = (Value<'a>, Value<'a>)> {
        self.memrefs().zip(self.conditions())
    }
}
