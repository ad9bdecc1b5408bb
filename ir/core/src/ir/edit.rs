//! Changes to an [`Ir`]. Passes make theirs through a rewriter, which also tells its listeners.

use smallvec::SmallVec;

use super::storage::{BlockId, Ir, Links, OpId, Owner, RegionId, Run, ValueId};
use super::uses::Uses;
use crate::{Attr, Name, Type};

/// A place between two ops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Position {
    Before(OpId),
    After(OpId),
    Start(BlockId),
    End(BlockId),
}

/// Links `$id` into the list with ends `$ends` between `$prev` and `$next`, or with `None` for `$id`, joins those two.
macro_rules! splice {
    ($arena:expr, $ends:expr, $prev:expr, $id:expr, $next:expr) => {{
        let prev = $prev;
        let id = $id;
        let next = $next;
        *prev.map_or(&mut $ends.next, |prev| &mut $arena[prev].links.next) = id.or(next).into();
        *next.map_or(&mut $ends.prev, |next| &mut $arena[next].links.prev) = id.or(prev).into();
        if let Some(id) = id {
            $arena[id].links = Links { prev: prev.into(), next: next.into() };
        }
    }};
}

impl Ir {
    /// Puts the op there, taking it from wherever it was. Next to an op that is in no block, it is in none either.
    #[inline]
    pub fn insert(&mut self, op: OpId, position: Position) {
        if matches!(position, Position::Before(other) | Position::After(other) if other == op) {
            return;
        }
        self.detach(op);
        let (block, prev, next) = match position {
            Position::Before(next) => (self.ops[next].block, self.ops[next].links.prev, next.into()),
            Position::After(prev) => (self.ops[prev].block, prev.into(), self.ops[prev].links.next),
            Position::Start(block) => (block.into(), None.into(), self.blocks[block].ops.next),
            Position::End(block) => (block.into(), self.blocks[block].ops.prev, None.into()),
        };
        let Some(block) = block.expand() else { return };
        self.ops[op].block = block.into();
        splice!(self.ops, self.blocks[block].ops, prev.expand(), Some(op), next.expand());
    }

    /// Takes the op out of its block. It keeps its operands and regions.
    #[inline]
    pub fn detach(&mut self, op: OpId) {
        let Some(block) = self.ops[op].block.take() else { return };
        let Links { prev, next } = std::mem::take(&mut self.ops[op].links);
        splice!(self.ops, self.blocks[block].ops, prev.expand(), None, next.expand());
    }

    /// Detaches the op and everything in it, and ends their uses. Uses of their results are the caller's to replace.
    pub fn erase(&mut self, op: OpId) {
        let mut doomed: SmallVec<[OpId; 8]> = [op].into_iter().collect();
        while let Some(op) = doomed.pop() {
            doomed.extend(self.op(op).regions().flat_map(|region| region.ops()).map(|op| op.id));
            self.detach(op);
            self.drop_uses(op);
        }
    }

    pub fn set_operand(&mut self, op: OpId, index: usize, value: ValueId) {
        let Some(entry) = self.ops[op].operands.range().nth(index) else { return };
        let old = std::mem::replace(&mut self.operand_pool[entry], value);
        if let Some(Uses { values, .. }) = &mut self.uses {
            values.unlink(old.0, entry);
            values.link(value.0, entry, op);
        }
    }

    pub fn set_operands(&mut self, op: OpId, operands: &[ValueId]) {
        self.unlink_uses(op);
        self.ops[op].operands = Run::append(&mut self.operand_pool, operands.iter().copied());
        self.link_uses(op);
    }

    pub fn set_successor(&mut self, op: OpId, index: usize, block: BlockId) {
        let Some(entry) = self.extra(op).successors.range().nth(index) else { return };
        let old = std::mem::replace(&mut self.successor_pool[entry], block);
        if let Some(Uses { blocks, .. }) = &mut self.uses {
            blocks.unlink(old.0, entry);
            blocks.link(block.0, entry, op);
        }
    }

    /// Needs [`track_uses`](Self::track_uses).
    pub fn replace_all_uses(&mut self, old: ValueId, new: ValueId) {
        if old == new {
            return;
        }
        let first_use = |ir: &Self| ir.value(old).uses().next().map(|found| (found.op.id, found.index));
        while let Some((op, index)) = first_use(self) {
            self.set_operand(op, index, new);
        }
    }

    /// Replaces each placeholder among the operands and successors by what its tag stands for, before uses are tracked.
    pub fn bind(&mut self, value: impl Fn(u32) -> Option<ValueId>, block: impl Fn(u32) -> Option<BlockId>) {
        for operand in &mut self.operand_pool {
            let placeholder = self.values[*operand];
            let Owner::Placeholder(tag) = placeholder.owner() else { continue };
            *operand = value(tag).unwrap_or(*operand);
            // Only its uses tell the type of what an opaque op defines.
            if { self.values[*operand].ty } == Type::UNKNOWN {
                self.values[*operand].ty = placeholder.ty;
            }
        }
        for successor in &mut self.successor_pool {
            if let Some(tag) = self.blocks[*successor].placeholder.expand() {
                *successor = block(tag.0).unwrap_or(*successor);
            }
        }
    }

    /// Sets the attribute, or with `None` removes it.
    pub fn set_attr(&mut self, op: OpId, name: Name, value: Option<Attr>) {
        let run = &mut self.ops[op].attrs;
        let attrs = &mut self.attr_pool[run.range()];
        match (attrs.binary_search_by_key(&name, |(name, _)| name), value) {
            (Ok(index), Some(value)) => attrs[index].1 = value,
            (Ok(index), None) => {
                attrs[index..].rotate_left(1);
                run.len -= 1;
            }
            (Err(index), Some(value)) => {
                let mut attrs = attrs.to_vec();
                attrs.insert(index, (name, value));
                *run = Run::append(&mut self.attr_pool, attrs);
            }
            (Err(_), None) => {}
        }
    }

    pub fn set_location(&mut self, op: OpId, location: Option<Attr>) {
        if location.is_some() || self.extra(op).location.is_some() {
            self.extra_mut(op).location = location;
        }
    }

    pub fn set_argument_location(&mut self, argument: ValueId, location: Option<Attr>) {
        match location {
            Some(location) => self.arg_locations.insert(argument, location),
            None => self.arg_locations.remove(&argument),
        };
    }

    #[inline]
    pub fn set_type(&mut self, value: ValueId, ty: Type) {
        self.values[value].ty = ty;
    }

    pub fn remove_argument(&mut self, block: BlockId, index: usize) {
        self.blocks[block].args.remove(index);
    }

    /// Puts the block in the region before another or at the end, taking it from wherever it was.
    pub fn insert_block(&mut self, block: BlockId, region: RegionId, before: Option<BlockId>) {
        self.detach_block(block);
        let prev = before.map_or(self.regions[region].blocks.prev, |next| self.blocks[next].links.prev);
        self.blocks[block].region = region.into();
        splice!(self.blocks, self.regions[region].blocks, prev.expand(), Some(block), before);
    }

    /// Creates a block at the end of the region.
    pub fn append_block(&mut self, region: RegionId) -> BlockId {
        let block = self.create_block();
        self.insert_block(block, region, None);
        block
    }

    pub fn detach_block(&mut self, block: BlockId) {
        let Some(region) = self.blocks[block].region.take() else { return };
        let Links { prev, next } = std::mem::take(&mut self.blocks[block].links);
        splice!(self.blocks, self.regions[region].blocks, prev.expand(), None, next.expand());
    }

    /// Detaches the block and erases its ops.
    pub fn erase_block(&mut self, block: BlockId) {
        while let Some(op) = self.blocks[block].ops.prev.expand() {
            self.erase(op);
        }
        self.detach_block(block);
    }
}
