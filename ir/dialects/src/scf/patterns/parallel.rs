//! Canonicalization patterns of `scf.parallel`.

use mlir_core::def::Dialect;
use mlir_core::{Op, Position, Type};
use mlir_passes::{OpRules, Rewriter, require};

use crate::scf::support::{Comparison, Trips, build_parallel, only_op, reduce_once, trips};
use crate::scf::views::{Dimension, Parallel};

pub(super) fn attach(dialect: &mut Dialect) {
    dialect
        .extend(Parallel::NAME)
        .pattern("ParallelOpSingleOrZeroIterationDimsFolder", drop_single_dimensions)
        .pattern("MergeNestedParallelLoops", merge_nested);
}

fn dimensions(parallel: Parallel<'_>) -> impl Iterator<Item = Dimension<'_>> {
    (0..parallel.counters().len()).map(move |index| parallel.dimension(index))
}

fn drop_single_dimensions(op: Op, rw: &mut Rewriter) -> Option<()> {
    let parallel = Parallel(op);
    require(parallel.has_all_bounds())?;
    let body = parallel.body().entry()?;
    let counts: Vec<_> = dimensions(parallel).map(|dimension| trips(dimension, Comparison::Signed)).collect();

    // `parallel (i, j) = (0, 0) to (0, n) init (x) {…} -> x`
    if counts.contains(&Some(Trips::Zero)) {
        return rw.replace(op, parallel.inits());
    }
    require(counts.contains(&Some(Trips::One)))?;
    let kept: Vec<usize> = (0..counts.len()).filter(|&index| counts[index] != Some(Trips::One)).collect();
    let mut counters = parallel.lower_bounds().ids();

    // `parallel (i) = (0) to (1) { f(i) } -> f(0)`
    if kept.is_empty() {
        rw.inline_block(body, Position::Before(op.id), counters);
        let totals = reduce_once(parallel, &parallel.inits().ids(), Position::Before(op.id), rw)?;
        return rw.replace(op, totals);
    }

    // `parallel (i, j) = (0, 0) to (1, n) { f(i, j) } -> parallel (j) = (0) to (n) { f(0, j) }`
    let kept_dimensions: Vec<Dimension> = kept.iter().map(|&index| parallel.dimension(index)).collect();
    let new =
        build_parallel(&kept_dimensions, rw).group("initVals", parallel.inits()).results(op.results().types()).build();
    let new_body = rw.new_block(new.regions[0], kept.iter().map(|_| Type::INDEX));
    for (&index, counter) in kept.iter().zip(new_body.args) {
        counters[index] = counter;
    }
    rw.inline_block(body, Position::End(new_body.id), counters);
    rw.replace(op, new.results)
}

/// `parallel (i) { parallel (j) {x} } -> parallel (i, j) {x}`
fn merge_nested(op: Op, rw: &mut Rewriter) -> Option<()> {
    let outer = Parallel(op);
    let inner = Parallel::of(only_op(outer.body())?)?;
    require(outer.has_all_bounds() && inner.has_all_bounds())?;
    require(outer.results().is_empty() && inner.results().is_empty())?;
    require(inner.operands().all(|bound| bound.block() != outer.body().entry()))?;

    let all_dimensions: Vec<Dimension> = dimensions(outer).chain(dimensions(inner)).collect();
    let merged = build_parallel(&all_dimensions, rw).build();
    let body = rw.new_block(merged.regions[0], outer.counters().types().chain(inner.counters().types()));
    let (outer_counters, inner_counters) = body.args.split_at(outer.counters().len());
    for (old, &new) in outer.counters().zip(outer_counters) {
        rw.replace_uses(old, new);
    }
    rw.inline_block(inner.body().entry()?, Position::End(body.id), inner_counters.iter().copied());
    rw.erase(op)
}
