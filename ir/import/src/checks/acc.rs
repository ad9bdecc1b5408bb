//! `acc`.

use mlir_core::verify::Verifier;
use mlir_core::{Op, ensure};
use mlir_dialects::require_that;

use super::common::{first_mismatch, may_have_types, required_symbol};
use super::parts::{Parts, is_read};
use super::{Check, Checks};

pub(super) const CHECKS: Checks = Checks { verifier, symbols, ..Checks::NONE };

fn verifier(op: &str) -> &'static [Check] {
    match op {
        "bounds" => &[bounds],
        "data" => &[data, data_operands],
        "declare" | "declare_enter" | "kernels" | "parallel" | "serial" => &[data_operands],
        "enter_data" | "exit_data" | "host_data" | "update" => &[has_data, data_operands],
        "firstprivate.recipe" => &[recipe_initializer, recipe_copy],
        "init" | "set" | "shutdown" => &[is_on_host],
        "private.recipe" => &[recipe_initializer],
        "reduction.recipe" => &[recipe_initializer, recipe_combiner],
        _ => &[],
    }
}

fn symbols(op: &str) -> Option<Check> {
    match op {
        "firstprivate" | "private" | "reduction" => Some(recipe),
        _ => None,
    }
}

fn bounds(op: Op, verifier: &mut Verifier) -> Option<()> {
    require_that!(verifier, op.is_given("extent")? || op.is_given("upperbound")?, "expected extent or upperbound.");
    Some(())
}

fn data(op: Op, verifier: &mut Verifier) -> Option<()> {
    require_that!(
        verifier,
        !op.operands().is_empty() || op.is_given("defaultAttr")?,
        "at least one operand or the default attribute must appear on the data operation"
    );
    Some(())
}

fn has_data(op: Op, verifier: &mut Verifier) -> Option<()> {
    let message = match op.name() {
        "acc.enter_data" => "at least one operand must be present in dataOperands on the enter data operation",
        "acc.exit_data" => "at least one operand must be present in dataOperands on the exit data operation",
        "acc.host_data" => "at least one operand must appear on the host_data operation",
        _ => "at least one value must be present in dataOperands",
    };
    require_that!(verifier, op.is_given("dataClauseOperands")?, "{message}");
    Some(())
}

/// Which of the dialect's ops may define them changes between versions, but no other dialect's may.
fn data_operands(op: Op, verifier: &mut Verifier) -> Option<()> {
    let wanted = match op.name() {
        "acc.exit_data" => return None,
        "acc.enter_data" | "acc.host_data" => "data entry operation",
        "acc.declare" | "acc.declare_enter" => "valid declare data entry operation or acc.getdeviceptr",
        _ => "data entry/exit operation or acc.getdeviceptr",
    };
    for entry in op.values("dataClauseOperands")?.filter_map(|value| value.defining_op()) {
        require_that!(verifier, !is_read(entry) || entry.def().dialect() == "acc", "expect {wanted} as defining op");
    }
    Some(())
}

fn is_on_host(op: Op, verifier: &mut Verifier) -> Option<()> {
    let computes = |outer: Op| matches!(outer.name(), "acc.parallel" | "acc.loop");
    ensure!(verifier, !op.ancestors().any(computes), "cannot be nested in a compute operation");
    Some(())
}

fn recipe_initializer(op: Op, verifier: &mut Verifier) -> Option<()> {
    let ty = op.stated_type("type")?;
    let args = op.region_named("initRegion")?.entry()?.args();
    let purpose = if op.is("acc.reduction.recipe") { "reduction" } else { "privatization" };
    ensure!(
        verifier,
        !args.is_empty() && first_mismatch(args, [ty]).is_none(),
        "expects init region first argument of the {purpose} type"
    );
    Some(())
}

fn recipe_copy(op: Op, verifier: &mut Verifier) -> Option<()> {
    let ty = op.stated_type("type")?;
    let args = op.region_named("copyRegion")?.entry()?.args();
    ensure!(
        verifier,
        args.len() >= 2 && first_mismatch(args, [ty]).is_none(),
        "expects copy region with two arguments of the privatization type"
    );
    Some(())
}

fn recipe_combiner(op: Op, verifier: &mut Verifier) -> Option<()> {
    let ty = op.stated_type("type")?;
    let args = op.region_named("combinerRegion")?.entry()?.args();
    ensure!(
        verifier,
        args.len() >= 2 && first_mismatch(args, [ty, ty]).is_none(),
        "expects combiner region with the first two arguments of the reduction type"
    );
    let yielded = op.ending("combinerRegion", "acc.yield")?.operands();
    ensure!(
        verifier,
        may_have_types(yielded, [ty].into_iter()),
        "expects combiner region to yield a value of the reduction type"
    );
    Some(())
}

fn recipe(op: Op, verifier: &mut Verifier) -> Option<()> {
    let kind = match op.name() {
        "acc.firstprivate" => "acc.firstprivate.recipe",
        "acc.private" => "acc.private.recipe",
        _ => "acc.reduction.recipe",
    };
    let clause = op.name().trim_start_matches("acc.");
    required_symbol(op, verifier, "recipe", &[kind], |reference, _| {
        format!("expected symbol reference {reference} to point to a {clause} declaration")
    })?;
    Some(())
}
