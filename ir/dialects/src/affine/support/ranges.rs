//! Simplifies expressions by what the bounds and steps of the loops say about their counters.

use mlir_core::AffineExpr::{self, Binary, Constant, Dim, Symbol};
use mlir_core::AffineOp::{self, Add, CeilDiv, FloorDiv, Mod};
use mlir_core::gcd;

use super::applied::{Applied, Results};
use super::divisor_of;
use super::scope::loop_of;
use crate::affine::views::{For, Side};
use crate::common::affine_sum::{Sum, Term};

/// The least and the greatest value that an expression can have, as far as they are known.
#[derive(Clone, Copy, Default)]
struct Bounds {
    least: Option<i64>,
    most: Option<i64>,
}

impl Bounds {
    fn both(self) -> Option<(i64, i64)> {
        self.least.zip(self.most)
    }
}

/// A quotient or a remainder by a positive constant.
#[derive(Clone, Copy)]
struct Division<'e> {
    op: AffineOp,
    dividend: &'e AffineExpr,
    divisor: i64,
}

impl<'e> Division<'e> {
    fn of(expr: &'e AffineExpr) -> Option<Self> {
        let Binary(op @ (FloorDiv | CeilDiv | Mod), sides) = expr else { return None };
        let (dividend, divisor) = &**sides;
        let divisor = divisor.as_constant().filter(|&divisor| divisor > 0)?;
        Some(Self { op: *op, dividend, divisor })
    }
}

/// How tightly one result of a `max` or `min` bounds a loop, at the least and at the most. More is tighter.
#[derive(Clone, Copy, PartialEq)]
struct Tightness {
    least: Option<i128>,
    most: Option<i128>,
}

impl Tightness {
    fn of(bounds: Bounds, side: Side) -> Self {
        let negated = |bound: Option<i64>| bound.map(|bound| -i128::from(bound));
        match side {
            Side::Lower => Self { least: bounds.least.map(i128::from), most: bounds.most.map(i128::from) },
            Side::Upper => Self { least: negated(bounds.most), most: negated(bounds.least) },
        }
    }

    /// Whether it is always at least as tight as `other`. Of two equal constants, only the earlier one is.
    fn covers(self, other: Self, is_earlier: bool) -> bool {
        match (self.least, other.most) {
            (Some(least), Some(most)) if least == most => self != other || is_earlier,
            (Some(least), Some(most)) => least > most,
            _ => false,
        }
    }
}

impl<'a> Applied<'a> {
    /// The same without the divisions and remainders whose outcome the loops decide.
    pub fn within_loops(self) -> Self {
        let results = self.results.iter().map(|result| self.without_divisions(result)).collect();
        Self { results, ..self }
    }

    /// Keeps the results that can be the greatest, for a loop's lower bound, or the least, for its upper one.
    pub fn pruned(self, side: Side) -> Self {
        let all_bounds: Vec<Bounds> = self.results.iter().map(|result| self.bounds(result)).collect();
        let tightness = |index: usize| Tightness::of(all_bounds[index], side);
        let mut results = Results::new();
        for (index, result) in self.results.iter().enumerate() {
            let mut others = (0..self.results.len()).filter(|&other| other != index);
            if others.any(|other| tightness(other).covers(tightness(index), other < index)) {
                continue;
            }
            results.push(match all_bounds[index].both() {
                Some((least, most)) if least == most => Constant(least),
                _ => result.clone(),
            });
        }
        // Within a loop that never runs, each may seem to cover the others.
        if results.is_empty() { self } else { Self { results, ..self } }
    }

    /// The `affine.for` that the leaf is the counter of.
    fn counted_loop(&self, leaf: &AffineExpr) -> Option<For<'a>> {
        For::of(loop_of(self.value(leaf)?)?)
    }

    /// The first or the last value of a counter.
    fn counter_bound(&self, leaf: &AffineExpr, side: Side) -> Option<i64> {
        let for_loop = self.counted_loop(leaf)?;
        let first = for_loop.constant_bound(Side::Lower);
        match (side, first) {
            (Side::Lower, _) => first,
            (Side::Upper, Some(first)) => {
                let steps_taken = for_loop.trip_count()? - 1;
                first.checked_add(steps_taken.checked_mul(for_loop.positive_step()?)?)
            }
            (Side::Upper, None) => for_loop.constant_bound(Side::Upper)?.checked_sub(1),
        }
    }

    fn bounds(&self, expr: &AffineExpr) -> Bounds {
        if divisor_of(expr).is_none() {
            let Some(sum) = Sum::of_linear(expr) else { return Bounds::default() };
            return Bounds { least: self.bound_of_sum(&sum, Side::Lower), most: self.bound_of_sum(&sum, Side::Upper) };
        }
        let Some(Division { op, dividend, divisor }) = Division::of(expr) else { return Bounds::default() };
        let dividend = self.bounds(dividend);
        if op != Mod {
            let divide = |bound: Option<i64>| op.evaluate(bound?, divisor);
            return Bounds { least: divide(dividend.least), most: divide(dividend.most) };
        }
        match dividend.both() {
            // The remainder does not wrap between them.
            Some((least, most)) if least.div_euclid(divisor) == most.div_euclid(divisor) => {
                Bounds { least: Some(least.rem_euclid(divisor)), most: Some(most.rem_euclid(divisor)) }
            }
            _ => Bounds { least: Some(0), most: Some(divisor - 1) },
        }
    }

    fn bound_of_sum(&self, sum: &Sum, side: Side) -> Option<i64> {
        let mut total: i64 = 0;
        for &(term, coefficient) in &sum.terms {
            let side = if coefficient > 0 { side } else { side.opposite() };
            let extreme = match term {
                Term::Dim(dim) => self.counter_bound(&Dim(dim), side)?,
                Term::Symbol(symbol) => self.counter_bound(&Symbol(symbol), side)?,
                Term::One => 1,
                Term::Nonlinear(_) => return None,
            };
            total = total.checked_add(extreme.checked_mul(coefficient)?)?;
        }
        Some(total)
    }

    /// A number that it is always a multiple of.
    fn known_factor(&self, expr: &AffineExpr) -> i64 {
        let of_counter = |for_loop: For| {
            let of_starts = for_loop.map(Side::Lower)?.results.iter().map(AffineExpr::largest_known_divisor);
            Some(of_starts.fold(for_loop.positive_step()?, gcd))
        };
        self.counted_loop(expr).and_then(of_counter).unwrap_or_else(|| expr.largest_known_divisor())
    }

    /// The expression as `tile + offset`, where the offset is a constant or a counter that stays within one tile.
    fn as_tile_and_offset<'e>(&self, expr: &'e AffineExpr) -> Option<(&'e AffineExpr, &'e AffineExpr)> {
        let (lhs, rhs) = expr.as_binary(Add)?;
        [(rhs, lhs), (lhs, rhs)].into_iter().find(|(tile, offset)| {
            let is_within_tile = |(least, most)| least >= 0 && most < self.known_factor(tile);
            !matches!(offset, Binary(..)) && self.bounds(offset).both().is_some_and(is_within_tile)
        })
    }

    fn simplify_division(&self, Division { op, dividend, divisor }: Division) -> Option<AffineExpr> {
        if let Some((least, most)) = self.bounds(dividend).both() {
            // `i mod 8 -> i`, where `i` counts to 8
            if op == Mod && least >= 0 && least.max(most) < divisor {
                return Some(dividend.clone());
            }
            // `i floordiv 8 -> 0`, where `i` counts to 8
            if op != Mod && op.evaluate(least, divisor) == op.evaluate(most, divisor) {
                return op.evaluate(least, divisor).map(Constant);
            }
        }
        match (op, self.as_tile_and_offset(dividend)) {
            // `(t * 4 + i) floordiv 8 -> (t * 4) floordiv 8`, where `i` counts to 4
            (FloorDiv, Some((tile, _))) if divisor.checked_rem(self.known_factor(tile)) == Some(0) => {
                Some(tile.clone().floor_div(divisor))
            }
            // `(t * 8 + i) mod 4 -> i mod 4`, where `i` counts to 8
            (Mod, Some((tile, offset))) if self.known_factor(tile) % divisor == 0 => Some(offset.clone() % divisor),
            // `i mod 4 -> 0`, where `i` counts from 0 in steps of 4
            (Mod, None) if self.known_factor(dividend) % divisor == 0 => Some(Constant(0)),
            _ => None,
        }
    }

    fn without_divisions(&self, expr: &AffineExpr) -> AffineExpr {
        let Binary(op, sides) = expr else { return expr.clone() };
        if !expr.any(&mut |part| divisor_of(part).is_some()) {
            return expr.clone();
        }
        let (lhs, rhs) = &**sides;
        let rebuilt = AffineExpr::binary(*op, self.without_divisions(lhs), self.without_divisions(rhs));
        Division::of(&rebuilt).and_then(|division| self.simplify_division(division)).unwrap_or(rebuilt)
    }
}
