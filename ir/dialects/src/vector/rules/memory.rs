//! Turns masked and scattered accesses into plainer ones.

use mlir_core::def::Dialect;
use mlir_core::{Attr, Dense, Name, Op, Type, Value};
use mlir_passes::{Constants, Folded, OpRules, Rewriter, Update, require};

use super::is_masked;
use super::masks::uniform_mask;
use crate::vector::memory::{has_unit_stride, moved};
use crate::vector::shape::rank;

pub(super) fn attach(dialect: &mut Dialect) {
    for name in ["vector.load", "vector.store", "vector.maskedload", "vector.maskedstore"] {
        dialect.extend(name).fold(drop_memref_cast);
    }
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
}

/// op(memref.cast(x)) -> op(x)
pub(super) fn drop_memref_cast(op: Op, _: &Constants) -> Option<Folded> {
    let source = op.value("base").defined_by("memref.cast")?.operand(0);
    let needs_unit_stride = matches!(op.name(), "vector.load" | "vector.store");
    require(source.ty().rank().is_some() && (!needs_unit_stride || has_unit_stride(source.ty())))?;
    Some(Update::new().group("base", [source]).into())
}

fn is_read(op: Op) -> bool {
    op.def().slot("pass_thru").is_some()
}

/// A read gives what it passes through, and a write does nothing.
fn none_enabled(op: Op, rw: &mut Rewriter) -> Option<()> {
    require(!is_masked(op) && uniform_mask(op.value("mask")) == Some(false))?;
    rw.replace(op, op.group(if is_read(op) { "pass_thru" } else { "base" }).take(op.results().len()))
}

/// maskedload(true) -> load, and maskedstore(true) -> store
fn all_enabled(op: Op, rw: &mut Rewriter) -> Option<()> {
    let (base, (_, vector)) = (op.value("base"), moved(op));
    require(
        uniform_mask(op.value("mask")) == Some(true) && has_unit_stride(base.ty()) && base.ty().rank()? >= rank(vector),
    )?;
    let plain =
        if is_read(op) { rw.op("vector.load") } else { rw.op("vector.store").operand(op.value("valueToStore")) };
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

/// gather([0, 1, 2]) -> maskedload, and scatter([0, 1, 2]) -> maskedstore
fn contiguous(op: Op, rw: &mut Rewriter) -> Option<()> {
    let base = op.value("base");
    require(
        !is_masked(op) && base.ty().is_memref() && has_unit_stride(base.ty()) && counts_from_zero(op.value("indices"))?,
    )?;
    require(fills_its_storage(base.ty().element()))?;
    let (name, lanes): (Name, Name) =
        if is_read(op) { ("vector.maskedload", "pass_thru") } else { ("vector.maskedstore", "valueToStore") };
    let masked = rw.op(name).operand(base).operands(op.group("offsets")).attr("alignment", weak_alignment(op));
    masked.group("mask", op.group("mask")).group(lanes, op.group(lanes)).replace(op)
}
