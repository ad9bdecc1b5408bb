//! Canonicalization patterns of `scf.while`.

use mlir_core::def::Dialect;
use mlir_core::{Block, Op, Position, Region, Value, ValueId};
use mlir_passes::{OpRules, Rewriter, require};

use crate::arith::Predicate;
use crate::arith::views::CmpI;
use crate::scf::support::{NO_ARGUMENTS, boolean, does_nothing};
use crate::scf::views::{If, While, terminator};

pub(super) fn attach(dialect: &mut Dialect) {
    dialect
        .extend(While::NAME)
        .pattern("WhileConditionTruth", forward_true)
        .pattern("WhileCmpCond", known_comparison)
        .pattern("WhileOpAlignBeforeArgs", forward_in_order)
        .pattern("WhileMoveIfDown", move_if_down);
}

/// Each value that `scf.condition` forwards, with the argument of the second region that it becomes.
fn forwarded(while_loop: While<'_>) -> impl Iterator<Item = (Value<'_>, Value<'_>)> {
    let values = while_loop.condition_op().into_iter().flat_map(|exit| exit.args());
    values.zip(while_loop.after().args())
}

/// `while { condition(c) c } do (a) { f(a) } -> while { condition(c) c } do (a) { f(true) }`
fn forward_true(op: Op, rw: &mut Rewriter) -> Option<()> {
    let condition = While(op).condition_op()?.condition();
    let mut true_value = None;
    for (value, arg) in forwarded(While(op)) {
        if value == condition && !arg.is_unused() {
            let known = *true_value.get_or_insert_with(|| boolean(true, rw));
            rw.replace_uses(arg, known);
        }
    }
    Some(())
}

/// `while { condition(x < n) x } do (a) { f(a < n, a >= n) } -> … do (a) { f(true, false) }`
fn known_comparison(op: Op, rw: &mut Rewriter) -> Option<()> {
    let test = CmpI::defining(While(op).condition_op()?.condition())?;
    let predicate = Predicate::of(*test)?;
    for (value, arg) in forwarded(While(op)) {
        for found in arg.uses() {
            if !found.op.is(CmpI::NAME) || test.operand(found.index) != value {
                continue;
            }
            let own_predicate = Predicate::of(found.op)?;
            let other_side = 1 - found.index;
            let has_same_operands = found.op.operand(other_side) == test.operand(other_side);
            if has_same_operands && (own_predicate == predicate || own_predicate == predicate.inverse()) {
                let known = boolean(own_predicate == predicate, rw);
                rw.replace(found.op, [known]);
            }
        }
    }
    Some(())
}

/// `while (a, b) { condition b, a } -> while (a, b) { condition a, b }`
fn forward_in_order(op: Op, rw: &mut Rewriter) -> Option<()> {
    let while_loop = While(op);
    let exit = while_loop.condition_op()?;
    let args = while_loop.before().args();
    require(exit.args().len() == args.len() && !exit.args().eq(args.clone()))?;
    require(args.clone().all(|arg| exit.args().any(|value| value == arg)))?;
    let position_of = |value| args.clone().position(|arg| arg == value);
    let order: Vec<usize> = exit.args().map(position_of).collect::<Option<_>>()?;

    rw.set_group(exit, "args", args.clone());
    let new = rw.op(While::NAME).operands(while_loop.inits()).results(args.types()).build();
    let [new_before, new_after] = new.regions[..] else { return None };
    rw.move_blocks(while_loop.before(), new_before);
    let body = rw.new_block(new_after, args.types());
    rw.inline_block(while_loop.after().entry()?, Position::End(body.id), order.iter().map(|&index| body.args[index]));
    rw.replace(op, order.iter().map(|&index| new.results[index]))
}

/// The values of `block` that the region uses, each once.
fn values_used_from<'a>(block: Block<'a>, region: Region<'a>) -> Vec<Value<'a>> {
    let mut used = Vec::new();
    region.walk(&mut |user| {
        for operand in user.operands() {
            if operand.block() == Some(block) && !used.contains(&operand) {
                used.push(operand);
            }
        }
    });
    used
}

/// `while { if c {x}; condition c } do {y} -> while { condition c } do {x; y}`
fn move_if_down(op: Op, rw: &mut Rewriter) -> Option<()> {
    let while_loop = While(op);
    let after = while_loop.after().entry()?;
    let exit = while_loop.condition_op()?;
    let guard = If::of(exit.previous()?)?;
    require(guard.condition() == exit.condition() && does_nothing(guard.else_region()))?;
    let then_exit = terminator(guard.then_region())?;

    // What the moved ops use of the first region must be forwarded to the second.
    let needed = values_used_from(while_loop.before().entry()?, guard.then_region());
    let types = op.results().types().chain(needed.iter().map(|value| value.ty()));
    let new = rw.op(While::NAME).operands(while_loop.inits()).results(types).build();
    for (old, &new) in op.regions().zip(&new.regions) {
        rw.move_blocks(old, new);
    }
    let added_args: Vec<ValueId> = needed.iter().map(|value| rw.add_argument(after, value.ty())).collect();
    for (&value, &arg) in needed.iter().zip(&added_args) {
        rw.replace_uses_if(value, arg, |found| guard.contains(found.op) && found.op != *guard);
    }

    // A result of the `if` is what its first branch yields while the loop goes on, and its second once that ends.
    let mut passed = Vec::new();
    for (value, arg) in forwarded(while_loop) {
        let Some(index) = guard.results().position(|result| result == value) else {
            passed.push(value);
            continue;
        };
        let computed = then_exit.operand(index);
        let added = needed.iter().position(|&value| value == computed).map(|position| added_args[position]);
        rw.replace_uses(arg, added.unwrap_or(computed.id));
        passed.push(terminator(guard.else_region())?.operand(index));
    }
    rw.set_group(exit, "args", passed.into_iter().chain(needed));

    rw.erase(then_exit);
    rw.inline_block(guard.then_region().entry()?, Position::Start(after.id), NO_ARGUMENTS);
    rw.erase(guard);
    rw.replace(op, new.results[..op.results().len()].iter().copied())
}
