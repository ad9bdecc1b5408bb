//! When a view may be taken although the program would not have taken it. These have undefined behaviour unless their
//! operands fit the buffer, so the types and constants must show that they do.

use mlir_core::def::Dialect;
use mlir_core::{DYNAMIC, Op, Value};
use mlir_passes::Speculatable;

use super::folds::{before_cast, is_static};
use crate::common::index_list::Mixed;
use crate::common::slice::Slice;
use crate::common::strided::has_identity_layout;

pub(super) fn attach(dialect: &mut Dialect) {
    dialect.extend("memref.cast").with(Speculatable(only_forgets));
    dialect.extend("memref.subview").with(Speculatable(stays_in_bounds));
    dialect.extend("memref.expand_shape").with(Speculatable(|op| op.result_type().has_static_shape()));
    dialect.extend("memref.collapse_shape").with(Speculatable(has_no_gaps));
}

fn only_forgets(cast: Op) -> bool {
    cast.result_type().rank().is_none() || before_cast(cast.only_result()).is_some()
}

/// The verifier refuses the gaps that it can see, so it is enough that it sees everything.
fn has_no_gaps(collapse: Op) -> bool {
    let source = collapse.only_operand().ty();
    has_identity_layout(source) || is_static(source) == Some(true)
}

fn stays_in_bounds(subview: Op) -> bool {
    let source = subview.value("source");
    let slice = Slice::of(subview);
    (0..slice.sizes.len()).all(|dim| dimension_stays_in_bounds(source, &slice, dim) == Some(true))
}

fn dimension_stays_in_bounds(source: Value, slice: &Slice, dim: usize) -> Option<bool> {
    let extent = *source.ty().shape()?.get(dim)?;
    let first = slice.offsets.get(dim)?.constant()?;
    let stride = slice.strides.get(dim)?.constant()?;
    if extent == DYNAMIC {
        return Some(first == 0 && stride == 1 && is_size_of(slice.sizes[dim], source, dim));
    }
    let size = slice.sizes[dim].constant().filter(|&size| size >= 0)?;
    let last = first.checked_add((size - 1).max(0).checked_mul(stride)?)?;
    Some((0..extent).contains(&first) && (0..extent).contains(&last))
}

fn is_size_of(size: Mixed, source: Value, dim: usize) -> bool {
    let Mixed::Dynamic(size) = size else { return false };
    size.defined_by("memref.dim")
        .is_some_and(|query| query.value("source") == source && query.value("index").constant_i64() == Some(dim as i64))
}
