//! Reads blocks and regions, joining the pieces of those that span segments.

use std::iter::successors;

use super::storage::{BlockData, BlockId, RegionData, RegionId};
use super::value::Ids;
use super::{Key, Op, Segment, Use, Value, Values};
use crate::def::Traits;

#[derive(Clone, Copy)]
pub struct Block<'a> {
    pub segment: Segment<'a>,
    pub id: BlockId,
}

#[derive(Clone, Copy)]
pub struct Region<'a> {
    pub segment: Segment<'a>,
    pub id: RegionId,
}

impl<'a> Block<'a> {
    #[inline]
    fn data(self) -> &'a BlockData {
        &self.segment.ir.blocks[self.id]
    }

    #[inline]
    pub fn key(self) -> Key<BlockId> {
        Key { segment: self.segment.index, id: self.id }
    }

    /// The number that a placeholder was made with.
    #[inline]
    pub fn placeholder_tag(self) -> Option<u32> {
        self.data().placeholder.map(|tag| tag.0)
    }

    #[inline]
    pub(super) fn resolved(self) -> Self {
        let Some(outside) = self.segment.outside else { return self };
        self.placeholder_tag().and_then(|tag| outside.block(self.segment.index, tag)).unwrap_or(self)
    }

    #[inline]
    pub fn args(self) -> Values<'a> {
        Values { segment: self.segment, ids: Ids::Listed(self.data().args.iter()) }
    }

    pub fn arg(self, index: usize) -> Value<'a> {
        self.args().at(index)
    }

    #[inline]
    fn piece(self) -> Option<Region<'a>> {
        Some(self.segment.region(self.data().region.expand()?))
    }

    #[inline]
    pub fn region(self) -> Option<Region<'a>> {
        let piece = self.piece()?;
        if piece.data().is_piece && piece.data().op.is_none() {
            self.segment.outside?.first_piece(self.segment.index)
        } else {
            Some(piece)
        }
    }

    pub fn parent(self) -> Option<Op<'a>> {
        self.region()?.op()
    }

    pub fn is_entry(self) -> bool {
        self.region().and_then(Region::entry) == Some(self)
    }

    /// The next block or placeholder, in this piece or a later one.
    #[inline]
    fn following(self) -> Option<Self> {
        match self.data().links.next.expand() {
            Some(next) => Some(self.segment.block(next)),
            None => self.piece()?.next_piece()?.entry(),
        }
    }

    /// The placeholder that holds more of this block's ops.
    #[inline]
    pub(super) fn continuation(self) -> Option<Self> {
        self.following().filter(|block| block.data().placeholder.is_some())
    }

    pub fn next(self) -> Option<Self> {
        crate::cancel::poll();
        successors(self.following(), |block| block.following()).find(|block| block.data().placeholder.is_none())
    }

    #[inline]
    pub fn first_op(self) -> Option<Op<'a>> {
        let mut block = self;
        while block.data().ops.next.is_none() {
            block = block.continuation()?;
        }
        block.data().ops.next.map(|op| block.segment.op(op))
    }

    #[inline]
    pub fn last_op(self) -> Option<Op<'a>> {
        let parts = successors(Some(self), |block| block.continuation());
        parts.filter_map(Self::own_last_op).last().map(Op::inspected)
    }

    fn own_last_op(self) -> Option<Op<'a>> {
        self.data().ops.prev.map(|op| self.segment.op(op))
    }

    /// For a placeholder, the last op of the same block in the pieces before it.
    pub(super) fn last_op_before(self) -> Option<Op<'a>> {
        let earlier = |block: &Self| {
            block.placeholder_tag()?;
            let piece = block.segment.outside?.previous_piece(block.segment.index)?;
            piece.data().blocks.prev.map(|last| piece.segment.block(last))
        };
        successors(earlier(&self), earlier).find_map(Self::own_last_op)
    }

    /// The last op, if that is or may be a terminator.
    pub fn terminator(self) -> Option<Op<'a>> {
        self.last_op().filter(|op| op.def().might_have(Traits::TERMINATOR))
    }

    #[inline]
    pub fn ops(self) -> impl Iterator<Item = Op<'a>> + Clone {
        successors(self.first_op(), |op| op.next())
    }

    pub fn is_empty(self) -> bool {
        self.first_op().is_none()
    }

    pub fn successors(self) -> impl Iterator<Item = Block<'a>> + Clone {
        self.last_op().into_iter().flat_map(Op::successors)
    }

    /// The branches to it, each with the index of the successor. Needs [`Ir::track_uses`](super::Ir::track_uses).
    pub fn uses(self) -> impl Iterator<Item = Use<'a>> {
        let ir = self.segment.ir;
        ir.uses.iter().flat_map(move |uses| uses.blocks.iter(self.id.0)).map(move |(op, entry)| Use {
            op: self.segment.op(op),
            index: (entry - ir.extra(op).successors.start) as usize,
        })
    }

    /// One for each branch to it. Needs [`Ir::track_uses`](super::Ir::track_uses).
    pub fn predecessors(self) -> impl Iterator<Item = Block<'a>> {
        self.uses().filter_map(|branch| branch.op.block())
    }
}

impl<'a> Region<'a> {
    #[inline]
    fn data(self) -> &'a RegionData {
        &self.segment.ir.regions[self.id]
    }

    #[inline]
    pub fn key(self) -> Key<RegionId> {
        Key { segment: self.segment.index, id: self.id }
    }

    #[inline]
    fn next_piece(self) -> Option<Self> {
        if !self.data().is_piece {
            return None;
        }
        self.segment.outside?.next_piece(self.segment.index, self.id)
    }

    #[inline]
    pub fn op(self) -> Option<Op<'a>> {
        self.data().op.map(|op| self.segment.op(op).inspected())
    }

    /// Its position among its op's regions.
    pub fn index(self) -> usize {
        self.op().and_then(|op| op.regions().position(|region| region == self)).unwrap_or(0)
    }

    #[inline]
    pub fn entry(self) -> Option<Block<'a>> {
        self.data().blocks.next.map(|block| self.segment.block(block))
    }

    pub fn is_empty(self) -> bool {
        self.entry().is_none()
    }

    /// The entry block, if there is no other.
    pub fn only_block(self) -> Option<Block<'a>> {
        self.entry().filter(|entry| entry.next().is_none())
    }

    /// The arguments of the entry block.
    pub fn args(self) -> Values<'a> {
        self.entry().map_or(Values { segment: self.segment, ids: Ids::Consecutive(0..0) }, Block::args)
    }

    #[inline]
    pub fn blocks(self) -> impl Iterator<Item = Block<'a>> + Clone {
        successors(self.entry(), |block| block.next())
    }

    /// The ops directly in any of its blocks.
    pub fn ops(self) -> impl Iterator<Item = Op<'a>> + Clone {
        self.blocks().flat_map(Block::ops)
    }

    /// Visits every op in it, each before those that it holds.
    pub fn walk(self, visit: &mut impl FnMut(Op<'a>)) {
        for op in self.ops() {
            op.walk(visit);
        }
    }

    pub fn parent_region(self) -> Option<Self> {
        self.op()?.parent_region()
    }

    /// Whether `other` is this region or is inside it.
    pub fn contains(self, other: Region) -> bool {
        successors(Some(other), |region| region.parent_region()).any(|region| region.key() == self.key())
    }

    /// Whether the value is defined in it, however deeply.
    pub fn defines(self, value: Value) -> bool {
        value.block().and_then(Block::region).is_some_and(|region| self.contains(region))
    }

    /// Whether each value in it must be defined before it is used. That is not asked of a region that may be a graph.
    pub fn has_dominance(self) -> bool {
        let graph =
            |op: Op| op.def().might_have(Traits::GRAPH_REGIONS) || op.def().declared().has(Traits::MAYBE_GRAPH_REGIONS);
        !self.op().is_none_or(graph) || self.entry().is_some_and(|entry| entry.next().is_some())
    }
}
