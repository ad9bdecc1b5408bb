//! What is known of a buffer from its type, and from the cast that it comes through.

pub mod layouts;

use mlir_core::{DYNAMIC, Type, Value};
use mlir_passes::require;

use super::views::Cast;
use crate::common::buffer_access;
use crate::common::reshape::Reshapes;
use crate::common::strided::Strided;

pub(super) const RESHAPES: Reshapes = Reshapes {
    expand: "memref.expand_shape",
    collapse: "memref.collapse_shape",
    cast: "memref.cast",
    multiply: "arith.muli",
};

/// Whether the type says all of its sizes and strides, and its offset. `None` if it has no strides.
pub(super) fn is_static(ty: Type) -> Option<bool> {
    Some(ty.has_static_shape() && Strided::of(ty)?.entries().all(|entry| entry != DYNAMIC))
}

/// The `x` of `cast(x)`, if it has a rank.
pub(crate) fn ranked_source(value: Value<'_>) -> Option<Value<'_>> {
    buffer_access::ranked_source(value, Cast::NAME)
}

/// The `x` of `cast(x)`, if its type says all that the result's does.
pub fn before_cast(value: Value<'_>) -> Option<Value<'_>> {
    let source = ranked_source(value)?;
    let numbers = |ty: Type| -> Option<Vec<i64>> {
        let sizes = ty.shape()?.iter().copied();
        Some(Strided::of(ty)?.entries().chain(sizes).collect())
    };
    let mut pairs = numbers(source.ty())?.into_iter().zip(numbers(value.ty())?);
    require(pairs.all(|(before, after)| before != DYNAMIC || after == DYNAMIC))?;
    Some(source)
}
