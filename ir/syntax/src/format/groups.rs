//! What a format has parsed for each of an op's groups, without allocating for an op of usual size.

use std::ops::Range;

use mlir_core::def::Slot;
use smallvec::SmallVec;

use super::op::{Group, Typed};

/// The key that stands for all the groups at once. That of a single group is its index.
pub(super) const ALL: u32 = 1 << 15;
/// Set in the key of the types of results, to tell it from that of the types of operands.
pub(super) const RESULT: u32 = 1 << 16;

#[inline]
pub(super) fn key(group: Group) -> u32 {
    group.map_or(ALL, |index| index as u32)
}

#[inline]
pub(super) fn type_key(typed: Typed) -> u32 {
    match typed {
        Typed::Slot(Slot::Result(index)) => RESULT | index as u32,
        Typed::Slot(Slot::Operand(index) | Slot::Attr(index)) => index as u32,
        Typed::Operands => ALL,
        Typed::Results => RESULT | ALL,
    }
}

/// The operands, types, regions or successors of each group, in the order of the text.
pub(super) struct Groups<T: Copy> {
    pub(super) items: SmallVec<[T; 8]>,
    ends: SmallVec<[GroupEnd; 8]>,
}

struct GroupEnd {
    key: u32,
    end: u32,
}

impl<T: Copy> Groups<T> {
    #[inline]
    pub(super) fn new() -> Self {
        Self { items: SmallVec::new(), ends: SmallVec::new() }
    }

    /// Gives the items since the last group to this one.
    #[inline]
    pub(super) fn close(&mut self, key: u32) {
        self.ends.push(GroupEnd { key, end: self.items.len() as u32 });
    }

    #[inline]
    pub(super) fn add(&mut self, key: u32, items: &[T]) {
        for &item in items {
            self.items.push(item);
        }
        self.close(key);
    }

    /// `None` for a group that the format has not reached.
    #[inline]
    pub(super) fn range(&self, key: u32) -> Option<Range<usize>> {
        let index = self.ends.iter().position(|group| group.key == key)?;
        let start = if index == 0 { 0 } else { self.ends[index - 1].end };
        Some(start as usize..self.ends[index].end as usize)
    }

    #[inline]
    pub(super) fn get(&self, key: u32) -> &[T] {
        &self.items[self.range(key).unwrap_or(0..0)]
    }
}
