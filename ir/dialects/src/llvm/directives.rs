//! The `custom<>` directives of `llvm`, for its built-in ops and for those that come from the headers.

use mlir_core::{Attr, AttrKind, Dense, Int, Op, Scalar, Type};
use mlir_syntax::format::ArgKind::{self, Successors, Types, Values};
use mlir_syntax::format::{Arg, Directive, Shown};
use mlir_syntax::{Kind, Parsed, Parser, Printer};

use super::attributes::{LINKAGE, LINKAGES, OVERFLOWS, POINTER_WRAPS, case, eat_case};
use super::elements::{element_at, shuffled};
use super::types::is_vector;

const ATTR: ArgKind = ArgKind::Attr;

/// In `rawConstantIndices`, it stands for the next operand.
pub(super) const DYNAMIC_INDEX: i32 = i32::MIN;

pub const DIRECTIVES: &[Directive] = &[
    Directive::new("GEPIndices", &[&[Values, ATTR]], parse_indices, print_indices),
    Directive::new("GEPNoWrapFlags", &[&[ATTR]], parse_wrap_flags, print_wrap_flags),
    Directive::new("OverflowFlags", &[&[ATTR]], parse_overflow, print_overflow),
    Directive::new("LLVMLinkage", &[&[ATTR]], parse_linkage, print_linkage),
    Directive::new("InsertExtractValueElementType", &[&[Types, Types, ATTR]], infer_element, |_, _, _| {}),
    Directive::new("ShuffleType", &[&[Types, Types, ATTR]], infer_shuffled, |_, _, _| {}),
    Directive::new("SwitchOpCases", &[&[Types, ATTR, Successors, Values, Types]], parse_cases, print_cases),
    Directive::new(
        "IndirectBrOpSucessors",
        &[&[Types, Successors, Values, Types]],
        |p, args| p.delimited("[", "]", |p| parse_destination(p, &mut args[1..])),
        |p, _, args| {
            print_destinations(p, &args[1..], |_, _| {});
        },
    ),
    Directive::new("OpBundles", &[&[Values, Types, ATTR]], parse_bundles, |p, _, args| print_bundles(p, args)),
];

fn enum_value(arg: &Arg) -> u64 {
    arg.attr.as_ref().and_then(Attr::enum_value).unwrap_or(0)
}

/// `%i, 1, %j`
fn parse_indices(p: &mut Parser, args: &mut [Arg]) -> Parsed {
    let indices: Vec<i64> = p.list(|p| {
        if p.at_kind(Kind::Value) || !p.at_integer() {
            return p.operand().map(|index| args[0].values.push(index)).map(|()| DYNAMIC_INDEX.into());
        }
        let (span, index) = (p.span(), p.integer()?);
        if i32::try_from(index).is_ok() { Ok(index) } else { p.error(span, "integer value too large") }
    })?;
    args[1].attr = Some(Attr::i32_array(indices));
    Ok(())
}

fn print_indices(p: &mut Printer, _: Op, args: Shown) {
    let (mut values, indices) = (args[0].values.iter().copied(), args[1].attr.as_ref().and_then(Attr::as_i32s));
    p.list(indices.into_iter().flatten(), |p, index| {
        if index == DYNAMIC_INDEX { p.values(values.next()) } else { p.number(index) }
    });
}

/// `inbounds|nuw`, or nothing.
fn parse_wrap_flags(p: &mut Parser, args: &mut [Arg]) -> Parsed {
    if p.at_kind(Kind::Word) {
        args[0].attr = Some(POINTER_WRAPS.attr(p.enum_value(&POINTER_WRAPS)?));
    }
    Ok(())
}

fn print_wrap_flags(p: &mut Printer, _: Op, args: Shown) {
    p.text(&POINTER_WRAPS.spell(enum_value(&args[0])));
}

/// `overflow<nsw, nuw>`, or nothing.
fn parse_overflow(p: &mut Parser, args: &mut [Arg]) -> Parsed {
    if p.eat("overflow") {
        args[0].attr = Some(OVERFLOWS.attr(p.enclosed("<", ">", |p| p.enum_value(&OVERFLOWS))?));
    }
    Ok(())
}

fn print_overflow(p: &mut Printer, _: Op, args: Shown) {
    if let flags @ 1.. = enum_value(&args[0]) {
        p.text(" overflow<").text(&OVERFLOWS.spell(flags)).text(">");
    }
}

fn parse_linkage(p: &mut Parser, args: &mut [Arg]) -> Parsed {
    args[0].attr = Some(case(&LINKAGE, eat_case(p, &LINKAGES)));
    Ok(())
}

fn print_linkage(p: &mut Printer, _: Op, args: Shown) {
    p.text(&LINKAGES.spell(enum_value(&args[0])));
}

fn infer_element(p: &mut Parser, args: &mut [Arg]) -> Parsed {
    let position = args[2].attr.as_ref().and_then(Attr::as_i64_array).unwrap_or_default();
    match args[1].types.first().map(|&container| element_at(container, position)) {
        // What it holds may name a struct around it, and so means nothing by itself.
        Some(Ok(element)) if !element.contents().inexact => args[0].types.push(element),
        Some(Err(message)) if !args[1].types[0].contents().inexact => return p.error(p.name_span(), message),
        _ => return p.give_up(),
    }
    Ok(())
}

fn infer_shuffled(p: &mut Parser, args: &mut [Arg]) -> Parsed {
    let (Some(&source), Some(mask)) = (args[0].types.first(), args[2].attr.as_ref().and_then(Attr::as_i32s)) else {
        return p.give_up();
    };
    if !is_vector(source) && !source.contents().inexact {
        return p.error(p.name_span(), "expected an LLVM compatible vector type");
    }
    args[1].types.push(shuffled(source, mask.len()));
    Ok(())
}

/// Adds typed operands as one more group of the values and the types.
fn add_group(p: &mut Parser, args: &mut [Arg], values: &[mlir_core::ValueId]) {
    args[0].values.extend_from_slice(values);
    args[1].types.extend(values.iter().map(|&value| p.ir().value(value).ty()));
    args[..2].iter_mut().for_each(|arg| arg.groups.push(values.len()));
}

/// Prints one group of the values and the types as `%a, %b : i32, f32`.
fn print_group<'a, 'p>(p: &'a mut Printer<'p>, args: Shown, group: usize) -> &'a mut Printer<'p> {
    let start: usize = args[0].groups.iter().take(group).sum();
    match args[0].value_groups().nth(group).unwrap_or_default() {
        [] => p,
        values => {
            let types = args[1].types.iter().copied().skip(start).take(values.len());
            p.values(values.iter().copied()).text(" : ").types(types)
        }
    }
}

/// `^block(%a : i32)`, into the successors, the values and the types.
fn parse_destination(p: &mut Parser, args: &mut [Arg]) -> Parsed {
    let (block, values) = p.successor_and_operands()?;
    args[0].successors.push(block);
    add_group(p, &mut args[1..], &values);
    Ok(())
}

/// Brackets around a line for each, which begins with its label.
fn print_destinations(p: &mut Printer, args: Shown, label: impl Fn(&mut Printer, usize)) {
    p.text("[");
    for (index, &block) in args[0].successors.iter().enumerate() {
        label(p.text(if index == 0 { "" } else { "," }).newline(), index);
        p.successor(block);
        if args[1].groups.get(index).is_some_and(|&size| size > 0) {
            print_group(p.text("("), &args[1..], index).text(")");
        }
    }
    p.newline().text("]");
}

/// `[1: ^a, 2: ^b(%x : i32)]`
fn parse_cases(p: &mut Parser, args: &mut [Arg]) -> Parsed {
    let ty = args[0].types.first().copied().unwrap_or(Type::UNKNOWN);
    let values: Vec<Scalar> = p.delimited("[", "]", |p| {
        let value = Int::wrap(ty.width().unwrap_or(64), p.integer()?);
        p.expect(":").and_then(|()| parse_destination(p, &mut args[2..])).map(|()| Scalar::Int(value))
    })?;
    if !values.is_empty() && ty.is_integer() {
        let all = Dense::from_scalars(Type::vector(&[values.len() as i64], ty), values);
        args[1].attr = Some(Attr::new(AttrKind::Dense(all)));
    }
    Ok(())
}

fn print_cases(p: &mut Printer, _: Op, args: Shown) {
    print_destinations(p, &args[2..], |p, index| {
        let value = args[1].attr.as_ref().and_then(Attr::as_dense).map(|values| values.get(index));
        p.text("  ")
            .list(value.as_ref().and_then(Scalar::as_int), |p, value| p.text(&value.signed().to_string()))
            .text(": ");
    });
}

/// `["tag"(%a : i32), "other"()]`, or nothing, into the values, the types and the tags.
pub(super) fn parse_bundles(p: &mut Parser, args: &mut [Arg]) -> Parsed {
    if p.at("[") {
        let tags: Vec<Attr> = p.delimited("[", "]", |p| {
            let (tag, values) = (Attr::string(p.string()?), p.enclosed("(", ")", Parser::typed_operands)?);
            add_group(p, args, &values);
            Ok(tag)
        })?;
        args[2].attr = (!tags.is_empty()).then(|| Attr::array(tags));
    }
    Ok(())
}

pub(super) fn print_bundles(p: &mut Printer, args: Shown) {
    if let Some(tags @ [_, ..]) = args[2].attr.as_ref().and_then(Attr::as_array) {
        p.text("[")
            .list(tags.iter().enumerate(), |p, (index, tag)| print_group(p.attr(tag).text("("), args, index).text(")"));
        p.text("]");
    }
}
