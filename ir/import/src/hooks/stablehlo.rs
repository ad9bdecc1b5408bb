//! StableHLO. Most of its directives shorten a function type, and take the whole one where they cannot.

use mlir_core::{Attr, Op, Type, TypeKind};
use mlir_syntax::format::ArgKind::{self, Types, Values};
use mlir_syntax::format::{Arg, Directive, Shown};
use mlir_syntax::{Kind, Parsed, Parser, Printer};

const ATTR: ArgKind = ArgKind::Attr;

pub(super) const DIRECTIVES: &[Directive] = &[
    Directive {
        name: "SameOperandsAndResultType",
        signatures: &[&[Types; 2], &[Types; 3], &[Types; 4]],
        parse: |p, args| parse_short(p, args, |short, _| Some(*short.first().filter(|_| short.len() == 1)?)),
        print: |p, _, args| print_short(p, args, 1, |short, _| short.first().copied()),
    },
    Directive {
        name: "SelectOpType",
        signatures: &[&[Types; 4]],
        parse: |p, args| parse_short(p, args, select_type),
        print: |p, _, args| print_short(p, args, 2, select_type),
    },
    Directive {
        name: "ComplexOpType",
        signatures: &[&[Types; 3]],
        parse: |p, args| parse_short(p, args, complex_type),
        print: |p, _, args| print_short(p, args, 1, complex_type),
    },
    Directive {
        name: "VariadicSameOperandsAndResultType",
        signatures: &[&[Values, Types, Types]],
        parse: parse_variadic_same,
        print: print_variadic_same,
    },
    Directive {
        name: "TupleOpType",
        signatures: &[&[Types; 2]],
        parse: |p, args| {
            let tuple = p.ty()?;
            let TypeKind::Tuple(members) = tuple.kind() else { return p.give_up() };
            (args[0].types, args[1].types) = (members[..].into(), [tuple][..].into());
            Ok(())
        },
        print: |p, _, args| _ = p.types(args[1].types.iter().copied()),
    },
    Directive {
        name: "CustomCallTarget",
        signatures: &[&[ATTR]],
        parse: |p, args| p.symbol_name().map(|name| args[0].attr = Some(name)),
        print: |p, _, args| _ = p.list(&args[0].attr, Printer::symbol),
    },
    Directive {
        name: "VariadicOperandWithAttribute",
        signatures: &[&[Values]],
        parse: |p, args| {
            while p.at_kind(Kind::Value) {
                args[0].values.push(p.operand()?);
                p.expect(",")?;
            }
            Ok(())
        },
        print: |p, _, args| {
            _ = p.list(&args[0].values, |p, &value| p.value(value)).text(if args[0].values.is_empty() {
                ""
            } else {
                ","
            })
        },
    },
    Directive { name: "SliceRanges", signatures: &[&[ATTR; 3]], parse: parse_ranges, print: print_ranges },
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
    let all: Option<mlir_core::Types> = if p.at("(") {
        let (inputs, results) = p.function_type()?;
        (inputs.len() + 1 == args.len() && results.len() == 1).then(|| inputs.into_iter().chain(results).collect())
    } else {
        let short = p.types()?;
        (0..args.len()).map(|position| expand(&short, position)).collect()
    };
    let Some(all) = all else { return p.give_up() };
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
