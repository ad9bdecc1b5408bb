//! Simplifies `vector.insert`.

use mlir_core::def::Dialect;
use mlir_core::{Attr, Op, Value, ValueId};
use mlir_passes::{Constants, Folded, OpRules, Rewriter, Update, require};

use super::{
    broadcast_instead, chain, dense, fold_position, has_exact_rank, known_position, lane_count, linearize, position,
    same_type, splatted,
};
use crate::vector::shape::{Dim, dims, sizes};

/// A larger constant is not copied for one insert, unless that is its only use.
const MAX_COPIED_LANES: usize = 256;

pub(super) fn attach(dialect: &mut Dialect) {
    dialect
        .extend("vector.insert")
        .fold(same_type)
        .fold(|op, _| fold_position(op, op.result(0).ty()))
        .fold(over_insert)
        .fold(into_constant)
        .pattern("InsertToBroadcast", of_every_lane)
        .pattern("InsertSplatToSplat", |op, rw| broadcast_instead(op, common_splat(op)?, rw))
        .pattern("InsertChainFullyInitialized", to_elements);
}

/// insert(b, insert(a, x, i), i) -> insert(b, x, i)
fn over_insert(op: Op, _: &Constants) -> Option<Folded> {
    let inner =
        op.operand(1).defined_by("vector.insert").filter(|&inner| inner != op && position(inner) == position(op))?;
    Some(Update::new().operand(1, inner.operand(1)).into())
}

fn into_constant(op: Op, constants: &Constants) -> Option<Folded> {
    let first = linearize(known_position(op)?, sizes(op.result(0).ty()));
    overwritten(op, (constants.get(0)?, constants.get(1)?), |lane| first + lane).map(Folded::from)
}

/// The constant result of an insert, whose value's lanes go where `place` says.
pub(super) fn overwritten(op: Op, (value, dest): (&Attr, &Attr), place: impl Fn(usize) -> usize) -> Option<Attr> {
    let ty = op.result(0).ty();
    require(lane_count(ty)? <= MAX_COPIED_LANES || op.operand(1).only_use().is_some())?;
    let mut lanes: Vec<_> = dest.as_dense()?.scalars()?.collect();
    for lane in 0..lane_count(op.operand(0).ty())? {
        *lanes.get_mut(place(lane))? = value.as_dense().map(|dense| dense.get(lane)).or_else(|| value.as_splat())?;
    }
    Some(dense(ty, lanes))
}

/// insert(x, _) -> broadcast(x), where x fills the result
fn of_every_lane(op: Op, rw: &mut Rewriter) -> Option<()> {
    let (value, result) = (op.operand(0).ty(), op.result(0).ty());
    let skipped = &dims(result)[..position(op).len()];
    require(has_exact_rank(op) && value.is_vector() && skipped.iter().all(|&dim| dim == Dim::UNIT))?;
    broadcast_instead(op, op.operand(0), rw)
}

/// The scalar that is in every lane of both the first operands.
pub(super) fn common_splat(op: Op<'_>) -> Option<Value<'_>> {
    splatted(op.operand(0)).filter(|&scalar| splatted(op.operand(1)) == Some(scalar))
}

/// insert(b, insert(a, _, 0), 1) -> from_elements(a, b), at the end of a chain that sets every lane
fn to_elements(op: Op, rw: &mut Rewriter) -> Option<()> {
    let ty = op.result(0).ty();
    let count = lane_count(ty)?;
    require(!op.result(0).uses().any(|found| found.op.is("vector.insert") && found.index == 1))?;
    let inserts: Vec<Op> = chain(Some(op), |insert| insert.operand(1).defined_by("vector.insert")).collect();
    require(inserts[1..].iter().all(|insert| insert.result(0).only_use().is_some()))?;
    let lanes_of = |insert: Op| {
        let first = linearize(known_position(insert)?, sizes(ty));
        Some(first..first + lane_count(insert.operand(0).ty())?)
    };
    let ranges: Vec<_> = inserts.iter().map(|&insert| lanes_of(insert)).collect::<Option<_>>()?;
    require(ranges.iter().map(ExactSizeIterator::len).sum::<usize>() >= count)?;
    require(ranges.iter().all(|range| range.len() <= mlir_syntax::limits::RESULTS as usize))?;
    let (mut is_set, mut unset) = (vec![false; count], count);
    let last_needed = ranges.iter().position(|range| {
        unset -=
            is_set[range.clone()].iter_mut().map(|lane| usize::from(!std::mem::replace(lane, true))).sum::<usize>();
        unset == 0
    })?;
    let mut lanes: Vec<ValueId> = vec![op.operand(0).id; count];
    for (insert, range) in inserts.iter().zip(ranges).take(last_needed + 1).rev() {
        let value = insert.operand(0);
        if value.ty().is_vector() {
            let split = rw.op("vector.to_elements").operand(value).results(range.clone().map(|_| ty.element())).build();
            lanes[range].copy_from_slice(&split.results);
        } else {
            lanes[range.start] = value.id;
        }
    }
    rw.op("vector.from_elements").operands(lanes).replace(op)
}
