//! The ops of `llvm` that are not built in.

use mlir_core::verify::Verifier;
use mlir_core::{Code, Op, ensure};
use mlir_dialects::llvm::types::is_pointer;
use mlir_dialects::require_that;

use super::common::{required_symbol, root_name, symbol_among};
use super::parts::{Parts, is_read};
use super::{Check, Checks};

pub(super) const CHECKS: Checks = Checks { verifier, symbols, ..Checks::NONE };

fn verifier(op: &str) -> &'static [Check] {
    match op {
        "atomicrmw" => &[update_type, update_ordering],
        "cmpxchg" => &[exchange],
        "comdat" => &[comdat],
        "fence" => &[fence],
        "mlir.global_ctors" | "mlir.global_dtors" => &[hook_counts],
        _ => &[],
    }
}

fn symbols(op: &str) -> Option<Check> {
    match op {
        "dso_local_equivalent" => Some(local_equivalent),
        "mlir.global_ctors" | "mlir.global_dtors" => Some(hook_functions),
        "mlir.ifunc" => Some(resolver),
        _ => None,
    }
}

fn is_at_least_monotonic(ordering: &str) -> bool {
    !matches!(ordering, "not_atomic" | "unordered")
}

fn update_type(op: Op, verifier: &mut Verifier) -> Option<()> {
    let operation = op.keyword("bin_op")?;
    let ty = op.type_of("val").filter(|ty| !ty.is_vector())?;
    if operation.starts_with('f') {
        ensure!(verifier, !ty.is_integer() && !is_pointer(ty), "expected LLVM IR floating point type");
    } else if operation != "xchg" {
        ensure!(verifier, ty.is_integer(), "expected LLVM IR integer type");
    }
    Some(())
}

fn update_ordering(op: Op, verifier: &mut Verifier) -> Option<()> {
    ensure!(verifier, is_at_least_monotonic(&op.keyword("ordering")?), "expected at least 'monotonic' ordering");
    Some(())
}

fn exchange(op: Op, verifier: &mut Verifier) -> Option<()> {
    let success = op.keyword("success_ordering")?;
    let failure = op.keyword("failure_ordering")?;
    ensure!(
        verifier,
        is_at_least_monotonic(&success) && is_at_least_monotonic(&failure),
        "ordering must be at least 'monotonic'"
    );
    ensure!(
        verifier,
        !matches!(failure.as_str(), "release" | "acq_rel"),
        "failure ordering cannot be 'release' or 'acq_rel'"
    );
    Some(())
}

fn fence(op: Op, verifier: &mut Verifier) -> Option<()> {
    let ordering = op.keyword("ordering")?;
    ensure!(
        verifier,
        is_at_least_monotonic(&ordering) && ordering != "monotonic",
        "can be given only acquire, release, acq_rel, and seq_cst orderings"
    );
    Some(())
}

fn comdat(op: Op, verifier: &mut Verifier) -> Option<()> {
    let stray = op.region_named("body")?.ops().find(|&inner| is_read(inner) && !inner.is("llvm.comdat_selector"))?;
    verifier.error_on(stray, "only comdat selector symbols can appear in a comdat region").stop()
}

/// The attribute that lists the functions that run at the program's start, or at its end.
fn hook_list(op: Op) -> &'static str {
    op.name().trim_start_matches("llvm.mlir.global_")
}

fn hook_counts(op: Op, verifier: &mut Verifier) -> Option<()> {
    let list = hook_list(op);
    let length = |name| Some(op.attribute(name)?.as_array()?.len());
    require_that!(
        verifier,
        length(list)? == length("priorities")? && length(list)? == length("data")?,
        "{list}, priorities, and data must have the same number of elements"
    );
    Some(())
}

fn hook_functions(op: Op, verifier: &mut Verifier) -> Option<()> {
    for reference in op.attribute(hook_list(op))?.as_array()? {
        let name = root_name(reference)?;
        let Some(function) = symbol_among(verifier, reference, &["llvm.func"])? else {
            let message = format!("'{name}' does not reference a valid LLVM function");
            return verifier.op_error(message).code(Code::UndefinedSymbol).stop();
        };
        ensure!(verifier, !function.regions().next()?.is_empty(), "'{name}' does not have a definition");
    }
    Some(())
}

fn local_equivalent(op: Op, verifier: &mut Verifier) -> Option<()> {
    required_symbol(op, verifier, "function_name", &["llvm.func", "llvm.mlir.alias"], |_, _| {
        "must reference a global defined by 'llvm.func' or 'llvm.mlir.alias'".to_owned()
    })?;
    Some(())
}

fn resolver(op: Op, verifier: &mut Verifier) -> Option<()> {
    required_symbol(op, verifier, "resolver", &["llvm.func", "llvm.mlir.alias"], |_, _| {
        "must have a function resolver".to_owned()
    })?;
    Some(())
}
