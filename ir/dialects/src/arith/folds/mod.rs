//! The folds of `arith`. A commutative op has its constant moved to the right, so most look for one only there.

mod casts;
mod comparisons;
mod floats;
mod integers;

use mlir_core::def::Dialect;
use mlir_core::{Attr, Float, IBig, Int, Op, Scalar};
use mlir_passes::{Constants, Folded, require};

use super::views::Binary;
use crate::ub::is_poison;

pub(super) fn attach(dialect: &mut Dialect) {
    integers::attach(dialect);
    floats::attach(dialect);
    casts::attach(dialect);
    comparisons::attach(dialect);
}

fn poison_among(constants: &Constants) -> Option<&Attr> {
    constants.all().iter().flatten().find(|value| is_poison(value))
}

/// The op's result, computed for each element. Poison in gives poison out.
pub(crate) fn evaluate<const N: usize>(
    op: Op,
    constants: &Constants,
    compute: impl Fn([Scalar; N]) -> Option<Scalar>,
) -> Option<Folded> {
    if let Some(poison) = poison_among(constants) {
        return Some(poison.into());
    }
    constants.elementwise(op.result_type(), compute).map(Folded::from)
}

/// `2 + 3 -> 5`. It computes exactly, and wraps the result.
pub(crate) fn on_ints(compute: fn(&Int, &Int) -> Option<IBig>) -> impl Fn(Op, &Constants) -> Option<Folded> {
    move |op, constants| {
        evaluate(op, constants, |[lhs, rhs]| {
            let lhs = lhs.as_int()?;
            let exact = compute(lhs, rhs.as_int()?)?;
            Some(Scalar::Int(Int::wrap(lhs.width(), exact)))
        })
    }
}

/// `2.0 + 3.0 -> 5.0`
pub(crate) fn on_floats(compute: fn(Float, Float) -> Option<Float>) -> impl Fn(Op, &Constants) -> Option<Folded> {
    move |op, constants| {
        evaluate(op, constants, |[lhs, rhs]| compute(lhs.as_float()?, rhs.as_float()?).map(Scalar::Float))
    }
}

/// `max(x, x) -> x`
fn same_operands(op: Op, _: &Constants) -> Option<Folded> {
    let op = Binary(op);
    require(op.lhs() == op.rhs())?;
    Some(op.lhs().into())
}
