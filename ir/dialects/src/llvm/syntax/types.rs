//! The syntax of `llvm`'s types. Within one of them, another is written without `!llvm.`.

use mlir_core::render::Writer;
use mlir_core::{Attr, Type, TypeKind};
use mlir_syntax::format::ParamDirective;
use mlir_syntax::{Kind, Parsed, Parser};

use crate::llvm::types::{self, ALL};

pub const DIRECTIVES: &[ParamDirective] = &[ParamDirective::new("PrettyLLVMType", 1, parse_element, write_element)];

/// Any type, or one of `llvm`'s by its mnemonic alone.
fn parse_nested(parser: &mut Parser) -> Parsed<Attr> {
    if parser.at_type() || !parser.at_kind(Kind::Word) {
        return parser.ty().map(Attr::from);
    }
    let word = parser.bump();
    match ALL.iter().find(|def| def.mnemonic() == word.text) {
        Some(def) => parser.stripped_type(def).map(Attr::from),
        None => parser.error(word.span(), format_args!("unknown LLVM type: {}", word.text)),
    }
}

fn write_nested<'w>(writer: &'w mut Writer, ty: &Attr) -> &'w mut Writer {
    let ty = ty.as_type().unwrap_or(Type::UNKNOWN);
    match ty.kind() {
        TypeKind::Opaque { dialect: "llvm", body } => writer.text(body),
        TypeKind::Dialect(own) if own.def.dialect() == "llvm" && !types::is_float(ty) && types::is_compatible(ty) => {
            writer.text(own.def.mnemonic());
            if let Some(write_params) = &own.def.write {
                write_params(own, writer);
            }
            writer
        }
        _ => writer.ty(ty),
    }
}

fn parse_element(parser: &mut Parser, params: &mut [Option<Attr>]) -> Parsed {
    let [element] = params else { return parser.give_up() };
    *element = Some(parse_nested(parser)?);
    Ok(())
}

fn write_element(writer: &mut Writer, params: &[Option<Attr>]) {
    if let [Some(element)] = params {
        write_nested(writer, element);
    }
}

fn items(param: &Option<Attr>) -> &[Attr] {
    param.as_ref().and_then(Attr::as_array).unwrap_or_default()
}

/// `<result (input, input, ...)>`
pub fn parse_function(parser: &mut Parser, params: &mut [Option<Attr>]) -> Parsed {
    let [result_param, inputs_param, variadic_param] = params else { return parser.give_up() };
    parser.expect("<")?;
    *result_param = Some(parse_nested(parser)?);

    let mut inputs = Vec::new();
    let mut is_variadic = false;
    parser.delimited::<(), ()>("(", ")", |parser| {
        is_variadic = parser.eat("...");
        if !is_variadic {
            inputs.push(parse_nested(parser)?);
        } else if !parser.at(")") {
            return parser.expected("')'");
        }
        Ok(())
    })?;
    *inputs_param = Some(Attr::array(inputs));
    *variadic_param = Some(Attr::bool(is_variadic));
    parser.expect(">")
}

pub fn write_function(writer: &mut Writer, params: &[Option<Attr>]) {
    let [result, inputs, is_variadic] = params else { return };
    let inputs = items(inputs);
    writer.text("<").list(result, write_nested).text(" (").list(inputs, write_nested);
    if is_variadic.as_ref().and_then(Attr::as_bool) == Some(true) {
        writer.text(if inputs.is_empty() { "..." } else { ", ..." });
    }
    writer.text(")>");
}

/// `<"name", packed (field, field)>` or `<"name", opaque>`
pub fn parse_struct(parser: &mut Parser, params: &mut [Option<Attr>]) -> Parsed {
    let [name, body, packed] = params else { return parser.give_up() };
    parser.expect("<")?;
    if parser.at_kind(Kind::String) {
        *name = Some(Attr::string(parser.string()?));
        // A name alone refers to a struct around this one. Types cannot be cyclic here, so it stays text.
        if parser.at(">") {
            return parser.give_up();
        }
        parser.expect(",")?;
    }
    if parser.at("opaque") && name.is_none() {
        return parser.error(parser.span(), "only identified structs can be opaque");
    }
    if !parser.eat("opaque") {
        if parser.eat("packed") {
            *packed = Some(Attr::unit());
        }
        let fields: Vec<Attr> = parser.delimited("(", ")", parse_nested)?;
        *body = Some(Attr::array(fields));
    }
    parser.expect(">")
}

pub fn write_struct(writer: &mut Writer, params: &[Option<Attr>]) {
    let [name, body, packed] = params else { return };
    writer.text("<");
    if let Some(name) = name {
        writer.attr(name).text(", ");
    }
    if body.is_none() {
        writer.text("opaque>");
        return;
    }
    if packed.is_some() {
        writer.text("packed ");
    }
    writer.text("(").list(items(body), write_nested).text(")>");
}

/// `<"name", type, type, 1, 2>`
pub fn parse_target(parser: &mut Parser, params: &mut [Option<Attr>]) -> Parsed {
    let [name_param, types_param, numbers_param] = params else { return parser.give_up() };
    parser.expect("<")?;
    *name_param = Some(Attr::string(parser.string()?));

    let mut types = Vec::new();
    let mut numbers = Vec::new();
    while parser.eat(",") {
        if parser.at_integer() || !numbers.is_empty() {
            numbers.push(Attr::i64(parser.integer()?));
        } else {
            types.push(parse_nested(parser)?);
        }
    }
    *types_param = Some(Attr::array(types));
    *numbers_param = Some(Attr::array(numbers));
    parser.expect(">")
}

pub fn write_target(writer: &mut Writer, params: &[Option<Attr>]) {
    let [name, types, numbers] = params else { return };
    let all = name.iter().chain(items(types)).chain(items(numbers));
    writer.text("<").list(all, Writer::attr_without_type).text(">");
}
