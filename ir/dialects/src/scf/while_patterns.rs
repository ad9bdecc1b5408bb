//! Canonicalization patterns of `scf.while`.

use mlir_core::def::Dialect;
use mlir_core::{Op, Position, Value, ValueId};
use mlir_passes::{OpRules, Rewriter, require};

use super::rules::{boolean, exit, is_bare};
use crate::arith::Predicate;

const WHILE: &str = "scf.while";

pub(super) fn attach(dialect: &mut Dialect) {
    dialect
        .extend(WHILE)
        .pattern("WhileConditionTruth", forward_true)
        .pattern("WhileCmpCond", known_comparison)
        .pattern("WhileOpAlignBeforeArgs", forward_in_order)
        .pattern("WhileMoveIfDown", move_if_down);
}

/// Each value that `scf.condition` forwards, with the argument of the body that it becomes.
fn forwarded<'a>(op: Op<'a>) -> impl Iterator<Item = (Value<'a>, Value<'a>)> {
    exit(op, 0).into_iter().flat_map(|test| test.operands().after(1)).zip(op.region(1).args())
}

/// Where the condition itself is forwarded, the body gets true.
fn forward_true(op: Op, rw: &mut Rewriter) -> Option<()> {
    let (condition, mut known) = (exit(op, 0)?.operand(0), None);
    for (_, arg) in forwarded(op).filter(|(value, arg)| *value == condition && !arg.is_unused()) {
        let known = *known.get_or_insert_with(|| boolean(true, rw));
        rw.replace_uses(arg, known);
    }
    Some(())
}

/// In the body, the comparison that let the loop go on is true, and its opposite is false.
fn known_comparison(op: Op, rw: &mut Rewriter) -> Option<()> {
    let test = exit(op, 0)?.operand(0).defined_by("arith.cmpi")?;
    let predicate = Predicate::of(test)?;
    for (value, arg) in forwarded(op) {
        for found in arg.uses().filter(|found| found.op.is("arith.cmpi") && test.operand(found.index) == value) {
            let (own, other) = (Predicate::of(found.op)?, 1 - found.index);
            if found.op.operand(other) == test.operand(other) && [predicate, predicate.inverse()].contains(&own) {
                let known = boolean(own == predicate, rw);
                rw.replace(found.op, [known]);
            }
        }
    }
    Some(())
}

/// while (a, b) { condition b, a } -> while (a, b) { condition a, b }
fn forward_in_order(op: Op, rw: &mut Rewriter) -> Option<()> {
    let (test, args) = (exit(op, 0)?, op.region(0).args());
    let values = test.operands().after(1);
    require(values.len() == args.len() && !values.clone().eq(args.clone()))?;
    require(args.clone().all(|arg| values.clone().any(|value| value == arg)))?;
    let order: Vec<usize> = values.map(|value| args.clone().position(|arg| arg == value)).collect::<Option<_>>()?;
    rw.set_group(test, "args", args.clone());
    let new = rw.op(WHILE).operands(op.operands()).results(args.types()).build();
    rw.move_blocks(op.region(0), new.regions[0]);
    let body = rw.new_block(new.regions[1], args.types());
    rw.inline_block(op.region(1).entry()?, Position::End(body.id), order.iter().map(|&index| body.args[index]));
    rw.replace(op, order.iter().map(|&index| new.results[index]))
}

/// while { if c {x}; condition c } do {y} -> while { condition c } do {x; y}
fn move_if_down(op: Op, rw: &mut Rewriter) -> Option<()> {
    let (before, after, test) = (op.region(0).entry()?, op.region(1).entry()?, exit(op, 0)?);
    let guard = test.previous().filter(|guard| guard.is("scf.if") && guard.operand(0) == test.operand(0))?;
    require(guard.region(1).entry().is_none_or(is_bare))?;
    let (moved, moved_exit) = (guard.region(0), exit(guard, 0)?);
    let mut needed: Vec<Value> = Vec::new();
    moved.walk(&mut |user| {
        for operand in user.operands().filter(|operand| operand.block() == Some(before)) {
            needed.extend(Some(operand).filter(|operand| !needed.contains(operand)));
        }
    });
    let types = op.results().types().chain(needed.iter().map(|value| value.ty()));
    let new = rw.op(WHILE).operands(op.operands()).results(types).build();
    op.regions().zip(&new.regions).for_each(|(old, &new)| rw.move_blocks(old, new));
    let added: Vec<ValueId> = needed.iter().map(|value| rw.add_argument(after, value.ty())).collect();
    for (&value, &arg) in needed.iter().zip(&added) {
        rw.replace_uses_if(value, arg, |found| guard.contains(found.op) && found.op != guard);
    }
    let mut passed = Vec::new();
    for (value, arg) in forwarded(op) {
        let Some(index) = guard.results().position(|result| result == value) else {
            passed.push(value);
            continue;
        };
        let computed = moved_exit.operand(index);
        rw.replace_uses(arg, needed.iter().position(|&value| value == computed).map_or(computed.id, |at| added[at]));
        passed.push(exit(guard, 1)?.operand(index));
    }
    rw.set_group(test, "args", passed.into_iter().chain(needed));
    rw.erase(moved_exit);
    rw.inline_block(moved.entry()?, Position::Start(after.id), None::<ValueId>);
    rw.erase(guard);
    rw.replace(op, new.results[..op.results().len()].iter().copied())
}
