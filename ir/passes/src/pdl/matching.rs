//! Binds each variable of a pattern to a part of the IR.

use std::ops::Range;

use mlir_core::def::{Arity, Slot, ValueDef};
use mlir_core::{Attr, Op, Type, Value, ValueId, Values};
use rustc_hash::FxHashMap;

use super::{attributes, body, is_range, picked};
use crate::require;

/// A single value or type is a list of one.
#[derive(Clone, PartialEq)]
pub(super) enum Entity<'a> {
    Op(Op<'a>),
    Values(Vec<Value<'a>>),
    Types(Vec<Type>),
    Attr(Attr),
}

#[derive(Clone, Default)]
pub(super) struct Bindings<'a>(pub FxHashMap<ValueId, Entity<'a>>);

fn results_picked<'a>(accessor: Op, op: Op<'a>) -> Option<Vec<Value<'a>>> {
    let group = |index| (index < op.def().results.len()).then(|| op.slot_range(Slot::Result(index)));
    Some(op.results().slice(picked(accessor, op.results().len(), group)?).collect())
}

/// The share of `count` operands or results that each variable takes. Several ranges follow the declared groups.
fn shares(
    variables: &Values,
    count: usize,
    groups: &[ValueDef],
    group: impl Fn(usize) -> Range<usize>,
) -> Option<Vec<Range<usize>>> {
    let ranges = variables.clone().filter(|&variable| is_range(variable)).count();
    if ranges > 0 && groups.len() == variables.len() && groups.iter().any(|group| group.arity != Arity::One) {
        let shares: Vec<_> = (0..groups.len()).map(group).collect();
        require(variables.clone().zip(&shares).all(|(variable, share)| is_range(variable) || share.len() == 1))?;
        return Some(shares);
    }
    let spare = count.checked_sub(variables.len() - ranges)?;
    require(ranges == 1 || spare == 0)?;
    let mut end = 0;
    let take = |variable| {
        let start = end;
        end += if is_range(variable) { spare } else { 1 };
        start..end
    };
    Some(variables.clone().map(take).collect())
}

impl<'a> Bindings<'a> {
    pub fn find(pattern: Op, root: Value, op: Op<'a>) -> Option<Self> {
        let mut bindings = Self::default();
        bindings.unify(root, Entity::Op(op))?;
        bindings.complete(pattern)
    }

    /// Finds the pattern's other roots among the users of what is bound, trying each in turn.
    fn complete(mut self, pattern: Op) -> Option<Self> {
        let is_bound = |bindings: &Self, op: &Op| bindings.0.contains_key(&op.only_result().id);
        for accessor in body(pattern).filter(|op| op.is("pdl.result") || op.is("pdl.results")) {
            if let Some(&Entity::Op(parent)) = self.0.get(&accessor.only_operand().id) {
                self.unify(accessor.only_result(), Entity::Values(results_picked(accessor, parent)?))?;
            }
        }
        let mut unbound = body(pattern).filter(|op| op.is("pdl.operation") && !is_bound(&self, op)).peekable();
        if unbound.peek().is_none() {
            return Some(self.clone());
        }
        let (operation, anchor) = unbound.find_map(|operation| {
            operation.group("operandValues").find_map(|variable| match self.0.get(&variable.id)? {
                Entity::Values(values) => Some((operation, *values.first()?)),
                _ => None,
            })
        })?;
        anchor.uses().find_map(|found| {
            let mut attempt = self.clone();
            attempt.unify(operation.only_result(), Entity::Op(found.op))?;
            attempt.complete(pattern)
        })
    }

    fn unify(&mut self, variable: Value, entity: Entity<'a>) -> Option<()> {
        if let Some(bound) = self.0.get(&variable.id) {
            return require(*bound == entity);
        }
        self.0.insert(variable.id, entity.clone());
        let rule = variable.defining_op()?;
        match entity {
            Entity::Op(op) => self.unify_op(rule, op),
            Entity::Types(types) => require(constant_types(rule).is_none_or(|wanted| wanted == types)),
            Entity::Attr(attr) => {
                require(rule.stored_attr("value").is_none_or(|wanted| *wanted == attr))?;
                rule.operands().try_for_each(|ty| self.unify(ty, Entity::Types(vec![attr.ty()?])))
            }
            Entity::Values(values) if rule.is("pdl.result") || rule.is("pdl.results") => {
                let parent = match self.0.get(&rule.only_operand().id) {
                    Some(&Entity::Op(parent)) => parent,
                    _ => values.first()?.defining_op()?,
                };
                require(results_picked(rule, parent)? == values)?;
                self.unify(rule.only_operand(), Entity::Op(parent))
            }
            Entity::Values(values) => {
                let types = || Entity::Types(values.iter().map(|value| value.ty()).collect());
                rule.operands().try_for_each(|variable| self.unify(variable, types()))
            }
        }
    }

    fn unify_op(&mut self, rule: Op, op: Op<'a>) -> Option<()> {
        require(rule.stored_attr("opName").is_none_or(|name| name.as_str() == Some(op.name())))?;
        let operands = rule.group("operandValues");
        let types = rule.group("typeValues");
        let def = op.def();
        let operand_shares =
            shares(&operands, op.operands().len(), &def.operands, |group| op.slot_range(Slot::Operand(group)))?;
        let result_shares =
            shares(&types, op.results().len(), &def.results, |group| op.slot_range(Slot::Result(group)))?;
        for (variable, share) in operands.zip(operand_shares) {
            self.unify(variable, Entity::Values(op.operands().slice(share).collect()))?;
        }
        for (variable, share) in types.zip(result_shares) {
            self.unify(variable, Entity::Types(op.results().slice(share).types().collect()))?;
        }
        attributes(rule).try_for_each(|(name, variable)| self.unify(variable, Entity::Attr(op.attr(name)?.clone())))
    }
}

/// The types that a `pdl.type` or `pdl.types` spells out.
pub(super) fn constant_types(rule: Op) -> Option<Vec<Type>> {
    match rule.stored_attr("constantType") {
        Some(ty) => Some(vec![ty.as_type()?]),
        None => rule.stored_attr("constantTypes")?.as_array()?.iter().map(Attr::as_type).collect(),
    }
}
