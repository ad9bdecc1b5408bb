//! Removes the chains of casts that a partial conversion leaves, where they end at the types that they began with.

use mlir_core::{Op, OpId};
use rustc_hash::FxHashSet;

use crate::{Editor, PassError};

const CAST: &str = "builtin.unrealized_conversion_cast";

pub(super) fn run(editor: &mut Editor, root: OpId) -> Result<(), PassError> {
    let mut casts = editor.ops_within(root);
    casts.retain(|&op| op != root && editor.op(op).is(CAST) && editor.may_move(op));
    for &id in &casts {
        editor.check_cancelled()?;
        if let Some(start) = start_of_round_trip(editor.op(id)) {
            let inputs = start.operands().ids();
            editor.note_replaced(id, None);
            editor.replace(id, &inputs);
        }
    }
    casts.retain(|&op| editor.op(op).block().is_some());
    erase_unneeded(editor, casts);
    Ok(())
}

/// The cast, this one or one that feeds it, whose inputs have this one's result types.
fn start_of_round_trip(cast: Op<'_>) -> Option<Op<'_>> {
    // In a graph region, casts may form a cycle.
    let mut seen = FxHashSet::default();
    let mut chain = std::iter::successors(Some(cast), |&cast| feeding_cast(cast)).take_while(|op| seen.insert(op.id));
    let start = chain.find(|start| start.operands().types().eq(cast.results().types()))?;
    start.operands().all(|input| input.defining_op() != Some(cast)).then_some(start)
}

/// Erases the casts that only other such casts use.
fn erase_unneeded(editor: &mut Editor, casts: Vec<OpId>) {
    let mut dead: FxHashSet<OpId> = casts.iter().copied().collect();
    let is_needed = |op: &Op| op.results().flat_map(|result| result.uses()).any(|found| !dead.contains(&found.op.id));
    let mut live: Vec<Op> = casts.iter().map(|&op| editor.op(op)).filter(is_needed).collect();
    while let Some(op) = live.pop() {
        if dead.remove(&op.id) {
            live.extend(op.operands().filter_map(|input| input.defining_op()));
        }
    }
    for op in casts.into_iter().filter(|op| dead.contains(op)) {
        editor.erase(op);
    }
}

fn feeding_cast(cast: Op<'_>) -> Option<Op<'_>> {
    cast.operands().get(0)?.defined_by(CAST).filter(|earlier| earlier.results().eq(cast.operands()))
}
