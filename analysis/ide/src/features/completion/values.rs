//! Completes `%name`.

use mlir_core::def::{OpDef, Rule, Slot, Traits};
use mlir_core::verify::Dominance;
use mlir_core::{Op, Type, Value};
use mlir_syntax::{EventKey, View};

use super::{Completion, CompletionKind, MOST, fits, item};
use crate::Document;

/// What is known of the type of the operand that is being written.
struct Wanted<'v> {
    exact: Option<Type>,
    def: &'v OpDef,
    /// The operand's index in the definition.
    group: Option<usize>,
}

impl Wanted<'_> {
    fn may_be(&self, ty: Type) -> bool {
        self.exact.is_none_or(|exact| !exact.surely_differs(ty))
            && self.group.is_none_or(|group| self.def.operands[group].constraint.allows(ty) != Some(false))
    }
}

impl Document<'_> {
    /// Those of a fitting type first, and of those, the nearest.
    pub(super) fn values(&self, view: &View, offset: u32, typed: &str) -> Vec<Completion> {
        let user = self.op_being_written(view, offset);
        let wanted = user.map(|user| self.wanted_type(view, user, offset));
        let typed_name = typed.split_once('#').map_or(typed, |(name, _)| name);
        let has_fitting_name =
            |&key: &EventKey| self.parse.is_spelled(self.parse.event(key).name, |name| fits(name, typed_name));

        let mut dominance = Dominance::default();
        let mut fitting = Vec::new();
        let mut others = Vec::new();
        for key in self.visible_at(offset, false).into_iter().rev().filter(has_fitting_name) {
            let name = self.slice(self.parse.event(key).span);
            let values: Vec<Value> = self.values_of(view, key).take(MOST).collect();
            for (index, &value) in values.iter().enumerate() {
                if let Some(user) = user {
                    let is_its_result = value.defining_op() == Some(user);
                    if is_its_result || !(is_surely_before(value, user) || dominance.value_dominates(value, user)) {
                        continue;
                    }
                }
                let label = if values.len() > 1 { format!("{name}#{index}") } else { name.to_string() };
                let completion = item(CompletionKind::Value, label, value.ty());
                if wanted.as_ref().is_none_or(|wanted| wanted.may_be(value.ty())) {
                    fitting.push(completion);
                } else {
                    others.push(completion);
                }
            }
            if fitting.len() + others.len() >= 2 * MOST {
                break;
            }
        }
        fitting.append(&mut others);
        fitting
    }

    fn wanted_type<'v>(&self, view: &'v View, op: Op<'v>, offset: u32) -> Wanted<'v> {
        let index = self.mention_index(op, offset);
        let group = self.operand_group_at(op, offset);
        let of_parameter = self.callee_of(view, op).and_then(|callee| callee.inputs.get(index).copied());
        let exact =
            of_parameter.or_else(|| returned_type(op, index)).or_else(|| type_of_tied_operand(op, index, group));
        Wanted { exact, def: op.def().declared(), group }
    }
}

/// Whether a visible value reaches the op without a look at the branches.
fn is_surely_before(value: Value, user: Op) -> bool {
    value.block().is_some_and(|block| block.is_entry() || Some(block) == user.block())
}

/// For an op that returns, the type of its function's result.
fn returned_type(op: Op, index: usize) -> Option<Type> {
    if !op.def().declared().has(Traits::RETURN_LIKE) {
        return None;
    }
    let (_, results) = op.parent()?.signature()?;
    results.get(index).copied()
}

/// The type of an earlier operand that must have the same one.
fn type_of_tied_operand(op: Op, index: usize, group: Option<usize>) -> Option<Type> {
    let def = op.def().declared();
    let are_all_tied = def.traits.intersects(Traits::SAME_TYPE | Traits::SAME_OPERAND_TYPE);
    let ties = |rule: &Rule, other: usize| match (rule, group) {
        (Rule::SameType(slots), Some(group)) => {
            slots.contains(&Slot::Operand(other)) && slots.contains(&Slot::Operand(group))
        }
        _ => false,
    };
    let is_tied = |other: usize| are_all_tied || def.relations.iter().any(|relation| ties(&relation.rule, other));
    let (_, tied) = op.operands().take(index).enumerate().find(|&(other, _)| is_tied(other))?;
    Some(tied.resolved().ty())
}
