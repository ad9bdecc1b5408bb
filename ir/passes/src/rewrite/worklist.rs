//! The ops that the greedy driver has yet to visit.

use mlir_core::{Ir, OpId, RegionId};

/// A stack that holds each op once. It takes nothing while it has no scope.
#[derive(Default)]
pub(crate) struct Worklist {
    pub scope: Option<RegionId>,
    stack: Vec<OpId>,
    queued: Vec<bool>,
}

impl Worklist {
    /// Adds the op and those around it, if they are within the scope.
    pub fn add(&mut self, ir: &Ir, op: OpId) {
        let Some(scope) = self.scope else { return };
        let start = self.stack.len();
        let mut op = ir.op(op);
        while let Some(region) = op.parent_region() {
            self.push(op.id);
            match region.op() {
                _ if region.id == scope => return,
                Some(parent) => op = parent,
                None => break,
            }
        }
        // It never reached the scope, so it is outside.
        while self.stack.len() > start {
            self.pop();
        }
    }

    #[inline]
    pub fn push(&mut self, op: OpId) {
        let index = op.as_u32() as usize;
        if self.queued.len() <= index {
            self.queued.resize(index + 1024, false);
        }
        if !std::mem::replace(&mut self.queued[index], true) {
            self.stack.push(op);
        }
    }

    pub fn clear(&mut self) {
        while self.pop().is_some() {}
    }

    pub fn reverse(&mut self) {
        self.stack.reverse();
    }

    /// The op may have been erased since it was added.
    #[inline]
    pub fn pop(&mut self) -> Option<OpId> {
        let op = self.stack.pop()?;
        self.queued[op.as_u32() as usize] = false;
        Some(op)
    }
}
