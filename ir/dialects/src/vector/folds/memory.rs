//! Simplifies loads, stores and transfers, and forwards what is written to a tensor to where it is read.

use mlir_core::def::Dialect;
use mlir_core::{AffineExpr, Attr, Op, ValueId};
use mlir_passes::{Constants, Folded, OpRules, Update, require};

use crate::tensor::before_cast;
use crate::vector::support::{
    are_disjoint, earlier_writes, has_unit_stride, is_at_origin, is_masked, is_minor_identity, moves_every_lane, rank,
    same_place, sizes, uniform_mask,
};
use crate::vector::views::{Transfer, TransferRead, TransferWrite};

pub(super) fn attach(dialect: &mut Dialect) {
    for name in ["vector.load", "vector.store", "vector.maskedload", "vector.maskedstore"] {
        dialect.extend(name).fold(drop_memref_cast);
    }
    dialect.extend(TransferRead::NAME).fold(read_after_write);
    dialect.extend(TransferWrite::NAME).fold(copy_of_whole_tensor).fold(write_after_read);
    for name in [TransferRead::NAME, TransferWrite::NAME] {
        dialect.extend(name).fold(mark_in_bounds).fold(drop_full_mask).fold(drop_memref_cast);
    }
    dialect.extend(TransferRead::NAME).fold(drop_tensor_cast);
}

/// `op(memref.cast(x)) -> op(x)`
fn drop_memref_cast(op: Op, _: &Constants) -> Option<Folded> {
    let source = op.value("base").defined_by("memref.cast")?.only_operand();
    let needs_unit_stride = matches!(op.name(), "vector.load" | "vector.store");
    require(source.ty().rank().is_some() && (!needs_unit_stride || has_unit_stride(source.ty())))?;
    Some(Update::new().set("base", source).into())
}

/// `read(tensor.cast(x)) -> read(x)`
fn drop_tensor_cast(op: Op, _: &Constants) -> Option<Folded> {
    let source = before_cast(TransferRead(op).base())?;
    Some(Update::new().set("base", source).into())
}

/// `read(write(x, t)) -> x`, past the writes that lie elsewhere
fn read_after_write(op: Op, _: &Constants) -> Option<Folded> {
    let read = Transfer(op);
    let write = earlier_writes(read).find(|write| !are_disjoint(write.transfer(), read))?;
    require(!is_masked(op) && write.transfer().is_in_bounds() && same_place(write.transfer(), read))?;
    let is_unmasked = moves_every_lane(read) && moves_every_lane(write.transfer());
    require(is_unmasked || writes_only_padding(write, TransferRead(op))?)?;
    Some(write.value_to_store().into())
}

/// The lanes that a mask leaves out read as padding, which may be what was written there anyway.
fn writes_only_padding(write: TransferWrite, read: TransferRead) -> Option<bool> {
    let written = write.value_to_store().constant()?.as_splat()?;
    let padding = read.padding().constant()?.as_splat()?;
    let covers_read = write.transfer().mask().is_none_or(|mask| read.transfer().mask() == Some(mask));
    Some(written == padding && covers_read)
}

/// `write(read(a), b) -> a`, where the vector is as large as both tensors
fn copy_of_whole_tensor(op: Op, _: &Constants) -> Option<Folded> {
    let write = TransferWrite(op);
    let read = TransferRead::defining(write.value_to_store())?;
    let tensor = op.results().types().next()?;
    let vector = read.result_type();
    require(tensor.element().width() == vector.element().width() && !tensor.element().is_vector())?;
    require(rank(vector) > 0 && !vector.is_scalable() && tensor.shape()? == sizes(vector))?;

    let is_plain = |transfer: Transfer| {
        is_at_origin(transfer)
            && moves_every_lane(transfer)
            && transfer.is_in_bounds()
            && transfer.map().is_some_and(is_minor_identity)
    };
    require(is_plain(write.transfer()) && is_plain(read.transfer()))?;
    Some(read.base().into())
}

/// `write(read(t), t) -> t`
fn write_after_read(op: Op, _: &Constants) -> Option<Folded> {
    let write = Transfer(op);
    let read = TransferRead::defining(TransferWrite(op).value_to_store())?.transfer();
    require(read.base() == write.base() && !op.results().is_empty())?;
    require(same_place(read, write) && moves_every_lane(read) && moves_every_lane(write))?;
    Some(write.base().into())
}

/// `read(m[0] : memref<8xf32>) : vector<4xf32> -> the same with in_bounds = [true]`
fn mark_in_bounds(op: Op, _: &Constants) -> Option<Folded> {
    let transfer = Transfer(op);
    require(!transfer.is_in_bounds())?;
    let results = &transfer.map()?.results;
    let known = |(result, flag): (&AffineExpr, bool)| match result {
        AffineExpr::Dim(dim) => Some(flag || transfer.fits(*dim as usize).is_some()),
        _ => None,
    };
    let known: Vec<Option<bool>> = results.iter().zip(transfer.in_bounds()).map(known).collect();

    // A broadcast dimension is in bounds when all the others are.
    let all_fit = !known.contains(&Some(false));
    let flags: Vec<bool> =
        known.into_iter().zip(transfer.in_bounds()).map(|(new, old)| new.unwrap_or(old || all_fit)).collect();
    require(transfer.in_bounds().ne(flags.iter().copied()))?;
    Some(Update::new().attr("in_bounds", Attr::array(flags.into_iter().map(Attr::bool))).into())
}

/// `read(m, mask = true) -> read(m)`, and likewise for a write
fn drop_full_mask(op: Op, _: &Constants) -> Option<Folded> {
    require(uniform_mask(Transfer(op).mask()?)?)?;
    Some(Update::new().group("mask", None::<ValueId>).into())
}
