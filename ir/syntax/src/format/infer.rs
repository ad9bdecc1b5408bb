//! Works out the types that a format leaves out, from the op's constraints, traits and relations.

use mlir_core::Type;
use mlir_core::def::{Arity, Derive, InferResults, OpDef, Rule, Slot, Traits, ValueDef};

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

pub(super) fn value_def(def: &OpDef, slot: Slot) -> Option<&ValueDef> {
    match slot {
        Slot::Operand(index) => def.operands.get(index),
        Slot::Result(index) => def.results.get(index),
        Slot::Attr(_) => None,
    }
}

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
    let (noun, index, values) = match missing.first() {
        None => return Ok(inferences),
        Some(&slot @ Slot::Result(_)) if infers => {
            inferences.push(Inference { slot, source: Source::Results });
            return Ok(inferences);
        }
        Some(&Slot::Operand(index)) => ("operand", index, &def.operands),
        Some(&(Slot::Result(index) | Slot::Attr(index))) => ("result", index, &def.results),
    };
    Err(format!(
        "type of {noun} #{index}, named '{}', is not buildable and a buildable type cannot be inferred",
        values[index].name
    ))
}

fn source(def: &OpDef, slot: Slot, known: &[Slot]) -> Option<Source> {
    let is_single = |slot: &Slot| value_def(def, *slot).is_none_or(|value| value.arity == Arity::One);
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
