//! Adds and removes operands, keeping the attributes that count them true.

use std::ops::Range;

use mlir_core::def::{Arity, OPERAND_SEGMENTS, Slot, Traits};
use mlir_core::{Attr, Name, OpId, ValueId};

use super::Editor;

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

    pub(crate) fn splice_operands(&mut self, op: OpId, group: usize, range: Range<usize>, values: &[ValueId]) {
        if self.op(op).has(Traits::OPERAND_SEGMENTS) {
            self.resize(op, OPERAND_SEGMENTS, group, values.len() as i64 - range.len() as i64);
        }
        let mut operands = self.op(op).operands().ids().into_vec();
        operands.splice(range, values.iter().copied());
        self.ir.set_operands(op, &operands);
        self.changed(op);
    }

    pub(crate) fn sizes(&self, op: OpId, name: Name) -> Vec<i64> {
        self.op(op).stored_attr(name).and_then(Attr::to_i64s).unwrap_or_default()
    }

    pub(crate) fn resize(&mut self, op: OpId, name: Name, index: usize, growth: i64) {
        let mut sizes = self.sizes(op, name);
        if let Some(size) = sizes.get_mut(index) {
            *size += growth;
            self.ir.set_attr(op, name, Some(Attr::i32_array(sizes)));
        }
    }
}
