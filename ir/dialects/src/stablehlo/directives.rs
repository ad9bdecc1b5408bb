//! The directives that MHLO shares. Most shorten a function type, and take the whole one where they cannot.

use mlir_core::{Attr, Op, Type, TypeKind};
use mlir_syntax::format::ArgKind::{self, Types, Values};
use mlir_syntax::format::{Arg, Directive, Shown};
use mlir_syntax::{Kind, Parsed, Parser, Printer};

const ATTR: ArgKind = ArgKind::Attr;

pub const DIRECTIVES: &[Directive] = &[
    Directive::new(
        "SameOperandsAndResultType",
        &[&[Types; 2], &[Types; 3], &[Types; 4]],
        |p, args| parse_short(p, args, |short, _| Some(*short.first().filter(|_| short.len() == 1)?)),
        |p, _, args| print_short(p, args, 1, |short, _| short.first().copied()),
    ),
    Directive::new(
        "SelectOpType",
        &[&[Types; 4]],
        |p, args| parse_short(p, args, select_type),
        |p, _, args| print_short(p, args, 2, select_type),
    ),
    Directive::new(
        "ComplexOpType",
        &[&[Types; 3]],
        |p, args| parse_short(p, args, complex_type),
        |p, _, args| print_short(p, args, 1, complex_type),
    ),
    Directive::new(
        "VariadicSameOperandsAndResultType",
        &[&[Values, Types, Types]],
        parse_variadic_same,
        print_variadic_same,
    ),
    Directive::new(
        "TupleOpType",
        &[&[Types; 2]],
        |p, args| {
            let tuple = p.ty()?;
            let TypeKind::Tuple(members) = tuple.kind() else { return p.error(p.name_span(), "expected tuple type") };
            (args[0].types, args[1].types) = (members[..].into(), [tuple][..].into());
            Ok(())
        },
        |p, _, args| _ = p.types(args[1].types.iter().copied()),
    ),
    Directive::new(
        "CustomCallTarget",
        &[&[ATTR]],
        |p, args| p.symbol_name().map(|name| args[0].attr = Some(name)),
        |p, _, args| _ = p.list(&args[0].attr, Printer::symbol),
    ),
    Directive::new(
        "VariadicOperandWithAttribute",
        &[&[Values]],
        |p, args| {
            while p.at_kind(Kind::Value) {
                args[0].values.push(p.operand()?);
                p.expect(",")?;
            }
            Ok(())
        },
        |p, _, args| {
            _ = p.list(&args[0].values, |p, &value| p.value(value)).text(if args[0].values.is_empty() {
                ""
            } else {
                ","
            })
        },
    ),
    Directive::new(
        "PairwiseOpType",
        &[&[Types; 2]],
        |p, args| p.types().map(|types| (args[0].types, args[1].types) = (types.clone(), types)),
        |p, _, args| _ = p.types(args[0].types.iter().copied()),
    ),
    Directive::new("ExponentMantissa", &[&[ATTR; 2]], parse_float_format, |p, _, args| {
        _ = p
            .text("e")
            .list(&args[0].attr, Printer::attr_without_type)
            .text("m")
            .list(&args[1].attr, Printer::attr_without_type)
    }),
    Directive::new("SliceRanges", &[&[ATTR; 3]], parse_ranges, print_ranges),
];

/// The type at a position among the operands and the result, given those that are written.
type Expand = fn(&[Type], usize) -> Option<Type>;

fn select_type(short: &[Type], position: usize) -> Option<Type> {
    let [predicate, values] = *short else { return None };
    Some(if position == 0 { predicate } else { values })
}

fn complex_type(short: &[Type], position: usize) -> Option<Type> {
    let [result] = *short else { return None };
    let TypeKind::Complex(part) = result.element().kind() else { return None };
    Some(if position == 2 { result } else { result.with_element(*part) })
}

fn parse_short(p: &mut Parser, args: &mut [Arg], expand: Expand) -> Parsed {
    let (start, short) = (p.token().start, p.types()?);
    let all: Option<mlir_core::Types> = match short[0].signature() {
        Some((inputs, &[result])) if short.len() == 1 && inputs.len() + 1 == args.len() => {
            Some(inputs.iter().copied().chain([result]).collect())
        }
        Some(_) => None,
        None => (0..args.len()).map(|position| expand(&short, position)).collect(),
    };
    let Some(all) = all else {
        let message = format!("expected the type of {} operands and one result, or its short form", args.len() - 1);
        return p.error(p.since(start), message);
    };
    args.iter_mut().zip(all).for_each(|(arg, ty)| arg.types.push(ty));
    Ok(())
}

/// The short form is the result's type, after the first operand's if `count` is two.
fn print_short(p: &mut Printer, args: Shown, count: usize, expand: Expand) {
    let all: mlir_core::Types = args.iter().flat_map(|arg| arg.types.iter().copied()).collect();
    let Some((&result, inputs)) = all.split_last() else { return };
    let short = &[all[0], result][2 - count..];
    if all.iter().enumerate().all(|(position, &ty)| expand(short, position) == Some(ty)) {
        p.types(short.iter().copied());
    } else {
        p.function_type(inputs.iter().copied(), [result]);
    }
}

fn parse_variadic_same(p: &mut Parser, args: &mut [Arg]) -> Parsed {
    (args[1].types, args[2].types) = if p.at("(") {
        p.function_type()?
    } else {
        let ty = p.ty()?;
        (mlir_core::Types::from_elem(ty, args[0].values.len()), [ty][..].into())
    };
    Ok(())
}

fn print_variadic_same(p: &mut Printer, _: Op, args: Shown) {
    let (inputs, results) = (args[1].types.iter().copied(), args[2].types.iter().copied());
    if inputs.clone().all(|input| args[2].types[..] == [input]) {
        p.types(results)
    } else {
        p.function_type(inputs, results)
    };
}

/// `[start:limit, start:limit:stride]`
fn parse_ranges(p: &mut Parser, args: &mut [Arg]) -> Parsed {
    let ranges: Vec<[i64; 3]> = p.delimited("[", "]", |p| {
        let start = p.integer()?;
        p.expect(":")?;
        Ok([start, p.integer()?, if p.eat(":") { p.integer()? } else { 1 }])
    })?;
    for (column, arg) in args.iter_mut().enumerate() {
        arg.attr = Some(Attr::i64_array(ranges.iter().map(|range| range[column])));
    }
    Ok(())
}

fn print_ranges(p: &mut Printer, _: Op, args: Shown) {
    let [starts, limits, strides] =
        [0, 1, 2].map(|column| args[column].attr.as_ref().and_then(Attr::to_i64s).unwrap_or_default());
    p.text("[").list(starts.iter().zip(&limits).zip(&strides), |p, ((&start, &limit), &stride)| {
        p.number(start).text(":").number(limit);
        if stride == 1 { p } else { p.text(":").number(stride) }
    });
    p.text("]");
}

/// `e5m10`
fn parse_float_format(p: &mut Parser, args: &mut [Arg]) -> Parsed {
    let (span, word) = (p.span(), p.keyword()?);
    let widths = word.strip_prefix('e').and_then(|rest| rest.split_once('m'));
    let Some((Ok(exponent), Ok(mantissa))) = widths.map(|(e, m)| (e.parse::<i32>(), m.parse::<i32>())) else {
        return p.error(span, format_args!("expected exponent mantissa in format e#m#, saw {word}"));
    };
    (args[0].attr, args[1].attr) = (Some(Attr::int(Type::I32, exponent)), Some(Attr::int(Type::I32, mantissa)));
    Ok(())
}
