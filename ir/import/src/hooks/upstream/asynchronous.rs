//! `async`.

use mlir_core::def::{OPERAND_SEGMENTS, OpDef};
use mlir_core::{NewOp, Op, Type};
use mlir_dialects::common::function;
use mlir_syntax::format::ArgKind::Types;
use mlir_syntax::format::Directive;
use mlir_syntax::{Parsed, Parser, Printer, RegionStyle};

use crate::hooks::common::binding;
use crate::hooks::{Hooks, guess};

pub(super) const HOOKS: Hooks = Hooks { directives: &[AWAITED], parsers, ..Hooks::NONE };

const AWAITED: Directive = Directive::new(
    "AwaitResultType",
    &[&[Types; 2]],
    |parser, args| {
        let ty = parser.ty()?;
        args[0].types.push(ty);
        args[1].types.extend(payload(ty));
        Ok(())
    },
    |printer, _, args| _ = printer.types(args[0].types.iter().copied()),
);

fn parsers(def: &mut OpDef) {
    match def.name {
        "async.func" => guess::custom(def, function::parse, function::print),
        "async.execute" => guess::custom(def, parse_execute, print_execute),
        _ => {}
    }
}

fn payload(ty: Type) -> Option<Type> {
    ty.as_instance("async.value")?.params.first()?.as_ref()?.as_type()
}

/// `[%token] (%value as %payload: type) -> types attributes {…} { … }`
fn parse_execute(parser: &mut Parser, op: &mut NewOp) -> Parsed {
    let token = parser.type_def("async.token")?.ty([]);
    let tokens = if parser.at("[") { parser.operands_in("[", "]")? } else { Default::default() };
    parser.resolve_all(op, &tokens, token);
    let input = |parser: &mut Parser| {
        let (value, mut arg) = binding(parser, "as")?;
        let ty = parser.colon_type()?;
        parser.resolve_all(op, &[value], ty);
        arg.ty = payload(ty).unwrap_or(Type::UNKNOWN);
        Ok(arg)
    };
    let args: Vec<_> = if parser.at("(") { parser.delimited("(", ")", input)? } else { Vec::new() };
    op.set_segments([tokens.len(), args.len()]);
    op.results = [token].into_iter().chain(parser.arrow_types()?).collect();
    parser.attr_dict_with_keyword(op)?;
    op.regions.push(parser.region(&args)?);
    Ok(())
}

fn print_execute(printer: &mut Printer, op: Op) {
    let tokens = op.group("dependencies");
    let values = op.group("bodyOperands");
    if !tokens.is_empty() {
        printer.text(" [").values(tokens).text("]");
    }
    if !values.is_empty() {
        let inputs = values.zip(op.body().args());
        printer.text(" (");
        printer.list(inputs, |printer, (value, arg)| {
            printer.value(value).text(" as ").value(arg).text(": ").ty(value.ty())
        });
        printer.text(")");
    }
    printer.arrow_types(op.results().after(1).types()).attr_dict_with_keyword(op, &[OPERAND_SEGMENTS]);
    printer.text(" ").styled_region(op.body(), RegionStyle::BODY);
}
