//! Folds of integer arithmetic.

use mlir_core::def::Dialect;
use mlir_core::{IBig, Int, Op, Scalar, Value};
use mlir_passes::{Constants, Folded, OpRules, Outcome, require};

use super::{on_ints, poison_among, same_operands};
use crate::arith::attributes::{NSW, NUW};
use crate::arith::support::{complemented, splat};
use crate::arith::views::{AddI, Binary, Extended, MulI, SubI, XOrI, overflow_flags};

pub(super) fn attach(dialect: &mut Dialect) {
    attach_sums_and_products(dialect);
    attach_extended(dialect);
    attach_divisions(dialect);
    attach_bitwise(dialect);
    attach_extremes(dialect);
}

fn attach_sums_and_products(dialect: &mut Dialect) {
    dialect
        .extend("arith.addi")
        .fold(identity(Int::is_zero))
        .fold(undo_subtraction)
        .fold(on_ints(|a, b| Some(a.signed() + b.signed())));
    dialect
        .extend("arith.subi")
        .fold(cancel_itself)
        .fold(identity(Int::is_zero))
        .fold(undo_addition)
        .fold(on_ints(|a, b| Some(a.signed() - b.signed())));
    dialect
        .extend("arith.muli")
        .fold(absorbing(Int::is_zero))
        .fold(identity(Int::is_one))
        .fold(on_ints(|a, b| Some(a.signed() * b.signed())));
}

fn attach_extended(dialect: &mut Dialect) {
    dialect
        .extend("arith.addui_extended")
        .fold(extended_identity(Int::is_zero))
        .fold(in_two_halves(|a, b| a.unsigned() + b.unsigned()));
    dialect
        .extend("arith.mulsi_extended")
        .fold(extended_zero_product)
        .fold(in_two_halves(|a, b| a.signed() * b.signed()));
    dialect
        .extend("arith.mului_extended")
        .fold(extended_zero_product)
        .fold(extended_identity(Int::is_one))
        .fold(in_two_halves(|a, b| a.unsigned() * b.unsigned()));
}

fn attach_divisions(dialect: &mut Dialect) {
    dialect
        .extend("arith.divui")
        .fold(identity(Int::is_one))
        .fold(undo_multiplication(NUW))
        .fold(on_ints(|a, b| Some(a.unsigned() / nonzero(b)?.unsigned())));
    dialect
        .extend("arith.divsi")
        .fold(identity(Int::is_one))
        .fold(undo_multiplication(NSW))
        .fold(on_ints(|a, b| signed_quotient(a, b, Round::TowardsZero)));
    dialect
        .extend("arith.ceildivui")
        .fold(identity(Int::is_one))
        .fold(on_ints(|a, b| Some((a.unsigned() + b.unsigned() - 1) / nonzero(b)?.unsigned())));
    dialect
        .extend("arith.ceildivsi")
        .fold(identity(Int::is_one))
        .fold(on_ints(|a, b| signed_quotient(a, b, Round::Up)));
    dialect
        .extend("arith.floordivsi")
        .fold(identity(Int::is_one))
        .fold(on_ints(|a, b| signed_quotient(a, b, Round::Down)));
    dialect.extend("arith.remui").fold(no_remainder).fold(on_ints(|a, b| Some(a.unsigned() % nonzero(b)?.unsigned())));
    dialect.extend("arith.remsi").fold(no_remainder).fold(on_ints(|a, b| Some(a.signed() % nonzero(b)?.signed())));
}

fn attach_bitwise(dialect: &mut Dialect) {
    dialect
        .extend("arith.andi")
        .fold(absorbing(Int::is_zero))
        .fold(identity(Int::is_all_ones))
        .fold(and_complement)
        .fold(repeated_mask)
        .fold(on_ints(|a, b| Some(a.signed() & b.signed())));
    dialect
        .extend("arith.ori")
        .fold(identity(Int::is_zero))
        .fold(absorbing(Int::is_all_ones))
        .fold(or_complement)
        .fold(on_ints(|a, b| Some(a.signed() | b.signed())));
    dialect
        .extend("arith.xori")
        .fold(identity(Int::is_zero))
        .fold(cancel_itself)
        .fold(undo_xor)
        .fold(on_ints(|a, b| Some(a.signed() ^ b.signed())));
    dialect
        .extend("arith.shli")
        .fold(identity(Int::is_zero))
        .fold(on_ints(|a, b| Some(a.signed() << shift_amount(b)?)));
    dialect
        .extend("arith.shrui")
        .fold(identity(Int::is_zero))
        .fold(on_ints(|a, b| Some(a.unsigned() >> shift_amount(b)?)));
    dialect
        .extend("arith.shrsi")
        .fold(identity(Int::is_zero))
        .fold(on_ints(|a, b| Some(a.signed() >> shift_amount(b)?)));
}

fn attach_extremes(dialect: &mut Dialect) {
    dialect
        .extend("arith.maxsi")
        .fold(same_operands)
        .fold(absorbing(is_max_signed))
        .fold(identity(is_min_signed))
        .fold(on_ints(|a, b| Some(a.signed().max(b.signed()))));
    dialect
        .extend("arith.minsi")
        .fold(same_operands)
        .fold(absorbing(is_min_signed))
        .fold(identity(is_max_signed))
        .fold(on_ints(|a, b| Some(a.signed().min(b.signed()))));
    dialect
        .extend("arith.maxui")
        .fold(same_operands)
        .fold(absorbing(Int::is_all_ones))
        .fold(identity(Int::is_zero))
        .fold(on_ints(|a, b| Some(a.unsigned().max(b.unsigned()))));
    dialect
        .extend("arith.minui")
        .fold(same_operands)
        .fold(absorbing(Int::is_zero))
        .fold(identity(Int::is_all_ones))
        .fold(on_ints(|a, b| Some(a.unsigned().min(b.unsigned()))));
}

fn is_min_signed(value: &Int) -> bool {
    *value == Int::min_signed(value.width())
}

fn is_max_signed(value: &Int) -> bool {
    *value == Int::max_signed(value.width())
}

fn nonzero(divisor: &Int) -> Option<&Int> {
    (!divisor.is_zero()).then_some(divisor)
}

/// A shift by the width or more is poison.
fn shift_amount(amount: &Int) -> Option<usize> {
    let bits = amount.to_u64()?;
    require(bits < amount.width().into())?;
    Some(bits as usize)
}

enum Round {
    TowardsZero,
    Up,
    Down,
}

fn signed_quotient(dividend: &Int, divisor: &Int, round: Round) -> Option<IBig> {
    let overflows = divisor.is_all_ones() && is_min_signed(dividend);
    require(!divisor.is_zero() && !overflows)?;

    let truncated = dividend.signed() / divisor.signed();
    let is_exact = (dividend.signed() % divisor.signed()).is_zero();
    let is_positive = dividend.is_negative() == divisor.is_negative();
    Some(match round {
        Round::Up if !is_exact && is_positive => truncated + 1,
        Round::Down if !is_exact && !is_positive => truncated - 1,
        _ => truncated,
    })
}

fn zero_result(op: Op) -> Option<Folded> {
    splat(op.result_type(), 0).map(Folded::from)
}

/// `x + 0 -> x`, and likewise for each op's constant that changes nothing
fn identity(is_identity: fn(&Int) -> bool) -> impl Fn(Op, &Constants) -> Option<Folded> {
    move |op, constants| {
        let op = Binary(op);
        require(is_identity(&constants.int(op.rhs())?))?;
        Some(op.lhs().into())
    }
}

/// `x * 0 -> 0`, and likewise for each op's constant that decides the result alone
fn absorbing(absorbs: fn(&Int) -> bool) -> impl Fn(Op, &Constants) -> Option<Folded> {
    move |op, constants| {
        let op = Binary(op);
        require(absorbs(&constants.int(op.rhs())?))?;
        Some(op.rhs().into())
    }
}

/// `x - x -> 0`, and `x ^ x -> 0`
fn cancel_itself(op: Op, _: &Constants) -> Option<Folded> {
    require(Binary(op).lhs() == Binary(op).rhs())?;
    zero_result(op)
}

/// `(a - b) + b -> a`
fn undo_subtraction(op: Op, _: &Constants) -> Option<Folded> {
    Binary(op).both_orders().into_iter().find_map(|(difference, addend)| {
        let difference = SubI::defining(difference)?;
        require(difference.rhs() == addend)?;
        Some(difference.lhs().into())
    })
}

/// `(a + b) - b -> a`
fn undo_addition(op: Op, _: &Constants) -> Option<Folded> {
    let difference = SubI(op);
    let sum = AddI::defining(difference.lhs())?;
    Binary(*sum).other_than(difference.rhs()).map(Folded::from)
}

/// `(a * b) / b -> a`, if the product has the flag that says that it cannot wrap
fn undo_multiplication(no_wrap: u64) -> impl Fn(Op, &Constants) -> Option<Folded> {
    move |op, _| {
        let quotient = Binary(op);
        let product = MulI::defining(quotient.lhs())?;
        require(overflow_flags(*product) & no_wrap != 0)?;
        Binary(*product).other_than(quotient.rhs()).map(Folded::from)
    }
}

/// `(a ^ b) ^ b -> a`
fn undo_xor(op: Op, _: &Constants) -> Option<Folded> {
    Binary(op).both_orders().into_iter().find_map(|(inner, repeated)| {
        let inner = XOrI::defining(inner)?;
        Binary(*inner).other_than(repeated).map(Folded::from)
    })
}

/// `x % 1 -> 0`
fn no_remainder(op: Op, constants: &Constants) -> Option<Folded> {
    require(constants.int(Binary(op).rhs())?.is_one())?;
    zero_result(op)
}

/// The `~x`, if the op's operands are `x` and `~x`.
fn complement_among(op: Op<'_>) -> Option<XOrI<'_>> {
    let (complement, _) = Binary(op).both_orders().into_iter().find(|&(a, b)| complemented(a) == Some(b))?;
    XOrI::defining(complement)
}

/// `x & ~x -> 0`
fn and_complement(op: Op, _: &Constants) -> Option<Folded> {
    require(complement_among(op).is_some())?;
    zero_result(op)
}

/// `x | ~x -> -1`
fn or_complement(op: Op, _: &Constants) -> Option<Folded> {
    let all_ones = complement_among(op)?.rhs();
    Some(all_ones.into())
}

/// `a & (a & b) -> a & b`
fn repeated_mask(op: Op, _: &Constants) -> Option<Folded> {
    Binary(op).both_orders().into_iter().find_map(|(masked, mask)| {
        let inner = Binary(masked.defined_by("arith.andi")?);
        require(inner.lhs() == mask || inner.rhs() == mask)?;
        Some(masked.into())
    })
}

/// `addui_extended(x, 0) -> x, false`, and `mului_extended(x, 1) -> x, 0`
fn extended_identity(is_identity: fn(&Int) -> bool) -> impl Fn(Op, &Constants) -> Option<Folded> {
    move |op, constants| {
        let op = Extended(op);
        require(is_identity(&constants.int(op.rhs())?))?;
        let zero = splat(op.high().ty(), 0)?;
        Some(Folded::from_iter([Outcome::from(op.lhs()), Outcome::from(zero)]))
    }
}

/// `mului_extended(x, 0) -> 0, 0`
fn extended_zero_product(op: Op, constants: &Constants) -> Option<Folded> {
    let factor = Extended(op).rhs();
    require(constants.int(factor)?.is_zero())?;
    let zero = constants.get(factor)?;
    Some(Folded::from_iter([zero, zero]))
}

/// `mului_extended(16 : i8, 17) -> 16, 1`: the exact result, as its low bits and those above them
fn in_two_halves(compute: fn(&Int, &Int) -> IBig) -> impl Fn(Op, &Constants) -> Option<Folded> {
    move |op, constants| {
        if let Some(poison) = poison_among(constants) {
            return Some(Folded::from_iter([poison, poison]));
        }
        let bits_from = |lowest_bit: u32, result: Value| {
            let width = result.ty().element().storage_width()?;
            constants.elementwise(result.ty(), |[lhs, rhs]| {
                let exact = compute(lhs.as_int()?, rhs.as_int()?);
                Some(Scalar::Int(Int::wrap(width, exact >> lowest_bit as usize)))
            })
        };
        let op = Extended(op);
        let low = bits_from(0, op.low())?;
        let high = bits_from(op.low().ty().element().storage_width()?, op.high())?;
        Some(Folded::from_iter([low, high]))
    }
}
