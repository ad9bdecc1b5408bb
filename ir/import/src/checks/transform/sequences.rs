//! Named sequences, and the ops that refer to them.

use mlir_core::def::Traits;
use mlir_core::verify::Verifier;
use mlir_core::{Attr, Code, Op, Value, ensure};
use mlir_dialects::common::function::attrs_at;
use mlir_dialects::require_that;

use super::{ConsumesOperands, Payload};
use crate::checks::Check;
use crate::checks::common::{Mismatch, check_call_inputs, first_mismatch, required_symbol};
use crate::checks::parts::{Parts, is_read};

pub(super) fn symbols(op: &str) -> Option<Check> {
    match op {
        "collect_matching" => Some(collect_matching),
        "foreach_match" => Some(foreach_match),
        "include" => Some(include),
        _ => None,
    }
}

pub(super) fn placement(op: Op, verifier: &mut Verifier) -> Option<()> {
    let table = op.parent().filter(|&parent| is_read(parent) && parent.has(Traits::SYMBOL_TABLE))?;
    if table.attr("transform.with_named_sequence").is_some() {
        return Some(());
    }
    let message = "expects the parent symbol table to have the 'transform.with_named_sequence' attribute";
    verifier.error(message).code(Code::Structure).stop()
}

pub(super) fn ending(op: Op, verifier: &mut Verifier) -> Option<()> {
    let last = op.region_named("body")?.entry()?.last_op().filter(|&last| is_read(last))?;
    if !last.is("transform.yield") {
        let error = verifier.error("expected 'transform.yield' as terminator");
        return error.code(Code::Terminator).note(last, "terminator").stop();
    }

    let (_, results) = op.signature()?;
    let message = if last.operands().len() != results.len() {
        "expected terminator to have as many operands as the parent op has results".to_owned()
    } else {
        let Mismatch { index, found, expected } = first_mismatch(last.operands(), results)?;
        format!(
            "the type of the terminator operand #{index} must match the type of the corresponding parent op result \
             ('{found}' vs '{expected}')"
        )
    };
    verifier.error_on(last, message).code(Code::TypeMismatch).stop()
}

fn is_marked(sequence: Op, index: usize, mark: &str) -> bool {
    attrs_at(sequence, "arg_attrs", index).iter().any(|(name, _)| *name == mark)
}

fn is_surely_consumed(argument: Value, sequence: Op) -> bool {
    let mut consumers = sequence.body().ops().filter(|inner| inner.def().get::<ConsumesOperands>().is_some());
    consumers.any(|inner| inner.operands().any(|operand| operand.key() == argument.key()))
}

pub(super) fn annotations(op: Op, verifier: &mut Verifier) -> Option<()> {
    let (inputs, _) = op.signature()?;
    let body = op.region_named("body")?;
    for index in 0..inputs.len() {
        let is_read_only = is_marked(op, index, "transform.readonly");
        let is_consumed = is_marked(op, index, "transform.consumed");
        require_that!(
            verifier,
            !(is_read_only && is_consumed),
            "argument #{index} cannot be both readonly and consumed"
        );
        if body.is_empty() {
            require_that!(
                verifier,
                is_read_only || is_consumed,
                "must provide consumed/readonly status for arguments of external or called ops"
            );
        } else if is_read_only {
            require_that!(
                verifier,
                !is_surely_consumed(body.args().get(index)?, op),
                "argument #{index} is consumed in the body but is not marked as such"
            );
        }
    }
    Some(())
}

fn include(op: Op, verifier: &mut Verifier) -> Option<()> {
    let callee = required_symbol(op, verifier, "target", &["transform.named_sequence"], |_, _| {
        "does not reference a named transform sequence".to_owned()
    })?;
    let (inputs, results) = callee.signature()?;
    // MLIR words these two without the op's name, and the others like any call's.
    require_that!(verifier, op.operands().len() == inputs.len(), "incorrect number of operands for callee");
    require_that!(verifier, op.results().len() == results.len(), "incorrect number of results for callee");
    check_call_inputs(op, callee, verifier)?;
    for (index, (ty, result)) in op.results().types().zip(results).enumerate() {
        ensure!(
            verifier,
            Payload::may_be_alike(ty, result),
            "type of result #{index} must implement the same transform dialect interface as the corresponding callee result"
        );
    }
    Some(())
}

/// `role` is what the sequence is to the op that names it.
fn check_resolves(verifier: &mut Verifier, reference: &Attr, role: &str) -> Option<()> {
    if verifier.symbol(reference)?.is_some_and(|found| found.has(Traits::FUNCTION)) {
        return Some(());
    }
    verifier.error(format_args!("unresolved {role} symbol {reference}")).code(Code::UndefinedSymbol).stop()
}

fn collect_matching(op: Op, verifier: &mut Verifier) -> Option<()> {
    check_resolves(verifier, op.attribute("matcher")?, "matcher")
}

fn foreach_match(op: Op, verifier: &mut Verifier) -> Option<()> {
    let matchers = op.attribute("matchers")?.as_array()?;
    let actions = op.attribute("actions")?.as_array()?;
    for (matcher, action) in matchers.iter().zip(actions) {
        check_resolves(verifier, matcher, "matcher")?;
        check_resolves(verifier, action, "action")?;
    }
    Some(())
}
