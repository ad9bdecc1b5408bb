//! Merges blocks that differ only in the values that they take from outside.

use mlir_core::{Block, BlockId, Name, Op, OpId, RegionId, Value, ValueId};
use rustc_hash::FxHashMap;

use crate::Editor;
use crate::equivalence::same_form;
use crate::rewrite::{passed_operands, passed_value};

pub(super) fn simplify(editor: &mut Editor, root: RegionId) -> bool {
    let mut regions = vec![root];
    editor.ir.region(root).walk(&mut |op| regions.extend(op.regions().map(|region| region.id)));
    let mut changed = false;
    for region in regions {
        while merge_some(editor, region) {
            changed = true;
        }
        let blocks: Vec<BlockId> = editor.ir.region(region).blocks().skip(1).map(|block| block.id).collect();
        for block in blocks {
            changed |= drop_redundant_arguments(editor, block);
        }
    }
    changed
}

fn has_editable_branches(editor: &Editor, block: Block) -> bool {
    editor.may_change_arguments(block.id)
        && block
            .uses()
            .all(|branch| editor.may_change(branch.op.id) && passed_operands(branch.op, branch.index).is_some())
}

fn is_mergeable(editor: &Editor, block: Block) -> bool {
    let mut values = block.args().chain(block.ops().flat_map(Op::results));
    editor.may_move_block(block.id)
        && has_editable_branches(editor, block)
        && block.ops().flat_map(Op::regions).all(|region| region.is_empty())
        && values.all(|value| value.uses().all(|found| found.op.block() == Some(block)))
}

/// Groups the blocks that are alike. The first of each group is its leader, into which the others are merged.
fn find_clusters(editor: &Editor, region: RegionId) -> Vec<Vec<BlockId>> {
    // Only blocks with the same successors and op names need to be compared.
    let mut kinds: FxHashMap<(Vec<BlockId>, Vec<Name>), Vec<usize>> = FxHashMap::default();
    let mut clusters: Vec<Vec<BlockId>> = Vec::new();
    for block in editor.ir.region(region).blocks().skip(1).filter(|&block| is_mergeable(editor, block)) {
        let kind = (block.successors().map(|next| next.id).collect(), block.ops().map(Op::name).collect());
        let candidates = kinds.entry(kind).or_default();
        match candidates.iter().find(|&&cluster| are_alike(editor.ir.block(clusters[cluster][0]), block)) {
            Some(&cluster) => clusters[cluster].push(block.id),
            None => {
                candidates.push(clusters.len());
                clusters.push(vec![block.id]);
            }
        }
    }
    clusters
}

fn merge_some(editor: &mut Editor, region: RegionId) -> bool {
    let mut changed = false;
    for mut cluster in find_clusters(editor, region) {
        // A merge changes the branches to its blocks, and those may be in a later cluster.
        let leader = editor.ir.block(cluster[0]);
        cluster.retain(|&block| block == leader.id || are_alike(leader, editor.ir.block(block)));
        if cluster.len() > 1 {
            merge(editor, &cluster);
            changed = true;
        }
    }
    changed
}

fn are_alike(a: Block, b: Block) -> bool {
    let own = |block| Block::args(block).chain(Block::ops(block).flat_map(Op::results));
    let counterparts: FxHashMap<Value, Value> = own(a).zip(own(b)).collect();
    let from_branch = |value: Value| value.defining_op().is_some_and(|op| op.successors().len() > 0);
    let fits = |(x, y): (Value, Value)| match counterparts.get(&x) {
        Some(counterpart) => *counterpart == y,
        None => x == y || (x.ty() == y.ty() && y.block() != Some(b) && !from_branch(x) && !from_branch(y)),
    };
    a.args().types().eq(b.args().types())
        && a.ops().zip(b.ops()).all(|(a, b)| same_form(a, b) && a.operands().zip(b.operands()).all(fits))
}

/// An operand of an op in the leader, for which the blocks of a cluster use different values from outside.
struct Difference {
    op: OpId,
    index: usize,
    /// One for each block.
    values: Vec<ValueId>,
}

/// An argument that the leader gains.
struct NewArgument {
    id: ValueId,
    /// What the branches to each block pass for it.
    values: Vec<ValueId>,
}

fn differences(editor: &Editor, cluster: &[BlockId]) -> Vec<Difference> {
    let operands_of = |&block: &BlockId| editor.ir.block(block).ops().flat_map(|op| op.operands().ids()).collect();
    let operands: Vec<Vec<ValueId>> = cluster.iter().map(operands_of).collect();

    let leader = editor.ir.block(cluster[0]);
    let uses = leader.ops().flat_map(|op| op.operands().enumerate().map(move |(index, value)| (op.id, index, value)));
    let mut differences = Vec::new();
    for (position, (op, index, value)) in uses.enumerate() {
        if value.block() != Some(leader) && operands.iter().any(|operands| operands[position] != value.id) {
            let values = operands.iter().map(|operands| operands[position]).collect();
            differences.push(Difference { op, index, values });
        }
    }
    differences
}

fn merge(editor: &mut Editor, cluster: &[BlockId]) {
    let leader = cluster[0];
    let mut arguments: Vec<NewArgument> = Vec::new();
    for Difference { op, index, values } in differences(editor, cluster) {
        let argument = match arguments.iter().find(|argument| argument.values == values) {
            Some(argument) => argument.id,
            None => {
                let first = editor.ir.value(values[0]);
                let id = editor.ir.add_argument(leader, first.ty(), first.location().cloned());
                arguments.push(NewArgument { id, values });
                id
            }
        };
        editor.set_operand(op, index, argument);
    }

    for (member, &block) in cluster.iter().enumerate() {
        let branches: Vec<_> = editor.ir.block(block).uses().map(|branch| (branch.op.id, branch.index)).collect();
        for (branch, successor) in branches {
            for argument in &arguments {
                editor.pass_to_successor(branch, successor, argument.values[member]);
            }
            editor.ir.set_successor(branch, successor, leader);
        }
    }
    for &block in &cluster[1..] {
        editor.erase_block(block);
    }
}

/// Removes each argument that all branches pass the same value to.
fn drop_redundant_arguments(editor: &mut Editor, id: BlockId) -> bool {
    let mut changed = false;
    for index in (0..editor.ir.block(id).args().len()).rev() {
        let block = editor.ir.block(id);
        let passed = |branch| passed_value(branch, index);
        let Some(common) = block.uses().next().and_then(passed) else { continue };
        if has_editable_branches(editor, block)
            && common.block() != Some(block)
            && block.uses().all(|branch| passed(branch) == Some(common))
        {
            editor.replace_uses(block.arg(index).id, common.id);
            editor.remove_passed_argument(id, index);
            changed = true;
        }
    }
    changed
}
