//! Replaces each value that constant propagation proves constant.

use mlir_core::def::Traits;
use mlir_core::{BlockId, OpId, ValueId};

use super::propagation::{Facts, propagate};
use crate::greedy::ConstantPool;
use crate::{Editor, PassError, is_removable};

pub(super) fn run(editor: &mut Editor, root: OpId) -> Result<(), PassError> {
    let facts = propagate(editor, root)?;
    let mut pool = ConstantPool::default();
    let mut pending = Vec::new();
    // Constants are created in upstream's order: blocks as a stack, each region's first on top.
    let enqueue = |editor: &Editor, op: OpId, pending: &mut Vec<BlockId>| {
        for region in editor.op(op).regions() {
            let start = pending.len();
            pending.extend(region.blocks().map(|block| block.id));
            pending[start..].reverse();
        }
    };
    enqueue(editor, root, &mut pending);
    while let Some(block) = pending.pop() {
        let ops: Vec<OpId> = editor.ir.block(block).ops().map(|op| op.id).collect();
        for op in ops {
            let is_kept =
                !editor.may_change(op) || (editor.has_selection() && editor.op(op).has(Traits::CONSTANT_LIKE));
            let results = editor.op(op).results().ids();
            let mut replaced = 0;
            for &result in &results {
                if !is_kept && replace(editor, &facts, &mut pool, result, op) {
                    replaced += 1;
                }
            }
            if replaced > 0 && replaced == results.len() && is_removable(editor.op(op)) && editor.may_move(op) {
                editor.note_replaced(op, None);
                editor.erase(op);
            } else {
                enqueue(editor, op, &mut pending);
            }
        }
        if let Some(first) = editor.ir.block(block).first_op().map(|op| op.id)
            && editor.may_change_arguments(block)
        {
            for arg in editor.ir.block(block).args().ids() {
                replace(editor, &facts, &mut pool, arg, first);
            }
        }
    }
    Ok(())
}

fn replace(editor: &mut Editor, facts: &Facts, pool: &mut ConstantPool, value: ValueId, place: OpId) -> bool {
    let ty = editor.ir.value(value).ty();
    let Some((attr, dialect)) = facts.constant(value) else { return false };
    let Some(constant) = pool.get(editor, place, dialect, attr.clone(), ty) else { return false };
    editor.replace_uses(value, constant);
    true
}
