//! TOSA.

use mlir_core::def::OpDef;
use mlir_core::render::is_identifier;
use mlir_core::{Attr, DYNAMIC, NewOp, Op, Type};
use mlir_syntax::format::ArgKind::Dictionary;
use mlir_syntax::format::{Arg, Directive, Shown};
use mlir_syntax::{Kind, Parsed, Parser, Printer, RegionStyle};

use super::shape::{extents, sizes};
use crate::hooks::common::ATTR;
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
    op.region(0).args().len() + first == op.operands().len()
}

/// A dictionary in which the op's enums may be written as their keywords.
fn parse_dictionary(p: &mut Parser, args: &mut [Arg]) -> Parsed {
    let def = p.def();
    let value = |p: &mut Parser, name| {
        let form = def.attr_def(name).map(|attr| &attr.constraint.form).filter(|form| keywords::cases(form).is_some());
        if form.is_some() && p.at_kind(Kind::Word) { keywords::parse(p, form) } else { p.attr() }
    };
    if p.at("{") {
        args[0].entries = p.dictionary_of(value)?;
    }
    Ok(())
}

/// Unlike in other dictionaries, a key cannot be quoted.
fn has_bare_keys(args: Shown) -> bool {
    args[0].entries.iter().all(|(name, _)| is_identifier(name))
}

fn print_dictionary(p: &mut Printer, op: Op, args: Shown) {
    if args[0].entries.is_empty() {
        return;
    }
    p.text(" {").list(&args[0].entries, |p, (name, value)| {
        p.text(name).text(" = ");
        match keywords::of_attr(op, name) {
            keyword if keyword.is_empty() => p.attr(value),
            keyword => p.text(&keyword),
        }
    });
    p.text("}");
}

/// `= value` or `: type`, which give the shape and the type of the elements. A size that is not known is -1.
fn parse_variable(p: &mut Parser, args: &mut [Arg]) -> Parsed {
    args[2].attr = p.eat("=").then(|| p.attr()).transpose()?;
    let ty = if let Some(value) = &args[2].attr { value.ty().unwrap_or(Type::NONE) } else { p.colon_type()? };
    let Some(shape) = ty.shape() else { return p.error(p.name_span(), "expected ranked type") };
    let shape: Vec<_> = shape.iter().map(|&size| size.max(-1)).collect();
    (args[0].attr, args[1].attr) = (Some(extents(&shape)), Some(ty.element().into()));
    Ok(())
}

fn print_variable(p: &mut Printer, _: Op, args: Shown) {
    let shape: Vec<_> =
        sizes(args[0].attr.as_ref()).into_iter().map(|size| if size < 0 { DYNAMIC } else { size }).collect();
    match &args[2].attr {
        Some(value) => p.text("= ").attr(value),
        None => p
            .text(": ")
            .types(args[1].attr.as_ref().and_then(Attr::as_type).map(|element| Type::tensor(&shape, element))),
    };
}

/// `%condition (%arg = %input) : type (types) -> types { … } else { … }`. The regions declare the arguments anew.
fn parse_if(p: &mut Parser, op: &mut NewOp) -> Parsed {
    let mut operands = vec![p.operand()?];
    if p.at("(") {
        operands.extend(p.assignments()?.1);
    }
    let mut types = vec![p.colon_type()?];
    if p.at("(") {
        types.extend(p.delimited::<_, Vec<_>>("(", ")", Parser::ty)?);
    }
    op.results = p.arrow_types()?;
    p.resolve(op, &operands, &types)?;
    op.regions.push(p.region(&[])?);
    op.regions.push(if p.eat("else") { p.region(&[])? } else { p.empty_region() });
    p.attr_dict(op)
}

fn print_if(p: &mut Printer, op: Op) {
    let inputs = op.operands().after(1);
    p.text(" ").value(op.operand(0));
    if inputs.is_empty() {
        p.text(" : ").ty(op.operand(0).ty());
    } else {
        p.text(" (").assignments(op.region(0).args(), inputs.clone()).text(") : ").ty(op.operand(0).ty());
        p.text(" (").types(inputs.types()).text(")");
    }
    let style = RegionStyle::BODY_AND_ARGUMENTS;
    p.arrow_types(op.results().types()).text(" ").styled_region(op.region(0), style);
    p.list(Some(op.region(1)).filter(|region| !region.is_empty()), |p, region| {
        p.text(" else ").styled_region(region, style)
    });
    p.attr_dict(op, &[]);
}

/// `(%arg = %input) : (types) -> types { … } do { … }`
fn parse_while(p: &mut Parser, op: &mut NewOp) -> Parsed {
    let (mut args, operands) = if p.at("(") { p.assignments()? } else { Default::default() };
    let types;
    (types, op.results) = p.expect(":").and_then(|()| p.function_type())?;
    p.resolve(op, &operands, &types)?;
    args.iter_mut().zip(types).for_each(|(arg, ty)| arg.ty = ty);
    op.regions.push(p.region(&args)?);
    op.regions.push(p.expect("do").and_then(|()| p.region(&[]))?);
    p.attr_dict_with_keyword(op)
}

fn print_while(p: &mut Printer, op: Op) {
    if !op.operands().is_empty() {
        p.text(" (").assignments(op.region(0).args(), op.operands()).text(")");
    }
    p.text(" : ")
        .function_type(op.operands().types(), op.results().types())
        .text(" ")
        .styled_region(op.region(0), RegionStyle::BODY);
    p.text(" do ").styled_region(op.region(1), RegionStyle::BODY_AND_ARGUMENTS).attr_dict_with_keyword(op, &[]);
}
