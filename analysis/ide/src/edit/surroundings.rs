//! Chooses what to copy along with a selection, so that a local rewrite in a huge function stays quick.
//!
//! Left out are only other functions, and ops with no effects that are far from the selection in the flow of data.

use mlir_core::def::Traits;
use mlir_core::{Key, Op, OpId, RegionId, Value};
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
    let mut thinned = Thinned::default();
    let span = selected
        .iter()
        .map(|&op| document.span_of(op))
        .filter(|span| !span.is_empty())
        .reduce(Span::to)
        .unwrap_or_default();
    // Whether a symbol can go depends on all its uses.
    if selected.iter().any(|op| op.symbol_name().is_some() || op.block().is_none()) {
        return thinned;
    }
    let mut parents: Vec<Op> = selected.iter().filter_map(|op| op.parent()).collect();
    parents.dedup();
    let (mut kept, mut bodies) = (selected.to_vec(), Vec::new());
    // A callee is copied whole, even if it holds the selection.
    let named: FxHashSet<Op> = document.symbols_named_in(view, span).into_iter().map(|(op, _)| view.op(op)).collect();
    let is_named = |op: Op| std::iter::once(op).chain(op.ancestors()).any(|own| named.contains(&own));
    for owner in parents.iter().flat_map(|parent| std::iter::once(*parent).chain(parent.ancestors())) {
        let is_large = owner.has(Traits::SYMBOL_TABLE) || document.span_of(owner).len() > SMALL.max(2 * span.len());
        let is_large = is_large && !is_named(owner);
        if let Some(block) =
            owner.region(0).only_block().filter(|_| is_large && owner.regions().len() == 1 && !bodies.contains(&owner))
        {
            thinned.insert(owner.region(0).key(), Vec::new());
            kept.extend(block.last_op().filter(|last| last.def().might_have(Traits::TERMINATOR)));
            bodies.push(owner);
        }
    }
    let near = neighbours(document, view, selected, &bodies);
    let extent = near
        .iter()
        .filter(|op| !op.has(Traits::CONSTANT_LIKE))
        .map(|&op| document.span_of(op))
        .filter(|span| !span.is_empty());
    let extent = extent.fold(span, |all, own| Span::new(all.start.min(own.start), all.end.max(own.end)));
    let is_between = |op: &Op| {
        (op.symbol_name().is_none() || doubtful_definition(*op).is_some())
            && !mlir_passes::is_effect_free(*op)
            && op.parent_region().is_some_and(|region| thinned.contains_key(&region.key()))
    };
    kept.extend(document.ops_in(extent).map(|(op, _)| view.op(op)).filter(is_between).collect::<Vec<_>>());
    // Some patterns ask whether an op is the last before the terminator.
    let is_code = |op: &Op| !op.parent_def().is_some_and(|parent| parent.has(Traits::SYMBOL_TABLE));
    let around = parents.iter().flat_map(|parent| std::iter::once(*parent).chain(parent.ancestors()));
    kept.extend(around.chain(selected.iter().copied()).filter(is_code).filter_map(Op::next));
    kept.extend(near.into_iter().chain(named));
    for op in kept.into_iter().flat_map(|op| std::iter::once(op).chain(op.ancestors())) {
        op.parent_region()
            .and_then(|region| thinned.get_mut(&region.key()))
            .into_iter()
            .for_each(|ops| ops.push(op.key()));
    }
    thinned.values_mut().for_each(|ops| ops.sort_unstable());
    thinned
}

/// The ops that the selection's operands come from, and the users of its results and of the buffers that it uses.
fn neighbours<'v>(document: &Document, view: &'v View, selected: &[Op<'v>], bodies: &[Op]) -> Vec<Op<'v>> {
    let (mut seen, mut frontier, mut watched) = (FxHashSet::default(), Vec::new(), FxHashSet::default());
    selected.iter().for_each(|op| op.walk(&mut |op| frontier.push(op)));
    watched.extend(selected.iter().flat_map(|op| op.results()).map(Value::key));
    for _ in 0..DEPTH {
        let operands: Vec<Value> = frontier.drain(..).flat_map(Op::operands).collect();
        watched.extend(operands.iter().filter(|value| value.ty().storage_width().is_none()).map(|value| value.key()));
        frontier.extend(operands.into_iter().filter_map(Value::defining_op).filter(|op| seen.insert(*op)));
    }
    // Only a thinned region that can see those values needs its users found.
    let function = selected
        .iter()
        .flat_map(|op| op.ancestors().take_while(|op| !op.has(Traits::ISOLATED)).last().unwrap_or(*op).parent());
    let mut searched: Vec<Op> = function.collect();
    searched.dedup();
    searched.retain(|function| bodies.iter().any(|body| function.contains(*body)));
    let segments: FxHashSet<u32> = watched.iter().map(|value| value.segment).collect();
    for (key, event) in searched.into_iter().flat_map(|function| document.events_in(document.span_of(function))) {
        let EventKind::Use { value, user, .. } = event.kind else { continue };
        let segment = view.segment(key.segment);
        if document.parse.target(key).is_some_and(|_| segments.contains(&document.parse.definition(key).segment))
            && watched.contains(&segment.value(value).key())
        {
            seen.insert(segment.op(user));
        }
    }
    seen.into_iter().collect()
}
