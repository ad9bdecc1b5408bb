//! Canonicalization patterns of `scf.if`.

use mlir_core::def::Dialect;
use mlir_core::{Block, Op, Position, Type, Use, Value, ValueId};
use mlir_passes::{OpRules, Rewriter, require};

use super::poison::may_be_poison;
use super::rules::{YIELD, boolean, exit, is_bare};
use crate::arith::{complemented, negate};

const IF: &str = "scf.if";

pub(super) fn attach(dialect: &mut Dialect) {
    dialect
        .extend(IF)
        .pattern("SwapNegatedBranches", swap_negated)
        .pattern("CombineIfs", combine_with_previous)
        .pattern("CombineNestedIfs", combine_nested)
        .pattern("ConditionPropagation", propagate_condition)
        .pattern("ConvertTrivialIfToSelect", select_outer_values)
        .pattern("RemoveEmptyElseBranch", remove_empty_else)
        .pattern("RemoveStaticCondition", constant_condition)
        .pattern("ReplaceIfYieldWithConditionOrValue", yield_known_value);
}

fn yields<'a>(op: Op<'a>, side: usize) -> impl Iterator<Item = Value<'a>> {
    exit(op, side).into_iter().flat_map(Op::operands)
}

/// What the two sides yield for each result.
fn choices<'a>(op: Op<'a>) -> impl Iterator<Item = (Value<'a>, Value<'a>)> {
    yields(op, 0).zip(yields(op, 1))
}

fn else_does_nothing(op: Op) -> bool {
    op.region(1).entry().is_none_or(is_bare)
}

fn is_within(found: Use, block: Block) -> bool {
    std::iter::successors(found.op.block(), |block| block.parent()?.block()).any(|outer| outer == block)
}

fn select(condition: Value, (a, b): (Value, Value), rw: &mut Rewriter) -> ValueId {
    rw.value("arith.select", [condition.id, a.id, b.id], a.ty())
}

/// if !c {a} else {b} -> if c {b} else {a}
fn swap_negated(op: Op, rw: &mut Rewriter) -> Option<()> {
    let condition = complemented(op.operand(0)).filter(|_| !op.region(1).is_empty())?;
    let (yes, no) = (op.region(0).id, op.region(1).id);
    rw.set_operand(op, 0, condition);
    rw.then(op, move |editor, _| editor.swap_regions(yes, no));
    Some(())
}

/// if c {a}; if c {b} -> if c {a; b}
fn combine_with_previous(op: Op, rw: &mut Rewriter) -> Option<()> {
    let first = op.previous().filter(|first| first.is(IF))?;
    let (condition, own) = (first.operand(0), op.operand(0));
    let is_opposite = complemented(own) == Some(condition) || complemented(condition) == Some(own);
    require(own == condition || is_opposite)?;
    let types = first.results().types().chain(op.results().types());
    let combined = rw.op(IF).operand(condition).results(types).build();
    for side in 0..2 {
        let (earlier, later) = (first.region(side), op.region(side ^ usize::from(is_opposite)));
        let (Some(head), Some(tail)) = (earlier.entry(), later.entry()) else {
            rw.move_blocks(if earlier.is_empty() { later } else { earlier }, combined.regions[side]);
            continue;
        };
        let known: Vec<(Value, Value)> = first.results().zip(yields(first, side)).collect();
        known.iter().for_each(|&(result, value)| rw.replace_uses_if(result, value, |found| is_within(found, tail)));
        let seen = |value| known.iter().find(|(result, _)| *result == value).map_or(value, |(_, known)| *known);
        rw.move_blocks(earlier, combined.regions[side]);
        rw.inline_block(tail, Position::End(head.id), None::<ValueId>);
        let yielded = yields(first, side).chain(tail.last_op()?.operands().map(seen));
        rw.at(Position::End(head.id)).op(YIELD).operands(yielded).build();
        rw.erase(head.last_op()?);
        rw.erase(tail.last_op()?);
    }
    let (earlier, later) = combined.results.split_at(first.results().len());
    rw.replace(first, earlier.iter().copied());
    rw.replace(op, later.iter().copied())
}

/// if a { if b {x} } -> if a & b {x}
fn combine_nested(op: Op, rw: &mut Rewriter) -> Option<()> {
    let inner = op.region(0).entry()?.first_op().filter(|inner| inner.is(IF) && inner.next() == exit(op, 0))?;
    require(else_does_nothing(op) && else_does_nothing(inner))?;
    // The outer condition may be what keeps the program from branching on poison.
    require(!may_be_poison(inner.operand(0)))?;
    let both = rw.value("arith.andi", [op.operand(0), inner.operand(0)], Type::I1);
    let combined = rw.op(IF).operand(both).results(op.results().types()).build();
    let (mut results, mut yielded) = (combined.results.clone(), Vec::new());
    rw.at(Position::Before(combined.id));
    for (index, (yes, no)) in choices(op).enumerate() {
        match inner.results().zip(choices(inner)).find(|(result, _)| *result == yes) {
            Some((_, (inner_yes, inner_no))) => yielded.push(require(inner_no == no).map(|()| inner_yes)?),
            None => {
                results[index] = select(op.operand(0), (yes, no), rw);
                yielded.push(yes);
            }
        }
    }
    let body = rw.new_block(combined.regions[0], []);
    rw.inline_block(inner.region(0).entry()?, Position::End(body.id), None::<ValueId>);
    rw.op(YIELD).operands(yielded).build();
    rw.erase(exit(inner, 0)?);
    if !results.is_empty() {
        rw.new_block(combined.regions[1], []);
        rw.op(YIELD).operands(yields(op, 1)).build();
    }
    rw.replace(op, results)
}

/// The value's uses, last first. Of one that has many, only those within the op, which are found sooner.
fn uses_to_consider<'a>(value: Value<'a>, op: Op<'a>) -> Vec<Use<'a>> {
    if value.uses().nth(64).is_none() {
        return value.uses().collect();
    }
    let mut uses = Vec::new();
    op.walk(&mut |op| {
        uses.extend((0..op.operands().len()).filter(|&index| op.operand(index) == value).map(|index| Use { op, index }))
    });
    uses.reverse();
    uses
}

/// if c { use(c) } -> if c { use(true) }
fn propagate_condition(op: Op, rw: &mut Rewriter) -> Option<()> {
    let condition = op.operand(0);
    require(condition.constant().is_none() && condition.only_use().is_none())?;
    let mut known = [None, None];
    for found in uses_to_consider(condition, op) {
        let Some(side) = op.regions().position(|region| region.entry().is_some_and(|block| is_within(found, block)))
        else {
            continue;
        };
        let value = *known[side].get_or_insert_with(|| boolean(side == 0, rw));
        rw.set_use(found, value);
    }
    Some(())
}

/// if c { yield a } else { yield b } -> select(c, a, b), for the values that come from outside
fn select_outer_values(op: Op, rw: &mut Rewriter) -> Option<()> {
    let is_inner =
        |(yes, no): &(Value, Value)| yes.block() == op.region(0).entry() || no.block() == op.region(1).entry();
    require(!choices(op).all(|choice| is_inner(&choice)))?;
    let kept: Vec<(Value, Value)> = choices(op).filter(is_inner).collect();
    let smaller = rw.op(IF).operand(op.operand(0)).results(kept.iter().map(|(yes, _)| yes.ty())).build();
    op.regions().zip(&smaller.regions).for_each(|(old, &new)| rw.move_blocks(old, new));
    rw.at(Position::Before(smaller.id));
    let mut kept_results = smaller.results.into_iter();
    let replacement = |choice: (Value, Value)| match choice {
        _ if is_inner(&choice) => kept_results.next(),
        (yes, no) if yes == no => Some(yes.id),
        _ => Some(select(op.operand(0), choice, rw)),
    };
    let results: Vec<ValueId> = choices(op).map(replacement).collect::<Option<_>>()?;
    for side in 0..2 {
        let (old, yielded) = (exit(op, side)?, kept.iter().map(|&(yes, no)| if side == 0 { yes } else { no }));
        rw.at(Position::Before(old.id)).op(YIELD).operands(yielded).replace(old);
    }
    rw.replace(op, results)
}

fn remove_empty_else(op: Op, rw: &mut Rewriter) -> Option<()> {
    require(op.results().is_empty() && is_bare(op.region(1).entry()?))?;
    let shorter = rw.like(op).build();
    rw.move_blocks(op.region(0), shorter.regions[0]);
    rw.erase(op)
}

fn constant_condition(op: Op, rw: &mut Rewriter) -> Option<()> {
    match op.region(usize::from(!op.operand(0).constant()?.as_bool()?)).entry() {
        Some(taken) => rw.replace_with_block(op, taken, None::<ValueId>),
        None => rw.erase(op),
    }
}

/// if c { yield true } else { yield false } -> c
fn yield_known_value(op: Op, rw: &mut Rewriter) -> Option<()> {
    let truth = |value: Value| value.constant()?.as_bool();
    for (result, (yes, no)) in op.results().zip(choices(op)).filter(|(result, _)| !result.is_unused()) {
        let known = match (truth(yes), truth(no)) {
            _ if yes == no => yes.id,
            (Some(true), Some(false)) => op.operand(0).id,
            (Some(false), Some(true)) => negate(op.operand(0), rw),
            _ => continue,
        };
        rw.replace_uses(result, known);
    }
    Some(())
}
