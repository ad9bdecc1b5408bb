//! Chooses what to copy along with a selection, so that a local rewrite in a huge function stays quick.
//!
//! A large region around the selection is *thinned*: only some of its ops are copied. Left out are only other functions,
//! and ops with no effects that are far from the selection in the flow of data.

use mlir_core::def::Traits;
use mlir_core::{Key, Op, OpId, RegionId, Value, ValueId};
use mlir_syntax::{EventKind, Span, View};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Document;
use crate::locate::doubtful_definition;

/// How many definitions back a pattern may look.
const DEPTH: usize = 4;
/// A function with less text than this is copied whole.
const SMALL: u32 = 1 << 15;

type Thinned = FxHashMap<Key<RegionId>, Vec<Key<OpId>>>;

/// The regions around the selection, each with the ops of it to copy.
pub(super) fn of(document: &Document, view: &View, selected: &[Op]) -> Thinned {
    // Whether a symbol can go depends on all its uses.
    if selected.iter().any(|op| op.symbol_name().is_some() || op.block().is_none()) {
        return Thinned::default();
    }
    let span = spans(document, selected.iter().copied()).reduce(Span::to).unwrap_or_default();
    let mut parents: Vec<Op> = selected.iter().filter_map(|op| op.parent()).collect();
    parents.dedup();
    let around: Vec<Op> = parents.into_iter().flat_map(with_ancestors).collect();
    let callees: FxHashSet<Op> = document.symbols_named_in(view, span).into_iter().map(|(op, _)| view.op(op)).collect();

    let mut thinned = Thinned::default();
    let mut thinned_ops = Vec::new();
    let mut kept = selected.to_vec();
    for &owner in &around {
        let is_large = owner.has(Traits::SYMBOL_TABLE) || document.span_of(owner).len() > SMALL.max(2 * span.len());
        // A callee is copied whole, even if it holds the selection.
        let is_in_callee = with_ancestors(owner).any(|op| callees.contains(&op));
        if !is_large || is_in_callee || owner.regions().len() != 1 || thinned_ops.contains(&owner) {
            continue;
        }
        let Some(block) = owner.body().only_block() else { continue };
        thinned.insert(owner.body().key(), Vec::new());
        thinned_ops.push(owner);
        kept.extend(block.last_op().filter(|last| last.def().might_have(Traits::TERMINATOR)));
    }

    // A rewrite may move a read or a write past anything between those ops, so what has effects there is needed too.
    let near = neighbours(document, view, selected, &thinned_ops);
    let near_spans = spans(document, near.iter().copied().filter(|op| !op.has(Traits::CONSTANT_LIKE)));
    let extent = near_spans.fold(span, |all, own| Span::new(all.start.min(own.start), all.end.max(own.end)));
    let is_in_thinned = |op: Op| op.parent_region().is_some_and(|region| thinned.contains_key(&region.key()));
    let is_symbol = |op: Op| op.symbol_name().is_some() && doubtful_definition(op).is_none();
    let between = document.ops_in(extent).map(|(op, _)| view.op(op));
    kept.extend(between.filter(|&op| !is_symbol(op) && !mlir_passes::is_effect_free(op) && is_in_thinned(op)));

    // Some patterns ask whether an op is the last before the terminator.
    let is_code = |op: &&Op| !op.parent_def().is_some_and(|parent| parent.has(Traits::SYMBOL_TABLE));
    kept.extend(around.iter().chain(selected).filter(is_code).filter_map(|op| op.next()));
    kept.extend(near.into_iter().chain(callees));

    for op in kept.into_iter().flat_map(with_ancestors) {
        if let Some(ops) = op.parent_region().and_then(|region| thinned.get_mut(&region.key())) {
            ops.push(op.key());
        }
    }
    for ops in thinned.values_mut() {
        ops.sort_unstable();
    }
    thinned
}

fn with_ancestors(op: Op) -> impl Iterator<Item = Op> {
    std::iter::once(op).chain(op.ancestors())
}

/// Of those that the text does not merely imply.
fn spans<'v>(document: &Document, ops: impl Iterator<Item = Op<'v>>) -> impl Iterator<Item = Span> {
    ops.map(|op| document.span_of(op)).filter(|span| !span.is_empty())
}

/// The ops that the selection's operands come from, and the users of its results and of the buffers that it uses.
fn neighbours<'v>(document: &Document, view: &'v View, selected: &[Op<'v>], thinned_ops: &[Op]) -> Vec<Op<'v>> {
    let mut near = FxHashSet::default();
    let mut watched: FxHashSet<Key<ValueId>> = selected.iter().flat_map(|op| op.results()).map(Value::key).collect();
    let mut frontier = Vec::new();
    for op in selected {
        op.walk(&mut |inner| frontier.push(inner));
    }
    for _ in 0..DEPTH {
        let operands: Vec<Value> = frontier.drain(..).flat_map(Op::operands).collect();
        let is_no_number = |value: &&Value| value.ty().storage_width().is_none();
        watched.extend(operands.iter().filter(is_no_number).map(|value| value.key()));
        frontier.extend(operands.into_iter().filter_map(Value::defining_op).filter(|op| near.insert(*op)));
    }

    // Only a thinned region that can see those values needs its users found.
    let isolated_around =
        |op: &Op<'v>| op.ancestors().take_while(|op| !op.has(Traits::ISOLATED)).last().unwrap_or(*op).parent();
    let mut searched: Vec<Op> = selected.iter().filter_map(isolated_around).collect();
    searched.dedup();
    searched.retain(|function| thinned_ops.iter().any(|thinned| function.contains(*thinned)));

    // The segment of a definition is much quicker to find than its value.
    let watched_segments: FxHashSet<u32> = watched.iter().map(|value| value.segment).collect();
    for (key, event) in searched.into_iter().flat_map(|function| document.events_in(document.span_of(function))) {
        let EventKind::Use { value, user, .. } = event.kind else { continue };
        let segment = view.segment(key.segment);
        if document.parse.target(key).is_some()
            && watched_segments.contains(&document.parse.definition(key).segment)
            && watched.contains(&segment.value(value).key())
        {
            near.insert(segment.op(user));
        }
    }
    near.into_iter().collect()
}
