//! `async`.

use mlir_core::verify::Verifier;
use mlir_core::{Op, Type, ensure};

use super::common::{check_call, check_exit, declaration_is_not_public, may_have_types, required_symbol};
use super::parts::{Parts, held_type, known};
use super::{Check, Checks};

pub(super) const CHECKS: Checks = Checks { verifier, symbols, ..Checks::NONE };

fn verifier(op: &str) -> &'static [Check] {
    match op {
        "execute" => &[execute],
        "func" => &[declaration_is_not_public, function],
        "return" => &[returned],
        _ => &[],
    }
}

fn symbols(op: &str) -> Option<Check> {
    match op {
        "call" => Some(call),
        _ => None,
    }
}

fn is_token(ty: Type) -> bool {
    ty.as_instance("async.token").is_some()
}

/// The `T` of `!async.value<T>`. Any other type stands for itself.
fn payload(ty: Type) -> Type {
    held_type(ty, "async.value", "valueType").unwrap_or(ty)
}

fn execute(op: Op, verifier: &mut Verifier) -> Option<()> {
    check_exit(op.ending("bodyRegion", "async.yield")?, op.values("bodyResults")?, verifier, payload)
}

fn function(op: Op, verifier: &mut Verifier) -> Option<()> {
    let (_, results) = op.signature()?;
    ensure!(verifier, !results.is_empty(), "result is expected to be at least of size 1, but got 0");
    for (index, &ty) in results.iter().enumerate() {
        let is_async = is_token(ty) || known(ty)?.as_instance("async.value").is_some();
        ensure!(verifier, is_async, "result type must be async value type or async token type, but got '{ty}'");
        ensure!(
            verifier,
            index == 0 || !is_token(ty),
            " results' (optional) async token type is expected to appear as the 1st return value, but got {}",
            index + 1
        );
    }
    Some(())
}

fn returned(op: Op, verifier: &mut Verifier) -> Option<()> {
    let (_, results) = op.parent()?.signature()?;
    let values = if is_token(known(*results.first()?)?) { &results[1..] } else { &results[..] };
    ensure!(
        verifier,
        may_have_types(op.operands(), values.iter().copied().map(payload)),
        "operand types do not match the types returned from the parent FuncOp"
    );
    Some(())
}

fn call(op: Op, verifier: &mut Verifier) -> Option<()> {
    let callee = required_symbol(op, verifier, "callee", &["async.func"], |_, name| {
        format!("'{name}' does not reference a valid async function")
    })?;
    check_call(op, callee, verifier)
}
