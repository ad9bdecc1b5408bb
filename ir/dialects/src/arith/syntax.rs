//! What the formats cannot say, and the names of results.

use mlir_core::render::Writer;
use mlir_core::{Attr, NewOp, Op, Type, Value};
use mlir_syntax::{Parsed, Parser, Printer};

use super::views::{Binary, Select};

/// `%c, %a, %b : type`, with the condition's type before the other if it is shaped.
pub(super) fn parse_select(parser: &mut Parser, op: &mut NewOp) -> Parsed {
    let start = parser.token().start;
    let operands = parser.operands()?;
    if operands.len() != 3 {
        return parser.error(parser.since(start), "expected 3 operands");
    }
    parser.attr_dict(op)?;

    let mut condition_type = Type::I1;
    let mut result_type = parser.colon_type()?;
    if parser.eat(",") {
        condition_type = result_type;
        result_type = parser.ty()?;
    }
    op.results.push(result_type);
    parser.resolve(op, &operands, &[condition_type, result_type, result_type])
}

pub(super) fn print_select(printer: &mut Printer, op: Op) {
    printer.text(" ").values(op.operands()).attr_dict(op, &[]).text(" : ");
    let condition_type = Select(op).condition().ty();
    if condition_type.is_shaped() {
        printer.ty(condition_type).text(", ");
    }
    printer.ty(op.result_type());
}

/// `%true`, `%c4` for an index, `%c4_i32` for another integer, and else `%cst`.
pub(super) fn name_constant<'a>(op: Op<'a>, name: &mut dyn FnMut(Value<'a>, &str)) {
    let ty = op.result_type();
    let mut writer = Writer::default();
    match op.attr("value").and_then(Attr::as_int) {
        None => writer.text("cst"),
        Some(value) if ty == Type::I1 => writer.integer(value, ty),
        Some(value) if ty.is_index() => writer.text("c").integer(value, ty),
        Some(value) => writer.text("c").integer(value, ty).text("_").ty(ty),
    };
    name(op.only_result(), &writer.out);
}

/// A constant times `vector.vscale` is `%c4_vscale`.
pub(super) fn name_product<'a>(op: Op<'a>, name: &mut dyn FnMut(Value<'a>, &str)) {
    if !op.result_type().is_index() {
        return;
    }
    for (factor, scale) in Binary(op).both_orders() {
        if scale.defined_by("vector.vscale").is_some()
            && let Some(factor) = factor.constant_i64()
        {
            return name(op.only_result(), &format!("c{factor}_vscale"));
        }
    }
}

/// A dynamic size passes for the same type as a static one, but a format that spells one type cannot say so.
pub(crate) fn has_one_type(op: Op) -> bool {
    let ty = op.result_type();
    !ty.is_tensor() || op.operands().types().all(|operand| operand == ty)
}
