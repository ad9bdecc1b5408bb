//! Looks through the op that made the source of a `vector.extract`.

use mlir_core::def::Dialect;
use mlir_core::{Attr, Op, Value};
use mlir_passes::{Constants, Folded, OpRules, Rewriter, Update, require};

use super::masks::{all_lanes, uniform_mask};
use super::{
    MAX_CHAIN, broadcast_instead, chain, delinearize, dense, fold_position, has_exact_rank, known_position, lane_count,
    linearize, of_uniform, position, same_type, trailing, written_position,
};
use crate::common::index_list::{self, Mixed};
use crate::vector::reshape::broadcast_fault;
use crate::vector::shape::{Dim, dims, integers, rank, sizes};

pub(super) fn attach(dialect: &mut Dialect) {
    dialect
        .extend("vector.extract")
        .fold(same_type)
        .fold(|op, _| fold_position(op, op.operand(0).ty()))
        .fold(of_uniform)
        .fold(of_constant)
        .fold(of_extract)
        .fold(of_inserts_and_transposes)
        .fold(of_broadcast)
        .fold(of_shuffle)
        .fold(of_shape_cast)
        .fold(of_slice)
        .fold(of_inserted_slices)
        .fold(lane_of_elements)
        .pattern("ExtractOpFromBroadcast", to_broadcast)
        .pattern("ExtractOpFromCreateMask", of_created_mask)
        .pattern("foldExtractFromShapeCastToShapeCast", to_shape_cast)
        .pattern("foldExtractFromFromElements", row_of_elements);
}

/// The same op, taking from another vector.
fn retarget<'a>(source: Value, position: impl IntoIterator<Item = Mixed<'a>>) -> Option<Folded> {
    let (statics, dynamics) = index_list::split(position);
    Some(Update::new().operand(0, source).attr("static_position", statics).group("dynamic_position", dynamics).into())
}

fn retarget_known(source: Value, position: impl IntoIterator<Item = i64>) -> Option<Folded> {
    retarget(source, position.into_iter().map(Mixed::Static))
}

/// The lanes of the source that the op takes.
fn lanes(op: Op) -> Option<std::ops::Range<usize>> {
    lane_count(op.operand(0).ty())?;
    let first = linearize(known_position(op)?, sizes(op.operand(0).ty()));
    Some(first..first + lane_count(op.result(0).ty())?)
}

fn of_constant(op: Op, constants: &Constants) -> Option<Folded> {
    let (source, lanes, ty) = (constants.get(0)?.as_dense()?, lanes(op)?, op.result(0).ty());
    Some(
        if ty.is_vector() {
            dense(ty, lanes.map(|lane| source.get(lane)))
        } else {
            Attr::splat(ty, source.get(lanes.start))
        }
        .into(),
    )
}

/// extract(extract(x, a), b) -> extract(x, a ++ b)
fn of_extract(op: Op, _: &Constants) -> Option<Folded> {
    let inner = op.operand(0).defined_by("vector.extract").filter(|&inner| inner != op)?;
    retarget_known(inner.operand(0), [known_position(inner)?, known_position(op)?].concat())
}

/// Follows the lanes back through transposes, past inserts elsewhere, and into the insert that holds them.
fn of_inserts_and_transposes(op: Op, _: &Constants) -> Option<Folded> {
    let taken = known_position(op)?;
    // Each dimension that is kept whole has a negative number of its own, to tell whether they end up in order.
    let whole: Vec<i64> = (1..=rank(op.result(0).ty()) as i64).map(|dim| -dim).collect();
    let (mut at, mut source) = ([taken, &whole].concat(), op.operand(0));
    for _ in 0..MAX_CHAIN {
        match source.defining_op() {
            Some(transpose) if transpose.is("vector.transpose") => {
                let permuted = at.clone();
                integers(transpose, "permutation")?
                    .into_iter()
                    .zip(permuted)
                    .for_each(|(from, index)| at[from as usize] = index);
                source = transpose.operand(0);
            }
            Some(insert) if insert.is("vector.insert") => {
                let written = written_position(insert);
                require(has_exact_rank(insert))?;
                if at.iter().zip(written).all(|(&own, &other)| own == other && own >= 0) {
                    (at, source) = (at.split_off(written.len()), insert.operand(0));
                    break;
                }
                require(at.iter().zip(written).any(|(&own, &other)| own >= 0 && other >= 0 && own != other))?;
                source = insert.operand(1);
            }
            _ => break,
        }
    }
    match at.strip_suffix(&whole[..]).filter(|_| source != op.operand(0))? {
        [] if source.ty() == op.result(0).ty() => Some(source.into()),
        at => retarget_known(source, at.iter().copied()).filter(|_| at.len() + whole.len() == rank(source.ty())),
    }
}

/// The source of a broadcast, or of a shape cast that only adds leading dimensions of one.
fn broadcast_source(value: Value<'_>) -> Option<Value<'_>> {
    let op = value.defining_op()?;
    let pads = || trailing(value.ty(), rank(op.operand(0).ty())).is_some_and(|last| *last == *dims(op.operand(0).ty()));
    (op.is("vector.broadcast") || (op.is("vector.shape_cast") && pads())).then(|| op.operand(0))
}

/// extract(broadcast(x)) -> x, or extract(x)
fn of_broadcast(op: Op, _: &Constants) -> Option<Folded> {
    require(has_exact_rank(op))?;
    let (source, result) = (broadcast_source(op.operand(0))?, op.result(0).ty());
    if source.ty() == result {
        return Some(source.into());
    }
    require(source.ty().is_vector() && *trailing(source.ty(), rank(result))? == *dims(result))?;
    let indices = position(op).into_iter().skip(rank(op.operand(0).ty()) - rank(source.ty()));
    retarget(
        source,
        indices.zip(dims(source.ty())).map(|(index, dim)| if dim == Dim::UNIT { Mixed::Static(0) } else { index }),
    )
}

/// extract(shuffle(a, b)) -> extract(a), or extract(b)
fn of_shuffle(op: Op, _: &Constants) -> Option<Folded> {
    let (shuffle, &[index]) = (op.operand(0).defined_by("vector.shuffle")?, known_position(op)?) else { return None };
    let (&[count], lane) = (sizes(shuffle.operand(0).ty()), *integers(shuffle, "mask")?.get(index as usize)?) else {
        return None;
    };
    if lane < count {
        retarget_known(shuffle.operand(0), [lane])
    } else {
        retarget_known(shuffle.operand(1), [lane - count])
    }
}

/// extract(shape_cast(x)) -> extract(x), where the cast leaves the dimensions of the result alone
fn of_shape_cast(op: Op, _: &Constants) -> Option<Folded> {
    let (source, at) = (op.operand(0).defined_by("vector.shape_cast")?.operand(0), known_position(op)?);
    let (result, ty) = (op.result(0).ty(), op.operand(0).ty());
    require(*trailing(source.ty(), rank(result))? == *dims(result))?;
    let (leading, row) = (rank(source.ty()) - rank(result), linearize(at, &sizes(ty)[..at.len()]));
    require(row == 0 || dims(ty)[..at.len()].iter().all(|dim| !dim.scalable))?;
    retarget_known(source, delinearize(row, &sizes(source.ty())[..leading]))
}

/// extract(extract_strided_slice(x)) -> extract(x), where the slice leaves the dimensions of the result alone
fn of_slice(op: Op, _: &Constants) -> Option<Folded> {
    let (slice, result) = (op.operand(0).defined_by("vector.extract_strided_slice")?, op.result(0).ty());
    require(*trailing(slice.operand(0).ty(), rank(result))? == *dims(result))?;
    let offsets = integers(slice, "offsets")?.into_iter().chain(std::iter::repeat(0));
    retarget_known(slice.operand(0), known_position(op)?.iter().zip(offsets).map(|(index, offset)| index + offset))
}

/// extract(insert_strided_slice(x, _)) -> extract(x), past the inserts that lie elsewhere
fn of_inserted_slices(op: Op, _: &Constants) -> Option<Folded> {
    const INSERT: &str = "vector.insert_strided_slice";
    let (at, result) = (known_position(op)?, op.result(0).ty());
    for insert in chain(op.operand(0).defined_by(INSERT), |insert| insert.operand(1).defined_by(INSERT)) {
        let (block, offsets) = (insert.operand(0).ty(), integers(insert, "offsets")?);
        let (last, leading) = (trailing(block, rank(result))?, offsets.len() - rank(block));
        let within: Vec<i64> = at.iter().zip(offsets).map(|(index, offset)| index - offset).collect();
        let extents = std::iter::repeat_n(&1, leading).chain(sizes(block));
        if within.iter().zip(extents).all(|(index, &size)| (0..size).contains(index)) {
            require(*last == *dims(result))?;
            return retarget_known(insert.operand(0), within[leading..].iter().copied());
        }
    }
    None
}

/// extract(from_elements(a, b), 1) -> b
fn lane_of_elements(op: Op, _: &Constants) -> Option<Folded> {
    let elements = op.operand(0).defined_by("vector.from_elements").filter(|_| !op.result(0).ty().is_vector())?;
    Some(elements.operands().get(lanes(op)?.start)?.into())
}

/// extract(from_elements(a, b, c, d), 1) -> from_elements(c, d)
fn row_of_elements(op: Op, rw: &mut Rewriter) -> Option<()> {
    let elements = op.operand(0).defined_by("vector.from_elements").filter(|_| op.result(0).ty().is_vector())?;
    let row = elements.operands().slice(lanes(op)?);
    rw.op("vector.from_elements").operands(row).replace(op)
}

/// extract(broadcast(x)) -> broadcast(x)
fn to_broadcast(op: Op, rw: &mut Rewriter) -> Option<()> {
    require(has_exact_rank(op))?;
    let (source, result) = (broadcast_source(op.operand(0))?, op.result(0).ty());
    require(result.is_vector() && broadcast_fault(source.ty(), result).is_none())?;
    broadcast_instead(op, source, rw)
}

/// extract(shape_cast(x)) -> shape_cast(x), where it takes every lane
fn to_shape_cast(op: Op, rw: &mut Rewriter) -> Option<()> {
    require(has_exact_rank(op))?;
    let source = op.operand(0).defined_by("vector.shape_cast")?.operand(0);
    let skipped = &dims(op.operand(0).ty())[..written_position(op).len()];
    require(op.result(0).ty().is_vector() && skipped.iter().all(|&dim| dim == Dim::UNIT))?;
    rw.op("vector.shape_cast").operand(source).replace(op)
}

/// extract(create_mask(2, n), 1) -> create_mask(n), and extract(create_mask(2, n), 2) -> false
fn of_created_mask(op: Op, rw: &mut Rewriter) -> Option<()> {
    require(has_exact_rank(op))?;
    let (mask, result) = (op.operand(0).defined_by("vector.create_mask")?, op.result(0).ty());
    require(result.is_vector())?;
    let is_enabled = |((index, bound), dim): ((Mixed, Value), Dim)| match (index, bound.constant_i64()?) {
        (Mixed::Static(index), bound) => Some(index < bound),
        (_, bound) => (bound >= dim.size && !dim.scalable).then_some(true),
    };
    let enabled: Vec<_> =
        position(op).into_iter().zip(mask.operands()).zip(dims(op.operand(0).ty())).map(is_enabled).collect();
    if enabled.contains(&Some(false)) || uniform_mask(op.operand(0)) == Some(false) {
        let none = rw.constant(all_lanes(result, false));
        return rw.replace(op, [none]);
    }
    require(!enabled.contains(&None))?;
    rw.op("vector.create_mask").operands(mask.operands().after(enabled.len())).replace(op)
}
