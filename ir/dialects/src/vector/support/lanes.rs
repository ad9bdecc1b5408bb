//! Numbering the lanes of a vector, and following them through ops.

use mlir_core::{Attr, AttrKind, Dense, Scalar, Type, Value};
use mlir_passes::{MAX_FOLDED_BYTES, require};

use super::{dims, rank, sizes, trailing};
use crate::vector::views::{AnyInsert, Broadcast, Positioned, ShapeCast};

/// A position or a lane of a shuffle that gives poison.
pub const POISON: i64 = -1;

/// No more lanes than this are listed one by one, so that a short text cannot grow without bound.
pub const MAX_LANES: i64 = 1 << 20;

/// How many ops a rewrite looks back through. Unreachable code can be cyclic.
pub const MAX_CHAIN: usize = 1 << 14;

/// A larger constant is not copied for one insert, unless that is its only use.
const MAX_COPIED_LANES: usize = 256;

/// The number of lanes, unless it scales or is too great to list.
pub fn lane_count(ty: Type) -> Option<usize> {
    let count = if ty.is_vector() { ty.element_count()? } else { 1 };
    let fits = count <= MAX_LANES && count as usize * Dense::scalar_size(ty) <= MAX_FOLDED_BYTES;
    (fits && !ty.is_scalable()).then_some(count as usize)
}

pub fn dense(ty: Type, lanes: impl IntoIterator<Item = Scalar>) -> Attr {
    Attr::new(AttrKind::Dense(Dense::from_scalars(ty, lanes)))
}

/// The number of the first lane at a position, which may be shorter than the shape.
pub fn linearize(position: &[i64], shape: &[i64]) -> usize {
    let mut lane: i64 = 0;
    for (dim, &size) in shape.iter().enumerate() {
        let index = position.get(dim).copied().unwrap_or(0);
        lane = lane.wrapping_mul(size).wrapping_add(index);
    }
    lane as usize
}

/// The position of the lane with this number.
pub fn delinearize(lane: usize, shape: &[i64]) -> Vec<i64> {
    let mut position = vec![0; shape.len()];
    let mut rest = lane as i64;
    for (index, &size) in position.iter_mut().zip(shape).rev() {
        *index = rest % size;
        rest /= size;
    }
    position
}

/// The numbers of the lanes that an `extract` takes, or that an `insert` sets.
pub fn lanes_at(place: Positioned) -> Option<std::ops::Range<usize>> {
    lane_count(place.whole_type())?;
    let first = linearize(place.known_position()?, sizes(place.whole_type()));
    Some(first..first + lane_count(place.part_type())?)
}

/// The number, within `whole`, of a lane of the block at these offsets.
pub fn lane_within(whole: Type, offsets: &[i64], block: Type, lane: usize) -> usize {
    let mut position = offsets.to_vec();
    let in_block = delinearize(lane, sizes(block));
    // The block lies along the last dimensions.
    for (index, step) in position.iter_mut().rev().zip(in_block.into_iter().rev()) {
        *index += step;
    }
    linearize(&position, sizes(whole))
}

/// The constant result of an insert, whose value's lanes go where `place` says.
pub fn overwritten(insert: AnyInsert, value: &Attr, dest: &Attr, place: impl Fn(usize) -> usize) -> Option<Attr> {
    let ty = insert.result_type();
    require(lane_count(ty)? <= MAX_COPIED_LANES || insert.dest().only_use().is_some())?;
    let mut lanes: Vec<_> = dest.as_dense()?.scalars()?.collect();
    for lane in 0..lane_count(insert.value_to_store().ty())? {
        *lanes.get_mut(place(lane))? = match value.as_dense() {
            Some(vector) => vector.get(lane),
            None => value.as_splat()?,
        };
    }
    Some(dense(ty, lanes))
}

/// The scalar that a broadcast puts in every lane.
pub fn splatted(value: Value<'_>) -> Option<Value<'_>> {
    let source = Broadcast::defining(value)?.source();
    require(!source.ty().is_vector())?;
    Some(source)
}

/// The source of a broadcast, or of a shape cast that only adds leading dimensions of one.
pub fn broadcast_source(value: Value<'_>) -> Option<Value<'_>> {
    let op = value.defining_op()?;
    if let Some(broadcast) = Broadcast::of(op) {
        return Some(broadcast.source());
    }
    let source = ShapeCast::of(op)?.source();
    require(*trailing(value.ty(), rank(source.ty()))? == *dims(source.ty()))?;
    Some(source)
}

/// An op, then what `previous` gives for each.
pub fn chain<View: Copy>(first: Option<View>, previous: impl Fn(View) -> Option<View>) -> impl Iterator<Item = View> {
    std::iter::successors(first, move |&op| previous(op)).take(MAX_CHAIN)
}
