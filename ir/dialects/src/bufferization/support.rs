//! Who may write to a buffer, and when one buffer can stand for another.

use mlir_core::def::{EffectKind, Traits};
use mlir_core::{DYNAMIC, Op, Type, Value};

use super::views::{ToBuffer, ToTensor};
use crate::common::strided::Strided;
use crate::memref::layouts;

/// How many views deep a buffer is followed. In a graph region they could form a circle.
pub(super) const MAX_VIEWS: usize = 64;

/// The buffer that the op gives a view of.
pub(super) fn viewed_by(op: Op<'_>) -> Option<Value<'_>> {
    let source = op.operands().next()?;
    let is_view = op.def().dialect() == "memref" && op.has(Traits::NO_EFFECTS) && source.ty().is_memref();
    is_view.then_some(source)
}

/// If not, bufferization gives the op a copy of the tensor wherever another op could see the writes.
pub(super) fn is_only_read(to_buffer: ToBuffer) -> bool {
    to_buffer.is_read_only() || has_only_readers(to_buffer.buffer(), MAX_VIEWS)
}

fn has_only_readers(buffer: Value, depth: usize) -> bool {
    depth > 0 && buffer.uses().all(|found| only_reads(found.op, buffer, depth))
}

fn only_reads<'a>(user: Op<'a>, buffer: Value<'a>, depth: usize) -> bool {
    let mut new_buffers = user.results().filter(|result| result.ty().is_memref());
    if let Some(to_tensor) = ToTensor::of(user) {
        return to_tensor.is_restrict() && !to_tensor.is_writable();
    }
    if viewed_by(user) == Some(buffer) {
        let leaks_address = user.is("memref.extract_aligned_pointer_as_index");
        return !leaks_address && new_buffers.all(|view| has_only_readers(view, depth - 1));
    }
    // An op with no effect on the buffer passes it on or stores it.
    let Some(mut effects) = user.effects() else { return false };
    effects.retain(|effect| effect.on.is_none_or(|target| target == buffer));
    !effects.is_empty()
        && effects.iter().all(|effect| effect.kind == EffectKind::Read && effect.on.is_some())
        && new_buffers.next().is_none()
}

/// Whether the `x` of `to_buffer(to_tensor(x))` can be the result, as far as writes through that result go.
pub(super) fn may_share_buffer(to_buffer: ToBuffer, to_tensor: ToTensor) -> bool {
    // Without `restrict` the pair only converts types, and no bufferization would put a copy between them.
    let may_be_overwritten = to_tensor.is_writable() || !to_tensor.is_restrict();
    let is_last_use = to_tensor.tensor().only_use().is_some() && to_tensor.block() == to_buffer.block();
    (may_be_overwritten && is_last_use) || is_only_read(to_buffer)
}

/// Whether every buffer of one type has the layout of the other. `None` where a layout is a dialect's.
pub(super) fn surely_has_layout(from: Type, to: Type) -> Option<bool> {
    if !layouts::is_castable(from, to)? {
        return Some(false);
    }
    if to.rank().is_none() || (from.rank().is_some() && from.layout() == to.layout()) {
        return Some(true);
    }
    // With no layout, a stride that is not static must still be the product of the sizes after it.
    let is_free = |entry| entry == DYNAMIC && to.layout().is_some();
    let given = Strided::of(from)?;
    let wanted = Strided::of(to)?;
    Some(given.entries().zip(wanted.entries()).all(|(given, wanted)| given != DYNAMIC || is_free(wanted)))
}
