//! What passes through the regions of `tosa`'s conditionals and loops, and through its variables.

use mlir_core::verify::Verifier;
use mlir_core::{Attr, Code, Op, Type, Values, ensure};

use crate::checks::Check;
use crate::checks::common::symbol_among;
use crate::checks::parts::{Parts, known};

/// `what` words the first list, and `list` is the name of the second.
fn check_alike(verifier: &mut Verifier, found: Values, what: &str, expected: Values, list: &str) -> Option<()> {
    ensure!(
        verifier,
        found.len() == expected.len(),
        "require same number of values in {what} ({}) and '{list}' ({})",
        found.len(),
        expected.len()
    );
    for (found, expected) in found.types().zip(expected.types()) {
        if known(found).is_none() || known(expected).is_none() {
            continue;
        }
        ensure!(
            verifier,
            !found.element().surely_differs(expected.element()),
            "require same element type for {what} ('{}') and '{list}' ('{}')",
            found.element(),
            expected.element()
        );
        ensure!(
            verifier,
            found.has_compatible_shape(expected),
            "require same shapes for {what} ('{found}') and '{list}' ('{expected}')"
        );
    }
    Some(())
}

fn check_arguments(op: Op, verifier: &mut Verifier, region: &str) -> Option<()> {
    let args = op.region_named(region)?.entry()?.args();
    check_alike(verifier, args, &format!("'{region}' arguments"), op.values("input_list")?, "input_list")
}

fn check_yielded(op: Op, verifier: &mut Verifier, region: &str, list: &str) -> Option<()> {
    let yielded = op.ending(region, "tosa.yield")?.operands();
    check_alike(verifier, yielded, &format!("'{region}' results"), op.values(list)?, list)
}

fn may_hold_one_element(ty: Type) -> bool {
    ty.element_count().is_none_or(|count| count == 1)
}

pub(super) fn if_regions(op: Op, verifier: &mut Verifier) -> Option<()> {
    check_arguments(op, verifier, "then_graph")?;
    check_arguments(op, verifier, "else_graph")?;
    check_yielded(op, verifier, "then_graph", "output_list")?;
    check_yielded(op, verifier, "else_graph", "output_list")
}

pub(super) fn if_condition(op: Op, verifier: &mut Verifier) -> Option<()> {
    let condition = op.type_of("condition")?;
    ensure!(verifier, may_hold_one_element(condition), "'condition' must be a size 1 tensor, got '{condition}'");
    Some(())
}

pub(super) fn while_regions(op: Op, verifier: &mut Verifier) -> Option<()> {
    check_alike(verifier, op.values("input_list")?, "'input_list'", op.values("output_list")?, "output_list")?;
    check_arguments(op, verifier, "cond_graph")?;
    check_arguments(op, verifier, "body_graph")?;
    check_yielded(op, verifier, "body_graph", "input_list")
}

pub(super) fn while_condition(op: Op, verifier: &mut Verifier) -> Option<()> {
    let yielded = op.ending("cond_graph", "tosa.yield")?.operands();
    ensure!(verifier, yielded.len() == 1, "require 'cond_graph' only have one result");
    let condition = known(yielded.at(0).ty())?;
    ensure!(
        verifier,
        may_hold_one_element(condition),
        "'cond_graph' result must be a size 1 tensor, got '{condition}'"
    );
    ensure!(
        verifier,
        known(condition.element())? == Type::I1,
        "'cond_graph' result must be a boolean tensor, got '{condition}'"
    );
    Some(())
}

pub(super) fn symbols(op: &str) -> Option<Check> {
    match op {
        "variable_read" | "variable_write" => Some(variable),
        _ => None,
    }
}

fn variable(op: Op, verifier: &mut Verifier) -> Option<()> {
    let name = op.text("name")?;
    if symbol_among(verifier, &Attr::symbol_ref(Attr::string(name)), &["tosa.variable"])?.is_some() {
        return Some(());
    }
    // In older versions a variable is no symbol, and may be declared anywhere.
    let mut is_declared = false;
    op.ancestors().last()?.walk(&mut |other| {
        is_declared |= other.name() == "tosa.variable" && other.symbol_name().is_none();
    });
    if is_declared {
        return None;
    }
    let message = format!("'{name}' has not been declared by 'tosa.variable'");
    verifier.op_error(message).code(Code::UndefinedSymbol).stop()
}
