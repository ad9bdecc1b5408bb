//! `ml_program`.

use mlir_core::def::Traits;
use mlir_core::verify::Verifier;
use mlir_core::{Op, ensure};

use super::common::{check_return_count, check_return_types, declaration_is_not_public, required_symbol, symbol_among};
use super::parts::Parts;
use super::{Check, Checks};

pub(super) const CHECKS: Checks = Checks { verifier, undeclared, symbols, ..Checks::NONE };

fn verifier(op: &str) -> &'static [Check] {
    match op {
        "global" => &[global],
        "output" => &[output],
        "return" => &[returned],
        _ => &[],
    }
}

fn undeclared(op: &str) -> &'static [Check] {
    match op {
        "func" | "subgraph" => &[declaration_is_not_public],
        _ => &[],
    }
}

fn symbols(op: &str) -> Option<Check> {
    match op {
        "global_load" | "global_load_const" | "global_load_graph" => Some(load),
        "global_store" | "global_store_graph" => Some(store),
        _ => None,
    }
}

fn global(op: Op, verifier: &mut Verifier) -> Option<()> {
    ensure!(
        verifier,
        op.is_given("is_mutable")? || op.is_given("value")?,
        "immutable global must have an initial value"
    );
    Some(())
}

fn output(op: Op, verifier: &mut Verifier) -> Option<()> {
    check_return_count(op, verifier, "outputs")?;
    check_return_types(op, verifier, |index| format!("output operand {index}"))
}

fn returned(op: Op, verifier: &mut Verifier) -> Option<()> {
    check_return_count(op, verifier, "returns")?;
    check_return_types(op, verifier, |index| format!("return operand {index}"))
}

fn named_global<'a>(op: Op, verifier: &mut Verifier<'a>) -> Option<Op<'a>> {
    let kinds = &["ml_program.global"];
    // What the nearest table lacks may be in one further out.
    if op.ancestors().filter(|outer| outer.has(Traits::SYMBOL_TABLE)).count() > 1 {
        return symbol_among(verifier, op.attribute("global")?, kinds)?;
    }
    required_symbol(op, verifier, "global", kinds, |reference, _| format!("undefined global: {reference}"))
}

fn load(op: Op, verifier: &mut Verifier) -> Option<()> {
    let global = named_global(op, verifier)?;
    ensure!(
        verifier,
        !(op.is("ml_program.global_load_const") && global.is_given("is_mutable")?),
        "cannot load as const from mutable global {}",
        op.attribute("global")?
    );
    let held = global.stated_type("type")?;
    let loaded = op.type_of("result")?;
    ensure!(verifier, !held.surely_differs(loaded), "cannot load from global typed '{held}' as '{loaded}'");
    Some(())
}

fn store(op: Op, verifier: &mut Verifier) -> Option<()> {
    let global = named_global(op, verifier)?;
    ensure!(
        verifier,
        global.is_given("is_mutable")?,
        "cannot store to an immutable global {}",
        op.attribute("global")?
    );
    let held = global.stated_type("type")?;
    let stored = op.type_of("value")?;
    ensure!(verifier, !held.surely_differs(stored), "cannot store to a global typed '{held}' from '{stored}'");
    Some(())
}
