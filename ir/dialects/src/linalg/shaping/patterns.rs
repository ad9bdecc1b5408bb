//! Merges and reorders transpositions and broadcasts of tensors.

use mlir_core::def::Dialect;
use mlir_core::{Attr, Op};
use mlir_passes::{Constants, Folded, OpRules, Rewriter, require};

use crate::linalg::rules::passing_input;
use crate::linalg::views::Structured;
use crate::tensor::sizes::{empty, size_of};

pub(in crate::linalg) fn attach(dialect: &mut Dialect) {
    dialect
        .extend("linalg.transpose")
        .fold(identity)
        .pattern("FoldTransposeWithTranspose", merge_transposes)
        .pattern("SwapTransposeWithBroadcast", transpose_before_broadcast);
    dialect.extend("linalg.broadcast").pattern("FoldBroadcasts", merge_broadcasts);
}

/// The op's `permutation` or `dimensions`.
fn list(op: Op<'_>) -> Option<&[i64]> {
    op.attr(op.def().attrs.first()?.name)?.as_i64_array()
}

/// The dimensions of a broadcast's result that its input has too.
fn kept_dims(broadcast: Op) -> Option<Vec<i64>> {
    let added = list(broadcast)?;
    let kept: Vec<i64> = (0..broadcast.operand(1).ty().rank()? as i64).filter(|dim| !added.contains(dim)).collect();
    (Some(kept.len()) == broadcast.operand(0).ty().rank()).then_some(kept)
}

fn pick<T: Copy>(items: &[T], positions: &[i64]) -> Option<Vec<T>> {
    positions.iter().map(|&position| items.get(position as usize).copied()).collect()
}

fn identity(op: Op, _: &Constants) -> Option<Folded> {
    require(Structured(op).passes_input())?;
    list(op)?.is_sorted().then(|| op.operand(0).into())
}

/// Gives the op the input of the one before it, and another list.
fn skip(op: Op, inner: Op, numbers: Vec<i64>, rw: &mut Rewriter) -> Option<()> {
    require(Structured(op).passes_input() && Structured(inner).passes_input())?;
    rw.set_operand(op, 0, inner.operand(0));
    rw.set_attr(op, op.def().attrs.first()?.name, Attr::i64_array(numbers));
    Some(())
}

/// transpose(transpose(x)) -> transpose(x)
fn merge_transposes(op: Op, rw: &mut Rewriter) -> Option<()> {
    let inner = op.operand(0).defined_by("linalg.transpose")?;
    skip(op, inner, pick(list(inner)?, list(op)?)?, rw)
}

/// broadcast(broadcast(x)) -> broadcast(x)
fn merge_broadcasts(op: Op, rw: &mut Rewriter) -> Option<()> {
    let (inner, kept) = (op.operand(0).defined_by("linalg.broadcast")?, kept_dims(op)?);
    let mut added = [&pick(&kept, list(inner)?)?, list(op)?].concat();
    added.sort_unstable();
    skip(op, inner, added, rw)
}

/// transpose(broadcast(x)) -> broadcast(transpose(x)), which moves fewer elements
fn transpose_before_broadcast(op: Op, rw: &mut Rewriter) -> Option<()> {
    let broadcast = op.operand(0).defined_by("linalg.broadcast")?;
    require(op.operand(0).only_use().is_some())?;
    require(Structured(op).passes_input() && Structured(broadcast).passes_input())?;
    let (input, kept, permutation) = (broadcast.operand(0), kept_dims(broadcast)?, list(op)?);
    let position = |dims: &[i64], dim: &i64| Some(dims.iter().position(|own| own == dim)? as i64);
    let order: Vec<i64> = permutation.iter().filter_map(|dim| position(&kept, dim)).collect();
    let added: Vec<i64> = list(broadcast)?.iter().filter_map(|dim| position(permutation, dim)).collect();
    let sizes: Vec<_> = (0..kept.len()).map(|dim| size_of(input, dim, rw)).collect::<Option<_>>()?;
    let init = empty(pick(&sizes, &order)?, input.ty().element(), rw)?;
    let transposed = passing_input("linalg.transpose", [input.id, init], Some(("permutation", &order)), rw);
    let result = passing_input("linalg.broadcast", [transposed, op.operand(1).id], Some(("dimensions", &added)), rw);
    rw.replace(op, [result])
}
