//! Moves pure ops out of the loops that they do not depend on.

use mlir_core::def::Traits;
use mlir_core::{Op, OpId, Position};

use crate::greedy::post_order;
use crate::{Editor, LOOP, PassError, is_effect_free, is_speculatable};

pub(super) fn run(editor: &mut Editor, root: OpId) -> Result<(), PassError> {
    let mut ops = Vec::new();
    post_order(editor.op(root), &mut ops);
    ops.retain(|&op| op != root && editor.op(op).has_tag(LOOP) && !editor.op(op).has(Traits::ISOLATED));
    for the_loop in ops {
        editor.check_cancelled()?;
        let body: Vec<OpId> = editor.op(the_loop).regions().flat_map(|region| region.ops()).map(|op| op.id).collect();
        for op in body {
            if is_invariant(editor.op(op), editor.op(the_loop)) && editor.may_move(op) {
                editor.move_op(op, Position::Before(the_loop));
            }
        }
    }
    Ok(())
}

fn is_invariant(op: Op, the_loop: Op) -> bool {
    let mut invariant = !op.has(Traits::TERMINATOR) && is_effect_free(op) && is_speculatable(op);
    op.walk(&mut |user| {
        let mut owners = user.operands().filter_map(|operand| operand.block()?.parent());
        invariant = invariant && owners.all(|owner| op.contains(owner) || !the_loop.contains(owner));
    });
    invariant
}
