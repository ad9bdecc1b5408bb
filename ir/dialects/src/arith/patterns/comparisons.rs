//! Patterns of comparisons and of `select`.

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use mlir_core::def::Dialect;
use mlir_core::{Attr, BitTest, Float, IBig, Int, Name, Op, UnsignedAbs};
use mlir_passes::{OpRules, Rewriter, require};

use super::inputs_of_both;
use crate::arith::attributes::{FloatPredicate, Predicate};
use crate::arith::support::{EXTSI, EXTUI, complemented, negate, width};
use crate::arith::views::{Binary, CmpI, Select};

pub(super) fn attach(dialect: &mut Dialect) {
    dialect
        .extend(CmpI::NAME)
        .pattern("CmpIExtSI", compare_unextended(EXTSI))
        .pattern("CmpIExtUI", compare_unextended(EXTUI));
    dialect.extend("arith.cmpf").pattern("CmpFIntToFPConst", compare_as_integers);
    dialect
        .extend(Select::NAME)
        .pattern("RedundantSelectFalse", select_again_if_false)
        .pattern("RedundantSelectTrue", select_again_if_true)
        .pattern("SelectNotCond", select_unnegated)
        .pattern("SelectI1ToNot", select_negation)
        .pattern("SelectToExtUI", select_zero_or_one);
}

/// `ext(a) == ext(b) -> a == b`
fn compare_unextended(extension: Name) -> impl Fn(Op, &mut Rewriter) -> Option<()> {
    move |op, rw| {
        let operands = inputs_of_both(extension, op)?;
        require(Predicate::of(op)?.is_equality())?;
        rw.op(CmpI::NAME).operands(operands).attr("predicate", op.attr("predicate").cloned()).replace(op)
    }
}

/// The values that an integer type can hold.
#[derive(Clone, Copy)]
struct Integers {
    width: u32,
    unsigned: bool,
}

impl Integers {
    fn range(self) -> RangeInclusive<IBig> {
        if self.unsigned {
            IBig::ZERO..=(IBig::ONE << self.width as usize) - 1
        } else {
            Int::min_signed(self.width).signed()..=Int::max_signed(self.width).signed()
        }
    }

    /// Whether rounding one of them to the bound's format could change how the two compare.
    fn may_round_across(self, bound: Float) -> bool {
        let precision = bound.format.precision();
        if self.width <= precision {
            return false;
        }
        let Some(whole) = bound.to_integer() else {
            return Float::from_integer(bound.format, self.range().end()).is_infinite();
        };
        // Below the precision all integers are exact, and none rounds to a bound far beyond their range.
        let most_bits = if self.unsigned { self.width + 1 } else { self.width };
        let bits = whole.unsigned_abs().bit_len();
        bits > precision as usize && bits <= most_bits as usize
    }
}

/// `sitofp(x) < 2.5 -> x <= 2`
fn compare_as_integers(op: Op, rw: &mut Rewriter) -> Option<()> {
    let bound = Binary(op).rhs().constant()?.as_float()?;
    require(!bound.is_nan() && bound.format.has_infinity())?;
    let conversion = Binary(op).lhs().defining_op()?;
    let unsigned = conversion.is("arith.uitofp");
    require(unsigned || conversion.is("arith.sitofp"))?;
    let integer = conversion.only_operand();
    let integers = Integers { width: integer.ty().width()?, unsigned };
    require(!integers.may_round_across(bound))?;

    let mut predicate = Predicate { unsigned, ..FloatPredicate::of(op)?.on_numbers };
    let order_to_bound = |value: &IBig| Float::from_integer(bound.format, value).compare(bound);
    // `sitofp(x : i8) < 300.0 -> true`
    let range = integers.range();
    if order_to_bound(range.end()) == Some(Ordering::Less) {
        return replace_by_answer(op, predicate.less, rw);
    }
    if order_to_bound(range.start()) == Some(Ordering::Greater) {
        return replace_by_answer(op, predicate.greater, rw);
    }

    // No integer equals a fraction, and the one that it is cut to lies on one side of it.
    let whole = bound.to_integer()?;
    predicate.equal = predicate.accepts(order_to_bound(&whole)?);
    // `sitofp(x) == 2.5 -> false`
    if predicate.less == predicate.equal && predicate.equal == predicate.greater {
        return replace_by_answer(op, predicate.equal, rw);
    }
    let whole = rw.constant(Attr::int(integer.ty(), whole));
    rw.op(CmpI::NAME).operands([integer.id, whole]).attr("predicate", predicate.to_attr()?).replace(op)
}

fn replace_by_answer(comparison: Op, answer: bool, rw: &mut Rewriter) -> Option<()> {
    let answer = rw.constant(Attr::bool(answer));
    rw.replace(comparison, [answer])
}

/// `select(c, a, select(c, b, d)) -> select(c, a, d)`
fn select_again_if_false(op: Op, rw: &mut Rewriter) -> Option<()> {
    let outer = Select(op);
    let inner = Select::defining(outer.false_value())?;
    require(inner.condition() == outer.condition())?;
    rw.op(Select::NAME).operands([outer.condition(), outer.true_value(), inner.false_value()]).replace(op)
}

/// `select(c, select(c, a, b), d) -> select(c, a, d)`
fn select_again_if_true(op: Op, rw: &mut Rewriter) -> Option<()> {
    let outer = Select(op);
    let inner = Select::defining(outer.true_value())?;
    require(inner.condition() == outer.condition())?;
    rw.op(Select::NAME).operands([outer.condition(), inner.true_value(), outer.false_value()]).replace(op)
}

/// `select(!c, a, b) -> select(c, b, a)`
fn select_unnegated(op: Op, rw: &mut Rewriter) -> Option<()> {
    let select = Select(op);
    let condition = complemented(select.condition())?;
    rw.op(Select::NAME).operands([condition, select.false_value(), select.true_value()]).replace(op)
}

/// `select(c, false, true) -> !c`
fn select_negation(op: Op, rw: &mut Rewriter) -> Option<()> {
    let select = Select(op);
    let if_true = select.true_value().constant()?.as_bool()?;
    let if_false = select.false_value().constant()?.as_bool()?;
    require(!if_true && if_false)?;
    let negated = negate(select.condition(), rw);
    rw.replace(op, [negated])
}

/// `select(c, 1, 0) -> extui(c)`, and `select(c, 0, 1) -> extui(!c)`
fn select_zero_or_one(op: Op, rw: &mut Rewriter) -> Option<()> {
    let select = Select(op);
    require(op.result_type().is_signless_integer() && width(op.only_result())? > 1)?;
    let bit = match (select.true_value().constant_i64()?, select.false_value().constant_i64()?) {
        (1, 0) => select.condition().id,
        (0, 1) => negate(select.condition(), rw),
        _ => return None,
    };
    rw.op(EXTUI).operand(bit).replace(op)
}
