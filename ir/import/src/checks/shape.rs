//! `shape`.

use mlir_core::verify::Verifier;
use mlir_core::{Op, ensure};

use super::common::{check_exit, declaration_is_not_public, first_mismatch};
use super::parts::{Parts, known};
use super::{Check, Checks};

pub(super) const CHECKS: Checks = Checks { verifier, undeclared, ..Checks::NONE };

fn verifier(op: &str) -> &'static [Check] {
    match op {
        "add" | "div" | "get_extent" | "mul" | "num_elements" | "rank" => &[gives_size],
        "broadcast" | "shape_of" => &[gives_shape],
        "cstr_broadcastable" => &[has_two_shapes],
        "reduce" => &[reduce],
        "yield" => &[yielded],
        _ => &[],
    }
}

fn undeclared(op: &str) -> &'static [Check] {
    match op {
        "assuming" => &[assuming],
        "func" => &[declaration_is_not_public],
        _ => &[],
    }
}

fn gives_size(op: Op, verifier: &mut Verifier) -> Option<()> {
    check_keeps_errors(op, verifier, "shape.size")
}

fn gives_shape(op: Op, verifier: &mut Verifier) -> Option<()> {
    check_keeps_errors(op, verifier, "shape.shape")
}

/// The dialect's own types can hold an error, which an `index` or a tensor would lose.
fn check_keeps_errors(op: Op, verifier: &mut Verifier, wanted: &str) -> Option<()> {
    let fallible = ["shape.size", "shape.shape", "shape.value_shape"];
    let may_fail = op.operands().types().any(|ty| fallible.iter().any(|name| ty.as_instance(name).is_some()));
    let result = known(op.results().next()?.ty())?;
    ensure!(
        verifier,
        !may_fail || result.as_instance(wanted).is_some(),
        "if at least one of the operands can hold error values then the result must be of type `{}` to propagate them",
        wanted.trim_start_matches("shape.")
    );
    Some(())
}

fn has_two_shapes(op: Op, verifier: &mut Verifier) -> Option<()> {
    ensure!(verifier, op.count("shapes")? >= 2, "required at least 2 input shapes");
    Some(())
}

fn assuming(op: Op, verifier: &mut Verifier) -> Option<()> {
    check_exit(op.ending("doRegion", "shape.assuming_yield")?, op.results(), verifier, |ty| ty)
}

fn reduce(op: Op, verifier: &mut Verifier) -> Option<()> {
    let args = op.region_named("region")?.entry()?.args();
    let initial = op.values("initVals")?;
    // The dimension and its extent come before what is carried.
    let wanted = initial.len() + 2;
    ensure!(verifier, args.len() == wanted, "ReduceOp body is expected to have {wanted} arguments");
    ensure!(verifier, known(args.at(0).ty())?.is_index(), "argument 0 of ReduceOp body is expected to be of IndexType");

    let index = first_mismatch(args.after(2), initial.types())?.index;
    let message = format!("type mismatch between argument {} of ReduceOp body and initial value {index}", index + 2);
    verifier.op_error(message).stop()
}

fn yielded(op: Op, verifier: &mut Verifier) -> Option<()> {
    let results = op.parent()?.results();
    ensure!(
        verifier,
        op.operands().len() == results.len(),
        "number of operands does not match number of results of its parent"
    );
    ensure!(
        verifier,
        first_mismatch(op.operands(), results.types()).is_none(),
        "types mismatch between yield op and its parent"
    );
    Some(())
}
