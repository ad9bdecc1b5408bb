//! Simplifies the ops that take blocks out of vectors and put them in.

use mlir_core::def::Dialect;
use mlir_core::{Attr, Op, Type, Value, ValueId};
use mlir_passes::{Constants, Folded, OpRules, Rewriter, Update, require};

use super::insert::{common_splat, overwritten};
use super::masks::constant_mask_instead;
use super::{broadcast_instead, chain, delinearize, dense, extracted, lane_count, linearize, of_splat, same_type};
use crate::common::index_list::index_constant;
use crate::vector::shape::{integers, rank, sizes};
use crate::vector::slices::sliced;

const EXTRACT: &str = "vector.extract_strided_slice";
const INSERT: &str = "vector.insert_strided_slice";

pub(super) fn attach(dialect: &mut Dialect) {
    dialect
        .extend(EXTRACT)
        .fold(same_type)
        .fold(of_inserts)
        .fold(of_constant)
        .pattern("StridedSliceCreateMaskFolder", of_created_mask)
        .pattern("StridedSliceConstantMaskFolder", of_constant_mask)
        .pattern("StridedSliceBroadcast", of_broadcast)
        .pattern("StridedSliceSplat", of_splat)
        .pattern("ContiguousExtractStridedSliceToExtract", to_extract);
    dialect
        .extend(INSERT)
        .fold(same_type)
        .pattern("FoldInsertStridedSliceSplat", |op, rw| common_splat(op).and_then(|_| rw.replace(op, [op.operand(1)])))
        .pattern("FoldInsertStridedSliceOfExtract", put_back)
        .pattern("InsertStridedSliceConstantFolder", into_constant);
}

fn list(values: impl IntoIterator<Item = i64>) -> Attr {
    Attr::array(values.into_iter().map(Attr::i64))
}

/// An offset for every dimension.
fn offsets(op: Op) -> Option<Vec<i64>> {
    let mut offsets = integers(op, "offsets")?;
    offsets.resize(rank(op.result(0).ty()), 0);
    Some(offsets)
}

/// The number, within `whole`, of a lane of the block at these offsets.
fn lane_within(whole: Type, offsets: &[i64], block: Type, lane: usize) -> usize {
    let mut at = offsets.to_vec();
    at.iter_mut().rev().zip(delinearize(lane, sizes(block)).into_iter().rev()).for_each(|(at, index)| *at += index);
    linearize(&at, sizes(whole))
}

/// extract(insert(x, _)) -> extract(x), past the inserts that lie elsewhere
fn of_inserts(op: Op, _: &Constants) -> Option<Folded> {
    let (own, taken) = (offsets(op)?, sizes(op.result(0).ty()));
    for insert in chain(op.operand(0).defined_by(INSERT), |insert| insert.operand(1).defined_by(INSERT)) {
        let block = Some(sizes(insert.operand(0).ty())).filter(|block| block.len() == taken.len())?;
        let within: Vec<i64> = own.iter().zip(offsets(insert)?).map(|(own, start)| own - start).collect();
        let mut spans =
            within.iter().zip(taken).zip(block).map(|((&start, size), &limit)| (start, start + size, limit));
        if spans.clone().all(|(start, end, limit)| start >= 0 && end <= limit) {
            let listed = integers(op, "offsets")?.len();
            return Some(
                Update::new()
                    .operand(0, insert.operand(0))
                    .attr("offsets", list(within[..listed].iter().copied()))
                    .into(),
            );
        }
        require(spans.any(|(start, end, limit)| end <= 0 || start >= limit))?;
    }
    None
}

fn of_constant(op: Op, constants: &Constants) -> Option<Folded> {
    let (source, ty, offsets) = (constants.get(0)?.as_dense()?, op.result(0).ty(), offsets(op)?);
    let count = if source.is_splat() { 1 } else { lane_count(ty)? };
    Some(dense(ty, (0..count).map(|lane| source.get(lane_within(source.ty(), &offsets, ty, lane)))).into())
}

/// extract(create_mask(n), offset) -> create_mask(n - offset)
fn of_created_mask(op: Op, rw: &mut Rewriter) -> Option<()> {
    let (mask, offsets) = (op.operand(0).defined_by("vector.create_mask")?, integers(op, "offsets")?);
    require(mask.operands().zip(&offsets).all(|(bound, &offset)| can_subtract(bound, offset)))?;
    let mut shifted = |(index, bound): (usize, Value)| match offsets.get(index) {
        Some(&offset) => {
            let offset = index_constant(offset, rw);
            rw.value("arith.subi", [bound.id, offset], Type::INDEX)
        }
        None => bound.id,
    };
    let bounds: Vec<ValueId> = mask.operands().enumerate().map(&mut shifted).collect();
    rw.op("vector.create_mask").operands(bounds).replace(op)
}

/// Whether `bound - offset` is shown not to wrap, which would enable every lane in place of none.
fn can_subtract(bound: Value, offset: i64) -> bool {
    let is_size = ["tensor.dim", "memref.dim", "vector.vscale"].iter().any(|name| bound.defined_by(name).is_some());
    offset == 0 || is_size || bound.constant_i64().is_some_and(|bound| bound.checked_sub(offset).is_some())
}

fn of_constant_mask(op: Op, rw: &mut Rewriter) -> Option<()> {
    let bounds = integers(op.operand(0).defined_by("vector.constant_mask")?, "mask_dim_sizes")?;
    constant_mask_instead(op, bounds.into_iter().zip(offsets(op)?).map(|(bound, offset)| bound - offset), rw)
}

/// extract(broadcast(x)) -> broadcast(extract(x))
fn of_broadcast(op: Op, rw: &mut Rewriter) -> Option<()> {
    let (source, result) = (op.operand(0).defined_by("vector.broadcast")?.operand(0), op.result(0).ty());
    let (own, added) = (sizes(source.ty()), rank(result) - rank(source.ty()));
    let cut = |((&own, offset), &size): ((&i64, i64), &i64)| if own == 1 { (0, 1) } else { (offset, size) };
    let listed = integers(op, "offsets")?.into_iter().skip(added);
    let (offsets, block): (Vec<i64>, Vec<i64>) = own.iter().zip(listed).zip(&sizes(result)[added..]).map(cut).unzip();
    if own.starts_with(&block) {
        return broadcast_instead(op, source, rw);
    }
    let (ty, strides) = (sliced(source.ty(), &block), list(block.iter().map(|_| 1)));
    let slice = rw.op(EXTRACT).operand(source).attr("offsets", list(offsets)).attr("sizes", list(block));
    let slice = slice.attr("strides", strides).result(ty).value();
    broadcast_instead(op, slice, rw)
}

/// extract_strided_slice(x) -> shape_cast(extract(x)), for a block of one whole row
fn to_extract(op: Op, rw: &mut Rewriter) -> Option<()> {
    let (source, block) = (op.operand(0), integers(op, "sizes")?);
    let mut leading = block.iter().zip(sizes(source.ty())).rposition(|(own, whole)| own != whole)? + 1;
    require(
        !source.ty().is_scalable() && leading < rank(source.ty()) && block[..leading].iter().all(|&size| size == 1),
    )?;
    while leading + 1 < block.len() && block[leading] == 1 {
        leading += 1;
    }
    let row = extracted(source, &integers(op, "offsets")?[..leading], rw);
    rw.op("vector.shape_cast").operand(row).replace(op)
}

/// insert(extract(x, i), x, i) -> x
fn put_back(op: Op, rw: &mut Rewriter) -> Option<()> {
    let taken = op.operand(0).defined_by(EXTRACT)?;
    require(taken.operand(0) == op.operand(1) && taken.attr("offsets") == op.attr("offsets"))?;
    rw.replace(op, [op.operand(1)])
}

fn into_constant(op: Op, rw: &mut Rewriter) -> Option<()> {
    let (value, dest, offsets) = (op.operand(0), op.operand(1), offsets(op)?);
    let place = |lane| lane_within(dest.ty(), &offsets, value.ty(), lane);
    let constant = rw.constant(overwritten(op, (value.constant()?, dest.constant()?), place)?);
    rw.replace(op, [constant])
}
