//! `convert-scf-to-cf`: structured control flow becomes blocks and branches.

use std::sync::Arc;

use mlir_core::def::Standing;
use mlir_core::{Attr, AttrKind, BlockId, Dense, Int, Name, NamedAttr, Op, OpId, Position, Scalar, Type, ValueId};
use mlir_passes::{OpBuilder, Pass, PassError, PassInfo, PassManager, Rewriter, must_stay_one_block, require};

use super::forall_patterns::dimensions;
use super::loop_patterns::{BOUNDS, PARALLEL, bounded_body, reduce_once};
use super::rules::{YIELD, continuation, dissolve, exit, flatten, is_bare, jump};
use crate::arith::Predicate;

pub(crate) const TO_CF: PassInfo = PassInfo {
    argument: "convert-scf-to-cf",
    name: "SCFToControlFlowPass",
    summary: "Turn structured control flow into blocks and branches",
    options: &[],
    create: |_, _| Ok(Arc::new(ToCf)),
};

struct ToCf;

impl Pass for ToCf {
    fn run(&self, manager: &mut PassManager, root: OpId) -> Result<(), PassError> {
        let editor = &mut manager.editor;
        let children = |op: Op| Vec::from_iter(op.regions().flat_map(|region| region.ops()).map(|op| op.id));
        // An op goes before those inside it, while its regions are single blocks, and after those that follow it, so
        // that each split of a block moves few ops.
        let mut pending = children(editor.op(root));
        while let Some(id) = pending.pop() {
            editor.check_cancelled()?;
            let (op, first_new) = (editor.op(id), editor.ir().op_count());
            let (inner, becomes_loops) = (children(op), op.is(PARALLEL) || op.is("scf.forall"));
            if editor.rewrite(id, lower) && becomes_loops {
                pending.extend(editor.ir().op_ids().skip(first_new).find(|&new| editor.op(new).regions().len() > 0));
            } else {
                pending.extend(inner);
            }
        }
        Ok(())
    }

    fn dialects(&self) -> Vec<Name> {
        vec!["arith", "cf"]
    }
}

fn lower(op: Op, rw: &mut Rewriter) -> Option<()> {
    let is_in_unregistered = op.parent()?.def().standing == Standing::Unregistered;
    require(op.regions().len() > 0 && (is_in_unregistered || !must_stay_one_block(op)))?;
    match op.name() {
        "scf.execute_region" => dissolve(op, rw),
        "scf.for" => lower_for(op, rw),
        "scf.forall" => lower_forall(op, rw),
        "scf.if" => lower_if(op, rw),
        "scf.index_switch" => lower_switch(op, rw),
        PARALLEL => lower_parallel(op, rw),
        "scf.while" => lower_while(op, rw),
        _ => None,
    }
}

fn branch<'r, 'a>(condition: ValueId, yes: BlockId, no: BlockId, rw: &'r mut Rewriter<'a>) -> OpBuilder<'r, 'a> {
    rw.op("cf.cond_br").operand(condition).successors([yes, no])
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

fn lower_for(op: Op, rw: &mut Rewriter) -> Option<()> {
    let (header, exit, home) = (op.region(0).entry()?, exit(op, 0)?, op.block()?);
    let (rest, body, index) = (rw.split_block(op), rw.split_block(header.first_op()?), header.arg(0));
    rw.move_blocks_before(op.region(0), home.region()?, Some(rest));
    let next = rw.at(Position::End(body)).op("arith.addi").operands([index, op.operand(2)]).value();
    rw.op("cf.br").operand(next).operands(exit.operands()).successors([header]).attrs(annotations(op)).build();
    rw.erase(exit);
    jump(header, [op.operand(0)].into_iter().chain(op.operands().after(3)), rw.at(Position::End(home.id)));
    let less = Predicate { unsigned: op.stored_attr("unsignedCmp").is_some(), ..Predicate::LESS };
    let test = rw.at(Position::End(header.id)).op("arith.cmpi").operands([index, op.operand(1)]);
    let test = test.attr("predicate", less.to_attr()).result(Type::I1).value();
    branch(test, body, rest, rw).build();
    rw.replace(op, header.args().after(1))
}

fn lower_if(op: Op, rw: &mut Rewriter) -> Option<()> {
    let (rest, home) = (rw.split_block(op), op.parent_region()?);
    let (mut join, mut results) = (rest, Default::default());
    if !op.results().is_empty() {
        let block = rw.new_block_before(home, Some(rest), op.results().types());
        jump(rest, None::<ValueId>, rw);
        (join, results) = (block.id, block.args);
    }
    let [yes, no] = [0, 1].map(|side| op.region(side).entry().map_or(join, |entry| entry.id));
    op.regions().for_each(|region| flatten(region, home, join, rw));
    branch(op.operand(0).id, yes, no, rw.at(Position::End(op.block()?.id))).build();
    rw.replace(op, results)
}

fn lower_while(op: Op, rw: &mut Rewriter) -> Option<()> {
    let (before, after, home) = (op.region(0).entry()?, op.region(1).entry()?, op.block()?);
    let (test, back, rest) = (exit(op, 0)?, exit(op, 1)?, rw.split_block(op));
    // A body that only hands its arguments back needs no block.
    let is_do_while = is_bare(after) && back.operands().eq(after.args());
    rw.move_blocks_before(op.region(0), home.region()?, Some(rest));
    jump(before, op.operands(), rw.at(Position::End(home.id)));
    let again =
        branch(test.operand(0).id, if is_do_while { before } else { after }.id, rest, rw.at(Position::Before(test.id)));
    again
        .group("trueDestOperands", test.operands().after(1))
        .attrs(annotations(op).into_iter().filter(|_| is_do_while))
        .replace(test);
    if !is_do_while {
        rw.move_blocks_before(op.region(1), home.region()?, Some(rest));
        let latch = rw.at(Position::Before(back.id)).op("cf.br").operands(back.operands());
        latch.successors([before]).attrs(annotations(op)).replace(back);
    }
    rw.replace(op, test.operands().after(1))
}

fn lower_switch(op: Op, rw: &mut Rewriter) -> Option<()> {
    let (cases, home) = (op.attr("cases")?.as_i64_array()?, op.block()?);
    let (rest, results) = continuation(op, rw);
    for region in op.regions().skip(1).chain([op.region(0)]) {
        flatten(region, home.region()?, rest, rw);
    }
    // Upstream narrows the flag to i32, where it can meet a case that it does not equal.
    let flag = rw.at(Position::End(home.id)).value("arith.index_cast", [op.operand(0)], Type::I64);
    let values = Dense::from_scalars(
        Type::vector(&[cases.len() as i64], Type::I64),
        cases.iter().map(|&case| Scalar::Int(Int::wrap(64, case))),
    );
    rw.op("cf.switch")
        .operand(flag)
        .attr("case_values", (!cases.is_empty()).then(|| Attr::new(AttrKind::Dense(values))))
        .attr("case_operand_segments", Attr::i32_array(cases.iter().map(|_| 0)))
        .successors(op.regions().filter_map(|region| region.entry()))
        .build();
    rw.replace(op, results)
}

/// A nest of `scf.for`, which carries the reductions.
fn lower_parallel(op: Op, rw: &mut Rewriter) -> Option<()> {
    let body = bounded_body(op)?;
    let (mut totals, mut results, mut indices, mut innermost) = (op.group("initVals").ids(), None, Vec::new(), None);
    for dimension in 0..body.args().len() {
        let bounds = BOUNDS.map(|name| op.group(name).at(dimension));
        let nested = rw.op("scf.for").operands(bounds).operands(totals).results(op.results().types()).build();
        match results {
            Some(_) => _ = rw.op(YIELD).operands(nested.results).build(),
            None => results = Some(nested.results),
        }
        let block = rw.new_block(nested.regions[0], [Type::INDEX].into_iter().chain(op.results().types()));
        indices.push(block.args[0]);
        (totals, innermost) = (block.args[1..].into(), Some(block.id));
    }
    rw.inline_block(body, Position::End(innermost?), indices);
    let totals = reduce_once(op, &totals, Position::End(innermost?), rw)?;
    rw.op(YIELD).operands(totals).build();
    rw.replace(op, results?)
}

/// An `scf.parallel`, once there are no tensors to share.
fn lower_forall(op: Op, rw: &mut Rewriter) -> Option<()> {
    let dimensions = dimensions(op).filter(|dimensions| !dimensions.is_empty() && op.results().is_empty())?;
    let bounds = [0, 1, 2].map(|kind| Vec::from_iter(dimensions.iter().map(|bounds| bounds[kind].to_value(rw))));
    let parallel =
        BOUNDS.into_iter().zip(bounds).fold(rw.op(PARALLEL), |new, (name, values)| new.group(name, values)).build();
    rw.move_blocks(op.region(0), parallel.regions[0]);
    rw.at(Position::Before(exit(op, 0)?.id)).op("scf.reduce").regions(0).replace(exit(op, 0)?);
    rw.erase(op)
}
