//! Writes the ops that define a map's inputs into the map.

use mlir_core::AffineExpr::{self, Binary, Dim, Symbol};
use mlir_core::{AffineOp, Op};
use mlir_passes::require;

use super::applied::{Applied, MAX_MAP_SIZE, Results};
use crate::affine::views::{Apply, Delinearize};
use crate::common::affine_sum::simplify;

/// How many definitions are composed in one go. In a graph region they could go round for ever.
const MAX_COMPOSED: usize = 32;

impl<'a> Applied<'a> {
    /// The same with each `affine.apply` that it uses written into it, and simplified. `None` if that is no affine map.
    pub fn composed(&self, user: Op) -> Option<Self> {
        let mut new = self.clone();
        for _ in 0..MAX_COMPOSED {
            if new.compose_one(user).is_none() {
                break;
            }
            require(new.is_affine())?;
        }
        new = new.tidied(user);
        for result in &mut new.results {
            *result = simplify(result);
        }
        new.checked()
    }

    /// Writes in the first definition that can be. `None` if there is none.
    fn compose_one(&mut self, user: Op) -> Option<()> {
        let dims = (0..self.dims.len() as u32).map(Dim);
        let symbols = (0..self.symbols.len() as u32).map(Symbol);
        dims.chain(symbols).find_map(|leaf| {
            let definition = self.value(&leaf)?.defining_op()?;
            if let Some(apply) = Apply::of(definition) {
                self.substitute(&leaf, apply, user)
            } else {
                let split = Delinearize::of(definition)?;
                require(self.uses(&leaf))?;
                self.join_digits(split)
            }
        })
    }

    /// `d0 * 2` over `apply(x + 1)` becomes `(d1 + 1) * 2` over `x`.
    fn substitute(&mut self, leaf: &AffineExpr, apply: Apply<'a>, user: Op) -> Option<()> {
        let uses: usize = self.results.iter().map(|result| count_uses(result, leaf)).sum();
        require(uses > 0)?;
        let definition = Self::of(*apply)?;
        require(self.size()? + uses * definition.size()? <= MAX_MAP_SIZE)?;

        let imported = self.import(&definition.tidied(user));
        let replacement = imported.first()?;
        for result in &mut self.results {
            *result = result.map_leaves(&mut |own| if own == leaf { replacement.clone() } else { own.clone() });
        }
        Some(())
    }

    /// `a * 10 + b` over `a, b = delinearize x into (n, 10)` becomes `x`.
    fn join_digits(&mut self, split: Delinearize<'a>) -> Option<()> {
        require(split.dynamic_basis().is_empty() && self.size()? < MAX_MAP_SIZE)?;
        let mut radices = split.attr("static_basis")?.as_i64_array()?.iter().rev();
        let mut terms = Vec::new();
        let mut place_value: i64 = 1;
        for digit in split.digits().rev() {
            let (leaf, _) = self.leaves().find(|(_, value)| *value == digit)?;
            terms.push(leaf * place_value);
            place_value = place_value.checked_mul(*radices.next().unwrap_or(&1))?;
        }

        let is_symbolic = terms.iter().all(AffineExpr::is_symbolic);
        let whole = if is_symbolic { Symbol(self.symbols.len() as u32) } else { Dim(self.dims.len() as u32) };
        let results: Results = self.results.iter().map(|result| replace_terms(result, &terms, &whole)).collect();
        require(results != self.results)?;
        self.results = results;
        let inputs = if is_symbolic { &mut self.symbols } else { &mut self.dims };
        inputs.push(split.linear_index());
        Some(())
    }
}

fn count_uses(expr: &AffineExpr, leaf: &AffineExpr) -> usize {
    match expr {
        Binary(_, sides) => {
            let (lhs, rhs) = &**sides;
            count_uses(lhs, leaf) + count_uses(rhs, leaf)
        }
        _ if expr == leaf => 1,
        _ => 0,
    }
}

fn collect_summands<'e>(expr: &'e AffineExpr, summands: &mut Vec<&'e AffineExpr>) {
    match expr.as_binary(AffineOp::Add) {
        Some((lhs, rhs)) => {
            collect_summands(lhs, summands);
            collect_summands(rhs, summands);
        }
        None => summands.push(expr),
    }
}

/// What is left of the sum without the terms, if it has them all.
fn other_summands<'e>(sum: &'e AffineExpr, terms: &[AffineExpr]) -> Option<Vec<&'e AffineExpr>> {
    let mut summands = Vec::new();
    collect_summands(sum, &mut summands);
    for term in terms {
        let index = summands.iter().position(|&summand| summand == term)?;
        summands.remove(index);
    }
    Some(summands)
}

/// Puts `whole` in place of the terms, in each sum that has them all.
fn replace_terms(expr: &AffineExpr, terms: &[AffineExpr], whole: &AffineExpr) -> AffineExpr {
    let Binary(op, sides) = expr else { return expr.clone() };
    if let Some(others) = other_summands(expr, terms) {
        return others.into_iter().fold(whole.clone(), |sum, other| sum + other.clone());
    }
    let (lhs, rhs) = &**sides;
    AffineExpr::binary(*op, replace_terms(lhs, terms, whole), replace_terms(rhs, terms, whole))
}
