//! The folds of `complex`. One that could change a rounding, a NaN or the sign of a zero needs `fast`.

use mlir_core::def::Dialect;
use mlir_core::{Attr, Float, Name, Op, Value};
use mlir_passes::{Constants, Folded, OpRules, require};

use super::support::Part;
use super::views::Create;
use crate::arith::attributes::FAST;
use crate::arith::views::Binary;
use crate::arith::{fast_math_flags, input_of};

pub(super) fn attach(dialect: &mut Dialect) {
    dialect.extend(Create::NAME).fold(recombine);
    dialect.extend("complex.re").fold(part_of_constant(Part::Real)).fold(part_of_created(Part::Real));
    dialect.extend("complex.im").fold(part_of_constant(Part::Imaginary)).fold(part_of_created(Part::Imaginary));
    dialect.extend("complex.neg").fold(undo_itself);
    dialect.extend("complex.conj").fold(undo_itself);
    dialect.extend("complex.exp").fold(undo_logarithm);
    dialect.extend("complex.add").fold(add_to_difference).fold(add_difference).fold(add_zero);
    dialect.extend("complex.sub").fold(undo_addition).fold(subtract_zero);
    dialect.extend("complex.mul").fold(scale_by_one);
    dialect.extend("complex.div").fold(scale_by_one);
    dialect.extend("complex.bitcast").fold(cast_to_same_type);
}

fn is_fast(op: Op) -> bool {
    fast_math_flags(op) == FAST
}

/// `create(re(x), im(x)) -> x`
fn recombine(op: Op, _: &Constants) -> Option<Folded> {
    let create = Create(op);
    let whole = input_of("complex.re", create.real())?;
    require(input_of("complex.im", create.imaginary())? == whole)?;
    Some(whole.into())
}

/// `re([1.0, 2.0]) -> 1.0`
fn part_of_constant(part: Part) -> impl Fn(Op, &Constants) -> Option<Folded> {
    move |op, constants| {
        let [real, imaginary] = constants.get(op.only_operand())?.as_array()? else { return None };
        Some(match part {
            Part::Real => real.into(),
            Part::Imaginary => imaginary.into(),
        })
    }
}

/// `re(create(a, b)) -> a`
fn part_of_created(part: Part) -> impl Fn(Op, &Constants) -> Option<Folded> {
    move |op, _| Some(Create::defining(op.only_operand())?.part(part).into())
}

/// `neg(neg(x)) -> x`
fn undo_itself(op: Op, _: &Constants) -> Option<Folded> {
    input_of(op.name(), op.only_operand()).map(Folded::from)
}

/// `exp(log(x)) -> x`
fn undo_logarithm(op: Op, _: &Constants) -> Option<Folded> {
    require(is_fast(op))?;
    input_of("complex.log", op.only_operand()).map(Folded::from)
}

/// The `x`, if the value is `name(x, rhs)`.
fn lhs_of<'a>(name: Name, value: Value<'a>, rhs: Value) -> Option<Value<'a>> {
    let op = Binary(value.defined_by(name)?);
    require(op.rhs() == rhs)?;
    Some(op.lhs())
}

/// `(a - b) + b -> a`
fn add_to_difference(op: Op, _: &Constants) -> Option<Folded> {
    require(is_fast(op))?;
    let sum = Binary(op);
    lhs_of("complex.sub", sum.lhs(), sum.rhs()).map(Folded::from)
}

/// `b + (a - b) -> a`
fn add_difference(op: Op, _: &Constants) -> Option<Folded> {
    require(is_fast(op))?;
    let sum = Binary(op);
    lhs_of("complex.sub", sum.rhs(), sum.lhs()).map(Folded::from)
}

/// `(a + b) - b -> a`
fn undo_addition(op: Op, _: &Constants) -> Option<Folded> {
    require(is_fast(op))?;
    let difference = Binary(op);
    lhs_of("complex.add", difference.lhs(), difference.rhs()).map(Folded::from)
}

/// The left operand, if the right one is exactly `neutral + 0i`.
fn lhs_if_rhs_is(neutral: f64, op: Binary, constants: &Constants) -> Option<Folded> {
    let [real, imaginary] = constants.get(op.rhs())?.as_array()? else { return None };
    let is = |part: &Attr, value: f64| part.as_float().is_some_and(|part| part == Float::from_f64(part.format, value));
    require(is(real, neutral) && is(imaginary, 0.0))?;
    Some(op.lhs().into())
}

/// `x + 0 -> x`
fn add_zero(op: Op, constants: &Constants) -> Option<Folded> {
    require(is_fast(op))?;
    lhs_if_rhs_is(0.0, Binary(op), constants)
}

/// `x - 0 -> x`, which keeps the sign of a zero
fn subtract_zero(op: Op, constants: &Constants) -> Option<Folded> {
    lhs_if_rhs_is(0.0, Binary(op), constants)
}

/// `x * 1 -> x`, and `x / 1 -> x`
fn scale_by_one(op: Op, constants: &Constants) -> Option<Folded> {
    require(is_fast(op))?;
    lhs_if_rhs_is(1.0, Binary(op), constants)
}

/// `bitcast(x : a to a) -> x`
fn cast_to_same_type(op: Op, _: &Constants) -> Option<Folded> {
    // A fold to a value of another type is dropped.
    Some(op.only_operand().into())
}
