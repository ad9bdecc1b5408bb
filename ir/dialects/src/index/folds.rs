//! The folds of `index`. A result is folded only if it is the same at both widths that a target may choose.

use std::cmp::Ordering;

use mlir_core::def::Dialect;
use mlir_core::{Attr, IBig, Int, Op, Value};
use mlir_passes::{Constants, Folded, OpRules, require};

use super::support::{ARITHMETIC, Arithmetic, Reading};
use super::views::Cmp;
use crate::arith::Predicate;
use crate::arith::views::Binary;

pub(super) fn attach(dialect: &mut Dialect) {
    for &arithmetic in ARITHMETIC {
        dialect.extend(arithmetic.op).fold(on_constants(arithmetic));
    }
    dialect.extend("index.add").fold(identity(0));
    dialect.extend("index.sub").fold(identity(0));
    dialect.extend("index.mul").fold(identity(1)).fold(zero_product);
    dialect.extend("index.casts").fold(cast_constant(Int::signed));
    dialect.extend("index.castu").fold(cast_constant(Int::unsigned));
    dialect.extend(Cmp::NAME).fold(compare);
}

/// `2 + 3 -> 5`
fn on_constants(arithmetic: Arithmetic) -> impl Fn(Op, &Constants) -> Option<Folded> {
    move |op, constants| {
        let lhs = constants.i64(Binary(op).lhs())?;
        let rhs = constants.i64(Binary(op).rhs())?;
        arithmetic.evaluate(lhs, rhs).map(Folded::from)
    }
}

/// `x + 0 -> x`, and `x * 1 -> x`
fn identity(neutral: i64) -> impl Fn(Op, &Constants) -> Option<Folded> {
    move |op, constants| {
        let op = Binary(op);
        require(constants.i64(op.rhs())? == neutral)?;
        Some(op.lhs().into())
    }
}

/// `x * 0 -> 0`
fn zero_product(op: Op, constants: &Constants) -> Option<Folded> {
    let factor = Binary(op).rhs();
    require(constants.i64(factor)? == 0)?;
    Some(factor.into())
}

/// `casts(5 : index) -> 5 : i32`
fn cast_constant(read: fn(&Int) -> IBig) -> impl Fn(Op, &Constants) -> Option<Folded> {
    move |op, constants| {
        let number = read(&constants.int(op.only_operand())?);
        let ty = op.result_type();
        let from_wide = Attr::int(ty, number.clone());
        if !ty.is_index() {
            let from_narrow = Attr::int(ty, read(&Int::wrap(32, number)));
            require(from_wide == from_narrow)?;
        }
        Some(from_wide.into())
    }
}

/// What is known of a value: it is `limit`, or lies beyond that towards `side`.
struct Bound {
    limit: i64,
    /// `Equal` for a constant.
    side: Ordering,
    reading: Reading,
}

impl Bound {
    /// That of a constant, or of a minimum or maximum with one, if it tells anything about this predicate.
    fn of(value: Value, constants: &Constants, predicate: Predicate) -> Option<Self> {
        let compared_as = if predicate.unsigned { Reading::Unsigned } else { Reading::Signed };
        if let Some(limit) = constants.i64(value) {
            return Some(Self { limit, side: Ordering::Equal, reading: compared_as });
        }
        let extreme = value.defining_op()?;
        let (side, reading) = match extreme.name() {
            "index.mins" => (Ordering::Less, Reading::Signed),
            "index.minu" => (Ordering::Less, Reading::Unsigned),
            "index.maxs" => (Ordering::Greater, Reading::Signed),
            "index.maxu" => (Ordering::Greater, Reading::Unsigned),
            _ => return None,
        };
        require(predicate.is_equality() || reading == compared_as)?;
        Some(Self { limit: Binary(extreme).rhs().constant_i64()?, side, reading })
    }

    /// Whether the value can stand in this order to the number, on either kind of target.
    fn allows(&self, order: Ordering, number: i64) -> bool {
        [Reading::wide, Reading::narrow].into_iter().any(|read| {
            let at_limit = read(self.reading, self.limit).cmp(&read(self.reading, number));
            // From the limit it can move only towards `side`, through each order on the way.
            match self.side {
                Ordering::Less => order <= at_limit,
                Ordering::Equal => order == at_limit,
                Ordering::Greater => order >= at_limit,
            }
        })
    }
}

fn compare(op: Op, constants: &Constants) -> Option<Folded> {
    let comparison = Cmp(op);
    let predicate = comparison.predicate()?;
    // `x <= x -> true`
    if comparison.lhs() == comparison.rhs() {
        return Some(Attr::bool(predicate.equal).into());
    }

    // `1 < 2 -> true`, and `min(x, 1) < 2 -> true`
    let rhs = constants.i64(comparison.rhs())?;
    let lhs = Bound::of(comparison.lhs(), constants, predicate)?;
    let orders = [Ordering::Less, Ordering::Equal, Ordering::Greater];
    let mut answers = orders.into_iter().filter(|&order| lhs.allows(order, rhs)).map(|order| predicate.accepts(order));
    let answer = answers.next()?;
    require(answers.all(|other| other == answer))?;
    Some(Attr::bool(answer).into())
}
