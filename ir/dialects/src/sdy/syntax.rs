//! The syntax of meshes and shardings, and the directives of the ops that have a body.

use mlir_core::render::Writer;
use mlir_core::{Attr, Op, Type};
use mlir_syntax::format::{Arg, ArgKind, Directive, Shown};
use mlir_syntax::{Argument, Parsed, Parser, Printer, RegionStyle};

use super::attributes::{AXIS, DIMENSION, Def, MESH, MESH_AXIS, PER_VALUE, REDUCTIONS, SHARDING};
use super::views::{Computation, items};

/// What is around a list. Each character is a token.
#[derive(Clone, Copy)]
pub struct Brackets {
    pub open: &'static str,
    pub close: &'static str,
}

impl Brackets {
    pub const CURLY: Self = Self { open: "{", close: "}" };
    pub const SQUARE: Self = Self { open: "[", close: "]" };

    pub fn parse(self, parser: &mut Parser, item: &Def) -> Parsed<Attr> {
        let (outer_open, open) = self.open.split_at(self.open.len() - 1);
        let (close, outer_close) = self.close.split_at(1);
        let list = |parser: &mut Parser| parser.delimited(open, close, |parser| parser.stripped_attr(item));
        let all: Vec<Attr> =
            if outer_open.is_empty() { list(parser)? } else { parser.enclosed(outer_open, outer_close, list)? };
        Ok(Attr::array(all))
    }

    pub fn write(self, writer: &mut Writer, array: Option<&Attr>) {
        let all = array.and_then(Attr::as_array).unwrap_or_default();
        writer.text(self.open).list(all, Writer::stripped_attr).text(self.close);
    }
}

/// `<["x"=2, "y"=2], device_ids=[3, 2, 1, 0]>`
pub fn parse_mesh(parser: &mut Parser, values: &mut [Option<Attr>]) -> Parsed {
    let [axes, device_ids] = values else { return parser.give_up() };
    parser.expect("<")?;
    *axes = Some(Brackets::SQUARE.parse(parser, &MESH_AXIS)?);
    if parser.eat(",") {
        parser.expect_all(&["device_ids", "="])?;
        *device_ids = Some(parser.bracketed_array(Type::I64)?);
    }
    parser.expect(">")
}

pub fn write_mesh(writer: &mut Writer, values: &[Option<Attr>]) {
    let [axes, device_ids] = values else { return };
    Brackets::SQUARE.write(writer.text("<"), axes.as_ref());
    if let Some(device_ids) = device_ids {
        writer.text(", device_ids=").stripped_attr(device_ids);
    }
    writer.text(">");
}

/// `"x"`, or `"x":(2)4` for the factor of size 4 that follows factors whose product is 2.
pub fn parse_axis(parser: &mut Parser, values: &mut [Option<Attr>]) -> Parsed {
    let [name, pre_size, size] = values else { return parser.give_up() };
    *name = Some(Attr::string(parser.string()?));
    if parser.eat(":") {
        *pre_size = Some(Attr::i64(parser.enclosed("(", ")", Parser::integer)?));
        *size = Some(Attr::i64(parser.integer()?));
    }
    Ok(())
}

pub fn write_axis(writer: &mut Writer, values: &[Option<Attr>]) {
    let [Some(name), pre_size, size] = values else { return };
    writer.attr(name);
    if let (Some(pre_size), Some(size)) = (pre_size, size) {
        writer.text(":(").attr_without_type(pre_size).text(")").attr_without_type(size);
    }
}

/// `{"x", ?}p1`, where `?` lets propagation add axes, and `p1` is a priority.
pub fn parse_dimension(parser: &mut Parser, values: &mut [Option<Attr>]) -> Parsed {
    let [axes, is_closed, priority] = values else { return parser.give_up() };
    let mut all = Vec::new();
    parser.expect("{")?;
    while !parser.at("}") && !parser.at("?") {
        all.push(parser.stripped_attr(&AXIS)?);
        if !parser.at("}") {
            parser.expect(",")?;
        }
    }
    *axes = Some(Attr::array(all));
    *is_closed = Some(Attr::bool(!parser.eat("?")));
    parser.expect("}")?;

    if parser.token().text.starts_with('p') {
        let word = parser.bump();
        let Ok(number) = word.text[1..].parse() else {
            return parser
                .error(word.span(), format_args!("expecting priority in format 'p<number>', got: {}", word.text));
        };
        *priority = Some(Attr::i64(number));
    }
    Ok(())
}

pub fn write_dimension(writer: &mut Writer, values: &[Option<Attr>]) {
    let [Some(axes), Some(is_closed), priority] = values else { return };
    let axes = axes.as_array().unwrap_or_default();
    writer.text("{").list(axes, Writer::stripped_attr);
    if is_closed.as_bool() == Some(false) {
        writer.text(if axes.is_empty() { "?" } else { ", ?" });
    }
    writer.text("}");
    if let Some(priority) = priority {
        writer.text("p").attr_without_type(priority);
    }
}

/// `<@mesh, [{"x"}, {}], replicated={"y"}, unreduced=max{"z"}>`, or with `mesh<…>` in place of its name.
pub fn parse_sharding(parser: &mut Parser, values: &mut [Option<Attr>]) -> Parsed {
    let [mesh, dims, replicated, unreduced, reduction] = values else { return parser.give_up() };
    parser.expect("<")?;
    *mesh = Some(if parser.eat("mesh") { parser.stripped_attr(&MESH)? } else { parser.symbol_ref()? });
    parser.expect(",")?;
    *dims = Some(Brackets::SQUARE.parse(parser, &DIMENSION)?);
    while parser.eat(",") {
        if replicated.is_none() && parser.eat("replicated") {
            parser.expect("=")?;
            *replicated = Some(Brackets::CURLY.parse(parser, &AXIS)?);
        } else if unreduced.is_none() {
            parser.expect_all(&["unreduced", "="])?;
            *reduction = parser.eat_one_of(REDUCTIONS).map(|index| Attr::string(REDUCTIONS[index]));
            *unreduced = Some(Brackets::CURLY.parse(parser, &AXIS)?);
        } else {
            return parser.expected("'replicated' or 'unreduced', once each");
        }
    }
    parser.expect(">")
}

pub fn write_sharding(writer: &mut Writer, values: &[Option<Attr>]) {
    let [Some(mesh), dims, replicated, unreduced, reduction] = values else { return };
    if mesh.as_symbol_path().is_some() {
        writer.text("<").attr(mesh);
    } else {
        writer.text("<mesh").stripped_attr(mesh);
    }
    Brackets::SQUARE.write(writer.text(", "), dims.as_ref());
    if replicated.is_some() {
        Brackets::CURLY.write(writer.text(", replicated="), replicated.as_ref());
    }
    if unreduced.is_some() {
        let reduction = reduction.as_ref().and_then(Attr::as_str).unwrap_or_default();
        Brackets::CURLY.write(writer.text(", unreduced=").text(reduction), unreduced.as_ref());
    }
    writer.text(">");
}

pub const DIRECTIVES: &[Directive] = &[
    Directive::new("Shardings", &[&[ArgKind::Attr]], parse_shardings, print_shardings),
    Directive::new("Body", &[&[ArgKind::Regions]], parse_body, print_body),
];

/// `[<@mesh, [{"x"}]>, …]`
fn parse_shardings(parser: &mut Parser, args: &mut [Arg]) -> Parsed {
    args[0].attr = Some(PER_VALUE.attr([Brackets::SQUARE.parse(parser, &SHARDING)?]));
    Ok(())
}

fn print_shardings(printer: &mut Printer, _: Op, args: Shown) {
    let shardings = args[0].attr.as_ref().and_then(items).unwrap_or_default();
    printer.text("[").list(shardings, Printer::stripped_attr).text("]");
}

/// `(%part: tensor<4xf32>) { … }`
fn parse_body(parser: &mut Parser, args: &mut [Arg]) -> Parsed {
    let arguments: Vec<Argument> = parser.delimited("(", ")", |parser| parser.typed_argument(false))?;
    args[0].regions.push(parser.region_ending_with(&arguments, Some("sdy.return"))?);
    Ok(())
}

fn print_body(printer: &mut Printer, op: Op, _: Shown) {
    let body = Computation(op).body();
    printer.text("(").list(body.args(), |printer, argument| printer.argument(argument, &[])).text(") ");
    printer.styled_region(body, RegionStyle::BODY);
}
