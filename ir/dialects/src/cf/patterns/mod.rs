//! The canonicalization patterns of `cf`.

mod branches;
mod switch;

use mlir_core::def::{Branch, Dialect};
use mlir_core::{Block, Op, Use, Value};
use mlir_passes::{OpRules, Rewriter, require};

use super::views::Br;

pub(super) fn attach(dialect: &mut Dialect) {
    dialect.extend("cf.assert").canonicalize(assert_true);
    branches::attach(dialect);
    switch::attach(dialect);
}

/// `assert true -> nothing`
fn assert_true(op: Op, rw: &mut Rewriter) -> Option<()> {
    require(op.only_operand().constant()?.as_bool()?)?;
    rw.erase(op)
}

/// A longer loop of jumps is not noticed, so that a long chain is not walked for each link. The driver's limits end it.
const LONGEST_CYCLE: usize = 64;

/// A successor, with what is passed to it.
#[derive(Clone, PartialEq)]
struct Target<'a> {
    block: Block<'a>,
    arguments: Vec<Value<'a>>,
}

impl<'a> Target<'a> {
    fn of(branch: Op<'a>, successor: usize) -> Option<Self> {
        let passed = (branch.def().get::<Branch>()?.operands)(branch, successor);
        Some(Self { block: branch.successor(successor)?, arguments: branch.operands().slice(passed).collect() })
    }

    /// Where its block leads, if that does nothing but jump on and is no part of an endless loop of such blocks.
    fn beyond(&self) -> Option<Self> {
        let jump = only_jump(self.block)?;
        require(!leads_into_cycle(self.block))?;
        require(self.block.args().all(|arg| arg.uses().all(|found| found.op == *jump)))?;

        let as_seen_here = |value| match self.block.args().position(|arg| arg == value) {
            Some(index) => self.arguments[index],
            None => value,
        };
        Some(Self { block: jump.dest()?, arguments: jump.operands().map(as_seen_here).collect() })
    }

    /// Replaces the terminator by a jump here.
    fn jump(self, op: Op, rw: &mut Rewriter) -> Option<()> {
        rw.op(Br::NAME).operands(self.arguments).successors([self.block]).replace(op)
    }
}

/// The block's jump, if it holds nothing else.
fn only_jump(block: Block<'_>) -> Option<Br<'_>> {
    Br::of(block.first_op()?)
}

/// Whether the jumps from here go round in a loop: then a walk at twice the pace meets a slow one again.
fn leads_into_cycle(start: Block) -> bool {
    let slow = std::iter::successors(Some(start), |&block| only_jump(block)?.dest());
    let fast = slow.clone().skip(1).step_by(2);
    slow.zip(fast).take(LONGEST_CYCLE).any(|(slow, fast)| slow == fast)
}

/// The one branch to the block.
fn only_entrance(block: Block<'_>) -> Option<Use<'_>> {
    let mut branches = block.uses();
    let first = branches.next()?;
    require(branches.next().is_none())?;
    Some(first)
}
