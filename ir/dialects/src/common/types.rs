//! Constraints on types, summarised as upstream's errors word them.

use mlir_core::Type;
use mlir_core::def::TypeConstraint;

pub fn any() -> TypeConstraint {
    TypeConstraint::any()
}

pub fn index() -> TypeConstraint {
    TypeConstraint::exactly("index", Type::INDEX)
}

/// The signless integer of this width.
pub fn int(width: u32) -> TypeConstraint {
    TypeConstraint::exactly(format!("{width}-bit signless integer"), Type::int(width))
}

pub fn any_integer() -> TypeConstraint {
    TypeConstraint::new("integer", Type::is_integer)
}

pub fn signless_integer() -> TypeConstraint {
    TypeConstraint::new("signless integer", Type::is_signless_integer)
}

pub fn signless_integer_or_index() -> TypeConstraint {
    TypeConstraint::new("signless integer or index", |ty| ty.is_signless_integer() || ty.is_index())
}

pub fn float() -> TypeConstraint {
    TypeConstraint::new("floating-point", Type::is_float)
}

pub fn function() -> TypeConstraint {
    TypeConstraint::new("function type", |ty| ty.signature().is_some())
}

/// A scalar that passes the test, or a vector or tensor of such.
pub fn like(summary: &'static str, test: fn(Type) -> bool) -> TypeConstraint {
    TypeConstraint::new(summary, move |ty| !ty.is_memref() && test(ty.element()))
}

pub fn bool_like() -> TypeConstraint {
    like("bool-like", |ty| ty == Type::I1)
}

/// Signless integers and `index`.
pub fn integer_like() -> TypeConstraint {
    like("signless-integer-like", |ty| ty.is_signless_integer() || ty.is_index())
}

pub fn float_like() -> TypeConstraint {
    like("floating-point-like", Type::is_float)
}

pub fn tensor() -> TypeConstraint {
    TypeConstraint::new("tensor of any type values", Type::is_tensor)
}

pub fn ranked_tensor() -> TypeConstraint {
    TypeConstraint::new("ranked tensor of any type values", |ty| ty.is_tensor() && ty.rank().is_some())
}

pub fn memref() -> TypeConstraint {
    TypeConstraint::new("memref of any type values", |ty| ty.is_memref() && ty.rank().is_some())
}

pub fn ranked_or_unranked_memref() -> TypeConstraint {
    TypeConstraint::new("ranked or unranked memref of any type values", Type::is_memref)
}

pub fn shaped() -> TypeConstraint {
    TypeConstraint::new("shaped of any type values", Type::is_shaped)
}

/// Of any rank, zero too.
pub fn vector() -> TypeConstraint {
    TypeConstraint::new("vector of any type values", Type::is_vector)
}
