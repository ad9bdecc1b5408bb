//! The lists and bodies in IRDL's syntax.

use mlir_core::{Attr, Op, Type};
use mlir_syntax::format::{Arg, ArgKind, Directive, Shown};
use mlir_syntax::{Parsed, Parser, Printer};

use super::{ARITIES, VARIADICITIES, VARIADICITY};

const NAMED: &[ArgKind] = &[ArgKind::Values, ArgKind::Attr];

pub(super) const DIRECTIVES: &[Directive] = &[
    Directive::new("SingleBlockRegion", &[&[ArgKind::Regions]], parse_body, print_body),
    Directive::new(
        "NamedValueList",
        &[NAMED, &[ArgKind::Values, ArgKind::Attr, ArgKind::Attr]],
        parse_list,
        print_list,
    ),
    Directive::new("AttributesOp", &[NAMED], parse_attributes, print_attributes),
];

/// A body that is left out has one empty block.
fn parse_body(p: &mut Parser, args: &mut [Arg]) -> Parsed {
    let body = if p.at_region() { p.region(&[])? } else { p.empty_region() };
    if p.ir().region(body).is_empty() {
        p.ir().append_block(body);
    }
    args[0].regions.push(body);
    Ok(())
}

fn print_body(p: &mut Printer, op: Op, _: Shown) {
    if op.region(0).ops().next().is_some() {
        p.whole_region(op.region(0));
    }
}

/// `(a: %0, b: optional %1)`. Only with a third argument does it take variadicities.
fn parse_list(p: &mut Parser, args: &mut [Arg]) -> Parsed {
    let (mut names, mut arities) = (Vec::new(), Vec::new());
    let has_arities = args.len() == 3;
    args[0].values = p.delimited("(", ")", |p| {
        names.push(Attr::string(p.keyword()?));
        p.expect(":")?;
        let arity = if has_arities { p.eat_one_of(ARITIES) } else { None };
        arities.push(VARIADICITY.attr([Attr::int(Type::I32, arity.unwrap_or(0))]));
        p.operand()
    })?;
    args[1].attr = Some(Attr::array(names));
    if has_arities {
        args[2].attr = Some(VARIADICITIES.attr([Attr::array(arities)]));
    }
    Ok(())
}

/// A name may start with a digit, but the syntax has only keywords.
pub(super) fn has_keyword_names(op: Op) -> bool {
    let names = op.attr("names").and_then(Attr::as_array).unwrap_or_default();
    !names.iter().filter_map(Attr::as_bytes).any(|name| name.first().is_some_and(u8::is_ascii_digit))
}

pub(super) fn arities(list: &Attr) -> Option<&[Attr]> {
    list.as_instance("irdl.variadicity_array")?.param("value")?.as_array()
}

fn names<'a>(arg: &'a Arg) -> &'a [Attr] {
    arg.attr.as_ref().and_then(Attr::as_array).unwrap_or_default()
}

fn print_list(p: &mut Printer, _: Op, args: Shown) {
    let arities = args.get(2).and_then(|arg| arities(arg.attr.as_ref()?)).unwrap_or_default();
    p.text("(").list(names(&args[1]).iter().zip(&args[0].values).enumerate(), |p, (index, (name, &value))| {
        p.text(name.as_str().unwrap_or_default()).text(": ");
        if let Some(arity @ (1 | 2)) = arities.get(index).and_then(Attr::enum_value) {
            p.text(ARITIES[arity as usize]).text(" ");
        }
        p.value(value)
    });
    p.text(")");
}

/// `{"a" = %0}`, or nothing.
fn parse_attributes(p: &mut Parser, args: &mut [Arg]) -> Parsed {
    let mut names = Vec::new();
    if p.at("{") {
        args[0].values = p.delimited("{", "}", |p| {
            names.push(p.attr()?);
            p.expect("=")?;
            p.operand()
        })?;
    }
    args[1].attr = Some(Attr::array(names));
    Ok(())
}

fn print_attributes(p: &mut Printer, _: Op, args: Shown) {
    if !args[0].values.is_empty() {
        let entries = names(&args[1]).iter().zip(&args[0].values);
        p.text("{").list(entries, |p, (name, &value)| p.attr(name).text(" = ").value(value)).text("}");
    }
}
