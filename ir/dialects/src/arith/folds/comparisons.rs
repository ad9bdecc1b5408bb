//! Folds of comparisons and of `select`.

use mlir_core::def::Dialect;
use mlir_core::{Attr, Float, Int, Op, Scalar};
use mlir_passes::{Constants, Folded, OpRules, Update, require};

use super::evaluate;
use crate::arith::attributes::{FloatPredicate, Predicate};
use crate::arith::support::{EXTSI, EXTUI, input_of, splat, width};
use crate::arith::views::{Binary, CmpI, Select};
use crate::ub::is_poison;

pub(super) fn attach(dialect: &mut Dialect) {
    dialect
        .extend("arith.cmpi")
        .fold(compare_with_itself)
        .fold(test_extended_bit)
        .fold(test_bit)
        .fold(constant_to_the_right)
        .fold(compare_ints);
    dialect.extend("arith.cmpf").fold(compare_floats);
    dialect
        .extend("arith.select")
        .fold(known_choice)
        .fold(choose_condition)
        .fold(choose_among_equals)
        .fold(choose_elements);
}

/// `x <= x -> true`
fn compare_with_itself(op: Op, _: &Constants) -> Option<Folded> {
    require(CmpI(op).lhs() == CmpI(op).rhs())?;
    let answer = Predicate::of(op)?.equal;
    splat(op.result_type(), answer).map(Folded::from)
}

/// `ext(x : i1) != 0 -> x`
fn test_extended_bit(op: Op, constants: &Constants) -> Option<Folded> {
    let comparison = CmpI(op);
    require(constants.int(comparison.rhs())?.is_zero())?;
    let bit = input_of(EXTSI, comparison.lhs()).or_else(|| input_of(EXTUI, comparison.lhs()))?;
    require(width(bit)? == 1 && Predicate::of(op)? == Predicate::UNEQUAL)?;
    Some(bit.into())
}

/// `x == true -> x`, and `x != false -> x`
fn test_bit(op: Op, constants: &Constants) -> Option<Folded> {
    let comparison = CmpI(op);
    let bit = constants.int(comparison.rhs())?;
    require(bit.width() == 1)?;
    let needed = if bit.is_one() { Predicate::EQUAL } else { Predicate::UNEQUAL };
    require(Predicate::of(op)? == needed)?;
    Some(comparison.lhs().into())
}

/// `1 < x -> x > 1`
fn constant_to_the_right(op: Op, constants: &Constants) -> Option<Folded> {
    let comparison = CmpI(op);
    require(constants.get(comparison.lhs()).is_some() && constants.get(comparison.rhs()).is_none())?;
    let mirrored = Predicate::of(op)?.mirrored().to_attr()?;
    let swapped = Update::new().set("lhs", comparison.rhs()).set("rhs", comparison.lhs());
    Some(swapped.attr("predicate", mirrored).into())
}

/// `1 < 2 -> true`
fn compare_ints(op: Op, constants: &Constants) -> Option<Folded> {
    // Poison has no type, and is passed on only from the right.
    require(constants.get(CmpI(op).lhs())?.ty().is_some())?;
    let predicate = Predicate::of(op)?;
    let read = if predicate.unsigned { Int::unsigned } else { Int::signed };
    evaluate(op, constants, |[lhs, rhs]| {
        let order = read(lhs.as_int()?).cmp(&read(rhs.as_int()?));
        Some(Scalar::Int(Int::from_bool(predicate.accepts(order))))
    })
}

/// `1.0 < 2.0 -> true`, and `x < NaN -> false`
fn compare_floats(op: Op, constants: &Constants) -> Option<Folded> {
    let lhs = constants.get(Binary(op).lhs()).and_then(Attr::as_float);
    let rhs = constants.get(Binary(op).rhs()).and_then(Attr::as_float);
    let answer = if lhs.is_some_and(Float::is_nan) || rhs.is_some_and(Float::is_nan) {
        FloatPredicate::of(op)?.accepts_nan
    } else {
        let order = lhs?.compare(rhs?)?;
        FloatPredicate::of(op)?.on_numbers.accepts(order)
    };
    Some(Attr::bool(answer).into())
}

fn known_choice(op: Op, constants: &Constants) -> Option<Folded> {
    let select = Select(op);
    // `select(c, a, a) -> a`
    if select.true_value() == select.false_value() {
        return Some(select.true_value().into());
    }
    // `select(true, a, b) -> a`
    if let Some(condition) = constants.int(select.condition()) {
        let chosen = if condition.is_zero() { select.false_value() } else { select.true_value() };
        return Some(chosen.into());
    }
    // `select(c, poison, b) -> b`
    if constants.get(select.true_value()).is_some_and(is_poison) {
        return Some(select.false_value().into());
    }
    // `select(c, a, poison) -> a`
    require(is_poison(constants.get(select.false_value())?))?;
    Some(select.true_value().into())
}

/// `select(c, true, false) -> c`
fn choose_condition(op: Op, constants: &Constants) -> Option<Folded> {
    let select = Select(op);
    let if_true = constants.get(select.true_value())?.as_bool()?;
    let if_false = constants.get(select.false_value())?.as_bool()?;
    require(if_true && !if_false)?;
    Some(select.condition().into())
}

/// `select(a == b, a, b) -> b`, and `select(a != b, a, b) -> a`
fn choose_among_equals(op: Op, _: &Constants) -> Option<Folded> {
    let select = Select(op);
    let comparison = CmpI::defining(select.condition())?;
    require(Binary(*comparison).other_than(select.true_value()) == Some(select.false_value()))?;
    match Predicate::of(*comparison)? {
        Predicate::EQUAL => Some(select.false_value().into()),
        Predicate::UNEQUAL => Some(select.true_value().into()),
        _ => None,
    }
}

/// `select([true, false], [1, 2], [3, 4]) -> [1, 4]`
fn choose_elements(op: Op, constants: &Constants) -> Option<Folded> {
    let choose = |[condition, if_true, if_false]: [Scalar; 3]| {
        Some(if condition.as_int()?.is_zero() { if_false } else { if_true })
    };
    constants.elementwise(op.result_type(), choose).map(Folded::from)
}
