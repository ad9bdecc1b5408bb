//! What `vector` offers to the passes, and the helpers that its folds and patterns share.

mod compute;
mod extract;
mod insert;
mod lanes;
mod masks;
mod memory;
mod reshape;
mod slices;
mod transfer;

use mlir_core::def::Dialect;
use mlir_core::{Attr, AttrKind, DYNAMIC, Dense, Op, Scalar, Type, Value, ValueId};
use mlir_passes::{Constants, DialectRules, Folded, Inlining, MAX_FOLDED_BYTES, Rewriter, Update, require};

use super::elements::POISON;
use super::shape::{Dim, dims, rank, sizes, vector_or_scalar};
use crate::common::index_list::{self, Mixed};
use crate::ub;

/// Rewrites list no more lanes than this, so that a short text cannot grow without bound.
const MAX_LANES: i64 = 1 << 20;

/// How many ops a rewrite looks back through. Unreachable code can be cyclic.
const MAX_CHAIN: usize = 1 << 14;

pub(super) fn attach(dialect: &mut Dialect) {
    dialect.materializes(crate::arith::constant_op).with(Inlining::OPS_ONLY);
    for attach in [
        compute::attach,
        extract::attach,
        insert::attach,
        lanes::attach,
        masks::attach,
        memory::attach,
        reshape::attach,
        slices::attach,
        transfer::attach,
    ] {
        attach(dialect);
    }
}

/// op(x) -> x, where both have one type
fn same_type(op: Op, _: &Constants) -> Option<Folded> {
    (op.operand(0).ty() == op.result(0).ty()).then(|| op.operand(0).into())
}

/// op(splat) -> splat, and op(poison) -> poison, for an op that only moves the lanes of its first operand
fn of_uniform(op: Op, constants: &Constants) -> Option<Folded> {
    let source = constants.get(0)?;
    Some(if ub::is_poison(source) { source.clone() } else { Attr::splat(op.result(0).ty(), source.as_splat()?) }.into())
}

/// op(broadcast(scalar)) -> broadcast(scalar), for an op that only moves the lanes of its first operand
fn of_splat(op: Op, rw: &mut Rewriter) -> Option<()> {
    broadcast_instead(op, splatted(op.operand(0))?, rw)
}

fn broadcast_instead(op: Op, source: impl Into<ValueId>, rw: &mut Rewriter) -> Option<()> {
    rw.op("vector.broadcast").operand(source).replace(op)
}

/// The scalar that a broadcast puts in every lane.
fn splatted(value: Value<'_>) -> Option<Value<'_>> {
    Some(value.defined_by("vector.broadcast")?.operand(0)).filter(|source| !source.ty().is_vector())
}

/// The number of lanes, unless it scales or is too great to list.
fn lane_count(ty: Type) -> Option<usize> {
    let count = if ty.is_vector() { ty.element_count()? } else { 1 };
    let fits = count <= MAX_LANES && count as usize * Dense::scalar_size(ty) <= MAX_FOLDED_BYTES;
    (fits && !ty.is_scalable()).then_some(count as usize)
}

fn dense(ty: Type, lanes: impl IntoIterator<Item = Scalar>) -> Attr {
    Attr::new(AttrKind::Dense(Dense::from_scalars(ty, lanes)))
}

/// The number of the first lane at a position, which may be shorter than the shape.
fn linearize(position: &[i64], shape: &[i64]) -> usize {
    let step = |lane: i64, (index, size): (usize, &i64)| {
        lane.wrapping_mul(*size).wrapping_add(*position.get(index).unwrap_or(&0))
    };
    shape.iter().enumerate().fold(0, step) as usize
}

fn delinearize(lane: usize, shape: &[i64]) -> Vec<i64> {
    let (mut position, mut rest) = (vec![0; shape.len()], lane as i64);
    for (index, &size) in position.iter_mut().zip(shape).rev() {
        (*index, rest) = (rest % size, rest / size);
    }
    position
}

/// The last `count` dimensions.
fn trailing(ty: Type, count: usize) -> Option<Vec<Dim>> {
    Some(dims(ty).get(rank(ty).checked_sub(count)?..)?.to_vec())
}

/// Where an `extract` or an `insert` reaches.
fn position(op: Op<'_>) -> Vec<Mixed<'_>> {
    index_list::mixed(op, "static_position", "dynamic_position")
}

fn written_position(op: Op<'_>) -> &[i64] {
    op.attr("static_position").and_then(Attr::as_i64_array).unwrap_or_default()
}

/// The position, if no part of it is dynamic or poison.
fn known_position(op: Op<'_>) -> Option<&[i64]> {
    Some(written_position(op)).filter(|position| has_exact_rank(op) && position.iter().all(|&index| index >= 0))
}

/// An `extract` may give one lane as a scalar or as a vector, whichever its position leaves, and the verifier holds an
/// `insert` only to the rank of its value.
fn has_exact_rank(op: Op) -> bool {
    let (part, whole) = (op.operand(0).ty(), op.result(0).ty());
    let (part, whole) = if op.is("vector.extract") { (whole, part) } else { (part, whole) };
    dims(whole).get(written_position(op).len()..) == Some(&dims(part))
}

/// Writes constant indices into the position, and gives poison for one that is.
fn fold_position(op: Op, vector: Type) -> Option<Folded> {
    if written_position(op).contains(&POISON) {
        return Some(ub::poison().into());
    }
    require(written_position(op).contains(&DYNAMIC))?;
    let old = position(op);
    let inline = |(index, &size): (&Mixed<'_>, &i64)| {
        index_list::Entry::from(index.inlined(|index| (POISON..size).contains(&index)))
    };
    let (statics, dynamics) = index_list::split(old.iter().zip(sizes(vector)).map(inline));
    require(dynamics.len() < op.group("dynamic_position").len())?;
    Some(Update::new().attr("static_position", statics).group("dynamic_position", dynamics).into())
}

fn extracted(source: impl Into<ValueId> + Copy, position: &[i64], rw: &mut Rewriter) -> ValueId {
    let ty = rw.ty(source);
    let ty = vector_or_scalar(&dims(ty)[position.len()..], ty.element());
    let position = Attr::i64_array(position.iter().copied());
    rw.op("vector.extract").operand(source).attr("static_position", position).result(ty).value()
}

/// Nothing but its one op may stand in a `vector.mask`, and that op sees only the enabled lanes.
fn is_masked(op: Op) -> bool {
    op.parent_def().is_some_and(|parent| parent.name == "vector.mask")
}

/// An op, then what `previous` gives for each.
fn chain<'a>(first: Option<Op<'a>>, previous: impl Fn(Op<'a>) -> Option<Op<'a>>) -> impl Iterator<Item = Op<'a>> {
    std::iter::successors(first, move |&op| previous(op)).take(MAX_CHAIN)
}
