//! The syntax of `cf.switch`.

use mlir_core::def::OPERAND_SEGMENTS;
use mlir_core::{Attr, Int, NewOp, Op, Type};
use mlir_syntax::{Parsed, Parser, Printer};

use super::views::{Switch, case_values_attr};

/// `%flag : type, [default: ^a, 1: ^b(%x : i32)]`
pub(super) fn parse_switch(parser: &mut Parser, op: &mut NewOp) -> Parsed {
    let flag = parser.operand()?;
    let ty = parser.colon_type()?;
    parser.resolve_all(op, &[flag], ty);
    parser.expect_all(&[",", "[", "default"])?;
    let passed_to_default = parse_destination(parser, op)?;

    let mut values = Vec::new();
    let mut passed_to_cases = Vec::new();
    while parser.eat(",") {
        values.push(parse_case_value(parser, ty)?);
        passed_to_cases.push(parse_destination(parser, op)?);
    }
    parser.expect("]")?;

    if let Some(values) = case_values_attr(ty, values) {
        op.set("case_values", values);
    }
    op.set_segments([1, passed_to_default, passed_to_cases.iter().sum()]);
    op.set("case_operand_segments", Attr::i32_array(passed_to_cases.into_iter().map(|count| count as i64)));
    parser.attr_dict(op)
}

pub(crate) fn parse_case_value(parser: &mut Parser, flag: Type) -> Parsed<Int> {
    Ok(Int::wrap(flag.width().unwrap_or(64), parser.integer()?))
}

/// `: ^block(%x : i32)`. Returns how many operands it passes.
fn parse_destination(parser: &mut Parser, op: &mut NewOp) -> Parsed<usize> {
    parser.expect(":")?;
    let (block, operands) = parser.successor_and_operands()?;
    op.successors.push(block);
    op.operands.extend_from_slice(&operands);
    Ok(operands.len())
}

/// MLIR prints a case's bits as unsigned, but reads only what fits an `i64`.
fn spelling(value: &Int) -> Option<i64> {
    i64::try_from(value.unsigned()).ok().or(value.to_i64())
}

/// The syntax reads each value as an `i64`, and makes one vector of them.
pub(crate) fn has_plain_cases(op: Op) -> bool {
    let switch = Switch(op);
    let is_vector = |ty: Type| ty.is_vector() && ty.rank() == Some(1) && !ty.is_scalable();
    switch.case_values_type().is_none_or(is_vector) && switch.case_values().iter().all(|value| value.to_i64().is_some())
}

pub(super) fn print_switch(printer: &mut Printer, op: Op) {
    let switch = Switch(op);
    printer.text(" ").typed_values(op.group("flag")).text(", [");
    let values = switch.case_values();
    for (successor, block) in op.successors().enumerate() {
        match Switch::case_of(successor).and_then(|case| values.get(case)) {
            Some(value) => printer.text(",").newline().text("  ").list(spelling(value), Printer::number),
            None => printer.newline().text("  default"),
        };
        let passed = op.operands().slice(switch.passed_to(successor));
        printer.text(": ").successor_and_operands(block, passed);
    }
    if !values.is_empty() {
        printer.newline();
    }
    printer.text("]").attr_dict(op, &["case_values", "case_operand_segments", OPERAND_SEGMENTS]);
}
