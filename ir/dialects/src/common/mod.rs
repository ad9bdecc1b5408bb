//! What several dialects share: constraints, pieces of syntax, and families of ops. It imports no dialect.

pub mod affine_sum;
pub mod attrs;
pub mod buffer_access;
pub mod destination;
pub mod function;
pub mod index_list;
pub mod region_flow;
pub mod reshape;
pub mod slice;
pub mod strided;
pub mod types;
pub mod versions;

use mlir_core::render::quoted_types;
use mlir_core::verify::Verifier;
use mlir_core::{DYNAMIC, Op, Type, TypeKind, ensure, views};

/// `i1`, or the same container around `i1`. A type that we cannot read may be a container of its dialect's.
pub fn bool_like(ty: Type) -> Option<Type> {
    (ty.is_shaped() || !ty.contents().inexact).then(|| ty.with_element(Type::I1))
}

/// Upstream's `CastOpInterface`: reports a cast unless `compatible`.
pub fn check_cast(op: Op, verifier: &mut Verifier, compatible: bool) -> Option<()> {
    let plural = if op.operands().len() == 1 { "" } else { "s" };
    ensure!(
        verifier,
        compatible,
        "operand type{plural} {} and result type {} are cast incompatible",
        quoted_types(op.operands().types()),
        quoted_types(op.results().types())
    );
    Some(())
}

/// That an op has a size operand for each `?` of the type.
pub fn check_dynamic_sizes(verifier: &mut Verifier, ty: Type, sizes: usize) -> Option<()> {
    let expected = dynamic_count(ty.shape()?);
    ensure!(verifier, sizes == expected, "incorrect number of dynamic sizes, has {sizes}, expected {expected}");
    Some(())
}

/// How many sizes are `?`.
pub fn dynamic_count(shape: &[i64]) -> usize {
    shape.iter().filter(|&&size| size == DYNAMIC).count()
}

/// The same tensor or memref with another shape. It keeps its encoding or layout.
pub fn with_shape(ty: Type, new_shape: &[i64]) -> Type {
    let mut kind = ty.kind().clone();
    if let TypeKind::Tensor { shape, .. } | TypeKind::MemRef { shape, .. } = &mut kind {
        *shape = Some(new_shape.into());
    }
    Type::new(kind)
}

/// Declares what the printer calls an op's first result.
#[macro_export]
macro_rules! named {
    ($name:literal) => {
        mlir_syntax::ResultNames::new(|op, name| name(op.result(0), $name))
    };
}

/// Like [`ensure!`], for the errors that upstream words without `'dialect.op' op`.
#[macro_export]
macro_rules! require_that {
    ($verifier:expr, $condition:expr, $($message:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return $verifier.error(format_args!($($message)+)).stop();
        }
    };
}

views! {
    /// The `dim` of tensors or of memrefs.
    struct Dim { operand source, operand index }
}

/// The dimension that a `dim` op asks for, if that is a constant within the rank.
pub fn asked_dim(op: Op) -> Option<usize> {
    let dim = usize::try_from(Dim(op).index().constant_i64()?).ok()?;
    let rank = Dim(op).source().ty().rank()?;
    (dim < rank).then_some(dim)
}
