//! The folds and patterns of `extract_slice`, `insert_slice` and `parallel_insert_slice`.

use mlir_core::def::Dialect;
use mlir_core::{DYNAMIC, Op, Position, Type, Value};
use mlir_passes::{Constants, Folded, OpRules, Rewriter, Update, require};

use super::casts::{before_cast, cast_to, rebuild, refined_producer};
use crate::common::index_list::Mixed;
use crate::common::slice::{self, SIZES, Slice, dropped_dims};
use crate::common::with_shape;

const EXTRACT: &str = "tensor.extract_slice";
const INSERT: &str = "tensor.insert_slice";

pub(super) fn attach(dialect: &mut Dialect) {
    dialect.extend("tensor.cast").pattern("TensorCastExtractSlice", cast_of_extract);
    dialect
        .extend(EXTRACT)
        .fold(known_part)
        .pattern("OpWithOffsetSizesAndStridesConstantArgumentFolder", extract_with_constants)
        .pattern("ExtractSliceOpCastFolder", extract_before_cast);
    dialect.extend(INSERT).fold(redundant_insert);
    for name in [INSERT, "tensor.parallel_insert_slice"] {
        dialect
            .extend(name)
            .pattern("InsertSliceOpConstantArgumentFolder", insert_with_constants)
            .pattern("InsertSliceOpCastFolder", insert_before_casts);
    }
}

fn is_whole(op: Op, part: Type, whole: Type) -> bool {
    part == whole && whole.shape().is_some_and(|shape| Slice::of(op).covers(shape))
}

/// The op of this name that makes the value, if it has the same slice as `op`.
fn same_slice<'a>(value: Value<'a>, name: &str, op: Op<'a>) -> Option<Op<'a>> {
    value.defined_by(name).filter(|&other| Slice::of(other) == Slice::of(op))
}

/// x[all] -> x, and insert(y into x[s])[s] -> y
fn known_part(op: Op, _: &Constants) -> Option<Folded> {
    if is_whole(op, op.result(0).ty(), op.operand(0).ty()) {
        return Some(op.operand(0).into());
    }
    Some(same_slice(op.operand(0), INSERT, op)?.operand(0).into())
}

/// Drops an insertion that covers all, is overwritten, puts back what was there, or is empty.
fn redundant_insert(op: Op, constants: &Constants) -> Option<Folded> {
    let (part, whole) = (op.operand(0), op.operand(1));
    if is_whole(op, part.ty(), whole.ty()) {
        return Some(part.into());
    }
    if let Some(earlier) = same_slice(whole, INSERT, op).filter(|earlier| earlier.operand(0).ty() == part.ty()) {
        return Some(Update::new().operand(1, earlier.operand(1)).into());
    }
    let is_empty =
        slice::statics(op, SIZES).contains(&0) || op.group_range(SIZES.1).any(|size| constants.i64(size) == Some(0));
    (is_empty || same_slice(part, EXTRACT, op).is_some_and(|taken| taken.operand(0) == whole)).then(|| whole.into())
}

/// The type of the op's `part` once it has this slice. It leaves out the dimensions that it did.
fn part_type(op: Op, part: Type, slice: &Slice) -> Option<Type> {
    let dropped = dropped_dims(slice::statics(op, SIZES), part.shape()?, false)?;
    Some(with_shape(part, &slice::kept(&slice.written()[1], &dropped)))
}

/// The op's slice, with the sizes that the type of its part has.
fn sized_as<'a>(op: Op<'a>, dropped: &[bool], shape: impl IntoIterator<Item = i64>) -> Slice<'a> {
    let mut slice = Slice::of(op);
    let kept = slice.sizes.iter_mut().zip(dropped).filter(|(_, dropped)| !**dropped);
    kept.zip(shape).filter(|(_, size)| *size != DYNAMIC).for_each(|((own, _), size)| *own = Mixed::Static(size));
    slice
}

fn has_constant_operand(op: Op) -> bool {
    op.operands().any(|operand| operand.constant_i64().is_some())
}

/// cast(x[0][n][1]) -> x[0][4][1], where the cast says what n is
fn cast_of_extract(op: Op, rw: &mut Rewriter) -> Option<()> {
    let (extract, ty) = (refined_producer(op, EXTRACT)?, op.result(0).ty());
    let dropped = dropped_dims(slice::statics(extract, SIZES), op.operand(0).ty().shape()?, false)?;
    let slice = sized_as(extract, &dropped, ty.shape()?.iter().copied());
    require(ty != op.operand(0).ty() && slice.is_in_bounds(extract.operand(0).ty().shape()?))?;
    slice.set(rw.like(extract)).result(ty).replace(op)
}

/// Writes constant offsets, sizes and strides as numbers.
fn extract_with_constants(op: Op, rw: &mut Rewriter) -> Option<()> {
    require(has_constant_operand(op))?;
    let slice = Slice::of(op).with_constants()?;
    require(slice.is_in_bounds(op.operand(0).ty().shape()?))?;
    let ty = part_type(op, op.result(0).ty(), &slice)?;
    rebuild(op, rw, |new| slice.set(new).result(ty))
}

/// cast(x)[s] -> x[s]
fn extract_before_cast(op: Op, rw: &mut Rewriter) -> Option<()> {
    let source = before_cast(op.operand(0))?;
    require(!has_constant_operand(op) && Slice::of(op).is_in_bounds(source.ty().shape()?))?;
    rw.like(op).group("source", [source]).replace(op)
}

/// Writes constant offsets, sizes and strides as numbers.
fn insert_with_constants(op: Op, rw: &mut Rewriter) -> Option<()> {
    require(has_constant_operand(op))?;
    let slice = Slice::of(op).with_constants()?;
    require(slice.is_in_bounds(op.operand(1).ty().shape()?))?;
    let ty = part_type(op, op.operand(0).ty(), &slice)?;
    // Only writes may stand in the region that ends a parallel loop.
    let anchor = if op.is(INSERT) { op } else { op.parent()? };
    let part = cast_to(op.operand(0), ty, rw.at(Position::Before(anchor.id)));
    rebuild(op, rw.at(Position::Before(op.id)), |new| slice.set(new).group("source", [part]))
}

/// insert(cast(y) into cast(x)) -> cast(insert(y into x))
fn insert_before_casts(op: Op, rw: &mut Rewriter) -> Option<()> {
    let [part, whole] = [0, 1].map(|index| before_cast(op.operand(index)));
    require((part.is_some() || whole.is_some()) && !has_constant_operand(op))?;
    let (part, whole) = (part.unwrap_or(op.operand(0)), whole.unwrap_or(op.operand(1)));
    let dropped = dropped_dims(slice::statics(op, SIZES), op.operand(0).ty().shape()?, false)?;
    // As in MLIR, only the sizes before the first `?` are taken over.
    let slice = sized_as(op, &dropped, part.ty().shape()?.iter().copied().take_while(|&size| size != DYNAMIC));
    require(part_type(op, op.operand(0).ty(), &slice)? == part.ty() && slice.is_in_bounds(whole.ty().shape()?))?;
    let results = op.results().map(|_| whole.ty());
    rebuild(op, rw, |new| slice.set(new).group("source", [part]).group("dest", [whole]).results(results))
}
