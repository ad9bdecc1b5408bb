//! Canonicalization patterns.

mod buffer_views;
mod memory;

use mlir_core::def::Dialect;
use mlir_core::{Name, Op};
use mlir_passes::{Rewriter, require};

use crate::common::{index_list, with_shape};

pub(super) fn attach(dialect: &mut Dialect) {
    memory::attach(dialect);
    buffer_views::attach(dialect);
}

/// `op(%c4) : ?xf32 -> cast(op() : 4xf32)`, where `group` has a size for each `?` of the result
pub fn with_constant_sizes(op: Op, group: Name, cast: Name, rw: &mut Rewriter) -> Option<()> {
    let is_size = |size: i64| size >= 0;
    require(op.group(group).any(|size| size.constant_i64().is_some_and(is_size)))?;
    let ty = op.result_type();
    let sizes = index_list::sizes(ty.shape()?, op.group(group));
    let (shape, dynamic_sizes) = index_list::split(sizes.into_iter().map(|size| size.inlined(is_size)));
    let new = rw.like(op).group(group, dynamic_sizes).result(with_shape(ty, shape.as_i64_array()?)).value();
    rw.op(cast).operand(new).replace(op)
}
