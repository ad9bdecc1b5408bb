//! The syntax of the ops that apply a map: to get an index, or to reach into a buffer.

use mlir_core::{Attr, Code, Name, NewOp, Op, Type, ValueId, Values};
use mlir_syntax::{Operands, Parsed, Parser, Printer};

use super::{parse_inputs, print_applied};
use crate::affine::views::{Apply, DMA_START_MAPS, Load, Store, map_of};
use crate::common::buffer_access::{PREFETCH_HINTS, is_ranked_memref, parse_prefetch_hints, print_prefetch_hints};

/// `#map(%i)[%n]`, for `apply`, `min` and `max`.
pub fn parse_apply(parser: &mut Parser, op: &mut NewOp) -> Parsed {
    let span = parser.span();
    let attr = parser.attr()?;
    let Some(map) = attr.as_affine_map() else { return parser.error(span, "invalid kind of attribute specified") };
    let given = parse_inputs(parser, op)?;

    let is_apply = parser.def().name == Apply::NAME;
    if is_apply && (given.dims != map.dims || given.symbols != map.symbols) {
        return parser.error(parser.name_span(), "dimension or symbol index mismatch");
    }
    let result_count = if is_apply { map.results.len() } else { 1 };
    op.results.extend(std::iter::repeat_n(Type::INDEX, result_count));
    op.set("map", attr);
    parser.attr_dict(op)
}

pub fn print_apply(printer: &mut Printer, op: Op) {
    printer.text(" ");
    print_applied(printer, op.attr("map"), op.operands());
    printer.attr_dict(op, &["map"]);
}

/// `%memref[%i + 1, symbol(%n)]`
struct Element {
    memref: ValueId,
    inputs: Operands,
}

impl Element {
    /// Gives the op the map, under this name.
    fn parse(parser: &mut Parser, op: &mut NewOp, map_name: Name) -> Parsed<Self> {
        let memref = parser.operand()?;
        let (map, operands) = parser.affine_map_of_values("[", "]")?;
        op.set(map_name, Attr::affine_map(map));
        let mut inputs = operands.dims;
        inputs.extend(operands.symbols);
        Ok(Self { memref, inputs })
    }

    /// Gives the op the operands, once the buffer's type is known.
    fn resolve(&self, parser: &mut Parser, op: &mut NewOp, ty: Type) {
        parser.resolve_all(op, &[self.memref], ty);
        parser.resolve_all(op, &self.inputs, Type::INDEX);
    }
}

/// Prints the element that the operands start with, and returns the rest of them.
fn print_element<'a>(printer: &mut Printer, op: Op, map_name: Name, mut operands: Values<'a>) -> Values<'a> {
    let Some(map) = map_of(op, map_name) else { return operands };
    printer.text(" ").value(operands.at(0));
    operands = operands.after(1);
    printer.text("[").affine_map_of_values(map, &operands.slice(0..map.inputs()).ids()).text("]");
    operands.after(map.inputs())
}

/// A type that passes the test, which the error calls `expected`.
fn parse_type(parser: &mut Parser, expected: &str, test: fn(Type) -> bool) -> Parsed<Type> {
    let start = parser.token().start;
    let ty = parser.ty()?;
    if test(ty) || ty == Type::UNKNOWN {
        return Ok(ty);
    }
    let name = parser.def().name;
    let message = format!("custom op '{name}' invalid kind of type specified: expected {expected}, but found '{ty}'");
    parser.fail(Code::InvalidType, parser.since(start), message)
}

fn parse_memref_type(parser: &mut Parser) -> Parsed<Type> {
    parser.expect(":")?;
    parse_type(parser, "builtin.memref", is_ranked_memref)
}

fn moves_vector(op_name: Name) -> bool {
    matches!(op_name, "affine.vector_load" | "affine.vector_store")
}

/// The type that is loaded or stored: `, vector<4xf32>`, or with no text the buffer's element.
fn parse_moved_type(parser: &mut Parser, memref: Type) -> Parsed<Type> {
    if !moves_vector(parser.def().name) {
        return Ok(memref.element());
    }
    parser.expect(",")?;
    parse_type(parser, "builtin.vector", Type::is_vector)
}

fn print_types(printer: &mut Printer, op: Op, memref: Type, moved: Type) {
    printer.text(" : ").ty(memref);
    if moves_vector(op.name()) {
        printer.text(", ").ty(moved);
    }
}

/// `%memref[%i] : memref<8xf32>`
pub fn parse_load(parser: &mut Parser, op: &mut NewOp) -> Parsed {
    let element = Element::parse(parser, op, "map")?;
    parser.attr_dict(op)?;
    let memref = parse_memref_type(parser)?;
    op.results.push(parse_moved_type(parser, memref)?);
    element.resolve(parser, op, memref);
    Ok(())
}

pub fn print_load(printer: &mut Printer, op: Op) {
    print_element(printer, op, "map", op.operands());
    printer.attr_dict(op, &["map"]);
    print_types(printer, op, Load(op).memref().ty(), op.result_type());
}

/// `%value, %memref[%i] : memref<8xf32>`
pub fn parse_store(parser: &mut Parser, op: &mut NewOp) -> Parsed {
    let stored = parser.operand()?;
    parser.expect(",")?;
    let element = Element::parse(parser, op, "map")?;
    parser.attr_dict(op)?;
    let memref = parse_memref_type(parser)?;
    let stored_type = parse_moved_type(parser, memref)?;
    parser.resolve_all(op, &[stored], stored_type);
    element.resolve(parser, op, memref);
    Ok(())
}

pub fn print_store(printer: &mut Printer, op: Op) {
    let store = Store(op);
    printer.text(" ").value(store.stored()).text(",");
    print_element(printer, op, "map", op.operands().after(1));
    printer.attr_dict(op, &["map"]);
    print_types(printer, op, store.memref().ty(), store.stored().ty());
}

/// `%memref[%i], read, locality<3>, data : memref<8xf32>`
pub fn parse_prefetch(parser: &mut Parser, op: &mut NewOp) -> Parsed {
    let element = Element::parse(parser, op, "map")?;
    parse_prefetch_hints(parser, op)?;
    parser.attr_dict(op)?;
    let memref = parse_memref_type(parser)?;
    element.resolve(parser, op, memref);
    Ok(())
}

pub fn print_prefetch(printer: &mut Printer, op: Op) {
    print_element(printer, op, "map", op.operands());
    print_prefetch_hints(printer, op);
    let [is_write, locality, is_data_cache] = PREFETCH_HINTS;
    printer.attr_dict(op, &["map", is_write, locality, is_data_cache]).text(" : ").ty(Load(op).memref().ty());
}

/// An element for each of the op's maps, the count, and for a start perhaps two strides.
pub fn parse_dma(parser: &mut Parser, op: &mut NewOp) -> Parsed {
    let mut elements = Vec::new();
    for map in &parser.def().attrs {
        elements.push(Element::parse(parser, op, map.name)?);
        parser.expect(",")?;
    }
    let is_start = parser.def().name == "affine.dma_start";
    let count = parser.operand()?;
    let strides = if is_start && parser.eat(",") { parser.operands()? } else { Operands::new() };
    if !matches!(strides.len(), 0 | 2) {
        return parser.error(parser.name_span(), "expected two stride related operands");
    }
    parser.attr_dict(op)?;

    parser.expect(":")?;
    let types = parser.types()?;
    if types.len() != elements.len() {
        return parser.error(parser.name_span(), if is_start { "expected three types" } else { "expected one type" });
    }
    for (element, ty) in elements.iter().zip(types) {
        element.resolve(parser, op, ty);
    }
    parser.resolve_all(op, &[count], Type::INDEX);
    parser.resolve_all(op, &strides, Type::INDEX);
    Ok(())
}

pub fn print_dma(printer: &mut Printer, op: Op) {
    let mut rest = op.operands();
    let mut memref_types = Vec::new();
    for map in &op.def().attrs {
        memref_types.push(rest.at(0).ty());
        rest = print_element(printer, op, map.name, rest);
        printer.text(",");
    }
    printer.text(" ").values(rest).attr_dict(op, DMA_START_MAPS).text(" : ").types(memref_types);
}
