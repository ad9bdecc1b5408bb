//! The syntax of `linalg`. Here are that of `generic` and `yield`, and the `ins(…) outs(…)` that structured ops share.

mod body;
mod named;
mod shaping;

use mlir_core::{Attr, Name, NamedAttr, NewOp, Op};
use mlir_syntax::{ArgumentNames, Parsed, Parser, Printer, RegionStyle, ResultNames};
use smallvec::SmallVec;

pub(super) use self::body::{has_implied_body, has_passing_body};
pub(super) use self::named::{named, parse_elementwise, parse_product, print_elementwise, print_product};
pub(super) use self::shaping::{parse_map, parse_rearranging, parse_reduce, print_head, print_map, print_reduce};
use super::attributes::{iterator_type_named, name_of_iterator_type};
use super::views::Structured;
use crate::common::destination::{init_range, inits};

/// The attributes in the first dictionary of a `linalg.generic`.
const GENERIC_ATTRS: [Name; 4] = ["doc", "indexing_maps", "iterator_types", "library_call"];

/// Calls the inputs' elements `%in`, and those of the destinations `init_name`.
pub(super) fn argument_names(init_name: Name) -> ArgumentNames {
    ArgumentNames::new(move |op, body, name| {
        let input_count = init_range(op).start;
        for (index, arg) in body.args().enumerate() {
            name(arg, if index < input_count { "in" } else { init_name });
        }
    })
}

/// Names the first result. An op on memrefs has none.
pub(super) fn result_name(stem: Name) -> ResultNames {
    ResultNames::new(move |op, name| {
        if let Some(result) = op.results().next() {
            name(result, stem);
        }
    })
}

struct OperandCounts {
    inputs: usize,
    outputs: usize,
}

/// `<{…}> {…} ins(…) outs(…)`, each of which may be left out.
fn parse_operands(parser: &mut Parser, op: &mut NewOp) -> Parsed<OperandCounts> {
    parser.prop_dict(op)?;
    parser.attr_dict(op)?;
    let inputs = parse_operand_group(parser, op, "ins")?;
    let outputs = parse_operand_group(parser, op, "outs")?;
    Ok(OperandCounts { inputs, outputs })
}

/// `keyword(%a, %b : type, type)`, or nothing. Returns how many operands there are.
fn parse_operand_group(parser: &mut Parser, op: &mut NewOp, keyword: &str) -> Parsed<usize> {
    if !parser.eat(keyword) {
        return Ok(0);
    }
    parser.expect("(")?;
    let operands = parser.operands()?;
    parser.expect(":")?;
    let types = parser.types()?;
    parser.expect(")")?;
    parser.resolve(op, &operands, &types)?;
    Ok(operands.len())
}

fn print_operands(printer: &mut Printer, op: Op) {
    let inputs = Structured(op).inputs();
    if !inputs.is_empty() {
        printer.text(" ins(").typed_values(inputs).text(")");
    }
    let outputs = inits(op);
    if !outputs.is_empty() {
        printer.text(" outs(").typed_values(outputs).text(")");
    }
}

/// `{indexing_maps = […], iterator_types = ["parallel"]} ins(…) outs(…) attrs = {…} { … } -> types`
pub(super) fn parse_generic(parser: &mut Parser, op: &mut NewOp) -> Parsed {
    parse_generic_attrs(parser, op)?;
    let counts = parse_operands(parser, op)?;
    op.set_segments([counts.inputs, counts.outputs]);
    if parser.eat("attrs") {
        parser.expect("=")?;
        parser.attr_dict(op)?;
    }
    op.regions.push(parser.region_ending_with(&[], None)?);
    op.results = parser.arrow_types()?;
    Ok(())
}

/// The first dictionary, or an alias of it. It has strings where the op holds `#linalg.iterator_type`s.
fn parse_generic_attrs(parser: &mut Parser, op: &mut NewOp) -> Parsed {
    let start = parser.token().start;
    if parser.at("{") {
        parser.attr_dict(op)?;
    } else {
        let aliased = parser.attr()?;
        let Some(entries) = aliased.as_dictionary() else {
            return parser.error(parser.since(start), "invalid kind of attribute specified");
        };
        op.attrs.extend(entries.iter().cloned());
    }

    let Some(names) = op.attr("iterator_types").and_then(Attr::as_array) else {
        return parser.error(parser.since(start), "expected \"iterator_types\" array attribute");
    };
    if let Some(unknown) = names.iter().find(|name| iterator_type_named(name).is_none()) {
        let name = unknown.as_str().map_or_else(|| unknown.to_string(), str::to_owned);
        return parser.error(parser.since(start), format_args!("unexpected iterator_type ({name})"));
    }
    let iterator_types = Attr::array(names.iter().filter_map(iterator_type_named).cloned());
    op.set("iterator_types", iterator_types);
    Ok(())
}

pub(super) fn print_generic(printer: &mut Printer, op: Op) {
    let mut shown: SmallVec<[NamedAttr; 4]> = SmallVec::new();
    for (name, value) in op.attrs() {
        if *name == "iterator_types"
            && let Some(iterator_types) = value.as_array()
        {
            shown.push((name, Attr::array(iterator_types.iter().filter_map(name_of_iterator_type))));
        } else if GENERIC_ATTRS.contains(name) {
            shown.push((name, value.clone()));
        }
    }
    printer.dictionary(" ", &shown);
    print_operands(printer, op);
    printer.dictionary(" attrs =  ", op.discardable_attrs());
    printer.text(" ").styled_region(Structured(op).body(), RegionStyle::BODY_AND_ARGUMENTS);
    printer.arrow_types(op.results().types());
}

/// `%a, %b {…} : type, type`
pub(super) fn parse_yield(parser: &mut Parser, op: &mut NewOp) -> Parsed {
    let operands = parser.operands()?;
    parser.attr_dict(op)?;
    if operands.is_empty() {
        return Ok(());
    }
    parser.expect(":")?;
    let types = parser.types()?;
    parser.resolve(op, &operands, &types)
}

pub(super) fn print_yield(printer: &mut Printer, op: Op) {
    if op.operands().is_empty() {
        printer.attr_dict(op, &[]);
    } else {
        printer.text(" ").values(op.operands()).attr_dict(op, &[]).text(" : ").types(op.operands().types());
    }
}
