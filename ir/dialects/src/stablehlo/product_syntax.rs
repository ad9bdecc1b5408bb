//! The directives of products and convolutions.

use mlir_core::render::Writer;
use mlir_core::{Attr, AttrKind, Dense, Int, Name, Op, Scalar, Type};
use mlir_syntax::format::{Arg, ArgKind, Directive, Shown};
use mlir_syntax::{Parsed, Parser, Printer};

use super::attributes::{ALGORITHM, CONV, DOT, PRECISION};

const ATTR: ArgKind = ArgKind::Attr;

pub(super) const DIRECTIVES: &[Directive] = &[
    Directive::new("DotDimensionNumbers", &[&[ATTR]], parse_pairs, print_pairs),
    Directive::new("PrecisionConfig", &[&[ATTR]], parse_precision, print_precision),
    Directive::new("PrecisionConfigAndAlgorithm", &[&[ATTR; 2]], parse_precision, print_precision),
    Directive::new("WindowAttributes", &[&[ATTR; 5]], parse_window, print_window),
    Directive::new(
        "ConvolutionDimensions",
        &[&[ATTR]],
        |p, args| {
            let mut values = [const { None }; 9];
            parse_layouts(p, &mut values).map(|()| args[0].attr = Some(CONV.attr(values.into_iter().flatten())))
        },
        |p, _, args| {
            let numbers = args[0].attr.as_ref().and_then(|numbers| numbers.as_instance(CONV.name));
            numbers.and_then(|numbers| write_layouts(&mut p.writer, &numbers.params));
        },
    ),
];

/// `batching_dims = [0] x [0], contracting_dims = [2] x [1]`, where the first is optional.
fn parse_pairs(p: &mut Parser, args: &mut [Arg]) -> Parsed {
    let pair = |p: &mut Parser, keyword| {
        p.expect_all(&[keyword, "="])?;
        let left = p.bracketed_array(Type::I64)?;
        p.expect("x")?;
        Ok([left, p.bracketed_array(Type::I64)?])
    };
    let mut batch = [Attr::i64_array([]), Attr::i64_array([])];
    if p.at("batching_dims") {
        batch = pair(p, "batching_dims")?;
        p.expect(",")?;
    }
    args[0].attr = Some(DOT.attr(batch.into_iter().chain(pair(p, "contracting_dims")?)));
    Ok(())
}

fn print_pairs(p: &mut Printer, _: Op, args: Shown) {
    let Some(numbers) = args[0].attr.as_ref().and_then(|numbers| numbers.as_instance(DOT.name)) else { return };
    let is_batched = numbers.params[..2].iter().flatten().any(|dims| dims.as_i64_array() != Some(&[]));
    let pairs = ["batching_dims = ", "contracting_dims = "].into_iter().zip(numbers.params.chunks(2));
    p.list(pairs.skip(usize::from(!is_batched)), |p, (keyword, pair)| {
        p.text(keyword).list(&pair[0], Printer::stripped_attr).text(" x ").list(&pair[1], Printer::stripped_attr)
    });
}

/// `, precision = [DEFAULT, HIGH], algorithm = <…>`, where each is optional.
fn parse_precision(p: &mut Parser, args: &mut [Arg]) -> Parsed {
    if p.at(",") && (args.len() == 1 || p.peek().text != "algorithm") {
        p.expect_all(&[",", "precision", "="])?;
        let all: Vec<_> = p.delimited("[", "]", |p| p.stripped_attr(&PRECISION))?;
        args[0].attr = Some(Attr::array(all));
    }
    if args.len() == 2 && p.eat(",") {
        p.expect_all(&["algorithm", "="])?;
        args[1].attr = Some(p.stripped_attr(&ALGORITHM)?);
    }
    Ok(())
}

fn print_precision(p: &mut Printer, _: Op, args: Shown) {
    if let Some(all) = args[0].attr.as_ref().and_then(Attr::as_array) {
        let keywords = all.iter().filter_map(|one| super::attributes::PRECISIONS.get(one.enum_value()? as usize));
        p.text(", precision = [").list(keywords, |p, keyword| p.text(keyword)).text("]");
    }
    p.list(args.get(1).and_then(|arg| arg.attr.as_ref()), |p, algorithm| {
        p.text(", algorithm = ").stripped_attr(algorithm)
    });
}

/// What comes before the layout of the input, the kernel and the output, and the letters in each.
const LAYOUTS: [(&str, [Name; 2]); 3] = [("", ["b", "f"]), ("x", ["i", "o"]), ("->", ["b", "f"])];

/// `[b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f]`, where numbers label the spatial dimensions.
pub(super) fn parse_layouts(p: &mut Parser, values: &mut [Option<Attr>]) -> Parsed {
    for ((before, letters), values) in LAYOUTS.into_iter().zip(values.chunks_mut(3)) {
        if !before.is_empty() {
            p.expect(before)?;
        }
        let start = p.token().start;
        let label = |p: &mut Parser| p.eat_one_of(&letters).map_or_else(|| p.integer(), |letter| Ok(letter as i64 - 2));
        let labels: Vec<i64> = p.delimited("[", "]", label)?;
        let mut dims: Vec<i64> = (0..labels.len() as i64).collect();
        dims.sort_by_key(|&dim| labels[dim as usize]);
        if dims.len() < 2 || dims.iter().zip(-2..).any(|(&dim, label)| labels[dim as usize] != label) {
            let [first, second] = letters;
            return p.error(
                p.since(start),
                format_args!("expected {first}, {second} and spatial dimensions from 0, once each"),
            );
        }
        let parts = [Attr::i64(dims[0]), Attr::i64(dims[1]), Attr::i64_array(dims[2..].iter().copied())];
        values.clone_from_slice(&parts.map(Some));
    }
    Ok(())
}

/// Writes nothing unless each tensor's dimensions are named once each.
pub(super) fn write_layouts(w: &mut Writer, values: &[Option<Attr>]) -> Option<()> {
    let mut text = String::new();
    for ((before, letters), values) in LAYOUTS.into_iter().zip(values.chunks(3)) {
        let [Some(first), Some(second), Some(spatial)] = values else { return None };
        let dims = [&[first.as_i64()?, second.as_i64()?], spatial.as_i64_array()?].concat();
        let mut labels = vec![None; dims.len()];
        for (index, dim) in dims.into_iter().enumerate() {
            let label = letters.get(index).map_or_else(|| (index - 2).to_string(), |letter| letter.to_string());
            *labels.get_mut(usize::try_from(dim).ok()?)? = Some(label);
        }
        text += &format!("{before}[{}]", labels.into_iter().collect::<Option<Vec<_>>>()?.join(", "));
    }
    w.text(&text);
    Some(())
}

const WINDOW: [Name; 5] = ["stride", "pad", "lhs_dilate", "rhs_dilate", "reverse"];

/// `stride = [2], pad = [[1, 1]], reverse = [false]`
fn parse_window(p: &mut Parser, args: &mut [Arg]) -> Parsed {
    while let (span, Some(index)) = (p.span(), p.eat_one_of(&WINDOW)) {
        p.expect("=")?;
        let value = match WINDOW[index] {
            "pad" => parse_padding(p)?,
            "reverse" => {
                let flags: Vec<_> = p.delimited("[", "]", |p| Ok(Scalar::Int(Int::from_bool(p.integer()? != 0))))?;
                Attr::dense_array(Type::I1, flags)
            }
            _ => p.bracketed_array(Type::I64)?,
        };
        if args[index].attr.replace(value).is_some() {
            return p.error(span, format_args!("Unexpected keyword {}", WINDOW[index]));
        } else if !p.eat(",") {
            break;
        }
    }
    Ok(())
}

fn parse_padding(p: &mut Parser) -> Parsed<Attr> {
    let pair = |p: &mut Parser| {
        let low = p.integer()?;
        p.expect(",")?;
        Ok([low, p.integer()?].map(|amount| Scalar::Int(Int::wrap(64, amount))))
    };
    let pairs: Vec<_> = p.delimited("[", "]", |p| p.enclosed("[", "]", pair))?;
    let ty = Type::tensor(&[pairs.len() as i64, 2], Type::I64);
    Ok(Attr::new(AttrKind::Dense(Dense::from_scalars(ty, pairs.into_iter().flatten()))))
}

fn print_window(p: &mut Printer, _: Op, args: Shown) {
    let given = WINDOW.into_iter().zip(args).filter_map(|(keyword, arg)| Some((keyword, arg.attr.as_ref()?)));
    p.list(given, |p, (keyword, value)| {
        p.text(keyword).text(" = ");
        if keyword != "pad" {
            return p.stripped_attr(value);
        }
        let amounts = value.as_dense().and_then(Dense::scalars).into_iter().flatten();
        let amounts: Vec<_> = amounts.filter_map(|amount| amount.as_int()?.to_i64()).collect();
        p.text("[")
            .list(amounts.chunks(2), |p, pair| p.text("[").list(pair, |p, &amount| p.number(amount)).text("]"))
            .text("]")
    });
}
