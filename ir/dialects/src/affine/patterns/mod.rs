//! Canonicalization patterns.

mod digits;
mod maps;

use mlir_core::AffineExpr::Constant;
use mlir_core::Op;
use mlir_core::def::Dialect;
use mlir_passes::{OpRules, Rewriter, require};

use super::views::If;

pub(super) fn attach(dialect: &mut Dialect) {
    maps::attach(dialect);
    digits::attach(dialect);
    dialect
        .extend(If::NAME)
        .pattern("SimplifyDeadElse", remove_empty_else)
        .pattern("AlwaysTrueOrFalseIf", constant_condition);
}

/// `if c {a} else {} -> if c {a}`
fn remove_empty_else(op: Op, rw: &mut Rewriter) -> Option<()> {
    let block = If(op).else_region().entry()?;
    require(block.first_op() == block.last_op() && op.results().is_empty())?;
    rw.erase_block(block);
    Some(())
}

/// `if (0 == 0) {a} else {b} -> a`, and `if (1 == 0) {a} else {b} -> b`
fn constant_condition(op: Op, rw: &mut Rewriter) -> Option<()> {
    let branch = If(op);
    let [(ref expr, is_equality)] = branch.condition()?.constraints[..] else { return None };
    require(is_equality)?;
    let taken = match expr {
        Constant(0) => branch.then_region(),
        Constant(1) => branch.else_region(),
        _ => return None,
    };
    match taken.entry() {
        Some(block) => rw.replace_with_block(op, block, block.args()),
        None if op.results().is_empty() => rw.erase(op),
        None => None,
    }
}
