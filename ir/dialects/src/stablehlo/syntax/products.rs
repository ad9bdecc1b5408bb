//! The directives of products and convolutions.

use mlir_core::{Attr, AttrKind, Dense, Int, Name, Op, Scalar, Type};
use mlir_syntax::format::{Arg, ArgKind, Directive, Shown};
use mlir_syntax::{Parsed, Parser, Printer};

use super::dimension_numbers::{layouts_text, parse_layouts};
use crate::stablehlo::attributes::{ALGORITHM, CONV, CONV_FIELDS, DOT, PRECISION, PRECISIONS};

const ATTR: ArgKind = ArgKind::Attr;

pub const PRODUCT_DIRECTIVES: &[Directive] = &[
    Directive::new("DotDimensionNumbers", &[&[ATTR]], parse_pairs, print_pairs),
    Directive::new("PrecisionConfig", &[&[ATTR]], parse_precision, print_precision),
    Directive::new("PrecisionConfigAndAlgorithm", &[&[ATTR; 2]], parse_precision, print_precision),
    Directive::new("WindowAttributes", &[&[ATTR; 5]], parse_window, print_window),
    Directive::new("ConvolutionDimensions", &[&[ATTR]], parse_convolution_layouts, print_convolution_layouts),
];

/// `batching_dims = [0] x [0], contracting_dims = [2] x [1]`, where the first is optional.
fn parse_pairs(parser: &mut Parser, args: &mut [Arg]) -> Parsed {
    let pair = |parser: &mut Parser, keyword| {
        parser.expect_all(&[keyword, "="])?;
        let left = parser.bracketed_array(Type::I64)?;
        parser.expect("x")?;
        Ok([left, parser.bracketed_array(Type::I64)?])
    };
    let mut batch = [Attr::i64_array([]), Attr::i64_array([])];
    if parser.at("batching_dims") {
        batch = pair(parser, "batching_dims")?;
        parser.expect(",")?;
    }
    let contracted = pair(parser, "contracting_dims")?;
    args[0].attr = Some(DOT.attr(batch.into_iter().chain(contracted)));
    Ok(())
}

fn print_pairs(printer: &mut Printer, _: Op, args: Shown) {
    let Some(numbers) = args[0].attr.as_ref().and_then(|numbers| numbers.as_instance(DOT.name)) else { return };
    let [Some(lhs_batch), Some(rhs_batch), Some(lhs_summed), Some(rhs_summed)] = &numbers.params[..] else { return };
    if [lhs_batch, rhs_batch].iter().any(|dims| dims.as_i64_array() != Some(&[])) {
        printer.text("batching_dims = ").stripped_attr(lhs_batch).text(" x ").stripped_attr(rhs_batch).text(", ");
    }
    printer.text("contracting_dims = ").stripped_attr(lhs_summed).text(" x ").stripped_attr(rhs_summed);
}

/// `, precision = [DEFAULT, HIGH], algorithm = <…>`, where each is optional.
fn parse_precision(parser: &mut Parser, args: &mut [Arg]) -> Parsed {
    let takes_algorithm = args.len() == 2;
    if parser.at(",") && (!takes_algorithm || parser.peek().text != "algorithm") {
        parser.expect_all(&[",", "precision", "="])?;
        let all: Vec<_> = parser.delimited("[", "]", |parser| parser.stripped_attr(&PRECISION))?;
        args[0].attr = Some(Attr::array(all));
    }
    if takes_algorithm && parser.eat(",") {
        parser.expect_all(&["algorithm", "="])?;
        args[1].attr = Some(parser.stripped_attr(&ALGORITHM)?);
    }
    Ok(())
}

fn print_precision(printer: &mut Printer, _: Op, args: Shown) {
    if let Some(all) = args[0].attr.as_ref().and_then(Attr::as_array) {
        let keywords = all.iter().filter_map(|one| PRECISIONS.get(one.enum_value()? as usize));
        printer.text(", precision = [").list(keywords, |printer, keyword| printer.text(keyword)).text("]");
    }
    if let Some(algorithm) = args.get(1).and_then(|arg| arg.attr.as_ref()) {
        printer.text(", algorithm = ").stripped_attr(algorithm);
    }
}

fn parse_convolution_layouts(parser: &mut Parser, args: &mut [Arg]) -> Parsed {
    let mut values = [const { None }; CONV_FIELDS.len()];
    parse_layouts(parser, &mut values)?;
    args[0].attr = Some(CONV.attr(values.into_iter().flatten()));
    Ok(())
}

fn print_convolution_layouts(printer: &mut Printer, _: Op, args: Shown) {
    let numbers = args[0].attr.as_ref().and_then(|numbers| numbers.as_instance(CONV.name));
    if let Some(layouts) = numbers.and_then(|numbers| layouts_text(&numbers.params)) {
        printer.text(&layouts);
    }
}

/// The keyword of each argument of `WindowAttributes`.
const WINDOW: [Name; 5] = ["stride", "pad", "lhs_dilate", "rhs_dilate", "reverse"];

/// `stride = [2], pad = [[1, 1]], reverse = [false]`
fn parse_window(parser: &mut Parser, args: &mut [Arg]) -> Parsed {
    loop {
        let span = parser.span();
        let Some(index) = parser.eat_one_of(&WINDOW) else { break };
        parser.expect("=")?;
        let value = match WINDOW[index] {
            "pad" => parse_padding(parser)?,
            "reverse" => {
                let flags: Vec<_> =
                    parser.delimited("[", "]", |parser| Ok(Scalar::Int(Int::from_bool(parser.integer()? != 0))))?;
                Attr::dense_array(Type::I1, flags)
            }
            _ => parser.bracketed_array(Type::I64)?,
        };
        if args[index].attr.replace(value).is_some() {
            return parser.error(span, format_args!("Unexpected keyword {}", WINDOW[index]));
        }
        if !parser.eat(",") {
            break;
        }
    }
    Ok(())
}

fn parse_padding(parser: &mut Parser) -> Parsed<Attr> {
    let pair = |parser: &mut Parser| {
        let low = parser.integer()?;
        parser.expect(",")?;
        Ok([low, parser.integer()?].map(|amount| Scalar::Int(Int::wrap(64, amount))))
    };
    let pairs: Vec<_> = parser.delimited("[", "]", |parser| parser.enclosed("[", "]", pair))?;
    let ty = Type::tensor(&[pairs.len() as i64, 2], Type::I64);
    Ok(Attr::new(AttrKind::Dense(Dense::from_scalars(ty, pairs.into_iter().flatten()))))
}

/// The syntax has padding only as pairs of `i64`.
pub fn has_plain_padding(op: Op) -> bool {
    let Some(padding) = op.attr("padding") else { return true };
    let Some(ty) = padding.as_dense().map(Dense::ty) else { return false };
    matches!(ty.shape(), Some(&[count, 2]) if ty == Type::tensor(&[count, 2], Type::I64))
}

fn print_window(printer: &mut Printer, _: Op, args: Shown) {
    let given = WINDOW.into_iter().zip(args).filter_map(|(keyword, arg)| Some((keyword, arg.attr.as_ref()?)));
    printer.list(given, |printer, (keyword, value)| {
        printer.text(keyword).text(" = ");
        if keyword != "pad" {
            return printer.stripped_attr(value);
        }
        let amounts = value.as_dense().and_then(Dense::scalars).into_iter().flatten();
        let amounts: Vec<_> = amounts.filter_map(|amount| amount.as_int()?.to_i64()).collect();
        printer
            .text("[")
            .list(amounts.chunks(2), |printer, pair| {
                printer.text("[").list(pair, |printer, &amount| printer.number(amount)).text("]")
            })
            .text("]")
    });
}
