//! Broadcasts, shape casts, bit casts and transposes.

use mlir_core::def::Dialect;
use mlir_core::{Attr, AttrKind, Dense, Int, Op, Scalar, Type, Value};
use mlir_passes::{Constants, Folded, OpRules, Update, require};

use super::{of_uniform, same_type};
use crate::vector::support::{broadcast_fault, rank, trailing};
use crate::vector::views::{Broadcast, ShapeCast, Transpose};

/// A wider integer is not built from narrow ones.
const MAX_WIDENED_BITS: u32 = 4096;

pub(super) fn attach(dialect: &mut Dialect) {
    dialect.extend(Broadcast::NAME).fold(same_type).fold(broadcast_of_shape_cast).fold(of_uniform);
    dialect
        .extend(ShapeCast::NAME)
        .fold(same_type)
        .fold(cast_of_same_cast)
        .fold(shape_cast_of_transpose)
        .fold(of_uniform)
        .fold(shape_cast_of_constant);
    dialect.extend("vector.bitcast").fold(same_type).fold(cast_of_same_cast).fold(widened_splat);
    dialect.extend(Transpose::NAME).fold(of_uniform).fold(transpose_in_place);
}

/// The same op, with another source.
fn with_source(source: Value) -> Option<Folded> {
    Some(Update::new().set("source", source).into())
}

/// `cast(cast(x)) -> cast(x)`
fn cast_of_same_cast(op: Op, _: &Constants) -> Option<Folded> {
    let inner = op.only_operand().defined_by(op.name())?;
    require(inner != op)?;
    with_source(inner.only_operand())
}

/// `broadcast(shape_cast(x)) -> broadcast(x)`, where the cast only adds or drops leading dimensions
fn broadcast_of_shape_cast(op: Op, _: &Constants) -> Option<Folded> {
    let cast = ShapeCast::defining(Broadcast(op).source())?;
    let source = cast.source();
    let shared = rank(source.ty()).min(rank(cast.result_type()));
    require(trailing(source.ty(), shared) == trailing(cast.result_type(), shared))?;
    require(broadcast_fault(source.ty(), op.result_type()).is_none())?;
    with_source(source)
}

/// `shape_cast(transpose(x)) -> shape_cast(x)`, where the transpose moves no lane
fn shape_cast_of_transpose(op: Op, _: &Constants) -> Option<Folded> {
    let transpose = Transpose::defining(ShapeCast(op).source())?;
    require(transpose.keeps_order())?;
    with_source(transpose.source())
}

/// `shape_cast([1, 2]) -> [[1], [2]]`
fn shape_cast_of_constant(op: Op, constants: &Constants) -> Option<Folded> {
    let source = constants.get(ShapeCast(op).source())?.as_dense()?;
    Some(Attr::new(AttrKind::Dense(source.with_type(op.result_type()))).into())
}

/// `bitcast(splat(0x12 : i8)) -> splat(0x1212 : i16)`
fn widened_splat(op: Op, constants: &Constants) -> Option<Folded> {
    let source = constants.get(op.only_operand())?.as_dense()?;
    require(source.is_splat())?;
    let ty = op.result_type();
    let from = source.ty().element();
    let to = ty.element();
    // `bitcast(splat(x : f16)) -> splat(the bits of x twice : f32)`
    if from == Type::F16 && to == Type::F32 {
        return Some(Attr::new(AttrKind::Dense(Dense::from_bytes(ty, source.bytes().repeat(2)))).into());
    }

    let narrow = from.width()?;
    let wide = to.width()?;
    require(to.is_integer() && narrow > 0 && narrow < wide && wide.is_multiple_of(narrow) && wide <= MAX_WIDENED_BITS)?;
    let bits = source.get(0).as_int()?.unsigned();
    let repeated = (1..wide / narrow).fold(bits.clone(), |all, _| (all << narrow as usize) | &bits);
    Some(Attr::splat(ty, Scalar::Int(Int::wrap(wide, repeated))).into())
}

/// `transpose(x) -> x`, where it moves no lane and keeps the type
fn transpose_in_place(op: Op, constants: &Constants) -> Option<Folded> {
    let source = same_type(op, constants)?;
    Transpose(op).keeps_order().then_some(source)
}
