//! Folds of comparisons and of `select`.

use std::cmp::Ordering;

use mlir_core::def::Dialect;
use mlir_core::{Attr, Int, Op, Scalar};
use mlir_passes::{Constants, Folded, OpRules, Update, require};

use super::rules::{evaluate, splat, width};
use crate::ub::is_poison;

/// A predicate of `cmpi` or `cmpf`, as the orders that it accepts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Predicate {
    pub less: bool,
    pub equal: bool,
    pub greater: bool,
    /// For integers, that they are read as unsigned. For floats, that a NaN is accepted.
    pub u: bool,
}

/// In the order of their numbers.
const INTEGER_PREDICATES: [&str; 10] = ["=", "<>", "<", "<=", ">", ">=", "u<", "u<=", "u>", "u>="];
const FLOAT_PREDICATES: [&str; 16] =
    ["", "=", ">", ">=", "<", "<=", "<>", "<=>", "u=", "u>", "u>=", "u<", "u<=", "u<>", "u", "u<=>"];

impl Predicate {
    fn from_signs(signs: &str) -> Self {
        let has = |sign| signs.as_bytes().contains(&sign);
        Self { less: has(b'<'), equal: has(b'='), greater: has(b'>'), u: has(b'u') }
    }

    pub fn of(op: Op) -> Option<Self> {
        let table: &[&str] = if op.is("arith.cmpi") { &INTEGER_PREDICATES } else { &FLOAT_PREDICATES };
        Some(Self::from_signs(table.get(op.attr("predicate")?.enum_value()? as usize)?))
    }

    /// The attribute of the `cmpi` that accepts these orders.
    pub fn to_attr(self) -> Option<Attr> {
        let wanted = Self { u: self.u && !self.is_equality(), ..self };
        Some(Attr::i64(INTEGER_PREDICATES.iter().position(|signs| Self::from_signs(signs) == wanted)? as i64))
    }

    /// Whether it is `eq` or `ne`, of integers.
    pub fn is_equality(self) -> bool {
        self.less == self.greater
    }

    /// The opposite test of integers.
    pub fn inverse(self) -> Self {
        Self { less: !self.less, equal: !self.equal, greater: !self.greater, u: self.u }
    }

    pub fn accepts(self, order: Ordering) -> bool {
        match order {
            Ordering::Less => self.less,
            Ordering::Equal => self.equal,
            Ordering::Greater => self.greater,
        }
    }
}

pub(super) fn attach(d: &mut Dialect) {
    d.extend("arith.cmpi")
        .fold(compare_with_itself)
        .fold(test_extended_bit)
        .fold(test_bit)
        .fold(constant_to_the_right)
        .fold(compare_ints);
    d.extend("arith.cmpf").fold(compare_floats);
    d.extend("arith.select").fold(known_choice).fold(choose_condition).fold(choose_among_equals).fold(choose_elements);
}

/// x <= x -> true
fn compare_with_itself(op: Op, _: &Constants) -> Option<Folded> {
    require(op.operand(0) == op.operand(1))?;
    Some(splat(op.result(0).ty(), Predicate::of(op)?.equal)?.into())
}

/// ext(x : i1) != 0 -> x
fn test_extended_bit(op: Op, constants: &Constants) -> Option<Folded> {
    require(constants.int(1)?.is_zero())?;
    let bit =
        op.operand(0).defining_op().filter(|inner| inner.is("arith.extsi") || inner.is("arith.extui"))?.operand(0);
    let predicate = Predicate::of(op)?;
    (width(bit)? == 1 && predicate.is_equality() && !predicate.equal).then(|| bit.into())
}

/// b == true -> b, and b != false -> b
fn test_bit(op: Op, constants: &Constants) -> Option<Folded> {
    let (wanted, predicate) = (constants.int(1).filter(|wanted| wanted.width() == 1)?, Predicate::of(op)?);
    (predicate.is_equality() && predicate.equal == wanted.is_one()).then(|| op.operand(0).into())
}

/// 1 < x -> x > 1
fn constant_to_the_right(op: Op, constants: &Constants) -> Option<Folded> {
    require(constants.get(0).is_some() && constants.get(1).is_none())?;
    let predicate = Predicate::of(op)?;
    let mirrored = Predicate { less: predicate.greater, greater: predicate.less, ..predicate };
    Some(
        Update::new().operand(0, op.operand(1)).operand(1, op.operand(0)).attr("predicate", mirrored.to_attr()?).into(),
    )
}

fn compare_ints(op: Op, constants: &Constants) -> Option<Folded> {
    constants.get(0)?.ty()?;
    let predicate = Predicate::of(op)?;
    let read = if predicate.u { Int::unsigned } else { Int::signed };
    evaluate(op, constants, |[a, b]| {
        Some(Scalar::Int(Int::from_bool(predicate.accepts(read(a.as_int()?).cmp(&read(b.as_int()?))))))
    })
}

/// One NaN decides the result alone.
fn compare_floats(op: Op, constants: &Constants) -> Option<Folded> {
    let [a, b] = [0, 1].map(|index| constants.get(index).and_then(Attr::as_float));
    let order = if a.into_iter().chain(b).any(|value| value.is_nan()) { None } else { a?.compare(b?) };
    let predicate = Predicate::of(op)?;
    Some(Attr::bool(order.map_or(predicate.u, |order| predicate.accepts(order))).into())
}

/// select(true, a, b) -> a, select(c, a, a) -> a, and select(c, a, poison) -> a
fn known_choice(op: Op, constants: &Constants) -> Option<Folded> {
    let poisoned = |index| constants.get(index).is_some_and(is_poison);
    let takes_first = match constants.int(0) {
        _ if op.operand(1) == op.operand(2) => true,
        Some(condition) => !condition.is_zero(),
        None if poisoned(1) => false,
        None if poisoned(2) => true,
        None => return None,
    };
    Some(op.operand(if takes_first { 1 } else { 2 }).into())
}

/// select(c, true, false) -> c
fn choose_condition(op: Op, constants: &Constants) -> Option<Folded> {
    (constants.get(1)?.as_bool()? && !constants.get(2)?.as_bool()?).then(|| op.operand(0).into())
}

/// select(a == b, a, b) -> b
fn choose_among_equals(op: Op, _: &Constants) -> Option<Folded> {
    let comparison = op.operand(0).defined_by("arith.cmpi")?;
    let predicate = Predicate::of(comparison).filter(|predicate| predicate.is_equality())?;
    let (compared, (a, b)) = ((comparison.operand(0), comparison.operand(1)), (op.operand(1), op.operand(2)));
    (compared == (a, b) || compared == (b, a)).then(|| if predicate.equal { b } else { a }.into())
}

fn choose_elements(op: Op, constants: &Constants) -> Option<Folded> {
    let choose = |[condition, a, b]: [Scalar; 3]| Some(if condition.as_int()?.is_zero() { b } else { a });
    Some(constants.elementwise(op.result(0).ty(), choose)?.into())
}
