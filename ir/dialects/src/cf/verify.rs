//! The verifiers of `cf`.

use mlir_core::verify::Verifier;
use mlir_core::{Op, Type, ensure};

use super::views::Switch;
use crate::require_that;

pub(crate) fn weights(op: Op, verifier: &mut Verifier) -> Option<()> {
    let mut weights = op.attr("branch_weights")?.as_i32s()?;
    let count = weights.len();
    if count == 0 {
        return Some(());
    }
    let successors = op.successors().len();
    require_that!(
        verifier,
        count == successors,
        "expects number of branch weights to match number of successors: {count} vs {successors}"
    );
    require_that!(verifier, weights.any(|weight| weight != 0), "branch weights cannot all be zero");
    Some(())
}

pub(super) fn switch(op: Op, verifier: &mut Verifier) -> Option<()> {
    let switch = Switch(op);
    let flag = switch.flag().ty();
    let element = switch.case_values_type().map_or(flag, Type::element);
    ensure!(verifier, element == flag, "'flag' type ('{flag}') should match case value type ('{element}')");

    let values = switch.case_value_count();
    let cases = switch.case_count();
    ensure!(
        verifier,
        values == cases as i64,
        "number of case values ({values}) should match number of case destinations ({cases})"
    );
    Some(())
}
