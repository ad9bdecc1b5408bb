//! Verifies an op and all that is in it, where every operand is bound to its definition.

use super::{Fault, Target, Verifier};
use crate::def::Traits;
use crate::{Op, Values};

/// Stands for the scope of a value that is not plainly visible.
const HIDDEN: u32 = 0;
/// The scope that is within no isolated op.
const OUTERMOST: u32 = 1;

pub fn verify(root: Op) -> Vec<Fault> {
    let mut walk = Walk {
        verifier: Verifier::new(root),
        visible: vec![HIDDEN; root.segment.ir.value_count()],
        scope: OUTERMOST,
        scopes: OUTERMOST,
    };
    walk.op(root);
    walk.verifier.faults
}

struct Walk<'a> {
    verifier: Verifier<'a>,
    /// For each value that is plainly visible here, the isolated scope that it is defined in. A use of any other gets
    /// the full check.
    visible: Vec<u32>,
    scope: u32,
    scopes: u32,
}

impl<'a> Walk<'a> {
    fn op(&mut self, op: Op<'a>) {
        let count = self.verifier.faults.len();
        self.verifier.check_op(op);
        if self.verifier.faults.len() == count && Verifier::involves_symbols(op) {
            self.verifier.check_symbols(op);
        }
        self.check_operands(op);
        self.regions(op);
        self.show(op.results(), self.scope);
    }

    fn check_operands(&mut self, op: Op<'a>) {
        for (index, operand) in op.operands().enumerate() {
            if self.visible[operand.id.as_u32() as usize] == self.scope {
                continue;
            } else if self.scope > OUTERMOST && operand.defining_op().is_some_and(|definer| definer.block().is_none()) {
                let message = format_args!("operand #{index} is a result of an op that is in no block");
                self.verifier.op_error_on(op, message).at(Target::Operand(index));
            } else {
                self.verifier.check_use(op, index);
            }
        }
    }

    fn regions(&mut self, op: Op<'a>) {
        let outer = self.scope;
        if op.has(Traits::ISOLATED) {
            self.scopes += 1;
            self.scope = self.scopes;
        }
        for region in op.regions() {
            for (index, block) in region.blocks().enumerate() {
                self.show(block.args(), self.scope);
                for op in block.ops() {
                    self.op(op);
                }
                // Only the entry block dominates all the others.
                if index > 0 {
                    self.hide(block);
                }
            }
            if let Some(entry) = region.entry() {
                self.hide(entry);
            }
        }
        self.scope = outer;
    }

    fn show(&mut self, values: Values, scope: u32) {
        for value in values {
            self.visible[value.id.as_u32() as usize] = scope;
        }
    }

    fn hide(&mut self, block: crate::Block) {
        self.show(block.args(), HIDDEN);
        for op in block.ops() {
            self.show(op.results(), HIDDEN);
        }
    }
}
