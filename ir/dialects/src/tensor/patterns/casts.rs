//! Moves `tensor.cast`s out of the way, so that ops get all that is known of their operands' shapes.

use mlir_core::def::Dialect;
use mlir_core::{DYNAMIC, Name, Op, Type};
use mlir_passes::{DialectRules, OpRules, Rewriter, require};

use crate::common::destination::is_destination_style;
use crate::tensor::support::{accepts, rebuild, uncast_operands, with_operands};
use crate::tensor::views::{Bitcast, Cast, InsertSlice};

/// These repeat sizes in their attributes, so each has a pattern of its own.
const ABSORB_THEIR_OWN_CASTS: [Name; 3] = [InsertSlice::NAME, "linalg.pack", "linalg.unpack"];

pub(super) fn attach(dialect: &mut Dialect) {
    dialect.extend(Cast::NAME).pattern("ChainedTensorCast", merge_casts);
    dialect.extend(Bitcast::NAME).pattern("ChainedTensorBitcast", merge_bitcasts);
    dialect.foreign_pattern("FoldTensorCastProducerOp", None, absorb_casts);
}

/// `op(cast(x)) -> cast(op(x))`
fn absorb_casts(op: Op, rw: &mut Rewriter) -> Option<()> {
    require(is_destination_style(op) && !ABSORB_THEIR_OWN_CASTS.contains(&op.name()))?;
    // The region of a mask has no room for the cast of a result.
    require(op.parent_def()?.name != "vector.mask")?;
    let operands = uncast_operands(op)?;
    require(accepts(op, &operands.types))?;
    rebuild(op, rw, |new| with_operands(new, op, &operands))
}

/// `cast(cast(x)) -> cast(x)`, unless the first checks a rank or a size that neither end has
fn merge_casts(op: Op, rw: &mut Rewriter) -> Option<()> {
    let inner = Cast::defining(Cast(op).source())?;
    let from = inner.source().ty();
    let middle = inner.result_type();
    let to = op.result_type();
    require(from.has_compatible_shape(to) && from.has_compatible_shape(middle) && to.has_compatible_shape(middle))?;

    if let Some(shape) = middle.shape() {
        require(from.rank().is_some() || to.rank().is_some())?;
        for (dim, &size) in shape.iter().enumerate() {
            let has_size = |end: Type| end.shape().is_some_and(|shape| shape[dim] == size);
            require(size == DYNAMIC || has_size(from) || has_size(to))?;
        }
    }
    rw.op(Cast::NAME).operand(inner.source()).replace(op)
}

/// `bitcast(bitcast(x)) -> bitcast(x)`
fn merge_bitcasts(op: Op, rw: &mut Rewriter) -> Option<()> {
    let source = Bitcast::defining(Bitcast(op).source())?.source();
    require(source.ty().has_compatible_shape(op.result_type()))?;
    rw.op(Bitcast::NAME).operand(source).replace(op)
}
