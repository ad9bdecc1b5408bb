//! The ops that take blocks out of vectors, and put them in.

use mlir_core::def::Dialect;
use mlir_core::{Attr, Op, Type, Value};
use mlir_passes::{OpRules, Rewriter, require};

use super::{build_extract, common_splat, of_splat, replace_with_broadcast, replace_with_constant_mask};
use crate::common::index_list::index_constant;
use crate::vector::support::{lane_within, overwritten, rank, sizes, sliced};
use crate::vector::views::{AnyInsert, Broadcast, ConstantMask, CreateMask, ExtractSlice, InsertSlice, ShapeCast};

pub(super) fn attach(dialect: &mut Dialect) {
    dialect
        .extend(ExtractSlice::NAME)
        .pattern("StridedSliceCreateMaskFolder", of_created_mask)
        .pattern("StridedSliceConstantMaskFolder", of_constant_mask)
        .pattern("StridedSliceBroadcast", of_broadcast)
        .pattern("StridedSliceSplat", of_splat)
        .pattern("ContiguousExtractStridedSliceToExtract", to_extract);
    dialect
        .extend(InsertSlice::NAME)
        .pattern("FoldInsertStridedSliceSplat", splat_into_splat)
        .pattern("FoldInsertStridedSliceOfExtract", put_back)
        .pattern("InsertStridedSliceConstantFolder", into_constant);
}

fn integer_list(values: impl IntoIterator<Item = i64>) -> Attr {
    Attr::array(values.into_iter().map(Attr::i64))
}

/// `extract_strided_slice(create_mask(n)) -> create_mask(n - offset)`
fn of_created_mask(op: Op, rw: &mut Rewriter) -> Option<()> {
    let extract = ExtractSlice(op);
    let mask = CreateMask::defining(extract.source())?;
    let offsets = extract.offsets()?;
    require(mask.bounds().zip(&offsets).all(|(bound, &offset)| can_subtract(bound, offset)))?;

    let mut bounds = mask.bounds().ids();
    for (bound, offset) in bounds.iter_mut().zip(offsets) {
        let offset = index_constant(offset, rw);
        *bound = rw.value("arith.subi", [*bound, offset], Type::INDEX);
    }
    rw.op(CreateMask::NAME).operands(bounds).replace(op)
}

/// Whether `bound - offset` is shown not to wrap, which would enable every lane in place of none.
fn can_subtract(bound: Value, offset: i64) -> bool {
    let is_size = ["tensor.dim", "memref.dim", "vector.vscale"].iter().any(|name| bound.defined_by(name).is_some());
    offset == 0 || is_size || bound.constant_i64().is_some_and(|bound| bound.checked_sub(offset).is_some())
}

/// `extract_strided_slice(constant_mask [3]) {offsets = [1]} -> constant_mask [2]`
fn of_constant_mask(op: Op, rw: &mut Rewriter) -> Option<()> {
    let extract = ExtractSlice(op);
    let bounds = ConstantMask::defining(extract.source())?.bounds()?;
    let shifted = bounds.into_iter().zip(extract.all_offsets()?).map(|(bound, offset)| bound - offset);
    replace_with_constant_mask(op, shifted, rw)
}

/// `extract_strided_slice(broadcast(x)) -> broadcast(extract_strided_slice(x))`
fn of_broadcast(op: Op, rw: &mut Rewriter) -> Option<()> {
    let extract = ExtractSlice(op);
    let source = Broadcast::defining(extract.source())?.source();
    let shape = sizes(source.ty());
    let added = rank(op.result_type()) - shape.len();

    let mut offsets = Vec::new();
    let mut block = Vec::new();
    let cuts = extract.offsets()?.into_iter().zip(sizes(op.result_type())).skip(added);
    for (&whole, (offset, &size)) in shape.iter().zip(cuts) {
        let is_stretched = whole == 1;
        offsets.push(if is_stretched { 0 } else { offset });
        block.push(if is_stretched { 1 } else { size });
    }
    // `extract_strided_slice(broadcast(x)) -> broadcast(x)`, where it takes all of `x`
    if shape.starts_with(&block) {
        return replace_with_broadcast(op, source, rw);
    }

    let ty = sliced(source.ty(), &block);
    let strides = std::iter::repeat_n(1, block.len());
    let slice = rw
        .op(ExtractSlice::NAME)
        .operand(source)
        .attr("offsets", integer_list(offsets))
        .attr("sizes", integer_list(block))
        .attr("strides", integer_list(strides))
        .result(ty)
        .value();
    replace_with_broadcast(op, slice, rw)
}

/// `extract_strided_slice(x) -> shape_cast(extract(x))`, for a block of one whole row
fn to_extract(op: Op, rw: &mut Rewriter) -> Option<()> {
    let extract = ExtractSlice(op);
    let source = extract.source();
    let block = extract.sizes()?;
    let last_cut = block.iter().zip(sizes(source.ty())).rposition(|(size, whole)| size != whole)?;
    let mut leading = last_cut + 1;
    require(!source.ty().is_scalable() && leading < rank(source.ty()))?;
    require(block[..leading].iter().all(|&size| size == 1))?;

    // Further dimensions of one are indexed too, so that the row does not start with them.
    while leading + 1 < block.len() && block[leading] == 1 {
        leading += 1;
    }
    let row = build_extract(source, &extract.offsets()?[..leading], rw);
    rw.op(ShapeCast::NAME).operand(row).replace(op)
}

/// `insert_strided_slice(broadcast(scalar), broadcast(scalar)) -> the destination`
fn splat_into_splat(op: Op, rw: &mut Rewriter) -> Option<()> {
    let insert = InsertSlice(op);
    require(common_splat(insert.value_to_store(), insert.dest()).is_some())?;
    rw.replace(op, [insert.dest()])
}

/// `insert_strided_slice(extract_strided_slice(x), x) -> x`, at the same offsets
fn put_back(op: Op, rw: &mut Rewriter) -> Option<()> {
    let insert = InsertSlice(op);
    let taken = ExtractSlice::defining(insert.value_to_store())?;
    require(taken.source() == insert.dest() && taken.attr("offsets") == insert.attr("offsets"))?;
    rw.replace(op, [insert.dest()])
}

/// `insert_strided_slice([5], [1, 2]) {offsets = [1]} -> [1, 5]`
fn into_constant(op: Op, rw: &mut Rewriter) -> Option<()> {
    let insert = InsertSlice(op);
    let value = insert.value_to_store();
    let dest = insert.dest();
    let offsets = insert.offsets()?;
    let place = |lane| lane_within(dest.ty(), &offsets, value.ty(), lane);
    let lanes = overwritten(AnyInsert(op), value.constant()?, dest.constant()?, place)?;
    let constant = rw.constant(lanes);
    rw.replace(op, [constant])
}
