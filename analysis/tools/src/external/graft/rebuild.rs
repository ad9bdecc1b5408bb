//! Takes all that is in one of our ops apart, and puts it together again as the child's output has it.

use mlir_core::{Block, BlockId, Ir, NewOp, Op, OpId, Position, Region, RegionId, ValueId};
use mlir_passes::{DroppedAttr, Editor};
use rustc_hash::{FxHashMap, FxHashSet};

use super::pairing::reusable_ops;

pub(super) fn make_equal(editor: &mut Editor, target: OpId, source: Op) {
    let ops = reusable_ops(editor.op(target), source);
    let kept: FxHashSet<OpId> = ops.values().copied().collect();
    let mut old_ops = editor.ops_within(target);
    note_dropped_attrs(editor, &old_ops, source);
    replace_attrs(editor, target, source);

    old_ops.retain(|&op| op != target);
    for &op in &old_ops {
        editor.ir_mut().detach(op);
    }
    let mut builder = Builder { editor, ops, values: FxHashMap::default(), blocks: FxHashMap::default() };
    builder.fill_regions(target, source);
    for op in old_ops.into_iter().filter(|op| !kept.contains(op)) {
        builder.editor.ir_mut().erase(op);
    }

    // Last, since a use may come before its definition.
    for region in source.regions() {
        region.walk(&mut |op| builder.connect_operands(op));
    }
}

/// An attribute counts as dropped if no op of the output has one of its name.
fn note_dropped_attrs(editor: &mut Editor, old_ops: &[OpId], source: Op) {
    let mut present = FxHashSet::default();
    source.walk(&mut |op| present.extend(op.attrs().iter().map(|(name, _)| *name)));

    let mut dropped = Vec::new();
    for &op in old_ops {
        for (name, value) in editor.op(op).discardable_attrs() {
            if !present.contains(name) {
                dropped.push(DroppedAttr { op, name, value: value.clone() });
            }
        }
    }
    if let Some(journal) = &mut editor.journal {
        journal.dropped_attrs.extend(dropped);
    }
}

fn replace_attrs(editor: &mut Editor, target: OpId, source: Op) {
    for (name, _) in editor.op(target).attrs().to_vec() {
        editor.set_attr(target, name, None);
    }
    for (name, value) in source.attrs() {
        editor.set_attr(target, name, Some(value.clone()));
    }
}

struct Builder<'b, 'e> {
    editor: &'b mut Editor<'e>,
    /// By the output's ids: our op, value and block for each.
    ops: FxHashMap<OpId, OpId>,
    values: FxHashMap<ValueId, ValueId>,
    blocks: FxHashMap<BlockId, BlockId>,
}

impl Builder<'_, '_> {
    fn fill_regions(&mut self, target: OpId, source: Op) {
        let regions: Vec<RegionId> = self.editor.op(target).regions().map(|region| region.id).collect();
        for (ours, theirs) in regions.into_iter().zip(source.regions()) {
            // All of its blocks first, since an op may branch to a later one.
            self.place_blocks(ours, theirs);
            for block in theirs.blocks() {
                for op in block.ops() {
                    self.place_op(op, self.blocks[&block.id]);
                }
            }
        }
    }

    /// Our block at the same position is reused, if its arguments have the same types.
    fn place_blocks(&mut self, target: RegionId, source: Region) {
        let ir = self.editor.ir_mut();
        let old_blocks: Vec<BlockId> = ir.region(target).blocks().map(|block| block.id).collect();
        for &block in &old_blocks {
            ir.detach_block(block);
        }
        for (position, theirs) in source.blocks().enumerate() {
            let ours = match old_blocks.get(position) {
                Some(&old) if ir.block(old).args().types().eq(theirs.args().types()) => old,
                _ => empty_block_like(ir, theirs),
            };
            ir.insert_block(ours, target, None);
            self.blocks.insert(theirs.id, ours);
            self.values.extend(theirs.args().ids().into_iter().zip(ir.block(ours).args().ids()));
        }
    }

    fn place_op(&mut self, source: Op, block: BlockId) {
        let ir = self.editor.ir_mut();
        let successors = source.successors().map(|successor| self.blocks[&successor.id]);
        let ours = *self.ops.entry(source.id).or_insert_with(|| {
            let mut new = NewOp {
                results: source.results().types().collect(),
                attrs: source.attrs().into(),
                regions: source.regions().map(|_| ir.create_region()).collect(),
                successors: successors.clone().collect(),
                ..NewOp::default()
            };
            ir.create_op(source.def(), &mut new)
        });
        for (index, successor) in successors.enumerate() {
            ir.set_successor(ours, index, successor);
        }
        ir.insert(ours, Position::End(block));
        self.values.extend(source.results().ids().into_iter().zip(ir.op(ours).results().ids()));
        self.fill_regions(ours, source);
    }

    /// A value that takes another's place as an operand counts as its replacement, and may inherit its name.
    fn connect_operands(&mut self, source: Op) {
        let ours = self.ops[&source.id];
        let ir = self.editor.ir_mut();
        let new: Vec<ValueId> = source
            .operands()
            .map(|operand| *self.values.entry(operand.id).or_insert_with(|| ir.placeholder_value(operand.ty(), 0)))
            .collect();
        let old = ir.op(ours).operands().ids();
        ir.set_operands(ours, &new);
        if old.len() == new.len()
            && let Some(journal) = &mut self.editor.journal
        {
            journal.replaced.extend(old.into_iter().zip(new).filter(|(old, new)| old != new));
        }
    }
}

fn empty_block_like(ir: &mut Ir, model: Block) -> BlockId {
    let block = ir.create_block();
    for ty in model.args().types() {
        ir.add_argument(block, ty, None);
    }
    block
}
