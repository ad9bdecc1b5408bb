//! The verifiers, and the checks that they share. A `?` agrees with any size, so types need only be compatible.

mod control;
mod elementwise;
mod indexing;
mod products;
mod shaping;

use mlir_core::render::quoted_types;
use mlir_core::verify::Verifier;
use mlir_core::{Op, Region, Type, TypeKind, ensure};

pub use self::control::*;
pub use self::elementwise::*;
pub use self::indexing::*;
pub use self::products::*;
pub use self::shaping::*;
use super::views::list;
use crate::require_that;

fn compatible(first: Type, second: Type) -> bool {
    match (first.kind(), second.kind()) {
        (TypeKind::Tuple(first), TypeKind::Tuple(second)) => {
            all_compatible(first.iter().copied(), second.iter().copied())
        }
        _ if first.is_shaped() && second.is_shaped() => {
            first.has_compatible_shape(second) && !first.element().surely_differs(second.element())
        }
        _ => !first.surely_differs(second),
    }
}

fn all_compatible(first: impl ExactSizeIterator<Item = Type>, second: impl ExactSizeIterator<Item = Type>) -> bool {
    first.len() == second.len() && first.zip(second).all(|(first, second)| compatible(first, second))
}

/// The sizes of some dimensions, if they all exist.
fn pick(shape: &[i64], dims: &[i64]) -> Option<Vec<i64>> {
    dims.iter().map(|&dim| shape.get(usize::try_from(dim).ok()?).copied()).collect()
}

/// The sizes of the other dimensions.
fn without(shape: &[i64], dims: &[i64]) -> Vec<i64> {
    shape.iter().zip(0..).filter(|(_, dim)| !dims.contains(dim)).map(|(&size, _)| size).collect()
}

/// That each of `dims` is a dimension, and none is named twice.
fn check_dims(verifier: &mut Verifier, noun: &str, dims: &[i64], rank: usize) -> Option<()> {
    let mut seen = vec![false; rank];
    for &dim in dims {
        require_that!(verifier, (0..rank as i64).contains(&dim), "{noun} value: {dim} is out of range: [0, {rank})");
        require_that!(verifier, !seen[dim as usize], "{noun} has the dimension {dim} twice");
        seen[dim as usize] = true;
    }
    Some(())
}

/// The dimension that the attribute `name` holds.
fn checked_dim(op: Op, verifier: &mut Verifier, name: &str, rank: usize) -> Option<usize> {
    let dim = op.attr(name)?.as_i64()?;
    check_dims(verifier, name, &[dim], rank)?;
    Some(dim as usize)
}

fn check_length(verifier: &mut Verifier, noun: &str, length: usize, rank: usize) -> Option<()> {
    require_that!(verifier, length == rank, "{noun} size ({length}) does not match operand rank ({rank})");
    Some(())
}

/// The integers of the attribute `name`, which has one for each dimension.
fn list_per_dim<'a>(op: Op<'a>, verifier: &mut Verifier, name: &str, rank: usize) -> Option<&'a [i64]> {
    let values = list(op, name)?;
    check_length(verifier, name, values.len(), rank)?;
    Some(values)
}

fn check_results(op: Op, verifier: &mut Verifier, inferred: impl ExactSizeIterator<Item = Type> + Clone) -> Option<()> {
    ensure!(
        verifier,
        all_compatible(inferred.clone(), op.results().types()),
        "inferred type(s) {} are incompatible with return type(s) of operation {}",
        quoted_types(inferred),
        quoted_types(op.results().types())
    );
    Some(())
}

/// That there is one result, of this type.
fn check_result(op: Op, verifier: &mut Verifier, inferred: Type) -> Option<()> {
    check_results(op, verifier, std::iter::once(inferred))
}

/// That every result has this shape, whatever its elements are.
fn check_shape(op: Op, verifier: &mut Verifier, shape: &[i64]) -> Option<()> {
    check_results(op, verifier, op.results().types().map(|ty| Type::tensor(shape, ty.element())))
}

/// That the result has this shape, and the elements of the first operand.
fn check_rearranged(op: Op, verifier: &mut Verifier, shape: &[i64]) -> Option<()> {
    let element = op.operands().types().next()?.element();
    check_result(op, verifier, Type::tensor(shape, element))
}

pub fn results_like_operands(op: Op, verifier: &mut Verifier) -> Option<()> {
    check_results(op, verifier, op.operands().types())
}

pub fn same_elements(op: Op, verifier: &mut Verifier) -> Option<()> {
    let mut elements = op.operands().types().chain(op.results().types()).map(Type::element);
    let first = elements.next()?;
    ensure!(
        verifier,
        !elements.any(|other| other.surely_differs(first)),
        "requires compatible element types for all operands and results"
    );
    Some(())
}

pub fn same_types(op: Op, verifier: &mut Verifier) -> Option<()> {
    let mut types = op.operands().types().chain(op.results().types());
    let first = types.next()?;
    ensure!(
        verifier,
        types.all(|other| compatible(first, other)),
        "requires compatible types for all operands and results"
    );
    Some(())
}

/// The types that a region ends by returning.
fn returned(region: Region) -> Option<impl ExactSizeIterator<Item = Type> + Clone> {
    let terminator = region.only_block()?.last_op().filter(|last| last.is("stablehlo.return"))?;
    Some(terminator.operands().types())
}

/// That the region combines two sets of `count` values into one.
fn check_reducer(verifier: &mut Verifier, region: Region, count: usize) -> Option<()> {
    let args = region.args();
    let results = returned(region)?;
    let taken = args.len();
    let given = results.len();
    require_that!(
        verifier,
        taken == 2 * count,
        "Reduction-region must take {} parameters, but takes {taken} parameter(s)",
        2 * count
    );
    require_that!(
        verifier,
        given == count,
        "Reduction-region here must produce {count} tensors, but produces {given} instead"
    );
    for (index, result) in results.enumerate() {
        for position in [index, count + index] {
            let parameter = args.at(position).ty();
            require_that!(
                verifier,
                !parameter.element().surely_differs(result.element()),
                "The type of reduction-region's parameter at index {position} is different than the corresponding \
                 result type: '{parameter}' vs '{result}'"
            );
        }
    }
    Some(())
}
