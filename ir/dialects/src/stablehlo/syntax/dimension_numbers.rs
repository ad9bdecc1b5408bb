//! The syntax of the attributes that say which dimension plays which part.

use mlir_core::render::Writer;
use mlir_core::{Attr, Name, Type};
use mlir_syntax::{Parsed, Parser};

use crate::stablehlo::attributes::{CONV_FIELDS, Field};

/// `<a = [0, 1], b = 2>`
pub fn parse_dimension_numbers(parser: &mut Parser, fields: &[Field], values: &mut [Option<Attr>]) -> Parsed {
    parser.enclosed("<", ">", |parser| parse_fields(parser, fields, values))
}

pub fn write_dimension_numbers(writer: &mut Writer, fields: &[Field], values: &[Option<Attr>]) {
    writer.text("<");
    write_fields(writer, fields, values);
    writer.text(">");
}

/// `<[b, 0, f]x[0, i, o]->[b, 0, f]>`, or `<raw a = 0, …>` for numbers that are no layouts.
pub fn parse_convolution_numbers(parser: &mut Parser, values: &mut [Option<Attr>]) -> Parsed {
    parser.enclosed("<", ">", |parser| {
        if parser.eat("raw") { parse_fields(parser, CONV_FIELDS, values) } else { parse_layouts(parser, values) }
    })
}

pub fn write_convolution_numbers(writer: &mut Writer, values: &[Option<Attr>]) {
    writer.text("<");
    if let Some(layouts) = layouts_text(values) {
        writer.text(&layouts);
    } else {
        writer.text("raw ");
        write_fields(writer, CONV_FIELDS, values);
    }
    writer.text(">");
}

/// `a = [0, 1], b = 2`, in any order and perhaps with a comma after the last.
fn parse_fields(parser: &mut Parser, fields: &[Field], values: &mut [Option<Attr>]) -> Parsed {
    while !parser.at(">") {
        let span = parser.span();
        let Some(index) = fields.iter().position(|field| parser.eat(field.name())) else {
            let names: Vec<Name> = fields.iter().map(|field| field.name()).collect();
            return parser.expected(format_args!("one of: `{}`", names.join("`, `")));
        };
        parser.expect("=")?;
        let value = match fields[index] {
            Field::Single(_) => Attr::i64(parser.integer()?),
            Field::List(_) => parser.bracketed_array(Type::I64)?,
        };
        if values[index].replace(value).is_some() {
            return parser.error(span, format_args!("duplicated `{}` entry", fields[index].name()));
        }
        if !parser.eat(",") {
            break;
        }
    }
    Ok(())
}

fn write_fields(writer: &mut Writer, fields: &[Field], values: &[Option<Attr>]) {
    let given = fields.iter().zip(values.iter().flatten()).filter(|(field, value)| **value != field.default_value());
    writer.list(given, |writer, (field, value)| match value.as_i64() {
        Some(number) => writer.text(field.name()).text(" = ").number(number),
        None => writer.text(field.name()).text(" = ").stripped_attr(value),
    });
}

/// How the layout of one tensor of a convolution is written.
struct LayoutSyntax {
    before: &'static str,
    /// The labels of the two dimensions that are not spatial.
    letters: [Name; 2],
}

/// For the input, the kernel and the output.
const LAYOUTS: [LayoutSyntax; 3] = [
    LayoutSyntax { before: "", letters: ["b", "f"] },
    LayoutSyntax { before: "x", letters: ["i", "o"] },
    LayoutSyntax { before: "->", letters: ["b", "f"] },
];

/// `[b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f]`, where numbers label the spatial dimensions.
pub(super) fn parse_layouts(parser: &mut Parser, values: &mut [Option<Attr>]) -> Parsed {
    for (LayoutSyntax { before, letters }, values) in LAYOUTS.into_iter().zip(values.chunks_mut(3)) {
        if !before.is_empty() {
            parser.expect(before)?;
        }
        let start = parser.token().start;
        // The letters count as -2 and -1, so that sorting by label gives the dimensions in the order of the fields.
        let label = |parser: &mut Parser| match parser.eat_one_of(&letters) {
            Some(letter) => Ok(letter as i64 - 2),
            None => parser.integer(),
        };
        let labels: Vec<i64> = parser.delimited("[", "]", label)?;
        let mut dims: Vec<i64> = (0..labels.len() as i64).collect();
        dims.sort_by_key(|&dim| labels[dim as usize]);
        if dims.len() < 2 || dims.iter().zip(-2..).any(|(&dim, label)| labels[dim as usize] != label) {
            let [first, second] = letters;
            return parser.error(
                parser.since(start),
                format_args!("expected {first}, {second} and spatial dimensions from 0, once each"),
            );
        }
        let parts = [Attr::i64(dims[0]), Attr::i64(dims[1]), Attr::i64_array(dims[2..].iter().copied())];
        values.clone_from_slice(&parts.map(Some));
    }
    Ok(())
}

/// `None` unless each tensor's dimensions are named once each.
pub(super) fn layouts_text(values: &[Option<Attr>]) -> Option<String> {
    let mut text = String::new();
    for (LayoutSyntax { before, letters }, values) in LAYOUTS.into_iter().zip(values.chunks(3)) {
        let [Some(first), Some(second), Some(spatial)] = values else { return None };
        let dims = [&[first.as_i64()?, second.as_i64()?], spatial.as_i64_array()?].concat();
        let mut labels = vec![None; dims.len()];
        for (index, dim) in dims.into_iter().enumerate() {
            let label = letters.get(index).map_or_else(|| (index - 2).to_string(), |letter| letter.to_string());
            *labels.get_mut(usize::try_from(dim).ok()?)? = Some(label);
        }
        let labels: Vec<String> = labels.into_iter().collect::<Option<_>>()?;
        text += &format!("{before}[{}]", labels.join(", "));
    }
    Some(text)
}
