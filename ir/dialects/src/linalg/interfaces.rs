//! When an op may run although the program would not have run it.

use std::ops::RangeInclusive;

use mlir_core::{AffineExpr, AffineOp, Op};

use super::loops::Loops;
use super::structured::is_on_tensors;
use crate::tensor::support::KnownSize;

/// Whether a structured op is shown to access only elements that its tensors have.
pub(super) fn stays_in_bounds(op: Op) -> bool {
    is_on_tensors(op) && subscripts_fit(op) == Some(true)
}

fn subscripts_fit(op: Op) -> Option<bool> {
    let loops = Loops::of(op)?;
    let mut subscripts = Vec::new();
    for (map, operand) in loops.maps.iter().zip(op.operands()) {
        subscripts.extend(map.results.iter().enumerate().map(|(dim, expr)| (expr, KnownSize::of(operand, dim))));
    }
    // A loop runs over the first dimension that it indexes directly.
    let trip_count = |dim: u32| Some(subscripts.iter().find(|(expr, _)| **expr == AffineExpr::Dim(dim))?.1);
    for &(expr, size) in &subscripts {
        let fits = match *expr {
            AffineExpr::Dim(dim) => trip_count(dim)? == size,
            _ => {
                let reach = reach(expr, &|dim| trip_count(dim)?.constant())?;
                *reach.start() >= 0 && *reach.end() < size.constant()?
            }
        };
        if !fits {
            return Some(false);
        }
    }
    Some(true)
}

/// A range that holds each value of the subscript. The verifier looks only at the first iteration and the last.
fn reach(expr: &AffineExpr, trip_count: &impl Fn(u32) -> Option<i64>) -> Option<RangeInclusive<i64>> {
    let (op, sides) = match expr {
        AffineExpr::Constant(value) => return Some(*value..=*value),
        AffineExpr::Dim(dim) => return Some(0..=trip_count(*dim)?.max(1) - 1),
        AffineExpr::Symbol(_) => return None,
        AffineExpr::Binary(op, sides) => (*op, sides),
    };
    let (lhs, rhs) = &**sides;
    let left = reach(lhs, trip_count)?;
    if op == AffineOp::Add {
        let right = reach(rhs, trip_count)?;
        return Some(left.start().checked_add(*right.start())?..=left.end().checked_add(*right.end())?);
    }
    let constant = rhs.as_constant()?;
    let first = op.evaluate(*left.start(), constant)?;
    let last = op.evaluate(*left.end(), constant)?;
    Some(if op == AffineOp::Mod { 0..=constant - 1 } else { first.min(last)..=first.max(last) })
}
