//! What the formats cannot say, and the names of results.

use mlir_core::render::Writer;
use mlir_core::{NewOp, Op, Type, Value};
use mlir_syntax::{Parsed, Parser, Printer};

/// `%c, %a, %b : type`, with the condition's type before the other if it is shaped.
pub(super) fn parse_select(p: &mut Parser, op: &mut NewOp) -> Parsed {
    let (start, operands) = (p.token().start, p.operands()?);
    if operands.len() != 3 {
        return p.error(p.since(start), "expected 3 operands");
    }
    p.attr_dict(op)?;
    let first = p.colon_type()?;
    let (condition, ty) = if p.eat(",") { (first, p.ty()?) } else { (Type::I1, first) };
    op.results.push(ty);
    p.resolve(op, &operands, &[condition, ty, ty])
}

pub(super) fn print_select(p: &mut Printer, op: Op) {
    let condition = Some(op.operand(0).ty()).filter(|ty| ty.is_shaped());
    p.text(" ")
        .values(op.operands())
        .attr_dict(op, &[])
        .text(" : ")
        .types(condition.into_iter().chain(op.results().types()));
}

pub(super) fn name_constant<'a>(op: Op<'a>, name: &mut dyn FnMut(Value<'a>, &str)) {
    let (result, mut writer) = (op.result(0), Writer::default());
    match (op.attr("value").and_then(|value| value.as_int()), result.ty()) {
        (None, _) => writer.text("cst"),
        (Some(value), ty) if ty == Type::I1 => writer.integer(value, ty),
        (Some(value), ty) if ty.is_index() => writer.text("c").integer(value, ty),
        (Some(value), ty) => writer.text("c").integer(value, ty).text("_").ty(ty),
    };
    name(result, &writer.out);
}

/// A constant times `vector.vscale` is `%c4_vscale`.
pub(super) fn name_product<'a>(op: Op<'a>, name: &mut dyn FnMut(Value<'a>, &str)) {
    let factor =
        |constant: Value, scale: Value| scale.defined_by("vector.vscale").and_then(|_| constant.constant_i64());
    if op.result(0).ty().is_index()
        && let Some(factor) = factor(op.operand(0), op.operand(1)).or_else(|| factor(op.operand(1), op.operand(0)))
    {
        name(op.result(0), &format!("c{factor}_vscale"));
    }
}

/// A dynamic size passes for the same type as a static one, but a format that spells one type cannot say so.
pub(crate) fn has_one_type(op: Op) -> bool {
    let ty = op.result_type();
    !ty.is_tensor() || op.operands().types().all(|operand| operand == ty)
}

#[cfg(test)]
mod tests {
    use crate::testing::{parse, print};

    /// These print in another spelling than they have in memory, so no case can hold them.
    #[test]
    fn unusual_bits_are_read_as_mlir_reads_them() {
        for (written, printed) in [
            ("dense<\"0xFF1F\"> : tensor<2xf4E2M1FN>", "dense<[-6.000000e+00, -6.000000e+00]>"),
            ("0x3FFF4000000000000000 : f80", "constant 0x"),
            ("{a.b = array<ui1: true>, a.c = distinct[0x1]<>} 0 : i8", "array<ui1: true>"),
        ] {
            let text = print(&parse(&format!("%a = arith.constant {written}")));
            assert!(text.contains(printed), "{text}");
        }
    }
}
