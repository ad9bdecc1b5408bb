//! Relates a changed workpiece to what it was: where each op came from, and which ops stayed in their places.
//!
//! An *original* is an op, value or block that the workpiece had before any pass ran. Ids only count up, so the originals
//! are those below the counts of that time. The *origin* of a clone is the original that it goes back to.

use std::hash::Hash;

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
    let mut items = Vec::new();
    for block in region.blocks() {
        items.push(Item::Label(block.id));
        items.extend(block.ops().map(|op| Item::Op(op.id)));
    }
    items
}

/// For one kind of id.
struct Origins<Id> {
    of_clones: FxHashMap<Id, Id>,
    first_new: Id,
}

impl<Id: Copy + Ord + Hash> Origins<Id> {
    /// Each clone comes with what it was made from, which may be an earlier clone.
    fn new(clones: &[(Id, Id)], first_new: Id) -> Self {
        let mut of_clones = FxHashMap::default();
        for &(from, clone) in clones {
            of_clones.insert(clone, of_clones.get(&from).copied().unwrap_or(from));
        }
        Self { of_clones, first_new }
    }

    fn is_original(&self, id: Id) -> bool {
        id < self.first_new
    }

    fn of(&self, id: Id) -> Option<Id> {
        let origin = self.of_clones.get(&id).copied().unwrap_or(id);
        self.is_original(origin).then_some(origin)
    }
}

pub(super) struct Alignment {
    ops: Origins<OpId>,
    values: Origins<ValueId>,
    blocks: Origins<BlockId>,
    /// The items that are not where their originals were, or have none.
    displaced: FxHashSet<Item>,
    /// For a value that is new, the original that it took over from.
    pub(super) predecessors: FxHashMap<ValueId, ValueId>,
    /// The original regions that are still there.
    surviving: FxHashSet<RegionId>,
}

impl Alignment {
    pub(super) fn of(piece: &Workpiece) -> Self {
        let Workpiece { journal, before, .. } = piece;
        let mut alignment = Self {
            ops: Origins::new(&journal.cloned_ops, OpId::from_u32(before.op_count() as u32)),
            values: Origins::new(&journal.cloned_values, ValueId::from_u32(before.value_count() as u32)),
            blocks: Origins::new(&journal.cloned_blocks, BlockId::from_u32(before.block_count() as u32)),
            displaced: FxHashSet::default(),
            predecessors: FxHashMap::default(),
            surviving: FxHashSet::default(),
        };
        let mut is_alive = vec![false; piece.ir.value_count()];
        piece.ir.op(piece.root).walk(&mut |op| {
            let arguments = op.regions().flat_map(|region| region.blocks()).flat_map(Block::args);
            for value in op.results().chain(arguments) {
                is_alive[value.id.as_u32() as usize] = true;
            }
            for region in op.regions() {
                alignment.align(piece, region);
            }
        });
        alignment.find_predecessors(&journal.replaced, |value| is_alive[value.as_u32() as usize]);
        alignment
    }

    /// A replacement may itself be replaced later, so the list is read from its end.
    fn find_predecessors(&mut self, replaced: &[(ValueId, ValueId)], is_alive: impl Fn(ValueId) -> bool) {
        let mut last_replacements = FxHashMap::<ValueId, ValueId>::default();
        for &(old, new) in replaced.iter().rev() {
            let last = if is_alive(new) { new } else { last_replacements.get(&new).copied().unwrap_or(new) };
            last_replacements.insert(old, last);
            if self.values.is_original(old) && !is_alive(old) && !self.values.is_original(last) {
                self.predecessors.insert(last, old);
            }
        }
    }

    /// The longest run of items that are in their old order stays, and the others move.
    fn align(&mut self, piece: &Workpiece, region: Region) {
        let source = self.source_region(piece, region);
        let entry = |region: Region| region.entry().map(|entry| entry.id);
        if let Some(source) = source
            && entry(source) == entry(region)
        {
            self.surviving.insert(source.id);
        }

        let now = items(region);
        let then = source.map_or(Vec::new(), items);
        if now == then {
            return;
        }
        let old_places: FxHashMap<Item, usize> = then.into_iter().zip(0..).collect();
        let placed: Vec<(Item, usize)> =
            now.iter().filter_map(|&item| Some((item, *old_places.get(&self.origin(item)?)?))).collect();
        let staying: FxHashSet<Item> = longest_increasing(&placed).collect();
        self.displaced.extend(now.into_iter().filter(|item| !staying.contains(item)));
    }

    pub(super) fn stays(&self, item: Item) -> bool {
        !self.displaced.contains(&item)
    }

    pub(super) fn survives(&self, region: RegionId) -> bool {
        self.surviving.contains(&region)
    }

    pub(super) fn origin(&self, item: Item) -> Option<Item> {
        match item {
            Item::Label(block) => self.origin_of_block(block).map(Item::Label),
            Item::Op(op) => self.origin_of_op(op).map(Item::Op),
        }
    }

    pub(super) fn origin_of_op(&self, op: OpId) -> Option<OpId> {
        self.ops.of(op)
    }

    pub(super) fn origin_of_value(&self, value: ValueId) -> Option<ValueId> {
        self.values.of(value)
    }

    pub(super) fn origin_of_block(&self, block: BlockId) -> Option<BlockId> {
        self.blocks.of(block)
    }

    /// The op's origin, as it was before any pass ran.
    pub(super) fn original<'p>(&self, piece: &'p Workpiece, op: Op) -> Option<Op<'p>> {
        Some(piece.before.op(self.origin_of_op(op.id)?))
    }

    /// The original region whose text this one's is made from: the one that had its entry block, or else the one in its
    /// place in the same op.
    pub(super) fn source_region<'p>(&self, piece: &'p Workpiece, region: Region) -> Option<Region<'p>> {
        let entry = region.entry().and_then(|entry| self.origin_of_block(entry.id));
        let by_entry = entry.map(|entry| piece.before.block(entry)).filter(|entry| entry.is_entry());
        let by_owner = || Some(self.original(piece, region.op()?)?.region(region.index()));
        by_entry.and_then(Block::region).or_else(by_owner)
    }

    /// The original ops whose place this one may take: those that its results replaced, or the ones that it was within.
    pub(super) fn displaced_originals<'p>(&self, piece: &'p Workpiece, op: Op) -> Vec<Op<'p>> {
        let replaced =
            op.results().filter_map(|result| piece.before.value(*self.predecessors.get(&result.id)?).defining_op());
        replaced.chain(self.original(piece, op).into_iter().flat_map(Op::ancestors)).collect()
    }
}

/// The items of a longest subsequence whose places increase, by patience sorting.
fn longest_increasing(placed: &[(Item, usize)]) -> impl Iterator<Item = Item> {
    // For each length, the index of the item with the least place that ends a subsequence so long.
    let mut tails = Vec::<usize>::new();
    let mut previous = Vec::new();
    for (index, (_, place)) in placed.iter().enumerate() {
        let length = tails.partition_point(|&tail| placed[tail].1 < *place);
        previous.push(length.checked_sub(1).map(|shorter| tails[shorter]));
        if length == tails.len() {
            tails.push(index);
        } else {
            tails[length] = index;
        }
    }
    std::iter::successors(tails.last().copied(), move |&index| previous[index]).map(|index| placed[index].0)
}
