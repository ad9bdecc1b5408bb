//! What the folds and the patterns share.

use mlir_core::{Attr, IBig, Int, Name, Scalar, Type, Value, ValueId};
use mlir_passes::{Rewriter, require};

use super::views::XOrI;

pub(super) const EXTSI: Name = "arith.extsi";
pub(super) const EXTUI: Name = "arith.extui";

/// Reads an integer's bits as a number: `Int::signed` or `Int::unsigned`.
pub(super) type Reading = fn(&Int) -> IBig;

/// An integer or a splat of this type. There is none of a dynamic shape.
pub(crate) fn splat(ty: Type, value: impl Into<IBig>) -> Option<Attr> {
    require(!ty.is_shaped() || ty.has_static_shape())?;
    let value = Int::wrap(ty.element().storage_width()?, value);
    Some(Attr::splat(ty, Scalar::Int(value)))
}

/// The value of a constant integer, or of a splat of one.
pub(super) fn constant_int(value: Value) -> Option<Int> {
    value.constant()?.as_splat()?.as_int().cloned()
}

/// The bits of an integer, an index or a float, or of each element.
pub(super) fn width(value: Value) -> Option<u32> {
    value.ty().element().storage_width()
}

/// The `x`, if the value is `name(x)`.
pub(crate) fn input_of<'a>(name: Name, value: Value<'a>) -> Option<Value<'a>> {
    Some(value.defined_by(name)?.only_operand())
}

/// The `x`, if the value is `xori(x, -1)`.
pub(crate) fn complemented(value: Value<'_>) -> Option<Value<'_>> {
    let xor = XOrI::defining(value)?;
    require(constant_int(xor.rhs())?.is_all_ones())?;
    Some(xor.lhs())
}

/// Builds `!condition`.
pub(crate) fn negate(condition: Value, rw: &mut Rewriter) -> ValueId {
    let all_ones = rw.constant_of("arith", Attr::bool(true), Type::I1);
    rw.value(XOrI::NAME, [condition.id, all_ones], Type::I1)
}
