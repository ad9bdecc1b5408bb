//! What memref tells the passes: when an op may be inlined, and when it may run although the program would not have
//! run it. A view has undefined behaviour unless its operands fit the buffer, so types and constants must show that
//! they do.

use mlir_core::def::Dialect;
use mlir_core::{DYNAMIC, Op, Value};
use mlir_passes::{DialectRules, Inlining, Site, Speculatable};

use super::support::{before_cast, is_static};
use super::views::{AllocaScope, Cast, Dim, Subview};
use crate::common::index_list::Mixed;
use crate::common::slice::Slice;
use crate::common::strided::has_identity_layout;
use crate::common::{asked_dim, region_flow};

pub(super) fn attach(dialect: &mut Dialect) {
    dialect.materializes(crate::arith::constant_op);
    dialect.with(Inlining { op: may_inline, ..Inlining::ALWAYS });
    dialect.extend(AllocaScope::NAME).with(region_flow::ONCE);
    dialect.extend(Cast::NAME).with(Speculatable(only_forgets));
    dialect.extend(Subview::NAME).with(Speculatable(stays_in_bounds));
    dialect.extend("memref.expand_shape").with(Speculatable(|op| op.result_type().has_static_shape()));
    dialect.extend("memref.collapse_shape").with(Speculatable(has_no_gaps));
    dialect.extend(Dim::NAME).with(Speculatable(|op| asked_dim(op).is_some()));
}

/// A call frees its stack when it returns. Inlined, that waits for the caller, so a call that repeats would fill it.
fn may_inline(op: Op, site: &Site) -> bool {
    // Loops claim to be allocation scopes too, but their lowering frees nothing.
    let frees_stack = |op: Op| op.is(AllocaScope::NAME);
    !op.is("memref.alloca") || op.ancestors().any(frees_stack) || !site.may_repeat_within(frees_stack)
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
    let source = Subview(subview).source();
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
    Dim::defining(size)
        .is_some_and(|query| query.source() == source && query.index().constant_i64() == Some(dim as i64))
}
