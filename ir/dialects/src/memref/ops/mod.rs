//! Declares the ops.

mod buffer_views;
mod memory;

use mlir_core::Type;
use mlir_core::def::{Dialect, TypeConstraint};

use crate::common::buffer_access::is_ranked_memref;

pub(super) fn declare(dialect: &mut Dialect) {
    memory::declare(dialect);
    buffer_views::declare(dialect);
}

/// A ranked memref that passes the test.
fn ranked(summary: &'static str, test: fn(Type) -> bool) -> TypeConstraint {
    TypeConstraint::new(summary, move |ty| is_ranked_memref(ty) && test(ty))
}
