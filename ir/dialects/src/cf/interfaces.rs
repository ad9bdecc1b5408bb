//! What `cf` tells the passes: what each branch passes on, and where it goes if its operands are constants.

use mlir_core::def::{Branch, Dialect, Slot};
use mlir_passes::Inlining;

use super::views::{Br, CondBr, Switch};

pub(super) fn attach(dialect: &mut Dialect) {
    dialect.with(Inlining::OPS_ONLY);
}

pub(crate) const JUMP: Branch = Branch { operands: |op, _| 0..op.operands().len(), taken: |_, _| Some(Br::DEST) };

/// A branch whose operand groups are the condition and what goes to each of two successors.
pub(crate) const CONDITIONAL: Branch = Branch {
    operands: |op, successor| op.slot_range(Slot::Operand(1 + successor.min(1))),
    taken: |_, constants| {
        let [Some(condition), ..] = constants else { return None };
        condition.as_bool().map(CondBr::side)
    },
};

pub(crate) const SWITCH: Branch = Branch {
    operands: |op, successor| Switch(op).passed_to(successor),
    taken: |op, constants| {
        let [Some(flag), ..] = constants else { return None };
        let flag = flag.as_int()?;
        let case = Switch(op).case_values().iter().position(|value| value == flag);
        Some(case.map_or(Switch::DEFAULT, Switch::successor_of))
    },
};
