//! Works out the types that a format leaves out, from the op's constraints, traits and relations.

use mlir_core::def::{Arity, Derive, InferResults, OpDef, Rule, Slot, Traits, ValueDef};
use mlir_core::{NamedAttr, Type, Types};

use super::op::Typed;

pub(super) struct Inference {
    pub(super) slot: Slot,
    pub(super) source: Source,
}

pub(super) enum Source {
    Fixed(Type),
    Same(Slot),
    Derived(Slot, Derive),
    /// All the results at once, from the operands and attributes. Where that is C++, their types stay unknown.
    Results,
}

/// How an op's result types follow from its operands and attributes, for a builder that is not given them.
pub struct ResultInference(Vec<Inference>);

impl ResultInference {
    /// `None` if they do not follow, or their number does not.
    pub fn of(def: &OpDef) -> Option<Self> {
        if def.get::<InferResults>().is_some() {
            return Some(Self(Vec::new()));
        }
        let steps = plan(def, &[Typed::Operands]).ok()?;
        let is_known = |step: &Inference| !matches!(step.source, Source::Results);
        (def.results.iter().all(|result| result.arity == Arity::One) && steps.iter().all(is_known))
            .then_some(Self(steps))
    }

    /// `sizes` has the number of operands in each group.
    pub fn types(&self, def: &OpDef, operands: &[Type], sizes: &[usize], attrs: &[NamedAttr]) -> Option<Types> {
        if let Some(InferResults(infer)) = def.get() {
            return infer(operands, attrs);
        }
        let mut results = Types::from_elem(Type::UNKNOWN, def.results.len());
        for Inference { slot, source } in &self.0 {
            let type_of = |slot: Slot| match slot {
                Slot::Operand(group) if *sizes.get(group)? == 0 => None,
                Slot::Operand(group) => operands.get(sizes[..group].iter().sum::<usize>()).copied(),
                Slot::Result(index) => Some(results[index]),
                Slot::Attr(index) => attrs.iter().find(|(name, _)| *name == def.attrs[index].name)?.1.ty(),
            };
            let Slot::Result(index) = *slot else { continue };
            results[index] = match source {
                Source::Fixed(ty) => *ty,
                Source::Same(other) => type_of(*other)?,
                Source::Derived(from, derive) => *derive(type_of(*from)?)?.first()?,
                Source::Results => return None,
            };
        }
        Some(results)
    }
}

pub(super) fn value_def(def: &OpDef, slot: Slot) -> Option<&ValueDef> {
    match slot {
        Slot::Operand(index) => def.operands.get(index),
        Slot::Result(index) => def.results.get(index),
        Slot::Attr(_) => None,
    }
}

/// The steps that find each type that is not `spelled`, each from those before it.
pub(super) fn plan(def: &OpDef, spelled: &[Typed]) -> Result<Vec<Inference>, String> {
    let slots = (0..def.operands.len()).map(Slot::Operand).chain((0..def.results.len()).map(Slot::Result));
    let whole = |slot| if matches!(slot, Slot::Operand(_)) { Typed::Operands } else { Typed::Results };
    let (mut known, mut missing): (Vec<Slot>, Vec<Slot>) =
        slots.partition(|&slot| spelled.contains(&Typed::Slot(slot)) || spelled.contains(&whole(slot)));
    known.extend((0..def.attrs.len()).map(Slot::Attr));
    let mut inferences = Vec::new();
    while let Some((index, source)) =
        missing.iter().enumerate().find_map(|(index, &slot)| Some((index, source(def, slot, &known)?)))
    {
        known.push(missing[index]);
        inferences.push(Inference { slot: missing.remove(index), source });
    }
    let infers = def.get::<InferResults>().is_some() || def.tags.contains(&"InferTypeOpInterface");
    let unknown = |noun: &str, index: usize, values: &[ValueDef]| {
        let name = values[index].name;
        Err(format!(
            "type of {noun} #{index}, named '{name}', is not buildable and a buildable type cannot be inferred"
        ))
    };
    match missing.first() {
        None => Ok(inferences),
        Some(&slot @ Slot::Result(_)) if infers => {
            inferences.push(Inference { slot, source: Source::Results });
            Ok(inferences)
        }
        Some(&Slot::Operand(index)) => unknown("operand", index, &def.operands),
        Some(&(Slot::Result(index) | Slot::Attr(index))) => unknown("result", index, &def.results),
    }
}

fn source(def: &OpDef, slot: Slot, known: &[Slot]) -> Option<Source> {
    let is_single = |slot: &Slot| value_def(def, *slot).is_none_or(|value| value.arity == Arity::One);
    // A group that may be empty is a poor source.
    let best = |slots: &mut dyn Iterator<Item = Slot>| {
        slots.filter(|other| known.contains(other)).min_by_key(|other| !is_single(other))
    };
    let fixed = value_def(def, slot)?.constraint.buildable.map(Source::Fixed);
    let by_relation = || {
        def.relations.iter().find_map(|relation| match &relation.rule {
            Rule::SameType(slots) if slots.contains(&slot) => best(&mut slots.iter().copied()).map(Source::Same),
            Rule::Derived { from, to, derive } if *to == slot && known.contains(from) => {
                Some(Source::Derived(*from, derive.clone()))
            }
            _ => None,
        })
    };
    let by_trait = || {
        let shares = |other: &Slot| match other {
            Slot::Operand(_) if def.has(Traits::SAME_OPERAND_TYPE) && matches!(slot, Slot::Operand(_)) => true,
            Slot::Attr(_) => false,
            _ => def.has(Traits::SAME_TYPE),
        };
        best(&mut known.iter().copied().filter(shares)).map(Source::Same)
    };
    by_relation().or_else(by_trait).or(fixed)
}
