//! Patterns of sums, products and bitwise ops.
//!
//! In the examples, `c0` is the constant of the inner op and `c1` that of the outer one.

use std::ops::{Add, Mul, Sub};

use mlir_core::def::Dialect;
use mlir_core::{Attr, IBig, Int, Name, Op, Type, Value, ValueId};
use mlir_passes::{OpRules, Rewriter, require};

use super::inputs_of_both;
use crate::arith::attributes::{NSW, NUW, OVERFLOW, Predicate, flags_attr};
use crate::arith::support::{EXTSI, EXTUI, Reading, constant_int, splat};
use crate::arith::views::{AddI, CmpI, Extended, MulI, SubI, XOrI, overflow_flags};

pub(super) fn attach(dialect: &mut Dialect) {
    dialect
        .extend(AddI::NAME)
        .pattern("AddIAddConstant", add_to_sum)
        .pattern("AddISubConstantRHS", add_to_value_minus_constant)
        .pattern("AddISubConstantLHS", add_to_constant_minus_value)
        .pattern("AddIMulNegativeOneRhs", add_negated_rhs)
        .pattern("AddIMulNegativeOneLhs", add_negated_lhs);
    dialect
        .extend(SubI::NAME)
        .pattern("SubIRHSAddConstant", subtract_from_sum)
        .pattern("SubILHSAddConstant", subtract_sum)
        .pattern("SubIRHSSubConstantRHS", subtract_from_value_minus_constant)
        .pattern("SubIRHSSubConstantLHS", subtract_from_constant_minus_value)
        .pattern("SubILHSSubConstantRHS", subtract_value_minus_constant)
        .pattern("SubILHSSubConstantLHS", subtract_constant_minus_value)
        .pattern("SubISubILHSRHSLHS", subtract_minuend);
    dialect.extend(MulI::NAME).pattern("MulIMulIConstant", multiply_product);

    dialect.extend("arith.addui_extended").pattern("AddUIExtendedToAddI", low_half_only(AddI::NAME));
    dialect
        .extend("arith.mulsi_extended")
        .pattern("MulSIExtendedToMulI", low_half_only(MulI::NAME))
        .pattern("MulSIExtendedRHSOne", signed_product_with_one);
    dialect.extend("arith.mului_extended").pattern("MulUIExtendedToMulI", low_half_only(MulI::NAME));

    dialect
        .extend("arith.andi")
        .pattern("AndOfExtUI", extend_afterwards(EXTUI))
        .pattern("AndOfExtSI", extend_afterwards(EXTSI));
    dialect
        .extend("arith.ori")
        .pattern("OrOfExtUI", extend_afterwards(EXTUI))
        .pattern("OrOfExtSI", extend_afterwards(EXTSI));
    dialect
        .extend(XOrI::NAME)
        .pattern("XOrINotCmpI", invert_comparison)
        .pattern("XOrIOfExtUI", extend_afterwards(EXTUI))
        .pattern("XOrIOfExtSI", extend_afterwards(EXTSI));

    dialect.extend("arith.mulf").pattern("MulFOfNegF", cancel_negations);
    dialect.extend("arith.divf").pattern("DivFOfNegF", cancel_negations);
}

/// The overflow flags that both ops have.
fn shared_flags(outer: Op, inner: Op) -> u64 {
    overflow_flags(outer) & overflow_flags(inner)
}

/// Replaces the op by `name(operands)`, with these overflow flags.
fn replace(op: Op, name: Name, operands: [ValueId; 2], flags: u64, rw: &mut Rewriter) -> Option<()> {
    let flags = (flags != 0).then(|| flags_attr(&OVERFLOW, flags));
    rw.op(name).operands(operands).attr("overflowFlags", flags).replace(op)
}

/// A new constant that stands for two.
struct Merged {
    constant: ValueId,
    /// The overflow flags that may survive: a promise not to wrap does so only if the constant did not wrap.
    safe_flags: u64,
}

/// Builds the constant `combine(lhs, rhs)`, if both are scalar constants.
fn merge(combine: fn(IBig, IBig) -> IBig, lhs: Value, rhs: Value, rw: &mut Rewriter) -> Option<Merged> {
    let ty = lhs.ty();
    let lhs = lhs.constant()?.as_int()?;
    let rhs = rhs.constant()?.as_int()?;
    let exact = |read: Reading| combine(read(lhs), read(rhs));

    let constant = Attr::int(ty, exact(Int::signed));
    let wrapped = constant.as_int()?;
    let mut safe_flags = 0;
    if wrapped.signed() == exact(Int::signed) {
        safe_flags |= NSW;
    }
    if wrapped.unsigned() == exact(Int::unsigned) {
        safe_flags |= NUW;
    }
    Some(Merged { constant: rw.constant(constant), safe_flags })
}

/// `(x + c0) + c1 -> x + (c0 + c1)`
fn add_to_sum(op: Op, rw: &mut Rewriter) -> Option<()> {
    let outer = AddI(op);
    let inner = AddI::defining(outer.lhs())?;
    let sum = merge(IBig::add, inner.rhs(), outer.rhs(), rw)?;
    let flags = shared_flags(op, *inner) & sum.safe_flags;
    replace(op, AddI::NAME, [inner.lhs().id, sum.constant], flags, rw)
}

/// `(x - c0) + c1 -> x + (c1 - c0)`
fn add_to_value_minus_constant(op: Op, rw: &mut Rewriter) -> Option<()> {
    let outer = AddI(op);
    let inner = SubI::defining(outer.lhs())?;
    let difference = merge(IBig::sub, outer.rhs(), inner.rhs(), rw)?;
    let flags = shared_flags(op, *inner) & difference.safe_flags;
    replace(op, AddI::NAME, [inner.lhs().id, difference.constant], flags, rw)
}

/// `(c0 - x) + c1 -> (c0 + c1) - x`
fn add_to_constant_minus_value(op: Op, rw: &mut Rewriter) -> Option<()> {
    let outer = AddI(op);
    let inner = SubI::defining(outer.lhs())?;
    let sum = merge(IBig::add, inner.lhs(), outer.rhs(), rw)?;
    let flags = shared_flags(op, *inner) & sum.safe_flags;
    replace(op, SubI::NAME, [sum.constant, inner.rhs().id], flags, rw)
}

/// `(x + c0) - c1 -> x + (c0 - c1)`
fn subtract_from_sum(op: Op, rw: &mut Rewriter) -> Option<()> {
    let outer = SubI(op);
    let inner = AddI::defining(outer.lhs())?;
    let difference = merge(IBig::sub, inner.rhs(), outer.rhs(), rw)?;
    let flags = shared_flags(op, *inner) & difference.safe_flags;
    replace(op, AddI::NAME, [inner.lhs().id, difference.constant], flags, rw)
}

/// `c1 - (x + c0) -> (c1 - c0) - x`
fn subtract_sum(op: Op, rw: &mut Rewriter) -> Option<()> {
    let outer = SubI(op);
    let inner = AddI::defining(outer.rhs())?;
    let difference = merge(IBig::sub, outer.lhs(), inner.rhs(), rw)?;
    let flags = shared_flags(op, *inner) & difference.safe_flags;
    replace(op, SubI::NAME, [difference.constant, inner.lhs().id], flags, rw)
}

/// `(x - c0) - c1 -> x - (c0 + c1)`
fn subtract_from_value_minus_constant(op: Op, rw: &mut Rewriter) -> Option<()> {
    let outer = SubI(op);
    let inner = SubI::defining(outer.lhs())?;
    let sum = merge(IBig::add, inner.rhs(), outer.rhs(), rw)?;
    let flags = shared_flags(op, *inner) & sum.safe_flags;
    replace(op, SubI::NAME, [inner.lhs().id, sum.constant], flags, rw)
}

/// `(c0 - x) - c1 -> (c0 - c1) - x`
fn subtract_from_constant_minus_value(op: Op, rw: &mut Rewriter) -> Option<()> {
    let outer = SubI(op);
    let inner = SubI::defining(outer.lhs())?;
    let difference = merge(IBig::sub, inner.lhs(), outer.rhs(), rw)?;
    let flags = shared_flags(op, *inner) & difference.safe_flags;
    replace(op, SubI::NAME, [difference.constant, inner.rhs().id], flags, rw)
}

/// `c1 - (x - c0) -> (c0 + c1) - x`
fn subtract_value_minus_constant(op: Op, rw: &mut Rewriter) -> Option<()> {
    let outer = SubI(op);
    let inner = SubI::defining(outer.rhs())?;
    let sum = merge(IBig::add, inner.rhs(), outer.lhs(), rw)?;
    let flags = shared_flags(op, *inner) & sum.safe_flags;
    replace(op, SubI::NAME, [sum.constant, inner.lhs().id], flags, rw)
}

/// `c1 - (c0 - x) -> x + (c1 - c0)`
fn subtract_constant_minus_value(op: Op, rw: &mut Rewriter) -> Option<()> {
    let outer = SubI(op);
    let inner = SubI::defining(outer.rhs())?;
    let difference = merge(IBig::sub, outer.lhs(), inner.lhs(), rw)?;
    let flags = shared_flags(op, *inner) & difference.safe_flags;
    replace(op, AddI::NAME, [inner.rhs().id, difference.constant], flags, rw)
}

/// `(x * c0) * c1 -> x * (c0 * c1)`
fn multiply_product(op: Op, rw: &mut Rewriter) -> Option<()> {
    let outer = MulI(op);
    let inner = MulI::defining(outer.lhs())?;
    let product = merge(IBig::mul, inner.rhs(), outer.rhs(), rw)?;
    let flags = shared_flags(op, *inner) & product.safe_flags;
    replace(op, MulI::NAME, [inner.lhs().id, product.constant], flags, rw)
}

/// `(a - b) - a -> 0 - b`
fn subtract_minuend(op: Op, rw: &mut Rewriter) -> Option<()> {
    let outer = SubI(op);
    let inner = SubI::defining(outer.lhs())?;
    require(inner.lhs() == outer.rhs())?;
    let zero = rw.constant(splat(op.result_type(), 0)?);
    replace(op, SubI::NAME, [zero, inner.rhs().id], shared_flags(op, *inner), rw)
}

/// The `x`, if the value is `x * -1`.
fn negated(value: Value<'_>) -> Option<Value<'_>> {
    let product = MulI::defining(value)?;
    require(constant_int(product.rhs())?.is_all_ones())?;
    Some(product.lhs())
}

/// `x + y * -1 -> x - y`
fn add_negated_rhs(op: Op, rw: &mut Rewriter) -> Option<()> {
    let sum = AddI(op);
    let subtrahend = negated(sum.rhs())?;
    rw.op(SubI::NAME).operands([sum.lhs(), subtrahend]).replace(op)
}

/// `x * -1 + y -> y - x`
fn add_negated_lhs(op: Op, rw: &mut Rewriter) -> Option<()> {
    let sum = AddI(op);
    let subtrahend = negated(sum.lhs())?;
    rw.op(SubI::NAME).operands([sum.rhs(), subtrahend]).replace(op)
}

/// `mului_extended(x, y) -> muli(x, y)`, if the high half is unused
fn low_half_only(plain: Name) -> impl Fn(Op, &mut Rewriter) -> Option<()> {
    move |op, rw| {
        let extended = Extended(op);
        require(extended.high().is_unused())?;
        let low = rw.op(plain).operands(op.operands()).value();
        rw.replace_uses(extended.low(), low);
        rw.erase(op)
    }
}

/// `mulsi_extended(x, 1) -> x, extsi(x < 0)`
fn signed_product_with_one(op: Op, rw: &mut Rewriter) -> Option<()> {
    let product = Extended(op);
    let ty = product.low().ty();
    // `extsi` cannot give an index.
    require(constant_int(product.rhs())?.signed() == IBig::ONE && !ty.element().is_index())?;

    let low = product.lhs().id;
    let zero = rw.constant(splat(ty, 0)?);
    let is_negative = rw
        .op(CmpI::NAME)
        .operands([low, zero])
        .attr("predicate", Predicate::LESS.to_attr())
        .result(ty.with_element(Type::I1))
        .value();
    let high = rw.value(EXTSI, [is_negative], ty);
    rw.replace(op, [low, high])
}

/// `ext(a) & ext(b) -> ext(a & b)`
fn extend_afterwards(extension: Name) -> impl Fn(Op, &mut Rewriter) -> Option<()> {
    move |op, rw| {
        let operands = inputs_of_both(extension, op)?;
        let narrow = rw.op(op.name()).operands(operands).value();
        rw.op(extension).operand(narrow).replace(op)
    }
}

/// `!(a < b) -> a >= b`
fn invert_comparison(op: Op, rw: &mut Rewriter) -> Option<()> {
    let xor = XOrI(op);
    require(xor.rhs().constant()?.as_bool()?)?;
    let comparison = CmpI::defining(xor.lhs())?;
    let inverse = Predicate::of(*comparison)?.inverse().to_attr()?;
    rw.op(CmpI::NAME).operands(comparison.operands()).attr("predicate", inverse).replace(op)
}

/// `-a * -b -> a * b`
fn cancel_negations(op: Op, rw: &mut Rewriter) -> Option<()> {
    let operands = inputs_of_both("arith.negf", op)?;
    rw.op(op.name()).operands(operands).attr("fastmath", op.stored_attr("fastmath").cloned()).replace(op)
}
