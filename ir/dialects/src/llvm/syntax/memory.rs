//! The syntax of `llvm.alloca`: `inalloca %count x type {…} : (i32) -> !llvm.ptr`.

use mlir_core::{Attr, Name, NewOp, Op};
use mlir_syntax::{Parsed, Parser, Printer};

use super::eat_flag;

/// An alignment of zero means that there is none.
fn is_unaligned(alignment: Option<&Attr>) -> bool {
    alignment.and_then(Attr::as_i64) == Some(0)
}

pub fn parse_alloca(parser: &mut Parser, op: &mut NewOp) -> Parsed {
    eat_flag(parser, op, "inalloca", "inalloca");
    let count = parser.operand()?;
    parser.expect("x")?;
    let element = parser.ty()?;
    parser.attr_dict(op)?;

    let start = parser.token().start;
    let ty = parser.colon_type()?;
    let Some((&[count_type], &[pointer])) = ty.signature() else {
        return parser.error(parser.since(start), "expected trailing function type with one argument and one result");
    };
    if is_unaligned(op.attr("alignment")) {
        op.take("alignment");
    }
    op.set("elem_type", element.into());
    op.results.push(pointer);
    parser.resolve(op, &[count], &[count_type])
}

pub fn print_alloca(printer: &mut Printer, op: Op) {
    if op.attr("inalloca").is_some() {
        printer.text(" inalloca");
    }
    printer.text(" ").value(op.only_operand()).text(" x ").list(op.attr("elem_type"), Printer::attr);
    let hidden: &[Name] = if is_unaligned(op.attr("alignment")) {
        &["elem_type", "inalloca", "alignment"]
    } else {
        &["elem_type", "inalloca"]
    };
    printer.attr_dict(op, hidden).text(" : ").function_type(op.operands().types(), op.results().types());
}
