//! The syntax of `llvm`'s types. Within one of them, another is written without `!llvm.`.

use mlir_core::render::Writer;
use mlir_core::{Attr, Type, TypeKind};
use mlir_syntax::format::ParamDirective;
use mlir_syntax::{Kind, Parsed, Parser};

use super::types::{self, ALL};

pub const DIRECTIVES: &[ParamDirective] = &[ParamDirective::new(
    "PrettyLLVMType",
    1,
    |p, params| parse_nested(p).map(|ty| params[0] = Some(ty.into())),
    |writer, params| _ = writer.list(&params[0], write_attr),
)];

/// Any type, or one of `llvm`'s by its mnemonic alone.
pub fn parse_nested(p: &mut Parser) -> Parsed<Type> {
    if p.at_type() || !p.at_kind(Kind::Word) {
        return p.ty();
    }
    let word = p.bump();
    match ALL.iter().find(|def| def.mnemonic() == word.text) {
        Some(def) => p.stripped_type(def),
        None => p.error(word.span(), format_args!("unknown LLVM type: {}", word.text)),
    }
}

pub fn write_nested(writer: &mut Writer, ty: Type) -> &mut Writer {
    match ty.kind() {
        TypeKind::Opaque { dialect: "llvm", body } => writer.text(body),
        TypeKind::Dialect(own) if !types::is_float(ty) && types::is_compatible(ty) => {
            writer.text(own.def.mnemonic());
            own.def.write.iter().for_each(|write| write(own, writer));
            writer
        }
        _ => writer.ty(ty),
    }
}

fn parse_attr(p: &mut Parser) -> Parsed<Attr> {
    parse_nested(p).map(Attr::from)
}

fn write_attr<'w>(writer: &'w mut Writer, ty: &Attr) -> &'w mut Writer {
    write_nested(writer, ty.as_type().unwrap_or(Type::UNKNOWN))
}

fn items(param: &Option<Attr>) -> &[Attr] {
    param.as_ref().and_then(Attr::as_array).unwrap_or_default()
}

/// `<result (input, input, ...)>`
pub(super) fn parse_function(p: &mut Parser, params: &mut [Option<Attr>]) -> Parsed {
    params[0] = Some(p.expect("<").and_then(|()| parse_attr(p))?);
    let (mut inputs, mut is_variadic) = (Vec::new(), false);
    p.delimited::<(), ()>("(", ")", |p| {
        is_variadic = p.eat("...");
        match is_variadic {
            true if !p.at(")") => p.expected("')'"),
            true => Ok(()),
            false => parse_attr(p).map(|input| inputs.push(input)),
        }
    })?;
    (params[1], params[2]) = (Some(Attr::array(inputs)), Some(Attr::bool(is_variadic)));
    p.expect(">")
}

pub(super) fn write_function(writer: &mut Writer, params: &[Option<Attr>]) {
    let rest = match (params[2].as_ref().and_then(Attr::as_bool), items(&params[1])) {
        (Some(true), []) => "...)>",
        (Some(true), _) => ", ...)>",
        _ => ")>",
    };
    writer.text("<").list(&params[0], write_attr).text(" (").list(items(&params[1]), write_attr).text(rest);
}

/// `<"name", packed (field, field)>` or `<"name", opaque>`
pub(super) fn parse_struct(p: &mut Parser, params: &mut [Option<Attr>]) -> Parsed {
    p.expect("<")?;
    if p.at_kind(Kind::String) {
        params[0] = Some(Attr::string(p.string()?));
        // A name alone refers to a struct around this one. Types cannot be cyclic here, so it stays text.
        if p.at(">") {
            return p.give_up();
        }
        p.expect(",")?;
    }
    if p.at("opaque") && params[0].is_none() {
        return p.error(p.span(), "only identified structs can be opaque");
    } else if !p.eat("opaque") {
        params[2] = p.eat("packed").then(Attr::unit);
        params[1] = Some(Attr::array(p.delimited::<_, Vec<_>>("(", ")", parse_attr)?));
    }
    p.expect(">")
}

pub(super) fn write_struct(writer: &mut Writer, params: &[Option<Attr>]) {
    writer.text("<").list(&params[0], |writer, name| writer.attr(name).text(", "));
    match params[1] {
        None => writer.text("opaque>"),
        Some(_) => writer
            .text(if params[2].is_some() { "packed (" } else { "(" })
            .list(items(&params[1]), write_attr)
            .text(")>"),
    };
}

/// `<"name", type, type, 1, 2>`
pub(super) fn parse_target(p: &mut Parser, params: &mut [Option<Attr>]) -> Parsed {
    params[0] = Some(Attr::string(p.expect("<").and_then(|()| p.string())?));
    let (mut types, mut numbers) = (Vec::new(), Vec::new());
    while p.eat(",") {
        if p.at_integer() || !numbers.is_empty() {
            numbers.push(Attr::i64(p.integer()?));
        } else {
            types.push(parse_attr(p)?);
        }
    }
    (params[1], params[2]) = (Some(Attr::array(types)), Some(Attr::array(numbers)));
    p.expect(">")
}

pub(super) fn write_target(writer: &mut Writer, params: &[Option<Attr>]) {
    let all = params[0].iter().chain(items(&params[1])).chain(items(&params[2]));
    writer.text("<").list(all, Writer::attr_without_type).text(">");
}
