//! Folds of integer arithmetic.

use mlir_core::def::Dialect;
use mlir_core::{IBig, Int, Op, Scalar, Value};
use mlir_passes::{Constants, Folded, OpRules, Outcome, require};

use super::rules::{complemented, never_wraps, on_ints, same_operands, splat};
use crate::ub::is_poison;

pub(super) fn attach(d: &mut Dialect) {
    d.extend("arith.addi")
        .fold(identity(Int::is_zero))
        .fold(undo_subtraction)
        .fold(on_ints(|a, b| Some(a.signed() + b.signed())));
    d.extend("arith.subi")
        .fold(cancel_itself)
        .fold(identity(Int::is_zero))
        .fold(|op, _| undo(op.operand(0), "arith.addi", op.operand(1)))
        .fold(on_ints(|a, b| Some(a.signed() - b.signed())));
    d.extend("arith.muli")
        .fold(absorbing(Int::is_zero))
        .fold(identity(Int::is_one))
        .fold(on_ints(|a, b| Some(a.signed() * b.signed())));
    d.extend("arith.addui_extended")
        .fold(carry_nothing(Int::is_zero))
        .fold(in_two_halves(|a, b| a.unsigned() + b.unsigned()));
    d.extend("arith.mulsi_extended").fold(zero_product).fold(in_two_halves(|a, b| a.signed() * b.signed()));
    d.extend("arith.mului_extended")
        .fold(zero_product)
        .fold(carry_nothing(Int::is_one))
        .fold(in_two_halves(|a, b| a.unsigned() * b.unsigned()));
    attach_divisions(d);
    attach_bitwise(d);
    let least = |value: &Int| *value == Int::min_signed(value.width());
    let greatest = |value: &Int| *value == Int::max_signed(value.width());
    let mut extremum = |name, absorbs, is_identity, pick| {
        d.extend(name).fold(same_operands).fold(absorbing(absorbs)).fold(identity(is_identity)).fold(on_ints(pick));
    };
    extremum("arith.maxsi", greatest, least, |a, b| Some(a.signed().max(b.signed())));
    extremum("arith.minsi", least, greatest, |a, b| Some(a.signed().min(b.signed())));
    extremum("arith.maxui", Int::is_all_ones, Int::is_zero, |a, b| Some(a.unsigned().max(b.unsigned())));
    extremum("arith.minui", Int::is_zero, Int::is_all_ones, |a, b| Some(a.unsigned().min(b.unsigned())));
}

fn attach_divisions(d: &mut Dialect) {
    d.extend("arith.divui")
        .fold(identity(Int::is_one))
        .fold(undo_multiplication(false))
        .fold(on_ints(|a, b| (!b.is_zero()).then(|| a.unsigned() / b.unsigned())));
    d.extend("arith.divsi")
        .fold(identity(Int::is_one))
        .fold(undo_multiplication(true))
        .fold(on_ints(|a, b| signed_quotient(a, b, 0)));
    d.extend("arith.ceildivui")
        .fold(identity(Int::is_one))
        .fold(on_ints(|a, b| (!b.is_zero()).then(|| (a.unsigned() + b.unsigned() - 1) / b.unsigned())));
    d.extend("arith.ceildivsi").fold(identity(Int::is_one)).fold(on_ints(|a, b| signed_quotient(a, b, 1)));
    d.extend("arith.floordivsi").fold(identity(Int::is_one)).fold(on_ints(|a, b| signed_quotient(a, b, -1)));
    d.extend("arith.remui")
        .fold(no_remainder)
        .fold(on_ints(|a, b| (!b.is_zero()).then(|| a.unsigned() % b.unsigned())));
    d.extend("arith.remsi").fold(no_remainder).fold(on_ints(|a, b| (!b.is_zero()).then(|| a.signed() % b.signed())));
}

fn attach_bitwise(d: &mut Dialect) {
    d.extend("arith.andi")
        .fold(absorbing(Int::is_zero))
        .fold(identity(Int::is_all_ones))
        .fold(and_complement)
        .fold(repeated_mask)
        .fold(on_ints(|a, b| Some(a.signed() & b.signed())));
    d.extend("arith.ori")
        .fold(identity(Int::is_zero))
        .fold(absorbing(Int::is_all_ones))
        .fold(or_complement)
        .fold(on_ints(|a, b| Some(a.signed() | b.signed())));
    d.extend("arith.xori")
        .fold(identity(Int::is_zero))
        .fold(cancel_itself)
        .fold(|op, _| either_way(op).into_iter().find_map(|(inner, again)| undo(inner, "arith.xori", again)))
        .fold(on_ints(|a, b| Some(a.signed() ^ b.signed())));
    d.extend("arith.shli").fold(identity(Int::is_zero)).fold(on_ints(|a, b| Some(a.signed() << shift(b)?)));
    d.extend("arith.shrui").fold(identity(Int::is_zero)).fold(on_ints(|a, b| Some(a.unsigned() >> shift(b)?)));
    d.extend("arith.shrsi").fold(identity(Int::is_zero)).fold(on_ints(|a, b| Some(a.signed() >> shift(b)?)));
}

/// A shift by the width or more is poison.
fn shift(amount: &Int) -> Option<usize> {
    amount.to_u64().filter(|&bits| bits < amount.width().into()).map(|bits| bits as usize)
}

/// `a / b`, with an inexact result rounded up for a `direction` of 1, down for -1, and toward zero for 0.
fn signed_quotient(a: &Int, b: &Int, direction: i8) -> Option<IBig> {
    let overflows = b.is_all_ones() && *a == Int::min_signed(a.width());
    require(!b.is_zero() && !overflows)?;
    let sign = if a.is_negative() == b.is_negative() { 1 } else { -1 };
    let is_exact = (a.signed() % b.signed()).is_zero();
    Some(a.signed() / b.signed() + if sign == direction && !is_exact { direction } else { 0 })
}

fn either_way(op: Op<'_>) -> [(Value<'_>, Value<'_>); 2] {
    [(op.operand(0), op.operand(1)), (op.operand(1), op.operand(0))]
}

/// x + 0 -> x, and the like
fn identity(holds: fn(&Int) -> bool) -> impl Fn(Op, &Constants) -> Option<Folded> {
    move |op, constants| holds(&constants.int(1)?).then(|| op.operand(0).into())
}

/// x * 0 -> 0, and the like
fn absorbing(holds: fn(&Int) -> bool) -> impl Fn(Op, &Constants) -> Option<Folded> {
    move |op, constants| holds(&constants.int(1)?).then(|| op.operand(1).into())
}

/// x - x -> 0
fn cancel_itself(op: Op, _: &Constants) -> Option<Folded> {
    require(op.operand(0) == op.operand(1))?;
    Some(splat(op.result(0).ty(), 0)?.into())
}

/// The `x`, where `value` is `x op operand` or `operand op x`.
fn undo(value: Value, name: &str, operand: Value) -> Option<Folded> {
    let (other, _) = either_way(value.defined_by(name)?).into_iter().find(|(_, own)| *own == operand)?;
    Some(other.into())
}

/// (a - b) + b -> a
fn undo_subtraction(op: Op, _: &Constants) -> Option<Folded> {
    either_way(op).into_iter().find_map(|(difference, addend)| {
        Some(difference.defined_by("arith.subi").filter(|sub| sub.operand(1) == addend)?.operand(0).into())
    })
}

/// (a * b) / b -> a, if the product cannot wrap
fn undo_multiplication(signed: bool) -> impl Fn(Op, &Constants) -> Option<Folded> {
    move |op, _| {
        require(never_wraps(op.operand(0).defined_by("arith.muli")?, signed))?;
        undo(op.operand(0), "arith.muli", op.operand(1))
    }
}

/// x % 1 -> 0
fn no_remainder(op: Op, constants: &Constants) -> Option<Folded> {
    require(constants.int(1)?.is_one())?;
    Some(splat(op.result(0).ty(), 0)?.into())
}

/// The `xori` of which one operand is the complement of the other.
fn complement_among(op: Op<'_>) -> Option<Op<'_>> {
    either_way(op).into_iter().find(|&(a, b)| complemented(a) == Some(b))?.0.defining_op()
}

/// x & ~x -> 0
fn and_complement(op: Op, _: &Constants) -> Option<Folded> {
    complement_among(op)?;
    Some(splat(op.result(0).ty(), 0)?.into())
}

/// x | ~x -> -1
fn or_complement(op: Op, _: &Constants) -> Option<Folded> {
    Some(complement_among(op)?.operand(1).into())
}

/// a & (a & b) -> a & b
fn repeated_mask(op: Op, _: &Constants) -> Option<Folded> {
    let (inner, _) = either_way(op).into_iter().find(|&(inner, again)| undo(inner, "arith.andi", again).is_some())?;
    Some(inner.into())
}

/// x + 0 -> x, no carry
fn carry_nothing(is_identity: fn(&Int) -> bool) -> impl Fn(Op, &Constants) -> Option<Folded> {
    move |op, constants| {
        require(is_identity(&constants.int(1)?))?;
        Some(Folded::from_iter([Outcome::from(op.operand(0)), splat(op.result(1).ty(), 0)?.into()]))
    }
}

/// x * 0 -> 0, 0
fn zero_product(_: Op, constants: &Constants) -> Option<Folded> {
    require(constants.int(1)?.is_zero())?;
    Some(Folded::from_iter([constants.get(1)?; 2]))
}

/// The exact result, as its low bits and those above them.
fn in_two_halves(compute: fn(&Int, &Int) -> IBig) -> impl Fn(Op, &Constants) -> Option<Folded> {
    move |op, constants| {
        if let Some(poison) = constants.all().iter().flatten().find(|value| is_poison(value)) {
            return Some(Folded::from_iter([poison; 2]));
        }
        let half = |index: usize| {
            let ty = op.result(index).ty();
            constants.elementwise(ty, |[a, b]| {
                let (a, b) = (a.as_int()?, b.as_int()?);
                Some(Scalar::Int(Int::wrap(
                    ty.element().storage_width()?,
                    compute(a, b) >> (index * a.width() as usize),
                )))
            })
        };
        Some(Folded::from_iter([half(0)?, half(1)?]))
    }
}
