//! Declares an op in Rust, one chained call for each fact.

use std::any::Any;
use std::sync::Arc;

use super::{
    Arity, AttrConstraint, AttrDef, BlockCount, CowStr, Effect, EffectKind, Effects, OpDef, RegionDef, Relation, Rule,
    Slot, SuccessorDef, Traits, TypeConstraint, ValueDef,
};
use crate::verify::Verifier;
use crate::{Attr, Name, Op, Type};

macro_rules! value_builders {
    ($($method:ident: $list:ident, $arity:ident;)*) => {$(
        pub fn $method(&mut self, name: Name, constraint: impl Into<TypeConstraint>) -> &mut Self {
            self.$list.push(ValueDef { name, constraint: constraint.into(), arity: Arity::$arity });
            self
        }
    )*};
}

impl OpDef {
    value_builders! {
        operand: operands, One;
        optional_operand: operands, Optional;
        variadic_operand: operands, Variadic;
        result: results, One;
        optional_result: results, Optional;
        variadic_result: results, Variadic;
    }

    /// Groups of operands, whose sizes are in the attribute `sizes`.
    pub fn nested_operand(&mut self, name: Name, constraint: impl Into<TypeConstraint>, sizes: Name) -> &mut Self {
        self.operands.push(ValueDef { name, constraint: constraint.into(), arity: Arity::Nested(sizes) });
        self
    }

    pub fn attr(&mut self, name: Name, constraint: impl Into<AttrConstraint>) -> &mut Self {
        self.push_attr(name, constraint.into(), false, None)
    }

    pub fn optional_attr(&mut self, name: Name, constraint: impl Into<AttrConstraint>) -> &mut Self {
        self.push_attr(name, constraint.into(), true, None)
    }

    /// ODS's `DefaultValuedAttr`: the generic form shows the default.
    pub fn default_attr(&mut self, name: Name, constraint: impl Into<AttrConstraint>, default: Attr) -> &mut Self {
        self.push_attr(name, constraint.into(), false, Some(default))
    }

    /// ODS's `DefaultValuedOptionalAttr`: the generic form shows only what was written.
    pub fn optional_default_attr(
        &mut self,
        name: Name,
        constraint: impl Into<AttrConstraint>,
        default: Attr,
    ) -> &mut Self {
        self.push_attr(name, constraint.into(), true, Some(default))
    }

    fn push_attr(
        &mut self,
        name: Name,
        constraint: AttrConstraint,
        optional: bool,
        default: Option<Attr>,
    ) -> &mut Self {
        self.attrs.push(AttrDef { name, constraint, optional, default });
        self
    }

    pub fn region(&mut self, name: Name, blocks: BlockCount) -> &mut Self {
        self.regions.push(RegionDef { name, variadic: false, blocks });
        self
    }

    pub fn variadic_region(&mut self, name: Name, blocks: BlockCount) -> &mut Self {
        self.regions.push(RegionDef { name, variadic: true, blocks });
        self
    }

    pub fn successor(&mut self, name: Name) -> &mut Self {
        self.successors.push(SuccessorDef { name, variadic: false });
        self
    }

    pub fn variadic_successor(&mut self, name: Name) -> &mut Self {
        self.successors.push(SuccessorDef { name, variadic: true });
        self
    }

    pub fn traits(&mut self, traits: Traits) -> &mut Self {
        self.traits |= traits;
        self
    }

    pub fn tag(&mut self, tag: Name) -> &mut Self {
        self.tags.push(tag);
        self
    }

    pub fn inside(&mut self, parents: &[Name]) -> &mut Self {
        self.parents.extend(parents);
        self
    }

    /// ODS's `SingleBlockImplicitTerminator`.
    pub fn ends_with(&mut self, terminator: Name) -> &mut Self {
        self.implicit_terminator = Some(terminator);
        self.traits(Traits::SINGLE_BLOCK)
    }

    pub fn default_dialect(&mut self, dialect: Name) -> &mut Self {
        self.default_dialect = Some(dialect);
        self
    }

    /// ODS's `AllTypesMatch`.
    pub fn same_types(&mut self, names: &[Name]) -> &mut Self {
        let rule = Rule::SameType(names.iter().map(|name| self.declared_slot(name)).collect());
        self.relation(format!("all of {{{}}} have same type", names.join(", ")), rule)
    }

    /// ODS's `TypesMatchWith`.
    pub fn derived_type(
        &mut self,
        summary: &'static str,
        (from, to): (Name, Name),
        derive: impl Fn(Type) -> Option<Type> + Send + Sync + 'static,
    ) -> &mut Self {
        let derive = Arc::new(move |ty| Some([derive(ty)?].into_iter().collect()));
        self.relation(summary, Rule::Derived { from: self.declared_slot(from), to: self.declared_slot(to), derive })
    }

    /// ODS's `PredOpTrait`.
    pub fn requires(&mut self, summary: &'static str, holds: fn(Op) -> Option<bool>) -> &mut Self {
        self.relation(summary, Rule::Predicate(Arc::new(holds)))
    }

    pub fn relation(&mut self, summary: impl Into<CowStr>, rule: Rule) -> &mut Self {
        self.relations.push(Relation { summary: summary.into(), rule });
        self
    }

    /// Adds an effect on memory: on the named operand or result, or on any.
    pub fn effect(&mut self, kind: EffectKind, on: Option<Name>) -> &mut Self {
        let effect = Effect { kind, on: on.map(|name| self.declared_slot(name)) };
        match &mut self.effects {
            Effects::Listed(effects) => effects.push(effect),
            other => *other = Effects::Listed(vec![effect]),
        }
        self
    }

    pub fn verifier(&mut self, check: impl Fn(Op, &mut Verifier) -> Option<()> + Send + Sync + 'static) -> &mut Self {
        self.checks.push(Arc::new(check));
        self
    }

    pub fn symbol_verifier(&mut self, check: fn(Op, &mut Verifier) -> Option<()>) -> &mut Self {
        self.symbol_check = Some(Arc::new(check));
        self
    }

    /// Attaches an interface, a fold or any other extension.
    pub fn with<T: Any + Send + Sync>(&mut self, extension: T) -> &mut Self {
        self.extensions.insert(extension);
        self
    }

    /// # Panics
    /// If the declaration has no such operand, result or attribute yet.
    pub fn declared_slot(&self, name: &str) -> Slot {
        self.slot(name).unwrap_or_else(|| panic!("{} does not declare '{name}'", self.name))
    }
}
