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
    |p, args| {
        let ty = p.ty()?;
        args[0].types.push(ty);
        args[1].types.extend(payload(ty));
        Ok(())
    },
    |p, _, args| _ = p.types(args[0].types.iter().copied()),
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
fn parse_execute(p: &mut Parser, op: &mut NewOp) -> Parsed {
    let token = p.type_def("async.token")?.ty([]);
    let tokens = if p.at("[") { p.operands_in("[", "]")? } else { Default::default() };
    p.resolve_all(op, &tokens, token);
    let input = |p: &mut Parser| {
        let ((value, mut arg), ty) = (binding(p, "as")?, p.colon_type()?);
        p.resolve_all(op, &[value], ty);
        arg.ty = payload(ty).unwrap_or(Type::UNKNOWN);
        Ok(arg)
    };
    let args: Vec<_> = if p.at("(") { p.delimited("(", ")", input)? } else { Vec::new() };
    op.set_segments([tokens.len(), args.len()]).results = [token].into_iter().chain(p.arrow_types()?).collect();
    p.attr_dict_with_keyword(op)?;
    p.region(&args).map(|body| op.regions.push(body))
}

fn print_execute(p: &mut Printer, op: Op) {
    let (tokens, values) = (op.group("dependencies"), op.group("bodyOperands"));
    if !tokens.is_empty() {
        p.text(" [").values(tokens).text("]");
    }
    if !values.is_empty() {
        p.text(" (")
            .list(values.zip(op.region(0).args()), |p, (value, arg)| {
                p.value(value).text(" as ").value(arg).text(": ").ty(value.ty())
            })
            .text(")");
    }
    p.arrow_types(op.results().after(1).types()).attr_dict_with_keyword(op, &[OPERAND_SEGMENTS]);
    p.text(" ").styled_region(op.region(0), RegionStyle::BODY);
}
