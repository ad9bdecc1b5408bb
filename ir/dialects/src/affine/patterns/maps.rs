//! Patterns of the ops that apply one map.

use mlir_core::def::{Dialect, Traits};
use mlir_core::{AffineExpr, AffineMap, Name, Op, Values};
use mlir_passes::{OpRules, Rewriter, require};

use crate::affine::support::applied::Applied;
use crate::affine::support::scope::{is_symbol, loop_of};
use crate::affine::views::{ACCESSES, Apply, map_of};
use crate::common::affine_sum::{Sum, Term, has_constant_factors, simplify};

pub(super) fn attach(dialect: &mut Dialect) {
    dialect.extend(Apply::NAME).pattern("SimplifyAffineOp", |op, rw| compose(op, "mapOperands", rw));
    for name in ["affine.min", "affine.max"] {
        dialect
            .extend(name)
            .pattern("CanonicalizeSingleResultAffineMinMaxOp", single_result)
            .pattern("DeduplicateAffineMinMaxExpressions", drop_repeated_results)
            .pattern("MergeAffineMinMaxOp", merge_nested)
            .pattern("SimplifyAffineOp", |op, rw| compose(op, "operands", rw))
            .pattern("CanonicalizeAffineMinMaxOpExprAndTermOrder", sort_results);
    }
    for name in ACCESSES {
        dialect.extend(name).pattern("SimplifyAffineOp", |op, rw| compose(op, "indices", rw));
    }
}

/// `load m[apply(i + 1) + %c2] -> load m[i + 3]`, where `group` names the inputs of the op's map
fn compose(op: Op, group: Name, rw: &mut Rewriter) -> Option<()> {
    let map = map_of(op, "map")?;
    let inputs = op.group(group);
    require(!takes_plain_counters(op, map, &inputs))?;
    let old = Applied::new(map, inputs)?;
    let new = old.composed(op)?.tidied(op).within_loops();
    // Only the verifiers of accesses ask what the inputs are.
    require(new != old && (op.has(Traits::PURE) || new.has_valid_inputs(op)))?;
    rw.like(op).attr("map", new.attr()).group(group, new.ids()).replace(op)
}

/// Most accesses are by distinct loop counters alone, which leaves nothing to do.
fn takes_plain_counters(op: Op, map: &AffineMap, inputs: &Values) -> bool {
    map.is_identity()
        && map.symbols == 0
        && inputs.clone().enumerate().all(|(index, input)| {
            let is_counter = loop_of(input).is_some() && is_symbol(input, op) == Some(false);
            is_counter && inputs.slice(0..index).all(|earlier| earlier != input)
        })
}

/// Gives a `min` or `max` another map and inputs, unless they are the same.
fn replace_map<'a>(op: Op<'a>, new: Applied<'a>, rw: &mut Rewriter) -> Option<()> {
    require(new != Applied::of(op)?)?;
    rw.like(op).attr("map", new.attr()).group("operands", new.ids()).replace(op)
}

/// `min(a) -> apply(a)`
fn single_result(op: Op, rw: &mut Rewriter) -> Option<()> {
    require(map_of(op, "map")?.results.len() == 1)?;
    require(Applied::of(op)?.tidied(op).checked().is_some())?;
    rw.op(Apply::NAME).attr("map", op.attr("map").cloned()).operands(op.operands()).replace(op)
}

/// `min(a, b, a) -> min(a, b)`
fn drop_repeated_results(op: Op, rw: &mut Rewriter) -> Option<()> {
    replace_map(op, Applied::of(op)?.deduplicated(), rw)
}

/// `min(min(a, b), c) -> min(c, a, b)`
fn merge_nested(op: Op, rw: &mut Rewriter) -> Option<()> {
    let old = Applied::of(op)?;
    let nested = |result: &AffineExpr| old.value(result)?.defined_by(op.name()).filter(|inner| *inner != op);
    let mut new = old.clone();
    new.results.retain(|result| nested(result).is_none());
    for inner in old.results.iter().filter_map(nested) {
        let results = new.import(&Applied::of(inner)?);
        new.results.extend(results);
        require(new.fits())?;
    }
    replace_map(op, new, rw)
}

/// `min(d0, d1) -> min(d1, d0)`: linear results go in the order of their coefficients, so that equal ops look the same
fn sort_results(op: Op, rw: &mut Rewriter) -> Option<()> {
    let mut new = Applied::of(op)?;
    let dims = (0..new.dims.len() as u32).map(Term::Dim);
    let symbols = (0..new.symbols.len() as u32).map(Term::Symbol);
    let terms = dims.chain(symbols).chain([Term::One]);

    let mut rows: Vec<(Vec<i64>, &AffineExpr)> = Vec::new();
    for result in &new.results {
        require(has_constant_factors(result))?;
        let sum = Sum::of_linear(result)?;
        rows.push((terms.clone().map(|term| sum.coefficient(term)).collect(), result));
    }
    require(!rows.is_sorted_by_key(|(coefficients, _)| coefficients))?;
    rows.sort_by(|(these, _), (those, _)| these.cmp(those));
    new.results = rows.into_iter().map(|(_, result)| simplify(result)).collect();
    replace_map(op, new, rw)
}
