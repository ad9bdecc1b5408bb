//! Merges and reorders transpositions and broadcasts of tensors.

use mlir_core::def::Dialect;
use mlir_core::{Attr, Op};
use mlir_passes::{OpRules, Rewriter, require};

use super::finish_passing_op;
use crate::common::index_list::Entry;
use crate::linalg::views::{Broadcast, Structured, Transpose};
use crate::tensor::{empty, size_of};

pub(super) fn attach(dialect: &mut Dialect) {
    dialect
        .extend(Transpose::NAME)
        .pattern("FoldTransposeWithTranspose", merge_transposes)
        .pattern("SwapTransposeWithBroadcast", transpose_before_broadcast);
    dialect.extend(Broadcast::NAME).pattern("FoldBroadcasts", merge_broadcasts);
}

fn pick<T: Copy>(items: &[T], positions: &[i64]) -> Option<Vec<T>> {
    positions.iter().map(|&position| items.get(position as usize).copied()).collect()
}

/// The position in `list` of each of the `dims` that it has.
fn positions_in(list: &[i64], dims: &[i64]) -> Vec<i64> {
    dims.iter().filter_map(|dim| Some(list.iter().position(|listed| listed == dim)? as i64)).collect()
}

fn both_pass_input(outer: Op, inner: Op) -> bool {
    Structured(outer).passes_input() && Structured(inner).passes_input()
}

/// `transpose(transpose(x)) -> transpose(x)`
fn merge_transposes(op: Op, rw: &mut Rewriter) -> Option<()> {
    let outer = Transpose(op);
    let inner = Transpose::defining(outer.input())?;
    require(both_pass_input(op, *inner))?;
    let permutation = pick(inner.permutation()?, outer.permutation()?)?;
    rw.set(op, "input", inner.input());
    rw.set_attr(op, "permutation", Attr::i64_array(permutation));
    Some(())
}

/// `broadcast(broadcast(x)) -> broadcast(x)`
fn merge_broadcasts(op: Op, rw: &mut Rewriter) -> Option<()> {
    let outer = Broadcast(op);
    let inner = Broadcast::defining(outer.input())?;
    require(both_pass_input(op, *inner))?;
    let mut added = pick(&outer.kept_dims()?, inner.added_dims()?)?;
    added.extend(outer.added_dims()?);
    added.sort_unstable();
    rw.set(op, "input", inner.input());
    rw.set_attr(op, "dimensions", Attr::i64_array(added));
    Some(())
}

/// `transpose(broadcast(x)) -> broadcast(transpose(x))`, which moves fewer elements
fn transpose_before_broadcast(op: Op, rw: &mut Rewriter) -> Option<()> {
    let transpose = Transpose(op);
    let broadcast = Broadcast::defining(transpose.input())?;
    require(transpose.input().only_use().is_some() && both_pass_input(op, *broadcast))?;
    let input = broadcast.input();
    let element = input.ty().element();
    let kept = broadcast.kept_dims()?;

    let permutation = positions_in(&kept, transpose.permutation()?);
    let sizes: Vec<Entry> = (0..kept.len()).map(|dim| size_of(input, dim, rw)).collect::<Option<_>>()?;
    let init = empty(pick(&sizes, &permutation)?, element, rw)?;
    let ty = rw.ty(init);
    let new_transpose = rw
        .op(Transpose::NAME)
        .operands([input.id, init])
        .attr("permutation", Attr::i64_array(permutation))
        .result(ty)
        .build();
    let transposed = finish_passing_op(&new_transpose, element, rw)?;

    let added = positions_in(transpose.permutation()?, broadcast.added_dims()?);
    let ty = transpose.init().ty();
    let new_broadcast = rw
        .op(Broadcast::NAME)
        .operands([transposed, transpose.init().id])
        .attr("dimensions", Attr::i64_array(added))
        .result(ty)
        .build();
    let result = finish_passing_op(&new_broadcast, ty.element(), rw)?;
    rw.replace(op, [result])
}
