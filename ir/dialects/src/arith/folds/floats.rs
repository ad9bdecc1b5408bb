//! Folds of floating-point arithmetic.

use std::cmp::Ordering;

use mlir_core::def::Dialect;
use mlir_core::{Float, FloatOp, Op, Scalar};
use mlir_passes::{Constants, Folded, OpRules, require};

use super::{evaluate, on_floats, same_operands};
use crate::arith::attributes::{NO_NANS, NO_SIGNED_ZEROS};
use crate::arith::support::input_of;
use crate::arith::views::{Binary, fast_math_flags};

pub(super) fn attach(dialect: &mut Dialect) {
    attach_arithmetic(dialect);
    attach_extremes(dialect);
}

fn attach_arithmetic(dialect: &mut Dialect) {
    dialect.extend("arith.negf").fold(negate_twice).fold(negate_constant);
    // `-0.0 + 0.0` is `0.0`, so only one of the zeros changes nothing.
    dialect
        .extend("arith.addf")
        .fold(identity(|value| value.is_zero() && value.is_negative()))
        .fold(on_floats(|a, b| a.apply(FloatOp::Add, b)));
    dialect
        .extend("arith.subf")
        .fold(identity(|value| value.is_zero() && !value.is_negative()))
        .fold(on_floats(|a, b| a.apply(FloatOp::Sub, b)));
    dialect
        .extend("arith.mulf")
        .fold(identity(is_one))
        .fold(zero_product)
        .fold(on_floats(|a, b| a.apply(FloatOp::Mul, b)));
    dialect.extend("arith.divf").fold(identity(is_one)).fold(on_floats(|a, b| a.apply(FloatOp::Div, b)));
    dialect.extend("arith.remf").fold(on_floats(|a, b| a.apply(FloatOp::Rem, b)));
}

fn attach_extremes(dialect: &mut Dialect) {
    dialect
        .extend("arith.maximumf")
        .fold(same_operands)
        .fold(identity(|value| value.is_infinite() && value.is_negative()))
        .fold(on_floats(|a, b| Some(extreme_or_nan(a, b, Ordering::Greater))));
    dialect
        .extend("arith.minimumf")
        .fold(same_operands)
        .fold(identity(|value| value.is_infinite() && !value.is_negative()))
        .fold(on_floats(|a, b| Some(extreme_or_nan(a, b, Ordering::Less))));
    dialect
        .extend("arith.maxnumf")
        .fold(same_operands)
        .fold(identity(Float::is_nan))
        .fold(on_floats(|a, b| Some(extreme_number(a, b, Ordering::Greater))));
    dialect
        .extend("arith.minnumf")
        .fold(same_operands)
        .fold(identity(Float::is_nan))
        .fold(on_floats(|a, b| Some(extreme_number(a, b, Ordering::Less))));
}

fn is_one(value: Float) -> bool {
    value.compare(Float::from_f64(value.format, 1.0)) == Some(Ordering::Equal)
}

/// `-(-x) -> x`
fn negate_twice(op: Op, _: &Constants) -> Option<Folded> {
    input_of("arith.negf", op.only_operand()).map(Folded::from)
}

/// `-(2.0) -> -2.0`
fn negate_constant(op: Op, constants: &Constants) -> Option<Folded> {
    evaluate(op, constants, |[value]| Some(Scalar::Float(value.as_float()?.negate())))
}

/// `x * 1.0 -> x`, and likewise for each op's constant that changes nothing
fn identity(is_identity: fn(Float) -> bool) -> impl Fn(Op, &Constants) -> Option<Folded> {
    move |op, constants| {
        let op = Binary(op);
        require(is_identity(constants.float(op.rhs())?))?;
        Some(op.lhs().into())
    }
}

/// `x * 0.0 -> 0.0`, where neither NaN nor the sign of zero matters
fn zero_product(op: Op, constants: &Constants) -> Option<Folded> {
    let factor = Binary(op).rhs();
    require(constants.float(factor)?.is_zero())?;
    let needed = NO_NANS | NO_SIGNED_ZEROS;
    require(fast_math_flags(op) & needed == needed)?;
    Some(factor.into())
}

/// The greater or the lesser, as `wanted` says, with -0.0 below 0.0. A NaN is taken only if both are.
fn extreme_number(a: Float, b: Float, wanted: Ordering) -> Float {
    let Some(by_value) = a.compare(b) else { return if a.is_nan() { b } else { a } };
    let by_sign = b.is_negative().cmp(&a.is_negative());
    if by_value.then(by_sign) == wanted { a } else { b }
}

/// Likewise, but any NaN is taken.
fn extreme_or_nan(a: Float, b: Float, wanted: Ordering) -> Float {
    let nan = [a, b].into_iter().find(|value| value.is_nan());
    nan.unwrap_or_else(|| extreme_number(a, b, wanted))
}
