//! The folds and patterns of `tensor.pad`.

use mlir_core::def::Dialect;
use mlir_core::{DYNAMIC, Name, Op, Type, Value};
use mlir_passes::{Constants, Folded, OpBuilder, OpRules, Rewriter, require};

use super::casts::{before_cast, rebuild, refines, replace_casting};
use super::sizes::sum;
use super::support::always_reaches;
use super::verify::padded_shape;
use crate::common::index_list::{self, Entry, Mixed};
use crate::common::slice::Slice;
use crate::common::with_shape;

const ENDS: [(Name, Name); 2] = [("static_low", "low"), ("static_high", "high")];

pub(super) fn attach(dialect: &mut Dialect) {
    dialect
        .extend("tensor.pad")
        .fold(same_shape)
        .pattern("FoldStaticZeroPadding", zero_padding)
        .pattern("FoldSourceTensorCast", pad_before_cast)
        .pattern("FoldTargetTensorCast", pad_as_cast)
        .pattern("FoldOrthogonalPaddings", merge_orthogonal)
        .pattern("FoldStaticPadding", inline_amounts)
        .pattern("FoldConsecutiveConstantPadding", merge_paddings);
}

/// How much is added before each dimension, and how much after.
pub(crate) fn amounts(pad: Op<'_>) -> [Vec<Mixed<'_>>; 2] {
    ENDS.map(|(statics, dynamics)| index_list::mixed(pad, statics, dynamics))
}

fn with_amounts<'r, 'a>(pad: OpBuilder<'r, 'a>, amounts: [Vec<impl Into<Entry>>; 2]) -> OpBuilder<'r, 'a> {
    ENDS.into_iter().zip(amounts).fold(pad, |pad, (names, amounts)| index_list::set(pad, names, amounts))
}

/// The element that is added, if it is the same everywhere.
pub(crate) fn padding_value(pad: Op<'_>) -> Option<Value<'_>> {
    super::views::Pad(pad).padding_value()
}

fn may_fold(pad: Op) -> bool {
    pad.attr("nofold").is_none()
}

fn are_zero(amounts: &[Mixed]) -> bool {
    amounts.iter().all(|amount| amount.constant() == Some(0))
}

fn same_shape(op: Op, _: &Constants) -> Option<Folded> {
    let ty = op.result(0).ty();
    // Amounts that cancel out would shift the elements.
    let shifts = || amounts(op)[0].iter().any(|amount| amount.constant().is_some_and(|amount| amount != 0));
    (ty == op.operand(0).ty() && ty.has_static_shape() && may_fold(op) && !shifts()).then(|| op.operand(0).into())
}

/// pad(x, 0, 0) -> cast(x)
fn zero_padding(op: Op, rw: &mut Rewriter) -> Option<()> {
    require(may_fold(op) && amounts(op).iter().all(|end| are_zero(end)))?;
    replace_casting(op, &[op.operand(0).id], rw)
}

/// The op's result type, with the sizes that follow from this source and these amounts.
fn refined_type(op: Op, source: Type, amounts: &[Vec<Mixed>; 2]) -> Option<Type> {
    let [low, high] = amounts.each_ref().map(|end| end.iter().map(|amount| amount.written()).collect::<Vec<_>>());
    let sizes = padded_shape(source.shape()?, &low, &high)?.into_iter().zip(op.result(0).ty().shape()?);
    let shape: Vec<i64> = sizes.map(|(size, &own)| if size == DYNAMIC { own } else { size }).collect();
    shape.iter().all(|&size| size >= 0 || size == DYNAMIC).then(|| with_shape(op.result(0).ty(), &shape))
}

/// pad(cast(x)) -> cast(pad(x))
fn pad_before_cast(op: Op, rw: &mut Rewriter) -> Option<()> {
    let source = before_cast(op.operand(0))?;
    let ty = refined_type(op, source.ty(), &amounts(op))?;
    rebuild(op, rw, |new| new.group("source", [source]).result(ty))
}

/// cast(pad(x)) -> pad(x), with the cast's type
fn pad_as_cast(op: Op, rw: &mut Rewriter) -> Option<()> {
    let cast = op.result(0).only_use()?.op;
    // A cast that does not always run says nothing of the times that it does not.
    require(cast.is("tensor.cast") && refines(cast.result(0).ty(), op.result(0).ty()) && always_reaches(op, cast))?;
    let new = rw.like(op).result(cast.result(0).ty()).build();
    rw.move_blocks(op.region(0), new.regions[0]);
    rw.replace(cast, new.results)?;
    rw.erase(op)
}

/// Writes constant amounts as numbers, if that tells more of the result's shape.
fn inline_amounts(op: Op, rw: &mut Rewriter) -> Option<()> {
    let amounts = amounts(op).map(|end| end.into_iter().map(|amount| amount.inlined(|_| true)).collect());
    let ty = refined_type(op, op.operand(0).ty(), &amounts).filter(|&ty| ty != op.result(0).ty())?;
    rebuild(op, rw, |new| with_amounts(new, amounts).result(ty))
}

/// pad(pad(x, a), b) -> pad(x, a + b)
fn merge_paddings(op: Op, rw: &mut Rewriter) -> Option<()> {
    let inner = op.operand(0).defined_by("tensor.pad")?;
    require(may_fold(op) && may_fold(inner) && padding_value(op)? == padding_value(inner)?)?;
    let (own, earlier) = (amounts(op), amounts(inner));
    require(own.iter().chain(&earlier).flatten().all(|amount| amount.constant().is_none_or(|amount| amount >= 0)))?;
    let mut add = |end: usize| -> Option<Vec<Entry>> {
        own[end].iter().zip(&earlier[end]).map(|(&a, &b)| sum([a.into(), b.into()], rw)).collect()
    };
    let (high, low) = (add(1)?, add(0)?);
    let written = |end: &[Entry]| index_list::split(end.iter().copied()).0.to_i64s();
    let inferred = padded_shape(inner.operand(0).ty().shape()?, &written(&low)?, &written(&high)?)?;
    require(inferred.iter().zip(op.result(0).ty().shape()?).all(|(&size, &own)| size == own || size == DYNAMIC))?;
    rebuild(op, rw, |new| with_amounts(new.group("source", [inner.operand(0)]), [low, high]))
}

/// pad(pad(x[s])[t]) -> pad(x[s and t]), where the two slice and pad different dimensions
fn merge_orthogonal(op: Op, rw: &mut Rewriter) -> Option<()> {
    let second = op.operand(0).defined_by("tensor.extract_slice")?;
    let inner = second.operand(0).defined_by("tensor.pad").filter(|&inner| may_fold(inner))?;
    let first = inner.operand(0).defined_by("tensor.extract_slice")?;
    require(first.operand(0).ty().rank() == op.operand(0).ty().rank())?;
    require(padding_value(op)?.constant()? == padding_value(inner)?.constant()?)?;
    let ([low, mut high], [inner_low, inner_high]) = (amounts(op), amounts(inner));
    let (earlier, mut slice) = (Slice::of(first), Slice::of(second));
    let mut strides = earlier.strides.iter().chain(&slice.strides);
    require(are_zero(&low) && are_zero(&inner_low) && strides.all(|stride| stride.constant() == Some(1)))?;
    let shape = inner.result(0).ty().shape()?;
    require([&high, &inner_high].iter().all(|end| end.len() == shape.len()))?;
    require(earlier.lists().iter().chain(&slice.lists()).all(|list| list.len() == shape.len()))?;
    for (dim, &padded) in shape.iter().enumerate() {
        if are_zero(&[inner_high[dim]]) && are_zero(&[earlier.offsets[dim]]) {
            continue;
        }
        require(are_zero(&[high[dim], slice.offsets[dim]]))?;
        slice.offsets[dim] = earlier.offsets[dim];
        if !are_zero(&[inner_high[dim]]) {
            require(slice.sizes[dim].constant() == Some(padded))?;
            (slice.sizes[dim], high[dim]) = (earlier.sizes[dim], inner_high[dim]);
        }
    }
    require(slice.is_in_bounds(first.operand(0).ty().shape()?))?;
    let part = slice.set(rw.like(first)).result(with_shape(op.operand(0).ty(), &slice.written()[1])).value();
    let amounts = [low, high];
    let ty = refined_type(op, rw.ty(part), &amounts)?;
    rebuild(op, rw, |new| with_amounts(new.group("source", [part]), amounts).result(ty))
}
