//! The directives that MHLO shares. Most shorten a function type, and take the whole one where they cannot.

use mlir_core::{Attr, Op, Type, TypeKind, Types};
use mlir_syntax::format::{Arg, ArgKind, Directive, Shown};
use mlir_syntax::{Kind, Parsed, Parser, Printer};

const ATTR: ArgKind = ArgKind::Attr;
const TYPES: ArgKind = ArgKind::Types;
const VALUES: ArgKind = ArgKind::Values;

pub const DIRECTIVES: &[Directive] = &[
    Directive::new(
        "SameOperandsAndResultType",
        &[&[TYPES; 2], &[TYPES; 3], &[TYPES; 4]],
        |parser, args| parse_short(parser, args, ShortForm::Same),
        |printer, _, args| print_short(printer, args, ShortForm::Same),
    ),
    Directive::new(
        "SelectOpType",
        &[&[TYPES; 4]],
        |parser, args| parse_short(parser, args, ShortForm::Select),
        |printer, _, args| print_short(printer, args, ShortForm::Select),
    ),
    Directive::new(
        "ComplexOpType",
        &[&[TYPES; 3]],
        |parser, args| parse_short(parser, args, ShortForm::Complex),
        |printer, _, args| print_short(printer, args, ShortForm::Complex),
    ),
    Directive::new(
        "VariadicSameOperandsAndResultType",
        &[&[VALUES, TYPES, TYPES]],
        parse_variadic_same,
        print_variadic_same,
    ),
    Directive::new("TupleOpType", &[&[TYPES; 2]], parse_tuple_type, print_result_types),
    Directive::new("PairwiseOpType", &[&[TYPES; 2]], parse_pairwise_types, print_operand_types),
    Directive::new("CustomCallTarget", &[&[ATTR]], parse_call_target, print_call_target),
    Directive::new("VariadicOperandWithAttribute", &[&[VALUES]], parse_leading_operands, print_leading_operands),
    Directive::new("ExponentMantissa", &[&[ATTR; 2]], parse_float_format, print_float_format),
    Directive::new("SliceRanges", &[&[ATTR; 3]], parse_ranges, print_ranges),
];

/// The types that are written in place of a function type.
#[derive(Clone, Copy)]
enum ShortForm {
    /// The one type of all operands and the result.
    Same,
    /// The predicate's type, and that of the other operands and the result.
    Select,
    /// The result's type. The two operands are its real and imaginary parts.
    Complex,
}

impl ShortForm {
    /// The type at a position among the operands and the result, given those that are written.
    fn expand(self, written: &[Type], position: usize) -> Option<Type> {
        match (self, written) {
            (Self::Same, &[ty]) => Some(ty),
            (Self::Select, &[predicate, values]) => Some(if position == 0 { predicate } else { values }),
            (Self::Complex, &[result]) => {
                let TypeKind::Complex(part) = result.element().kind() else { return None };
                Some(if position == 2 { result } else { result.with_element(*part) })
            }
            _ => None,
        }
    }

    /// Why the types that begin with `first` say nothing of so many operands and one result.
    fn why_not(self, first: Type, operands: usize) -> String {
        match (first.signature(), self) {
            (Some((inputs, _)), _) if inputs.len() != operands => {
                format!("{operands} operands present, but expected {}", inputs.len())
            }
            (Some(_), _) => "expected single output".into(),
            (None, Self::Same) => "expected functional type or one type".into(),
            (None, Self::Select) => "expected functional type or list of two types".into(),
            (None, Self::Complex) => "expected tensor with complex element type".into(),
        }
    }
}

fn parse_short(parser: &mut Parser, args: &mut [Arg], form: ShortForm) -> Parsed {
    let start = parser.token().start;
    let written = parser.types()?;
    let all: Option<Types> = match written[0].signature() {
        Some((inputs, &[result])) if written.len() == 1 && inputs.len() + 1 == args.len() => {
            Some(inputs.iter().copied().chain([result]).collect())
        }
        Some(_) => None,
        None => (0..args.len()).map(|position| form.expand(&written, position)).collect(),
    };
    let Some(all) = all else {
        return parser.error(parser.since(start), form.why_not(written[0], args.len() - 1));
    };
    for (arg, ty) in args.iter_mut().zip(all) {
        arg.types.push(ty);
    }
    Ok(())
}

fn print_short(printer: &mut Printer, args: Shown, form: ShortForm) {
    let all: Types = args.iter().flat_map(|arg| arg.types.iter().copied()).collect();
    let Some((&result, inputs)) = all.split_last() else { return };
    let short: &[Type] = match form {
        ShortForm::Same | ShortForm::Complex => &[result],
        ShortForm::Select => &[all[0], result],
    };
    if all.iter().enumerate().all(|(position, &ty)| form.expand(short, position) == Some(ty)) {
        printer.types(short.iter().copied());
    } else {
        printer.function_type(inputs.iter().copied(), [result]);
    }
}

/// One type for any number of operands and the result, or a function type.
fn parse_variadic_same(parser: &mut Parser, args: &mut [Arg]) -> Parsed {
    let [values, operands, result] = args else { return parser.give_up() };
    if parser.at("(") {
        (operands.types, result.types) = parser.function_type()?;
    } else {
        let ty = parser.ty()?;
        operands.types = Types::from_elem(ty, values.values.len());
        result.types = Types::from_elem(ty, 1);
    }
    Ok(())
}

fn print_variadic_same(printer: &mut Printer, _: Op, args: Shown) {
    let [_, operands, result] = args else { return };
    if operands.types.iter().all(|&ty| result.types[..] == [ty]) {
        printer.types(result.types.iter().copied());
    } else {
        printer.function_type(operands.types.iter().copied(), result.types.iter().copied());
    }
}

/// The result's type, whose members are the types of the operands.
fn parse_tuple_type(parser: &mut Parser, args: &mut [Arg]) -> Parsed {
    let [operands, result] = args else { return parser.give_up() };
    let tuple = parser.ty()?;
    let TypeKind::Tuple(members) = tuple.kind() else { return parser.error(parser.name_span(), "expected tuple type") };
    operands.types = Types::from_slice(members);
    result.types = Types::from_elem(tuple, 1);
    Ok(())
}

fn print_result_types(printer: &mut Printer, _: Op, args: Shown) {
    let [_, results] = args else { return };
    printer.types(results.types.iter().copied());
}

/// One list of types, for both the operands and the results.
fn parse_pairwise_types(parser: &mut Parser, args: &mut [Arg]) -> Parsed {
    let [operands, results] = args else { return parser.give_up() };
    operands.types = parser.types()?;
    results.types = operands.types.clone();
    Ok(())
}

fn print_operand_types(printer: &mut Printer, _: Op, args: Shown) {
    let [operands, _] = args else { return };
    printer.types(operands.types.iter().copied());
}

/// `@name`, which is stored as a string.
fn parse_call_target(parser: &mut Parser, args: &mut [Arg]) -> Parsed {
    args[0].attr = Some(parser.symbol_name()?);
    Ok(())
}

fn print_call_target(printer: &mut Printer, _: Op, args: Shown) {
    if let Some(name) = &args[0].attr {
        printer.symbol(name);
    }
}

/// `%a, %b,`, with a comma after each because an attribute follows.
fn parse_leading_operands(parser: &mut Parser, args: &mut [Arg]) -> Parsed {
    while parser.at_kind(Kind::Value) {
        args[0].values.push(parser.operand()?);
        parser.expect(",")?;
    }
    Ok(())
}

fn print_leading_operands(printer: &mut Printer, _: Op, args: Shown) {
    let operands = &args[0].values;
    if !operands.is_empty() {
        printer.list(operands, |printer, &value| printer.value(value)).text(",");
    }
}

/// `e5m10`
fn parse_float_format(parser: &mut Parser, args: &mut [Arg]) -> Parsed {
    let [exponent_bits, mantissa_bits] = args else { return parser.give_up() };
    let span = parser.span();
    let word = parser.keyword()?;
    let widths = word.strip_prefix('e').and_then(|rest| rest.split_once('m'));
    let Some((Ok(exponent), Ok(mantissa))) =
        widths.map(|(exponent, mantissa)| (exponent.parse::<i32>(), mantissa.parse::<i32>()))
    else {
        return parser.error(span, format_args!("expected exponent mantissa in format e#m#, saw {word}"));
    };
    exponent_bits.attr = Some(Attr::int(Type::I32, exponent));
    mantissa_bits.attr = Some(Attr::int(Type::I32, mantissa));
    Ok(())
}

fn print_float_format(printer: &mut Printer, _: Op, args: Shown) {
    let [exponent_bits, mantissa_bits] = args else { return };
    printer.text("e").list(&exponent_bits.attr, Printer::attr_without_type);
    printer.text("m").list(&mantissa_bits.attr, Printer::attr_without_type);
}

struct SliceRange {
    start: i64,
    limit: i64,
    stride: i64,
}

/// `[start:limit, start:limit:stride]`
fn parse_ranges(parser: &mut Parser, args: &mut [Arg]) -> Parsed {
    let [starts, limits, strides] = args else { return parser.give_up() };
    let ranges: Vec<SliceRange> = parser.delimited("[", "]", |parser| {
        let start = parser.integer()?;
        parser.expect(":")?;
        let limit = parser.integer()?;
        let stride = if parser.eat(":") { parser.integer()? } else { 1 };
        Ok(SliceRange { start, limit, stride })
    })?;
    starts.attr = Some(Attr::i64_array(ranges.iter().map(|range| range.start)));
    limits.attr = Some(Attr::i64_array(ranges.iter().map(|range| range.limit)));
    strides.attr = Some(Attr::i64_array(ranges.iter().map(|range| range.stride)));
    Ok(())
}

fn print_ranges(printer: &mut Printer, _: Op, args: Shown) {
    let [starts, limits, strides] = args else { return };
    let [starts, limits, strides] =
        [starts, limits, strides].map(|arg| arg.attr.as_ref().and_then(Attr::to_i64s).unwrap_or_default());
    printer.text("[").list(starts.iter().zip(&limits).zip(&strides), |printer, ((&start, &limit), &stride)| {
        printer.number(start).text(":").number(limit);
        if stride == 1 { printer } else { printer.text(":").number(stride) }
    });
    printer.text("]");
}
