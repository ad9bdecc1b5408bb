//! Verifies the ops.

use mlir_core::verify::{Target, Verifier};
use mlir_core::{Code, Op, Region, Values, ensure};
use rustc_hash::FxHashSet;

use super::views::{
    Condition, ExecuteRegion, For, Forall, If, InParallel, IndexSwitch, LOWER_BOUNDS, Parallel, STEPS, UPPER_BOUNDS,
    While, Yield,
};
use crate::common::index_list;
use crate::tensor::views::InsertSlice;

/// The op that ends the region, whether or not it is a terminator.
fn last_op(region: Region) -> Option<Op> {
    region.entry()?.last_op()
}

/// The first position at which the two have different types.
fn first_type_mismatch(these: Values, those: Values) -> Option<usize> {
    these.types().zip(those.types()).position(|(this, that)| this != that)
}

pub(super) fn execute_region(op: Op, verifier: &mut Verifier) -> Option<()> {
    let body = ExecuteRegion(op).body();
    ensure!(verifier, !body.is_empty(), "region needs to have at least one block");
    ensure!(verifier, body.args().is_empty(), "region cannot have any arguments");
    Some(())
}

pub(super) fn conditional(op: Op, verifier: &mut Verifier) -> Option<()> {
    let has_else = !If(op).else_region().is_empty();
    ensure!(verifier, op.results().is_empty() || has_else, "must have an else block if defining values");
    Some(())
}

pub(super) fn index_switch(op: Op, verifier: &mut Verifier) -> Option<()> {
    let switch = IndexSwitch(op);
    let cases = op.attr("cases")?.as_i64_array()?;
    let regions = switch.case_regions().len();
    ensure!(verifier, cases.len() == regions, "has {regions} case regions but {} case values", cases.len());
    let mut seen = FxHashSet::default();
    for case in cases {
        ensure!(verifier, seen.insert(case), "has duplicate case value: {case}");
    }

    check_case(op, verifier, switch.default_region(), format_args!("default region"))?;
    for (index, region) in switch.case_regions().enumerate() {
        check_case(op, verifier, region, format_args!("case region #{index}"))?;
    }
    Some(())
}

/// That the region yields the switch's results.
fn check_case(op: Op, verifier: &mut Verifier, region: Region, name: std::fmt::Arguments) -> Option<()> {
    let exit = last_op(region)?;
    ensure!(verifier, exit.is(Yield::NAME), "expected region to end with scf.yield, but got {}", exit.name());
    let wanted = op.results().len();
    let given = exit.operands().len();
    let message = if wanted != given {
        format!("expected each region to return {wanted} values, but {name} returns {given}")
    } else if let Some(index) = first_type_mismatch(op.results(), exit.operands()) {
        format!("expected result #{index} of each region to be '{}'", op.result(index).ty())
    } else {
        return Some(());
    };
    verifier.op_error(message).code(Code::ControlFlow).note(exit, "see yield operation here").stop()
}

pub(super) fn counted_loop(op: Op, verifier: &mut Verifier) -> Option<()> {
    let for_loop = For(op);
    ensure!(
        verifier,
        for_loop.inits().len() == op.results().len(),
        "mismatch in number of loop-carried values and defined values"
    );
    ensure!(
        verifier,
        !for_loop.body().args().is_empty(),
        "expected body to have at least 1 argument(s) for the induction variable, but got 0"
    );
    check_carried(for_loop, verifier)?;
    ensure!(
        verifier,
        for_loop.counter().ty() == for_loop.lower_bound().ty(),
        "expected induction variable to be same type as bounds and step"
    );
    Some(())
}

/// That the initial values, the arguments that carry them, what is yielded and the results all agree.
fn check_carried(for_loop: For, verifier: &mut Verifier) -> Option<()> {
    let yielded = Yield::of(last_op(for_loop.body())?)?.values();
    let inits = for_loop.inits();
    let args = for_loop.carried();
    ensure!(
        verifier,
        inits.len() == args.len(),
        "different number of inits and region iter_args: {} != {}",
        inits.len(),
        args.len()
    );
    ensure!(
        verifier,
        yielded.is_empty() || args.len() == yielded.len(),
        "different number of region iter_args and yielded values: {} != {}",
        args.len(),
        yielded.len()
    );

    for (index, next) in yielded.types().enumerate() {
        let init = inits.at(index).ty();
        let arg = args.at(index).ty();
        ensure!(
            verifier,
            init == arg,
            "{index}-th init and {index}-th region iter_arg have different type: '{init}' != '{arg}'"
        );
        ensure!(
            verifier,
            arg == next,
            "{index}-th region iter_arg and {index}-th yielded value have different type: '{arg}' != '{next}'"
        );
    }
    for (index, (result, arg)) in for_loop.results().types().zip(args.types()).enumerate() {
        ensure!(
            verifier,
            result == arg,
            "{index}-th region iter_arg and {index}-th loop result have different type: '{arg}' != '{result}'"
        );
    }
    Some(())
}

pub(super) fn while_loop(op: Op, verifier: &mut Verifier) -> Option<()> {
    let regions = [(While(op).before(), "before", Condition::NAME), (While(op).after(), "after", Yield::NAME)];
    for (region, name, terminator) in regions {
        let exit = last_op(region)?;
        if !exit.is(terminator) {
            let fault = verifier.op_error(format_args!("expects the '{name}' region to terminate with '{terminator}'"));
            return fault.code(Code::Terminator).note(exit, "terminator here").stop();
        }
    }
    Some(())
}

pub(super) fn parallel(op: Op, verifier: &mut Verifier) -> Option<()> {
    let parallel = Parallel(op);
    let steps = parallel.steps();
    let counters = parallel.counters();
    ensure!(verifier, !steps.is_empty(), "needs at least one tuple element for lowerBound, upperBound and step");
    let may_be_positive = steps.clone().all(|step| step.constant_i64().is_none_or(|step| step > 0));
    ensure!(verifier, may_be_positive, "constant step operand must be positive");
    ensure!(
        verifier,
        counters.len() == steps.len(),
        "expects the same number of induction variables: {} as bound and step values: {}",
        counters.len(),
        steps.len()
    );
    let are_indices = counters.types().all(|ty| ty.is_index());
    ensure!(verifier, are_indices, "expects arguments for the induction variable to be of index type");
    check_reductions(parallel, verifier)
}

/// That each result has an initial value, and a reduction of its type.
fn check_reductions(parallel: Parallel, verifier: &mut Verifier) -> Option<()> {
    let reduce = last_op(parallel.body())?;
    ensure!(verifier, reduce.is("scf.reduce"), "expects body to terminate with 'scf.reduce'");
    let results = parallel.results().len();
    let reductions = reduce.regions().len();
    ensure!(
        verifier,
        results == reductions,
        "expects number of results: {results} to be the same as number of reductions: {reductions}"
    );
    let inits = parallel.inits().len();
    ensure!(
        verifier,
        results == inits,
        "expects number of results: {results} to be the same as number of initial values: {inits}"
    );

    let index = first_type_mismatch(parallel.results(), reduce.operands())?;
    let message = format!(
        "expects type of {index}-th reduction operand: '{}' to be the same as the {index}-th result type: '{}'",
        reduce.operand(index).ty(),
        parallel.result(index).ty()
    );
    verifier.op_error_on(reduce, message).code(Code::TypeMismatch).at(Target::Operand(index)).stop()
}

pub(super) fn reduce(op: Op, verifier: &mut Verifier) -> Option<()> {
    let regions = op.regions().len();
    let operands = op.operands().len();
    ensure!(
        verifier,
        regions == operands,
        "expects number of reduction regions: {regions} to be the same as number of reduction operands: {operands}"
    );
    for (index, (region, ty)) in op.regions().zip(op.operands().types()).enumerate() {
        ensure!(verifier, !region.entry()?.is_empty(), "{index}-th reduction has an empty body");
        ensure!(
            verifier,
            region.args().types().eq([ty, ty]),
            "expected two block arguments with type '{ty}' in the {index}-th reduction region"
        );
        let returns = last_op(region)?.is("scf.reduce.return");
        ensure!(verifier, returns, "reduction bodies must be terminated with an 'scf.reduce.return' op");
    }
    Some(())
}

pub(super) fn reduce_return(op: Op, verifier: &mut Verifier) -> Option<()> {
    let expected = op.block()?.args().next()?.ty();
    let given = op.only_operand().ty();
    ensure!(verifier, given == expected, "must have type '{expected}' (the type of the reduction inputs)");
    Some(())
}

pub(super) fn forall(op: Op, verifier: &mut Verifier) -> Option<()> {
    let forall = Forall(op);
    let rank = op.attr("staticLowerBound")?.as_i64_array()?.len();
    let results = op.results().len();
    let outputs = forall.outputs().len();
    ensure!(verifier, results == outputs, "produces {results} results, but has only {outputs} outputs");
    ensure!(verifier, forall.body().args().len() == rank + outputs, "region expects {rank} arguments");
    for (index, ty) in forall.counters().types().enumerate() {
        ensure!(verifier, ty.is_index(), "expects {index}-th block argument to be an index");
    }
    check_outputs(forall, verifier)?;

    // One of the entries may be a mask, which maps no dimension.
    let mapped = forall.mapping().len();
    ensure!(verifier, mapped == 0 || mapped == rank || mapped == rank + 1, "mapping attribute size must match op rank");
    index_list::verify(op, verifier, "lower bound", rank, LOWER_BOUNDS)?;
    index_list::verify(op, verifier, "upper bound", rank, UPPER_BOUNDS)?;
    index_list::verify(op, verifier, "step", rank, STEPS)
}

/// That each output has the type of its argument and of its result.
fn check_outputs(forall: Forall, verifier: &mut Verifier) -> Option<()> {
    for (index, (output, arg)) in forall.outputs().types().zip(forall.shared_outputs().types()).enumerate() {
        ensure!(verifier, output == arg, "type mismatch between {index}-th output and corresponding block argument");
        let result = forall.result(index).ty();
        ensure!(
            verifier,
            output == result,
            "expected type of operand #{} ('{output}') to match type of corresponding result ('{result}')",
            forall.group_range("outputs").start + index
        );
    }
    Some(())
}

pub(super) fn in_parallel(op: Op, verifier: &mut Verifier) -> Option<()> {
    // Even in a loop that has too many or too few arguments, those after the counters are meant as outputs.
    let forall = Forall::of(op.parent()?)?;
    let shared = forall.body().args().after(forall.attr("staticLowerBound")?.as_i64_array()?.len());
    for write in InParallel(op).body().ops().filter(|write| write.is("tensor.parallel_insert_slice")) {
        let destination = InsertSlice(write).dest();
        if !shared.clone().any(|output| output == destination) {
            let fault = verifier.op_error_on(write, "may only insert into an output block argument");
            return fault.at(Target::Operand(write.group_range("dest").start)).stop();
        }
    }
    Some(())
}
