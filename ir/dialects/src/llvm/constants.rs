//! The ops that give a constant.

use mlir_core::def::{Dialect, Traits, TypeConstraint};
use mlir_core::verify::Verifier;
use mlir_core::{Attr, AttrKind, Op, Type, ensure};
use mlir_passes::DialectRules;
use mlir_syntax::DeclareSyntax;

use super::constraints::any;
use super::types::{TOKEN, array, as_array, fields, is_aggregate, is_compatible_outer, name};
use crate::common::attrs;

pub(super) fn declare(dialect: &mut Dialect) {
    dialect
        .op("llvm.mlir.constant", "A number, a string, or an aggregate or vector of numbers")
        .attr("value", attrs::any())
        .result("res", any())
        .traits(Traits::PURE | Traits::CONSTANT_LIKE)
        .format("`(` $value `)` attr-dict `:` type($res)")
        .verifier(verify);
    for (name, summary) in [
        ("llvm.mlir.poison", "A poison value"),
        ("llvm.mlir.undef", "An undefined value"),
        ("llvm.mlir.zero", "The value whose bits are all zero, such as a null pointer"),
    ] {
        let op = dialect.op(name, summary).result("res", any());
        op.traits(Traits::PURE | Traits::CONSTANT_LIKE).format("attr-dict `:` type($res)");
    }
    dialect
        .op("llvm.mlir.none", "The empty token")
        .result("res", TypeConstraint::exactly("LLVM token type", TOKEN.ty([])))
        .traits(Traits::PURE)
        .format("attr-dict `:` type($res)");
    dialect.materializes(|value, ty| match value.kind() {
        AttrKind::SymbolRef(_) => (name(ty) == "ptr").then_some("llvm.mlir.addressof"),
        _ => (value.ty() == Some(ty) && is_compatible_outer(ty)).then_some("llvm.mlir.constant"),
    });
}

/// The scalar within nested arrays and vectors, and how many of them there are.
fn flattened(mut ty: Type) -> Option<(Type, i64)> {
    let mut count = 1i64;
    while let Some((element, length)) = as_array(ty) {
        (ty, count) = (element, count.checked_mul(length)?);
    }
    Some((ty.element(), count.checked_mul(if ty.is_vector() { ty.element_count()? } else { 1 })?))
}

fn verify(op: Op, v: &mut Verifier) -> Option<()> {
    let (value, ty) = (op.attr("value")?, op.result(0).ty());
    if let Some(bytes) = value.as_bytes() {
        let length = bytes.len() as i64;
        ensure!(
            v,
            ty == array(Type::I8, length),
            "expected array type of {length} i8 elements for the string constant"
        );
        return Some(());
    } else if let Some(fields) = fields(ty) {
        return verify_struct(v, value, fields);
    }
    ensure!(v, name(ty) != "target", "does not support target extension type.");
    match value.kind() {
        AttrKind::Integer { .. } => {
            ensure!(v, ty.is_integer(), "expected integer type");
        }
        AttrKind::Float(_) => verify_float(v, value.ty()?, flattened(ty)?.0)?,
        _ if value.is_elements() => verify_elements(v, value, ty)?,
        AttrKind::Array(_) => {
            ensure!(v, is_aggregate(ty), "expected array or struct type for array attribute");
        }
        AttrKind::Dialect(_) | AttrKind::Opaque { .. } => {}
        _ => return v.op_error("only supports integer, float, string or elements attributes").stop(),
    }
    Some(())
}

/// A float that LLVM lacks is held in an integer of its width.
fn verify_float(v: &mut Verifier, float: Type, holder: Type) -> Option<()> {
    ensure!(v, !holder.is_float() || holder == float, "attribute and type have different float semantics");
    let width = float.width()?;
    ensure!(v, !holder.is_integer() || holder.width() == Some(width), "expected integer type of width {width}");
    Some(())
}

fn verify_elements(v: &mut Verifier, value: &Attr, ty: Type) -> Option<()> {
    let (own, (scalar, count)) = (value.ty()?, flattened(ty)?);
    let mut innermost = ty;
    while let Some((element, _)) = as_array(innermost) {
        innermost = element;
    }
    if innermost.is_scalable() {
        ensure!(v, value.as_dense()?.is_splat(), "scalable vector type requires a splat attribute");
        return Some(());
    }
    ensure!(v, ty.is_vector() || name(ty) == "array", "expected vector or array type");
    let listed = own.element_count()?;
    ensure!(v, count == listed, "type and attribute have a different number of elements: {count} vs. {listed}");
    if own.element().is_float() {
        return verify_float(v, own.element(), scalar);
    }
    ensure!(
        v,
        !own.element().is_integer() || scalar.is_integer(),
        "expected integer element type for integer elements attribute"
    );
    Some(())
}

fn verify_struct(v: &mut Verifier, value: &Attr, fields: &[Attr]) -> Option<()> {
    let items = value.as_array();
    ensure!(v, items.is_some(), "expected array attribute for struct type");
    ensure!(v, items?.len() == fields.len(), "expected array attribute of size {}", fields.len());
    for (index, (item, field)) in items?.iter().zip(fields.iter().filter_map(Attr::as_type)).enumerate() {
        ensure!(
            v,
            field.is_signless_integer() || field.is_index() || field.is_float(),
            "expected struct element types to be floating point type or integer type"
        );
        ensure!(
            v,
            item.as_int().is_some() || item.as_float().is_some(),
            "expected element of array attribute to be floating point or integer"
        );
        ensure!(v, item.ty() == Some(field), "struct element at index {index} is of wrong type");
    }
    Some(())
}
