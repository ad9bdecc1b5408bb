//! The arenas, and the creation of what is in them.

use std::ops::Range;
use std::sync::Arc;

use cranelift_entity::packed_option::PackedOption;
use cranelift_entity::{EntityRef, PrimaryMap, entity_impl};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::uses::Uses;
use crate::def::{OPERAND_SEGMENTS, OpDef};
use crate::{Attr, Name, NamedAttr, Type, Types};

macro_rules! ids {
    ($($name:ident $prefix:literal),*) => {$(
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub(super) u32);
        entity_impl!($name, $prefix);
    )*};
}

ids!(OpId "op", ValueId "value", BlockId "block", RegionId "region");

/// Stands for an operand, result or argument that an invalid op lacks, so that reading one never panics.
pub(super) const MISSING_VALUE: ValueId = ValueId(0);
pub(super) const MISSING_REGION: RegionId = RegionId(0);

/// A run of entries in one of the pools.
#[derive(Clone, Copy, Default)]
pub(super) struct Run {
    pub(super) start: u32,
    pub(super) len: u32,
}

impl Run {
    #[inline]
    pub(super) fn range(self) -> Range<usize> {
        self.start as usize..(self.start + self.len) as usize
    }

    #[inline]
    pub(super) fn append<T>(pool: &mut Vec<T>, items: impl IntoIterator<Item = T>) -> Self {
        let start = pool.len();
        pool.extend(items);
        Self { start: start as u32, len: (pool.len() - start) as u32 }
    }
}

/// A member of a doubly linked list.
#[derive(Clone, Copy)]
pub(super) struct Links<Id: cranelift_entity::packed_option::ReservedValue> {
    pub(super) prev: PackedOption<Id>,
    pub(super) next: PackedOption<Id>,
}

impl<Id: cranelift_entity::packed_option::ReservedValue> Default for Links<Id> {
    fn default() -> Self {
        Self { prev: None.into(), next: None.into() }
    }
}

#[derive(Clone)]
pub(super) struct OpData {
    pub(super) def: u32,
    pub(super) block: PackedOption<BlockId>,
    pub(super) links: Links<OpId>,
    pub(super) operands: Run,
    /// Of value ids themselves, which are consecutive.
    pub(super) results: Run,
    pub(super) attrs: Run,
    /// Its entry among the extras. The first is empty, and stands for none.
    pub(super) extra: u32,
}

/// What most ops lack.
#[derive(Clone, Default)]
pub(super) struct Extra {
    pub(super) regions: Run,
    pub(super) successors: Run,
    pub(super) location: Option<Attr>,
}

#[derive(Clone, Copy)]
#[repr(Rust, packed(4))]
pub(super) struct ValueData {
    pub(super) ty: Type,
    /// An [`Owner`], with its kind in the low two bits.
    owner: u32,
}

impl ValueData {
    #[inline]
    pub(super) fn new(ty: Type, owner: Owner) -> Self {
        let owner = match owner {
            Owner::Op(op) => op.0 << 2,
            Owner::Block(block) => block.0 << 2 | 1,
            Owner::Placeholder(tag) => tag << 2 | 2,
        };
        Self { ty, owner }
    }

    #[inline]
    pub(super) fn owner(self) -> Owner {
        match (self.owner & 3, self.owner >> 2) {
            (0, op) => Owner::Op(OpId(op)),
            (1, block) => Owner::Block(BlockId(block)),
            (_, tag) => Owner::Placeholder(tag),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Owner {
    Op(OpId),
    Block(BlockId),
    /// A use whose definition is yet to be found, with a number that means something to its maker.
    Placeholder(u32),
}

#[derive(Clone, Default)]
pub(super) struct BlockData {
    pub(super) region: PackedOption<RegionId>,
    pub(super) links: Links<BlockId>,
    /// `next` is the first op and `prev` the last.
    pub(super) ops: Links<OpId>,
    pub(super) args: SmallVec<[ValueId; 4]>,
    /// It stands for a block that is yet to be found: a successor, or the block that a segment begins in.
    pub(super) placeholder: PackedOption<Tag>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Tag(pub(super) u32);
entity_impl!(Tag);

#[derive(Clone, Default)]
pub(super) struct RegionData {
    pub(super) op: PackedOption<OpId>,
    /// `next` is the first block and `prev` the last.
    pub(super) blocks: Links<BlockId>,
    /// It is one piece of a region that spans segments.
    pub(super) is_piece: bool,
}

/// Owns ops, blocks, regions and values. Ids are never reused, so one that was erased stays safe to read.
#[derive(Clone)]
pub struct Ir {
    pub(super) defs: Vec<Arc<OpDef>>,
    def_indices: FxHashMap<usize, u32>,
    pub(super) ops: PrimaryMap<OpId, OpData>,
    pub(super) extras: Vec<Extra>,
    pub(super) values: PrimaryMap<ValueId, ValueData>,
    pub(super) blocks: PrimaryMap<BlockId, BlockData>,
    pub(super) regions: PrimaryMap<RegionId, RegionData>,
    pub(super) operand_pool: Vec<ValueId>,
    pub(super) attr_pool: Vec<NamedAttr>,
    pub(super) region_pool: Vec<RegionId>,
    pub(super) successor_pool: Vec<BlockId>,
    pub(super) arg_locations: FxHashMap<ValueId, Attr>,
    /// The uses of values and of blocks, once they are tracked.
    pub(super) uses: Option<Uses>,
    /// For a segment that continues a region: the definition of that region's op.
    pub(super) outer_def: Option<Arc<OpDef>>,
}

/// The parts of an op that is about to be created. Creating it empties them, so one `NewOp` serves for many.
#[derive(Clone, Default)]
pub struct NewOp {
    pub operands: SmallVec<[ValueId; 4]>,
    pub results: Types,
    pub attrs: SmallVec<[NamedAttr; 2]>,
    pub regions: SmallVec<[RegionId; 4]>,
    pub successors: SmallVec<[BlockId; 4]>,
    /// `None` where the text gives none, which stands for its place in the text.
    pub location: Option<Attr>,
}

impl NewOp {
    /// Sets the attribute, in place of any of that name.
    pub fn set(&mut self, name: Name, value: Attr) -> &mut Self {
        self.take(name);
        self.attrs.push((name, value));
        self
    }

    pub fn attr(&self, name: &str) -> Option<&Attr> {
        self.attrs.iter().find(|(own, _)| *own == name).map(|(_, value)| value)
    }

    /// Removes the attribute.
    pub fn take(&mut self, name: &str) -> Option<Attr> {
        let index = self.attrs.iter().position(|(own, _)| *own == name)?;
        let (_, value) = self.attrs.remove(index);
        Some(value)
    }

    /// Says how many operands each group has.
    pub fn set_segments(&mut self, sizes: impl IntoIterator<Item = usize>) -> &mut Self {
        self.set(OPERAND_SEGMENTS, Attr::i32_array(sizes.into_iter().map(|size| size as i64)))
    }
}

/// How much an [`Ir`] held at some moment.
#[derive(Clone, Copy)]
pub struct Watermark {
    ops: u32,
    values: u32,
    blocks: u32,
    regions: u32,
    extras: u32,
    operand_pool: u32,
    attr_pool: u32,
    region_pool: u32,
    successor_pool: u32,
}

impl Default for Ir {
    fn default() -> Self {
        Self {
            defs: Vec::new(),
            def_indices: FxHashMap::default(),
            ops: PrimaryMap::new(),
            extras: vec![Extra::default()],
            values: [ValueData::new(Type::UNKNOWN, Owner::Placeholder(u32::MAX))].into_iter().collect(),
            blocks: PrimaryMap::new(),
            regions: [RegionData::default()].into_iter().collect(),
            operand_pool: Vec::new(),
            attr_pool: Vec::new(),
            region_pool: Vec::new(),
            successor_pool: Vec::new(),
            arg_locations: FxHashMap::default(),
            uses: None,
            outer_def: None,
        }
    }
}

impl Ir {
    /// Creates an op that is in no block yet. It takes over the regions.
    pub fn create_op(&mut self, def: &Arc<OpDef>, new: &mut NewOp) -> OpId {
        crate::cancel::poll();
        let op = self.ops.next_key();
        let results = Run { start: self.values.len() as u32, len: new.results.len() as u32 };
        for &ty in &new.results {
            self.values.push(ValueData::new(ty, Owner::Op(op)));
        }
        for &region in &new.regions {
            self.regions[region].op = op.into();
        }
        if new.attrs.len() > 1 {
            new.attrs.sort_by_key(|(name, _)| *name);
        }
        let data = OpData {
            def: self.def_index(def),
            block: None.into(),
            links: Links::default(),
            operands: Run::append(&mut self.operand_pool, new.operands.iter().copied()),
            results,
            attrs: Run::append(&mut self.attr_pool, new.attrs.drain(..)),
            extra: 0,
        };
        self.ops.push(data);
        if !new.regions.is_empty() || !new.successors.is_empty() || new.location.is_some() {
            *self.extra_mut(op) = Extra {
                regions: Run::append(&mut self.region_pool, new.regions.iter().copied()),
                successors: Run::append(&mut self.successor_pool, new.successors.iter().copied()),
                location: new.location.take(),
            };
        }
        new.operands.clear();
        new.results.clear();
        new.regions.clear();
        new.successors.clear();
        self.link_uses(op);
        op
    }

    #[inline]
    pub(super) fn extra(&self, op: OpId) -> &Extra {
        &self.extras[self.ops[op].extra as usize]
    }

    pub(super) fn extra_mut(&mut self, op: OpId) -> &mut Extra {
        if self.ops[op].extra == 0 {
            self.ops[op].extra = self.extras.len() as u32;
            self.extras.push(Extra::default());
        }
        &mut self.extras[self.ops[op].extra as usize]
    }

    pub fn create_region(&mut self) -> RegionId {
        self.regions.push(RegionData::default())
    }

    /// Creates a block that is in no region yet.
    pub fn create_block(&mut self) -> BlockId {
        self.blocks.push(BlockData::default())
    }

    pub fn add_argument(&mut self, block: BlockId, ty: Type, location: Option<Attr>) -> ValueId {
        let value = self.values.push(ValueData::new(ty, Owner::Block(block)));
        self.blocks[block].args.push(value);
        if let Some(location) = location {
            self.arg_locations.insert(value, location);
        }
        value
    }

    /// A value that stands for one defined elsewhere.
    #[inline]
    pub fn placeholder_value(&mut self, ty: Type, tag: u32) -> ValueId {
        self.values.push(ValueData::new(ty, Owner::Placeholder(tag)))
    }

    /// A block that stands for one defined elsewhere.
    pub fn placeholder_block(&mut self, tag: u32) -> BlockId {
        self.blocks.push(BlockData { placeholder: Tag(tag).into(), ..BlockData::default() })
    }

    /// Says that more of the region is in another segment.
    pub fn mark_piece(&mut self, region: RegionId) {
        self.regions[region].is_piece = true;
    }

    /// Says that this segment continues a region of an op with this definition.
    pub fn set_outer_def(&mut self, def: Arc<OpDef>) {
        self.outer_def = Some(def);
    }

    /// Every op that was ever created, in that order.
    pub fn op_ids(&self) -> impl ExactSizeIterator<Item = OpId> + DoubleEndedIterator + use<> {
        self.ops.keys()
    }

    /// One more than the highest index of each kind of id, for sizing side tables.
    pub fn op_count(&self) -> usize {
        self.ops.len()
    }

    pub fn value_count(&self) -> usize {
        self.values.len()
    }

    pub fn block_count(&self) -> usize {
        self.blocks.len()
    }

    #[inline]
    pub fn watermark(&self) -> Watermark {
        Watermark {
            ops: self.ops.len() as u32,
            values: self.values.len() as u32,
            blocks: self.blocks.len() as u32,
            regions: self.regions.len() as u32,
            extras: self.extras.len() as u32,
            operand_pool: self.operand_pool.len() as u32,
            attr_pool: self.attr_pool.len() as u32,
            region_pool: self.region_pool.len() as u32,
            successor_pool: self.successor_pool.len() as u32,
        }
    }

    /// Forgets all that was created since. Nothing older may have been linked to it, and uses must not be tracked.
    pub fn truncate(&mut self, mark: Watermark) {
        for value in mark.values as usize..self.values.len() {
            self.arg_locations.remove(&ValueId::new(value));
        }
        as_vec(&mut self.ops, |all| all.truncate(mark.ops as usize));
        as_vec(&mut self.values, |all| all.truncate(mark.values as usize));
        as_vec(&mut self.blocks, |all| all.truncate(mark.blocks as usize));
        as_vec(&mut self.regions, |all| all.truncate(mark.regions as usize));
        self.extras.truncate(mark.extras as usize);
        self.operand_pool.truncate(mark.operand_pool as usize);
        self.attr_pool.truncate(mark.attr_pool as usize);
        self.region_pool.truncate(mark.region_pool as usize);
        self.successor_pool.truncate(mark.successor_pool as usize);
    }

    /// Makes room for this many more ops of the usual kind.
    pub fn reserve(&mut self, ops: usize) {
        self.ops.reserve(ops);
        self.values.reserve(3 * ops);
        self.operand_pool.reserve(2 * ops);
        self.attr_pool.reserve(ops);
        self.extras.reserve(ops);
        self.defs.reserve(ops.min(28));
        self.def_indices.reserve(ops.min(28));
    }

    /// Gives back spare capacity, once nothing more will be added.
    pub fn shrink_to_fit(&mut self) {
        self.def_indices = FxHashMap::default();
        as_vec(&mut self.ops, compact);
        as_vec(&mut self.values, compact);
        as_vec(&mut self.blocks, compact);
        as_vec(&mut self.regions, compact);
        compact(&mut self.extras);
        compact(&mut self.operand_pool);
        compact(&mut self.attr_pool);
    }

    pub(super) fn def_index(&mut self, def: &Arc<OpDef>) -> u32 {
        *self.def_indices.entry(Arc::as_ptr(def).addr()).or_insert_with(|| {
            self.defs.push(def.clone());
            self.defs.len() as u32 - 1
        })
    }
}

fn as_vec<Id: EntityRef, T>(arena: &mut PrimaryMap<Id, T>, change: impl FnOnce(&mut Vec<T>)) {
    let mut items = Vec::from(std::mem::replace(arena, PrimaryMap::new()));
    change(&mut items);
    *arena = items.into();
}

/// Moves the items to a block of just their size. Asked to shrink a block by less than half, the allocator keeps it.
pub fn compact<T>(items: &mut Vec<T>) {
    let mut exact = Vec::with_capacity(items.len());
    exact.append(items);
    *items = exact;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hot_structs_stay_small() {
        assert_eq!((size_of::<OpData>(), size_of::<ValueData>()), (44, 12));
    }
}
