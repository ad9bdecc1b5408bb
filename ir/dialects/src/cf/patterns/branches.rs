//! Patterns of `cf.br` and `cf.cond_br`.

use mlir_core::def::Dialect;
use mlir_core::{Attr, Block, Op, Position, Type, Use, Value};
use mlir_passes::{OpRules, Rewriter, require};

use super::{Target, only_entrance};
use crate::cf::views::{Br, CondBr};

pub(super) fn attach(dialect: &mut Dialect) {
    dialect.extend(Br::NAME).canonicalize(|op, rw| join_blocks(op, rw).or_else(|| jump_through(op, rw)));
    dialect
        .extend(CondBr::NAME)
        .pattern("SimplifyConstCondBranchPred", constant_condition)
        .pattern("SimplifyPassThroughCondBranch", branch_through)
        .pattern("SimplifyCondBranchIdenticalSuccessors", same_successor)
        .pattern("SimplifyCondBranchFromCondBranchOnSameCondition", tested_before)
        .pattern("CondBranchTruthPropagation", propagate_condition)
        .pattern("DropUnreachableCondBranch", avoid_unreachable);
}

/// Where a conditional branch goes on this condition.
fn side(op: Op<'_>, condition: bool) -> Option<Target<'_>> {
    Target::of(op, CondBr::side(condition))
}

/// `br ^a; ^a: ops -> ops`, if nothing else leads to `^a`
fn join_blocks(op: Op, rw: &mut Rewriter) -> Option<()> {
    let block = op.block()?;
    let next = Br(op).dest()?;
    require(only_entrance(next).is_some())?;
    // An unreachable block can jump to itself, or pass on a value of the block that it jumps to.
    require(next != block && op.operands().all(|operand| operand.block() != Some(next)))?;
    rw.erase(op);
    rw.inline_block(next, Position::End(block.id), op.operands());
    Some(())
}

/// `br ^a -> br ^b`, where `^a: br ^b`
fn jump_through(op: Op, rw: &mut Rewriter) -> Option<()> {
    Target::of(op, Br::DEST)?.beyond()?.jump(op, rw)
}

/// `cond_br true, ^a, ^b -> br ^a`
fn constant_condition(op: Op, rw: &mut Rewriter) -> Option<()> {
    let condition = CondBr(op).condition().constant()?.as_bool()?;
    side(op, condition)?.jump(op, rw)
}

/// `cond_br c, ^a, ^b -> cond_br c, ^d, ^b`, where `^a: br ^d`
fn branch_through(op: Op, rw: &mut Rewriter) -> Option<()> {
    let if_true = side(op, true)?;
    let if_false = side(op, false)?;
    let beyond_true = if_true.beyond();
    let beyond_false = if_false.beyond();
    require(beyond_true.is_some() || beyond_false.is_some())?;

    let if_true = beyond_true.unwrap_or(if_true);
    let if_false = beyond_false.unwrap_or(if_false);
    rw.op(CondBr::NAME)
        .operand(CondBr(op).condition())
        .group("trueDestOperands", if_true.arguments)
        .group("falseDestOperands", if_false.arguments)
        .successors([if_true.block, if_false.block])
        .attr("branch_weights", op.stored_attr("branch_weights").cloned())
        .replace(op)
}

/// `cond_br c, ^a(x), ^a(y) -> br ^a(select(c, x, y))`
fn same_successor(op: Op, rw: &mut Rewriter) -> Option<()> {
    let branch = CondBr(op);
    require(branch.true_dest() == branch.false_dest())?;
    let if_true = side(op, true)?;
    let if_false = side(op, false)?;
    require(if_true == if_false || if_true.block.uses().all(|entrance| entrance.op == op))?;

    let mut arguments = Vec::new();
    for (first, second) in if_true.arguments.into_iter().zip(if_false.arguments) {
        if first == second {
            arguments.push(first.id);
        } else {
            arguments.push(rw.value("arith.select", [branch.condition(), first, second], first.ty()));
        }
    }
    rw.op(Br::NAME).operands(arguments).successors([if_true.block]).replace(op)
}

/// `cond_br c, ^a, ^b -> br ^a`, in a block that is entered only where `c` was true
fn tested_before(op: Op, rw: &mut Rewriter) -> Option<()> {
    let entrance = only_entrance(op.block()?)?;
    require(CondBr::of(entrance.op)?.condition() == CondBr(op).condition())?;
    Target::of(op, entrance.index)?.jump(op, rw)
}

/// `cond_br c, ^a, ^b; ^a: use(c) -> use(true)`, if nothing else leads to `^a`
fn propagate_condition(op: Op, rw: &mut Rewriter) -> Option<()> {
    for truth in [true, false] {
        let block = op.successor(CondBr::side(truth))?;
        if only_entrance(block).is_some() && op.block() != Some(block) {
            assume_in(block, CondBr(op).condition(), truth, rw);
        }
    }
    Some(())
}

/// Gives the block's own ops a constant in place of the condition. It is built only if one uses that.
fn assume_in(block: Block, condition: Value, truth: bool, rw: &mut Rewriter) {
    let mut constant = None;
    for op in block.ops() {
        for (index, operand) in op.operands().enumerate() {
            if operand == condition {
                let known = *constant.get_or_insert_with(|| rw.constant_of("arith", Attr::bool(truth), Type::I1));
                rw.set_use(Use { op, index }, known);
            }
        }
    }
}

/// `cond_br c, ^a, ^b -> br ^b`, where `^a: ub.unreachable`
fn avoid_unreachable(op: Op, rw: &mut Rewriter) -> Option<()> {
    let branch = CondBr(op);
    let is_dead_end = |block: Block| block.first_op().is_some_and(|first| first.is("ub.unreachable"));
    if is_dead_end(branch.true_dest()?) {
        return side(op, false)?.jump(op, rw);
    }
    require(is_dead_end(branch.false_dest()?))?;
    side(op, true)?.jump(op, rw)
}
