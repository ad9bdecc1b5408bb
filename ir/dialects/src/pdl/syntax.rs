//! The `custom<>` directives of `pdl`, and the syntax of its type of ranges.

use mlir_core::render::Writer;
use mlir_core::{Attr, Op, Type, TypeKind};
use mlir_syntax::format::{Arg, ArgKind, Directive, Shown};
use mlir_syntax::{Parsed, Parser, Printer};

use super::types::{ATTRIBUTE, OPERATION, TYPE, VALUE, element, range_of};
use super::views::Operation;

pub(super) const DIRECTIVES: &[Directive] = &[
    Directive::new("OperationOpAttributes", &[&[ArgKind::Values, ArgKind::Attr]], parse_attributes, print_attributes),
    Directive::new("ResultsValueType", &[&[ArgKind::Attr, ArgKind::Types]], parse_results_type, print_results_type),
    Directive::new("RangeType", &[&[ArgKind::Types, ArgKind::Types]], parse_range_type, print_range_type),
];

/// A dictionary right after the operands would be read as the attributes to match.
pub(super) fn has_room_for_dictionary(op: Op) -> bool {
    let operation = Operation(op);
    op.discardable_attrs().next().is_none()
        || !operation.attribute_values().is_empty()
        || !operation.type_values().is_empty()
}

/// `{"name" = %attribute, …}`, or nothing.
fn parse_attributes(parser: &mut Parser, args: &mut [Arg]) -> Parsed {
    let [values, names] = args else { return parser.give_up() };
    let mut keys = Vec::new();
    if parser.eat("{") {
        values.values = parser.list(|parser| {
            keys.push(Attr::string(parser.string()?));
            parser.expect("=")?;
            parser.operand()
        })?;
        parser.expect("}")?;
    }
    names.attr = Some(Attr::array(keys));
    Ok(())
}

fn print_attributes(printer: &mut Printer, _: Op, args: Shown) {
    let [values, names] = args else { return };
    if let Some(names @ [_, ..]) = names.attr.as_ref().and_then(Attr::as_array) {
        let entries = names.iter().zip(&values.values);
        printer
            .text(" {")
            .list(entries, |printer, (name, &value)| printer.attr(name).text(" = ").value(value))
            .text("}");
    }
}

/// `-> type` after an index. With none, the op gives all results as a range of values.
fn parse_results_type(parser: &mut Parser, args: &mut [Arg]) -> Parsed {
    let [index, result] = args else { return parser.give_up() };
    let ty = if index.attr.is_some() {
        parser.expect("->")?;
        parser.ty()?
    } else {
        range_of(VALUE.ty([]))
    };
    result.types.push(ty);
    Ok(())
}

fn print_results_type(printer: &mut Printer, _: Op, args: Shown) {
    let [index, result] = args else { return };
    if index.attr.is_some() {
        printer.text(" -> ").types(result.types.iter().copied());
    }
}

/// `: type`, only where there is no argument to show what the range holds.
fn parse_range_type(parser: &mut Parser, args: &mut [Arg]) -> Parsed {
    let [arguments, result] = args else { return parser.give_up() };
    let ty = match arguments.types.first() {
        Some(&first) => range_of(element(first)),
        None => parser.colon_type()?,
    };
    result.types.push(ty);
    Ok(())
}

fn print_range_type(printer: &mut Printer, _: Op, args: Shown) {
    let [arguments, result] = args else { return };
    if arguments.types.is_empty() {
        printer.text(": ").types(result.types.iter().copied());
    }
}

/// `<value>`
pub(super) fn parse_range_element(parser: &mut Parser, params: &mut [Option<Attr>]) -> Parsed {
    parser.expect("<")?;
    let span = parser.span();
    let word = parser.keyword()?;
    match [&ATTRIBUTE, &OPERATION, &TYPE, &VALUE].into_iter().find(|def| def.mnemonic() == word) {
        Some(def) => params[0] = Some(def.ty([]).into()),
        None if word == "range" => return parser.error(span, "element of pdl.range cannot be another range"),
        None => return parser.error(span, format_args!("invalid 'pdl' type: `{word}'")),
    }
    parser.expect(">")
}

pub(super) fn write_range_element(writer: &mut Writer, params: &[Option<Attr>]) {
    if let Some(TypeKind::Dialect(element)) = params[0].as_ref().and_then(Attr::as_type).map(Type::kind) {
        writer.text("<").text(element.def.mnemonic()).text(">");
    }
}
