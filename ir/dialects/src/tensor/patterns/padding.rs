//! The patterns of `tensor.pad`.

use mlir_core::def::Dialect;
use mlir_core::{DYNAMIC, Op, Type};
use mlir_passes::{OpBuilder, OpRules, Rewriter, require};

use crate::common::index_list::{self, Entry, Mixed};
use crate::common::slice::Slice;
use crate::common::with_shape;
use crate::tensor::support::{always_reaches, before_cast, padded_shape, rebuild, refines, replace_casting, sum};
use crate::tensor::views::{Cast, ExtractSlice, Pad};

pub(super) fn attach(dialect: &mut Dialect) {
    dialect
        .extend(Pad::NAME)
        .pattern("FoldStaticZeroPadding", zero_padding)
        .pattern("FoldSourceTensorCast", pad_before_cast)
        .pattern("FoldTargetTensorCast", pad_as_cast)
        .pattern("FoldOrthogonalPaddings", merge_orthogonal)
        .pattern("FoldStaticPadding", inline_amounts)
        .pattern("FoldConsecutiveConstantPadding", merge_paddings);
}

/// How many elements are added before each dimension, and how many after.
struct Amounts<T> {
    low: Vec<T>,
    high: Vec<T>,
}

impl<'a> Amounts<Mixed<'a>> {
    fn of(pad: Pad<'a>) -> Self {
        Self { low: pad.low(), high: pad.high() }
    }

    fn all(&self) -> impl Iterator<Item = Mixed<'a>> {
        self.low.iter().chain(&self.high).copied()
    }
}

impl<T: Copy + Into<Entry>> Amounts<T> {
    fn padded_shape(&self, source: Type) -> Option<Vec<i64>> {
        let written = |amounts: &[T]| amounts.iter().map(|&amount| amount.into().written()).collect::<Vec<_>>();
        padded_shape(source.shape()?, &written(&self.low), &written(&self.high))
    }

    /// The pad's result type, with the sizes that follow from these amounts around this source.
    fn refined_type(&self, pad: Pad, source: Type) -> Option<Type> {
        let sizes = self.padded_shape(source)?.into_iter().zip(pad.result_type().shape()?);
        let shape: Vec<i64> = sizes.map(|(inferred, &old)| if inferred == DYNAMIC { old } else { inferred }).collect();
        require(shape.iter().all(|&size| size >= 0 || size == DYNAMIC))?;
        Some(with_shape(pad.result_type(), &shape))
    }

    /// Gives a new pad these amounts.
    fn set<'r, 'a>(self, pad: OpBuilder<'r, 'a>) -> OpBuilder<'r, 'a> {
        let pad = index_list::set(pad, ("static_low", "low"), self.low);
        index_list::set(pad, ("static_high", "high"), self.high)
    }
}

fn is_zero(amount: Mixed) -> bool {
    amount.constant() == Some(0)
}

/// `pad(x, 0, 0) -> cast(x)`
fn zero_padding(op: Op, rw: &mut Rewriter) -> Option<()> {
    let pad = Pad(op);
    require(pad.may_fold() && Amounts::of(pad).all().all(is_zero))?;
    replace_casting(op, &[pad.source().id], rw)
}

/// `pad(cast(x)) -> cast(pad(x))`
fn pad_before_cast(op: Op, rw: &mut Rewriter) -> Option<()> {
    let pad = Pad(op);
    let source = before_cast(pad.source())?;
    let ty = Amounts::of(pad).refined_type(pad, source.ty())?;
    rebuild(op, rw, |new| new.group("source", [source]).result(ty))
}

/// `cast(pad(x)) : T -> pad(x) : T`
fn pad_as_cast(op: Op, rw: &mut Rewriter) -> Option<()> {
    let cast = Cast::of(op.only_result().only_use()?.op)?;
    require(refines(cast.result_type(), op.result_type()))?;
    // A cast that does not always run says nothing of the times that it does not.
    require(always_reaches(op, *cast))?;

    let new = rw.like(op).result(cast.result_type()).build();
    rw.move_blocks(Pad(op).body(), *new.regions.first()?);
    rw.replace(cast, new.results)?;
    rw.erase(op)
}

/// `pad(x, low[%c1]) : tensor<?xf32> -> cast(pad(x, low[1]) : tensor<5xf32>)`, if that tells more of the shape
fn inline_amounts(op: Op, rw: &mut Rewriter) -> Option<()> {
    let pad = Pad(op);
    let mut amounts = Amounts::of(pad);
    for amount in amounts.low.iter_mut().chain(&mut amounts.high) {
        *amount = amount.inlined(|_| true);
    }
    let ty = amounts.refined_type(pad, pad.source().ty())?;
    require(ty != pad.result_type())?;
    rebuild(op, rw, |new| amounts.set(new).result(ty))
}

/// `pad(pad(x, a), b) -> pad(x, a + b)`
fn merge_paddings(op: Op, rw: &mut Rewriter) -> Option<()> {
    let outer = Pad(op);
    let inner = Pad::defining(outer.source())?;
    require(outer.may_fold() && inner.may_fold() && outer.padding_value()? == inner.padding_value()?)?;

    // A negative amount cuts elements off, and no later padding brings them back.
    let outer_amounts = Amounts::of(outer);
    let inner_amounts = Amounts::of(inner);
    let mut amounts = outer_amounts.all().chain(inner_amounts.all());
    require(amounts.all(|amount| amount.constant().is_none_or(|amount| amount >= 0)))?;

    let high = add_amounts(&outer_amounts.high, &inner_amounts.high, rw)?;
    let low = add_amounts(&outer_amounts.low, &inner_amounts.low, rw)?;
    let merged = Amounts { low, high };
    let mut sizes = merged.padded_shape(inner.source().ty())?.into_iter().zip(outer.result_type().shape()?);
    require(sizes.all(|(inferred, &old)| inferred == old || inferred == DYNAMIC))?;
    rebuild(op, rw, |new| merged.set(new.group("source", [inner.source()])))
}

fn add_amounts(first: &[Mixed], second: &[Mixed], rw: &mut Rewriter) -> Option<Vec<Entry>> {
    first.iter().zip(second).map(|(&first, &second)| sum([first.into(), second.into()], rw)).collect()
}

/// `pad(pad(x[s])[t]) -> pad(x[s and t])`, where the two slice and pad different dimensions
fn merge_orthogonal(op: Op, rw: &mut Rewriter) -> Option<()> {
    let outer_pad = Pad(op);
    let outer_extract = ExtractSlice::defining(outer_pad.source())?;
    let inner_pad = Pad::defining(outer_extract.source())?;
    let inner_extract = ExtractSlice::defining(inner_pad.source())?;
    let whole = inner_extract.source().ty();
    require(inner_pad.may_fold() && whole.rank() == outer_pad.source().ty().rank())?;
    require(outer_pad.padding_value()?.constant()? == inner_pad.padding_value()?.constant()?)?;

    let inner_amounts = Amounts::of(inner_pad);
    let inner_slice = Slice::of(*inner_extract);
    let inner_shape = inner_pad.result_type().shape()?;
    let mut amounts = Amounts::of(outer_pad);
    let mut slice = Slice::of(*outer_extract);
    require(
        is_plain(&inner_slice, &inner_amounts, inner_shape.len()) && is_plain(&slice, &amounts, inner_shape.len()),
    )?;

    // The outer pair takes over each dimension that the inner one shifts or pads, and must not touch it itself.
    for (dim, &padded_size) in inner_shape.iter().enumerate() {
        let is_padded = !is_zero(inner_amounts.high[dim]);
        if !is_padded && is_zero(inner_slice.offsets[dim]) {
            continue;
        }
        require(is_zero(amounts.high[dim]) && is_zero(slice.offsets[dim]))?;
        slice.offsets[dim] = inner_slice.offsets[dim];
        if is_padded {
            require(slice.sizes[dim].constant() == Some(padded_size))?;
            slice.sizes[dim] = inner_slice.sizes[dim];
            amounts.high[dim] = inner_amounts.high[dim];
        }
    }
    require(slice.is_in_bounds(whole.shape()?))?;

    let part_type = with_shape(outer_pad.source().ty(), &slice.written_sizes());
    let part = slice.set(rw.like(*inner_extract)).result(part_type).value();
    let ty = amounts.refined_type(outer_pad, part_type)?;
    rebuild(op, rw, |new| amounts.set(new.group("source", [part])).result(ty))
}

/// Whether both have this rank, the slice skips no elements, and the padding is only at the high ends.
fn is_plain(slice: &Slice, amounts: &Amounts<Mixed>, rank: usize) -> bool {
    amounts.high.len() == rank
        && slice.lists().iter().all(|list| list.len() == rank)
        && slice.has_unit_strides()
        && amounts.low.iter().copied().all(is_zero)
}
