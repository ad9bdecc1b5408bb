//! Removes what the worklist cannot: unreachable blocks, and values that only keep each other alive.

use mlir_core::{Block, BlockId, Op, OpId, Region, RegionId, Value, ValueOrigin};
use rustc_hash::FxHashSet;

use crate::rewrite::{Marks, passed_operands, passed_value};
use crate::{Editor, is_removable};

pub(super) fn erase_unreachable_blocks(editor: &mut Editor, region: RegionId) -> bool {
    let mut doomed = Vec::new();
    find_unreachable(editor, editor.ir.region(region), &mut doomed);
    for &block in &doomed {
        editor.erase_block(block);
    }
    !doomed.is_empty()
}

fn find_unreachable(editor: &Editor, region: Region, doomed: &mut Vec<BlockId>) {
    if region.blocks().nth(1).is_some() {
        let mut reached = FxHashSet::default();
        let mut pending = Vec::from_iter(region.entry());
        while let Some(block) = pending.pop() {
            if reached.insert(block.id) {
                pending.extend(block.successors());
            }
        }
        // One that has to stay may refer to any of the others.
        let unreachable = region.blocks().map(|block| block.id).filter(|block| !reached.contains(block));
        if unreachable.clone().all(|block| editor.may_move_block(block)) {
            doomed.extend(unreachable);
        }
    }
    for inner in region.ops().flat_map(Op::regions) {
        find_unreachable(editor, inner, doomed);
    }
}

pub(super) fn erase_dead_values(editor: &mut Editor, region: RegionId) -> bool {
    let mut live = std::mem::take(&mut editor.marks);
    live.reset(editor.ir.value_count());
    let mut liveness = Liveness { editor, live, pending: Vec::new(), ops: Vec::new(), blocks: Vec::new() };
    liveness.visit(editor.ir.region(region));
    let Liveness { live, mut ops, blocks, .. } = liveness;
    ops.retain(|&op| !editor.op(op).results().any(|result| live.contains(result.id)));
    let mut changed = !ops.is_empty();
    for op in ops.into_iter().rev() {
        editor.erase(op);
    }
    for block in blocks {
        for (index, arg) in editor.ir.block(block).args().ids().into_iter().enumerate().rev() {
            if !live.contains(arg) {
                editor.remove_passed_argument(block, index);
                changed = true;
            }
        }
    }
    editor.marks = live;
    changed
}

struct Liveness<'a> {
    editor: &'a Editor<'a>,
    live: Marks,
    pending: Vec<Value<'a>>,
    /// The ops and blocks that go, or lose arguments, unless those values are live.
    ops: Vec<OpId>,
    blocks: Vec<BlockId>,
}

impl<'a> Liveness<'a> {
    fn visit(&mut self, region: Region<'a>) {
        for block in region.blocks() {
            if self.may_lose_arguments(block) {
                self.blocks.push(block.id);
            } else {
                for arg in block.args() {
                    self.mark(arg);
                }
            }
            for op in block.ops() {
                if is_removable(op) && self.editor.may_move(op.id) {
                    self.ops.push(op.id);
                } else {
                    self.mark_needed_operands(op);
                }
                for inner in op.regions() {
                    self.visit(inner);
                }
            }
        }
    }

    fn may_lose_arguments(&self, block: Block) -> bool {
        let editable =
            |branch: Op, index| passed_operands(branch, index).is_some() && self.editor.may_change(branch.id);
        !block.args().is_empty()
            && !block.is_entry()
            && self.editor.may_change_arguments(block.id)
            && block.uses().all(|branch| editable(branch.op, branch.index))
    }

    /// What a branch passes on is needed only if the argument is.
    fn mark_needed_operands(&mut self, op: Op<'a>) {
        let mut needed_from = 0;
        let mut passed: Vec<_> = (0..op.successors().len()).filter_map(|index| passed_operands(op, index)).collect();
        passed.sort_by_key(|range| range.start);
        for range in passed {
            for operand in op.operands().slice(needed_from..range.start) {
                self.mark(operand);
            }
            needed_from = needed_from.max(range.end);
        }
        for operand in op.operands().after(needed_from) {
            self.mark(operand);
        }
    }

    fn mark(&mut self, value: Value<'a>) {
        self.pending.push(value);
        while let Some(value) = self.pending.pop() {
            if !self.live.insert(value.id) {
                continue;
            }
            match value.origin() {
                ValueOrigin::Result(op, _) if op.successors().len() == 0 => self.pending.extend(op.operands()),
                ValueOrigin::Argument(block, index) => {
                    self.pending.extend(block.uses().filter_map(|branch| passed_value(branch, index)))
                }
                _ => {}
            }
        }
    }
}
