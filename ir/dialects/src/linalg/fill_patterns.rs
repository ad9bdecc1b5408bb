//! Simplifies what is done to a tensor that is filled with one value.

use mlir_core::def::Dialect;
use mlir_core::{DYNAMIC, Op, Value, ValueId};
use mlir_passes::{DialectRules, OpRules, Rewriter, require};

use super::rules::passing_input;
use super::views::{Fill, Structured};
use crate::common::index_list::{self, Entry};
use crate::common::slice::{OFFSETS, SIZES, Slice};
use crate::tensor::casts::replace_casting;
use crate::tensor::padding::{amounts, padding_value};
use crate::tensor::sizes::{empty, size_of, sum};

pub(super) fn attach(dialect: &mut Dialect) {
    dialect
        .extend("linalg.copy")
        .pattern("FoldFillWithCopy", |op, rw| refill(op, rw).or_else(|| copy_over_fill(op, rw)));
    dialect.extend("linalg.transpose").pattern("FoldFillWithTranspose", refill);
    dialect.extend("linalg.pack").pattern("FoldFillWithPack", pack_of_fill);
    dialect
        .foreign_pattern("FoldConcatsOfFill", Some("tensor.concat"), concat_of_fills)
        .foreign_pattern("FoldFillWithTensorExtract", Some("tensor.extract"), |op, rw| {
            rw.replace(op, [filled(op.operand(0))?.0])
        })
        .foreign_pattern("FoldFillWithPad", Some("tensor.pad"), pad_of_fill)
        .foreign_pattern("FoldFillWithTensorReshape", Some("tensor.collapse_shape"), reshape_of_fill)
        .foreign_pattern("FoldFillWithTensorReshape", Some("tensor.expand_shape"), reshape_of_fill)
        .foreign_pattern("FoldInsertPadIntoFill", Some("tensor.insert_slice"), insert_unpadded);
}

/// The element and the destination of the fill that makes a tensor.
fn filled(tensor: Value<'_>) -> Option<(Value<'_>, Value<'_>)> {
    let fill = Fill::defining(tensor)?;
    require(Structured(*fill).passes_input() && fill.element().ty() == tensor.ty().element())?;
    Some((fill.element(), fill.init()))
}

fn are_equal(a: Value, b: Value) -> bool {
    a == b || (a.constant().is_some() && a.constant() == b.constant())
}

fn replace_by_fill(op: Op, element: Value, init: ValueId, rw: &mut Rewriter) -> Option<()> {
    require(element.ty() == rw.ty(init).element())?;
    let fill = passing_input("linalg.fill", [element.id, init], None, rw);
    replace_casting(op, &[fill], rw)
}

/// op(fill(c) into y) -> fill(c into y), for an op that only moves elements
fn refill(op: Op, rw: &mut Rewriter) -> Option<()> {
    require(op.is("linalg.pack") || Structured(op).passes_input())?;
    replace_by_fill(op, filled(op.operand(0))?.0, op.operand(1).id, rw)
}

/// copy(x into fill(into y)) -> copy(x into y)
fn copy_over_fill(op: Op, rw: &mut Rewriter) -> Option<()> {
    require(Structured(op).body().args().next_back()?.is_unused())?;
    rw.set_operand(op, 1, filled(op.operand(1))?.1);
    Some(())
}

fn pack_of_fill(op: Op, rw: &mut Rewriter) -> Option<()> {
    let (element, _) = filled(op.operand(0))?;
    require(
        op.group("padding_value").all(|padding| are_equal(padding, element)) && op.operand(1).only_use().is_some(),
    )?;
    refill(op, rw)
}

/// reshape(fill(c into y)) -> fill(c into reshape(y))
fn reshape_of_fill(op: Op, rw: &mut Rewriter) -> Option<()> {
    let (element, init) = filled(op.operand(0))?;
    op.result(0).ty().rank()?;
    let reshaped = rw.like(op).group("src", [init]).value();
    replace_by_fill(op, element, reshaped, rw)
}

/// concat(fill(c into y), fill(c into z)) -> fill(c into concat(y, z))
fn concat_of_fills(op: Op, rw: &mut Rewriter) -> Option<()> {
    let (element, _) = filled(op.operand(0))?;
    let init = |input| filled(input).filter(|&(own, _)| are_equal(own, element)).map(|(_, init)| init);
    let inits: Vec<Value> = op.operands().map(init).collect::<Option<_>>()?;
    let joined = rw.like(op).group("inputs", inits).value();
    replace_by_fill(op, element, joined, rw)
}

/// pad(fill(c), c) -> fill(c)
fn pad_of_fill(op: Op, rw: &mut Rewriter) -> Option<()> {
    let (source, ty, [low, high]) = (op.operand(0), op.result(0).ty(), amounts(op));
    let element = Some(filled(source)?.0).filter(|&element| Some(element) == padding_value(op))?;
    let size = |(dim, &size): (usize, &i64)| match size {
        DYNAMIC => sum([size_of(source, dim, rw)?, (*low.get(dim)?).into(), (*high.get(dim)?).into()], rw),
        size => Some(Entry::Static(size)),
    };
    let sizes: Vec<Entry> = ty.shape()?.iter().enumerate().map(size).collect::<Option<_>>()?;
    require(ty.encoding().is_none())?;
    let init = empty(sizes, ty.element(), rw)?;
    replace_by_fill(op, element, init, rw)
}

/// Whether the two surely pick different elements.
fn are_disjoint(a: &Slice, b: &Slice) -> bool {
    let span = |slice: &Slice, dim: usize| {
        let [offset, size, stride] =
            slice.lists().map(|list| Some(list.get(dim)?.written()).filter(|&value| value >= 0));
        Some((offset?, offset?.checked_add((size? - 1).checked_mul(stride?)?)?))
    };
    (0..a.sizes.len()).any(|dim| span(a, dim).zip(span(b, dim)).is_some_and(|(a, b)| a.1 < b.0 || b.1 < a.0))
}

/// insert(pad(x, c) into fill(c)) -> insert(x into fill(c))
fn insert_unpadded(op: Op, rw: &mut Rewriter) -> Option<()> {
    let pad = op.operand(0).defined_by("tensor.pad")?;
    let (slice, source, [low, high]) = (Slice::of(op), pad.operand(0), amounts(pad));
    require(
        source.ty().rank() == op.result(0).ty().rank()
            && slice.strides.iter().all(|stride| stride.constant() == Some(1)),
    )?;
    require(low.iter().chain(&high).all(|amount| amount.constant().is_none_or(|amount| amount >= 0)))?;
    let earlier = std::iter::successors(Some(op.operand(1)), |whole| {
        let other = whole.defined_by("tensor.insert_slice")?;
        are_disjoint(&Slice::of(other), &slice).then(|| other.operand(1))
    });
    // The bound ends a cycle of uses, which unreachable code may have.
    let whole = earlier.take(1024).last()?;
    require(filled(whole)?.0 == padding_value(pad)?)?;
    let shifted = low.iter().zip(&slice.offsets).map(|(&low, &offset)| sum([low.into(), offset.into()], rw));
    let offsets: Vec<Entry> = shifted.collect::<Option<_>>()?;
    // The verifier may now see what dynamic amounts hid from it.
    for ((&offset, &size), &extent) in offsets.iter().zip(source.ty().shape()?).zip(op.result_type().shape()?) {
        if let Entry::Static(start) = offset {
            require(start >= 0 && (extent == DYNAMIC || start.checked_add(size.max(1))? <= extent))?;
        }
    }
    let sizes: Vec<Entry> = (0..low.len()).map(|dim| size_of(source, dim, rw)).collect::<Option<_>>()?;
    index_list::set(index_list::set(rw.like(op).group("source", [source]), OFFSETS, offsets), SIZES, sizes).replace(op)
}
