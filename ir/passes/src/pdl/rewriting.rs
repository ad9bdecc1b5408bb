//! Carries out the body of a `pdl.rewrite`.

use std::sync::Arc;

use mlir_core::def::{InferResults, OpDef, Rule, Slot, Standing, Traits, dialect_of};
use mlir_core::{Attr, Name, NamedAttr, Op, Type, Value, ValueId, Values, intern};
use rustc_hash::FxHashMap;

use super::matching::{Bindings, Entity, constant_types};
use super::{attributes, body, op_name, picked};
use crate::{Built, Rewriter, require};

struct Rewriting<'r, 'a> {
    matched: Bindings<'a>,
    built: FxHashMap<ValueId, Built>,
    /// The matched ops that go, with their results replaced or not.
    replaced: Vec<Op<'a>>,
    erased: Vec<Op<'a>>,
    rw: &'r mut Rewriter<'a>,
}

pub(super) fn run<'a>(rewrite: Op, matched: Bindings<'a>, rw: &mut Rewriter<'a>) -> Option<()> {
    let mut rewriting =
        Rewriting { matched, built: FxHashMap::default(), replaced: Vec::new(), erased: Vec::new(), rw };
    for step in body(rewrite) {
        match step.name() {
            "pdl.operation" => rewriting.create(step)?,
            "pdl.replace" => rewriting.replace(step)?,
            "pdl.erase" => rewriting.erase(step)?,
            _ => {}
        }
    }

    // An op that is still used cannot be erased.
    let Rewriting { replaced, erased, .. } = rewriting;
    let is_gone = |user: Op| replaced.iter().chain(&erased).any(|op| op.contains(user));
    let mut erased_results = erased.iter().flat_map(|op| op.results());
    require(erased_results.all(|result| result.uses().all(|found| is_gone(found.op))))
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
                let results = self.results(rule.operands().next()?)?;
                let parent = self.matched_op(rule.only_operand());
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

    /// An op that its dialect may have without our knowing gets a stand-in.
    fn definition(&self, name: Name) -> Option<Arc<OpDef>> {
        let editor = self.rw.editor;
        if let Some(def) = editor.def(name) {
            return Some(def);
        }
        require(editor.dialect(dialect_of(name)).is_none_or(|dialect| dialect.has_unlisted_ops))?;
        Some(Arc::new(OpDef::stand_in(name, Standing::Unregistered, None)))
    }

    fn create(&mut self, rule: Op) -> Option<()> {
        let def = self.definition(op_name(rule)?)?;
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
            for (variable, &ty) in listed.zip(&types) {
                self.matched.0.insert(variable.id, Entity::Types(vec![ty]));
            }
        }
        let new = self.rw.op_of(def.clone()).attrs(attrs).results(types);
        let new = if groups.len() == def.operands.len() {
            def.operands.iter().zip(groups).fold(new, |new, (group, values)| new.group(group.name, values))
        } else {
            new.operands(groups.concat())
        };
        self.built.insert(rule.only_result().id, new.build());
        Some(())
    }

    /// The result types of the op that this new one is to replace.
    fn replaced_types(&self, rule: Op) -> Option<Vec<Type>> {
        let replace = rule.only_result().uses().find(|found| found.op.is("pdl.replace") && found.index > 0)?.op;
        Some(self.results(replace.value("opValue"))?.into_iter().map(|value| self.rw.ty(value)).collect())
    }

    fn replace(&mut self, rule: Op) -> Option<()> {
        let values = match rule.group("replOperation").next() {
            Some(operation) => self.results(operation)?,
            None => self.all(rule.group("replValues"), Self::values)?,
        };
        let target = rule.value("opValue");
        require(self.results(target)?.len() == values.len())?;
        let id = match self.matched_op(target) {
            Some(op) => {
                self.replaced.push(op);
                op.id
            }
            None => self.built.get(&target.id)?.id,
        };
        self.rw.replace(id, values)
    }

    fn erase(&mut self, rule: Op) -> Option<()> {
        let target = rule.only_operand();
        match self.matched_op(target) {
            Some(op) => {
                self.erased.push(op);
                self.rw.erase(op)
            }
            None => self.rw.erase(self.built.get(&target.id)?),
        }
    }
}

/// The result types that follow from the definition.
fn infer(def: &OpDef, operands: &[Type], attrs: &[NamedAttr]) -> Option<Vec<Type>> {
    if let Some(InferResults(infer)) = def.get() {
        return Some(infer(operands, attrs)?.to_vec());
    }
    let known = |slot: &Slot| match *slot {
        Slot::Operand(index) => {
            if operands.len() == def.operands.len() {
                operands.get(index).copied()
            } else {
                None
            }
        }
        Slot::Attr(index) => attrs.iter().find(|(name, _)| *name == def.attrs[index].name)?.1.ty(),
        Slot::Result(_) => None,
    };
    let of_result = |index| {
        let related = def.relations.iter().find_map(|relation| match &relation.rule {
            Rule::SameType(slots) if slots.contains(&Slot::Result(index)) => slots.iter().find_map(known),
            Rule::Derived { from, to, derive } if *to == Slot::Result(index) => derive(known(from)?)?.first().copied(),
            _ => None,
        });
        if related.is_none() && def.has(Traits::SAME_TYPE) { operands.first().copied() } else { related }
    };
    (0..def.results.len()).map(of_result).collect()
}
