//! `#complex.number<:f32 1.0, 2.0> : complex<f32>`

use std::sync::Arc;

use mlir_core::def::{Dialect, ParamDef};
use mlir_core::render::Writer;
use mlir_core::{Attr, Code, Type, TypeKind};
use mlir_syntax::{DeclareParamSyntax, Parsed, Parser};

use crate::common::attrs;

pub(super) fn declare(dialect: &mut Dialect) {
    let mut number = ParamDef::new("complex.number", "A complex number")
        .param("real", attrs::any())
        .param("imag", attrs::any())
        .param("type", attrs::ty())
        .syntax(parse_number, write_number);
    number.self_type = number.params.iter().position(|param| param.name == "type");
    dialect.add_attr(&Arc::new(number));
}

fn parse_number(parser: &mut Parser, params: &mut [Option<Attr>]) -> Parsed {
    let [real, imaginary, ty] = params else { return parser.give_up() };
    parser.expect("<")?;
    let span = parser.span();
    let part = parser.colon_type()?;
    if !part.is_float() {
        return parser.fail(Code::InvalidType, span, "element type of the complex attribute must be float like type.");
    }
    *real = Some(Attr::splat(part, parser.scalar(part)?));
    parser.expect(",")?;
    *imaginary = Some(Attr::splat(part, parser.scalar(part)?));
    *ty = Some(Type::new(TypeKind::Complex(part)).into());
    parser.expect(">")
}

fn write_number(writer: &mut Writer, params: &[Option<Attr>]) {
    let parts = params.iter().flatten().filter(|part| part.as_float().is_some());
    writer.text("<:").types(parts.clone().find_map(Attr::ty)).text(" ");
    writer.list(parts, |writer, part| writer.attr_without_type(part)).text(">");
}
