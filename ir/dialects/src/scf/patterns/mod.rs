//! Canonicalization patterns, a file for each op.

mod conditional;
mod for_loop;
mod forall;
mod parallel;
mod poison;
mod sizes;
mod while_loop;

use mlir_core::Op;
use mlir_core::def::{Dialect, Traits};
use mlir_passes::{OpRules, Rewriter, require, simplify_region_flow};

use super::support::{NO_ARGUMENTS, replace_with_blocks};
use super::views::{ExecuteRegion, For, If, IndexSwitch, While, Yield, terminator};

pub(super) fn attach(dialect: &mut Dialect) {
    dialect
        .extend(ExecuteRegion::NAME)
        .pattern("SingleBlockExecuteInliner", inline_only_block)
        .pattern("MultiBlockExecuteInliner", inline_blocks);
    dialect.extend(IndexSwitch::NAME).pattern("FoldConstantCase", constant_case);
    conditional::attach(dialect);
    for_loop::attach(dialect);
    parallel::attach(dialect);
    while_loop::attach(dialect);
    forall::attach(dialect);
    for name in [ExecuteRegion::NAME, IndexSwitch::NAME, If::NAME, For::NAME, While::NAME] {
        simplify_region_flow(dialect.extend(name));
    }
}

/// `execute_region { a; yield x } -> a; x`
fn inline_only_block(op: Op, rw: &mut Rewriter) -> Option<()> {
    let execute = ExecuteRegion(op);
    require(execute.may_be_inlined() && terminator(execute.body())?.is(Yield::NAME))?;
    rw.replace_with_block(op, execute.body().entry()?, NO_ARGUMENTS)
}

/// `execute_region {blocks} -> br blocks`, where the region around it may have several blocks
fn inline_blocks(op: Op, rw: &mut Rewriter) -> Option<()> {
    let execute = ExecuteRegion(op);
    let parent = op.parent()?;
    require(parent.has(Traits::FUNCTION) || parent.is(ExecuteRegion::NAME))?;
    require(execute.may_be_inlined() && !parent.has(Traits::SINGLE_BLOCK))?;
    replace_with_blocks(execute, rw)
}

/// `index_switch 2 case 2 {a} default {b} -> a`
fn constant_case(op: Op, rw: &mut Rewriter) -> Option<()> {
    let switch = IndexSwitch(op);
    let taken = switch.region_for(switch.flag().constant_i64()?);
    rw.replace_with_block(op, taken.entry()?, NO_ARGUMENTS)
}
