//! The syntax of `llvm.icmp` and `llvm.fcmp`: `"slt" %a, %b {…} : type`.

use mlir_core::def::EnumDef;
use mlir_core::render::Writer;
use mlir_core::{Attr, Name, NewOp, Op, Version, Versions};
use mlir_syntax::{Parsed, Parser, Printer};

use crate::common::bool_like;
use crate::llvm::attributes::{FAST_MATH, FLOAT_PREDICATES, INTEGER_PREDICATES};
use crate::llvm::versions::has_fast_math;
use crate::llvm::views::Comparison;

fn predicates_of(op: Name) -> &'static EnumDef {
    if op == "llvm.icmp" { &INTEGER_PREDICATES } else { &FLOAT_PREDICATES }
}

pub fn parse(parser: &mut Parser, op: &mut NewOp) -> Parsed {
    let predicates = predicates_of(parser.def().name);
    let span = parser.span();
    let keyword = parser.string()?;
    let keyword = String::from_utf8_lossy(&keyword);
    let Some(predicate) = predicates.value(&keyword) else {
        return parser.error(span, format_args!("'{keyword}' is an incorrect value of the 'predicate' attribute"));
    };

    let lhs = parser.operand()?;
    parser.expect(",")?;
    let rhs = parser.operand()?;
    let start = parser.token().start;
    if parser.def().attr_def("fastmathFlags").is_some() && parser.eat("fastmath") {
        op.set("fastmathFlags", parser.stripped_attr(&FAST_MATH)?);
        parser.spelled_for(Versions::since(Version::V24), start);
    }
    parser.strict_attr_dict(op, Version::V24)?;
    let ty = parser.colon_type()?;
    op.set("predicate", predicates.attr(predicate));
    op.results.extend(bool_like(ty));
    parser.resolve(op, &[lhs, rhs], &[ty, ty])
}

pub fn print(printer: &mut Printer, op: Op) {
    let predicate = op.attr("predicate").and_then(Attr::enum_value).unwrap_or(0);
    printer.text(" \"").text(&predicates_of(op.name()).spell(predicate)).text("\" ");
    printer.values(op.operands());
    let mut spelled: &[&str] = &["predicate"];
    if printer.version() >= Version::V24 && op.is("llvm.fcmp") && has_fast_math(op) {
        printer.writer.text(" fastmath").list(op.attr("fastmathFlags"), Writer::stripped_attr);
        spelled = &["predicate", "fastmathFlags"];
    }
    printer.attr_dict(op, spelled).text(" : ").ty(Comparison(op).lhs().ty());
}
