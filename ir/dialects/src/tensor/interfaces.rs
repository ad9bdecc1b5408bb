//! When an op may run although the program would not have run it: once lowered, each of these reads, writes or
//! allocates by its indices and sizes, so they must be shown to be right.

use mlir_core::def::Dialect;
use mlir_core::{Attr, DYNAMIC, Name, Op, Type, Value, Values};
use mlir_passes::{DialectRules, Inlining, Speculatable};

use super::support::{KnownSize, dropped_dims, joined_shape, lies_within, padded_shape};
use super::views::{
    Bitcast, Cast, CollapseShape, Concat, Dim, Empty, ExpandShape, Extract, ExtractSlice, Gather, Insert, InsertSlice,
    Pad, Reshape, Splat,
};
use crate::arith;
use crate::common::index_list::Mixed;
use crate::common::slice::{self, Slice};

pub(super) fn attach(dialect: &mut Dialect) {
    dialect.materializes(constant_op).with(Inlining::ALWAYS);

    let mut safe_if = |name, test| {
        dialect.extend(name).with(Speculatable(test));
    };
    safe_if(Empty::NAME, |op| are_sizes(Empty(op).dynamic_sizes()));
    safe_if(Splat::NAME, |op| are_sizes(Splat(op).dynamic_sizes()));
    safe_if(Pad::NAME, |op| is_safe_pad(Pad(op)) == Some(true));
    safe_if(Concat::NAME, |op| is_safe_concat(Concat(op)) == Some(true));
    safe_if(Dim::NAME, |op| Dim(op).asked().is_some());
    safe_if(Extract::NAME, |op| are_in_bounds(Extract(op).indices(), Extract(op).tensor()));
    safe_if(Insert::NAME, |op| are_in_bounds(Insert(op).indices(), Insert(op).dest()));
    safe_if(Cast::NAME, only_forgets_sizes);
    safe_if(Bitcast::NAME, only_forgets_sizes);
    safe_if(Reshape::NAME, |op| Reshape(op).source().ty().has_static_shape() && op.result_type().has_static_shape());
    safe_if(ExpandShape::NAME, |op| is_safe_expansion(ExpandShape(op)));
    safe_if(CollapseShape::NAME, |op| keeps_element_count(CollapseShape(op).source().ty(), op.result_type()));
    safe_if(ExtractSlice::NAME, |op| lies_within(&Slice::of(op), ExtractSlice(op).source()));
    safe_if(InsertSlice::NAME, |op| is_safe_insertion(InsertSlice(op)) == Some(true));
    safe_if(Gather::NAME, |op| is_safe_gather(Gather(op)) == Some(true));
}

fn constant_op(value: &Attr, ty: Type) -> Option<Name> {
    if ty.is_complex() && value.as_array().is_some() { Some("complex.constant") } else { arith::constant_op(value, ty) }
}

/// Whether none can be negative.
fn are_sizes(mut values: Values) -> bool {
    values.all(|size| Dim::defining(size).is_some() || size.constant_i64().is_some_and(|size| size >= 0))
}

fn is_in_bounds(index: i64, tensor: Value, dim: usize) -> bool {
    KnownSize::of(tensor, dim).constant().is_some_and(|size| (0..size).contains(&index))
}

fn are_in_bounds(indices: Values, tensor: Value) -> bool {
    indices.enumerate().all(|(dim, index)| index.constant_i64().is_some_and(|index| is_in_bounds(index, tensor, dim)))
}

/// Whether the type has no size that is not known.
fn claims_no_more(ty: Type, known: &[i64]) -> bool {
    let is_known = |(&size, &known): (&i64, &i64)| size == DYNAMIC || size == known;
    ty.shape().is_none_or(|shape| shape.len() == known.len() && shape.iter().zip(known).all(is_known))
}

fn only_forgets_sizes(cast: Op) -> bool {
    match cast.only_operand().ty().shape() {
        Some(known) => claims_no_more(cast.result_type(), known),
        None => cast.result_type().rank().is_none(),
    }
}

/// The verifier compares sizes group by group, and a rank of zero has no groups.
fn keeps_element_count(source: Type, result: Type) -> bool {
    let has_groups = source.rank() > Some(0) && result.rank() > Some(0);
    has_groups || source.element_count() == result.element_count()
}

fn is_safe_expansion(expand: ExpandShape) -> bool {
    expand.result_type().has_static_shape() && keeps_element_count(expand.source().ty(), expand.result_type())
}

fn is_safe_pad(pad: Pad) -> Option<bool> {
    let constants = |amounts: Vec<Mixed>| amounts.into_iter().map(Mixed::constant).collect::<Option<Vec<_>>>();
    let low = constants(pad.low())?;
    let high = constants(pad.high())?;
    let padded = padded_shape(pad.source().ty().shape()?, &low, &high)?;
    let only_adds = low.iter().chain(&high).all(|&amount| amount >= 0);
    Some(only_adds && claims_no_more(pad.result_type(), &padded))
}

fn is_safe_concat(concat: Concat) -> Option<bool> {
    let along = concat.dim()?;
    let joined = joined_shape(concat.inputs().types().filter_map(Type::shape), along).ok()?;
    let first = concat.inputs().next()?;
    let inputs_agree = |dim| concat.inputs().all(|input| KnownSize::of(input, dim) == KnownSize::of(first, dim));
    let inputs_fit = (0..joined.len()).all(|dim| dim == along || inputs_agree(dim));
    Some(inputs_fit && claims_no_more(concat.result_type(), &joined))
}

fn is_safe_insertion(insert: InsertSlice) -> Option<bool> {
    let slice = Slice::of(*insert);
    let dropped = dropped_dims(*insert, insert.source().ty())?;
    let mut sizes = slice::kept(&slice.sizes, &dropped).into_iter().enumerate();
    let source_fits = sizes.all(|(dim, size)| KnownSize::given(size) == KnownSize::of(insert.source(), dim));
    Some(source_fits && lies_within(&slice, insert.dest()))
}

fn is_safe_gather(gather: Gather) -> Option<bool> {
    let dims = gather.dims()?;
    let coordinates = gather.indices().constant()?.to_i64s()?;
    let mut pairs = coordinates.iter().zip(dims.iter().cycle());
    Some(pairs.all(|(&index, &dim)| is_in_bounds(index, gather.source(), dim as usize)))
}
