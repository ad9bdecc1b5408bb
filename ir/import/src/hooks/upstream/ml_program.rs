//! `ml_program`.

use mlir_core::Op;
use mlir_dialects::common::function;
use mlir_syntax::format::ArgKind::{Types, Values};
use mlir_syntax::format::{Arg, Directive, Shown};
use mlir_syntax::{Parsed, Parser, Printer};

use crate::hooks::common::{ATTR, parts, parts_mut};
use crate::hooks::{Hooks, guess};

pub(super) const HOOKS: Hooks =
    Hooks { directives: DIRECTIVES, parsers: |def| guess::custom(def, function::parse, function::print), extras };

fn extras(def: &mut mlir_core::def::OpDef) {
    if matches!(def.name, "ml_program.global_load" | "ml_program.global_load_const") {
        def.with(mlir_syntax::ResultNames::new(|op, name| {
            let global = op.attr("global").and_then(|global| global.as_symbol_path()?.last()?.as_str());
            name(op.only_result(), global.unwrap_or_default())
        }));
    }
}

const DIRECTIVES: &[Directive] = &[
    Directive::new("TypedInitialValue", &[&[ATTR; 2]], parse_initial_value, print_initial_value),
    Directive::new("TokenOrdering", &[&[Values, Types]], parse_ordering, print_ordering),
];

/// `(value) : type`, where the value is optional.
fn parse_initial_value(parser: &mut Parser, args: &mut [Arg]) -> Parsed {
    let [ty, value] = parts_mut(args);
    if parser.at("(") {
        value.attr = Some(parser.enclosed("(", ")", Parser::attr)?);
    }
    ty.attr = Some(parser.colon_type()?.into());
    Ok(())
}

fn print_initial_value(printer: &mut Printer, _: Op, args: Shown) {
    let [ty, value] = parts(args);
    if let Some(value) = &value.attr {
        printer.text("(").attr(value).text(")");
    }
    printer.text(" : ").list(&ty.attr, Printer::attr);
}

/// `ordering(%a, %b -> type)`, or `ordering(() -> type)`.
fn parse_ordering(parser: &mut Parser, args: &mut [Arg]) -> Parsed {
    let [consumed, produced] = parts_mut(args);
    parser.expect_all(&["ordering", "("])?;
    consumed.values = if parser.at("(") { parser.operands_in("(", ")")? } else { parser.operands()? };
    parser.expect("->")?;
    produced.types.push(parser.ty()?);
    parser.expect(")")
}

fn print_ordering(printer: &mut Printer, _: Op, args: Shown) {
    let [consumed, produced] = parts(args);
    printer.text(" ordering(");
    if consumed.values.is_empty() {
        printer.text("()");
    }
    printer.values(consumed.values.iter().copied()).text(" -> ").types(produced.types.iter().copied()).text(")");
}
