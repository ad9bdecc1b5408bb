//! Simplifies the ops that name each lane: `from_elements`, `to_elements` and `shuffle`.

use mlir_core::def::Dialect;
use mlir_core::{Attr, Op, Value};
use mlir_passes::{Constants, Folded, OpRules, Rewriter, require};

use super::insert::common_splat;
use super::{broadcast_instead, delinearize, dense, known_position, lane_count, linearize, splatted};
use crate::ub;
use crate::vector::elements::POISON;
use crate::vector::shape::{dims, integers, rank, sizes, vector_of};

pub(super) fn attach(dialect: &mut Dialect) {
    dialect
        .extend("vector.from_elements")
        .fold(of_own_lanes)
        .fold(|op, constants| {
            let lanes: Option<Vec<_>> = constants.all().iter().map(|lane| lane.as_ref()?.as_splat()).collect();
            Some(dense(op.result(0).ty(), lanes?).into())
        })
        .pattern("rewriteFromElementsAsBroadcast", |op, rw| {
            broadcast_instead(op, op.operands().get(0).filter(|&first| op.operands().all(|lane| lane == first))?, rw)
        })
        .pattern("FromElementsToShapeCast", of_extracts);
    dialect
        .extend("vector.to_elements")
        .fold(|op, _| Some(op.operand(0).defined_by("vector.from_elements")?.operands().into()))
        .fold(|op, _| splatted(op.operand(0)).map(|scalar| op.results().map(|_| scalar).collect()))
        .pattern("ToElementsOfBroadcast", lanes_of_broadcast);
    dialect
        .extend("vector.shuffle")
        .fold(one_whole_operand)
        .fold(of_constants)
        .pattern("ShuffleSplat", |op, rw| broadcast_instead(op, common_splat(op)?, rw))
        .pattern("ShuffleInterleave", to_interleave)
        .pattern("Canonicalize0DShuffleOp", |op, rw| match integers(op, "mask")?[..] {
            [lane] if rank(op.operand(0).ty()) == 0 => broadcast_instead(op, op.operand(usize::from(lane != 0)), rw),
            _ => None,
        });
}

/// from_elements(to_elements(x)) -> x
fn of_own_lanes(op: Op, _: &Constants) -> Option<Folded> {
    let split = op.operands().get(0)?.defined_by("vector.to_elements")?;
    split.results().eq(op.operands()).then(|| split.operand(0).into())
}

/// from_elements(x[1, 0], x[1, 1]) -> shape_cast(x[1])
fn of_extracts(op: Op, rw: &mut Rewriter) -> Option<()> {
    let (first, count) = (op.operands().get(0)?.defined_by("vector.extract")?, op.operands().len());
    let (source, start) = (first.operand(0), known_position(first)?);
    let shape = lane_count(source.ty()).filter(|_| count > 1).map(|_| sizes(source.ty()))?;
    let lane_of = |value: Value| {
        let extract = value.defined_by("vector.extract").filter(|extract| extract.operand(0) == source)?;
        Some(linearize(known_position(extract)?, shape))
    };
    require(op.operands().zip(linearize(start, shape)..).all(|(value, lane)| lane_of(value) == Some(lane)))?;
    let leading = (0..shape.len()).rfind(|&leading| shape[leading..].iter().product::<i64>() == count as i64)?;
    require(start[leading..].iter().all(|&index| index == 0))?;
    let ty = vector_of(dims(source.ty())[leading..].iter().copied(), source.ty().element());
    let position = Attr::i64_array(start[..leading].iter().copied());
    let row = rw.op("vector.extract").operand(source).attr("static_position", position).result(ty).folded();
    rw.op("vector.shape_cast").operand(row).replace(op)
}

/// to_elements(broadcast(x)) -> the lanes of to_elements(x), repeated
fn lanes_of_broadcast(op: Op, rw: &mut Rewriter) -> Option<()> {
    let (source, ty) = (op.operand(0).defined_by("vector.broadcast")?.operand(0), op.operand(0).ty());
    let (count, shape) =
        (lane_count(source.ty()).filter(|_| source.ty().is_vector() && !ty.is_scalable())?, sizes(source.ty()));
    let lanes = rw.op("vector.to_elements").operand(source).results((0..count).map(|_| ty.element())).build().results;
    let origin = |lane| {
        let at = delinearize(lane, sizes(ty)).split_off(rank(ty) - shape.len());
        lanes[linearize(&at.iter().zip(shape).map(|(index, size)| index % size).collect::<Vec<_>>(), shape)]
    };
    rw.replace(op, (0..op.results().len()).map(origin))
}

/// shuffle(a, b, [0, 1]) -> a, and shuffle(a, b, [2, 3]) -> b
fn one_whole_operand(op: Op, _: &Constants) -> Option<Folded> {
    let (first, second) = (*sizes(op.operand(0).ty()).first()?, *sizes(op.operand(1).ty()).first()?);
    let mask = integers(op, "mask")?;
    let whole =
        [0..first, first..first.checked_add(second)?].into_iter().position(|rows| rows.eq(mask.iter().copied()))?;
    Some(op.operand(whole).into())
}

fn of_constants(op: Op, constants: &Constants) -> Option<Folded> {
    let sources = [constants.get(0)?, constants.get(1)?];
    require(sources.iter().all(|source| source.as_dense().is_some() || ub::is_poison(source)))?;
    // A poison lane may be given any value.
    let Some(filler) = sources.iter().find_map(|source| Some(source.as_dense()?.get(0))) else {
        return Some(ub::poison().into());
    };
    let &[count] = sizes(op.operand(0).ty()) else { return None };
    let lane = |lane: i64| {
        let (source, index) = if lane < count { (sources[0], lane) } else { (sources[1], lane - count) };
        source.as_dense().filter(|_| lane != POISON).map_or_else(|| filler.clone(), |source| source.get(index as usize))
    };
    Some(dense(op.result(0).ty(), integers(op, "mask")?.into_iter().map(lane)).into())
}

/// shuffle(a, b, [0, 2, 1, 3]) -> interleave(a, b)
fn to_interleave(op: Op, rw: &mut Rewriter) -> Option<()> {
    let ty = Some(op.operand(0).ty()).filter(|&ty| rank(ty) <= 1 && ty == op.operand(1).ty())?;
    let count = ty.element_count()?;
    require((0..count).flat_map(|lane| [lane, count + lane]).eq(integers(op, "mask")?))?;
    rw.op("vector.interleave").operands(op.operands()).replace(op)
}
