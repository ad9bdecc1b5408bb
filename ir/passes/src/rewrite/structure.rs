//! Moves and copies ops and blocks.

use mlir_core::{BlockId, Instantiation, OpId, Position, RegionId, Template, ValueId};

use super::Editor;

impl Editor<'_> {
    pub fn move_op(&mut self, op: OpId, position: Position) {
        self.step_cursor_past(op);
        self.ir.insert(op, position);
        self.changed(op);
    }

    /// Moves the block's ops to `position`, with `arguments` in place of its own, and erases it.
    pub fn inline_block(&mut self, block: BlockId, position: Position, arguments: &[ValueId]) {
        for (old, &new) in self.ir.block(block).args().ids().into_iter().zip(arguments) {
            self.replace_uses(old, new);
        }
        let Some(position) = self.anchored(position) else { return };
        while let Some(op) = self.ir.block(block).first_op() {
            let op = op.id;
            self.ir.insert(op, position);
            self.changed(op);
        }
        self.ir.detach_block(block);
    }

    /// Moves all blocks of `from` into another region, before one of its blocks or at its end.
    pub fn move_blocks(&mut self, from: RegionId, into: RegionId, before: Option<BlockId>) {
        if from == into {
            return;
        }
        while let Some(block) = self.ir.region(from).entry() {
            self.ir.insert_block(block.id, into, before);
        }
    }

    pub fn swap_regions(&mut self, a: RegionId, b: RegionId) {
        let spare = self.ir.create_region();
        self.move_blocks(a, spare, None);
        self.move_blocks(b, a, None);
        self.move_blocks(spare, b, None);
    }

    /// Moves `first` and the ops after it into a new block, which follows theirs.
    pub fn split_block(&mut self, first: OpId) -> BlockId {
        let tail = self.ir.create_block();
        let Some((block, region)) = self.op(first).block().and_then(|block| Some((block, block.region()?))) else {
            return tail;
        };
        let head = block.id;
        let region = region.id;
        let next = block.next().map(|next| next.id);
        self.ir.insert_block(tail, region, next);
        while let Some(op) = self.ir.block(head).last_op().map(|op| op.id) {
            self.ir.insert(op, Position::Start(tail));
            self.changed(op);
            if op == first {
                break;
            }
        }
        tail
    }

    /// Copies the ops to the cursor, and returns the copies. Each substitution replaces a value that they use.
    pub fn clone_ops(&mut self, ops: &[OpId], substitutions: &[(ValueId, ValueId)]) -> Vec<OpId> {
        let template = Template::of_ops(ops.iter().map(|&op| self.op(op)));
        let scratch = self.ir.create_region();
        self.instantiate(&template, scratch, substitutions);
        let copies: Vec<OpId> = self.ir.region(scratch).ops().map(|op| op.id).collect();
        let Some(cursor) = self.cursor else { return copies };
        for &copy in &copies {
            self.ir.insert(copy, cursor);
            self.ir.op(copy).walk(&mut |op| self.worklist.add(self.ir, op.id));
        }
        copies
    }

    /// Copies the blocks of `from` to the end of `into`. A block argument that has a substitution is left out.
    pub fn clone_region(&mut self, from: RegionId, into: RegionId, substitutions: &[(ValueId, ValueId)]) {
        self.instantiate(&Template::of_region(self.ir.region(from)), into, substitutions);
    }

    pub(crate) fn instantiate(&mut self, template: &Template, into: RegionId, substitutions: &[(ValueId, ValueId)]) {
        let copy = template.instantiate(self.ir, into, substitutions);
        if self.worklist.scope.is_some() {
            for (_, op) in copy.ops() {
                self.changed(op);
            }
        }
        self.note_copy(&copy);
    }

    fn note_copy(&mut self, instantiation: &Instantiation) {
        let Some(journal) = &mut self.journal else { return };
        for (original, copy) in instantiation.ops() {
            journal.cloned_ops.push((original, copy));
            let original = self.ir.op(original);
            let copy = self.ir.op(copy);
            journal.cloned_values.extend(original.results().zip(copy.results()).map(|(a, b)| (a.id, b.id)));
            // Each block is noted once, with its last op.
            if copy.next().is_none()
                && let Some((original, copy)) = original.block().zip(copy.block())
            {
                journal.cloned_blocks.push((original.id, copy.id));
                let args = original.args().map(|arg| (arg.id, instantiation.value(arg.id)));
                journal.cloned_values.extend(args.filter(|&(_, new)| copy.args().any(|arg| arg.id == new)));
            }
        }
    }
}
