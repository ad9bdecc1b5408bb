//! The canonicalization patterns of `index`.

use mlir_core::Op;
use mlir_core::def::{Dialect, Traits};
use mlir_passes::{OpRules, Rewriter, require};

use super::support::{ARITHMETIC, Arithmetic};
use super::views::{Cmp, Sub};
use crate::arith::views::Binary;

pub(super) fn attach(dialect: &mut Dialect) {
    for &arithmetic in ARITHMETIC {
        let def = dialect.extend(arithmetic.op);
        // All of these are associative too.
        if def.has(Traits::COMMUTATIVE) {
            def.canonicalize(move |op, rw| gather_constants(op, arithmetic, rw));
        }
    }
    dialect.extend(Cmp::NAME).canonicalize(compare_difference);
}

/// `(x + c0) + c1 -> x + (c0 + c1)`
fn gather_constants(op: Op, arithmetic: Arithmetic, rw: &mut Rewriter) -> Option<()> {
    let outer = Binary(op);
    let inner = Binary(outer.lhs().defined_by(op.name())?);
    let gathered = arithmetic.evaluate(inner.rhs().constant_i64()?, outer.rhs().constant_i64()?)?;
    let gathered = rw.constant(gathered);
    rw.op(op.name()).operands([inner.lhs().id, gathered]).replace(op)
}

/// `x - y == 0 -> x == y`, and `0 == x - y -> y == x`. An order would not survive a difference that wraps.
fn compare_difference(op: Op, rw: &mut Rewriter) -> Option<()> {
    let comparison = Cmp(op);
    let operands = if comparison.lhs().constant_i64() == Some(0) {
        let difference = Sub::defining(comparison.rhs())?;
        [difference.rhs(), difference.lhs()]
    } else {
        require(comparison.rhs().constant_i64() == Some(0))?;
        let difference = Sub::defining(comparison.lhs())?;
        [difference.lhs(), difference.rhs()]
    };
    require(comparison.predicate()?.is_equality())?;
    rw.op(Cmp::NAME).attr("pred", op.attr("pred").cloned()).operands(operands).replace(op)
}
