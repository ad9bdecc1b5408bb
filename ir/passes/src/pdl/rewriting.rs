//! Carries out the body of a `pdl.rewrite`.

use std::sync::Arc;

use mlir_core::def::{InferResults, OpDef, Rule, Slot, Standing, Traits};
use mlir_core::{Attr, NamedAttr, Op, Type, Value, ValueId, Values, intern};
use rustc_hash::FxHashMap;

use super::matching::{Bindings, Entity, constant_types};
use super::{attributes, op_name, picked};
use crate::{Built, Rewriter, require};

struct Rewriting<'r, 'a> {
    matched: Bindings<'a>,
    built: FxHashMap<ValueId, Built>,
    rw: &'r mut Rewriter<'a>,
}

pub(super) fn run<'a>(rewrite: Op, matched: Bindings<'a>, rw: &mut Rewriter<'a>) -> Option<()> {
    let mut rewriting = Rewriting { matched, built: FxHashMap::default(), rw };
    let mut gone = Vec::new();
    for step in rewrite.region(0).ops() {
        match step.name() {
            "pdl.operation" => rewriting.create(step)?,
            "pdl.replace" => gone.extend(rewriting.replace(step)?),
            "pdl.erase" => match rewriting.matched_op(step.operand(0)) {
                Some(op) => {
                    rewriting.rw.erase(op);
                    gone.push((op, false));
                }
                None => rewriting.rw.erase(rewriting.built.get(&step.operand(0).id)?)?,
            },
            _ => {}
        }
    }
    // An op that is still used cannot be erased.
    let is_gone = |user: Op| gone.iter().any(|(op, _)| op.contains(user));
    let mut erased = gone.iter().filter(|(_, is_replaced)| !is_replaced).flat_map(|(op, _)| op.results());
    require(erased.all(|result| result.uses().all(|found| is_gone(found.op))))
}

impl<'a> Rewriting<'_, 'a> {
    fn matched_op(&self, variable: Value) -> Option<Op<'a>> {
        match self.matched.0.get(&variable.id)? {
            Entity::Op(op) => Some(*op),
            _ => None,
        }
    }

    fn results(&self, operation: Value) -> Option<Vec<ValueId>> {
        let built = self.built.get(&operation.id).map(|built| built.results.to_vec());
        built.or_else(|| Some(self.matched_op(operation)?.results().ids().to_vec()))
    }

    fn values(&self, variable: Value) -> Option<Vec<ValueId>> {
        let rule = variable.defining_op()?;
        match self.matched.0.get(&variable.id) {
            Some(Entity::Values(values)) => Some(values.iter().map(|value| value.id).collect()),
            _ if rule.is("pdl.range") => self.all(rule.operands(), Self::values),
            _ => {
                let (results, parent) = (self.results(rule.operands().get(0)?)?, self.matched_op(rule.operand(0)));
                let group = |index| {
                    parent.filter(|op| index < op.def().results.len()).map(|op| op.slot_range(Slot::Result(index)))
                };
                Some(results[picked(rule, results.len(), group)?].to_vec())
            }
        }
    }

    fn types(&self, variable: Value) -> Option<Vec<Type>> {
        let rule = variable.defining_op()?;
        match self.matched.0.get(&variable.id) {
            Some(Entity::Types(types)) => Some(types.clone()),
            _ if rule.is("pdl.range") => self.all(rule.operands(), Self::types),
            _ => constant_types(rule),
        }
    }

    fn attr(&self, variable: Value) -> Option<Attr> {
        match self.matched.0.get(&variable.id) {
            Some(Entity::Attr(attr)) => Some(attr.clone()),
            _ => variable.defining_op()?.stored_attr("value").cloned(),
        }
    }

    fn all<T: Clone>(&self, variables: Values, read: fn(&Self, Value) -> Option<Vec<T>>) -> Option<Vec<T>> {
        Some(variables.map(|variable| read(self, variable)).collect::<Option<Vec<_>>>()?.concat())
    }

    fn create(&mut self, rule: Op) -> Option<()> {
        let (name, editor) = (op_name(rule)?, self.rw.editor);
        let is_unknown =
            || editor.dialect(mlir_core::def::dialect_of(name)).is_none_or(|dialect| dialect.has_unlisted_ops);
        let unregistered = || is_unknown().then(|| Arc::new(OpDef::stand_in(name, Standing::Unregistered, None)));
        let def = editor.def(name).or_else(unregistered)?;
        let groups: Vec<Vec<ValueId>> =
            rule.group("operandValues").map(|variable| self.values(variable)).collect::<Option<_>>()?;
        let attrs = attributes(rule).map(|(name, variable)| Some((intern(name), self.attr(variable)?)));
        let attrs: Vec<NamedAttr> = attrs.collect::<Option<_>>()?;
        let listed = rule.group("typeValues");
        let types = match self.all(listed.clone(), Self::types) {
            Some(types) if !listed.is_empty() => types,
            _ => {
                let operands: Vec<Type> = groups.iter().flatten().map(|&value| self.rw.ty(value)).collect();
                let inferred = self.replaced_types(rule).or_else(|| infer(&def, &operands, &attrs));
                inferred.or_else(|| listed.is_empty().then(Vec::new))?
            }
        };
        if listed.len() == types.len() {
            listed
                .zip(&types)
                .for_each(|(variable, &ty)| _ = self.matched.0.insert(variable.id, Entity::Types(vec![ty])));
        }
        let new = self.rw.op_of(def.clone()).attrs(attrs).results(types);
        let new = if groups.len() == def.operands.len() {
            def.operands.iter().zip(groups).fold(new, |new, (group, values)| new.group(group.name, values))
        } else {
            new.operands(groups.concat())
        };
        self.built.insert(rule.result(0).id, new.build());
        Some(())
    }

    /// The result types of the op that this new one is to replace.
    fn replaced_types(&self, rule: Op) -> Option<Vec<Type>> {
        let replace = rule.result(0).uses().find(|found| found.op.is("pdl.replace") && found.index > 0)?.op;
        Some(self.results(replace.operand(0))?.into_iter().map(|value| self.rw.ty(value)).collect())
    }

    /// Returns the op that went, if it was there before.
    fn replace(&mut self, rule: Op) -> Option<Option<(Op<'a>, bool)>> {
        let values = match rule.group("replOperation").get(0) {
            Some(operation) => self.results(operation)?,
            None => self.all(rule.group("replValues"), Self::values)?,
        };
        let (old, op) = (self.results(rule.operand(0))?, self.matched_op(rule.operand(0)));
        require(old.len() == values.len())?;
        let id = op.map(|op| op.id).or_else(|| Some(self.built.get(&rule.operand(0).id)?.id))?;
        self.rw.replace(id, values);
        Some(op.map(|op| (op, true)))
    }
}

/// The result types that follow from the definition.
fn infer(def: &OpDef, operands: &[Type], attrs: &[NamedAttr]) -> Option<Vec<Type>> {
    if let Some(InferResults(infer)) = def.get() {
        return Some(infer(operands, attrs)?.to_vec());
    }
    let known = |slot: &Slot| match *slot {
        Slot::Operand(index) => operands.get(index).copied().filter(|_| operands.len() == def.operands.len()),
        Slot::Attr(index) => attrs.iter().find(|(name, _)| *name == def.attrs[index].name)?.1.ty(),
        Slot::Result(_) => None,
    };
    let of_result = |index| {
        let related = def.relations.iter().find_map(|relation| match &relation.rule {
            Rule::SameType(slots) if slots.contains(&Slot::Result(index)) => slots.iter().find_map(known),
            Rule::Derived { from, to, derive } if *to == Slot::Result(index) => derive(known(from)?)?.first().copied(),
            _ => None,
        });
        related.or_else(|| operands.first().copied().filter(|_| def.has(Traits::SAME_TYPE)))
    };
    (0..def.results.len()).map(of_result).collect()
}
