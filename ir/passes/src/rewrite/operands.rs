//! Adds and removes operands, keeping the attributes that count them true.

use std::ops::Range;

use mlir_core::def::{Arity, Branch, OPERAND_SEGMENTS, Slot, Traits};
use mlir_core::{Attr, BlockId, Name, Op, OpId, Use, Value, ValueId};

use super::Editor;

/// The operands of a branch that become a successor's arguments, if all of those come from operands.
pub(crate) fn passed_operands(branch: Op, successor: usize) -> Option<Range<usize>> {
    let passed = (branch.def().get::<Branch>()?.operands)(branch, successor);
    (passed.len() == branch.successor(successor)?.args().len()).then_some(passed)
}

/// What a branch to a block passes to one of its arguments.
pub(crate) fn passed_value(branch: Use<'_>, argument: usize) -> Option<Value<'_>> {
    Some(branch.op.operand(passed_operands(branch.op, branch.index)?.start + argument))
}

impl Editor<'_> {
    /// Replaces the operands that the definition calls `name`.
    pub fn set_group(&mut self, op: OpId, name: &str, values: &[ValueId]) {
        if let Some(slot @ Slot::Operand(group)) = self.op(op).def().slot(name) {
            self.splice_operands(op, group, self.op(op).slot_range(slot), values);
        }
    }

    /// Removes one operand of a variadic group.
    pub fn remove_operand(&mut self, id: OpId, index: usize) {
        let op = self.op(id);
        let groups = 0..op.def().operands.len();
        let Some(group) = groups.into_iter().find(|&group| op.slot_range(Slot::Operand(group)).contains(&index)) else {
            return;
        };
        if let Arity::Nested(name) = op.def().operands[group].arity {
            let mut end = op.slot_range(Slot::Operand(group)).start as i64;
            let part = self.sizes(id, name).into_iter().position(|size| {
                end += size;
                end > index as i64
            });
            self.resize(id, name, part.unwrap_or(0), -1);
        }
        self.splice_operands(id, group, index..index + 1, &[]);
    }

    /// Makes a branch pass one more value to a successor.
    pub(crate) fn pass_to_successor(&mut self, op: OpId, successor: usize, value: ValueId) {
        let def = self.op(op).def().clone();
        let Some(branch) = def.get::<Branch>() else { return };
        let passed = (branch.operands)(self.op(op), successor);
        // An empty range lies between groups, so the right one is found by trying each.
        for (group, declared) in def.operands.iter().enumerate().filter(|(_, def)| def.arity != Arity::One) {
            let sizes = if let Arity::Nested(name) = declared.arity { Some(name) } else { None };
            for part in 0..sizes.map_or(1, |name| self.sizes(op, name).len()) {
                if let Some(name) = sizes {
                    self.resize(op, name, part, 1);
                }
                self.splice_operands(op, group, passed.end..passed.end, &[value]);
                if (branch.operands)(self.op(op), successor) == (passed.start..passed.end + 1) {
                    return;
                }
                if let Some(name) = sizes {
                    self.resize(op, name, part, -1);
                }
                self.splice_operands(op, group, passed.end..passed.end + 1, &[]);
            }
        }
    }

    /// Removes a block's argument, and what each branch passes to it.
    pub(crate) fn remove_passed_argument(&mut self, block: BlockId, index: usize) {
        let branches: Vec<_> = self.ir.block(block).uses().map(|found| (found.op.id, found.index)).collect();
        for (op, successor) in branches {
            if let Some(passed) = passed_operands(self.op(op), successor) {
                self.remove_operand(op, passed.start + index);
            }
        }
        self.ir.remove_argument(block, index);
    }

    fn splice_operands(&mut self, op: OpId, group: usize, range: Range<usize>, values: &[ValueId]) {
        if self.op(op).has(Traits::OPERAND_SEGMENTS) {
            self.resize(op, OPERAND_SEGMENTS, group, values.len() as i64 - range.len() as i64);
        }
        let mut operands = self.op(op).operands().ids().into_vec();
        operands.splice(range, values.iter().copied());
        self.ir.set_operands(op, &operands);
        self.changed(op);
    }

    fn sizes(&self, op: OpId, name: Name) -> Vec<i64> {
        self.op(op).stored_attr(name).and_then(Attr::to_i64s).unwrap_or_default()
    }

    fn resize(&mut self, op: OpId, name: Name, index: usize, growth: i64) {
        let mut sizes = self.sizes(op, name);
        if let Some(size) = sizes.get_mut(index) {
            *size += growth;
            self.ir.set_attr(op, name, Some(Attr::i32_array(sizes)));
        }
    }
}
