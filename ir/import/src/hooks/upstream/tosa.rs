//! TOSA.

use mlir_core::def::OpDef;
use mlir_core::render::is_identifier;
use mlir_core::{Attr, DYNAMIC, NewOp, Op, Type};
use mlir_syntax::format::ArgKind::Dictionary;
use mlir_syntax::format::{Arg, Directive, Shown};
use mlir_syntax::{Kind, Parsed, Parser, Printer, RegionStyle};

use super::shape::{extents, sizes};
use crate::hooks::common::{ATTR, parts, parts_mut};
use crate::hooks::{Hooks, guess, keywords};

pub(super) const HOOKS: Hooks = Hooks { directives: DIRECTIVES, parsers, ..Hooks::NONE };

const DIRECTIVES: &[Directive] = &[
    Directive::new("BareEnums", &[&[Dictionary]], parse_dictionary, print_dictionary).only_if(has_bare_keys),
    Directive::new("VariableOpTypeOrInitialValue", &[&[ATTR; 3]], parse_variable, print_variable),
];

fn parsers(def: &mut OpDef) {
    match def.name {
        "tosa.cond_if" => {
            guess::custom(def, parse_if, print_if);
            guess::print_only_if(def, |op| binds_operands(op, 1));
        }
        "tosa.while_loop" => {
            guess::custom(def, parse_while, print_while);
            guess::print_only_if(def, |op| binds_operands(op, 0));
        }
        _ => guess::format(def, "operands `` custom<BareEnums>(attr-dict) `:` functional-type(operands, results)"),
    }
}

/// Whether its first region has an argument for each operand from `first` on.
fn binds_operands(op: Op, first: usize) -> bool {
    op.body().args().len() + first == op.operands().len()
}

/// A dictionary in which the op's enums may be written as their keywords.
fn parse_dictionary(parser: &mut Parser, args: &mut [Arg]) -> Parsed {
    let def = parser.def();
    let value = |parser: &mut Parser, name| {
        let form = def.attr_def(name).map(|attr| &attr.constraint.form).filter(|form| keywords::cases(form).is_some());
        if form.is_some() && parser.at_kind(Kind::Word) { keywords::parse(parser, form) } else { parser.attr() }
    };
    if parser.at("{") {
        args[0].entries = parser.dictionary_of(value)?;
    }
    Ok(())
}

/// Unlike in other dictionaries, a key cannot be quoted.
fn has_bare_keys(_: Op, args: Shown) -> bool {
    args[0].entries.iter().all(|(name, _)| is_identifier(name))
}

fn print_dictionary(printer: &mut Printer, op: Op, args: Shown) {
    if args[0].entries.is_empty() {
        return;
    }
    printer.text(" {").list(&args[0].entries, |printer, (name, value)| {
        printer.text(name).text(" = ");
        match keywords::of_attr(op, name) {
            keyword if keyword.is_empty() => printer.attr(value),
            keyword => printer.text(&keyword),
        }
    });
    printer.text("}");
}

/// `= value` or `: type`, which give the shape and the type of the elements. A size that is not known is -1.
fn parse_variable(parser: &mut Parser, args: &mut [Arg]) -> Parsed {
    let [shape, element, initial] = parts_mut(args);
    let ty = if parser.eat("=") {
        initial.attr.insert(parser.attr()?).ty().unwrap_or(Type::NONE)
    } else {
        parser.colon_type()?
    };
    let Some(sizes) = ty.shape() else { return parser.error(parser.name_span(), "expected ranked type") };
    let sizes: Vec<_> = sizes.iter().map(|&size| size.max(-1)).collect();
    shape.attr = Some(extents(&sizes));
    element.attr = Some(ty.element().into());
    Ok(())
}

fn print_variable(printer: &mut Printer, _: Op, args: Shown) {
    let [shape, element, initial] = parts(args);
    if let Some(value) = &initial.attr {
        printer.text("= ").attr(value);
        return;
    }
    let shape: Vec<_> =
        sizes(shape.attr.as_ref()).into_iter().map(|size| if size < 0 { DYNAMIC } else { size }).collect();
    let element = element.attr.as_ref().and_then(Attr::as_type);
    printer.text(": ").types(element.map(|element| Type::tensor(&shape, element)));
}

/// `%condition (%arg = %input) : type (types) -> types { … } else { … }`. The regions declare the arguments anew.
fn parse_if(parser: &mut Parser, op: &mut NewOp) -> Parsed {
    let mut operands = vec![parser.operand()?];
    if parser.at("(") {
        operands.extend(parser.assignments()?.1);
    }
    let mut types = vec![parser.colon_type()?];
    if parser.at("(") {
        types.extend(parser.delimited::<_, Vec<_>>("(", ")", Parser::ty)?);
    }
    op.results = parser.arrow_types()?;
    parser.resolve(op, &operands, &types)?;
    op.regions.push(parser.region(&[])?);
    op.regions.push(if parser.eat("else") { parser.region(&[])? } else { parser.empty_region() });
    parser.attr_dict(op)
}

fn print_if(printer: &mut Printer, op: Op) {
    let condition = op.operand(0);
    let inputs = op.operands().after(1);
    let then = op.region(0);
    let otherwise = op.region(1);
    printer.text(" ").value(condition);
    if inputs.is_empty() {
        printer.text(" : ").ty(condition.ty());
    } else {
        printer.text(" (").assignments(then.args(), inputs.clone()).text(") : ").ty(condition.ty());
        printer.text(" (").types(inputs.types()).text(")");
    }
    printer.arrow_types(op.results().types()).text(" ").styled_region(then, RegionStyle::BODY_AND_ARGUMENTS);
    if !otherwise.is_empty() {
        printer.text(" else ").styled_region(otherwise, RegionStyle::BODY_AND_ARGUMENTS);
    }
    printer.attr_dict(op, &[]);
}

/// `(%arg = %input) : (types) -> types { … } do { … }`
fn parse_while(parser: &mut Parser, op: &mut NewOp) -> Parsed {
    let (mut args, operands) = if parser.at("(") { parser.assignments()? } else { Default::default() };
    parser.expect(":")?;
    let (types, results) = parser.function_type()?;
    op.results = results;
    parser.resolve_assignments(op, &mut args, &operands, &types)?;
    op.regions.push(parser.region(&args)?);
    parser.expect("do")?;
    op.regions.push(parser.region(&[])?);
    parser.attr_dict_with_keyword(op)
}

fn print_while(printer: &mut Printer, op: Op) {
    let condition = op.region(0);
    let body = op.region(1);
    if !op.operands().is_empty() {
        printer.text(" (").assignments(condition.args(), op.operands()).text(")");
    }
    printer
        .text(" : ")
        .function_type(op.operands().types(), op.results().types())
        .text(" ")
        .styled_region(condition, RegionStyle::BODY);
    printer.text(" do ").styled_region(body, RegionStyle::BODY_AND_ARGUMENTS).attr_dict_with_keyword(op, &[]);
}
