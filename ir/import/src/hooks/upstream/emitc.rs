//! EmitC.

use mlir_core::def::OpDef;
use mlir_core::{Attr, NewOp, Op, Type};
use mlir_dialects::common::function;
use mlir_syntax::format::{Arg, Directive, Shown};
use mlir_syntax::{Kind, Parsed, Parser, Printer};

use crate::hooks::common::{ATTR, parts, parts_mut};
use crate::hooks::{Hooks, guess};

pub(super) const HOOKS: Hooks = Hooks { directives: DIRECTIVES, parsers, ..Hooks::NONE };

const fn type_and_initial_value(name: &'static str) -> Directive {
    Directive::new(name, &[&[ATTR; 2]], parse_initialized, print_initialized)
}

const DIRECTIVES: &[Directive] = &[
    type_and_initial_value("EmitCGlobalOpTypeAndInitialValue"),
    type_and_initial_value("EmitCFieldOpTypeAndInitialValue"),
    mlir_dialects::scf::SWITCH_CASES,
];

fn parsers(def: &mut OpDef) {
    match def.name {
        "emitc.func" => guess::custom(def, function::parse, function::print),
        "emitc.if" => guess::format(def, "$condition $thenRegion (`else` $elseRegion^)? attr-dict"),
        "emitc.do" => guess::format(def, "$bodyRegion `while` $conditionRegion attr-dict-with-keyword"),
        "emitc.include" => {
            guess::custom(def, parse_include, print_include);
            guess::holds_only(def, &["include", "is_standard_include"]);
        }
        "emitc.expression" => guess::reading(def, parse_expression),
        "emitc.for" => guess::custom(def, parse_for, print_for),
        _ => {}
    }
}

/// `type = value`. The value of an array is written as a tensor's, and neither has its type.
fn parse_initialized(parser: &mut Parser, args: &mut [Arg]) -> Parsed {
    let [declared, initial] = parts_mut(args);
    let ty = parser.ty()?;
    declared.attr = Some(ty.into());
    if parser.eat("=") {
        initial.attr = Some(parser.typed_attr(as_tensor(ty).unwrap_or(ty))?);
    }
    Ok(())
}

fn as_tensor(array: Type) -> Option<Type> {
    let array = array.as_instance("emitc.array")?;
    Some(Type::tensor(&array.param("shape")?.to_i64s()?, array.param("elementType")?.as_type()?))
}

fn print_initialized(printer: &mut Printer, _: Op, args: Shown) {
    let [declared, initial] = parts(args);
    printer.list(&declared.attr, Printer::attr);
    if let Some(value) = &initial.attr {
        printer.text(" = ").attr_without_type(value);
    }
}

/// `"name.h"` or `<"name.h">`
fn parse_include(parser: &mut Parser, op: &mut NewOp) -> Parsed {
    let name = if parser.at("<") {
        op.set("is_standard_include", Attr::unit());
        parser.enclosed("<", ">", Parser::string)?
    } else {
        parser.string()?
    };
    op.set("include", Attr::string(name));
    Ok(())
}

fn print_include(printer: &mut Printer, op: Op) {
    let (open, close) = if op.attr("is_standard_include").is_some() { (" <", ">") } else { (" ", "") };
    printer.text(open).list(op.attr("include"), Printer::attr).text(close);
}

/// `%a, %b noinline : (types) -> type { … }`, where the body's arguments have the operands' names.
fn parse_expression(parser: &mut Parser, op: &mut NewOp) -> Parsed {
    let both = |parser: &mut Parser| Ok((parser.peek_argument()?, parser.operand()?));
    let (mut args, operands): (Vec<_>, Vec<_>) =
        if parser.at_kind(Kind::Value) { parser.list(both)? } else { Default::default() };
    if parser.eat("noinline") {
        op.set("do_not_inline", Attr::unit());
    }
    parser.attr_dict(op)?;
    parser.expect(":")?;
    let (types, results) = parser.function_type()?;
    op.results = results;
    parser.resolve_assignments(op, &mut args, &operands, &types)?;
    op.regions.push(parser.shadowing_region(&args)?);
    Ok(())
}

/// `%i = %lower to %upper step %step : type { … }`, where `index` goes without saying.
fn parse_for(parser: &mut Parser, op: &mut NewOp) -> Parsed {
    let mut counter = parser.argument(Type::INDEX)?;
    let mut bounds = Vec::new();
    for before in ["=", "to", "step"] {
        parser.expect(before)?;
        bounds.push(parser.operand()?);
    }
    if parser.at(":") {
        counter.ty = parser.colon_type()?;
    }
    parser.resolve_all(op, &bounds, counter.ty);
    op.regions.push(parser.region(&[counter])?);
    parser.attr_dict(op)
}

fn print_for(printer: &mut Printer, op: Op) {
    let body = op.body();
    printer.text(" ").values(body.args());
    for (before, bound) in [" = ", " to ", " step "].into_iter().zip(op.operands()) {
        printer.text(before).value(bound);
    }
    printer.text(" ");
    let ty = op.operand(0).ty();
    if !ty.is_index() {
        printer.text(" : ").ty(ty).text(" ");
    }
    printer.region(body).attr_dict(op, &[]);
}
