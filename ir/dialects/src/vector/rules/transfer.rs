//! Simplifies transfers, and forwards what is written to a tensor to where it is read.

use mlir_core::def::Dialect;
use mlir_core::{AffineExpr, AffineMap, Attr, Op, Value, ValueId};
use mlir_passes::{Constants, DialectRules, Folded, OpRules, Rewriter, Update, require};

use super::masks::uniform_mask;
use super::memory::drop_memref_cast;
use super::{chain, is_masked};
use crate::common::slice::Slice;
use crate::tensor::casts::before_cast;
use crate::vector::shape::{Dim, dims, rank, sizes, vector_of};
use crate::vector::transfer::{extent, fits, is_minor_identity, vector_type};

const READ: &str = "vector.transfer_read";
const WRITE: &str = "vector.transfer_write";

pub(super) fn attach(dialect: &mut Dialect) {
    dialect.extend(READ).fold(read_after_write).pattern("TransferReadAfterWriteToBroadcast", rearrange_written);
    dialect.extend(WRITE).fold(copy_of_whole_tensor).fold(write_after_read).pattern("FoldWaw", skip_overwritten);
    for name in [READ, WRITE] {
        dialect.extend(name).fold(mark_in_bounds).fold(drop_full_mask).fold(drop_memref_cast);
    }
    dialect.extend(READ).fold(|op, _| Some(Update::new().operand(0, before_cast(op.operand(0))?).into()));
    dialect.foreign_pattern("SwapExtractSliceOfTransferWrite", Some("tensor.insert_slice"), write_into_destination);
}

fn map(op: Op<'_>) -> Option<&AffineMap> {
    op.attr("permutation_map")?.as_affine_map()
}

fn in_bounds(op: Op<'_>) -> impl Iterator<Item = bool> {
    op.attr("in_bounds").and_then(Attr::as_array).unwrap_or_default().iter().map(|flag| flag.as_bool() == Some(true))
}

fn is_in_bounds(op: Op) -> bool {
    in_bounds(op).all(|flag| flag)
}

fn mask(op: Op<'_>) -> Option<Value<'_>> {
    op.group("mask").get(0)
}

fn moves_every_lane(op: Op) -> bool {
    mask(op).is_none() && !is_masked(op)
}

fn at_origin(op: Op) -> bool {
    op.group("indices").all(|index| index.constant_i64() == Some(0))
}

fn same_indices(a: Op, b: Op) -> bool {
    a.group("indices").eq(b.group("indices"))
}

/// Whether each lane of both is for the same element.
fn same_place(a: Op, b: Op) -> bool {
    same_indices(a, b) && vector_type(a) == vector_type(b) && map(a) == map(b)
}

fn are_disjoint(a: Op, b: Op) -> bool {
    let ends_before = |first: Op, dim: usize, second: Op| {
        let start = |op: Op| op.group("indices").get(dim)?.constant_i64();
        Some(start(first)?.checked_add(extent(first, dim).filter(|extent| !extent.scalable)?.size)? <= start(second)?)
    };
    let is_apart = |dim| ends_before(a, dim, b) == Some(true) || ends_before(b, dim, a) == Some(true);
    vector_type(a) == vector_type(b) && (0..a.group("indices").len()).any(is_apart)
}

/// The writes that made the tensor that an op transfers to or from, the latest first.
fn earlier_writes(op: Op<'_>) -> impl Iterator<Item = Op<'_>> {
    chain(Some(op), |later| later.value("base").defined_by(WRITE)).skip(1)
}

/// read(write(x, t)) -> x, past the writes that lie elsewhere
fn read_after_write(op: Op, _: &Constants) -> Option<Folded> {
    let write = earlier_writes(op).find(|&write| !are_disjoint(write, op))?;
    // The lanes that a mask leaves out read as padding, which may be what was written there anyway.
    let is_all_padding = || {
        let (written, padding) =
            (write.operand(0).constant()?.as_splat()?, op.value("padding").constant()?.as_splat()?);
        require(written == padding && mask(write).is_none_or(|own| mask(op) == Some(own)))
    };
    require(!is_masked(op) && is_in_bounds(write) && same_place(write, op))?;
    ((moves_every_lane(op) && moves_every_lane(write)) || is_all_padding().is_some()).then(|| write.operand(0).into())
}

/// read(write(x, t)) -> transpose(broadcast(x)), where both cover the same elements
fn rearrange_written(op: Op, rw: &mut Rewriter) -> Option<()> {
    let write = op.operand(0).defined_by(WRITE).filter(|&write| same_indices(write, op))?;
    require([op, write].into_iter().all(|own| moves_every_lane(own) && is_in_bounds(own)))?;
    let (read, written, ty) = (&map(op)?.results, &map(write)?.results, op.result(0).ty());
    require(vector_type(write).element() == ty.element())?;
    require(read.len() == rank(ty) && !read.is_empty() && written.iter().all(|dim| read.contains(dim)))?;
    let added = read.len() - written.len();
    let (mut repeated, mut permutation, mut stretched) = (0..added, Vec::new(), dims(ty));
    for (result, dim) in read.iter().zip(dims(ty)) {
        let from = match written.iter().position(|own| own == result) {
            Some(index) => require(dims(vector_type(write))[index] == dim).map(|()| added + index)?,
            None => repeated.next().filter(|_| result.as_constant().is_some() || dim == Dim::UNIT)?,
        };
        stretched[from] = dim;
        permutation.push(from as i64);
    }
    let broadcast = rw.value("vector.broadcast", [write.operand(0)], vector_of(stretched, ty.element()));
    rw.op("vector.transpose").operand(broadcast).attr("permutation", Attr::i64_array(permutation)).replace(op)
}

/// write(read(a), b) -> a, where the vector is as large as both tensors
fn copy_of_whole_tensor(op: Op, _: &Constants) -> Option<Folded> {
    let (read, ty) = (op.operand(0).defined_by(READ)?, op.results().get(0)?.ty());
    let is_plain = |own: Op| {
        at_origin(own) && moves_every_lane(own) && is_in_bounds(own) && map(own).is_some_and(is_minor_identity)
    };
    let vector = op.operand(0).ty();
    require(ty.element().width() == vector.element().width() && !ty.element().is_vector())?;
    require(
        rank(vector) > 0 && !vector.is_scalable() && ty.shape()? == sizes(vector) && is_plain(op) && is_plain(read),
    )?;
    Some(read.operand(0).into())
}

/// write(read(t), t) -> t
fn write_after_read(op: Op, _: &Constants) -> Option<Folded> {
    let read = op.operand(0).defined_by(READ).filter(|read| read.operand(0) == op.operand(1))?;
    require(!op.results().is_empty() && same_place(read, op) && moves_every_lane(read) && moves_every_lane(op))?;
    Some(op.operand(1).into())
}

/// write(y, write(x, t)) -> write(y, t), past the writes that lie elsewhere and that nothing else sees
fn skip_overwritten(op: Op, rw: &mut Rewriter) -> Option<()> {
    let mut later = Some(op).filter(|&op| !is_masked(op))?;
    for write in earlier_writes(op) {
        if same_place(write, op) && mask(write) == mask(op) {
            rw.set_operand(later, 1, write.operand(1));
            return Some(());
        }
        require(are_disjoint(write, op) && write.result(0).only_use().is_some())?;
        later = write;
    }
    None
}

/// insert_slice(extract_slice(write(x, _)), t) -> insert_slice(write(x, extract_slice(t)), t), where x fills its tensor
fn write_into_destination(op: Op, rw: &mut Rewriter) -> Option<()> {
    let extract = op.operand(0).only_use().and(op.operand(0).defined_by("tensor.extract_slice"))?;
    let write = extract.operand(0).only_use().and(extract.operand(0).defined_by(WRITE))?;
    let (taken, put, ty) = (Slice::of(extract), Slice::of(op), op.operand(0).ty());
    let ([_, taken_sizes, _], [_, put_sizes, strides]) = (taken.lists(), put.lists());
    let shape = write
        .operand(1)
        .ty()
        .shape()
        .filter(|shape| Some(shape.len()) == ty.rank() && shape.len() == put_sizes.len())?;
    require(taken.is_leading() && strides.iter().all(|stride| stride.constant() == Some(1)))?;
    require(taken_sizes.iter().zip(put_sizes).all(|(taken, put)| taken.equals(*put)))?;
    let fills = |(dim, &size): (usize, &i64)| extent(write, dim) == Some(Dim::fixed(size));
    require(
        at_origin(write)
            && moves_every_lane(write)
            && map(write)?.results.len() == shape.len()
            && shape.iter().enumerate().all(fills),
    )?;
    let slice = put.set(rw.op("tensor.extract_slice").operand(op.operand(1))).result(ty).value();
    let unknown = Attr::array(shape.iter().map(|_| Attr::bool(false)));
    let written = rw.like(write).group("base", [slice]).attr("in_bounds", unknown).result(ty).value();
    rw.set_operand(op, 0, written);
    Some(())
}

/// Flags the dimensions along which constant indices keep the vector within a static size.
fn mark_in_bounds(op: Op, _: &Constants) -> Option<Folded> {
    require(!is_in_bounds(op))?;
    let results = &map(op)?.results;
    let known = |(result, flag): (&AffineExpr, bool)| match result {
        AffineExpr::Dim(dim) => Some(flag || fits(op, *dim as usize).is_some()),
        _ => None,
    };
    let flags: Vec<Option<bool>> = results.iter().zip(in_bounds(op)).map(known).collect();
    // A repeated dimension is in bounds when all the others are.
    let all = !flags.contains(&Some(false));
    let flags: Vec<bool> = flags.into_iter().zip(in_bounds(op)).map(|(new, old)| new.unwrap_or(old || all)).collect();
    require(in_bounds(op).ne(flags.iter().copied()))?;
    Some(Update::new().attr("in_bounds", Attr::array(flags.into_iter().map(Attr::bool))).into())
}

fn drop_full_mask(op: Op, _: &Constants) -> Option<Folded> {
    uniform_mask(mask(op)?)?.then(|| Update::new().group("mask", None::<ValueId>).into())
}
