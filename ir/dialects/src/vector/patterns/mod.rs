//! The patterns, and what several families of them build.

mod compute;
mod elements;
mod masks;
mod memory;
mod reshape;
mod slices;

use mlir_core::def::Dialect;
use mlir_core::{Attr, Op, Value, ValueId};
use mlir_passes::Rewriter;

use super::support::{dims, sizes, splatted, vector_or_scalar};
use super::views::{Broadcast, ConstantMask, Extract};

pub(super) fn attach(dialect: &mut Dialect) {
    compute::attach(dialect);
    elements::attach(dialect);
    masks::attach(dialect);
    memory::attach(dialect);
    reshape::attach(dialect);
    slices::attach(dialect);
}

/// `op(broadcast(scalar)) -> broadcast(scalar)`, for an op that only moves the lanes of its operand
fn of_splat(op: Op, rw: &mut Rewriter) -> Option<()> {
    replace_with_broadcast(op, splatted(op.only_operand())?, rw)
}

/// The scalar that is in every lane of both vectors.
fn common_splat<'a>(first: Value<'a>, second: Value<'a>) -> Option<Value<'a>> {
    splatted(first).filter(|&scalar| splatted(second) == Some(scalar))
}

fn replace_with_broadcast(op: Op, source: impl Into<ValueId>, rw: &mut Rewriter) -> Option<()> {
    rw.op(Broadcast::NAME).operand(source).replace(op)
}

/// The bounds are brought within the op's shape.
fn replace_with_constant_mask(op: Op, bounds: impl IntoIterator<Item = i64>, rw: &mut Rewriter) -> Option<()> {
    // A mask of no dimensions has one bound.
    let limits = sizes(op.result_type()).iter().chain([&1]);
    let mut bounds: Vec<i64> = bounds.into_iter().zip(limits).map(|(bound, &size)| bound.clamp(0, size)).collect();
    if bounds.contains(&0) {
        bounds.fill(0);
    }
    rw.op(ConstantMask::NAME).attr("mask_dim_sizes", Attr::i64_array(bounds)).replace(op)
}

fn build_extract(source: Value, position: &[i64], rw: &mut Rewriter) -> ValueId {
    let ty = vector_or_scalar(&dims(source.ty())[position.len()..], source.ty().element());
    let position = Attr::i64_array(position.iter().copied());
    rw.op(Extract::NAME).operand(source).attr("static_position", position).result(ty).value()
}
