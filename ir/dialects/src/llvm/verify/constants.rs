//! That the value of an `llvm.mlir.constant` suits its type.

use mlir_core::verify::Verifier;
use mlir_core::{Attr, AttrKind, Op, Type, ensure};

use crate::llvm::types::{array, as_array, fields, innermost, is_aggregate, mnemonic};

pub fn constant(op: Op, verifier: &mut Verifier) -> Option<()> {
    let value = op.attr("value")?;
    let ty = op.result_type();
    if let Some(bytes) = value.as_bytes() {
        let length = bytes.len() as i64;
        ensure!(
            verifier,
            ty == array(Type::I8, length),
            "expected array type of {length} i8 elements for the string constant"
        );
        return Some(());
    }
    if let Some(fields) = fields(ty) {
        return check_struct(verifier, value, fields);
    }

    ensure!(verifier, mnemonic(ty) != "target", "does not support target extension type.");
    match value.kind() {
        AttrKind::Integer { .. } => {
            ensure!(verifier, ty.is_integer(), "expected integer type");
        }
        AttrKind::Float(_) => check_float(verifier, value.ty()?, Scalars::within(ty)?.ty)?,
        _ if value.is_elements() => check_elements(verifier, value, ty)?,
        AttrKind::Array(_) => {
            ensure!(verifier, is_aggregate(ty), "expected array or struct type for array attribute");
        }
        AttrKind::Dialect(_) | AttrKind::Opaque { .. } => {}
        _ => return verifier.op_error("only supports integer, float, string or elements attributes").stop(),
    }
    Some(())
}

/// The scalars within nested arrays and vectors.
struct Scalars {
    ty: Type,
    count: i64,
}

impl Scalars {
    fn within(mut ty: Type) -> Option<Self> {
        let mut count = 1i64;
        while let Some((element, length)) = as_array(ty) {
            ty = element;
            count = count.checked_mul(length)?;
        }
        if ty.is_vector() {
            count = count.checked_mul(ty.element_count()?)?;
        }
        Some(Self { ty: ty.element(), count })
    }
}

/// A float that LLVM lacks is held in an integer of its width.
fn check_float(verifier: &mut Verifier, float: Type, holder: Type) -> Option<()> {
    ensure!(verifier, !holder.is_float() || holder == float, "attribute and type have different float semantics");
    let width = float.width()?;
    ensure!(verifier, !holder.is_integer() || holder.width() == Some(width), "expected integer type of width {width}");
    Some(())
}

fn check_elements(verifier: &mut Verifier, value: &Attr, ty: Type) -> Option<()> {
    let listed_type = value.ty()?;
    let Scalars { ty: scalar, count } = Scalars::within(ty)?;
    if innermost(ty).is_scalable() {
        ensure!(verifier, value.as_dense()?.is_splat(), "scalable vector type requires a splat attribute");
        return Some(());
    }
    ensure!(verifier, ty.is_vector() || mnemonic(ty) == "array", "expected vector or array type");
    let listed = listed_type.element_count()?;
    ensure!(verifier, count == listed, "type and attribute have a different number of elements: {count} vs. {listed}");

    let element = listed_type.element();
    if element.is_float() {
        return check_float(verifier, element, scalar);
    }
    ensure!(
        verifier,
        !element.is_integer() || scalar.is_integer(),
        "expected integer element type for integer elements attribute"
    );
    Some(())
}

fn check_struct(verifier: &mut Verifier, value: &Attr, fields: &[Attr]) -> Option<()> {
    let Some(items) = value.as_array() else {
        return verifier.op_error("expected array attribute for struct type").stop();
    };
    ensure!(verifier, items.len() == fields.len(), "expected array attribute of size {}", fields.len());
    for (index, (item, field)) in items.iter().zip(fields.iter().filter_map(Attr::as_type)).enumerate() {
        ensure!(
            verifier,
            field.is_signless_integer() || field.is_index() || field.is_float(),
            "expected struct element types to be floating point type or integer type"
        );
        ensure!(
            verifier,
            item.as_int().is_some() || item.as_float().is_some(),
            "expected element of array attribute to be floating point or integer"
        );
        ensure!(verifier, item.ty() == Some(field), "struct element at index {index} is of wrong type");
    }
    Some(())
}
