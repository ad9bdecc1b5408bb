//! The syntax that formats cannot say, and the names of results.

use mlir_core::{Attr, NewOp, Op, Type, Value, ValueId, Values};
use mlir_syntax::format::{Arg, ArgKind, Directive};
use mlir_syntax::{Operands, Parsed, Parser, Printer};

use super::views::{AllocaScope, GenericAtomicRmw, Load, Transpose};
use crate::common::buffer_access::{PREFETCH_HINTS, parse_prefetch_hints, print_prefetch_hints};

/// `memref<2xf32>`, then `= uninitialized` or `= dense<…>` unless it is defined elsewhere.
pub(super) const TYPE_AND_INITIAL_VALUE: Directive = Directive::new(
    "GlobalMemrefOpTypeAndInitialValue",
    &[&[ArgKind::Attr, ArgKind::Attr]],
    parse_type_and_initial_value,
    print_type_and_initial_value,
);

fn parse_type_and_initial_value(parser: &mut Parser, args: &mut [Arg]) -> Parsed {
    let [global_type, initial_value] = args else { return Ok(()) };
    let ty = parser.ty()?;
    let is_static_memref = ty.is_memref() && ty.has_static_shape();
    let shape = match ty.shape() {
        Some(shape) if is_static_memref => shape,
        _ => {
            let message = format!("type should be static shaped memref, but got '{ty}'");
            return parser.error(parser.name_span(), message);
        }
    };
    global_type.attr = Some(ty.into());
    if parser.eat("=") {
        initial_value.attr = Some(parse_initial_value(parser, shape, ty.element())?);
    }
    Ok(())
}

fn parse_initial_value(parser: &mut Parser, shape: &[i64], element: Type) -> Parsed<Attr> {
    if parser.eat("uninitialized") {
        return Ok(Attr::unit());
    }
    let value = parser.typed_attr(Type::tensor(shape, element))?;
    if !value.is_elements() && !value.contents().inexact {
        return parser.error(parser.name_span(), "initial value should be a unit or elements attribute");
    }
    Ok(value)
}

fn print_type_and_initial_value(printer: &mut Printer, _: Op, args: &[Arg]) {
    let [global_type, initial_value] = args else { return };
    printer.types(global_type.attr.as_ref().and_then(Attr::as_type));
    let Some(value) = &initial_value.attr else { return };
    if value.is_unit() {
        printer.text(" = uninitialized");
    } else {
        printer.text(" = ").attr_without_type(value);
    }
}

/// `-> (f32) {…}`
pub(super) fn parse_scope(parser: &mut Parser, op: &mut NewOp) -> Parsed {
    op.results = parser.arrow_types()?;
    op.regions.push(parser.region(&[])?);
    parser.attr_dict(op)
}

pub(super) fn print_scope(printer: &mut Printer, op: Op) {
    // MLIR prints two spaces after the name.
    printer.text(" ");
    if !op.results().is_empty() {
        printer.text(" -> (").types(op.results().types()).text(")");
    }
    printer.text(" ").region(AllocaScope(op).body()).attr_dict(op, &[]);
}

/// `%memref[%i, %j]`
struct Element {
    memref: ValueId,
    indices: Operands,
}

impl Element {
    fn parse(parser: &mut Parser) -> Parsed<Self> {
        let memref = parser.operand()?;
        let indices = parser.operands_in("[", "]")?;
        Ok(Self { memref, indices })
    }

    /// Gives the op the operands, once the buffer's type is known.
    fn resolve(&self, parser: &mut Parser, op: &mut NewOp, ty: Type) {
        parser.resolve_all(op, &[self.memref], ty);
        parser.resolve_all(op, &self.indices, Type::INDEX);
    }
}

fn print_element(printer: &mut Printer, memref: Value, indices: Values) {
    printer.text(" ").value(memref).text("[").values(indices).text("]");
}

/// `%memref[%i] : memref<8xf32> {…}`
pub(super) fn parse_generic_atomic(parser: &mut Parser, op: &mut NewOp) -> Parsed {
    let element = Element::parse(parser)?;
    let ty = parser.colon_type()?;
    element.resolve(parser, op, ty);
    op.results.push(ty.element());
    op.regions.push(parser.region_ending_with(&[], None)?);
    parser.attr_dict(op)
}

pub(super) fn print_generic_atomic(printer: &mut Printer, op: Op) {
    let atomic = GenericAtomicRmw(op);
    print_element(printer, atomic.memref(), atomic.indices());
    printer.text(" : ").ty(atomic.memref().ty());
    printer.text(" ").whole_region(atomic.body()).attr_dict(op, &[]);
}

/// `%memref[%i], read, locality<3>, data : memref<8xf32>`
pub(super) fn parse_prefetch(parser: &mut Parser, op: &mut NewOp) -> Parsed {
    let element = Element::parse(parser)?;
    parse_prefetch_hints(parser, op)?;
    parser.attr_dict(op)?;
    let ty = parser.colon_type()?;
    element.resolve(parser, op, ty);
    Ok(())
}

pub(super) fn print_prefetch(printer: &mut Printer, op: Op) {
    let access = Load(op);
    print_element(printer, access.memref(), access.indices());
    print_prefetch_hints(printer, op);
    printer.attr_dict(op, &PREFETCH_HINTS).text(" : ").ty(access.memref().ty());
}

/// `%source[%i], %target[%j], %count, %tag[%k], %stride, %per_stride : three types`, where the strides are optional.
pub(super) fn parse_dma_start(parser: &mut Parser, op: &mut NewOp) -> Parsed {
    let source = Element::parse(parser)?;
    parser.expect(",")?;
    let target = Element::parse(parser)?;
    let count = parser.enclosed(",", ",", Parser::operand)?;
    let tag = Element::parse(parser)?;
    let strides = if parser.eat(",") { parser.operands()? } else { Operands::new() };
    if !matches!(strides.len(), 0 | 2) {
        return parser.error(parser.name_span(), "expected two stride related operands");
    }
    parser.attr_dict(op)?;

    parser.expect(":")?;
    let [source_type, target_type, tag_type] = parser.types()?[..] else {
        return parser.error(parser.name_span(), "fewer/more types expected");
    };
    source.resolve(parser, op, source_type);
    target.resolve(parser, op, target_type);
    parser.resolve_all(op, &[count], Type::INDEX);
    tag.resolve(parser, op, tag_type);
    parser.resolve_all(op, &strides, Type::INDEX);
    Ok(())
}

/// Prints the buffer that the operands start with and an index for each of its dimensions, and takes those off them.
/// Returns the buffer's type.
fn print_next_element(printer: &mut Printer, operands: &mut Values) -> Type {
    let memref = operands.at(0);
    let end = 1 + memref.ty().rank().unwrap_or(0);
    print_element(printer, memref, operands.slice(1..end));
    *operands = operands.after(end);
    memref.ty()
}

pub(super) fn print_dma_start(printer: &mut Printer, op: Op) {
    let mut rest = op.operands();
    let source_type = print_next_element(printer, &mut rest);
    printer.text(",");
    let target_type = print_next_element(printer, &mut rest);
    let count = rest.next();
    printer.text(", ").values(count).text(",");
    let tag_type = print_next_element(printer, &mut rest);
    for stride in rest {
        printer.text(", ").value(stride);
    }
    printer.attr_dict(op, &[]).text(" : ").types([source_type, target_type, tag_type]);
}

/// `%source (d0, d1) -> (d1, d0) : type to type`
pub(super) fn parse_transpose(parser: &mut Parser, op: &mut NewOp) -> Parsed {
    let source = parser.operand()?;
    op.set("permutation", parser.affine_map_or_set()?);
    parser.attr_dict(op)?;
    let source_type = parser.colon_type()?;
    parser.resolve_all(op, &[source], source_type);
    parser.expect("to")?;
    op.results.push(parser.ty()?);
    Ok(())
}

pub(super) fn print_transpose(printer: &mut Printer, op: Op) {
    let source = Transpose(op).source();
    printer.text(" ").value(source).text(" ");
    if let Some(map) = op.attr("permutation").and_then(Attr::as_affine_map) {
        printer.writer.affine_map(map);
    }
    printer.attr_dict(op, &["permutation"]).text(" : ").ty(source.ty()).text(" to ").ty(op.result_type());
}

/// Names each group of an `extract_strided_metadata`'s results after itself.
pub(super) fn name_metadata<'a>(op: Op<'a>, name: &mut dyn FnMut(Value<'a>, &str)) {
    for group in ["base_buffer", "offset", "sizes", "strides"] {
        if let Some(first) = op.group(group).next() {
            name(first, group);
        }
    }
}
