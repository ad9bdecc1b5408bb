//! Use lists. A parsed segment needs none, so they exist only from [`Ir::track_uses`] on.

use super::storage::{Ir, OpId, Run};

const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Link {
    user: OpId,
    prev: u32,
    next: u32,
}

/// For each value or block, a linked list of the pool entries that name it. The newest comes first, as in MLIR.
#[derive(Clone, Default)]
pub(super) struct UseLists {
    heads: Vec<u32>,
    links: Vec<Link>,
}

#[derive(Clone, Default)]
pub(super) struct Uses {
    pub(super) values: UseLists,
    pub(super) blocks: UseLists,
}

impl UseLists {
    pub(super) fn link(&mut self, used: u32, entry: usize, user: OpId) {
        if self.heads.len() <= used as usize {
            self.heads.resize(used as usize + 1, NONE);
        }
        let next = std::mem::replace(&mut self.heads[used as usize], entry as u32);
        let link = Link { user, prev: NONE, next };
        if self.links.len() <= entry {
            self.links.resize(entry + 1, link);
        }
        self.links[entry] = link;
        if let Some(next) = self.links.get_mut(next as usize) {
            next.prev = entry as u32;
        }
    }

    pub(super) fn unlink(&mut self, used: u32, entry: usize) {
        let Link { prev, next, .. } = self.links[entry];
        match self.links.get_mut(prev as usize) {
            Some(prev) => prev.next = next,
            None => self.heads[used as usize] = next,
        }
        if let Some(next) = self.links.get_mut(next as usize) {
            next.prev = prev;
        }
    }

    /// Each user, with the pool entry.
    #[inline]
    pub(super) fn iter(&self, used: u32) -> impl Iterator<Item = (OpId, u32)> {
        let mut entry = self.heads.get(used as usize).copied().unwrap_or(NONE);
        std::iter::from_fn(move || {
            let link = self.links.get(entry as usize)?;
            crate::cancel::poll();
            Some((link.user, std::mem::replace(&mut entry, link.next)))
        })
    }
}

impl Ir {
    /// Starts to keep the uses of values and the predecessors of blocks.
    pub fn track_uses(&mut self) {
        if self.uses.is_none() {
            self.uses = Some(Default::default());
            for op in self.ops.keys() {
                self.link_uses(op);
            }
        }
    }

    #[inline]
    pub(super) fn link_uses(&mut self, op: OpId) {
        let Some(Uses { values, blocks }) = &mut self.uses else { return };
        crate::cancel::poll();
        for entry in self.ops[op].operands.range() {
            values.link(self.operand_pool[entry].0, entry, op);
        }
        let successors = self.extras[self.ops[op].extra as usize].successors;
        for entry in successors.range() {
            blocks.link(self.successor_pool[entry].0, entry, op);
        }
    }

    pub(super) fn unlink_uses(&mut self, op: OpId) {
        let operands = self.ops[op].operands;
        let successors = self.extra(op).successors;
        let Some(Uses { values, blocks }) = &mut self.uses else { return };
        for entry in operands.range() {
            values.unlink(self.operand_pool[entry].0, entry);
        }
        for entry in successors.range() {
            blocks.unlink(self.successor_pool[entry].0, entry);
        }
    }

    /// Takes the op's operands and successors from it.
    pub(super) fn drop_uses(&mut self, op: OpId) {
        self.unlink_uses(op);
        self.ops[op].operands = Run::default();
        self.extras[self.ops[op].extra as usize].successors = Run::default();
    }
}
