//! `insert`, and the ops that name each lane: `from_elements`, `to_elements` and `shuffle`.

use mlir_core::Op;
use mlir_core::def::Dialect;
use mlir_passes::{Constants, Folded, OpRules, Update, require};

use super::{inline_position, same_type};
use crate::ub;
use crate::vector::support::{POISON, dense, linearize, overwritten, sizes, splatted};
use crate::vector::views::{AnyInsert, FromElements, Insert, Shuffle, ToElements};

pub(super) fn attach(dialect: &mut Dialect) {
    dialect
        .extend(Insert::NAME)
        .fold(same_type)
        .fold(inline_position)
        .fold(insert_over_insert)
        .fold(insert_into_constant);
    dialect.extend(FromElements::NAME).fold(from_own_lanes).fold(from_constants);
    dialect.extend(ToElements::NAME).fold(lanes_of_elements).fold(lanes_of_splat);
    dialect.extend(Shuffle::NAME).fold(shuffle_of_one_operand).fold(shuffle_of_constants);
}

/// `insert(b, insert(a, x)[i])[i] -> insert(b, x)[i]`
fn insert_over_insert(op: Op, _: &Constants) -> Option<Folded> {
    let outer = Insert(op);
    let inner = Insert::defining(outer.dest())?;
    require(*inner != op && inner.place().position() == outer.place().position())?;
    Some(Update::new().set("dest", inner.dest()).into())
}

/// `insert(5, [1, 2])[0] -> [5, 2]`
fn insert_into_constant(op: Op, constants: &Constants) -> Option<Folded> {
    let insert = Insert(op);
    let first = linearize(insert.place().known_position()?, sizes(op.result_type()));
    let value = constants.get(insert.value_to_store())?;
    let dest = constants.get(insert.dest())?;
    Some(overwritten(AnyInsert(op), value, dest, |lane| first + lane)?.into())
}

/// `from_elements(to_elements(x)) -> x`
fn from_own_lanes(op: Op, _: &Constants) -> Option<Folded> {
    let elements = FromElements(op).elements();
    let split = ToElements::defining(elements.get(0)?)?;
    require(split.results().eq(elements))?;
    Some(split.source().into())
}

/// `from_elements(1, 2) -> [1, 2]`
fn from_constants(op: Op, constants: &Constants) -> Option<Folded> {
    let lanes: Option<Vec<_>> = constants.all().iter().map(|lane| lane.as_ref()?.as_splat()).collect();
    Some(dense(op.result_type(), lanes?).into())
}

/// `to_elements(from_elements(a, b)) -> a, b`
fn lanes_of_elements(op: Op, _: &Constants) -> Option<Folded> {
    Some(FromElements::defining(ToElements(op).source())?.elements().into())
}

/// `to_elements(broadcast(scalar)) -> scalar, scalar`
fn lanes_of_splat(op: Op, _: &Constants) -> Option<Folded> {
    let scalar = splatted(ToElements(op).source())?;
    Some(std::iter::repeat_n(scalar, op.results().len()).collect())
}

/// `shuffle(a, b, [0, 1]) -> a`, and `shuffle(a, b, [2, 3]) -> b`
fn shuffle_of_one_operand(op: Op, _: &Constants) -> Option<Folded> {
    let shuffle = Shuffle(op);
    let first_rows = *sizes(shuffle.first().ty()).first()?;
    let second_rows = *sizes(shuffle.second().ty()).first()?;
    let all_rows = first_rows.checked_add(second_rows)?;
    let mask = shuffle.mask()?;
    if mask.iter().copied().eq(0..first_rows) {
        return Some(shuffle.first().into());
    }
    require(mask.into_iter().eq(first_rows..all_rows))?;
    Some(shuffle.second().into())
}

/// `shuffle([1, 2], [3, 4], [3, 0]) -> [4, 1]`
fn shuffle_of_constants(op: Op, constants: &Constants) -> Option<Folded> {
    let shuffle = Shuffle(op);
    let first = constants.get(shuffle.first())?;
    let second = constants.get(shuffle.second())?;
    require([first, second].iter().all(|source| source.as_dense().is_some() || ub::is_poison(source)))?;
    // `shuffle(poison, poison) -> poison`
    let Some(known) = first.as_dense().or(second.as_dense()) else {
        return Some(ub::poison().into());
    };

    // A poison lane may be given any value.
    let filler = known.get(0);
    let &[count] = sizes(shuffle.first().ty()) else { return None };
    let pick = |lane: i64| {
        let (source, index) = if lane < count { (first, lane) } else { (second, lane - count) };
        match source.as_dense() {
            Some(source) if lane != POISON => source.get(index as usize),
            _ => filler.clone(),
        }
    };
    Some(dense(op.result_type(), shuffle.mask()?.into_iter().map(pick)).into())
}
