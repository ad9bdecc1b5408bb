//! Simplifies broadcasts, shape casts, bit casts and transposes.

use mlir_core::def::Dialect;
use mlir_core::{Attr, AttrKind, Dense, Int, Op, Scalar, Type, Value};
use mlir_passes::{Constants, Folded, OpRules, Rewriter, Update, require};

use super::masks::constant_mask_instead;
use super::{broadcast_instead, delinearize, linearize, of_splat, of_uniform, same_type, trailing};
use crate::vector::reshape::broadcast_fault;
use crate::vector::shape::{Dim, dims, integers, rank, sizes};

pub(super) fn attach(dialect: &mut Dialect) {
    dialect
        .extend("vector.broadcast")
        .fold(same_type)
        .fold(broadcast_of_shape_cast)
        .fold(of_uniform)
        .pattern("BroadcastFolder", |op, rw| {
            broadcast_instead(op, op.operand(0).defined_by("vector.broadcast")?.operand(0), rw)
        });
    dialect
        .extend("vector.shape_cast")
        .fold(same_type)
        .fold(skip_same_cast)
        .fold(|op, _| {
            taking(op.operand(0).defined_by("vector.transpose").filter(|&inner| keeps_order(inner))?.operand(0))
        })
        .fold(of_uniform)
        .fold(|op, constants| {
            Some(Attr::new(AttrKind::Dense(constants.get(0)?.as_dense()?.with_type(op.result(0).ty()))).into())
        })
        .pattern("ShapeCastCreateMaskFolderTrailingOneDim", shape_cast_of_mask)
        .pattern("ShapeCastBroadcastFolder", shape_cast_of_broadcast);
    dialect.extend("vector.bitcast").fold(same_type).fold(skip_same_cast).fold(widened_splat);
    dialect
        .extend("vector.transpose")
        .fold(of_uniform)
        .fold(|op, constants| same_type(op, constants).filter(|_| keeps_order(op)))
        .pattern("FoldTransposeCreateMask", transpose_of_mask)
        .pattern("FoldTransposeShapeCast", |op, rw| {
            let cast = op.operand(0).defined_by("vector.shape_cast").filter(|_| keeps_order(op))?;
            rw.op("vector.shape_cast").operand(cast.operand(0)).replace(op)
        })
        .pattern("TransposeFolder", transpose_of_transpose)
        .pattern("FoldTransposeSplat", of_splat)
        .pattern("FoldTransposeFromElements", transpose_of_elements)
        .pattern("FoldTransposeBroadcast", transpose_of_broadcast);
}

/// The same op, with another source.
fn taking(source: Value) -> Option<Folded> {
    Some(Update::new().operand(0, source).into())
}

/// cast(cast(x)) -> cast(x)
fn skip_same_cast(op: Op, _: &Constants) -> Option<Folded> {
    taking(op.operand(0).defined_by(op.name()).filter(|&inner| inner != op)?.operand(0))
}

/// broadcast(shape_cast(x)) -> broadcast(x), where the cast only adds or drops leading dimensions
fn broadcast_of_shape_cast(op: Op, _: &Constants) -> Option<Folded> {
    let (source, cast) = (op.operand(0).defined_by("vector.shape_cast")?.operand(0), op.operand(0).ty());
    let shared = rank(source.ty()).min(rank(cast));
    require(trailing(source.ty(), shared) == trailing(cast, shared))?;
    taking(source).filter(|_| broadcast_fault(source.ty(), op.result(0).ty()).is_none())
}

/// The lanes of `ty` that lie within each of the last `count` dimensions, as a number and how often it scales.
fn strides(ty: Type, count: usize) -> impl Iterator<Item = (i64, usize)> {
    dims(ty).into_iter().rev().take(count).scan((1i64, 0), |stride, dim| {
        Some(std::mem::replace(stride, (stride.0.saturating_mul(dim.size), stride.1 + usize::from(dim.scalable))))
    })
}

/// shape_cast(broadcast(x)) -> shape_cast(x), or broadcast(x)
fn shape_cast_of_broadcast(op: Op, rw: &mut Rewriter) -> Option<()> {
    let (source, result) = (op.operand(0).defined_by("vector.broadcast")?.operand(0), op.result(0).ty());
    let (ty, broadcast) = (source.ty(), op.operand(0).ty());
    let scaling = |ty: Type| dims(ty).iter().filter(|dim| dim.scalable).count();
    if ty.is_vector() && ty.element_count()? == result.element_count()? && scaling(ty) == scaling(result) {
        return rw.op("vector.shape_cast").operand(source).replace(op);
    }
    // Each dimension of the source must have as many lanes within it as before.
    let mut strides = strides(broadcast, rank(ty)).zip(strides(result, rank(ty))).zip(dims(ty).into_iter().rev());
    require(broadcast_fault(ty, result).is_none() && strides.all(|((old, new), dim)| dim == Dim::UNIT || old == new))?;
    broadcast_instead(op, source, rw)
}

/// shape_cast(create_mask(n, 1)) -> create_mask(n), where the cast drops all trailing dimensions of one
fn shape_cast_of_mask(op: Op, rw: &mut Rewriter) -> Option<()> {
    let (mask, own) = (op.operand(0).defining_op()?, dims(op.operand(0).ty()));
    let kept = own.iter().rposition(|&dim| dim != Dim::UNIT).unwrap_or(0) + 1;
    require(*own.get(..kept)? == *dims(op.result(0).ty()))?;
    if mask.is("vector.create_mask") {
        require(mask.operands().after(kept).all(|bound| bound.constant_i64() == Some(1)))?;
        return rw.op("vector.create_mask").operands(mask.operands().take(kept)).replace(op);
    }
    let bounds = integers(mask, "mask_dim_sizes").filter(|_| mask.is("vector.constant_mask"))?;
    require(bounds[kept..].iter().all(|&bound| bound == 1))?;
    constant_mask_instead(op, bounds.into_iter().take(kept), rw)
}

/// bitcast(splat) -> splat, where each new lane is several of the old
fn widened_splat(op: Op, constants: &Constants) -> Option<Folded> {
    let (source, ty) = (constants.get(0)?.as_dense().filter(|source| source.is_splat())?, op.result(0).ty());
    let (from, to) = (source.ty().element(), ty.element());
    let (narrow, wide) = (from.width()?, to.width().filter(|wide| wide.is_multiple_of(from.width().unwrap_or(0)))?);
    if (from, to) == (Type::F16, Type::F32) {
        return Some(Attr::new(AttrKind::Dense(Dense::from_bytes(ty, source.bytes().repeat(2)))).into());
    }
    let bits =
        source.get(0).as_int().filter(|_| to.is_integer() && narrow > 0 && narrow < wide && wide <= 4096)?.unsigned();
    let repeated = (1..wide / narrow).fold(bits.clone(), |all, _| (all << narrow as usize) | &bits);
    Some(Attr::splat(ty, Scalar::Int(Int::wrap(wide, repeated))).into())
}

/// Whether a transpose moves only dimensions of one, and so no lane.
fn keeps_order(transpose: Op) -> bool {
    let dims = dims(transpose.operand(0).ty());
    integers(transpose, "permutation")
        .into_iter()
        .flatten()
        .filter(|&from| dims[from as usize] != Dim::UNIT)
        .is_sorted()
}

fn permuted<T: Copy>(transpose: Op, items: &[T]) -> Option<Vec<T>> {
    integers(transpose, "permutation")?.into_iter().map(|from| items.get(from as usize).copied()).collect()
}

/// transpose(create_mask(a, b)) -> create_mask(b, a)
fn transpose_of_mask(op: Op, rw: &mut Rewriter) -> Option<()> {
    let mask = op.operand(0).defining_op().filter(|_| rank(op.result(0).ty()) > 0)?;
    match mask.name() {
        "vector.create_mask" => {
            let bounds = permuted(op, &mask.operands().ids())?;
            rw.op("vector.create_mask").operands(bounds).replace(op)
        }
        "vector.constant_mask" => constant_mask_instead(op, permuted(op, &integers(mask, "mask_dim_sizes")?)?, rw),
        _ => None,
    }
}

/// transpose(transpose(x)) -> transpose(x)
fn transpose_of_transpose(op: Op, rw: &mut Rewriter) -> Option<()> {
    let inner = op.operand(0).defined_by("vector.transpose")?;
    let permutation = Attr::i64_array(permuted(op, &integers(inner, "permutation")?)?);
    rw.op("vector.transpose").operand(inner.operand(0)).attr("permutation", permutation).replace(op)
}

/// transpose(from_elements(a, b, c, d)) -> from_elements(a, c, b, d)
fn transpose_of_elements(op: Op, rw: &mut Rewriter) -> Option<()> {
    let (elements, permutation) = (op.operand(0).defined_by("vector.from_elements")?, integers(op, "permutation")?);
    require(!op.result(0).ty().is_scalable())?;
    let origin = |lane| {
        let mut at = vec![0; permutation.len()];
        permutation
            .iter()
            .zip(delinearize(lane, sizes(op.result(0).ty())))
            .for_each(|(&from, index)| at[from as usize] = index);
        elements.operand(linearize(&at, sizes(op.operand(0).ty())))
    };
    rw.op("vector.from_elements").operands((0..elements.operands().len()).map(origin)).replace(op)
}

/// transpose(broadcast(x)) -> broadcast(x), where no dimension moves past one that x varies along
fn transpose_of_broadcast(op: Op, rw: &mut Rewriter) -> Option<()> {
    let (source, result) = (op.operand(0).defined_by("vector.broadcast")?.operand(0), op.result(0).ty());
    let (permutation, added) = (integers(op, "permutation")?, rank(result) - rank(source.ty()));
    let stays = |index: usize| {
        permutation[index] == index as i64 && permutation[..index].iter().all(|&from| from < index as i64)
    };
    require((added..).zip(dims(source.ty())).all(|(index, dim)| dim == Dim::UNIT || stays(index)))?;
    broadcast_instead(op, source, rw)
}
