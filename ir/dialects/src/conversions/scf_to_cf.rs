//! `convert-scf-to-cf`: structured control flow becomes blocks and branches.
//!
//! Each op splits its block in two, and the blocks of its regions go between the halves. An `scf.forall` first becomes
//! an `scf.parallel`, and that a nest of `scf.for`.

use std::sync::Arc;

use mlir_core::def::Standing;
use mlir_core::{
    Attr, AttrKind, BlockId, Dense, Int, Name, NamedAttr, Op, OpId, Position, Region, Scalar, Type, ValueId,
};
use mlir_passes::{OpBuilder, Pass, PassError, PassInfo, PassManager, Rewriter, must_stay_one_block, require};

use crate::arith::Predicate;
use crate::scf::support::{
    Continuation, NO_ARGUMENTS, build_parallel, does_nothing, flatten, jump, reduce_once, replace_with_blocks,
};
use crate::scf::views::{ExecuteRegion, For, Forall, If, IndexSwitch, Parallel, While, Yield, terminator};

pub(crate) const SCF_TO_CF: PassInfo = PassInfo {
    argument: "convert-scf-to-cf",
    name: "SCFToControlFlowPass",
    summary: "Turn structured control flow into blocks and branches",
    options: &[],
    create: |_, _| Ok(Arc::new(ScfToCf)),
};

struct ScfToCf;

impl Pass for ScfToCf {
    fn run(&self, manager: &mut PassManager, root: OpId) -> Result<(), PassError> {
        let editor = &mut manager.editor;
        // An op goes before those inside it, while its regions are single blocks, and after those that follow it, so
        // that each split of a block moves few ops.
        let mut pending = children(editor.op(root));
        while let Some(id) = pending.pop() {
            editor.check_cancelled()?;
            let op = editor.op(id);
            let inner_ops = children(op);
            let becomes_loop = op.is(Parallel::NAME) || op.is(Forall::NAME);
            let old_op_count = editor.ir().op_count();

            let is_lowered = editor.rewrite(id, lower);
            if is_lowered && becomes_loop {
                let mut new_ops = editor.ir().op_ids().skip(old_op_count);
                let outermost_loop = new_ops.find(|&new| editor.op(new).regions().len() > 0);
                pending.extend(outermost_loop);
            } else {
                pending.extend(inner_ops);
            }
        }
        Ok(())
    }

    fn dialects(&self) -> Vec<Name> {
        vec!["arith", "cf"]
    }
}

fn children(op: Op) -> Vec<OpId> {
    op.regions().flat_map(|region| region.ops()).map(|child| child.id).collect()
}

fn lower(op: Op, rw: &mut Rewriter) -> Option<()> {
    let is_in_unregistered = op.parent()?.def().standing == Standing::Unregistered;
    require(op.regions().len() > 0 && (is_in_unregistered || !must_stay_one_block(op)))?;
    match op.name() {
        ExecuteRegion::NAME => replace_with_blocks(ExecuteRegion(op), rw),
        For::NAME => lower_for(For(op), rw),
        Forall::NAME => lower_forall(Forall(op), rw),
        If::NAME => lower_if(If(op), rw),
        IndexSwitch::NAME => lower_switch(IndexSwitch(op), rw),
        Parallel::NAME => lower_parallel(Parallel(op), rw),
        While::NAME => lower_while(While(op), rw),
        _ => None,
    }
}

fn branch<'r, 'a>(
    condition: ValueId,
    if_true: BlockId,
    if_false: BlockId,
    rw: &'r mut Rewriter<'a>,
) -> OpBuilder<'r, 'a> {
    rw.op("cf.cond_br").operand(condition).successors([if_true, if_false])
}

/// LLVM's loop annotations belong on the branch that closes the loop.
fn annotations(op: Op) -> Vec<NamedAttr> {
    let is_llvm = |value: &Attr| match value.kind() {
        AttrKind::Dialect(instance) => instance.def.dialect() == "llvm",
        AttrKind::Opaque { dialect, .. } => *dialect == "llvm",
        _ => false,
    };
    op.discardable_attrs().filter(|(_, value)| is_llvm(value)).cloned().collect()
}

/// ```text
///   br header(lower, inits)
/// header(i, carried):
///   cond_br i < upper, body, rest
/// body:
///   br header(i + step, yielded)
/// ```
fn lower_for(op: For, rw: &mut Rewriter) -> Option<()> {
    let start = op.block()?;
    let header = op.body().entry()?;
    let exit = terminator(op.body())?;
    let rest = rw.split_block(op);
    let body = rw.split_block(header.first_op()?);
    rw.move_blocks_before(op.body(), start.region()?, Some(rest));

    rw.at(Position::End(body));
    let next = rw.op("arith.addi").operands([op.counter(), op.step()]).value();
    rw.op("cf.br").operand(next).operands(exit.operands()).successors([header]).attrs(annotations(*op)).build();
    rw.erase(exit);

    rw.at(Position::End(start.id));
    jump(header, [op.lower_bound()].into_iter().chain(op.inits()), rw);

    rw.at(Position::End(header.id));
    let less = Predicate { unsigned: op.is_unsigned(), ..Predicate::LESS };
    let comparison = rw.op("arith.cmpi").operands([op.counter(), op.upper_bound()]).attr("predicate", less.to_attr());
    let goes_on = comparison.result(Type::I1).value();
    branch(goes_on, body, rest, rw).build();
    rw.replace(op, op.carried())
}

/// ```text
///   cond_br condition, then, else
/// then, else:
///   br join(yielded)
/// join(results):
///   br rest
/// ```
fn lower_if(op: If, rw: &mut Rewriter) -> Option<()> {
    let outer = op.parent_region()?;
    let rest = rw.split_block(op);
    let join = if op.results().is_empty() {
        Continuation { block: rest, results: Vec::new() }
    } else {
        let block = rw.new_block_before(outer, Some(rest), op.results().types());
        jump(rest, NO_ARGUMENTS, rw);
        Continuation { block: block.id, results: block.args.to_vec() }
    };
    for region in op.regions() {
        flatten(region, outer, join.block, rw);
    }

    let start_of = |region: Region| region.entry().map_or(join.block, |entry| entry.id);
    rw.at(Position::End(op.block()?.id));
    branch(op.condition().id, start_of(op.then_region()), start_of(op.else_region()), rw).build();
    rw.replace(op, join.results)
}

/// ```text
///   br before(inits)
/// before(…):
///   cond_br condition, after(forwarded), rest
/// after(…):
///   br before(yielded)
/// ```
fn lower_while(op: While, rw: &mut Rewriter) -> Option<()> {
    let start = op.block()?;
    let before = op.before().entry()?;
    let after = op.after().entry()?;
    let test = op.condition_op()?;
    let back_edge = terminator(op.after())?;
    let rest = rw.split_block(op);
    rw.move_blocks_before(op.before(), start.region()?, Some(rest));
    rw.at(Position::End(start.id));
    jump(before, op.inits(), rw);

    // A second region that only hands its arguments back needs no block.
    let is_do_while = does_nothing(op.after()) && back_edge.operands().eq(after.args());
    let next = if is_do_while { before } else { after };
    rw.at(Position::Before(test.id));
    let again = branch(test.condition().id, next.id, rest, rw).group("trueDestOperands", test.args());
    if is_do_while {
        again.attrs(annotations(*op)).replace(*test);
    } else {
        again.replace(*test);
        rw.move_blocks_before(op.after(), start.region()?, Some(rest));
        rw.at(Position::Before(back_edge.id));
        let latch = rw.op("cf.br").operands(back_edge.operands()).successors([before]);
        latch.attrs(annotations(*op)).replace(back_edge);
    }
    rw.replace(op, test.args())
}

/// `index_switch flag {regions} -> cf.switch index_cast(flag), [blocks]`
fn lower_switch(op: IndexSwitch, rw: &mut Rewriter) -> Option<()> {
    let start = op.block()?;
    let rest = Continuation::split_at(*op, rw);
    for region in op.case_regions().chain([op.default_region()]) {
        flatten(region, start.region()?, rest.block, rw);
    }

    // Upstream narrows the flag to i32, where it can meet a case that it does not equal.
    let flag = rw.at(Position::End(start.id)).value("arith.index_cast", [op.flag()], Type::I64);
    rw.op("cf.switch")
        .operand(flag)
        .attr("case_values", case_values(op.cases()))
        .attr("case_operand_segments", Attr::i32_array(op.cases().iter().map(|_| 0)))
        .successors(op.regions().filter_map(|region| region.entry()))
        .build();
    rw.replace(op, rest.results)
}

/// `None` if there are no cases, as a vector cannot be empty.
fn case_values(cases: &[i64]) -> Option<Attr> {
    require(!cases.is_empty())?;
    let ty = Type::vector(&[cases.len() as i64], Type::I64);
    let values = cases.iter().map(|&case| Scalar::Int(Int::wrap(64, case)));
    Some(Attr::new(AttrKind::Dense(Dense::from_scalars(ty, values))))
}

/// `parallel (i, j) {x} -> for i { for j {x} }`, where the loops carry the totals of the reductions
fn lower_parallel(op: Parallel, rw: &mut Rewriter) -> Option<()> {
    require(op.has_all_bounds())?;
    let mut totals = op.inits().ids();
    let mut counters = Vec::new();
    let mut outermost_results = None;
    let mut innermost_body = None;
    for index in 0..op.counters().len() {
        let bounds = [op.lower_bounds().at(index), op.upper_bounds().at(index), op.steps().at(index)];
        let nested = rw.op(For::NAME).operands(bounds).operands(totals).results(op.results().types()).build();
        if index == 0 {
            outermost_results = Some(nested.results);
        } else {
            rw.op(Yield::NAME).operands(nested.results).build();
        }

        let body = rw.new_block(nested.regions[0], [Type::INDEX].into_iter().chain(op.results().types()));
        let (&counter, carried) = body.args.split_first()?;
        counters.push(counter);
        totals = carried.into();
        innermost_body = Some(body.id);
    }

    let end = Position::End(innermost_body?);
    rw.inline_block(op.body().entry()?, end, counters);
    let totals = reduce_once(op, &totals, end, rw)?;
    rw.op(Yield::NAME).operands(totals).build();
    rw.replace(op, outermost_results?)
}

/// `forall (i) in (n) {x} -> parallel (i) = (0) to (n) step (1) {x}`, once there are no tensors to share
fn lower_forall(op: Forall, rw: &mut Rewriter) -> Option<()> {
    require(op.rank() > 0 && op.results().is_empty())?;
    let exit = terminator(op.body())?;
    let parallel = build_parallel(&op.dimensions(), rw).build();
    rw.move_blocks(op.body(), parallel.regions[0]);
    rw.at(Position::Before(exit.id)).op("scf.reduce").regions(0).replace(exit);
    rw.erase(op)
}
