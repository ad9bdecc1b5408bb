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
        let (cast, mut seen) = (editor.op(id), FxHashSet::default());
        let mut chain =
            std::iter::successors(Some(cast), |&cast| feeding_cast(cast)).take_while(|op| seen.insert(op.id));
        let start = chain.find(|start| start.operands().types().eq(cast.results().types()));
        if let Some(start) = start.filter(|start| start.operands().all(|input| input.defining_op() != Some(cast))) {
            let inputs = start.operands().ids();
            editor.note_replaced(id, None);
            editor.replace(id, &inputs);
        }
    }
    casts.retain(|&op| editor.op(op).block().is_some());
    let mut dead: FxHashSet<OpId> = casts.iter().copied().collect();
    let is_needed = |op: &Op| op.results().flat_map(|result| result.uses()).any(|found| !dead.contains(&found.op.id));
    let mut live: Vec<Op> = casts.iter().map(|&op| editor.op(op)).filter(is_needed).collect();
    while let Some(op) = live.pop() {
        if dead.remove(&op.id) {
            live.extend(op.operands().filter_map(|input| input.defining_op()));
        }
    }
    casts.into_iter().filter(|op| dead.contains(op)).for_each(|op| editor.erase(op));
    Ok(())
}

fn feeding_cast(cast: Op<'_>) -> Option<Op<'_>> {
    cast.operands().get(0)?.defined_by(CAST).filter(|earlier| earlier.results().eq(cast.operands()))
}
