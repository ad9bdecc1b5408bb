//! What the verifiers share. A `?` agrees with any size, so types need only be compatible.

use mlir_core::render::quoted_types;
use mlir_core::verify::Verifier;
use mlir_core::{Op, Region, Type, TypeKind, ensure};

use crate::require_that;

pub(super) fn compatible(a: Type, b: Type) -> bool {
    match (a.kind(), b.kind()) {
        (TypeKind::Tuple(a), TypeKind::Tuple(b)) => all_compatible(a.iter().copied(), b.iter().copied()),
        _ if a.is_shaped() && b.is_shaped() => a.has_compatible_shape(b) && !a.element().surely_differs(b.element()),
        _ => !a.surely_differs(b),
    }
}

pub(super) fn all_compatible(a: impl ExactSizeIterator<Item = Type>, b: impl ExactSizeIterator<Item = Type>) -> bool {
    a.len() == b.len() && a.zip(b).all(|(a, b)| compatible(a, b))
}

pub(super) fn shape_of(op: Op, name: &str) -> Option<&'static [i64]> {
    op.group(name).get(0)?.ty().shape()
}

pub(super) fn list<'a>(op: Op<'a>, name: &str) -> Option<&'a [i64]> {
    op.attr(name)?.as_i64_array()
}

/// The sizes of some dimensions, if they all exist.
pub(super) fn pick(shape: &[i64], dims: &[i64]) -> Option<Vec<i64>> {
    dims.iter().map(|&dim| shape.get(usize::try_from(dim).ok()?).copied()).collect()
}

/// The sizes of the other dimensions.
pub(super) fn without(shape: &[i64], dims: &[i64]) -> Vec<i64> {
    shape.iter().zip(0..).filter(|(_, dim)| !dims.contains(dim)).map(|(&size, _)| size).collect()
}

/// That each of `dims` is a dimension, and none is named twice.
pub(super) fn check_dims(v: &mut Verifier, noun: &str, dims: &[i64], rank: usize) -> Option<()> {
    let mut seen = vec![false; rank];
    for &dim in dims {
        require_that!(v, (0..rank as i64).contains(&dim), "{noun} value: {dim} is out of range: [0, {rank})");
        require_that!(v, !std::mem::replace(&mut seen[dim as usize], true), "{noun} has the dimension {dim} twice");
    }
    Some(())
}

/// The dimension that the attribute `name` holds.
pub(super) fn checked_dim(op: Op, v: &mut Verifier, name: &str, rank: usize) -> Option<usize> {
    let dim = op.attr(name)?.as_i64()?;
    check_dims(v, name, &[dim], rank).map(|()| dim as usize)
}

pub(super) fn check_length(v: &mut Verifier, noun: &str, length: usize, rank: usize) -> Option<()> {
    require_that!(v, length == rank, "{noun} size ({length}) does not match operand rank ({rank})");
    Some(())
}

pub(super) fn check_results(
    op: Op,
    v: &mut Verifier,
    inferred: impl ExactSizeIterator<Item = Type> + Clone,
) -> Option<()> {
    ensure!(
        v,
        all_compatible(inferred.clone(), op.results().types()),
        "inferred type(s) {} are incompatible with return type(s) of operation {}",
        quoted_types(inferred),
        quoted_types(op.results().types())
    );
    Some(())
}

/// That every result has this shape, whatever its elements are.
pub(super) fn check_shape(op: Op, v: &mut Verifier, shape: &[i64]) -> Option<()> {
    check_results(op, v, op.results().types().map(|ty| Type::tensor(shape, ty.element())))
}

/// That the result has this shape, and the elements of the first operand.
pub(super) fn check_rearranged(op: Op, v: &mut Verifier, shape: &[i64]) -> Option<()> {
    check_results(op, v, [Type::tensor(shape, op.operands().get(0)?.ty().element())].into_iter())
}

pub(super) fn same_elements(op: Op, v: &mut Verifier) -> Option<()> {
    let mut elements = op.operands().types().chain(op.results().types()).map(Type::element);
    let first = elements.next()?;
    ensure!(
        v,
        !elements.any(|other| other.surely_differs(first)),
        "requires compatible element types for all operands and results"
    );
    Some(())
}

pub(super) fn same_types(op: Op, v: &mut Verifier) -> Option<()> {
    let mut types = op.operands().types().chain(op.results().types());
    let first = types.next()?;
    ensure!(v, types.all(|other| compatible(first, other)), "requires compatible types for all operands and results");
    Some(())
}

/// The types that a region ends by returning.
pub(super) fn returned(region: Region) -> Option<impl ExactSizeIterator<Item = Type> + Clone> {
    Some(region.only_block()?.last_op().filter(|last| last.is("stablehlo.return"))?.operands().types())
}

/// That the region combines two sets of `count` values into one.
pub(super) fn check_reducer(v: &mut Verifier, region: Region, count: usize) -> Option<()> {
    let (args, results) = (region.args(), returned(region)?);
    let (taken, given) = (args.len(), results.len());
    require_that!(
        v,
        taken == 2 * count,
        "Reduction-region must take {} parameters, but takes {taken} parameter(s)",
        2 * count
    );
    require_that!(
        v,
        given == count,
        "Reduction-region here must produce {count} tensors, but produces {given} instead"
    );
    for (index, result) in results.enumerate() {
        for position in [index, count + index] {
            let parameter = args.at(position).ty();
            require_that!(
                v,
                !parameter.element().surely_differs(result.element()),
                "The type of reduction-region's parameter at index {position} is different than the corresponding result \
                 type: '{parameter}' vs '{result}'"
            );
        }
    }
    Some(())
}
