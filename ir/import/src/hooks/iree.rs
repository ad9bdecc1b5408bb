//! IREE.

use mlir_core::{Attr, NewOp, Op, Type};
use mlir_syntax::format::ArgKind::Types;
use mlir_syntax::format::{Arg, Directive, Shown};
use mlir_syntax::{Parsed, Parser, Printer};

use super::common::{self, ATTR};
use super::{Hooks, guess};

/// Besides those whose names begin with `iree_`.
pub(super) const DIALECTS: &[&str] = &["util", "flow", "stream", "hal", "vm"];

pub(super) const HOOKS: Hooks = Hooks {
    directives: DIRECTIVES,
    parsers: |def| match def.name {
        "util.initializer" | "vm.initializer" => guess::custom(def, parse_initializer, print_initializer),
        "util.unfoldable_constant" => guess::reading(def, common::parse_constant),
        _ => {}
    },
    ..Hooks::NONE
};

const DIRECTIVES: &[Directive] = &[
    Directive::new(
        "OperandTypeList",
        &[&[Types]],
        |p, args| p.delimited("(", ")", Parser::ty).map(|types| args[0].types = types),
        |p, _, args| _ = p.text("(").types(args[0].types.iter().copied()).text(")"),
    ),
    Directive::new("TypeOrAttr", &[&[ATTR, ATTR]], parse_type_or_attr, print_type_or_attr),
    Directive::new("TypeAlias", &[&[ATTR, Types]], parse_type_alias, print_type_alias),
    Directive::new("DispatchEntryPoints", &[&[ATTR]], parse_entry_points, print_entry_points),
];

/// `: type = value`, without the type if the value has it.
fn parse_type_or_attr(p: &mut Parser, args: &mut [Arg]) -> Parsed {
    let declared = p.at(":").then(|| p.colon_type()).transpose()?;
    args[1].attr = p.eat("=").then(|| p.attr()).transpose()?;
    let Some(ty) = declared.or_else(|| args[1].attr.as_ref()?.ty()) else { return p.give_up() };
    args[0].attr = Some(ty.into());
    Ok(())
}

fn print_type_or_attr(p: &mut Printer, _: Op, args: Shown) {
    let ty = args[0].attr.as_ref().and_then(Attr::as_type);
    let value = args[1].attr.as_ref();
    if value.and_then(Attr::ty) != ty {
        p.text(": ").types(ty).text(if value.is_some() { " " } else { "" });
    }
    p.list(value, |p, value| p.text("= ").attr(value));
}

/// `encoding as storage`, or one type for both.
fn parse_type_alias(p: &mut Parser, args: &mut [Arg]) -> Parsed {
    let encoding = p.ty()?;
    args[0].attr = Some(encoding.into());
    args[1].types.push(if p.eat("as") { p.ty()? } else { encoding });
    Ok(())
}

fn print_type_alias(p: &mut Printer, _: Op, args: Shown) {
    let encoding = args[0].attr.as_ref().and_then(Attr::as_type).filter(|encoding| !args[1].types.contains(encoding));
    p.list(encoding, |p, encoding| p.ty(encoding).text(" as ")).types(args[1].types.iter().copied());
}

/// One symbol, or several in braces.
fn parse_entry_points(p: &mut Parser, args: &mut [Arg]) -> Parsed {
    let symbols = if p.at("{") { p.delimited("{", "}", Parser::symbol_ref)? } else { vec![p.symbol_ref()?] };
    args[0].attr = Some(Attr::array(symbols));
    Ok(())
}

fn print_entry_points(p: &mut Printer, _: Op, args: Shown) {
    match args[0].attr.as_ref().and_then(Attr::as_array).unwrap_or_default() {
        [only] => p.attr(only),
        all => p.text("{").list(all, Printer::attr).text("}"),
    };
}

/// A function with no name, arguments or results.
fn parse_initializer(p: &mut Parser, op: &mut NewOp) -> Parsed {
    p.attr_dict_with_keyword(op.set("function_type", Type::function([], []).into()))?;
    p.region(&[]).map(|body| op.regions.push(body))
}

fn print_initializer(p: &mut Printer, op: Op) {
    p.attr_dict_with_keyword(op, &["function_type"]).text(" ").whole_region(op.body());
}
