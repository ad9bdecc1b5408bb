//! What several dialects share: constraints, and pieces of syntax.

pub mod attrs;
pub mod function;
pub mod index_list;
pub mod types;

use mlir_core::render::quoted_types;
use mlir_core::verify::Verifier;
use mlir_core::{Op, Type, ensure};

/// `i1`, or the same container around `i1`.
pub fn bool_like(ty: Type) -> Option<Type> {
    Some(ty.with_element(Type::I1))
}

/// Upstream's `CastOpInterface`: reports a cast unless `compatible`.
pub fn check_cast(op: Op, v: &mut Verifier, compatible: bool) -> Option<()> {
    let quoted = |values: mlir_core::Values| quoted_types(values.types());
    let plural = if op.operands().len() == 1 { "" } else { "s" };
    ensure!(
        v,
        compatible,
        "operand type{plural} {} and result type {} are cast incompatible",
        quoted(op.operands()),
        quoted(op.results())
    );
    Some(())
}
