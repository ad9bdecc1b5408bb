//! Ops that rearrange the elements of tensors.

use mlir_core::verify::Verifier;
use mlir_core::{DYNAMIC, Op, Type, TypeKind, ensure, sizes_agree};

use super::{Listed, check_length, check_rearranged, check_result, is_dim, is_permutation, joined, pick, repeated};
use crate::require_that;
use crate::stablehlo::views::{Dims, integer, list, shape_of, type_of};

pub fn reshape(op: Op, verifier: &mut Verifier) -> Option<()> {
    let given = type_of(op, "operand")?.element_count()?;
    let made = op.result_type().element_count()?;
    require_that!(
        verifier,
        given == made,
        "number of output elements ({made}) doesn't match expected number of elements ({given})"
    );
    Some(())
}

pub fn transpose(op: Op, verifier: &mut Verifier) -> Option<()> {
    let shape = shape_of(op, "operand")?;
    let rank = shape.len();
    let permutation = list(op, "permutation")?;
    require_that!(
        verifier,
        permutation.len() == rank,
        "TransposeOp operand rank {rank} does not match permutation size {}",
        permutation.len()
    );
    require_that!(
        verifier,
        is_permutation(permutation, rank),
        "attribute permutation must be a permutation of [{}] but got {}",
        Listed(&Dims::from_iter(0..rank as i64)),
        Listed(permutation)
    );
    check_rearranged(op, verifier, &pick(shape, permutation)?)
}

pub fn reverse(op: Op, verifier: &mut Verifier) -> Option<()> {
    let rank = shape_of(op, "operand")?.len();
    let dims = list(op, "dimensions")?;
    require_that!(verifier, repeated(dims).is_none(), "dimensions should be unique. Got: {}", Listed(dims));
    for &dim in dims {
        require_that!(verifier, dim >= 0, "all dimensions should be non-negative. Got dimension: {dim}.");
        require_that!(
            verifier,
            is_dim(dim, rank),
            "all dimensions should be between [0, {rank}). Got dimension: {dim}."
        );
    }
    Some(())
}

pub fn broadcast(op: Op, verifier: &mut Verifier) -> Option<()> {
    let sizes = list(op, "broadcast_sizes")?;
    for &size in sizes {
        require_that!(verifier, size >= 0, "Broadcast with negative dimension size {size}");
    }
    check_rearranged(op, verifier, &joined(&[sizes, shape_of(op, "operand")?]))
}

/// Gives the result's dimension for each of the operand's.
pub(super) fn check_broadcast_dims<'a>(op: Op<'a>, verifier: &mut Verifier) -> Option<&'a [i64]> {
    let dims = list(op, "broadcast_dimensions")?;
    let rank = op.result_type().rank()?;
    check_length(verifier, "broadcast_dimensions size", dims.len(), shape_of(op, "operand")?.len())?;
    require_that!(verifier, repeated(dims).is_none(), "broadcast_dimensions should not have duplicates");
    for &dim in dims {
        require_that!(
            verifier,
            is_dim(dim, rank),
            "broadcast_dimensions contains invalid value {dim} for result with rank {rank}"
        );
    }
    Some(dims)
}

pub fn broadcast_in_dim(op: Op, verifier: &mut Verifier) -> Option<()> {
    let from = op.only_operand().ty().shape()?;
    let to = op.result_type().shape()?;
    let dims = check_broadcast_dims(op, verifier)?;
    for (index, (&size, &dim)) in from.iter().zip(dims).enumerate() {
        let grown = to[dim as usize];
        require_that!(
            verifier,
            size == 1 || sizes_agree(size, grown),
            "size of operand dimension {index} ({size}) is not equal to 1 or size of result dimension {dim} ({grown})"
        );
    }
    Some(())
}

pub(super) fn padded_size(size: i64, low: i64, high: i64, interior: i64) -> Option<i64> {
    if size == DYNAMIC {
        return Some(DYNAMIC);
    }
    let gaps = (size - 1).max(0);
    gaps.checked_mul(interior)?.checked_add(size)?.checked_add(low)?.checked_add(high)
}

pub fn pad(op: Op, verifier: &mut Verifier) -> Option<()> {
    let mut shape = Dims::from_slice(shape_of(op, "operand")?);
    let rank = shape.len();
    let mut per_dim = |name| {
        let values = list(op, name)?;
        let length = values.len();
        require_that!(verifier, length == rank, "{name} length ({length}) must match operand rank ({rank})");
        Some(values)
    };
    let lows = per_dim("edge_padding_low")?;
    let highs = per_dim("edge_padding_high")?;
    let interiors = per_dim("interior_padding")?;

    for (dim, size) in shape.iter_mut().enumerate() {
        let interior = interiors[dim];
        require_that!(verifier, interior >= 0, "Interior padding cannot be negative: {interior}");
        *size = padded_size(*size, lows[dim], highs[dim], interior)?;
        require_that!(verifier, *size >= 0 || *size == DYNAMIC, "Padding result in negative size for dimension {dim}");
    }
    check_rearranged(op, verifier, &shape)
}

pub fn concatenate(op: Op, verifier: &mut Verifier) -> Option<()> {
    ensure!(verifier, !op.operands().is_empty(), "expected 1 or more operands, but found 0");
    let first = shape_of(op, "inputs")?;
    let rank = first.len();
    let along = integer(op, "dimension")?;
    require_that!(verifier, rank > 0, "rank-0 values cannot be concatenated");
    require_that!(verifier, is_dim(along, rank), "dimension {along} is out-of-bounds for input rank {rank}");

    let mut joined = Dims::from_slice(first);
    for (index, ty) in op.operands().types().enumerate().skip(1) {
        let shape = ty.shape()?;
        require_that!(verifier, shape.len() == joined.len(), "operands (0) and ({index}) do not match rank");
        for (dim, (total, &size)) in joined.iter_mut().zip(shape).enumerate() {
            if dim == along as usize {
                *total = if *total == DYNAMIC || size == DYNAMIC { DYNAMIC } else { total.checked_add(size)? };
            } else {
                require_that!(
                    verifier,
                    sizes_agree(*total, size),
                    "shapes of operand (0) and ({index}) are not compatible at non-concat index {dim}: ({}) != ({})",
                    Listed(first),
                    Listed(shape)
                );
            }
        }
    }
    check_rearranged(op, verifier, &joined)
}

pub fn has_dimension(op: Op, verifier: &mut Verifier) -> Option<()> {
    let rank = shape_of(op, "operand")?.len();
    let dim = integer(op, "dimension")?;
    require_that!(verifier, is_dim(dim, rank), "requires dimension attribute in range [0, {rank}); found ({dim})");
    Some(())
}

pub fn gives_size(op: Op, verifier: &mut Verifier) -> Option<()> {
    check_result(op, verifier, Type::tensor(&[], Type::I32))
}

pub fn tuple_of_operands(op: Op) -> Type {
    Type::new(TypeKind::Tuple(op.operands().types().collect()))
}

pub fn tuple(op: Op, verifier: &mut Verifier) -> Option<()> {
    check_result(op, verifier, tuple_of_operands(op))
}

pub fn tuple_element(op: Op, verifier: &mut Verifier) -> Option<()> {
    let TypeKind::Tuple(members) = op.only_operand().ty().kind() else { return None };
    let index = op.attr("index")?.as_i64()?;
    let count = members.len();
    require_that!(verifier, is_dim(index, count), "index {index} is out of bounds of operand with size {count}");
    check_result(op, verifier, members[index as usize])
}
