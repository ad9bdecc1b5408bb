//! The syntax of functions, global variables and aliases.

use mlir_core::{Attr, Name, NewOp, Op, Type};
use mlir_syntax::{Parsed, Parser, Printer, attrs_with_defaults};

use super::{eat_case, eat_flag, override_attrs, parse_overriding_attrs, print_case};
use crate::common::function::{self, Signature};
use crate::llvm::attributes::{
    CONVENTION, CONVENTIONS, LINKAGE, LINKAGES, UNNAMED_ADDRESSES, VISIBILITIES, VSCALE_RANGE, case, keyword,
};
use crate::llvm::types::{Function, array, is_compatible};
use crate::llvm::views::{Func, Global};

/// The attributes that have a place of their own in a function's syntax.
const SPELLED_BY_FUNCTION: &[Name] = &[
    "sym_name",
    "function_type",
    "arg_attrs",
    "res_attrs",
    "linkage",
    "CConv",
    "visibility_",
    "unnamed_addr",
    "comdat",
    "vscale_range",
];

const SPELLED_BY_GLOBAL: &[Name] = &[
    "linkage",
    "visibility_",
    "thread_local_",
    "unnamed_addr",
    "constant",
    "sym_name",
    "value",
    "comdat",
    "global_type",
];

const SPELLED_BY_ALIAS: &[Name] =
    &["linkage", "visibility_", "thread_local_", "unnamed_addr", "sym_name", "alias_type"];

/// `internal hidden unnamed_addr fastcc @name(…) -> type vscale_range(1, 2) comdat(@a::@b) attributes {…} { … }`
pub fn parse_function(parser: &mut Parser, op: &mut NewOp) -> Parsed {
    op.set("linkage", case(&LINKAGE, eat_case(parser, &LINKAGES)));
    op.set("visibility_", VISIBILITIES.attr(eat_case(parser, &VISIBILITIES)));
    op.set("unnamed_addr", UNNAMED_ADDRESSES.attr(eat_case(parser, &UNNAMED_ADDRESSES)));
    op.set("CConv", case(&CONVENTION, eat_case(parser, &CONVENTIONS)));

    let span = parser.span();
    op.set("sym_name", parser.symbol_name()?);
    let signature = Signature::parse(parser, true)?;
    match function_type(&signature) {
        Ok(ty) => op.set("function_type", ty.into()),
        Err(expected) => {
            return parser.error(span, format_args!("failed to construct function type: expected {expected}"));
        }
    };
    signature.set_attrs(op);

    parse_vscale_range(parser, op)?;
    parse_comdat(parser, op)?;
    let mut written = NewOp::default();
    parser.attr_dict_with_keyword(&mut written)?;
    override_attrs(op, written);

    // Unlike other functions, it takes empty braces for no body.
    if signature.args.is_empty() && parser.at("{") && parser.peek().text == "}" {
        parser.expect_all(&["{", "}"])?;
    }
    function::parse_body(parser, op, &signature.args)
}

/// The `!llvm.func` for a signature, or what that would need.
fn function_type(signature: &Signature) -> Result<Type, &'static str> {
    let is_foreign = |&ty: &Type| !is_compatible(ty) && !ty.contents().inexact;
    if signature.results.len() > 1 {
        return Err("zero or one function result");
    }
    if signature.inputs.iter().any(is_foreign) {
        return Err("LLVM type for function arguments");
    }
    if signature.results.iter().any(is_foreign) {
        return Err("LLVM type for function results");
    }
    let result = signature.results.first().copied();
    Ok(Function { inputs: signature.inputs.clone(), result, is_variadic: signature.is_variadic }.ty())
}

fn parse_vscale_range(parser: &mut Parser, op: &mut NewOp) -> Parsed {
    if parser.eat("vscale_range") {
        let range = parser.enclosed("(", ")", |parser| {
            let least = parser.integer()?;
            parser.expect(",")?;
            let greatest = parser.integer()?;
            Ok([least, greatest])
        })?;
        op.set("vscale_range", VSCALE_RANGE.attr(range.map(|bound| Attr::int(Type::I32, bound))));
    }
    Ok(())
}

pub fn print_function(printer: &mut Printer, op: Op) {
    print_case(printer, op, "linkage", &LINKAGES);
    print_case(printer, op, "visibility_", &VISIBILITIES);
    print_case(printer, op, "unnamed_addr", &UNNAMED_ADDRESSES);
    print_case(printer, op, "CConv", &CONVENTIONS);
    printer.text(" ").list(op.symbol_name(), Printer::symbol);
    if let Some(Function { inputs, result, is_variadic }) = Func(op).function_type() {
        function::print_signature(printer, op, (&inputs, result.as_slice()), is_variadic);
    }
    if let Some(range) = op.attr("vscale_range").and_then(|range| range.as_instance("llvm.vscale_range")) {
        printer.text(" vscale_range(").list(range.params.iter().flatten(), Printer::attr_without_type).text(")");
    }
    print_comdat(printer, op);
    printer.attr_dict_with_keyword(op, SPELLED_BY_FUNCTION);
    function::print_body(printer, Func(op).body());
}

/// `internal constant @name(value) comdat(@a::@b) {…} : type { … }`. A string needs no type.
pub fn parse_global(parser: &mut Parser, op: &mut NewOp) -> Parsed {
    parse_linkage(parser, op)?;
    eat_flag(parser, op, "constant", "constant");
    op.set("sym_name", parser.symbol_name()?);
    let value = parser.enclosed("(", ")", |parser| if parser.at(")") { Ok(None) } else { parser.attr().map(Some) })?;
    let text_type = value.as_ref().and_then(Attr::as_bytes).map(|text| array(Type::I8, text.len() as i64));
    if let Some(value) = value {
        op.set("value", value);
    }
    parse_comdat(parser, op)?;
    parse_overriding_attrs(parser, op)?;

    let ty = if parser.eat(":") { Some(parser.ty()?) } else { text_type };
    let Some(ty) = ty else {
        return parser.error(parser.name_span(), "type can only be omitted for string globals");
    };
    op.set("global_type", ty.into());
    parse_initializer(parser, op)
}

pub fn print_global(printer: &mut Printer, op: Op) {
    print_linkage(printer, op);
    if op.attr("constant").is_some() {
        printer.text("constant ");
    }
    printer.list(op.symbol_name(), Printer::symbol).text("(").list(op.attr("value"), Printer::attr).text(")");
    print_comdat(printer, op);
    printer.dictionary(" ", attrs_with_defaults(op).iter().filter(|(name, _)| !SPELLED_BY_GLOBAL.contains(name)));
    if op.attr("value").and_then(Attr::as_bytes).is_none() {
        printer.text(" : ").list(op.attr("global_type"), Printer::attr);
        function::print_body(printer, Global(op).initializer());
    }
}

/// `private @name {…} : type { … }`
pub fn parse_alias(parser: &mut Parser, op: &mut NewOp) -> Parsed {
    parse_linkage(parser, op)?;
    op.set("sym_name", parser.symbol_name()?);
    parse_overriding_attrs(parser, op)?;
    op.set("alias_type", parser.colon_type()?.into());
    parse_initializer(parser, op)
}

pub fn print_alias(printer: &mut Printer, op: Op) {
    print_linkage(printer, op);
    printer.list(op.symbol_name(), Printer::symbol).attr_dict(op, SPELLED_BY_ALIAS);
    printer.text(" : ").list(op.attr("alias_type"), Printer::attr);
    function::print_body(printer, Global(op).initializer());
}

/// `private hidden thread_local unnamed_addr`, each of which may be left out.
fn parse_linkage(parser: &mut Parser, op: &mut NewOp) -> Parsed {
    op.set("linkage", case(&LINKAGE, eat_case(parser, &LINKAGES)));
    op.set("visibility_", VISIBILITIES.attr(eat_case(parser, &VISIBILITIES)));
    eat_flag(parser, op, "thread_local", "thread_local_");
    if op.attr("thread_local_").is_some() && parser.at("(") {
        // LLVM 24's `thread_local(mode)`, for which the op has no attribute here.
        return parser.give_up();
    }
    op.set("unnamed_addr", UNNAMED_ADDRESSES.attr(eat_case(parser, &UNNAMED_ADDRESSES)));
    Ok(())
}

fn print_linkage(printer: &mut Printer, op: Op) {
    printer.text(" ").text(keyword(op, "linkage", &LINKAGES).unwrap_or_default());
    print_case(printer, op, "visibility_", &VISIBILITIES);
    if op.attr("thread_local_").is_some() {
        printer.text(" thread_local");
    }
    print_case(printer, op, "unnamed_addr", &UNNAMED_ADDRESSES);
    printer.text(" ");
}

fn parse_comdat(parser: &mut Parser, op: &mut NewOp) -> Parsed {
    if parser.eat("comdat") {
        op.set("comdat", parser.enclosed("(", ")", Parser::symbol_ref)?);
    }
    Ok(())
}

fn print_comdat(printer: &mut Printer, op: Op) {
    if let Some(comdat) = op.attr("comdat") {
        printer.text(" comdat(").attr(comdat).text(")");
    }
}

fn parse_initializer(parser: &mut Parser, op: &mut NewOp) -> Parsed {
    let region = if parser.at_region() { parser.region_ending_with(&[], None)? } else { parser.empty_region() };
    op.regions.push(region);
    Ok(())
}
