//! Folds of floating-point arithmetic.

use std::cmp::Ordering;

use mlir_core::def::Dialect;
use mlir_core::{Float, FloatOp, Op, Scalar};
use mlir_passes::{Constants, Folded, OpRules};

use super::flags::{NO_NANS, NO_SIGNED_ZEROS};
use super::rules::{evaluate, flags, on_floats, same_operands};

pub(super) fn attach(d: &mut Dialect) {
    let is_one = |value: Float| value.compare(Float::from_f64(value.format, 1.0)) == Some(Ordering::Equal);
    d.extend("arith.negf")
        .fold(|op, _| Some(op.operand(0).defined_by("arith.negf")?.operand(0).into()))
        .fold(|op, constants| evaluate(op, constants, |[value]| Some(Scalar::Float(value.as_float()?.negate()))));
    d.extend("arith.addf")
        .fold(identity(|c| c.is_zero() && c.is_negative()))
        .fold(on_floats(|a, b| a.apply(FloatOp::Add, b)));
    d.extend("arith.subf")
        .fold(identity(|c| c.is_zero() && !c.is_negative()))
        .fold(on_floats(|a, b| a.apply(FloatOp::Sub, b)));
    d.extend("arith.mulf").fold(identity(is_one)).fold(zero_product).fold(on_floats(|a, b| a.apply(FloatOp::Mul, b)));
    d.extend("arith.divf").fold(identity(is_one)).fold(on_floats(|a, b| a.apply(FloatOp::Div, b)));
    d.extend("arith.remf").fold(on_floats(|a, b| a.apply(FloatOp::Rem, b)));
    let mut extremum = |name, is_identity, pick| {
        d.extend(name).fold(same_operands).fold(identity(is_identity)).fold(on_floats(pick));
    };
    extremum("arith.maximumf", |c| c.is_infinite() && c.is_negative(), |a, b| Some(nan_or(a, b, Ordering::Greater)));
    extremum("arith.minimumf", |c| c.is_infinite() && !c.is_negative(), |a, b| Some(nan_or(a, b, Ordering::Less)));
    extremum("arith.maxnumf", Float::is_nan, |a, b| Some(number(a, b, Ordering::Greater)));
    extremum("arith.minnumf", Float::is_nan, |a, b| Some(number(a, b, Ordering::Less)));
}

/// x * 1.0 -> x, and the like
fn identity(holds: fn(Float) -> bool) -> impl Fn(Op, &Constants) -> Option<Folded> {
    move |op, constants| holds(constants.float(1)?).then(|| op.operand(0).into())
}

/// x * 0.0 -> 0.0, where neither NaN nor the sign of zero matters
fn zero_product(op: Op, constants: &Constants) -> Option<Folded> {
    let needed = NO_NANS | NO_SIGNED_ZEROS;
    (constants.float(1)?.is_zero() && flags(op, "fastmath") & needed == needed).then(|| op.operand(1).into())
}

/// The one that lies further that way, with -0.0 below 0.0. A NaN is taken only if both are.
fn number(a: Float, b: Float, wanted: Ordering) -> Float {
    match a.compare(b).map(|order| order.then(b.is_negative().cmp(&a.is_negative()))) {
        Some(order) if order == wanted => a,
        None if !a.is_nan() => a,
        _ => b,
    }
}

fn nan_or(a: Float, b: Float, wanted: Ordering) -> Float {
    [a, b].into_iter().find(|value| value.is_nan()).unwrap_or_else(|| number(a, b, wanted))
}
