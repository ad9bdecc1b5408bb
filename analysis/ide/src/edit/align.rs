//! Relates a changed workpiece to what it was: where each op came from, and which ops stayed in their places.

use mlir_core::{Block, BlockId, Op, OpId, Region, RegionId, ValueId};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Workpiece;

/// What a region's text is a list of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Item {
    Label(BlockId),
    Op(OpId),
}

pub(super) fn items(region: Region) -> Vec<Item> {
    region
        .blocks()
        .flat_map(|block| std::iter::once(Item::Label(block.id)).chain(block.ops().map(|op| Item::Op(op.id))))
        .collect()
}

#[derive(Default)]
pub(super) struct Alignment {
    /// For each clone, the original that it goes back to.
    cloned_ops: FxHashMap<OpId, OpId>,
    cloned_values: FxHashMap<ValueId, ValueId>,
    cloned_blocks: FxHashMap<BlockId, BlockId>,
    /// How many ops, values and blocks are originals.
    counts: [u32; 3],
    /// The items that are not where their originals were, or have none.
    displaced: FxHashSet<Item>,
    /// For a value that is new, the original that it took over from.
    pub(super) predecessors: FxHashMap<ValueId, ValueId>,
    /// The original regions that are still there.
    surviving: FxHashSet<RegionId>,
}

fn trace<Id: Copy + Eq + std::hash::Hash>(clones: &[(Id, Id)]) -> FxHashMap<Id, Id> {
    clones.iter().fold(FxHashMap::default(), |mut origins, &(from, copy)| {
        origins.insert(copy, origins.get(&from).copied().unwrap_or(from));
        origins
    })
}

impl Alignment {
    pub(super) fn of(piece: &Workpiece) -> Self {
        let (journal, before) = (&piece.journal, &piece.before);
        let mut alignment = Self {
            cloned_ops: trace(&journal.cloned_ops),
            cloned_values: trace(&journal.cloned_values),
            cloned_blocks: trace(&journal.cloned_blocks),
            counts: [before.op_count(), before.value_count(), before.block_count()].map(|count| count as u32),
            ..Self::default()
        };
        let mut alive = vec![false; piece.ir.value_count()];
        piece.ir.op(piece.root).walk(&mut |op| {
            let args = op.regions().flat_map(|region| region.blocks()).flat_map(Block::args);
            op.results().chain(args).for_each(|value| alive[value.id.as_u32() as usize] = true);
            op.regions().for_each(|region| alignment.align(piece, region));
        });
        let is_alive = |value: ValueId| alive[value.as_u32() as usize];
        let mut heirs = FxHashMap::<ValueId, ValueId>::default();
        for &(old, new) in journal.replaced.iter().rev() {
            let heir = if is_alive(new) { new } else { heirs.get(&new).copied().unwrap_or(new) };
            heirs.insert(old, heir);
            if alignment.is_original_value(old) && !is_alive(old) && !alignment.is_original_value(heir) {
                alignment.predecessors.insert(heir, old);
            }
        }
        alignment
    }

    /// The longest run of items that are in their old order stays, and the others move.
    fn align(&mut self, piece: &Workpiece, region: Region) {
        let (now, source) = (items(region), self.source_region(piece, region));
        let then = source.map_or(Vec::new(), items);
        self.surviving.extend(
            source
                .filter(|source| source.entry().map(|entry| entry.id) == region.entry().map(|entry| entry.id))
                .map(|source| source.id),
        );
        if now == then {
            return;
        }
        let places: FxHashMap<Item, usize> = then.into_iter().zip(0..).collect();
        let placed: Vec<(Item, usize)> =
            now.iter().filter_map(|&item| Some((item, *places.get(&self.origin(item)?)?))).collect();
        let staying: FxHashSet<Item> = longest_increasing(&placed).collect();
        self.displaced.extend(now.into_iter().filter(|item| !staying.contains(item)));
    }

    pub(super) fn stays(&self, item: Item) -> bool {
        !self.displaced.contains(&item)
    }

    pub(super) fn survives(&self, region: RegionId) -> bool {
        self.surviving.contains(&region)
    }

    pub(super) fn is_original_value(&self, value: ValueId) -> bool {
        value.as_u32() < self.counts[1]
    }

    pub(super) fn origin(&self, item: Item) -> Option<Item> {
        match item {
            Item::Label(block) => self.origin_of_block(block).map(Item::Label),
            Item::Op(op) => self.origin_of_op(op).map(Item::Op),
        }
    }

    pub(super) fn origin_of_op(&self, op: OpId) -> Option<OpId> {
        Some(self.cloned_ops.get(&op).copied().unwrap_or(op)).filter(|op| op.as_u32() < self.counts[0])
    }

    pub(super) fn origin_of_value(&self, value: ValueId) -> Option<ValueId> {
        Some(self.cloned_values.get(&value).copied().unwrap_or(value)).filter(|&value| self.is_original_value(value))
    }

    pub(super) fn origin_of_block(&self, block: BlockId) -> Option<BlockId> {
        Some(self.cloned_blocks.get(&block).copied().unwrap_or(block)).filter(|block| block.as_u32() < self.counts[2])
    }

    /// The original region whose text this one's is made from: the one that had its entry block, or else the one in its
    /// place in the same op.
    pub(super) fn source_region<'p>(&self, piece: &'p Workpiece, region: Region) -> Option<Region<'p>> {
        let by_entry =
            region.entry().and_then(|entry| self.origin_of_block(entry.id)).map(|entry| piece.before.block(entry));
        let by_owner = || Some(piece.before.op(self.origin_of_op(region.op()?.id)?).region(region.index()));
        by_entry.filter(|entry| entry.is_entry()).and_then(Block::region).or_else(by_owner)
    }

    /// The original ops whose place this one may take: those that its results replaced, or the one that it was within.
    pub(super) fn forebears<'p>(&self, piece: &'p Workpiece, op: Op) -> Vec<Op<'p>> {
        let replaced =
            op.results().filter_map(|result| piece.before.value(*self.predecessors.get(&result.id)?).defining_op());
        let own = self.origin_of_op(op.id).map(|own| piece.before.op(own));
        replaced.chain(own.into_iter().flat_map(Op::ancestors)).collect()
    }
}

fn longest_increasing(placed: &[(Item, usize)]) -> impl Iterator<Item = Item> {
    let (mut tails, mut previous) = (Vec::<usize>::new(), Vec::new());
    for (index, (_, place)) in placed.iter().enumerate() {
        let length = tails.partition_point(|&tail| placed[tail].1 < *place);
        previous.push(length.checked_sub(1).map(|shorter| tails[shorter]));
        if length == tails.len() { tails.push(index) } else { tails[length] = index }
    }
    std::iter::successors(tails.last().copied(), move |&index| previous[index]).map(|index| placed[index].0)
}
