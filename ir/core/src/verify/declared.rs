//! Checks an op against what its definition declares.

use super::{Target, Verifier};
use crate::def::{
    Arity, BlockCount, CompatibleResults, InferResults, OPERAND_SEGMENTS, RESULT_SEGMENTS, Rule, Slot, Traits, ValueDef,
};
use crate::render::quoted_types;
use crate::{Attr, Code, Name, Op, Types, Values};

/// How many of something an op needs, and whether it may have more.
fn needed(variable: impl Iterator<Item = bool>) -> (usize, bool) {
    variable.fold((0, false), |(fixed, open), variable| (fixed + usize::from(!variable), open || variable))
}

fn fits((fixed, open): (usize, bool), count: usize) -> bool {
    count == fixed || (open && count > fixed)
}

pub(super) fn check_counts(op: Op, v: &mut Verifier) -> Option<()> {
    let def = op.def();
    let regions = needed(def.regions.iter().map(|region| region.variadic));
    let results = needed(def.results.iter().map(|result| result.arity != Arity::One));
    let successors = needed(def.successors.iter().map(|successor| successor.variadic));
    let operands = needed(def.operands.iter().map(|operand| operand.arity != Arity::One));
    let counted = |need, noun: &str, one: &str, found: String| match need {
        (0, false) => format!("requires zero {noun}s"),
        (1, false) => format!("requires {one} {noun}"),
        (count, false) => format!("expected {count} {noun}s{found}"),
        (count, true) => format!("expected {count} or more {noun}s{found}"),
    };
    let message = if !fits(regions, op.regions().len()) {
        counted(regions, "region", "one", String::new())
    } else if !fits(results, op.results().len()) {
        counted(results, "result", "one", String::new())
    } else if !fits(successors, op.successors().len()) {
        let (least, plural) =
            (if successors.1 { "at least " } else { "" }, if successors == (1, false) { "" } else { "s" });
        format!("requires {least}{} successor{plural} but found {}", successors.0, op.successors().len())
    } else if !fits(operands, op.operands().len()) {
        counted(operands, "operand", "a single", format!(", but found {}", op.operands().len()))
    } else {
        if def.has(Traits::OPERAND_SEGMENTS) {
            check_sizes(op, v, OPERAND_SEGMENTS, "operand", Some(def.operands.len()), op.operands().len())?;
        }
        if def.has(Traits::RESULT_SEGMENTS) {
            check_sizes(op, v, RESULT_SEGMENTS, "result", Some(def.results.len()), op.results().len())?;
        }
        return Some(());
    };
    v.op_error(message).code(Code::Arity).stop()
}

/// Checks an attribute that cuts `count` values into groups.
fn check_sizes(op: Op, v: &mut Verifier, name: Name, noun: &str, groups: Option<usize>, count: usize) -> Option<()> {
    let attr = op.stored_attr(name);
    let sizes = attr.and_then(Attr::as_i32s);
    let (listed, total) = sizes.clone().map_or((0, 0), |sizes| (sizes.len(), sizes.map(i64::from).sum()));
    let message = match sizes {
        None if attr.is_some() => format!("requires dense i32 array attribute '{name}'"),
        Some(_) if let Some(groups) = groups.filter(|&groups| groups != listed) => {
            format!("'{name}' attribute for specifying {noun} segments must have {groups} elements, but got {listed}")
        }
        Some(sizes) if sizes.clone().any(|size| size < 0) => {
            format!("'{name}' attribute cannot have negative elements")
        }
        _ if total != count as i64 => {
            format!(
                "{noun} count ({count}) does not match with the total size ({total}) specified in attribute '{name}'"
            )
        }
        _ => return Some(()),
    };
    v.op_error(message).code(Code::Arity).at(Target::Attr(name)).stop()
}

pub(super) fn check_constraints(op: Op, v: &mut Verifier) -> Option<()> {
    let def = op.def();
    for attr in &def.attrs {
        let message = match op.stored_attr(attr.name) {
            None if !attr.optional && attr.default.is_none() => {
                let fault = v.op_error(format_args!("requires attribute '{}'", attr.name)).code(Code::Constraint);
                return fault.at(Target::Attr(attr.name)).explain(op, |notes| notes.missing_attribute).stop();
            }
            Some(value) if attr.constraint.allows(value) == Some(false) => {
                format!("attribute '{}' failed to satisfy constraint: {}", attr.name, attr.constraint.summary)
            }
            _ => continue,
        };
        return v.op_error(message).code(Code::Constraint).at(Target::Attr(attr.name)).stop();
    }
    check_values(op, v, &def.operands, op.operands(), Slot::Operand)?;
    check_values(op, v, &def.results, op.results(), Slot::Result)?;
    for (index, region) in op.regions().enumerate() {
        let declared = def.regions.get(index).or(def.regions.last())?;
        let has = |limit| region.blocks().take(limit + 1).count();
        let (bound, count) = match declared.blocks {
            BlockCount::Exactly(count) if has(count) != count => ("", count),
            BlockCount::AtLeast(count) if has(count) < count => ("at least ", count),
            BlockCount::AtMost(count) if has(count) > count => ("at most ", count),
            _ => continue,
        };
        let name = declared.name;
        let message =
            format!("region #{index} ('{name}') failed to verify constraint: region with {bound}{count} blocks");
        return v.op_error(message).code(Code::Constraint).stop();
    }
    Some(())
}

#[inline]
fn check_values(op: Op, v: &mut Verifier, defs: &[ValueDef], values: Values, slot: fn(usize) -> Slot) -> Option<()> {
    let is_operand = slot(0) == Slot::Operand(0);
    let noun = if is_operand { "operand" } else { "result" };
    let all_single = defs.iter().all(|def| def.arity == Arity::One);
    for (group, def) in defs.iter().enumerate() {
        let range = if all_single { group..group + 1 } else { op.slot_range(slot(group)) };
        match def.arity {
            Arity::Optional if range.len() > 1 => {
                let message = format!(
                    "{noun} group starting at #{} requires 0 or 1 element, but found {}",
                    range.start,
                    range.len()
                );
                return v.op_error(message).code(Code::Arity).stop();
            }
            Arity::Nested(sizes) => check_sizes(op, v, sizes, def.name, None, range.len())?,
            _ => {}
        }
        for (index, ty) in range.clone().zip(values.slice(range).types()) {
            if def.constraint.allows(ty) == Some(false) {
                let variadic = if matches!(def.arity, Arity::One | Arity::Optional) { "" } else { "variadic of " };
                let message = format!("{noun} #{index} must be {variadic}{}, but got '{ty}'", def.constraint.summary);
                let target = if is_operand { Target::Operand(index) } else { Target::Result(index) };
                return v.op_error(message).code(Code::Constraint).at(target).stop();
            }
        }
    }
    Some(())
}

pub(super) fn check_relations(op: Op, v: &mut Verifier) -> Option<()> {
    for relation in &op.def().relations {
        if holds(op, &relation.rule) == Some(false) {
            let code = if matches!(relation.rule, Rule::Predicate(_)) { Code::Constraint } else { Code::TypeMismatch };
            return v.op_error(format_args!("failed to verify that {}", relation.summary)).code(code).stop();
        }
    }
    Some(())
}

fn holds(op: Op, rule: &Rule) -> Option<bool> {
    let types = |slot| match slot {
        Slot::Attr(_) => op.slot_type(slot).into_iter().collect::<Types>(),
        _ => op.slot_values(slot).types().collect(),
    };
    match rule {
        Rule::Predicate(predicate) => predicate(op),
        Rule::SameType(slots) => {
            let first = op.slot_type(*slots.first()?)?;
            Some(slots[1..].iter().all(|&slot| op.slot_type(slot).is_none_or(|ty| ty == first)))
        }
        Rule::Derived { from, to, derive } => match &derive(op.slot_type(*from)?)?[..] {
            [only] => Some(types(*to).iter().all(|ty| ty == only)),
            all => Some(*types(*to) == *all),
        },
    }
}

pub(super) fn check_inferred_results(op: Op, v: &mut Verifier) -> Option<()> {
    let InferResults(infer) = op.def().get()?;
    let inferred = infer(&op.operands().types().collect::<Types>(), op.attrs())?;
    let fits = |(&inferred, actual)| {
        inferred == actual || op.def().get().is_some_and(|CompatibleResults(fits)| fits(inferred, actual))
    };
    if inferred.len() == op.results().len() && inferred.iter().zip(op.results().types()).all(fits) {
        return Some(());
    }
    let (inferred, actual) = (quoted_types(inferred), quoted_types(op.results().types()));
    let message = format!("inferred type(s) {inferred} are incompatible with return type(s) of operation {actual}");
    v.op_error(message).code(Code::TypeMismatch).stop()
}
