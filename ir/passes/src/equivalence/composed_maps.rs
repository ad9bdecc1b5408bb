//! Compares affine maps together with the operands that they are applied to.

use std::collections::BTreeMap;
use std::ops::Range;

use mlir_core::{AffineExpr, AffineMap, AffineOp, Attr, Key, Name, Op, Value, ValueId, Values};
use smallvec::SmallVec;

use super::{Comparison, attrs_are_copied};

/// Marks an op whose syntax writes its maps over values, as in `%m[%i + 1, symbol(%n)]`. Reading that merges repeated
/// operands, drops unused ones, and numbers the rest in the order of the text. It gives each map's attribute, with the
/// positions of its operands.
pub struct MapOperands(pub fn(Op) -> OperandRanges);

type OperandRanges = SmallVec<[(Name, Range<usize>); 3]>;

/// A sum of terms, each with its factor. Unlike an expression, it does not depend on the order of its terms.
type Sum = BTreeMap<Term, i64>;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Term {
    One,
    Input(u32),
    /// What is not linear: a product of two sums, a quotient or a remainder.
    Binary(AffineOp, Sum, Sum),
}

impl Comparison<'_> {
    pub(super) fn same_composed_inputs(&mut self, a: Op, b: Op, MapOperands(maps_of): &MapOperands) -> bool {
        let maps_a = maps_of(a);
        let maps_b = if b.def().get::<MapOperands>().is_some() { maps_of(b) } else { return false };
        let names: SmallVec<[Name; 3]> = maps_a.iter().map(|(name, _)| *name).collect();
        let others_a = operands_outside(a, &maps_a);
        let others_b = operands_outside(b, &maps_b);
        maps_a.len() == maps_b.len()
            && attrs_are_copied(a, b, &names)
            && others_a.len() == others_b.len()
            && others_a.into_iter().zip(others_b).all(|(a, b)| self.pair(a, b))
            && maps_a.into_iter().zip(maps_b).all(|((name, inputs_a), (_, inputs_b))| {
                let (Some(map_a), Some(map_b)) = (map_of(a, name), map_of(b, name)) else { return false };
                self.same_composed(map_a, a.operands().slice(inputs_a), map_b, b.operands().slice(inputs_b))
            })
    }

    fn same_composed(&mut self, map_a: &AffineMap, inputs_a: Values, map_b: &AffineMap, inputs_b: Values) -> bool {
        if map_a == map_b && self.would_pair(inputs_a.clone(), inputs_b.clone()) {
            return self.pair_all(inputs_a, inputs_b);
        }
        // A value that has no counterpart yet is from outside. Those pair up in the order of their first mention.
        let claimed: Vec<Key<ValueId>> = inputs_a.clone().filter_map(|a| self.values.get(&a.key()).copied()).collect();
        let mut unclaimed = mentioned(map_b, &inputs_b).into_iter().filter(|b| !claimed.contains(&b.key()));
        for a in mentioned(map_a, &inputs_a) {
            if !self.values.contains_key(&a.key()) && !unclaimed.next().is_some_and(|b| self.pair(a, b)) {
                return false;
            }
        }
        let keys_a: Vec<_> = inputs_a.map(|input| self.values.get(&input.key()).copied()).collect();
        let keys_b: Vec<_> = inputs_b.map(|input| Some(input.key())).collect();
        let mut numbered = Vec::new();
        sums(map_a, &keys_a, &mut numbered) == sums(map_b, &keys_b, &mut numbered)
    }

    /// Whether the two lists agree with what is paired so far.
    fn would_pair(&self, a: Values, b: Values) -> bool {
        let agrees = |(a, b): (Value, Value)| self.values.get(&a.key()).is_none_or(|known| *known == b.key());
        a.len() == b.len() && a.zip(b).all(agrees)
    }
}

/// Whether two maps, or two sets, differ only in how their sums are arranged. Text does not keep that: `a + (b + c)`
/// is printed without its parentheses.
pub(super) fn have_same_sums(a: &Attr, b: &Attr) -> bool {
    let same_sum = |a: &AffineExpr, b: &AffineExpr, dims: u32| {
        let mut as_dim = |leaf: &AffineExpr| match *leaf {
            AffineExpr::Symbol(symbol) => AffineExpr::Dim(dims + symbol),
            _ => leaf.clone(),
        };
        sum_of(&as_read_back(a).map_leaves(&mut as_dim)) == sum_of(&as_read_back(b).map_leaves(&mut as_dim))
    };
    if let (Some(a), Some(b)) = (a.as_affine_map(), b.as_affine_map()) {
        return (a.dims, a.symbols, a.results.len()) == (b.dims, b.symbols, b.results.len())
            && a.results.iter().zip(&b.results).all(|(ours, theirs)| same_sum(ours, theirs, a.dims));
    }
    let (Some(a), Some(b)) = (a.as_integer_set(), b.as_integer_set()) else { return false };
    (a.dims, a.symbols, a.constraints.len()) == (b.dims, b.symbols, b.constraints.len())
        && a.constraints.iter().zip(&b.constraints).all(|((ours, is_equality), (theirs, is_also_equality))| {
            is_equality == is_also_equality && same_sum(ours, theirs, a.dims)
        })
}

/// With each sum added up from the left, as a parser does. That may simplify it further.
fn as_read_back(expr: &AffineExpr) -> AffineExpr {
    let AffineExpr::Binary(op, sides) = expr else { return expr.clone() };
    let (lhs, rhs) = &**sides;
    match op {
        AffineOp::Add => with_terms_added(as_read_back(lhs), rhs),
        _ => AffineExpr::binary(*op, as_read_back(lhs), as_read_back(rhs)),
    }
}

fn with_terms_added(sum: AffineExpr, terms: &AffineExpr) -> AffineExpr {
    match terms.as_binary(AffineOp::Add) {
        Some((first, rest)) => with_terms_added(with_terms_added(sum, first), rest),
        None => AffineExpr::binary(AffineOp::Add, sum, as_read_back(terms)),
    }
}

fn map_of<'a>(op: Op<'a>, name: Name) -> Option<&'a AffineMap> {
    op.attr(name)?.as_affine_map()
}

fn operands_outside<'a>(op: Op<'a>, maps: &[(Name, Range<usize>)]) -> Vec<Value<'a>> {
    let is_outside = |position: &usize| maps.iter().all(|(_, inputs)| !inputs.contains(position));
    (0..op.operands().len()).filter(is_outside).map(|position| op.operand(position)).collect()
}

fn input_position(map: &AffineMap, leaf: &AffineExpr) -> Option<usize> {
    match *leaf {
        AffineExpr::Dim(dim) => Some(dim as usize),
        AffineExpr::Symbol(symbol) => Some(map.dims as usize + symbol as usize),
        _ => None,
    }
}

/// The values that the map's results mention, each once.
fn mentioned<'a>(map: &AffineMap, inputs: &Values<'a>) -> Vec<Value<'a>> {
    let mut values = Vec::new();
    for result in &map.results {
        result.any(&mut |expr| {
            if let Some(value) = input_position(map, expr).and_then(|position| inputs.get(position))
                && !values.contains(&value)
            {
                values.push(value);
            }
            false
        });
    }
    values
}

/// Each result of the map, over inputs that are numbered by their place in `numbered`.
fn sums<K: Copy + PartialEq>(map: &AffineMap, inputs: &[Option<K>], numbered: &mut Vec<Option<K>>) -> Vec<Sum> {
    let mut renumber = |leaf: &AffineExpr| {
        let Some(position) = input_position(map, leaf) else { return leaf.clone() };
        let input = inputs.get(position).copied().flatten();
        let number = numbered.iter().position(|known| *known == input).unwrap_or(numbered.len());
        if number == numbered.len() {
            numbered.push(input);
        }
        AffineExpr::Symbol(number as u32)
    };
    map.results.iter().map(|result| sum_of(&result.map_leaves(&mut renumber))).collect()
}

fn sum_of(expr: &AffineExpr) -> Sum {
    let mut sum = Sum::new();
    add_terms(expr, 1, &mut sum);
    sum.retain(|_, factor| *factor != 0);
    sum
}

/// Adds `expr * factor`. An index wraps, so the factors do too.
fn add_terms(expr: &AffineExpr, factor: i64, sum: &mut Sum) {
    let (term, factor) = match expr {
        AffineExpr::Constant(value) => (Term::One, factor.wrapping_mul(*value)),
        AffineExpr::Dim(input) | AffineExpr::Symbol(input) => (Term::Input(*input), factor),
        AffineExpr::Binary(op, sides) => match (op, &**sides) {
            (AffineOp::Add, (lhs, rhs)) => {
                add_terms(lhs, factor, sum);
                return add_terms(rhs, factor, sum);
            }
            (AffineOp::Mul, (lhs, AffineExpr::Constant(scale))) => {
                return add_terms(lhs, factor.wrapping_mul(*scale), sum);
            }
            (_, (lhs, rhs)) => {
                let mut sides = [sum_of(lhs), sum_of(rhs)];
                if *op == AffineOp::Mul {
                    sides.sort();
                }
                let [lhs, rhs] = sides;
                (Term::Binary(*op, lhs, rhs), factor)
            }
        },
    };
    let total = sum.entry(term).or_default();
    *total = total.wrapping_add(factor);
}
