//! `omp`.

use mlir_core::def::Traits;
use mlir_core::verify::Verifier;
use mlir_core::{Attr, Code, Op, ensure};
use mlir_dialects::require_that;

use super::common::{first_mismatch, may_have_types, required_symbol, symbol_among};
use super::parts::{Parts, is_read};
use super::{Check, Checks};

pub(super) const CHECKS: Checks = Checks { verifier, symbols, ..Checks::NONE };

fn verifier(op: &str) -> &'static [Check] {
    match op {
        "atomic.read" | "atomic.update" | "atomic.write" => &[memory_order, hints],
        "atomic.capture" | "critical.declare" => &[hints],
        "cancel" => &[cancel],
        "canonical_loop" => &[canonical_loop],
        "declare_reduction" => &[reduction_initializer, reduction_combiner],
        "loop_nest" => &[loop_nest, is_wrapped],
        "map.bounds" => &[bounds],
        "sections" => &[sections],
        "simd" => &[simd],
        "target" | "target_enter_data" | "target_exit_data" | "target_update" => &[maps],
        "target_data" => &[target_data, maps],
        "teams" => &[teams],
        _ => &[],
    }
}

fn symbols(op: &str) -> Option<Check> {
    match op {
        "critical" => Some(critical),
        "parallel" => Some(parallel),
        "sections" | "task" | "taskgroup" | "taskloop" | "teams" | "wsloop" => Some(reductions),
        _ => None,
    }
}

pub(super) fn loop_wrapper(op: Op, verifier: &mut Verifier) -> Option<()> {
    // In older versions a terminator follows the loop.
    if !op.has(Traits::NO_TERMINATOR) {
        return None;
    }
    let body = op.regions().next()?;
    if !body.ops().all(is_read) {
        return None;
    }
    let nested = body.ops().next()?;
    ensure!(verifier, body.ops().count() == 1, "loop wrapper does not contain exactly one nested op");
    ensure!(
        verifier,
        nested.is("omp.loop_nest") || nested.has_tag("LoopWrapperInterface"),
        "nested in loop wrapper is not another loop wrapper or `omp.loop_nest`"
    );
    Some(())
}

fn loop_nest(op: Op, verifier: &mut Verifier) -> Option<()> {
    let bounds = op.values("loop_lower_bounds")?;
    let counters = op.region_named("region")?.args();
    ensure!(verifier, bounds.len() == counters.len(), "number of range arguments and IVs do not match");
    ensure!(
        verifier,
        first_mismatch(bounds, counters.types()).is_none(),
        "range argument type does not match corresponding IV type"
    );
    Some(())
}

fn is_wrapped(op: Op, verifier: &mut Verifier) -> Option<()> {
    let parent = op.parent().filter(|&parent| is_read(parent))?;
    if parent.has_tag("LoopWrapperInterface") {
        return Some(());
    }
    verifier.op_error("expects parent op to be a loop wrapper").code(Code::Structure).stop()
}

fn canonical_loop(op: Op, verifier: &mut Verifier) -> Option<()> {
    let args = op.region_named("region")?.entry()?.args();
    ensure!(verifier, args.len() == 1, "Canonical loop region must have exactly one argument");
    Some(())
}

fn sections(op: Op, verifier: &mut Verifier) -> Option<()> {
    let belongs = |inner: Op| !is_read(inner) || inner.is("omp.section") || inner.is("omp.terminator");
    ensure!(
        verifier,
        op.region_named("region")?.entry()?.ops().all(belongs),
        "expected omp.section op or terminator op inside region"
    );
    Some(())
}

fn simd(op: Op, verifier: &mut Verifier) -> Option<()> {
    ensure!(
        verifier,
        op.integer("simdlen")? <= op.integer("safelen")?,
        "simdlen clause and safelen clause are both present, but the simdlen value is not less than or equal to safelen value"
    );
    Some(())
}

fn teams(op: Op, verifier: &mut Verifier) -> Option<()> {
    let parent = op.parent().filter(|&parent| is_read(parent))?;
    require_that!(
        verifier,
        parent.is("omp.target") || parent.def().dialect() != "omp",
        "expected to be nested inside of omp.target or not nested in any OpenMP dialect operations"
    );
    Some(())
}

fn cancel(op: Op, verifier: &mut Verifier) -> Option<()> {
    let directive = op.keyword("cancel_directive")?;
    let construct = op.ancestors().find(|outer| outer.def().dialect() == "omp").filter(|&outer| is_read(outer))?;
    ensure!(
        verifier,
        directive != "parallel" || construct.is("omp.parallel"),
        "cancel parallel must appear inside a parallel region"
    );
    Some(())
}

fn memory_order(op: Op, verifier: &mut Verifier) -> Option<()> {
    let order = op.keyword("memory_order")?;
    let (forbidden, accesses) = match op.name() {
        "omp.atomic.read" => ("release", "reads"),
        "omp.atomic.write" => ("acquire", "writes"),
        _ => ("acquire", "updates"),
    };
    // Later versions of OpenMP allow more orders, so a module that states its version is left alone.
    require_that!(
        verifier,
        order != forbidden || op.ancestors().any(|outer| outer.attr("omp.version").is_some()),
        "memory-order must not be acq_rel or {forbidden} for atomic {accesses}"
    );
    Some(())
}

fn hints(op: Op, verifier: &mut Verifier) -> Option<()> {
    const UNCONTENDED_AND_CONTENDED: i64 = 0b0011;
    const NONSPECULATIVE_AND_SPECULATIVE: i64 = 0b1100;
    let hints = op.integer("hint")?;
    ensure!(
        verifier,
        hints & UNCONTENDED_AND_CONTENDED != UNCONTENDED_AND_CONTENDED,
        "the hints omp_sync_hint_uncontended and omp_sync_hint_contended cannot be combined"
    );
    ensure!(
        verifier,
        hints & NONSPECULATIVE_AND_SPECULATIVE != NONSPECULATIVE_AND_SPECULATIVE,
        "the hints omp_sync_hint_nonspeculative and omp_sync_hint_speculative cannot be combined."
    );
    Some(())
}

fn bounds(op: Op, verifier: &mut Verifier) -> Option<()> {
    require_that!(verifier, op.is_given("extent")? || op.is_given("upper_bound")?, "expected extent or upperbound.");
    Some(())
}

fn target_data(op: Op, verifier: &mut Verifier) -> Option<()> {
    // Later versions have more ways to name data.
    let settings = op.count("device")? + op.count("if_expr")?;
    require_that!(
        verifier,
        op.operands().len() > settings,
        "At least one of map, use_device_ptr_vars, or use_device_addr_vars operand must be present"
    );
    Some(())
}

fn maps(op: Op, verifier: &mut Verifier) -> Option<()> {
    for entry in op.values("map_vars")?.filter_map(|value| value.defining_op()) {
        require_that!(
            verifier,
            !is_read(entry) || entry.def().dialect() == "omp",
            "map argument is not a map entry operation"
        );
    }
    Some(())
}

fn reduction_initializer(op: Op, verifier: &mut Verifier) -> Option<()> {
    let ty = op.stated_type("type")?;
    ensure!(verifier, !op.region_named("initializerRegion")?.is_empty(), "expects non-empty initializer region");
    let yielded = op.ending("initializerRegion", "omp.yield")?.operands();
    ensure!(
        verifier,
        may_have_types(yielded, [ty].into_iter()),
        "expects initializer region to yield a value of the reduction type"
    );
    Some(())
}

fn reduction_combiner(op: Op, verifier: &mut Verifier) -> Option<()> {
    let ty = op.stated_type("type")?;
    let args = op.region_named("reductionRegion")?.entry()?.args();
    ensure!(
        verifier,
        may_have_types(args, [ty, ty].into_iter()),
        "expects reduction region with two arguments of the reduction type"
    );
    let yielded = op.ending("reductionRegion", "omp.yield")?.operands();
    ensure!(
        verifier,
        may_have_types(yielded, [ty].into_iter()),
        "expects reduction region to yield a value of the reduction type"
    );
    Some(())
}

fn critical(op: Op, verifier: &mut Verifier) -> Option<()> {
    required_symbol(op, verifier, "name", &["omp.critical.declare"], |reference, _| {
        format!("expected symbol reference {reference} to point to a critical declaration")
    })?;
    Some(())
}

/// The symbols of a clause, if the op has it.
fn clause<'a>(op: Op<'a>, name: &str) -> &'a [Attr] {
    op.attribute(name).and_then(Attr::as_array).unwrap_or_default()
}

fn parallel(op: Op, verifier: &mut Verifier) -> Option<()> {
    for reference in clause(op, "private_syms") {
        if symbol_among(verifier, reference, &["omp.private"])?.is_none() {
            let message = format!("failed to lookup privatizer op with symbol: '{reference}'");
            return verifier.error(message).code(Code::UndefinedSymbol).stop();
        }
    }
    reductions(op, verifier)
}

fn reductions(op: Op, verifier: &mut Verifier) -> Option<()> {
    let clauses = ["reduction_syms", "in_reduction_syms", "task_reduction_syms"];
    for reference in clauses.into_iter().flat_map(|name| clause(op, name)) {
        if symbol_among(verifier, reference, &["omp.declare_reduction"])?.is_none() {
            let message = format!("expected symbol reference {reference} to point to a reduction declaration");
            return verifier.op_error(message).code(Code::UndefinedSymbol).stop();
        }
    }
    Some(())
}
