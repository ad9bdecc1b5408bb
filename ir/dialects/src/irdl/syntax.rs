//! The lists and bodies in IRDL's syntax.

use mlir_core::{Attr, Op, Type};
use mlir_syntax::format::{Arg, ArgKind, Directive, Shown};
use mlir_syntax::{Parsed, Parser, Printer};

use super::attributes::{ARITIES, VARIADICITIES, VARIADICITY, arities};
use super::views::Definition;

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
fn parse_body(parser: &mut Parser, args: &mut [Arg]) -> Parsed {
    let body = if parser.at_region() { parser.region(&[])? } else { parser.empty_region() };
    if parser.ir().region(body).is_empty() {
        parser.ir().append_block(body);
    }
    args[0].regions.push(body);
    Ok(())
}

fn print_body(printer: &mut Printer, op: Op, _: Shown) {
    let body = Definition(op).body();
    if body.ops().next().is_some() {
        printer.whole_region(body);
    }
}

/// `(a: %0, b: optional %1)`. Only with a third argument does it take variadicities.
fn parse_list(parser: &mut Parser, args: &mut [Arg]) -> Parsed {
    let [values, names, variadicities @ ..] = args else { return parser.give_up() };
    let mut keywords = Vec::new();
    let mut arities = Vec::new();
    values.values = parser.delimited("(", ")", |parser| {
        keywords.push(Attr::string(parser.keyword()?));
        parser.expect(":")?;
        let arity = if variadicities.is_empty() { None } else { parser.eat_one_of(ARITIES) };
        arities.push(VARIADICITY.attr([Attr::int(Type::I32, arity.unwrap_or(0))]));
        parser.operand()
    })?;
    names.attr = Some(Attr::array(keywords));
    if let [variadicities] = variadicities {
        variadicities.attr = Some(VARIADICITIES.attr([Attr::array(arities)]));
    }
    Ok(())
}

/// A name may start with a digit, but the syntax has only keywords.
pub(super) fn has_keyword_names(op: Op) -> bool {
    let names = op.attr("names").and_then(Attr::as_array).unwrap_or_default();
    !names.iter().filter_map(Attr::as_bytes).any(|name| name.first().is_some_and(u8::is_ascii_digit))
}

fn items<'a>(arg: &'a Arg) -> &'a [Attr] {
    arg.attr.as_ref().and_then(Attr::as_array).unwrap_or_default()
}

fn print_list(printer: &mut Printer, _: Op, args: Shown) {
    let [values, names, variadicities @ ..] = args else { return };
    let arities = variadicities.first().and_then(|arg| arities(arg.attr.as_ref()?)).unwrap_or_default();
    printer.text("(").list(items(names).iter().zip(&values.values).enumerate(), |printer, (index, (name, &value))| {
        printer.text(name.as_str().unwrap_or_default()).text(": ");
        if let Some(arity @ (1 | 2)) = arities.get(index).and_then(Attr::enum_value) {
            printer.text(ARITIES[arity as usize]).text(" ");
        }
        printer.value(value)
    });
    printer.text(")");
}

/// `{"a" = %0}`, or nothing.
fn parse_attributes(parser: &mut Parser, args: &mut [Arg]) -> Parsed {
    let [values, names] = args else { return parser.give_up() };
    let mut keys = Vec::new();
    if parser.at("{") {
        values.values = parser.delimited("{", "}", |parser| {
            keys.push(parser.attr()?);
            parser.expect("=")?;
            parser.operand()
        })?;
    }
    names.attr = Some(Attr::array(keys));
    Ok(())
}

fn print_attributes(printer: &mut Printer, _: Op, args: Shown) {
    let [values, names] = args else { return };
    if !values.values.is_empty() {
        let entries = items(names).iter().zip(&values.values);
        printer
            .text("{")
            .list(entries, |printer, (name, &value)| printer.attr(name).text(" = ").value(value))
            .text("}");
    }
}
