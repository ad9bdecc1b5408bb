//! Turns masked and scattered accesses into plainer ones, and shortens chains of transfers on tensors.

use mlir_core::def::Dialect;
use mlir_core::{Attr, Dense, Op, Type, Value};
use mlir_passes::{DialectRules, OpRules, Rewriter, require};

use crate::common::slice::Slice;
use crate::vector::support::{
    Dim, are_disjoint, dims, earlier_writes, has_unit_stride, is_at_origin, is_masked, moves_every_lane, rank,
    same_place, uniform_mask, vector_of,
};
use crate::vector::views::{Access, Broadcast, Transfer, TransferRead, TransferWrite, Transpose};

pub(super) fn attach(dialect: &mut Dialect) {
    for (name, pattern) in [
        ("vector.maskedload", "MaskedLoadFolder"),
        ("vector.maskedstore", "MaskedStoreFolder"),
        ("vector.expandload", "ExpandLoadFolder"),
        ("vector.compressstore", "CompressStoreFolder"),
    ] {
        dialect.extend(name).pattern(pattern, |op, rw| none_enabled(op, rw).or_else(|| all_enabled(op, rw)));
    }
    dialect.extend("vector.gather").pattern("GatherFolder", none_enabled).pattern("FoldContiguousGather", contiguous);
    dialect
        .extend("vector.scatter")
        .pattern("ScatterFolder", none_enabled)
        .pattern("FoldContiguousScatter", contiguous);

    dialect.extend(TransferRead::NAME).pattern("TransferReadAfterWriteToBroadcast", rearrange_written);
    dialect.extend(TransferWrite::NAME).pattern("FoldWaw", skip_overwritten);
    dialect.foreign_pattern("SwapExtractSliceOfTransferWrite", Some("tensor.insert_slice"), write_into_destination);
}

/// `maskedload(mask = false, pass_thru) -> pass_thru`, and `maskedstore(mask = false) -> nothing`
fn none_enabled(op: Op, rw: &mut Rewriter) -> Option<()> {
    let access = Access(op);
    require(!is_masked(op) && uniform_mask(access.mask()) == Some(false))?;
    let unchanged = if access.is_read() { op.value("pass_thru") } else { access.base() };
    // A write has a result only if its base is a tensor.
    rw.replace(op, std::iter::repeat_n(unchanged, op.results().len()))
}

/// `maskedload(mask = true) -> load`, and `maskedstore(mask = true) -> store`
fn all_enabled(op: Op, rw: &mut Rewriter) -> Option<()> {
    let access = Access(op);
    let base = access.base();
    require(uniform_mask(access.mask())?)?;
    require(has_unit_stride(base.ty()) && base.ty().rank()? >= rank(access.vector_type()))?;
    let plain =
        if access.is_read() { rw.op("vector.load") } else { rw.op("vector.store").operand(op.value("valueToStore")) };
    let plain = plain.attr("alignment", weak_alignment(op));
    plain.operand(base).operands(op.group("indices")).attr("nontemporal", Attr::bool(false)).replace(op)
}

/// The op's alignment, if it promises less than an access that gives none.
fn weak_alignment(op: Op) -> Option<Attr> {
    let alignment = op.attr("alignment")?;
    require(alignment.as_i64()? < Dense::scalar_size(op.value("base").ty()) as i64)?;
    Some(alignment.clone())
}

/// Whether a vector lays these elements out as a memref does. Narrow and odd ones are packed only in the vector.
fn fills_its_storage(element: Type) -> bool {
    element.is_index() || element.width().is_some_and(|width| width >= 8 && width.is_power_of_two())
}

fn counts_from_zero(indices: Value) -> Option<bool> {
    require(rank(indices.ty()) == 1 && !indices.ty().is_scalable())?;
    if indices.defined_by("vector.step").is_some() {
        return Some(true);
    }
    let lanes = indices.constant()?.as_dense()?.scalars()?;
    Some(lanes.zip(0..).all(|(lane, index)| lane.as_int().and_then(|lane| lane.to_i64()) == Some(index)))
}

/// `gather([0, 1, 2]) -> maskedload`, and `scatter([0, 1, 2]) -> maskedstore`
fn contiguous(op: Op, rw: &mut Rewriter) -> Option<()> {
    let access = Access(op);
    let base = access.base();
    require(!is_masked(op) && base.ty().is_memref() && has_unit_stride(base.ty()))?;
    require(counts_from_zero(op.value("indices"))? && fills_its_storage(base.ty().element()))?;

    let (name, lanes) =
        if access.is_read() { ("vector.maskedload", "pass_thru") } else { ("vector.maskedstore", "valueToStore") };
    let masked = rw.op(name).operand(base).operands(op.group("offsets")).attr("alignment", weak_alignment(op));
    masked.group("mask", op.group("mask")).group(lanes, op.group(lanes)).replace(op)
}

/// `read(write(x, t)) -> transpose(broadcast(x))`, where both cover the same elements
fn rearrange_written(op: Op, rw: &mut Rewriter) -> Option<()> {
    let read = Transfer(op);
    let write = TransferWrite::defining(read.base())?;
    require(write.transfer().indices().eq(read.indices()))?;
    require(
        [read, write.transfer()].into_iter().all(|transfer| moves_every_lane(transfer) && transfer.is_in_bounds()),
    )?;

    let written = write.value_to_store();
    let ty = op.result_type();
    let read_along = &read.map()?.results;
    let written_along = &write.transfer().map()?.results;
    require(written.ty().element() == ty.element())?;
    require(read_along.len() == rank(ty) && !read_along.is_empty())?;
    require(written_along.iter().all(|along| read_along.contains(along)))?;

    // The broadcast puts the dimensions that only the read has first, and the transpose moves each into place.
    let added = read_along.len() - written_along.len();
    let mut added_dims = 0..added;
    let mut broadcast_dims = dims(ty);
    let mut permutation = Vec::new();
    for (along, dim) in read_along.iter().zip(dims(ty)) {
        let from = if let Some(index) = written_along.iter().position(|other| other == along) {
            require(dims(written.ty())[index] == dim)?;
            added + index
        } else {
            require(along.as_constant().is_some() || dim == Dim::UNIT)?;
            added_dims.next()?
        };
        broadcast_dims[from] = dim;
        permutation.push(from as i64);
    }
    let broadcast = rw.value(Broadcast::NAME, [written], vector_of(broadcast_dims, ty.element()));
    rw.op(Transpose::NAME).operand(broadcast).attr("permutation", Attr::i64_array(permutation)).replace(op)
}

/// `write(y, write(x, t)) -> write(y, t)`, past the writes that lie elsewhere and that nothing else sees
fn skip_overwritten(op: Op, rw: &mut Rewriter) -> Option<()> {
    require(!is_masked(op))?;
    let last = Transfer(op);
    let mut later = last;
    for write in earlier_writes(last).map(TransferWrite::transfer) {
        if same_place(write, last) && write.mask() == last.mask() {
            rw.set(later, "base", write.base());
            return Some(());
        }
        require(are_disjoint(write, last) && write.only_result().only_use().is_some())?;
        later = write;
    }
    None
}

/// `insert_slice(extract_slice(write(x, _)), t) -> insert_slice(write(x, extract_slice(t)), t)`, where `x` fills its
/// tensor
fn write_into_destination(op: Op, rw: &mut Rewriter) -> Option<()> {
    let inserted = op.value("source");
    let extract = inserted.defined_by("tensor.extract_slice")?;
    let write = TransferWrite::defining(extract.value("source"))?.transfer();
    require(inserted.only_use().is_some() && write.only_result().only_use().is_some())?;

    // The slice is taken from the tensor's corner, and put back at the same size.
    let taken = Slice::of(extract);
    let put = Slice::of(op);
    let shape = write.base().ty().shape()?;
    require(Some(shape.len()) == inserted.ty().rank() && shape.len() == put.sizes.len())?;
    require(taken.is_leading() && put.strides.iter().all(|stride| stride.constant() == Some(1)))?;
    require(taken.sizes.iter().zip(&put.sizes).all(|(taken, put)| taken.equals(*put)))?;

    // Nothing of the tensor that was written to shows through.
    require(is_at_origin(write) && moves_every_lane(write) && write.map()?.results.len() == shape.len())?;
    require(shape.iter().enumerate().all(|(dim, &size)| write.extent(dim) == Some(Dim::fixed(size))))?;

    let ty = inserted.ty();
    let slice = put.set(rw.op("tensor.extract_slice").operand(op.value("dest"))).result(ty).value();
    let no_promises = Attr::array(shape.iter().map(|_| Attr::bool(false)));
    let written = rw.like(*write).group("base", [slice]).attr("in_bounds", no_promises).result(ty).value();
    rw.set(op, "source", written);
    Some(())
}
