//! The declarations of the ops, and the constraints that they share.

mod compute;
mod elements;
mod masks;
mod memory;
mod reshape;
mod slices;

use std::sync::Arc;

use mlir_core::def::{Dialect, OpDef, Rule, TypeConstraint};
use mlir_core::{Name, Op, Type};

pub(super) fn declare(dialect: &mut Dialect) {
    compute::declare(dialect);
    elements::declare(dialect);
    masks::declare(dialect);
    memory::declare(dialect);
    reshape::declare(dialect);
    slices::declare(dialect);
}

/// Declares that two of the op's values have the same element type.
fn same_elements<'d>(op: &'d mut OpDef, summary: &'static str, names: [Name; 2]) -> &'d mut OpDef {
    let [first, second] = names.map(|name| op.declared_slot(name));
    let holds = move |op: Op| Some(op.slot_type(first)?.element() == op.slot_type(second)?.element());
    op.relation(summary, Rule::Predicate(Arc::new(holds)))
}

fn vector_where(summary: &'static str, test: fn(Type) -> bool) -> TypeConstraint {
    TypeConstraint::new(summary, move |ty| ty.is_vector() && test(ty))
}

/// A vector of one dimension or more.
fn ranked() -> TypeConstraint {
    vector_where("vector of any type values", |ty| ty.rank() != Some(0))
}

fn fixed() -> TypeConstraint {
    vector_where("fixed-length vector of any type values", |ty| !ty.is_scalable())
}

/// A vector of `i1` of any rank.
fn any_mask() -> TypeConstraint {
    vector_where("vector of 1-bit signless integer values", |ty| ty.element() == Type::I1)
}

fn ranked_mask() -> TypeConstraint {
    vector_where("vector of 1-bit signless integer values", |ty| ty.element() == Type::I1 && ty.rank() != Some(0))
}
