//! Looks through the op that made the source of a `vector.extract`.

use mlir_core::def::Dialect;
use mlir_core::{Attr, Op, Value};
use mlir_passes::{Constants, Folded, OpRules, Update, require};

use super::{inline_position, of_uniform, same_type};
use crate::common::index_list::{self, Mixed};
use crate::vector::support::{
    Dim, MAX_CHAIN, broadcast_source, chain, delinearize, dense, dims, lanes_at, linearize, rank, sizes, trailing,
};
use crate::vector::views::{Extract, ExtractSlice, FromElements, Insert, InsertSlice, ShapeCast, Shuffle, Transpose};

pub(super) fn attach(dialect: &mut Dialect) {
    dialect
        .extend(Extract::NAME)
        .fold(same_type)
        .fold(inline_position)
        .fold(of_uniform)
        .fold(of_constant)
        .fold(of_extract)
        .fold(of_inserts_and_transposes)
        .fold(of_broadcast)
        .fold(of_shuffle)
        .fold(of_shape_cast)
        .fold(of_slice)
        .fold(of_inserted_slices)
        .fold(of_elements);
}

/// The same op, taking from another vector.
fn retarget<'a>(source: Value, position: impl IntoIterator<Item = Mixed<'a>>) -> Option<Folded> {
    let (statics, dynamics) = index_list::split(position);
    let update = Update::new().set("source", source).attr("static_position", statics);
    Some(update.group("dynamic_position", dynamics).into())
}

fn retarget_known(source: Value, position: impl IntoIterator<Item = i64>) -> Option<Folded> {
    retarget(source, position.into_iter().map(Mixed::Static))
}

/// `extract([[1, 2], [3, 4]])[1] -> [3, 4]`
fn of_constant(op: Op, constants: &Constants) -> Option<Folded> {
    let extract = Extract(op);
    let source = constants.get(extract.source())?.as_dense()?;
    let lanes = lanes_at(extract.place())?;
    let ty = op.result_type();
    let taken = if ty.is_vector() {
        dense(ty, lanes.map(|lane| source.get(lane)))
    } else {
        Attr::splat(ty, source.get(lanes.start))
    };
    Some(taken.into())
}

/// `extract(extract(x)[i])[j] -> extract(x)[i, j]`
fn of_extract(op: Op, _: &Constants) -> Option<Folded> {
    let outer = Extract(op);
    let inner = Extract::defining(outer.source())?;
    require(*inner != op)?;
    retarget_known(inner.source(), [inner.place().known_position()?, outer.place().known_position()?].concat())
}

/// `extract(transpose(insert(x, _)[i, j]))[j, i] -> x`
///
/// Follows the lanes back through transposes, past inserts elsewhere, and into the insert that holds them.
fn of_inserts_and_transposes(op: Op, _: &Constants) -> Option<Folded> {
    let extract = Extract(op);
    let taken = extract.place().known_position()?;
    // Each dimension that is kept whole has a negative number of its own, to tell whether they end up in order.
    let whole: Vec<i64> = (1..=rank(op.result_type()) as i64).map(|dim| -dim).collect();
    let mut position = [taken, &whole].concat();
    let mut source = extract.source();

    for _ in 0..MAX_CHAIN {
        let Some(producer) = source.defining_op() else { break };
        if let Some(transpose) = Transpose::of(producer) {
            let permuted = position.clone();
            for (from, index) in transpose.permutation()?.into_iter().zip(permuted) {
                position[from as usize] = index;
            }
            source = transpose.source();
        } else if let Some(insert) = Insert::of(producer) {
            require(insert.place().has_exact_rank())?;
            let written = insert.place().static_position();
            let is_inside = position.iter().zip(written).all(|(&own, &other)| own == other && own >= 0);
            if is_inside {
                position.drain(..written.len());
                source = insert.value_to_store();
                break;
            }
            let is_elsewhere =
                position.iter().zip(written).any(|(&own, &other)| own >= 0 && other >= 0 && own != other);
            require(is_elsewhere)?;
            source = insert.dest();
        } else {
            break;
        }
    }

    require(source != extract.source())?;
    let position = position.strip_suffix(&whole[..])?;
    if position.is_empty() && source.ty() == op.result_type() {
        return Some(source.into());
    }
    require(position.len() + whole.len() == rank(source.ty()))?;
    retarget_known(source, position.iter().copied())
}

/// `extract(broadcast(x))[i, j] -> extract(x)[j]`
fn of_broadcast(op: Op, _: &Constants) -> Option<Folded> {
    let extract = Extract(op);
    require(extract.place().has_exact_rank())?;
    let source = broadcast_source(extract.source())?;
    let result = op.result_type();
    // `extract(broadcast(x))[i] -> x`
    if source.ty() == result {
        return Some(source.into());
    }

    require(source.ty().is_vector() && *trailing(source.ty(), rank(result))? == *dims(result))?;
    let added = rank(extract.source().ty()) - rank(source.ty());
    let indices = extract.place().position().into_iter().skip(added);
    let unstretched = |(index, dim)| if dim == Dim::UNIT { Mixed::Static(0) } else { index };
    retarget(source, indices.zip(dims(source.ty())).map(unstretched))
}

/// `extract(shuffle(a, b, [1, …]))[0] -> extract(a)[1]`, and likewise for a lane of `b`
fn of_shuffle(op: Op, _: &Constants) -> Option<Folded> {
    let extract = Extract(op);
    let shuffle = Shuffle::defining(extract.source())?;
    let &[index] = extract.place().known_position()? else { return None };
    let &[count] = sizes(shuffle.first().ty()) else { return None };
    let lane = *shuffle.mask()?.get(index as usize)?;
    if lane < count {
        retarget_known(shuffle.first(), [lane])
    } else {
        retarget_known(shuffle.second(), [lane - count])
    }
}

/// `extract(shape_cast(x)) -> extract(x)`, where the cast leaves the dimensions of the result alone
fn of_shape_cast(op: Op, _: &Constants) -> Option<Folded> {
    let extract = Extract(op);
    let source = ShapeCast::defining(extract.source())?.source();
    let position = extract.place().known_position()?;
    let result = op.result_type();
    require(*trailing(source.ty(), rank(result))? == *dims(result))?;

    let cast = extract.source().ty();
    let row = linearize(position, &sizes(cast)[..position.len()]);
    require(row == 0 || dims(cast)[..position.len()].iter().all(|dim| !dim.scalable))?;
    let leading = rank(source.ty()) - rank(result);
    retarget_known(source, delinearize(row, &sizes(source.ty())[..leading]))
}

/// `extract(extract_strided_slice(x)) -> extract(x)`, where the slice leaves the dimensions of the result alone
fn of_slice(op: Op, _: &Constants) -> Option<Folded> {
    let extract = Extract(op);
    let slice = ExtractSlice::defining(extract.source())?;
    let result = op.result_type();
    require(*trailing(slice.source().ty(), rank(result))? == *dims(result))?;
    let offsets = slice.offsets()?.into_iter().chain(std::iter::repeat(0));
    let position = extract.place().known_position()?;
    retarget_known(slice.source(), position.iter().zip(offsets).map(|(index, offset)| index + offset))
}

/// `extract(insert_strided_slice(x, _)) -> extract(x)`, past the inserts that lie elsewhere
fn of_inserted_slices(op: Op, _: &Constants) -> Option<Folded> {
    let extract = Extract(op);
    let position = extract.place().known_position()?;
    let result = op.result_type();
    for insert in chain(InsertSlice::defining(extract.source()), |insert| InsertSlice::defining(insert.dest())) {
        let block = insert.value_to_store().ty();
        let offsets = insert.offsets()?;
        let last = trailing(block, rank(result))?;
        let leading = offsets.len() - rank(block);
        let within: Vec<i64> = position.iter().zip(offsets).map(|(index, offset)| index - offset).collect();
        let extents = std::iter::repeat_n(&1, leading).chain(sizes(block));
        if within.iter().zip(extents).all(|(index, &size)| (0..size).contains(index)) {
            require(*last == *dims(result))?;
            return retarget_known(insert.value_to_store(), within[leading..].iter().copied());
        }
    }
    None
}

/// `extract(from_elements(a, b))[1] -> b`
fn of_elements(op: Op, _: &Constants) -> Option<Folded> {
    let extract = Extract(op);
    let elements = FromElements::defining(extract.source())?.elements();
    require(!op.result_type().is_vector())?;
    Some(elements.get(lanes_at(extract.place())?.start)?.into())
}
