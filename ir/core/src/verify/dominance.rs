//! Which blocks and ops surely run before others.

use std::ops::Range;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Target, Verifier};
use crate::def::{Standing, Traits};
use crate::{Block, BlockId, Code, Key, Op, OpId, Region, RegionId, Value};

/// Answers from trees that it builds once for each region, so it is valid until the blocks or branches change.
#[derive(Default)]
pub struct Dominance {
    trees: FxHashMap<Key<RegionId>, Tree>,
    positions: FxHashMap<Key<OpId>, usize>,
}

/// The reachable blocks, numbered in reverse post-order.
struct Tree {
    numbers: FxHashMap<Key<BlockId>, usize>,
    order: Vec<Key<BlockId>>,
    /// Each block's immediate dominator.
    parents: Vec<usize>,
    /// Where each block's subtree lies in a pre-order of the tree, so that a dominator's range holds the other's start.
    subtrees: Vec<Range<usize>>,
}

impl Tree {
    fn new(region: Region) -> Self {
        let mut numbers = FxHashMap::default();
        let blocks = reverse_post_order(region, &mut numbers);
        let mut predecessors = vec![SmallVec::<[usize; 2]>::new(); blocks.len()];
        for (number, block) in blocks.iter().enumerate() {
            for next in block.successors() {
                predecessors[numbers[&next.key()]].push(number);
            }
        }
        let parents = immediate_dominators(&predecessors);
        let subtrees = subtree_ranges(&parents);
        Self { numbers, order: blocks.iter().map(|block| block.key()).collect(), parents, subtrees }
    }
}

/// Lists the reachable blocks, and enters the position of each in `numbers`, which until then marks those visited.
fn reverse_post_order<'a>(region: Region<'a>, numbers: &mut FxHashMap<Key<BlockId>, usize>) -> Vec<Block<'a>> {
    let Some(entry) = region.entry() else { return Vec::new() };
    numbers.insert(entry.key(), 0);
    let mut blocks = Vec::new();
    let mut stack = vec![(entry, entry.successors())];
    while let Some((block, successors)) = stack.last_mut() {
        match successors.next() {
            Some(next) if numbers.insert(next.key(), 0).is_none() => stack.push((next, next.successors())),
            Some(_) => {}
            None => {
                blocks.push(*block);
                stack.pop();
            }
        }
    }
    blocks.reverse();
    numbers.extend(blocks.iter().enumerate().map(|(number, block)| (block.key(), number)));
    blocks
}

/// A parent has a lower number than its children, so no recursion is needed.
fn subtree_ranges(parents: &[usize]) -> Vec<Range<usize>> {
    let count = parents.len();
    let mut sizes = vec![1; count];
    for block in (1..count).rev() {
        sizes[parents[block]] += sizes[block];
    }

    let mut ranges = vec![0..count; count];
    let mut next_child_start = vec![1; count];
    for block in 1..count {
        let start = next_child_start[parents[block]];
        ranges[block] = start..start + sizes[block];
        next_child_start[parents[block]] += sizes[block];
        next_child_start[block] = start + 1;
    }
    ranges
}

/// Cooper, Harvey and Kennedy's iteration, over blocks numbered in reverse post-order.
fn immediate_dominators(predecessors: &[SmallVec<[usize; 2]>]) -> Vec<usize> {
    const UNSET: usize = usize::MAX;
    let mut parents = vec![UNSET; predecessors.len()];
    if let Some(entry) = parents.first_mut() {
        *entry = 0;
    }
    loop {
        let mut changed = false;
        for block in 1..parents.len() {
            crate::cancel::poll();
            let common = |mut a: usize, mut b: usize| {
                while a != b {
                    if a > b { a = parents[a] } else { b = parents[b] }
                }
                a
            };
            // The latest first, so that a block with a long chain of predecessors walks that chain once.
            let settled = predecessors[block].iter().rev().copied().filter(|&other| parents[other] != UNSET);
            let parent = settled.reduce(common).unwrap_or(0);
            changed |= parents[block] != parent;
            parents[block] = parent;
        }
        if !changed {
            return parents;
        }
    }
}

impl Dominance {
    fn tree(&mut self, region: Region) -> &Tree {
        self.trees.entry(region.key()).or_insert_with(|| Tree::new(region))
    }

    pub fn is_reachable(&mut self, block: Block) -> bool {
        block.is_entry() || block.region().is_some_and(|region| self.tree(region).numbers.contains_key(&block.key()))
    }

    /// The reachable blocks in reverse post-order, each with its immediate dominator. The entry is its own.
    pub fn blocks(&mut self, region: Region) -> Vec<(Key<BlockId>, Key<BlockId>)> {
        let tree = self.tree(region);
        tree.order.iter().zip(&tree.parents).map(|(&block, &parent)| (block, tree.order[parent])).collect()
    }

    /// Whether every path to `later` passes through `earlier`, a block of the same region.
    pub fn block_dominates(&mut self, earlier: Block, later: Block) -> bool {
        earlier.region().is_some_and(|region| self.dominates_in(region, earlier, later))
    }

    fn dominates_in(&mut self, region: Region, earlier: Block, later: Block) -> bool {
        let tree = self.tree(region);
        match (tree.numbers.get(&earlier.key()), tree.numbers.get(&later.key())) {
            (_, None) => true,
            (None, _) => false,
            (Some(&earlier), Some(&later)) => tree.subtrees[earlier].contains(&tree.subtrees[later].start),
        }
    }

    /// Whether `earlier` comes before `later` in their block.
    pub fn is_before(&mut self, earlier: Op, later: Op) -> bool {
        // Most such ops are close together, and numbering a long block is slow.
        let near = |from: Op, to: Op| {
            std::iter::successors(from.next(), |op| op.next()).take(32).any(|op| op.key() == to.key())
        };
        if earlier.key() == later.key() || near(later, earlier) {
            return false;
        }
        if near(earlier, later) {
            return true;
        }
        if !self.positions.contains_key(&earlier.key()) || !self.positions.contains_key(&later.key()) {
            let ops = earlier.block().into_iter().flat_map(Block::ops);
            self.positions.extend(ops.enumerate().map(|(position, op)| (op.key(), position)));
        }
        self.positions.get(&earlier.key()) < self.positions.get(&later.key())
    }

    /// Whether `user` may use the value, leaving isolation aside.
    pub fn value_dominates(&mut self, value: Value, user: Op) -> bool {
        let Some((home, region)) = value.block().and_then(|block| Some((block, block.region()?))) else { return true };
        let beside = |op: &Op| op.parent_region().is_some_and(|own| own.key() == region.key());
        let Some(user) = std::iter::once(user).chain(user.ancestors()).find(beside) else { return false };
        match (user.block(), value.defining_op()) {
            (Some(block), _) if block.key() != home.key() => self.block_dominates(home, block),
            (_, Some(definer)) if region.has_dominance() => self.is_before(definer, user),
            _ => true,
        }
    }
}

pub(super) fn check_use<'a>(op: Op<'a>, index: usize, verifier: &mut Verifier<'a>) -> Option<()> {
    let value = op.operand(index);
    let block = op.block();
    let definer = value.block()?;
    let home = definer.region()?;
    // Most uses that get here are in another block of the same region.
    let other_block = block.filter(|block| block.key() != definer.key() && block.region() == Some(home));
    if other_block.is_some_and(|block| verifier.dominance.dominates_in(home, definer, block)) {
        return Some(());
    }
    let crossed =
        std::iter::successors(op.parent_region(), |region| region.parent_region()).take_while(|region| *region != home);
    let isolating = crossed.filter_map(Region::op).find(|owner| owner.has(Traits::ISOLATED));
    if let Some(owner) = isolating {
        let fault = verifier
            .op_error("using value defined outside the region")
            .code(Code::Isolation)
            .at(Target::Operand(index));
        return fault.note(owner, "required by region isolation constraints").stop();
    }
    if verifier.dominance.value_dominates(value, op) || !verifier.dominance.is_reachable(block?) {
        return Some(());
    }
    // A broken terminator may have lost successors.
    let broken = |block: Block| block.last_op().is_some_and(|last| last.def().standing == Standing::Broken);
    if home.blocks().any(broken) && home.only_block().is_none() {
        return None;
    }
    let fault = verifier.error(format_args!("operand #{index} does not dominate this use"));
    let fault = fault.code(Code::Dominance).at(Target::Operand(index));
    fault.note(value.defining_op().or(home.op())?, "operand defined here").stop()
}
