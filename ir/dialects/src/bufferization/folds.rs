//! The folds of `bufferization`.

use mlir_core::Op;
use mlir_core::def::Dialect;
use mlir_passes::{Constants, Folded, OpRules, require};

use super::support::may_share_buffer;
use super::views::{CloneOp, ToBuffer, ToTensor};
use crate::memref::drop_casts;

pub(super) fn attach(dialect: &mut Dialect) {
    dialect.extend(ToTensor::NAME).fold(tensor_of_buffer);
    dialect.extend(ToBuffer::NAME).fold(buffer_of_tensor);
    // `clone(cast(x)) -> clone(x)`
    dialect.extend(CloneOp::NAME).fold(drop_casts);
}

/// `to_tensor(to_buffer(x)) -> x`
fn tensor_of_buffer(op: Op, _: &Constants) -> Option<Folded> {
    let to_buffer = ToBuffer::defining(ToTensor(op).buffer())?;
    // With any op between them, the buffer might have been written.
    require(to_buffer.next() == Some(op))?;
    Some(to_buffer.tensor().into())
}

/// `to_buffer(to_tensor(x)) -> x`
fn buffer_of_tensor(op: Op, _: &Constants) -> Option<Folded> {
    let to_tensor = ToTensor::defining(ToBuffer(op).tensor())?;
    require(may_share_buffer(ToBuffer(op), to_tensor))?;
    Some(to_tensor.buffer().into())
}
