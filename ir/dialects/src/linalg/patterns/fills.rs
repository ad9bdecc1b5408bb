//! Simplifies what is done to a tensor that is filled with one value.

use std::ops::RangeInclusive;

use mlir_core::def::Dialect;
use mlir_core::{DYNAMIC, Op, Value, ValueId};
use mlir_passes::{DialectRules, OpRules, Rewriter, require};

use super::finish_passing_op;
use crate::common::index_list::{self, Entry, Mixed};
use crate::common::reshape::Regroup;
use crate::common::slice::{OFFSETS, SIZES, Slice};
use crate::linalg::views::{CopyOp, Fill, Pack, Structured, Transform, Transpose};
use crate::tensor::views::{CollapseShape, Concat, ExpandShape, Extract, InsertSlice, Pad};
use crate::tensor::{empty, replace_casting, size_of, sum};

/// How many insertions are looked through. In unreachable code they could form a circle.
const MAX_INSERTIONS: usize = 1024;

pub(super) fn attach(dialect: &mut Dialect) {
    dialect
        .extend(CopyOp::NAME)
        .pattern("FoldFillWithCopy", |op, rw| refill(op, rw).or_else(|| copy_over_fill(op, rw)));
    dialect.extend(Transpose::NAME).pattern("FoldFillWithTranspose", refill);
    dialect.extend(Pack::NAME).pattern("FoldFillWithPack", pack_of_fill);
    dialect
        .foreign_pattern("FoldConcatsOfFill", Some(Concat::NAME), concat_of_fills)
        .foreign_pattern("FoldFillWithTensorExtract", Some(Extract::NAME), element_of_fill)
        .foreign_pattern("FoldFillWithPad", Some(Pad::NAME), pad_of_fill)
        .foreign_pattern("FoldFillWithTensorReshape", Some(CollapseShape::NAME), reshape_of_fill)
        .foreign_pattern("FoldFillWithTensorReshape", Some(ExpandShape::NAME), reshape_of_fill)
        .foreign_pattern("FoldInsertPadIntoFill", Some(InsertSlice::NAME), insert_unpadded);
}

/// The fill that makes the tensor, if it writes its value as it is.
fn plain_fill(tensor: Value<'_>) -> Option<Fill<'_>> {
    let fill = Fill::defining(tensor)?;
    require(Structured(*fill).passes_input() && fill.element().ty() == tensor.ty().element())?;
    Some(fill)
}

fn are_equal(first: Value, second: Value) -> bool {
    first == second || (first.constant().is_some() && first.constant() == second.constant())
}

fn replace_by_fill(op: Op, element: Value, init: ValueId, rw: &mut Rewriter) -> Option<()> {
    let ty = rw.ty(init);
    require(element.ty() == ty.element())?;
    let fill = rw.op(Fill::NAME).group("inputs", [element]).group("outputs", [init]).result(ty).build();
    let filled = finish_passing_op(&fill, ty.element(), rw)?;
    replace_casting(op, &[filled], rw)
}

/// `copy(fill(c) into y) -> fill(c into y)`, and likewise for `transpose`
fn refill(op: Op, rw: &mut Rewriter) -> Option<()> {
    require(Structured(op).has_one_input_and_init() && Structured(op).passes_input())?;
    let fill = plain_fill(Transform(op).source())?;
    replace_by_fill(op, fill.element(), Transform(op).dest().id, rw)
}

/// `copy(x into fill(c into y)) -> copy(x into y)`
fn copy_over_fill(op: Op, rw: &mut Rewriter) -> Option<()> {
    require(Structured(op).has_one_input_and_init())?;
    let old_element = Structured(op).body().args().next_back()?;
    require(old_element.is_unused())?;
    let fill = plain_fill(CopyOp(op).init())?;
    rw.set(op, "outputs", fill.init());
    Some(())
}

/// `pack(fill(c) into y) -> fill(c into y)`, unless it is padded with something else
fn pack_of_fill(op: Op, rw: &mut Rewriter) -> Option<()> {
    let pack = Pack(op);
    let element = plain_fill(pack.source())?.element();
    require(pack.padding_value().is_none_or(|padding| are_equal(padding, element)))?;
    require(pack.dest().only_use().is_some())?;
    replace_by_fill(op, element, pack.dest().id, rw)
}

/// `fill(c)[i] -> c`
fn element_of_fill(op: Op, rw: &mut Rewriter) -> Option<()> {
    let fill = plain_fill(Extract(op).tensor())?;
    rw.replace(op, [fill.element()])
}

/// `expand(fill(c into y)) -> fill(c into expand(y))`, and likewise for `collapse`
fn reshape_of_fill(op: Op, rw: &mut Rewriter) -> Option<()> {
    let fill = plain_fill(Regroup(op).source())?;
    require(op.result_type().rank().is_some())?;
    let reshaped = rw.like(op).group("src", [fill.init()]).value();
    replace_by_fill(op, fill.element(), reshaped, rw)
}

/// `concat(fill(c into y), fill(c into z)) -> fill(c into concat(y, z))`
fn concat_of_fills(op: Op, rw: &mut Rewriter) -> Option<()> {
    let fills: Vec<Fill> = Concat(op).inputs().map(plain_fill).collect::<Option<_>>()?;
    let element = fills.first()?.element();
    require(fills.iter().all(|fill| are_equal(fill.element(), element)))?;
    let joined = rw.like(op).group("inputs", fills.iter().map(|fill| fill.init())).value();
    replace_by_fill(op, element, joined, rw)
}

/// `pad(fill(c), c) -> fill(c into empty())`
fn pad_of_fill(op: Op, rw: &mut Rewriter) -> Option<()> {
    let pad = Pad(op);
    let ty = pad.result_type();
    let element = plain_fill(pad.source())?.element();
    require(pad.padding_value()? == element && ty.encoding().is_none())?;

    let low = pad.low();
    let high = pad.high();
    let mut sizes = Vec::new();
    for (dim, &size) in ty.shape()?.iter().enumerate() {
        if size == DYNAMIC {
            let unpadded = size_of(pad.source(), dim, rw)?;
            sizes.push(sum([unpadded, Entry::from(*low.get(dim)?), Entry::from(*high.get(dim)?)], rw)?);
        } else {
            sizes.push(Entry::Static(size));
        }
    }
    let init = empty(sizes, ty.element(), rw)?;
    replace_by_fill(op, element, init, rw)
}

/// From the first index that the slice picks along a dimension to the last, if its numbers are written out.
fn picked_range(slice: &Slice, dim: usize) -> Option<RangeInclusive<i64>> {
    let written = |list: &[Mixed]| Some(list.get(dim)?.written()).filter(|&value| value >= 0);
    let offset = written(&slice.offsets)?;
    let size = written(&slice.sizes)?;
    let stride = written(&slice.strides)?;
    let last = offset.checked_add((size - 1).checked_mul(stride)?)?;
    Some(offset..=last)
}

/// Whether the two surely pick different elements.
fn are_disjoint(first: &Slice, second: &Slice) -> bool {
    (0..first.sizes.len()).any(|dim| {
        let ranges = picked_range(first, dim).zip(picked_range(second, dim));
        ranges.is_some_and(|(first, second)| first.end() < second.start() || second.end() < first.start())
    })
}

/// The tensor from before the insertions that leave this slice of it alone.
fn before_other_insertions<'a>(tensor: Value<'a>, slice: &Slice) -> Option<Value<'a>> {
    let versions = std::iter::successors(Some(tensor), |&version| {
        let insert = InsertSlice::defining(version)?;
        are_disjoint(&Slice::of(*insert), slice).then(|| insert.dest())
    });
    versions.take(MAX_INSERTIONS).last()
}

/// `insert(pad(x, c) into fill(c)) -> insert(x into fill(c))`
fn insert_unpadded(op: Op, rw: &mut Rewriter) -> Option<()> {
    let insert = InsertSlice(op);
    let pad = Pad::defining(insert.source())?;
    let unpadded = pad.source();
    let slice = Slice::of(op);
    require(unpadded.ty().rank() == op.result_type().rank() && slice.has_unit_strides())?;
    let low = pad.low();
    require(low.iter().chain(&pad.high()).all(|amount| amount.constant().is_none_or(|amount| amount >= 0)))?;
    let fill = plain_fill(before_other_insertions(insert.dest(), &slice)?)?;
    require(fill.element() == pad.padding_value()?)?;

    let shifted = low.iter().zip(&slice.offsets).map(|(&low, &offset)| sum([low.into(), offset.into()], rw));
    let offsets: Vec<Entry> = shifted.collect::<Option<_>>()?;
    // The verifier may now see what dynamic amounts hid from it.
    for ((&offset, &size), &extent) in offsets.iter().zip(unpadded.ty().shape()?).zip(op.result_type().shape()?) {
        if let Entry::Static(start) = offset {
            require(start >= 0 && (extent == DYNAMIC || start.checked_add(size.max(1))? <= extent))?;
        }
    }
    let sizes: Vec<Entry> = (0..low.len()).map(|dim| size_of(unpadded, dim, rw)).collect::<Option<_>>()?;

    let new = rw.like(op).group("source", [unpadded]);
    let new = index_list::set(new, OFFSETS, offsets);
    index_list::set(new, SIZES, sizes).replace(op)
}
