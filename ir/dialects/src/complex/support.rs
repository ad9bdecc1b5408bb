//! The two parts of a complex number.

use mlir_core::{Type, TypeKind};

#[derive(Clone, Copy)]
pub(super) enum Part {
    Real,
    Imaginary,
}

/// The type of each part.
pub(super) fn part_type(ty: Type) -> Option<Type> {
    match ty.kind() {
        TypeKind::Complex(part) => Some(*part),
        _ => None,
    }
}
