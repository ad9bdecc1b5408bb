//! Broadcasts, shape casts and transposes.

use mlir_core::def::Dialect;
use mlir_core::{Attr, Op, Type};
use mlir_passes::{OpRules, Rewriter, require};

use super::{of_splat, replace_with_broadcast, replace_with_constant_mask};
use crate::vector::support::{Dim, broadcast_fault, delinearize, dims, linearize, rank, scalable_count, sizes};
use crate::vector::views::{Broadcast, ConstantMask, CreateMask, FromElements, ShapeCast, Transpose};

pub(super) fn attach(dialect: &mut Dialect) {
    dialect.extend(Broadcast::NAME).pattern("BroadcastFolder", broadcast_of_broadcast);
    dialect
        .extend(ShapeCast::NAME)
        .pattern("ShapeCastCreateMaskFolderTrailingOneDim", shape_cast_of_mask)
        .pattern("ShapeCastBroadcastFolder", shape_cast_of_broadcast);
    dialect
        .extend(Transpose::NAME)
        .pattern("FoldTransposeCreateMask", transpose_of_mask)
        .pattern("FoldTransposeShapeCast", transpose_of_shape_cast)
        .pattern("TransposeFolder", transpose_of_transpose)
        .pattern("FoldTransposeSplat", of_splat)
        .pattern("FoldTransposeFromElements", transpose_of_elements)
        .pattern("FoldTransposeBroadcast", transpose_of_broadcast);
}

/// `broadcast(broadcast(x)) -> broadcast(x)`
fn broadcast_of_broadcast(op: Op, rw: &mut Rewriter) -> Option<()> {
    let inner = Broadcast::defining(Broadcast(op).source())?;
    replace_with_broadcast(op, inner.source(), rw)
}

/// `shape_cast(create_mask(n, 1)) -> create_mask(n)`, where the cast drops all trailing dimensions of one
fn shape_cast_of_mask(op: Op, rw: &mut Rewriter) -> Option<()> {
    let source = ShapeCast(op).source();
    let source_dims = dims(source.ty());
    let kept = source_dims.iter().rposition(|&dim| dim != Dim::UNIT).unwrap_or(0) + 1;
    require(*source_dims.get(..kept)? == *dims(op.result_type()))?;
    if let Some(mask) = CreateMask::defining(source) {
        require(mask.bounds().after(kept).all(|bound| bound.constant_i64() == Some(1)))?;
        return rw.op(CreateMask::NAME).operands(mask.bounds().take(kept)).replace(op);
    }

    // `shape_cast(constant_mask [2, 1]) -> constant_mask [2]`
    let bounds = ConstantMask::defining(source)?.bounds()?;
    require(bounds[kept..].iter().all(|&bound| bound == 1))?;
    replace_with_constant_mask(op, bounds.into_iter().take(kept), rw)
}

/// How many lanes apart the neighbours along a dimension are.
#[derive(Clone, Copy, PartialEq)]
struct Stride {
    lanes: i64,
    /// How often `lanes` is multiplied by `vscale`.
    scalings: usize,
}

/// The stride of each dimension, from the last to the first.
fn strides(ty: Type) -> impl Iterator<Item = Stride> {
    let mut next = Stride { lanes: 1, scalings: 0 };
    dims(ty).into_iter().rev().map(move |dim| {
        let stride = next;
        next.lanes = next.lanes.saturating_mul(dim.size);
        if dim.scalable {
            next.scalings += 1;
        }
        stride
    })
}

/// `shape_cast(broadcast(x)) -> broadcast(x)`
fn shape_cast_of_broadcast(op: Op, rw: &mut Rewriter) -> Option<()> {
    let broadcast = Broadcast::defining(ShapeCast(op).source())?;
    let source = broadcast.source();
    let ty = source.ty();
    let result = op.result_type();
    // `shape_cast(broadcast(x)) -> shape_cast(x)`, where the broadcast adds no lanes
    if ty.is_vector() && ty.element_count()? == result.element_count()? && scalable_count(ty) == scalable_count(result)
    {
        return rw.op(ShapeCast::NAME).operand(source).replace(op);
    }

    require(broadcast_fault(ty, result).is_none())?;
    // Each dimension that the source varies along must keep its stride.
    let keeps_stride = strides(broadcast.result_type()).zip(strides(result)).map(|(old, new)| old == new);
    require(dims(ty).into_iter().rev().zip(keeps_stride).all(|(dim, is_kept)| dim == Dim::UNIT || is_kept))?;
    replace_with_broadcast(op, source, rw)
}

fn permuted<T: Copy>(transpose: Transpose, items: &[T]) -> Option<Vec<T>> {
    transpose.permutation()?.into_iter().map(|from| items.get(from as usize).copied()).collect()
}

/// `transpose(create_mask(a, b)) -> create_mask(b, a)`
fn transpose_of_mask(op: Op, rw: &mut Rewriter) -> Option<()> {
    let transpose = Transpose(op);
    require(rank(op.result_type()) > 0)?;
    if let Some(mask) = CreateMask::defining(transpose.source()) {
        let bounds = permuted(transpose, &mask.bounds().ids())?;
        return rw.op(CreateMask::NAME).operands(bounds).replace(op);
    }

    // `transpose(constant_mask [1, 2]) -> constant_mask [2, 1]`
    let bounds = ConstantMask::defining(transpose.source())?.bounds()?;
    replace_with_constant_mask(op, permuted(transpose, &bounds)?, rw)
}

/// `transpose(shape_cast(x)) -> shape_cast(x)`, where the transpose moves no lane
fn transpose_of_shape_cast(op: Op, rw: &mut Rewriter) -> Option<()> {
    let transpose = Transpose(op);
    let cast = ShapeCast::defining(transpose.source())?;
    require(transpose.keeps_order())?;
    rw.op(ShapeCast::NAME).operand(cast.source()).replace(op)
}

/// `transpose(transpose(x)) -> transpose(x)`
fn transpose_of_transpose(op: Op, rw: &mut Rewriter) -> Option<()> {
    let outer = Transpose(op);
    let inner = Transpose::defining(outer.source())?;
    let permutation = Attr::i64_array(permuted(outer, &inner.permutation()?)?);
    rw.op(Transpose::NAME).operand(inner.source()).attr("permutation", permutation).replace(op)
}

/// `transpose(from_elements(a, b, c, d)) -> from_elements(a, c, b, d)`
fn transpose_of_elements(op: Op, rw: &mut Rewriter) -> Option<()> {
    let transpose = Transpose(op);
    let elements = FromElements::defining(transpose.source())?.elements();
    let permutation = transpose.permutation()?;
    require(!op.result_type().is_scalable())?;
    let origin = |lane| {
        let mut position = vec![0; permutation.len()];
        for (&from, index) in permutation.iter().zip(delinearize(lane, sizes(op.result_type()))) {
            position[from as usize] = index;
        }
        elements.at(linearize(&position, sizes(transpose.source().ty())))
    };
    rw.op(FromElements::NAME).operands((0..elements.len()).map(origin)).replace(op)
}

/// `transpose(broadcast(x)) -> broadcast(x)`, where no dimension moves past one that `x` varies along
fn transpose_of_broadcast(op: Op, rw: &mut Rewriter) -> Option<()> {
    let transpose = Transpose(op);
    let source = Broadcast::defining(transpose.source())?.source();
    let permutation = transpose.permutation()?;
    let added = rank(op.result_type()) - rank(source.ty());
    let stays = |index: usize| {
        permutation[index] == index as i64 && permutation[..index].iter().all(|&from| from < index as i64)
    };
    require((added..).zip(dims(source.ty())).all(|(index, dim)| dim == Dim::UNIT || stays(index)))?;
    replace_with_broadcast(op, source, rw)
}
