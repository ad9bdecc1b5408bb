//! The syntax of the ops that apply a map: to get an index, or to reach into a buffer.

use mlir_core::{Attr, Code, Name, NewOp, Op, Type, ValueId, Values};
use mlir_syntax::{Operands, Parsed, Parser, Printer};

use super::map_of;
use crate::memref::{PREFETCH_HINTS, parse_prefetch_hints, print_prefetch_hints};

/// `(%i, %j)[%n]`. Adds them to the op, and returns how many dimensions and symbols there are.
pub(super) fn parse_inputs(p: &mut Parser, op: &mut NewOp) -> Parsed<(u32, u32)> {
    let dims = p.operands_in("(", ")")?;
    let symbols = if p.at("[") { p.operands_in("[", "]")? } else { Operands::new() };
    p.resolve_all(op, &dims, Type::INDEX);
    p.resolve_all(op, &symbols, Type::INDEX);
    Ok((dims.len() as u32, symbols.len() as u32))
}

/// A map or a set, and its inputs.
pub(super) fn print_applied<'a, 'p>(
    p: &'a mut Printer<'p>,
    attr: Option<&Attr>,
    inputs: Values,
) -> &'a mut Printer<'p> {
    let Some(attr) = attr else { return p };
    let dims =
        attr.as_affine_map().map(|map| map.dims).or(attr.as_integer_set().map(|set| set.dims)).unwrap_or(0) as usize;
    p.attr(attr).text("(").values(inputs.slice(0..dims)).text(")");
    if inputs.len() > dims { p.text("[").values(inputs.after(dims)).text("]") } else { p }
}

pub(super) fn parse_apply(p: &mut Parser, op: &mut NewOp) -> Parsed {
    let (span, attr) = (p.span(), p.attr()?);
    let Some(map) = attr.as_affine_map() else { return p.error(span, "invalid kind of attribute specified") };
    if parse_inputs(p, op)? != (map.dims, map.symbols) && p.def().name == "affine.apply" {
        return p.error(p.name_span(), "dimension or symbol index mismatch");
    }
    let results = if p.def().name == "affine.apply" { map.results.len() } else { 1 };
    op.results.extend(std::iter::repeat_n(Type::INDEX, results));
    p.attr_dict(op.set("map", attr))
}

pub(super) fn print_apply(p: &mut Printer, op: Op) {
    print_applied(p.text(" "), op.attr("map"), op.operands()).attr_dict(op, &["map"]);
}

/// `%memref[%i + 1, symbol(%n)]`
struct Element {
    memref: ValueId,
    inputs: Operands,
}

impl Element {
    fn parse(p: &mut Parser, op: &mut NewOp, map_name: Name) -> Parsed<Self> {
        let (memref, (map, mut operands)) = (p.operand()?, p.affine_map_of_values("[", "]")?);
        op.set(map_name, Attr::affine_map(map));
        operands.dims.extend(operands.symbols);
        Ok(Self { memref, inputs: operands.dims })
    }

    fn resolve(&self, p: &mut Parser, op: &mut NewOp, ty: Type) {
        p.resolve_all(op, &[self.memref], ty);
        p.resolve_all(op, &self.inputs, Type::INDEX);
    }
}

/// Prints the element that the operands start with, and returns the rest of them.
fn print_element<'a>(p: &mut Printer, op: Op, map_name: Name, operands: Values<'a>) -> Values<'a> {
    let Some(map) = map_of(op, map_name) else { return operands };
    p.text(" ").value(operands.at(0)).text("[");
    p.affine_map_of_values(map, &operands.slice(1..1 + map.inputs()).ids()).text("]");
    operands.after(1 + map.inputs())
}

fn parse_type(p: &mut Parser, before: &str, expected: &str, test: fn(Type) -> bool) -> Parsed<Type> {
    p.expect(before)?;
    let (start, ty) = (p.token().start, p.ty()?);
    if test(ty) || ty == Type::UNKNOWN {
        return Ok(ty);
    }
    p.fail(
        Code::InvalidType,
        p.since(start),
        format_args!(
            "custom op '{}' invalid kind of type specified: expected {expected}, but found '{ty}'",
            p.def().name
        ),
    )
}

fn parse_memref_type(p: &mut Parser) -> Parsed<Type> {
    parse_type(p, ":", "builtin.memref", |ty| ty.is_memref() && ty.rank().is_some())
}

/// A load or a store, of an element or of a vector.
pub(super) fn parse_access(p: &mut Parser, op: &mut NewOp) -> Parsed {
    let name = p.def().name;
    let stored =
        if name.ends_with("store") { Some(p.operand().and_then(|value| p.expect(",").map(|()| value))?) } else { None };
    let element = Element::parse(p, op, "map")?;
    p.attr_dict(op)?;
    let memref = parse_memref_type(p)?;
    let moved =
        if name.contains("vector") { parse_type(p, ",", "builtin.vector", Type::is_vector)? } else { memref.element() };
    match stored {
        Some(value) => p.resolve_all(op, &[value], moved),
        None => op.results.push(moved),
    }
    element.resolve(p, op, memref);
    Ok(())
}

pub(super) fn print_access(p: &mut Printer, op: Op) {
    let memref = usize::from(op.results().is_empty());
    if memref == 1 {
        p.text(" ").value(op.operand(0)).text(",");
    }
    print_element(p, op, "map", op.operands().after(memref));
    p.attr_dict(op, &["map"]).text(" : ").ty(op.operand(memref).ty());
    if op.name().contains("vector") {
        p.text(", ").ty(op.results().get(0).unwrap_or(op.operand(0)).ty());
    }
}

pub(super) fn parse_prefetch(p: &mut Parser, op: &mut NewOp) -> Parsed {
    let element = Element::parse(p, op, "map")?;
    parse_prefetch_hints(p, op)?;
    p.attr_dict(op)?;
    parse_memref_type(p).map(|ty| element.resolve(p, op, ty))
}

pub(super) fn print_prefetch(p: &mut Printer, op: Op) {
    print_element(p, op, "map", op.operands());
    let [a, b, c] = PREFETCH_HINTS;
    print_prefetch_hints(p, op).attr_dict(op, &["map", a, b, c]).text(" : ").ty(op.operand(0).ty());
}

/// An element for each of the op's maps, the count, and for a start perhaps two strides.
pub(super) fn parse_dma(p: &mut Parser, op: &mut NewOp) -> Parsed {
    let mut elements = Vec::new();
    for map in &p.def().attrs {
        elements.push(Element::parse(p, op, map.name)?);
        p.expect(",")?;
    }
    let mut counts = Operands::from_slice(&[p.operand()?]);
    if elements.len() > 1 && p.eat(",") {
        counts.extend(p.operands()?);
    }
    if !matches!(counts.len(), 1 | 3) {
        return p.error(p.name_span(), "expected two stride related operands");
    }
    p.attr_dict(op)?;
    let types = p.expect(":").and_then(|()| p.types())?;
    if types.len() != elements.len() {
        return p.error(p.name_span(), if elements.len() == 1 { "expected one type" } else { "expected three types" });
    }
    elements.iter().zip(types).for_each(|(element, ty)| element.resolve(p, op, ty));
    p.resolve_all(op, &counts, Type::INDEX);
    Ok(())
}

pub(super) fn print_dma(p: &mut Printer, op: Op) {
    let (mut rest, mut types) = (op.operands(), Vec::new());
    for map in &op.def().attrs {
        types.push(rest.at(0).ty());
        rest = print_element(p, op, map.name, rest);
        p.text(",");
    }
    p.text(" ").values(rest).attr_dict(op, &super::DMA_MAPS).text(" : ").types(types);
}
