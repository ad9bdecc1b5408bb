//! `extract` and `insert`, and the ops that name each lane: `from_elements`, `to_elements` and `shuffle`.

use std::ops::Range;

use mlir_core::def::Dialect;
use mlir_core::{Attr, Op, Value, ValueId};
use mlir_passes::{OpRules, Rewriter, require};

use super::{common_splat, replace_with_broadcast};
use crate::common::index_list::Mixed;
use crate::vector::support::{
    Dim, all_lanes, broadcast_fault, broadcast_source, chain, delinearize, dims, lane_count, lanes_at, linearize, rank,
    sizes, uniform_mask, vector_of,
};
use crate::vector::views::{
    Broadcast, CreateMask, Extract, FromElements, Insert, Positioned, ShapeCast, Shuffle, ToElements,
};

pub(super) fn attach(dialect: &mut Dialect) {
    dialect
        .extend(Extract::NAME)
        .pattern("ExtractOpFromBroadcast", extract_of_broadcast)
        .pattern("ExtractOpFromCreateMask", extract_of_created_mask)
        .pattern("foldExtractFromShapeCastToShapeCast", extract_of_shape_cast)
        .pattern("foldExtractFromFromElements", extract_of_elements);
    dialect
        .extend(Insert::NAME)
        .pattern("InsertToBroadcast", insert_of_every_lane)
        .pattern("InsertSplatToSplat", insert_of_splats)
        .pattern("InsertChainFullyInitialized", inserts_to_elements);
    dialect
        .extend(FromElements::NAME)
        .pattern("rewriteFromElementsAsBroadcast", from_one_element)
        .pattern("FromElementsToShapeCast", from_extracts);
    dialect.extend(ToElements::NAME).pattern("ToElementsOfBroadcast", lanes_of_broadcast);
    dialect
        .extend(Shuffle::NAME)
        .pattern("ShuffleSplat", shuffle_of_splats)
        .pattern("ShuffleInterleave", shuffle_to_interleave)
        .pattern("Canonicalize0DShuffleOp", shuffle_of_no_dims);
}

/// Whether the position indexes only dimensions of one, so that the part is a vector with all lanes of the whole.
fn covers_every_lane(place: Positioned) -> bool {
    let indexed = place.static_position().len();
    place.has_exact_rank()
        && place.part_type().is_vector()
        && dims(place.whole_type())[..indexed].iter().all(|&dim| dim == Dim::UNIT)
}

/// `extract(broadcast(x)) -> broadcast(x)`
fn extract_of_broadcast(op: Op, rw: &mut Rewriter) -> Option<()> {
    let extract = Extract(op);
    require(extract.place().has_exact_rank())?;
    let source = broadcast_source(extract.source())?;
    let result = op.result_type();
    require(result.is_vector() && broadcast_fault(source.ty(), result).is_none())?;
    replace_with_broadcast(op, source, rw)
}

/// `extract(create_mask(2, n))[1] -> create_mask(n)`
fn extract_of_created_mask(op: Op, rw: &mut Rewriter) -> Option<()> {
    let extract = Extract(op);
    let mask = CreateMask::defining(extract.source())?;
    require(extract.place().has_exact_rank() && op.result_type().is_vector())?;
    let indices = extract.place().position().into_iter().zip(mask.bounds()).zip(dims(mask.result_type()));
    let enabled: Vec<_> = indices.map(|((index, bound), dim)| is_below_bound(index, bound, dim)).collect();

    // `extract(create_mask(2, n))[2] -> false`
    if enabled.contains(&Some(false)) || uniform_mask(extract.source()) == Some(false) {
        let none = rw.constant(all_lanes(op.result_type(), false));
        return rw.replace(op, [none]);
    }
    require(!enabled.contains(&None))?;
    rw.op(CreateMask::NAME).operands(mask.bounds().after(enabled.len())).replace(op)
}

fn is_below_bound(index: Mixed, bound: Value, dim: Dim) -> Option<bool> {
    let bound = bound.constant_i64()?;
    match index {
        Mixed::Static(index) => Some(index < bound),
        _ => (bound >= dim.size && !dim.scalable).then_some(true),
    }
}

/// `extract(shape_cast(x)) -> shape_cast(x)`, where it takes every lane
fn extract_of_shape_cast(op: Op, rw: &mut Rewriter) -> Option<()> {
    let extract = Extract(op);
    let source = ShapeCast::defining(extract.source())?.source();
    require(covers_every_lane(extract.place()))?;
    rw.op(ShapeCast::NAME).operand(source).replace(op)
}

/// `extract(from_elements(a, b, c, d))[1] -> from_elements(c, d)`
fn extract_of_elements(op: Op, rw: &mut Rewriter) -> Option<()> {
    let extract = Extract(op);
    let elements = FromElements::defining(extract.source())?.elements();
    require(op.result_type().is_vector())?;
    let row = elements.slice(lanes_at(extract.place())?);
    rw.op(FromElements::NAME).operands(row).replace(op)
}

/// `insert(x, _) -> broadcast(x)`, where `x` fills the result
fn insert_of_every_lane(op: Op, rw: &mut Rewriter) -> Option<()> {
    let insert = Insert(op);
    require(covers_every_lane(insert.place()))?;
    replace_with_broadcast(op, insert.value_to_store(), rw)
}

/// `insert(broadcast(scalar), broadcast(scalar)) -> broadcast(scalar)`
fn insert_of_splats(op: Op, rw: &mut Rewriter) -> Option<()> {
    let insert = Insert(op);
    replace_with_broadcast(op, common_splat(insert.value_to_store(), insert.dest())?, rw)
}

/// `insert(b, insert(a, _)[0])[1] -> from_elements(a, b)`, at the end of a chain that sets every lane
fn inserts_to_elements(op: Op, rw: &mut Rewriter) -> Option<()> {
    let result = op.only_result();
    let count = lane_count(result.ty())?;
    let is_continued =
        result.uses().any(|found| found.op.is(Insert::NAME) && found.op.group_range("dest").contains(&found.index));
    require(!is_continued)?;

    // The latest comes first.
    let inserts: Vec<Insert> = chain(Some(Insert(op)), |insert| Insert::defining(insert.dest())).collect();
    require(inserts[1..].iter().all(|insert| insert.only_result().only_use().is_some()))?;
    let ranges: Vec<_> = inserts.iter().map(|insert| lanes_at(insert.place())).collect::<Option<_>>()?;
    require(ranges.iter().map(ExactSizeIterator::len).sum::<usize>() >= count)?;
    require(ranges.iter().all(|range| range.len() <= mlir_syntax::limits::RESULTS as usize))?;
    let needed = ranges_to_cover(&ranges, count)?;

    // Each lane is overwritten below, by the earliest insert first.
    let mut lanes: Vec<ValueId> = vec![Insert(op).value_to_store().id; count];
    for (insert, range) in inserts.iter().zip(ranges).take(needed).rev() {
        let value = insert.value_to_store();
        if value.ty().is_vector() {
            let types = std::iter::repeat_n(result.ty().element(), range.len());
            let split = rw.op(ToElements::NAME).operand(value).results(types).build();
            lanes[range].copy_from_slice(&split.results);
        } else {
            lanes[range.start] = value.id;
        }
    }
    rw.op(FromElements::NAME).operands(lanes).replace(op)
}

/// How many of the first ranges it takes to cover all of `count` lanes.
fn ranges_to_cover(ranges: &[Range<usize>], count: usize) -> Option<usize> {
    let mut is_set = vec![false; count];
    let mut unset = count;
    for (index, range) in ranges.iter().enumerate() {
        let lanes = &mut is_set[range.clone()];
        unset -= lanes.iter().filter(|&&is_set| !is_set).count();
        lanes.fill(true);
        if unset == 0 {
            return Some(index + 1);
        }
    }
    None
}

/// `from_elements(a, a) -> broadcast(a)`
fn from_one_element(op: Op, rw: &mut Rewriter) -> Option<()> {
    let mut elements = FromElements(op).elements();
    let first = elements.next()?;
    require(elements.all(|element| element == first))?;
    replace_with_broadcast(op, first, rw)
}

/// `from_elements(x[1, 0], x[1, 1]) -> shape_cast(x[1])`
fn from_extracts(op: Op, rw: &mut Rewriter) -> Option<()> {
    let elements = FromElements(op).elements();
    let count = elements.len();
    let first = Extract::defining(elements.get(0)?)?;
    let source = first.source();
    let start = first.place().known_position()?;
    require(count > 1 && lane_count(source.ty()).is_some())?;

    // The elements are consecutive lanes of the source.
    let shape = sizes(source.ty());
    let lane_of = |value: Value| {
        let extract = Extract::defining(value).filter(|extract| extract.source() == source)?;
        Some(linearize(extract.place().known_position()?, shape))
    };
    require(elements.zip(linearize(start, shape)..).all(|(value, lane)| lane_of(value) == Some(lane)))?;

    // They make up one whole row of it.
    let leading = (0..shape.len()).rfind(|&leading| shape[leading..].iter().product::<i64>() == count as i64)?;
    require(start[leading..].iter().all(|&index| index == 0))?;

    let ty = vector_of(dims(source.ty())[leading..].iter().copied(), source.ty().element());
    let position = Attr::i64_array(start[..leading].iter().copied());
    let row = rw.op(Extract::NAME).operand(source).attr("static_position", position).result(ty).folded();
    rw.op(ShapeCast::NAME).operand(row).replace(op)
}

/// `to_elements(broadcast(x)) -> the lanes of to_elements(x), repeated`
fn lanes_of_broadcast(op: Op, rw: &mut Rewriter) -> Option<()> {
    let broadcast = Broadcast::defining(ToElements(op).source())?;
    let source = broadcast.source();
    let ty = broadcast.result_type();
    require(source.ty().is_vector() && !ty.is_scalable())?;

    let types = std::iter::repeat_n(ty.element(), lane_count(source.ty())?);
    let source_lanes = rw.op(ToElements::NAME).operand(source).results(types).build().results;
    let shape = sizes(source.ty());
    let origin = |lane| {
        let stretched = delinearize(lane, sizes(ty)).split_off(rank(ty) - shape.len());
        let position: Vec<i64> = stretched.iter().zip(shape).map(|(index, size)| index % size).collect();
        source_lanes[linearize(&position, shape)]
    };
    rw.replace(op, (0..op.results().len()).map(origin))
}

/// `shuffle(broadcast(scalar), broadcast(scalar)) -> broadcast(scalar)`
fn shuffle_of_splats(op: Op, rw: &mut Rewriter) -> Option<()> {
    let shuffle = Shuffle(op);
    replace_with_broadcast(op, common_splat(shuffle.first(), shuffle.second())?, rw)
}

/// `shuffle(a, b, [0, 2, 1, 3]) -> interleave(a, b)`
fn shuffle_to_interleave(op: Op, rw: &mut Rewriter) -> Option<()> {
    let shuffle = Shuffle(op);
    let ty = shuffle.first().ty();
    require(rank(ty) <= 1 && ty == shuffle.second().ty())?;
    let count = ty.element_count()?;
    require((0..count).flat_map(|lane| [lane, count + lane]).eq(shuffle.mask()?))?;
    rw.op("vector.interleave").operands(op.operands()).replace(op)
}

/// `shuffle(a, b, [1]) -> broadcast(b)`, where the operands have no dimensions
fn shuffle_of_no_dims(op: Op, rw: &mut Rewriter) -> Option<()> {
    let shuffle = Shuffle(op);
    require(rank(shuffle.first().ty()) == 0)?;
    let picked = match shuffle.mask()?[..] {
        [0] => shuffle.first(),
        [_] => shuffle.second(),
        _ => return None,
    };
    replace_with_broadcast(op, picked, rw)
}
