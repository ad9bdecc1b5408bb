//! Constraints on the types of `llvm`'s values, summarised as upstream's errors word them.

use mlir_core::def::{AttrConstraint, TypeConstraint};
use mlir_core::{Type, TypeKind};

use super::types::{self, is_aggregate, is_compatible_outer, is_vector, mnemonic};
use crate::common::{self, attrs};

pub(super) fn any() -> TypeConstraint {
    TypeConstraint::new("LLVM dialect-compatible type", is_compatible_outer)
}

fn is_primitive(ty: Type) -> bool {
    is_compatible_outer(ty) && !matches!(mnemonic(ty), "void" | "func")
}

pub(super) fn primitive() -> TypeConstraint {
    TypeConstraint::new("primitive LLVM type", is_primitive)
}

pub(super) fn sized() -> TypeConstraint {
    let is_opaque = |ty: Type| ty.as_instance("llvm.struct").is_some_and(|own| own.param("body").is_none());
    TypeConstraint::three_valued("LLVM type with size", move |ty| match ty.kind() {
        // Another dialect's type may say that it can be pointed to.
        TypeKind::Dialect(_) if mnemonic(ty).is_empty() => None,
        _ => Some(is_primitive(ty) && !is_opaque(ty)),
    })
}

pub(super) fn pointer() -> TypeConstraint {
    TypeConstraint::new("LLVM pointer type", types::is_pointer)
}

pub(super) fn float() -> TypeConstraint {
    TypeConstraint::new("floating point LLVM type", types::is_float)
}

pub(super) fn vector() -> TypeConstraint {
    TypeConstraint::new("LLVM dialect-compatible vector type", is_vector)
}

pub(super) fn aggregate() -> TypeConstraint {
    TypeConstraint::new("LLVM aggregate type", is_aggregate)
}

pub(super) fn non_aggregate() -> TypeConstraint {
    TypeConstraint::new("LLVM-compatible non-aggregate type", |ty| is_compatible_outer(ty) && !is_aggregate(ty))
}

/// Such a scalar, or a vector of them.
fn lanes(scalar: TypeConstraint) -> TypeConstraint {
    let summary = format!("{0} or LLVM dialect-compatible vector of {0}", scalar.summary);
    TypeConstraint::three_valued(summary, move |ty| scalar.allows(if is_vector(ty) { ty.element() } else { ty }))
}

pub(super) fn integers() -> TypeConstraint {
    lanes(common::types::signless_integer())
}

pub(super) fn floats() -> TypeConstraint {
    lanes(float())
}

pub(super) fn pointers() -> TypeConstraint {
    lanes(pointer())
}

pub(super) fn bools() -> TypeConstraint {
    lanes(common::types::int(1))
}

pub(super) fn function_type() -> AttrConstraint {
    attrs::type_of("type attribute of LLVM function type", |ty| mnemonic(ty) == "func")
}
