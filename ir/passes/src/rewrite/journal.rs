//! A record of changes, from which an editor makes small text edits.

use mlir_core::{Attr, BlockId, Ir, Name, OpId, ValueId};
use rustc_hash::FxHashSet;

use crate::Rule;

/// Each list is in the order of events, so a later entry may start from the result of an earlier one.
#[derive(Clone, Debug, Default)]
pub struct Journal {
    /// Each value whose uses all went to another, with that other.
    pub replaced: Vec<(ValueId, ValueId)>,
    /// Each original with a copy of it.
    pub cloned_ops: Vec<(OpId, OpId)>,
    pub cloned_values: Vec<(ValueId, ValueId)>,
    pub cloned_blocks: Vec<(BlockId, BlockId)>,
    pub dropped_attrs: Vec<DroppedAttr>,
    /// Each op that was rewritten, with an op that took its place and one of its discardable attributes.
    pub carried_attrs: Vec<(OpId, OpId)>,
    pub fired: Vec<Fired>,
    /// What was given another location on purpose, and not just for being moved, shared or inlined.
    pub relocated_ops: FxHashSet<OpId>,
    pub relocated_arguments: FxHashSet<ValueId>,
}

/// A fold or a pattern that the greedy driver applied.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fired {
    pub rule: Rule,
    /// The op that it matched.
    pub op: OpId,
}

/// A discardable attribute of an op that was rewritten, which nothing that took its place has. An op that is deleted
/// as dead code is not listed.
#[derive(Clone, Debug, PartialEq)]
pub struct DroppedAttr {
    pub op: OpId,
    pub name: Name,
    pub value: Attr,
}

impl Journal {
    /// Notes which of the `replacements` has each attribute of `erased`, or that none does.
    pub(crate) fn note_replaced(&mut self, ir: &Ir, erased: OpId, replacements: impl Iterator<Item = OpId> + Clone) {
        for (name, value) in ir.op(erased).discardable_attrs() {
            match replacements.clone().find(|&new| ir.op(new).stored_attr(name) == Some(value)) {
                Some(new) => self.carried_attrs.push((erased, new)),
                None => self.dropped_attrs.push(DroppedAttr { op: erased, name, value: value.clone() }),
            }
        }
    }
}
