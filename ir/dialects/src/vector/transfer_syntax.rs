//! The syntax of transfers, which leaves out a plain map, flags that are all false, and the mask's type.

use mlir_core::def::OPERAND_SEGMENTS;
use mlir_core::{AffineExpr, AffineMap, Attr, NewOp, Op, Type, ValueId};
use mlir_syntax::{Parsed, Parser, Printer};

use super::shape::{rank, sizes};
use super::transfer::{default_map, is_minor_identity, mask_type, vector_type};

/// `%base[%i, %j], %padding, %mask {…} : base type, vector type`
pub(super) fn parse_read(p: &mut Parser, op: &mut NewOp) -> Parsed {
    let (base, indices) = (p.operand()?, p.operands_in("[", "]")?);
    let padding = p.expect(",").and_then(|()| p.operand())?;
    let (mask, base_type, vector) = parse_rest(p, op, false)?;
    p.resolve_all(op, &[base], base_type);
    p.resolve_all(op, &indices, Type::INDEX);
    p.resolve_all(op, &[padding], base_type.element());
    op.operands.extend(mask);
    op.set_segments([1, indices.len(), 1, usize::from(mask.is_some())]).results.push(vector);
    Ok(())
}

/// `%vector, %base[%i, %j], %mask {…} : vector type, base type`
pub(super) fn parse_write(p: &mut Parser, op: &mut NewOp) -> Parsed {
    let value = p.operand()?;
    let (base, indices) = (p.expect(",").and_then(|()| p.operand())?, p.operands_in("[", "]")?);
    let (mask, base_type, vector) = parse_rest(p, op, true)?;
    p.resolve(op, &[value, base], &[vector, base_type])?;
    p.resolve_all(op, &indices, Type::INDEX);
    op.operands.extend(mask);
    op.set_segments([1, 1, indices.len(), usize::from(mask.is_some())]);
    op.results.extend(Some(base_type).filter(|ty| ty.is_tensor()));
    Ok(())
}

/// The mask, which gets its type, and the types of the base and the vector. Fills in the attributes that are left out.
fn parse_rest(p: &mut Parser, op: &mut NewOp, is_write: bool) -> Parsed<(Option<ValueId>, Type, Type)> {
    let mask = if p.eat(",") { Some(p.operand()?) } else { None };
    p.attr_dict(op)?;
    let (start, types) = (p.token().start, p.expect(":").and_then(|()| p.types())?);
    let span = p.since(start);
    let [first, second] = types[..] else { return p.error(span, "requires two types") };
    let (base, vector) = if is_write { (second, first) } else { (first, second) };
    if types.contains(&Type::UNKNOWN) {
        return p.give_up();
    } else if base.is_vector() || base.rank().is_none() {
        return p.error(span, "requires memref or ranked tensor type");
    } else if !vector.is_vector() {
        return p.error(span, "requires vector type");
    }
    let written = op.attr("permutation_map").cloned();
    let Some(attr) = written.or_else(|| implied_map(base, vector).map(Attr::affine_map)) else {
        return p.error(span, "expected a custom permutation_map when rank(source) != rank(destination)");
    };
    let Some(map) = attr.as_affine_map() else { return p.error(span, "expected permutation_map to be an affine map") };
    if op.attr("in_bounds").is_none() {
        op.set("in_bounds", Attr::array(map.results.iter().map(|_| Attr::bool(false))));
    }
    if let Some(mask) = mask {
        if base.element().is_vector() {
            return p.error(span, "does not support masks with vector element type");
        } else if rank(vector) != map.results.len() {
            return p.error(span, "expected the same rank for the vector and the results of the permutation map");
        }
        p.ir().set_type(mask, mask_type(vector, map).unwrap_or(Type::UNKNOWN));
    }
    op.set("permutation_map", attr);
    Ok((mask, base, vector))
}

fn implied_map(base: Type, vector: Type) -> Option<AffineMap> {
    let is_one_element = base.rank() == Some(0) && sizes(vector) == [1] && base.element().is_vector();
    if is_one_element { Some(AffineMap::new(0, 0, [AffineExpr::Constant(0)])) } else { default_map(base, vector) }
}

pub(super) fn print_read(p: &mut Printer, op: Op) {
    p.text(" ").value(op.operand(0)).text("[").values(op.group("indices")).text("], ").value(op.value("padding"));
    print_rest(p, op).types([op.operand(0).ty(), op.result(0).ty()]);
}

pub(super) fn print_write(p: &mut Printer, op: Op) {
    p.text(" ").values(op.operands().take(2)).text("[").values(op.group("indices")).text("]");
    print_rest(p, op).types(op.operands().types().take(2));
}

fn print_rest<'a, 'p>(p: &'a mut Printer<'p>, op: Op) -> &'a mut Printer<'p> {
    if let Some(mask) = op.group("mask").get(0) {
        p.text(", ").value(mask);
    }
    let implied = implied_map(op.value("base").ty(), vector_type(op));
    let is_implied = |name: &str, value: &Attr| match name {
        "permutation_map" => {
            value.as_affine_map().is_some_and(|map| is_minor_identity(map) && Some(map) == implied.as_ref())
        }
        "in_bounds" => value.as_array().is_some_and(|flags| flags.iter().all(|flag| flag.as_bool() == Some(false))),
        _ => name == OPERAND_SEGMENTS,
    };
    p.dictionary(" ", op.attrs().iter().filter(|(name, value)| !is_implied(name, value))).text(" : ")
}
