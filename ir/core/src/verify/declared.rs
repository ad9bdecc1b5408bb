//! Checks an op against what its definition declares.

use super::{Target, Verifier};
use crate::def::{
    Arity, BlockCount, CompatibleResults, InferResults, OPERAND_SEGMENTS, RESULT_SEGMENTS, Rule, Slot, Traits, ValueDef,
};
use crate::render::quoted_types;
use crate::{Attr, Code, Name, Op, Types, Values};

/// How many operands, results, regions or successors a definition asks for.
#[derive(Clone, Copy)]
struct Needed {
    count: usize,
    or_more: bool,
}

impl Needed {
    fn of<T>(groups: &[T], is_variable: impl Fn(&T) -> bool) -> Self {
        let count = groups.iter().filter(|group| !is_variable(group)).count();
        Self { count, or_more: count < groups.len() }
    }

    fn allows(self, count: usize) -> bool {
        count == self.count || (self.or_more && count > self.count)
    }

    /// MLIR words this a little differently for each noun.
    fn message(self, noun: &str, one: &str, suffix: &str) -> String {
        match self.count {
            count if self.or_more => format!("expected {count} or more {noun}s{suffix}"),
            0 => format!("requires zero {noun}s"),
            1 => format!("requires {one} {noun}"),
            count => format!("expected {count} {noun}s{suffix}"),
        }
    }
}

pub(super) fn check_counts(op: Op, verifier: &mut Verifier) -> Option<()> {
    if let Some(message) = wrong_count(op) {
        return verifier.op_error(message).code(Code::Arity).stop();
    }
    let def = op.def();
    if def.has(Traits::OPERAND_SEGMENTS) {
        check_sizes(op, verifier, OPERAND_SEGMENTS, "operand", Some(def.operands.len()), op.operands().len())?;
    }
    if def.has(Traits::RESULT_SEGMENTS) {
        check_sizes(op, verifier, RESULT_SEGMENTS, "result", Some(def.results.len()), op.results().len())?;
    }
    Some(())
}

#[inline]
fn wrong_count(op: Op) -> Option<String> {
    let def = op.def();
    let regions = Needed::of(&def.regions, |region| region.variadic);
    if !regions.allows(op.regions().len()) {
        return Some(regions.message("region", "one", ""));
    }
    let results = Needed::of(&def.results, |result| result.arity != Arity::One);
    if !results.allows(op.results().len()) {
        return Some(results.message("result", "one", ""));
    }
    let successors = Needed::of(&def.successors, |successor| successor.variadic);
    if !successors.allows(op.successors().len()) {
        let least = if successors.or_more { "at least " } else { "" };
        let plural = if successors.count == 1 && !successors.or_more { "" } else { "s" };
        return Some(format!(
            "requires {least}{} successor{plural} but found {}",
            successors.count,
            op.successors().len()
        ));
    }
    let operands = Needed::of(&def.operands, |operand| operand.arity != Arity::One);
    if !operands.allows(op.operands().len()) {
        return Some(operands.message("operand", "a single", &format!(", but found {}", op.operands().len())));
    }
    None
}

/// Checks an attribute that cuts `count` values into groups.
fn check_sizes(
    op: Op,
    verifier: &mut Verifier,
    name: Name,
    noun: &str,
    groups: Option<usize>,
    count: usize,
) -> Option<()> {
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
    verifier.op_error(message).code(Code::Arity).at(Target::Attr(name)).stop()
}

pub(super) fn check_constraints(op: Op, verifier: &mut Verifier) -> Option<()> {
    let def = op.def();
    check_attrs(op, verifier)?;
    check_values(op, verifier, &def.operands, op.operands(), Slot::Operand)?;
    check_values(op, verifier, &def.results, op.results(), Slot::Result)?;
    check_regions(op, verifier)
}

#[inline]
fn check_attrs(op: Op, verifier: &mut Verifier) -> Option<()> {
    for attr in &op.def().attrs {
        let message = match op.stored_attr(attr.name) {
            None if !attr.optional && attr.default.is_none() => {
                let fault =
                    verifier.op_error(format_args!("requires attribute '{}'", attr.name)).code(Code::Constraint);
                return fault.at(Target::Attr(attr.name)).explain(op, |notes| notes.missing_attribute).stop();
            }
            Some(value) if attr.constraint.allows(value) == Some(false) => {
                format!("attribute '{}' failed to satisfy constraint: {}", attr.name, attr.constraint.summary)
            }
            _ => continue,
        };
        return verifier.op_error(message).code(Code::Constraint).at(Target::Attr(attr.name)).stop();
    }
    Some(())
}

#[inline]
fn check_regions(op: Op, verifier: &mut Verifier) -> Option<()> {
    let def = op.def();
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
        return verifier.op_error(message).code(Code::Constraint).stop();
    }
    Some(())
}

#[inline]
fn check_values(
    op: Op,
    verifier: &mut Verifier,
    defs: &[ValueDef],
    values: Values,
    slot: fn(usize) -> Slot,
) -> Option<()> {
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
                return verifier.op_error(message).code(Code::Arity).stop();
            }
            Arity::Nested(sizes) => check_sizes(op, verifier, sizes, def.name, None, range.len())?,
            _ => {}
        }
        for (index, ty) in range.clone().zip(values.slice(range).types()) {
            if def.constraint.allows(ty) == Some(false) {
                let variadic = if matches!(def.arity, Arity::One | Arity::Optional) { "" } else { "variadic of " };
                let message = format!("{noun} #{index} must be {variadic}{}, but got '{ty}'", def.constraint.summary);
                let target = if is_operand { Target::Operand(index) } else { Target::Result(index) };
                return verifier.op_error(message).code(Code::Constraint).at(target).stop();
            }
        }
    }
    Some(())
}

pub(super) fn check_relations(op: Op, verifier: &mut Verifier) -> Option<()> {
    for relation in &op.def().relations {
        if holds(op, &relation.rule) == Some(false) {
            let code = if matches!(relation.rule, Rule::Predicate(_)) { Code::Constraint } else { Code::TypeMismatch };
            return verifier.op_error(format_args!("failed to verify that {}", relation.summary)).code(code).stop();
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

pub(super) fn check_inferred_results(op: Op, verifier: &mut Verifier) -> Option<()> {
    let InferResults(infer) = op.def().get()?;
    let inferred = infer(&op.operands().types().collect::<Types>(), op.attrs())?;
    let fits = |(&inferred, actual)| {
        inferred == actual || op.def().get().is_some_and(|CompatibleResults(fits)| fits(inferred, actual))
    };
    if inferred.len() == op.results().len() && inferred.iter().zip(op.results().types()).all(fits) {
        return Some(());
    }
    let inferred = quoted_types(inferred);
    let actual = quoted_types(op.results().types());
    let message = format!("inferred type(s) {inferred} are incompatible with return type(s) of operation {actual}");
    verifier.op_error(message).code(Code::TypeMismatch).stop()
}
