//! What arith offers to the passes, and the helpers that its folds and patterns share.

use mlir_core::def::Dialect;
use mlir_core::{Attr, Float, IBig, Int, Op, Scalar, Type, Value};
use mlir_passes::{Constants, Folded};

use super::flags::{NSW, NUW};
use crate::ub::is_poison;

pub(super) fn attach(dialect: &mut Dialect) {
    super::interfaces::attach(dialect);
    super::fold_integers::attach(dialect);
    super::fold_floats::attach(dialect);
    super::fold_casts::attach(dialect);
    super::fold_comparisons::attach(dialect);
    super::patterns::attach(dialect);
}

/// The op's first result, computed for each element. Poison in gives poison out.
pub(crate) fn evaluate<const N: usize>(
    op: Op,
    constants: &Constants,
    compute: impl Fn([Scalar; N]) -> Option<Scalar>,
) -> Option<Folded> {
    let poison = constants.all().iter().flatten().find(|value| is_poison(value)).cloned();
    poison.or_else(|| constants.elementwise(op.result(0).ty(), compute)).map(Folded::from)
}

/// A fold that computes exactly on two integers and wraps the result.
pub(crate) fn on_ints(compute: fn(&Int, &Int) -> Option<IBig>) -> impl Fn(Op, &Constants) -> Option<Folded> {
    move |op, constants| {
        evaluate(op, constants, |[a, b]| {
            let (a, b) = (a.as_int()?, b.as_int()?);
            Some(Scalar::Int(Int::wrap(a.width(), compute(a, b)?)))
        })
    }
}

pub(crate) fn on_floats(compute: fn(Float, Float) -> Option<Float>) -> impl Fn(Op, &Constants) -> Option<Folded> {
    move |op, constants| evaluate(op, constants, |[a, b]| compute(a.as_float()?, b.as_float()?).map(Scalar::Float))
}

/// An integer or a splat of this type. There is none of a dynamic shape.
pub(crate) fn splat(ty: Type, value: impl Into<IBig>) -> Option<Attr> {
    let value = Int::wrap(ty.element().storage_width()?, value);
    (!ty.is_shaped() || ty.has_static_shape()).then(|| Attr::splat(ty, Scalar::Int(value)))
}

/// The value of a constant integer, or of a splat of one.
pub(crate) fn constant_int(value: Value) -> Option<Int> {
    value.constant()?.as_splat()?.as_int().cloned()
}

/// The `x` of `xori(x, -1)`.
pub(crate) fn complemented(value: Value<'_>) -> Option<Value<'_>> {
    let xor = value.defined_by("arith.xori")?;
    constant_int(xor.operand(1))?.is_all_ones().then(|| xor.operand(0))
}

/// The bits of an integer, an index or a float, or of each element.
pub(super) fn width(value: Value) -> Option<u32> {
    value.ty().element().storage_width()
}

/// The bits of `overflowFlags` or `fastmath`.
pub(crate) fn flags(op: Op, name: &str) -> u64 {
    op.attr(name).and_then(Attr::enum_value).unwrap_or(0)
}

/// Whether the op promises not to overflow as a signed, or as an unsigned, number.
pub(crate) fn never_wraps(op: Op, signed: bool) -> bool {
    flags(op, "overflowFlags") & if signed { NSW } else { NUW } != 0
}

/// x op x -> x
pub(super) fn same_operands(op: Op, _: &Constants) -> Option<Folded> {
    (op.operand(0) == op.operand(1)).then(|| op.operand(0).into())
}
