//! What `complex` tells the passes: how its constants are made, and that its ops may be inlined.

use mlir_core::def::Dialect;
use mlir_core::{Attr, Name, Type};
use mlir_passes::{DialectRules, Inlining};

use super::support::part_type;
use crate::arith;

pub(super) fn attach(dialect: &mut Dialect) {
    dialect.with(Inlining::OPS_ONLY).materializes(constant_op);
}

fn constant_op(value: &Attr, ty: Type) -> Option<Name> {
    match value.as_array() {
        Some(parts) => parts.iter().all(|part| part.ty() == part_type(ty)).then_some("complex.constant"),
        None => arith::constant_op(value, ty),
    }
}
