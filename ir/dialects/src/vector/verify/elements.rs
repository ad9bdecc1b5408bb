//! The ops that take lanes and rows out of vectors, and put them in.

use mlir_core::verify::Verifier;
use mlir_core::{DYNAMIC, NamedAttr, Op, Type, Types, ensure};

use crate::require_that;
use crate::vector::support::{MAX_LANES, POISON, dims, rank, sizes, vector_or_scalar};
use crate::vector::views::{Extract, Insert, Positioned, Shuffle};

fn array_length(attrs: &[NamedAttr], name: &str) -> Option<usize> {
    let (_, array) = attrs.iter().find(|(own, _)| *own == name)?;
    Some(array.as_i64_array()?.len())
}

pub fn infer_extracted(operands: &[Type], attrs: &[NamedAttr]) -> Option<Types> {
    let source = *operands.first()?;
    let indexed = array_length(attrs, "static_position")?;
    let ty = vector_or_scalar(dims(source).get(indexed..)?, source.element());
    Some(Types::from_slice(&[ty]))
}

/// A scalar and a vector of one lane stand for each other.
pub fn is_same_lanes(first: Type, second: Type) -> bool {
    let wraps = |vector: Type, lane: Type| !lane.is_vector() && vector == Type::vector(&[1], lane);
    wraps(first, second) || wraps(second, first)
}

pub fn infer_lanes(operands: &[Type], _: &[NamedAttr]) -> Option<Types> {
    let source = operands.first()?;
    let count = source.element_count().filter(|&count| count <= MAX_LANES)?;
    Some(Types::from_elem(source.element(), count as usize))
}

pub fn infer_shuffled(operands: &[Type], attrs: &[NamedAttr]) -> Option<Types> {
    let first = operands.first().filter(|ty| ty.is_vector())?;
    let rows = array_length(attrs, "mask")? as i64;
    let row_shape = sizes(*first).get(1..).unwrap_or_default();
    let shape = [&[rows], row_shape].concat();
    Some(Types::from_slice(&[Type::vector(&shape, first.element())]))
}

/// The entries of `static_position`, if there is an operand for each dynamic one.
fn checked_position<'a>(place: Positioned<'a>, verifier: &mut Verifier) -> Option<&'a [i64]> {
    let position = place.0.attr("static_position")?.as_i64_array()?;
    let marked = position.iter().filter(|&&index| index == DYNAMIC).count();
    let given = place.dynamic_position().len();
    ensure!(
        verifier,
        marked == given || (marked < given && place.is(Insert::NAME)),
        "mismatch between dynamic and static positions (kDynamic marker but no corresponding dynamic position) -- \
         this can only happen due to an incorrect fold/rewrite"
    );
    Some(position)
}

/// The number, from one, of the first entry that is outside its dimension.
fn first_outside(position: &[i64], vector: Type) -> Option<usize> {
    let is_outside = |(&index, &size): (&i64, &i64)| index != DYNAMIC && !(POISON..size).contains(&index);
    Some(position.iter().zip(sizes(vector)).position(is_outside)? + 1)
}

pub fn extract(op: Op, verifier: &mut Verifier) -> Option<()> {
    let source = Extract(op).source().ty();
    let result = op.result_type();
    require_that!(
        verifier,
        !result.is_vector() || rank(result) > 0,
        "expected a scalar instead of a 0-d vector as the result type"
    );
    let position = checked_position(Positioned(op), verifier)?;
    ensure!(
        verifier,
        position.len() <= rank(source),
        "expected position attribute of rank no greater than vector rank"
    );
    let number = first_outside(position, source)?;
    verifier
        .op_error(format_args!(
            "expected position attribute #{number} to be a non-negative integer smaller than the corresponding \
         vector dimension or poison (-1)"
        ))
        .stop()
}

pub fn insert(op: Op, verifier: &mut Verifier) -> Option<()> {
    let insert = Insert(op);
    let value = insert.value_to_store().ty();
    let dest = insert.dest().ty();
    require_that!(
        verifier,
        !value.is_vector() || rank(value) > 0,
        "expected a scalar instead of a 0-d vector as the source operand"
    );
    let position = checked_position(insert.place(), verifier)?;
    ensure!(
        verifier,
        position.len() <= rank(dest),
        "expected position attribute of rank no greater than dest vector rank"
    );
    let rule = if value.is_vector() { "+ source rank to match" } else { "to match the" };
    ensure!(
        verifier,
        position.len() + rank(value) == rank(dest),
        "expected position attribute rank {rule} dest vector rank"
    );
    let number = first_outside(position, dest)?;
    verifier
        .op_error(format_args!(
            "expected position attribute #{number} to be a non-negative integer smaller than the corresponding \
         dest vector dimension"
        ))
        .stop()
}

pub fn shuffle(op: Op, verifier: &mut Verifier) -> Option<()> {
    let shuffle = Shuffle(op);
    let first = sizes(shuffle.first().ty());
    let second = sizes(shuffle.second().ty());
    let result = sizes(op.result_type());
    ensure!(verifier, first.len() == second.len() && result.len() == first.len().max(1), "rank mismatch");
    ensure!(
        verifier,
        first.is_empty() || (first[1..] == result[1..] && second[1..] == result[1..]),
        "dimension mismatch"
    );

    let mask = shuffle.mask()?;
    ensure!(verifier, !mask.is_empty(), "invalid mask length");
    ensure!(verifier, mask.len() as i64 == result[0], "mask length mismatch");
    let rows = first.first().unwrap_or(&1).saturating_add(*second.first().unwrap_or(&1));
    let index = mask.iter().position(|row| !(POISON..rows).contains(row))?;
    verifier.op_error(format_args!("mask index #{} out of range", index + 1)).stop()
}
