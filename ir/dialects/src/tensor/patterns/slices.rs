//! The patterns of `extract_slice`, `insert_slice` and `parallel_insert_slice`.

use mlir_core::def::Dialect;
use mlir_core::{DYNAMIC, Op, Position, Type};
use mlir_passes::{OpRules, Rewriter, require};

use crate::common::index_list::Mixed;
use crate::common::slice::{self, Slice};
use crate::common::with_shape;
use crate::tensor::support::{before_cast, cast_to, dropped_dims, rebuild, refines};
use crate::tensor::views::{Cast, ExtractSlice, InsertSlice};

pub(super) fn attach(dialect: &mut Dialect) {
    dialect.extend(Cast::NAME).pattern("TensorCastExtractSlice", cast_of_extract);
    dialect
        .extend(ExtractSlice::NAME)
        .pattern("OpWithOffsetSizesAndStridesConstantArgumentFolder", extract_with_constants)
        .pattern("ExtractSliceOpCastFolder", extract_before_cast);
    for name in [InsertSlice::NAME, "tensor.parallel_insert_slice"] {
        dialect
            .extend(name)
            .pattern("InsertSliceOpConstantArgumentFolder", insert_with_constants)
            .pattern("InsertSliceOpCastFolder", insert_before_casts);
    }
}

/// The type of the op's `part` once it has this slice. It leaves out the dimensions that it did.
fn part_type(op: Op, part: Type, slice: &Slice) -> Option<Type> {
    let dropped = dropped_dims(op, part)?;
    Some(with_shape(part, &slice::kept(&slice.written_sizes(), &dropped)))
}

/// The op's slice, with the static sizes of `new_shape` for the dimensions that its `part` has.
fn resized_slice<'a>(op: Op<'a>, part: Type, new_shape: &[i64]) -> Option<Slice<'a>> {
    let mut slice = Slice::of(op);
    let sizes = slice.sizes.iter_mut().zip(dropped_dims(op, part)?);
    let kept_sizes = sizes.filter(|(_, is_dropped)| !is_dropped).map(|(size, _)| size);
    for (size, &new_size) in kept_sizes.zip(new_shape) {
        if new_size != DYNAMIC {
            *size = Mixed::Static(new_size);
        }
    }
    Some(slice)
}

fn has_constant_operand(op: Op) -> bool {
    op.operands().any(|operand| operand.constant_i64().is_some())
}

/// `cast(x[0][n][1]) : tensor<4xf32> -> x[0][4][1]`
fn cast_of_extract(op: Op, rw: &mut Rewriter) -> Option<()> {
    let extract = ExtractSlice::defining(Cast(op).source())?;
    let ty = op.result_type();
    require(ty != extract.result_type() && refines(ty, extract.result_type()))?;
    let slice = resized_slice(*extract, extract.result_type(), ty.shape()?)?;
    require(slice.is_in_bounds(extract.source().ty().shape()?))?;
    slice.set(rw.like(*extract)).result(ty).replace(op)
}

/// `x[%c0][%c4][%c1] -> cast(x[0][4][1])`
fn extract_with_constants(op: Op, rw: &mut Rewriter) -> Option<()> {
    require(has_constant_operand(op))?;
    let slice = Slice::of(op).with_constants()?;
    require(slice.is_in_bounds(ExtractSlice(op).source().ty().shape()?))?;
    let ty = part_type(op, op.result_type(), &slice)?;
    rebuild(op, rw, |new| slice.set(new).result(ty))
}

/// `cast(x)[s] -> x[s]`
fn extract_before_cast(op: Op, rw: &mut Rewriter) -> Option<()> {
    let source = before_cast(ExtractSlice(op).source())?;
    require(!has_constant_operand(op) && Slice::of(op).is_in_bounds(source.ty().shape()?))?;
    rw.like(op).group("source", [source]).replace(op)
}

/// `insert(y into x[%c0][%c4][%c1]) -> insert(cast(y) into x[0][4][1])`
fn insert_with_constants(op: Op, rw: &mut Rewriter) -> Option<()> {
    let insert = InsertSlice(op);
    require(has_constant_operand(op))?;
    let slice = Slice::of(op).with_constants()?;
    require(slice.is_in_bounds(insert.dest().ty().shape()?))?;
    let ty = part_type(op, insert.source().ty(), &slice)?;

    // Only writes may stand in the region that ends a parallel loop, so the cast goes before that.
    let after_cast = if op.is(InsertSlice::NAME) { op } else { op.parent()? };
    rw.at(Position::Before(after_cast.id));
    let part = cast_to(insert.source(), ty, rw);

    rw.at(Position::Before(op.id));
    rebuild(op, rw, |new| slice.set(new).group("source", [part]))
}

/// `insert(cast(y) into cast(x)[s]) -> cast(insert(y into x[s]))`
fn insert_before_casts(op: Op, rw: &mut Rewriter) -> Option<()> {
    let insert = InsertSlice(op);
    let uncast_part = before_cast(insert.source());
    let uncast_whole = before_cast(insert.dest());
    require((uncast_part.is_some() || uncast_whole.is_some()) && !has_constant_operand(op))?;
    let part = uncast_part.unwrap_or(insert.source());
    let whole = uncast_whole.unwrap_or(insert.dest());

    // As in MLIR, only the sizes before the first `?` are taken over.
    let leading_sizes = part.ty().shape()?.split(|&size| size == DYNAMIC).next()?;
    let slice = resized_slice(op, insert.source().ty(), leading_sizes)?;
    require(part_type(op, insert.source().ty(), &slice)? == part.ty())?;
    require(slice.is_in_bounds(whole.ty().shape()?))?;

    // A parallel insertion has no result.
    let results = op.results().map(|_| whole.ty());
    rebuild(op, rw, |new| slice.set(new).group("source", [part]).group("dest", [whole]).results(results))
}
