use mlir_core::verify::{Target, Verifier};
use mlir_core::{Attr, Block, Code, Op, Region, ensure};
use rustc_hash::FxHashSet;

use super::loop_syntax::FORALL_BOUNDS;
use crate::common::index_list;

pub(super) fn execute_region(op: Op, v: &mut Verifier) -> Option<()> {
    ensure!(v, !op.region(0).is_empty(), "region needs to have at least one block");
    ensure!(v, op.region(0).args().is_empty(), "region cannot have any arguments");
    Some(())
}

pub(super) fn conditional(op: Op, v: &mut Verifier) -> Option<()> {
    ensure!(v, op.results().is_empty() || !op.region(1).is_empty(), "must have an else block if defining values");
    Some(())
}

fn last_op(region: Region) -> Option<Op> {
    region.entry().and_then(Block::last_op)
}

pub(super) fn index_switch(op: Op, v: &mut Verifier) -> Option<()> {
    let (cases, regions) = (op.attr("cases")?.as_i64_array()?, op.regions().len() - 1);
    ensure!(v, cases.len() == regions, "has {regions} case regions but {} case values", cases.len());
    let mut seen = FxHashSet::default();
    for case in cases {
        ensure!(v, seen.insert(case), "has duplicate case value: {case}");
    }
    for (index, region) in op.regions().enumerate() {
        let (exit, name) = (
            last_op(region)?,
            index.checked_sub(1).map_or("default region".into(), |case| format!("case region #{case}")),
        );
        ensure!(v, exit.is("scf.yield"), "expected region to end with scf.yield, but got {}", exit.name());
        let (count, given) = (op.results().len(), exit.operands().len());
        let message = match op.results().types().zip(exit.operands().types()).position(|(a, b)| a != b) {
            _ if count != given => format!("expected each region to return {count} values, but {name} returns {given}"),
            Some(result) => format!("expected result #{result} of each region to be '{}'", op.result(result).ty()),
            None => continue,
        };
        return v.op_error(message).code(Code::ControlFlow).note(exit, "see yield operation here").stop();
    }
    Some(())
}

pub(super) fn counted_loop(op: Op, v: &mut Verifier) -> Option<()> {
    let (inits, args) = (op.operands().after(3), op.region(0).args());
    ensure!(v, inits.len() == op.results().len(), "mismatch in number of loop-carried values and defined values");
    ensure!(v, !args.is_empty(), "expected body to have at least 1 argument(s) for the induction variable, but got 0");
    let yielded = last_op(op.region(0)).filter(|exit| exit.is("scf.yield"))?.operands();
    verify_carried(op, v, [inits, args.after(1), yielded])?;
    ensure!(v, args.at(0).ty() == op.operand(0).ty(), "expected induction variable to be same type as bounds and step");
    Some(())
}

/// Upstream's `LoopLikeOpInterface`: the initial values, the arguments that carry them, and what is yielded.
pub fn verify_carried(op: Op, v: &mut Verifier, [inits, args, yielded]: [mlir_core::Values; 3]) -> Option<()> {
    ensure!(
        v,
        inits.len() == args.len(),
        "different number of inits and region iter_args: {} != {}",
        inits.len(),
        args.len()
    );
    ensure!(
        v,
        yielded.is_empty() || args.len() == yielded.len(),
        "different number of region iter_args and yielded values: {} != {}",
        args.len(),
        yielded.len()
    );
    for (index, (init, (arg, exit))) in inits.types().zip(args.types().zip(yielded.types())).enumerate() {
        ensure!(
            v,
            init == arg,
            "{index}-th init and {index}-th region iter_arg have different type: '{init}' != '{arg}'"
        );
        ensure!(
            v,
            arg == exit,
            "{index}-th region iter_arg and {index}-th yielded value have different type: '{arg}' != '{exit}'"
        );
    }
    for (index, (result, arg)) in op.results().types().zip(args.types()).enumerate().filter(|_| !op.is("scf.while")) {
        ensure!(
            v,
            result == arg,
            "{index}-th region iter_arg and {index}-th loop result have different type: '{arg}' != '{result}'"
        );
    }
    Some(())
}

pub(super) fn while_loop(op: Op, v: &mut Verifier) -> Option<()> {
    for (region, name, terminator) in [(0, "before", "scf.condition"), (1, "after", "scf.yield")] {
        let exit = last_op(op.region(region))?;
        if !exit.is(terminator) {
            let fault = v.op_error(format_args!("expects the '{name}' region to terminate with '{terminator}'"));
            return fault.code(Code::Terminator).note(exit, "terminator here").stop();
        }
    }
    Some(())
}

pub(super) fn parallel(op: Op, v: &mut Verifier) -> Option<()> {
    let (steps, args) = (op.group("step"), op.region(0).args());
    ensure!(v, !steps.is_empty(), "needs at least one tuple element for lowerBound, upperBound and step");
    ensure!(
        v,
        steps.clone().all(|step| step.constant_i64().is_none_or(|step| step > 0)),
        "constant step operand must be positive"
    );
    ensure!(
        v,
        args.len() == steps.len(),
        "expects the same number of induction variables: {} as bound and step values: {}",
        args.len(),
        steps.len()
    );
    ensure!(
        v,
        args.types().all(|ty| ty.is_index()),
        "expects arguments for the induction variable to be of index type"
    );
    let reduce = last_op(op.region(0))?;
    ensure!(v, reduce.is("scf.reduce"), "expects body to terminate with 'scf.reduce'");
    let (results, reductions, inits) = (op.results().len(), reduce.regions().len(), op.group("initVals").len());
    ensure!(
        v,
        results == reductions,
        "expects number of results: {results} to be the same as number of reductions: {reductions}"
    );
    ensure!(
        v,
        results == inits,
        "expects number of results: {results} to be the same as number of initial values: {inits}"
    );
    let index = op.results().types().zip(reduce.operands().types()).position(|(a, b)| a != b)?;
    let (operand, result) = (reduce.operand(index).ty(), op.result(index).ty());
    let message = format!(
        "expects type of {index}-th reduction operand: '{operand}' to be the same as the {index}-th result type: '{result}'"
    );
    v.op_error_on(reduce, message).code(Code::TypeMismatch).at(Target::Operand(index)).stop()
}

pub(super) fn reduce(op: Op, v: &mut Verifier) -> Option<()> {
    let (regions, operands) = (op.regions().len(), op.operands().len());
    ensure!(
        v,
        regions == operands,
        "expects number of reduction regions: {regions} to be the same as number of reduction operands: {operands}"
    );
    for (index, (region, ty)) in op.regions().zip(op.operands().types()).enumerate() {
        ensure!(v, !region.entry()?.is_empty(), "{index}-th reduction has an empty body");
        ensure!(
            v,
            region.args().types().eq([ty, ty]),
            "expected two block arguments with type '{ty}' in the {index}-th reduction region"
        );
        ensure!(
            v,
            last_op(region)?.is("scf.reduce.return"),
            "reduction bodies must be terminated with an 'scf.reduce.return' op"
        );
    }
    Some(())
}

pub(super) fn reduce_return(op: Op, v: &mut Verifier) -> Option<()> {
    let expected = op.block()?.args().get(0)?.ty();
    ensure!(v, op.operand(0).ty() == expected, "must have type '{expected}' (the type of the reduction inputs)");
    Some(())
}

pub(super) fn forall(op: Op, v: &mut Verifier) -> Option<()> {
    let rank = op.attr("staticLowerBound")?.as_i64_array()?.len();
    let (outputs, args) = (op.group("outputs"), op.region(0).args());
    ensure!(
        v,
        op.results().len() == outputs.len(),
        "produces {} results, but has only {} outputs",
        op.results().len(),
        outputs.len()
    );
    ensure!(v, args.len() == rank + outputs.len(), "region expects {rank} arguments");
    for (index, ty) in args.slice(0..rank).types().enumerate() {
        ensure!(v, ty.is_index(), "expects {index}-th block argument to be an index");
    }
    for (index, (output, arg)) in outputs.types().zip(args.after(rank).types()).enumerate() {
        ensure!(v, output == arg, "type mismatch between {index}-th output and corresponding block argument");
        ensure!(
            v,
            output == op.result(index).ty(),
            "expected type of operand #{} ('{output}') to match type of corresponding result ('{}')",
            op.group_range("outputs").start + index,
            op.result(index).ty()
        );
    }
    // One of the entries may be a mask, which maps no dimension.
    let mapped = op.attr("mapping").and_then(Attr::as_array).unwrap_or_default().len();
    ensure!(v, mapped == 0 || mapped == rank || mapped == rank + 1, "mapping attribute size must match op rank");
    ["lower bound", "upper bound", "step"]
        .into_iter()
        .zip(FORALL_BOUNDS)
        .try_for_each(|(noun, names)| index_list::verify(op, v, noun, rank, names))
}

pub(super) fn in_parallel(op: Op, v: &mut Verifier) -> Option<()> {
    let forall = op.parent()?;
    let shared = forall.region(0).args().after(forall.attr("staticLowerBound")?.as_i64_array()?.len());
    for write in op.region(0).ops().filter(|write| write.is("tensor.parallel_insert_slice")) {
        let destination = write.operand(1);
        if !shared.clone().any(|output| output == destination) {
            return v.op_error_on(write, "may only insert into an output block argument").at(Target::Operand(1)).stop();
        }
    }
    Some(())
}
