//! Simplifies expressions by what the bounds and steps of the loops say about their counters.

use mlir_core::AffineExpr::{self, Binary, Constant, Dim, Symbol};
use mlir_core::AffineOp::{Add, CeilDiv, FloorDiv, Mod};
use mlir_core::{Op, gcd};

use super::applied::Applied;
use super::scope::loop_of;
use super::{FOR_BOUNDS, map_of};
use crate::common::affine_sum::{Sum, Term};

const LOWER: usize = 0;
const UPPER: usize = 1;

/// One bound of an `affine.for`, if it is a number.
fn constant_bound(op: Op, side: usize) -> Option<i64> {
    match map_of(op, FOR_BOUNDS[side].0)?.results[..] {
        [Constant(bound)] => Some(bound),
        _ => None,
    }
}

fn step(op: Op) -> Option<i64> {
    op.attr("step")?.as_i64().filter(|&step| step > 0)
}

/// How often an `affine.for` runs, if its bounds are numbers.
pub(super) fn trip_count(op: Op) -> Option<i64> {
    CeilDiv.evaluate(constant_bound(op, UPPER)?.checked_sub(constant_bound(op, LOWER)?)?.max(0), step(op)?)
}

impl<'a> Applied<'a> {
    fn counted_loop(&self, leaf: &AffineExpr) -> Option<Op<'a>> {
        loop_of(self.value(leaf)?).filter(|owner| owner.is("affine.for"))
    }

    fn counter_bound(&self, leaf: &AffineExpr, side: usize) -> Option<i64> {
        let owner = self.counted_loop(leaf)?;
        match (side, constant_bound(owner, LOWER)) {
            (LOWER, first) => first,
            (_, Some(first)) => first.checked_add((trip_count(owner)? - 1).checked_mul(step(owner)?)?),
            (_, None) => constant_bound(owner, UPPER)?.checked_sub(1),
        }
    }

    /// The least and the greatest value that it can have.
    fn bounds(&self, expr: &AffineExpr) -> [Option<i64>; 2] {
        let Binary(op @ (FloorDiv | CeilDiv | Mod), sides) = expr else {
            return [LOWER, UPPER].map(|side| self.linear_bound(expr, side));
        };
        let Some(divisor) = sides.1.as_constant().filter(|&divisor| divisor > 0) else { return [None; 2] };
        match (op, self.bounds(&sides.0)) {
            (Mod, [Some(least), Some(most)]) if least.div_euclid(divisor) == most.div_euclid(divisor) => {
                [least, most].map(|end| Some(end.rem_euclid(divisor)))
            }
            (Mod, _) => [Some(0), Some(divisor - 1)],
            (_, ends) => ends.map(|end| op.evaluate(end?, divisor)),
        }
    }

    fn linear_bound(&self, expr: &AffineExpr, side: usize) -> Option<i64> {
        Sum::of_linear(expr)?.terms.into_iter().try_fold(0i64, |total, (term, coefficient)| {
            let side = if coefficient > 0 { side } else { 1 - side };
            let extreme = match term {
                Term::Dim(dim) => self.counter_bound(&Dim(dim), side)?,
                Term::Symbol(symbol) => self.counter_bound(&Symbol(symbol), side)?,
                _ => 1,
            };
            total.checked_add(extreme.checked_mul(coefficient)?)
        })
    }

    fn range(&self, expr: &AffineExpr) -> Option<[i64; 2]> {
        let [least, most] = self.bounds(expr);
        Some([least?, most?])
    }

    /// A number that it is always a multiple of.
    fn divisor(&self, expr: &AffineExpr) -> i64 {
        let of_counter = |owner: Op| {
            let starts = map_of(owner, FOR_BOUNDS[LOWER].0)?.results.iter().map(AffineExpr::largest_known_divisor);
            Some(starts.fold(step(owner)?, gcd))
        };
        self.counted_loop(expr).and_then(of_counter).unwrap_or_else(|| expr.largest_known_divisor())
    }

    /// Whether it is a constant or a counter that lies in `0..limit`.
    fn is_digit(&self, expr: &AffineExpr, limit: i64) -> bool {
        !matches!(expr, Binary(..)) && self.range(expr).is_some_and(|[least, most]| least >= 0 && most < limit)
    }

    fn simplify_division(&self, expr: &AffineExpr) -> Option<AffineExpr> {
        let Binary(op @ (FloorDiv | CeilDiv | Mod), sides) = expr else { return None };
        let (dividend, divisor) = (&sides.0, sides.1.as_constant().filter(|&divisor| divisor > 0)?);
        match self.range(dividend) {
            Some([least, most]) if *op == Mod && least >= 0 && least.max(most) < divisor => {
                return Some(dividend.clone());
            }
            Some([least, most]) if *op != Mod && op.evaluate(least, divisor) == op.evaluate(most, divisor) => {
                return op.evaluate(least, divisor).map(Constant);
            }
            _ => {}
        }
        let split = dividend.as_binary(Add).and_then(|(a, b)| {
            [(b, a), (a, b)].into_iter().find(|(tile, offset)| self.is_digit(offset, self.divisor(tile)))
        });
        match (op, split) {
            (FloorDiv, Some((tile, _))) if divisor.checked_rem(self.divisor(tile)) == Some(0) => {
                Some(tile.clone().floor_div(divisor))
            }
            (Mod, Some((tile, offset))) if self.divisor(tile) % divisor == 0 => Some(offset.clone() % divisor),
            (Mod, None) if self.divisor(dividend) % divisor == 0 => Some(Constant(0)),
            _ => None,
        }
    }

    fn without_divisions(&self, expr: &AffineExpr) -> AffineExpr {
        let divides = expr.any(&mut |part| matches!(part, Binary(FloorDiv | CeilDiv | Mod, _)));
        let (Binary(op, sides), true) = (expr, divides) else { return expr.clone() };
        let expr = AffineExpr::binary(*op, self.without_divisions(&sides.0), self.without_divisions(&sides.1));
        self.simplify_division(&expr).unwrap_or(expr)
    }

    /// The same without the divisions and remainders whose outcome the loops decide.
    pub(super) fn within_loops(self) -> Self {
        Self { results: self.results.iter().map(|result| self.without_divisions(result)).collect(), ..self }
    }

    /// Keeps the results that can be the greatest, for a loop's lower bound, or the least, for its upper one.
    pub(super) fn pruned(self, side: usize) -> Self {
        let sign = if side == LOWER { 1 } else { -1 };
        // The worst and the best that each result can do, where more is better.
        let scores = |expr| [side, 1 - side].map(|side| self.bounds(expr)[side].map(|bound| i128::from(bound) * sign));
        let scores: Vec<_> = self.results.iter().map(scores).collect();
        let beats = |other: usize, own: usize| match (scores[other][0], scores[own][1]) {
            (Some(worst), Some(best)) if worst == best => scores[other] != scores[own] || other < own,
            (Some(worst), Some(best)) => worst > best,
            _ => false,
        };
        let kept = (0..scores.len()).filter(|&own| !(0..scores.len()).any(|other| other != own && beats(other, own)));
        let exact = |own: usize| match scores[own] {
            [Some(worst), Some(best)] if worst == best => Constant((best * sign) as i64),
            _ => self.results[own].clone(),
        };
        let results: smallvec::SmallVec<_> = kept.map(exact).collect();
        // Within a loop that never runs, each may seem to beat the others.
        if results.is_empty() { self } else { Self { results, ..self } }
    }

    pub(super) fn deduplicated(mut self) -> Self {
        let all = std::mem::take(&mut self.results);
        all.into_iter().for_each(|result| self.results.extend((!self.results.contains(&result)).then_some(result)));
        self
    }
}
