//! Canonicalization patterns of `scf.if`.

use mlir_core::def::Dialect;
use mlir_core::{Block, Op, Position, Region, RegionId, Type, Use, Value, ValueId};
use mlir_passes::{OpRules, Rewriter, require};

use super::poison::may_be_poison;
use crate::arith::{complemented, negate};
use crate::scf::support::{NO_ARGUMENTS, boolean, does_nothing, only_op};
use crate::scf::views::{If, Yield, terminator, yielded};

/// Past this many, a value's uses within an op are found sooner by walking the op.
const MAX_LISTED_USES: usize = 64;

pub(super) fn attach(dialect: &mut Dialect) {
    dialect
        .extend(If::NAME)
        .pattern("SwapNegatedBranches", swap_negated)
        .pattern("CombineIfs", combine_with_previous)
        .pattern("CombineNestedIfs", combine_nested)
        .pattern("ConditionPropagation", propagate_condition)
        .pattern("ConvertTrivialIfToSelect", select_outer_values)
        .pattern("RemoveEmptyElseBranch", remove_empty_else)
        .pattern("RemoveStaticCondition", constant_condition)
        .pattern("ReplaceIfYieldWithConditionOrValue", yield_known_value);
}

/// What the two branches yield for one result.
#[derive(Clone, Copy)]
struct Choice<'a> {
    if_true: Value<'a>,
    if_false: Value<'a>,
}

fn choices(branch: If<'_>) -> impl Iterator<Item = Choice<'_>> {
    let pairs = yielded(branch.then_region()).zip(yielded(branch.else_region()));
    pairs.map(|(if_true, if_false)| Choice { if_true, if_false })
}

fn select(condition: Value, choice: Choice, rw: &mut Rewriter) -> ValueId {
    rw.value("arith.select", [condition, choice.if_true, choice.if_false], choice.if_true.ty())
}

fn is_within(found: Use, block: Block) -> bool {
    let mut blocks_around = std::iter::successors(found.op.block(), |block| block.parent()?.block());
    blocks_around.any(|outer| outer == block)
}

/// `if !c {a} else {b} -> if c {b} else {a}`
fn swap_negated(op: Op, rw: &mut Rewriter) -> Option<()> {
    let branch = If(op);
    let condition = complemented(branch.condition())?;
    require(!branch.else_region().is_empty())?;
    let then_region = branch.then_region().id;
    let else_region = branch.else_region().id;
    rw.set(op, "condition", condition);
    rw.then(op, move |editor, _| editor.swap_regions(then_region, else_region));
    Some(())
}

/// `if c {a}; if c {b} -> if c {a; b}`, and `if c {a}; if !c {b} -> if c {a} else {b}`
fn combine_with_previous(op: Op, rw: &mut Rewriter) -> Option<()> {
    let first = If::of(op.previous()?)?;
    let second = If(op);
    let condition = first.condition();
    let is_opposite =
        complemented(second.condition()) == Some(condition) || complemented(condition) == Some(second.condition());
    require(second.condition() == condition || is_opposite)?;

    let types = first.results().types().chain(second.results().types());
    let combined = rw.op(If::NAME).operand(condition).results(types).build();
    let mut later_regions = [second.then_region(), second.else_region()];
    if is_opposite {
        later_regions.reverse();
    }
    for ((earlier, later), &into) in first.regions().zip(later_regions).zip(&combined.regions) {
        concatenate(first, earlier, later, into, rw)?;
    }

    let (first_results, second_results) = combined.results.split_at(first.results().len());
    rw.replace(first, first_results.iter().copied());
    rw.replace(second, second_results.iter().copied())
}

/// Fills `into` with a branch of `first` and then a branch of the op after it, and yields what both did.
fn concatenate(first: If, earlier: Region, later: Region, into: RegionId, rw: &mut Rewriter) -> Option<()> {
    let (Some(head), Some(tail)) = (earlier.entry(), later.entry()) else {
        rw.move_blocks(if earlier.is_empty() { later } else { earlier }, into);
        return Some(());
    };

    // The later branch now sees the yielded values themselves, in place of the first op's results.
    for (result, value) in first.results().zip(yielded(earlier)) {
        rw.replace_uses_if(result, value, |found| is_within(found, tail));
    }
    let forwarded = |used| {
        let pair = first.results().zip(yielded(earlier)).find(|(result, _)| *result == used);
        pair.map_or(used, |(_, value)| value)
    };
    let values = yielded(earlier).chain(tail.last_op()?.operands().map(forwarded));

    rw.move_blocks(earlier, into);
    rw.inline_block(tail, Position::End(head.id), NO_ARGUMENTS);
    rw.at(Position::End(head.id)).op(Yield::NAME).operands(values).build();
    rw.erase(head.last_op()?);
    rw.erase(tail.last_op()?)
}

/// `if a { if b {x} } -> if a & b {x}`
fn combine_nested(op: Op, rw: &mut Rewriter) -> Option<()> {
    let outer = If(op);
    let inner = If::of(only_op(outer.then_region())?)?;
    require(does_nothing(outer.else_region()) && does_nothing(inner.else_region()))?;
    // The outer condition may be what keeps the program from branching on poison.
    require(!may_be_poison(inner.condition()))?;

    let both = rw.value("arith.andi", [outer.condition(), inner.condition()], Type::I1);
    let combined = rw.op(If::NAME).operand(both).results(op.results().types()).build();
    let mut results = combined.results.clone();
    let mut then_values = Vec::new();
    rw.at(Position::Before(combined.id));
    for (index, choice) in choices(outer).enumerate() {
        match inner.results().zip(choices(inner)).find(|(result, _)| *result == choice.if_true) {
            Some((_, inner_choice)) => {
                // One else branch will stand for both.
                require(inner_choice.if_false == choice.if_false)?;
                then_values.push(inner_choice.if_true);
            }
            None => {
                // This result depends on the outer condition alone.
                results[index] = select(outer.condition(), choice, rw);
                then_values.push(choice.if_true);
            }
        }
    }

    let [then_region, else_region] = combined.regions[..] else { return None };
    let body = rw.new_block(then_region, []);
    rw.inline_block(inner.then_region().entry()?, Position::End(body.id), NO_ARGUMENTS);
    rw.op(Yield::NAME).operands(then_values).build();
    rw.erase(terminator(inner.then_region())?);
    if !results.is_empty() {
        rw.new_block(else_region, []);
        rw.op(Yield::NAME).operands(yielded(outer.else_region())).build();
    }
    rw.replace(op, results)
}

/// The value's uses, last first. Of one that has many, only those within the op.
fn uses_to_consider<'a>(value: Value<'a>, op: Op<'a>) -> Vec<Use<'a>> {
    if value.uses().nth(MAX_LISTED_USES).is_none() {
        return value.uses().collect();
    }
    let mut uses = Vec::new();
    op.walk(&mut |user| {
        for (index, operand) in user.operands().enumerate() {
            if operand == value {
                uses.push(Use { op: user, index });
            }
        }
    });
    uses.reverse();
    uses
}

/// `if c { use(c) } else { use(c) } -> if c { use(true) } else { use(false) }`
fn propagate_condition(op: Op, rw: &mut Rewriter) -> Option<()> {
    let branch = If(op);
    let condition = branch.condition();
    require(condition.constant().is_none() && condition.only_use().is_none())?;

    let mut true_value = None;
    let mut false_value = None;
    for found in uses_to_consider(condition, op) {
        let is_in = |region: Region| region.entry().is_some_and(|block| is_within(found, block));
        let known = if is_in(branch.then_region()) {
            *true_value.get_or_insert_with(|| boolean(true, rw))
        } else if is_in(branch.else_region()) {
            *false_value.get_or_insert_with(|| boolean(false, rw))
        } else {
            continue;
        };
        rw.set_use(found, known);
    }
    Some(())
}

/// `if c { yield a } else { yield b } -> select(c, a, b)`, for the values that come from outside
fn select_outer_values(op: Op, rw: &mut Rewriter) -> Option<()> {
    let branch = If(op);
    let is_inner = |choice: &Choice| {
        choice.if_true.block() == branch.then_region().entry()
            || choice.if_false.block() == branch.else_region().entry()
    };
    require(!choices(branch).all(|choice| is_inner(&choice)))?;

    let kept: Vec<Choice> = choices(branch).filter(is_inner).collect();
    let types = kept.iter().map(|choice| choice.if_true.ty());
    let smaller = rw.op(If::NAME).operand(branch.condition()).results(types).build();
    for (old, &new) in op.regions().zip(&smaller.regions) {
        rw.move_blocks(old, new);
    }

    rw.at(Position::Before(smaller.id));
    let mut kept_results = smaller.results.into_iter();
    let mut results = Vec::new();
    for choice in choices(branch) {
        results.push(if is_inner(&choice) {
            kept_results.next()?
        } else if choice.if_true == choice.if_false {
            choice.if_true.id
        } else {
            select(branch.condition(), choice, rw)
        });
    }

    replace_yield(branch.then_region(), kept.iter().map(|choice| choice.if_true), rw)?;
    replace_yield(branch.else_region(), kept.iter().map(|choice| choice.if_false), rw)?;
    rw.replace(op, results)
}

fn replace_yield<'a>(region: Region, values: impl Iterator<Item = Value<'a>>, rw: &mut Rewriter) -> Option<()> {
    let old = terminator(region)?;
    rw.at(Position::Before(old.id)).op(Yield::NAME).operands(values).replace(old)
}

/// `if c {a} else {} -> if c {a}`
fn remove_empty_else(op: Op, rw: &mut Rewriter) -> Option<()> {
    let branch = If(op);
    require(op.results().is_empty() && !branch.else_region().is_empty() && does_nothing(branch.else_region()))?;
    let shorter = rw.like(op).build();
    let [then_region, _] = shorter.regions[..] else { return None };
    rw.move_blocks(branch.then_region(), then_region);
    rw.erase(op)
}

/// `if true {a} else {b} -> a`
fn constant_condition(op: Op, rw: &mut Rewriter) -> Option<()> {
    let branch = If(op);
    let holds = branch.condition().constant()?.as_bool()?;
    let taken = if holds { branch.then_region() } else { branch.else_region() };
    match taken.entry() {
        Some(block) => rw.replace_with_block(op, block, NO_ARGUMENTS),
        None => rw.erase(op),
    }
}

fn yield_known_value(op: Op, rw: &mut Rewriter) -> Option<()> {
    let branch = If(op);
    let truth = |value: Value| value.constant()?.as_bool();
    for (result, Choice { if_true, if_false }) in op.results().zip(choices(branch)) {
        if result.is_unused() {
            continue;
        }
        let known = match (truth(if_true), truth(if_false)) {
            // `if c { yield x } else { yield x } -> x`
            _ if if_true == if_false => if_true.id,
            // `if c { yield true } else { yield false } -> c`
            (Some(true), Some(false)) => branch.condition().id,
            // `if c { yield false } else { yield true } -> !c`
            (Some(false), Some(true)) => negate(branch.condition(), rw),
            _ => continue,
        };
        rw.replace_uses(result, known);
    }
    Some(())
}
