//! What `index` tells the passes: how its constants are made, and that its ops may be inlined.

use mlir_core::def::Dialect;
use mlir_core::{Attr, Name, Type};
use mlir_passes::{DialectRules, Inlining, require};

pub(super) fn attach(dialect: &mut Dialect) {
    dialect.with(Inlining::OPS_ONLY).materializes(constant_op);
}

fn constant_op(value: &Attr, ty: Type) -> Option<Name> {
    require(value.ty() == Some(ty))?;
    if ty == Type::I1 { Some("index.bool.constant") } else { ty.is_index().then_some("index.constant") }
}
