//! The `custom<>` directives of `llvm`, for its built-in ops and for those that come from the headers.
//!
//! A directive attaches only where its arguments fit its signature, so each can take them apart by a slice pattern.

use mlir_core::{Attr, Int, Op, Scalar, Type, ValueId};
use mlir_syntax::format::ArgKind::{self, Successors, Types, Values};
use mlir_syntax::format::{Arg, Directive, Shown};
use mlir_syntax::{Kind, Parsed, Parser, Printer};

use super::eat_case;
use crate::cf::{case_values_attr, parse_case_value};
use crate::llvm::attributes::{DYNAMIC_INDEX, LINKAGE, LINKAGES, OVERFLOWS, POINTER_WRAPS, case};
use crate::llvm::types::{element_at, is_vector, shuffled};
use crate::llvm::views::Shuffle;

const ATTR: ArgKind = ArgKind::Attr;

pub const DIRECTIVES: &[Directive] = &[
    Directive::new("GEPIndices", &[&[Values, ATTR]], parse_indices, print_indices),
    Directive::new("GEPNoWrapFlags", &[&[ATTR]], parse_wrap_flags, print_wrap_flags),
    Directive::new("OverflowFlags", &[&[ATTR]], parse_overflow, print_overflow),
    Directive::new("LLVMLinkage", &[&[ATTR]], parse_linkage, print_linkage),
    Directive::new("InsertExtractValueElementType", &[&[Types, Types, ATTR]], infer_element, |_, _, _| {}),
    Directive::new("ShuffleType", &[&[Types, Types, ATTR]], infer_shuffled, |_, _, _| {}),
    Directive::new("SwitchOpCases", &[&[Types, ATTR, Successors, Values, Types]], parse_cases, print_cases),
    Directive::new("IndirectBrOpSucessors", &[&[Types, Successors, Values, Types]], parse_targets, print_targets),
    Directive::new("OpBundles", &[&[Values, Types, ATTR]], parse_bundles, |printer, _, args| {
        print_bundles(printer, args)
    }),
];

/// The value of a directive's one argument, which is an enum.
fn enum_value(args: Shown) -> u64 {
    args.first().and_then(|arg| arg.attr.as_ref()?.enum_value()).unwrap_or(0)
}

/// `%i, 1, %j`
fn parse_indices(parser: &mut Parser, args: &mut [Arg]) -> Parsed {
    let [dynamic, raw] = args else { return parser.give_up() };
    let indices: Vec<i64> = parser.list(|parser| {
        if parser.at_kind(Kind::Value) || !parser.at_integer() {
            dynamic.values.push(parser.operand()?);
            return Ok(DYNAMIC_INDEX.into());
        }
        let span = parser.span();
        let index = parser.integer()?;
        if i32::try_from(index).is_ok() { Ok(index) } else { parser.error(span, "integer value too large") }
    })?;
    raw.attr = Some(Attr::i32_array(indices));
    Ok(())
}

fn print_indices(printer: &mut Printer, _: Op, args: Shown) {
    let [dynamic, raw] = args else { return };
    let Some(indices) = raw.attr.as_ref().and_then(Attr::as_i32s) else { return };
    let mut values = dynamic.values.iter().copied();
    printer.list(
        indices,
        |printer, index| {
            if index == DYNAMIC_INDEX { printer.values(values.next()) } else { printer.number(index) }
        },
    );
}

/// `inbounds|nuw`, or nothing.
fn parse_wrap_flags(parser: &mut Parser, args: &mut [Arg]) -> Parsed {
    let [flags] = args else { return parser.give_up() };
    if parser.at_kind(Kind::Word) {
        flags.attr = Some(POINTER_WRAPS.attr(parser.enum_value(&POINTER_WRAPS)?));
    }
    Ok(())
}

fn print_wrap_flags(printer: &mut Printer, _: Op, args: Shown) {
    printer.text(&POINTER_WRAPS.spell(enum_value(args)));
}

/// `overflow<nsw, nuw>`, or nothing.
fn parse_overflow(parser: &mut Parser, args: &mut [Arg]) -> Parsed {
    let [flags] = args else { return parser.give_up() };
    if parser.eat("overflow") {
        let bits = parser.enclosed("<", ">", |parser| parser.enum_value(&OVERFLOWS))?;
        flags.attr = Some(OVERFLOWS.attr(bits));
    }
    Ok(())
}

fn print_overflow(printer: &mut Printer, _: Op, args: Shown) {
    let flags = enum_value(args);
    if flags != 0 {
        printer.text(" overflow<").text(&OVERFLOWS.spell(flags)).text(">");
    }
}

fn parse_linkage(parser: &mut Parser, args: &mut [Arg]) -> Parsed {
    let [linkage] = args else { return parser.give_up() };
    linkage.attr = Some(case(&LINKAGE, eat_case(parser, &LINKAGES)));
    Ok(())
}

fn print_linkage(printer: &mut Printer, _: Op, args: Shown) {
    printer.text(&LINKAGES.spell(enum_value(args)));
}

/// Reads nothing: the type of a part follows from its container's and its position.
fn infer_element(parser: &mut Parser, args: &mut [Arg]) -> Parsed {
    let [part, container, position] = args else { return parser.give_up() };
    let Some(&container) = container.types.first() else { return parser.give_up() };
    let position = position.attr.as_ref().and_then(Attr::as_i64_array).unwrap_or_default();
    match element_at(container, position) {
        // What it holds may name a struct around it, and so means nothing by itself.
        Ok(element) if !element.contents().inexact => part.types.push(element),
        Err(message) if !container.contents().inexact => return parser.error(parser.name_span(), message),
        _ => return parser.give_up(),
    }
    Ok(())
}

/// Reads nothing: the type of a shuffle follows from its source's and the length of its mask.
fn infer_shuffled(parser: &mut Parser, args: &mut [Arg]) -> Parsed {
    let [source, result, mask] = args else { return parser.give_up() };
    let Some(&source) = source.types.first() else { return parser.give_up() };
    let Some(mask) = mask.attr.as_ref().and_then(Attr::as_i32s) else { return parser.give_up() };
    if !is_vector(source) && !source.contents().inexact {
        return parser.error(parser.name_span(), "expected an LLVM compatible vector type");
    }
    result.types.push(shuffled(source, mask.len()));
    Ok(())
}

/// The syntax leaves a shuffle's type out, and MLIR does not verify it.
pub(in crate::llvm) fn has_inferred_lanes(op: Op) -> bool {
    let shuffle = Shuffle(op);
    shuffle.mask().is_some_and(|mask| shuffled(shuffle.v1().ty(), mask.len()) == op.result_type())
}

/// Adds typed operands as one more group of the values and the types.
fn add_group(parser: &mut Parser, group: &[ValueId], values: &mut Arg, types: &mut Arg) {
    values.values.extend_from_slice(group);
    values.groups.push(group.len());
    types.types.extend(group.iter().map(|&value| parser.ir().value(value).ty()));
    types.groups.push(group.len());
}

/// Prints one group of the values and the types as `%a, %b : i32, f32`.
fn print_group(printer: &mut Printer, index: usize, values: &Arg, types: &Arg) {
    let group = values.value_groups().nth(index).unwrap_or_default();
    if group.is_empty() {
        return;
    }
    let start: usize = values.groups.iter().take(index).sum();
    let group_types = types.types.iter().copied().skip(start).take(group.len());
    printer.values(group.iter().copied()).text(" : ").types(group_types);
}

/// `^block(%a : i32)`
fn parse_destination(parser: &mut Parser, destinations: &mut [Arg]) -> Parsed {
    let [blocks, values, types] = destinations else { return parser.give_up() };
    let (block, passed) = parser.successor_and_operands()?;
    blocks.successors.push(block);
    add_group(parser, &passed, values, types);
    Ok(())
}

/// Brackets around a line for each, which begins with its label.
fn print_destinations(printer: &mut Printer, destinations: Shown, print_label: impl Fn(&mut Printer, usize)) {
    let [blocks, values, types] = destinations else { return };
    printer.text("[");
    for (index, &block) in blocks.successors.iter().enumerate() {
        if index > 0 {
            printer.text(",");
        }
        printer.newline();
        print_label(printer, index);
        printer.successor(block);
        if values.groups.get(index).is_some_and(|&size| size > 0) {
            printer.text("(");
            print_group(printer, index, values, types);
            printer.text(")");
        }
    }
    printer.newline().text("]");
}

/// `[^a, ^b(%x : i32)]`
fn parse_targets(parser: &mut Parser, args: &mut [Arg]) -> Parsed {
    let [_address, destinations @ ..] = args else { return parser.give_up() };
    parser.delimited("[", "]", |parser| parse_destination(parser, destinations))
}

fn print_targets(printer: &mut Printer, _: Op, args: Shown) {
    let [_address, destinations @ ..] = args else { return };
    print_destinations(printer, destinations, |_, _| {});
}

/// `[1: ^a, 2: ^b(%x : i32)]`
fn parse_cases(parser: &mut Parser, args: &mut [Arg]) -> Parsed {
    let [flag, case_values, destinations @ ..] = args else { return parser.give_up() };
    let ty = flag.types.first().copied().unwrap_or(Type::UNKNOWN);
    let values: Vec<Int> = parser.delimited("[", "]", |parser| {
        let value = parse_case_value(parser, ty)?;
        parser.expect(":")?;
        parse_destination(parser, destinations)?;
        Ok(value)
    })?;
    case_values.attr = case_values_attr(ty, values);
    Ok(())
}

fn print_cases(printer: &mut Printer, _: Op, args: Shown) {
    let [_flag, case_values, destinations @ ..] = args else { return };
    let values = case_values.attr.as_ref().and_then(Attr::as_dense);
    print_destinations(printer, destinations, |printer, index| {
        printer.text("  ");
        if let Some(Scalar::Int(value)) = values.map(|values| values.get(index)) {
            printer.text(&value.signed().to_string());
        }
        printer.text(": ");
    });
}

/// `["tag"(%a : i32), "other"()]`, or nothing.
pub(super) fn parse_bundles(parser: &mut Parser, args: &mut [Arg]) -> Parsed {
    let [values, types, tags] = args else { return parser.give_up() };
    if !parser.at("[") {
        return Ok(());
    }
    let written: Vec<Attr> = parser.delimited("[", "]", |parser| {
        let tag = Attr::string(parser.string()?);
        let group = parser.enclosed("(", ")", Parser::typed_operands)?;
        add_group(parser, &group, values, types);
        Ok(tag)
    })?;
    if !written.is_empty() {
        tags.attr = Some(Attr::array(written));
    }
    Ok(())
}

pub(super) fn print_bundles(printer: &mut Printer, args: Shown) {
    let [values, types, tags] = args else { return };
    let tags = tags.attr.as_ref().and_then(Attr::as_array).unwrap_or_default();
    if tags.is_empty() {
        return;
    }
    printer.text("[");
    printer.list(tags.iter().enumerate(), |printer, (index, tag)| {
        printer.attr(tag).text("(");
        print_group(printer, index, values, types);
        printer.text(")")
    });
    printer.text("]");
}
