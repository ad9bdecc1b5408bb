//! The syntax that formats cannot say.

use mlir_core::{Attr, NewOp, Op, Type, Values};
use mlir_syntax::format::{Arg, ArgKind, Directive};
use mlir_syntax::{Expressible, Operands, Parsed, Parser, Printer};

/// For a syntax in which `mlir-opt` reads no `{…}`.
pub fn no_attr_dict() -> Expressible {
    Expressible::new(|op| op.discardable_attrs().next().is_none())
}

/// `memref<2xf32>`, then `= uninitialized` or `= dense<…>` unless it is defined elsewhere.
pub(super) const TYPE_AND_INITIAL_VALUE: Directive = Directive::new(
    "GlobalMemrefOpTypeAndInitialValue",
    &[&[ArgKind::Attr, ArgKind::Attr]],
    parse_global_type,
    |p, _, args| {
        p.types(args[0].attr.as_ref().and_then(Attr::as_type));
        match &args[1].attr {
            Some(value) if value.is_unit() => p.text(" = uninitialized"),
            Some(value) => p.text(" = ").attr_without_type(value),
            None => p,
        };
    },
);

fn parse_global_type(p: &mut Parser, args: &mut [Arg]) -> Parsed {
    let ty = p.ty()?;
    let Some(shape) = ty.shape().filter(|_| ty.is_memref() && ty.has_static_shape()) else {
        return p.error(p.name_span(), format_args!("type should be static shaped memref, but got '{ty}'"));
    };
    args[0].attr = Some(ty.into());
    if !p.eat("=") {
        return Ok(());
    }
    if p.eat("uninitialized") {
        args[1].attr = Some(Attr::unit());
        return Ok(());
    }
    let value = p.typed_attr(Type::tensor(shape, ty.element()))?;
    if !value.is_elements() && !value.contents().inexact {
        return p.error(p.name_span(), "initial value should be a unit or elements attribute");
    }
    args[1].attr = Some(value);
    Ok(())
}

pub(super) fn parse_scope(p: &mut Parser, op: &mut NewOp) -> Parsed {
    op.results = p.arrow_types()?;
    op.regions.push(p.region(&[])?);
    p.attr_dict(op)
}

pub(super) fn print_scope(p: &mut Printer, op: Op) {
    p.text(" ");
    if !op.results().is_empty() {
        p.text(" -> (").types(op.results().types()).text(")");
    }
    p.text(" ").region(op.region(0));
    p.attr_dict(op, &[]);
}

/// `%memref[%i, %j]`
fn parse_element(p: &mut Parser) -> Parsed<Operands> {
    let mut operands = Operands::from_slice(&[p.operand()?]);
    operands.extend(p.operands_in("[", "]")?);
    Ok(operands)
}

fn resolve_element(p: &mut Parser, op: &mut NewOp, operands: &Operands, ty: Type) {
    p.resolve_all(op, &operands[..1], ty);
    p.resolve_all(op, &operands[1..], Type::INDEX);
}

fn print_element<'a, 'p>(p: &'a mut Printer<'p>, operands: Values) -> &'a mut Printer<'p> {
    p.text(" ").value(operands.at(0)).text("[").values(operands.after(1)).text("]")
}

pub(super) fn parse_generic_atomic(p: &mut Parser, op: &mut NewOp) -> Parsed {
    let (element, ty) = (parse_element(p)?, p.colon_type()?);
    resolve_element(p, op, &element, ty);
    op.results.push(ty.element());
    op.regions.push(p.region_ending_with(&[], None)?);
    p.attr_dict(op)
}

pub(super) fn print_generic_atomic(p: &mut Printer, op: Op) {
    print_element(p, op.operands()).text(" : ").ty(op.operand(0).ty());
    p.text(" ").whole_region(op.region(0)).attr_dict(op, &[]);
}

/// Either of two keywords, as whether it is the second.
fn parse_flag(p: &mut Parser, what: &str, words: [&str; 2], is_set: &str) -> Parsed<Attr> {
    let (span, word) = (p.span(), p.keyword()?);
    if !words.contains(&word) {
        return p.error(span, format_args!("{what} has to be '{}' or '{}'", words[0], words[1]));
    }
    Ok(Attr::bool(word == is_set))
}

/// The attributes of a prefetch that its syntax spells.
pub const PREFETCH_HINTS: [&str; 3] = ["isWrite", "localityHint", "isDataCache"];

/// `, read, locality<3>, data`
pub fn parse_prefetch_hints(p: &mut Parser, op: &mut NewOp) -> Parsed {
    p.expect(",")?;
    op.set("isWrite", parse_flag(p, "rw specifier", ["read", "write"], "write")?);
    p.expect_all(&[",", "locality", "<"])?;
    op.set("localityHint", p.typed_attr(Type::I32)?);
    p.expect_all(&[">", ","])?;
    op.set("isDataCache", parse_flag(p, "cache type", ["data", "instr"], "data")?);
    Ok(())
}

pub fn print_prefetch_hints<'a, 'p>(p: &'a mut Printer<'p>, op: Op) -> &'a mut Printer<'p> {
    let [is_write, locality, is_data] = PREFETCH_HINTS.map(|name| op.attr(name).and_then(Attr::as_i64).unwrap_or(0));
    p.text(if is_write == 0 { ", read" } else { ", write" }).text(", locality<").number(locality);
    p.text(if is_data == 0 { ">, instr" } else { ">, data" })
}

pub(super) fn parse_prefetch(p: &mut Parser, op: &mut NewOp) -> Parsed {
    let element = parse_element(p)?;
    parse_prefetch_hints(p, op)?;
    p.attr_dict(op)?;
    p.colon_type().map(|ty| resolve_element(p, op, &element, ty))
}

pub(super) fn print_prefetch(p: &mut Printer, op: Op) {
    print_prefetch_hints(print_element(p, op.operands()), op);
    p.attr_dict(op, &PREFETCH_HINTS).text(" : ").ty(op.operand(0).ty());
}

pub(super) fn parse_dma_start(p: &mut Parser, op: &mut NewOp) -> Parsed {
    let source = parse_element(p)?;
    let mut target = p.expect(",").and_then(|()| parse_element(p))?;
    target.push(p.enclosed(",", ",", Parser::operand)?);
    let mut tag = parse_element(p)?;
    let strides = if p.eat(",") { p.operands()? } else { Operands::new() };
    if !matches!(strides.len(), 0 | 2) {
        return p.error(p.name_span(), "expected two stride related operands");
    }
    tag.extend(strides);
    p.attr_dict(op)?;
    let types = p.expect(":").and_then(|()| p.types())?;
    if types.len() != 3 {
        return p.error(p.name_span(), "fewer/more types expected");
    }
    [source, target, tag].iter().zip(types).for_each(|(operands, ty)| resolve_element(p, op, operands, ty));
    Ok(())
}

pub(super) fn print_dma_start(p: &mut Printer, op: Op) {
    let element_at = |start| op.operands().slice(start..start + 1 + op.operand(start).ty().rank().unwrap_or(0));
    let source = element_at(0);
    let target = element_at(source.len());
    let count = source.len() + target.len();
    let tag = element_at(count + 1);
    let types = [&source, &target, &tag].map(|element| element.at(0).ty());
    let strides = op.operands().after(count + 1 + tag.len());
    print_element(p, source).text(",");
    print_element(p, target).text(", ").value(op.operand(count)).text(",");
    strides.fold(print_element(p, tag), |p, stride| p.text(", ").value(stride));
    p.attr_dict(op, &[]).text(" : ").types(types);
}

pub(super) fn parse_transpose(p: &mut Parser, op: &mut NewOp) -> Parsed {
    let source = p.operand()?;
    op.set("permutation", p.affine_map_or_set()?);
    p.attr_dict(op)?;
    p.colon_type().map(|ty| p.resolve_all(op, &[source], ty))?;
    p.expect("to")?;
    p.ty().map(|ty| op.results.push(ty))
}

pub(super) fn print_transpose(p: &mut Printer, op: Op) {
    p.text(" ").value(op.operand(0)).text(" ");
    if let Some(map) = op.attr("permutation").and_then(Attr::as_affine_map) {
        p.writer.affine_map(map);
    }
    p.attr_dict(op, &["permutation"]).text(" : ").ty(op.operand(0).ty()).text(" to ").ty(op.result(0).ty());
}
