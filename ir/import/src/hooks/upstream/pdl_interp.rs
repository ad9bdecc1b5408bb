//! `pdl_interp`.

use mlir_core::def::OpDef;
use mlir_core::{Attr, NewOp, Op, Type};
use mlir_dialects::common::function;
use mlir_syntax::format::ArgKind::{Types, Values};
use mlir_syntax::format::{Arg, Directive, Shown};
use mlir_syntax::{Parsed, Parser, Printer, RegionStyle};

use crate::hooks::common::{ATTR, items, parts, parts_mut};
use crate::hooks::{Hooks, guess};

pub(super) const HOOKS: Hooks = Hooks { directives: DIRECTIVES, parsers, ..Hooks::NONE };

const DIRECTIVES: &[Directive] = &[
    Directive::new("CreateOperationOpAttributes", &[&[Values, ATTR]], parse_attributes, print_attributes),
    Directive::new("CreateOperationOpResults", &[&[Values, Types, ATTR]], parse_results, print_results)
        .only_if(|_, args| args[2].attr.is_none() || args[0].values.is_empty()),
    Directive::new("RangeType", &[&[Types, Types]], parse_range_type, print_range_type),
];

fn parsers(def: &mut OpDef) {
    match def.name {
        "pdl_interp.func" => guess::custom(def, function::parse, function::print),
        "pdl_interp.foreach" => guess::custom(def, parse_foreach, print_foreach),
        _ => {}
    }
}

fn range_of(parser: &mut Parser, ty: Type) -> Parsed<Type> {
    Ok(if ty.as_instance("pdl.range").is_some() { ty } else { parser.type_def("pdl.range")?.ty([ty.into()]) })
}

/// `{"name" = %value, …}`, or nothing.
fn parse_attributes(parser: &mut Parser, args: &mut [Arg]) -> Parsed {
    let [values, names] = parts_mut(args);
    let entry = |parser: &mut Parser| {
        let name = parser.attr()?;
        parser.expect("=")?;
        values.values.push(parser.operand()?);
        Ok(name)
    };
    let read: Vec<_> = if parser.at("{") { parser.delimited("{", "}", entry)? } else { Vec::new() };
    names.attr = Some(Attr::array(read));
    Ok(())
}

fn print_attributes(printer: &mut Printer, _: Op, args: Shown) {
    let [values, names] = parts(args);
    if !values.values.is_empty() {
        let entries = items(names).iter().zip(&values.values);
        printer
            .text(" {")
            .list(entries, |printer, (name, &value)| printer.attr(name).text(" = ").value(value))
            .text("}");
    }
}

/// `-> (%types : types)`, `-> <inferred>`, or nothing.
fn parse_results(parser: &mut Parser, args: &mut [Arg]) -> Parsed {
    let [values, types, is_inferred] = parts_mut(args);
    if !parser.eat("->") {
        return Ok(());
    }
    if parser.eat("<") {
        is_inferred.attr = Some(Attr::unit());
        return parser.expect_all(&["inferred", ">"]);
    }
    values.values = parser.operands_in("(", ":")?;
    types.types = parser.types()?;
    parser.expect(")")
}

fn print_results(printer: &mut Printer, _: Op, args: Shown) {
    let [values, types, is_inferred] = parts(args);
    if is_inferred.attr.is_some() {
        printer.text(" -> <inferred>");
    } else if !values.values.is_empty() {
        printer.text(" -> (").values(values.values.iter().copied());
        printer.text(" : ").types(types.types.iter().copied()).text(")");
    }
}

/// `: type`, which is written only if the range has no items to tell it from.
fn parse_range_type(parser: &mut Parser, args: &mut [Arg]) -> Parsed {
    let [items, range] = parts_mut(args);
    range.types.push(match items.types.first() {
        Some(&first) => range_of(parser, first)?,
        None => parser.colon_type()?,
    });
    Ok(())
}

fn print_range_type(printer: &mut Printer, _: Op, args: Shown) {
    let [items, range] = parts(args);
    if items.types.is_empty() {
        printer.text(": ").types(range.types.iter().copied());
    }
}

/// `%item : type in %range { … } -> ^next`
fn parse_foreach(parser: &mut Parser, op: &mut NewOp) -> Parsed {
    let item = parser.typed_argument(false)?;
    parser.expect("in")?;
    let range = parser.operand()?;
    let ty = range_of(parser, item.ty)?;
    parser.resolve_all(op, &[range], ty);
    op.regions.push(parser.region(&[item])?);
    parser.attr_dict(op)?;
    parser.expect("->")?;
    op.successors.push(parser.successor()?);
    Ok(())
}

fn print_foreach(printer: &mut Printer, op: Op) {
    let body = op.body();
    printer.text(" ").typed_values(body.args()).text(" in ").values(op.operands());
    printer.text(" ").styled_region(body, RegionStyle::BODY);
    printer.attr_dict(op, &[]).text(" -> ").list(op.successors(), Printer::successor);
}
