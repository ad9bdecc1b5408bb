//! What cf offers to the passes: the patterns of plain and conditional branches.

use mlir_core::def::{Branch, Dialect};
use mlir_core::{Attr, Block, Op, Position, Type, Use, Value};
use mlir_passes::{Inlining, OpRules, Rewriter, require};

pub(super) fn attach(dialect: &mut Dialect) {
    dialect.with(Inlining::OPS_ONLY);
    dialect.extend("cf.assert").canonicalize(assert_true);
    dialect.extend("cf.br").canonicalize(|op, rw| join_blocks(op, rw).or_else(|| jump_through(op, rw)));
    dialect
        .extend("cf.cond_br")
        .pattern("SimplifyConstCondBranchPred", constant_condition)
        .pattern("SimplifyPassThroughCondBranch", branch_through)
        .pattern("SimplifyCondBranchIdenticalSuccessors", same_successor)
        .pattern("SimplifyCondBranchFromCondBranchOnSameCondition", tested_before)
        .pattern("CondBranchTruthPropagation", propagate_condition)
        .pattern("DropUnreachableCondBranch", avoid_unreachable);
    super::switch_patterns::attach(dialect);
}

/// A longer loop of jumps is not noticed, so that a long chain is not walked for each link. The driver's limits end it.
const LONGEST_CYCLE: usize = 64;

/// A successor, with what is passed to it.
#[derive(Clone, PartialEq)]
pub(super) struct Target<'a> {
    pub block: Block<'a>,
    pub arguments: Vec<Value<'a>>,
}

impl<'a> Target<'a> {
    pub fn of(branch: Op<'a>, successor: usize) -> Option<Self> {
        let passed = (branch.def().get::<Branch>()?.operands)(branch, successor);
        Some(Self { block: branch.successor(successor)?, arguments: branch.operands().slice(passed).collect() })
    }

    /// Where its block leads, if that does nothing but jump on and is no part of an endless loop of such blocks.
    pub fn beyond(&self) -> Option<Self> {
        let only_jump = |block: Block<'a>| block.first_op().filter(|op| op.is("cf.br"));
        let step = |block: &Block<'a>| only_jump(*block)?.successor(0);
        let jump = only_jump(self.block)?;
        let walk = || std::iter::successors(Some(self.block), step);
        require(!walk().zip(walk().skip(1).step_by(2)).take(LONGEST_CYCLE).any(|(slow, fast)| slow == fast))?;
        require(self.block.args().all(|arg| arg.uses().all(|found| found.op == jump)))?;
        let passed =
            |value| self.block.args().position(|arg| arg == value).map_or(value, |index| self.arguments[index]);
        Some(Self { block: jump.successor(0)?, arguments: jump.operands().map(passed).collect() })
    }

    /// Replaces the terminator by a jump here.
    pub fn jump(self, op: Op, rw: &mut Rewriter) -> Option<()> {
        rw.op("cf.br").operands(self.arguments).successors([self.block]).replace(op)
    }
}

/// The one branch to the block.
pub(super) fn only_entrance(block: Block<'_>) -> Option<Use<'_>> {
    let mut branches = block.uses();
    branches.next().filter(|_| branches.next().is_none())
}

fn assert_true(op: Op, rw: &mut Rewriter) -> Option<()> {
    require(op.operand(0).constant()?.as_bool()?)?;
    rw.erase(op)
}

/// Appends the successor to this block, if nothing else leads there.
fn join_blocks(op: Op, rw: &mut Rewriter) -> Option<()> {
    let (block, next) = (op.block()?, op.successor(0)?);
    only_entrance(next)?;
    require(next != block && op.operands().all(|operand| operand.block() != Some(next)))?;
    rw.erase(op);
    rw.inline_block(next, Position::End(block.id), op.operands());
    Some(())
}

/// br ^a, where ^a: br ^b -> br ^b
fn jump_through(op: Op, rw: &mut Rewriter) -> Option<()> {
    Target::of(op, 0)?.beyond()?.jump(op, rw)
}

fn constant_condition(op: Op, rw: &mut Rewriter) -> Option<()> {
    Target::of(op, usize::from(!op.operand(0).constant()?.as_bool()?))?.jump(op, rw)
}

/// cond_br c, ^a, ^b, where ^a: br ^d -> cond_br c, ^d, ^b
fn branch_through(op: Op, rw: &mut Rewriter) -> Option<()> {
    let (yes, no) = (Target::of(op, 0)?, Target::of(op, 1)?);
    let (past_yes, past_no) = (yes.beyond(), no.beyond());
    require(past_yes.is_some() || past_no.is_some())?;
    let (yes, no) = (past_yes.unwrap_or(yes), past_no.unwrap_or(no));
    rw.op("cf.cond_br")
        .operand(op.operand(0))
        .group("trueDestOperands", yes.arguments)
        .group("falseDestOperands", no.arguments)
        .successors([yes.block, no.block])
        .attr("branch_weights", op.stored_attr("branch_weights").cloned())
        .replace(op)
}

/// cond_br c, ^a(x), ^a(y) -> br ^a(select(c, x, y))
fn same_successor(op: Op, rw: &mut Rewriter) -> Option<()> {
    require(op.successor(0) == op.successor(1))?;
    let (yes, no) = (Target::of(op, 0)?, Target::of(op, 1)?);
    require(yes == no || yes.block.uses().all(|branch| branch.op == op))?;
    let merge = |(a, b): (Value, Value)| {
        if a == b { a.id } else { rw.value("arith.select", [op.operand(0).id, a.id, b.id], a.ty()) }
    };
    let arguments: Vec<_> = yes.arguments.into_iter().zip(no.arguments).map(merge).collect();
    rw.op("cf.br").operands(arguments).successors([yes.block]).replace(op)
}

/// Takes the side by which this block was entered, if that branch tested the same condition.
fn tested_before(op: Op, rw: &mut Rewriter) -> Option<()> {
    let entrance = only_entrance(op.block()?)?;
    require(entrance.op.is("cf.cond_br") && entrance.op.operand(0) == op.operand(0))?;
    Target::of(op, entrance.index)?.jump(op, rw)
}

/// In a block that only this branch leads to, the condition is known.
fn propagate_condition(op: Op, rw: &mut Rewriter) -> Option<()> {
    for (block, truth) in op
        .successors()
        .zip([true, false])
        .filter(|&(block, _)| only_entrance(block).is_some() && op.block() != Some(block))
    {
        let operands = block.ops().flat_map(|op| (0..op.operands().len()).map(move |index| Use { op, index }));
        let mut known = None;
        for found in operands.filter(|found| found.op.operand(found.index) == op.operand(0)) {
            let known = *known.get_or_insert_with(|| rw.constant_of("arith", Attr::bool(truth), Type::I1));
            rw.set_use(found, known);
        }
    }
    Some(())
}

/// cond_br c, ^a, ^b, where ^a: ub.unreachable -> br ^b
fn avoid_unreachable(op: Op, rw: &mut Rewriter) -> Option<()> {
    let dead_end =
        op.successors().position(|block| block.first_op().is_some_and(|first| first.is("ub.unreachable")))?;
    Target::of(op, 1 - dead_end)?.jump(op, rw)
}
