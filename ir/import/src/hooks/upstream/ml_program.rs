//! `ml_program`.

use mlir_core::Attr;
use mlir_dialects::common::function;
use mlir_syntax::format::ArgKind::{Types, Values};
use mlir_syntax::format::Directive;
use mlir_syntax::{Parser, Printer};

use crate::hooks::common::ATTR;
use crate::hooks::{Hooks, guess};

pub(super) const HOOKS: Hooks =
    Hooks { directives: DIRECTIVES, parsers: |def| guess::custom(def, function::parse, function::print), extras };

fn extras(def: &mut mlir_core::def::OpDef) {
    if matches!(def.name, "ml_program.global_load" | "ml_program.global_load_const") {
        def.with(mlir_syntax::ResultNames::new(|op, name| {
            let global = op.attr("global").and_then(|global| global.as_symbol_path()?.last()?.as_str());
            name(op.result(0), global.unwrap_or_default())
        }));
    }
}

const DIRECTIVES: &[Directive] = &[
    Directive::new(
        "TypedInitialValue",
        &[&[ATTR; 2]],
        |p, args| {
            args[1].attr = p.at("(").then(|| p.enclosed("(", ")", Parser::attr)).transpose()?;
            p.colon_type().map(|ty| args[0].attr = Some(Attr::from(ty)))
        },
        |p, _, args| {
            _ = p
                .list(&args[1].attr, |p, value| p.text("(").attr(value).text(")"))
                .text(" : ")
                .list(&args[0].attr, Printer::attr)
        },
    ),
    Directive::new(
        "TokenOrdering",
        &[&[Values, Types]],
        |p, args| {
            p.expect_all(&["ordering", "("])?;
            args[0].values = if p.at("(") { p.operands_in("(", ")")? } else { p.operands()? };
            p.enclosed("->", ")", Parser::ty).map(|token| args[1].types.push(token))
        },
        |p, _, args| {
            p.text(if args[0].values.is_empty() { " ordering(()" } else { " ordering(" })
                .values(args[0].values.iter().copied());
            p.text(" -> ").types(args[1].types.iter().copied()).text(")");
        },
    ),
];
