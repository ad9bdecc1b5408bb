//! Ops that read or write a block of a tensor.

use mlir_core::verify::Verifier;
use mlir_core::{Op, ensure};

use super::{check_rearranged, compatible_elements, fits_in};
use crate::require_that;
use crate::stablehlo::views::{Dims, list, shape_of, type_of};

pub fn slice(op: Op, verifier: &mut Verifier) -> Option<()> {
    let mut shape = Dims::from_slice(shape_of(op, "operand")?);
    let rank = shape.len();
    let mut per_dim = |name| {
        let values = list(op, name)?;
        require_that!(
            verifier,
            values.len() == rank,
            "the number of elements in {name} ({}) does not match the rank of the operand ({rank})",
            values.len()
        );
        Some(values)
    };
    let starts = per_dim("start_indices")?;
    let limits = per_dim("limit_indices")?;
    let strides = per_dim("strides")?;

    for (dim, size) in shape.iter_mut().enumerate() {
        let start = starts[dim];
        let limit = limits[dim];
        let stride = strides[dim];
        require_that!(verifier, start >= 0, "negative start index {start} in dimension {dim}");
        require_that!(
            verifier,
            fits_in(limit, *size),
            "limit index {limit} is larger than dimension size {size} in dimension {dim}"
        );
        require_that!(
            verifier,
            start <= limit,
            "start index {start} is larger than limit index {limit} in dimension {dim}"
        );
        require_that!(verifier, stride > 0, "stride must be positive but got {stride} in dimension {dim}");
        *size = ((limit - start) as u64).div_ceil(stride as u64) as i64;
    }
    check_rearranged(op, verifier, &shape)
}

pub fn same_start_indices(op: Op, verifier: &mut Verifier) -> Option<()> {
    let mut types = op.group("start_indices").types();
    let first = types.next()?;
    require_that!(
        verifier,
        types.all(|ty| compatible_elements(first, ty)),
        "start indices must have same element type"
    );
    Some(())
}

pub fn dynamic_slice(op: Op, verifier: &mut Verifier) -> Option<()> {
    let shape = shape_of(op, "operand")?;
    let sizes = list(op, "slice_sizes")?;
    let starts = op.group("start_indices").len();
    require_that!(
        verifier,
        sizes.len() == starts,
        "has mismatched number of slice sizes ({}) and number of start indices ({starts})",
        sizes.len()
    );
    require_that!(
        verifier,
        starts == shape.len(),
        "has mismatched number of start indices ({starts}) and the rank of operand ({})",
        shape.len()
    );
    for (dim, (&size, &whole)) in sizes.iter().zip(shape).enumerate() {
        require_that!(verifier, size >= 0, "has negative size index to dynamic slice: {size}");
        require_that!(
            verifier,
            fits_in(size, whole),
            "has slice size {size} greater than dimension size {whole} in dimension {dim} of operand"
        );
    }
    check_rearranged(op, verifier, sizes)
}

pub fn dynamic_update_slice(op: Op, verifier: &mut Verifier) -> Option<()> {
    let shape = shape_of(op, "operand")?;
    let update = shape_of(op, "update")?;
    let rank = shape.len();
    let starts = op.group("start_indices").len();
    ensure!(
        verifier,
        compatible_elements(type_of(op, "operand")?, type_of(op, "update")?),
        "failed to verify that all of {{operand, update, result}} have same element type"
    );
    require_that!(
        verifier,
        update.len() == rank,
        "update rank does not match operand rank: {} vs {rank}.",
        update.len()
    );
    require_that!(
        verifier,
        starts == rank,
        "expects number of start_indices to match operand rank: {starts} vs {rank}."
    );
    for (dim, (&size, &whole)) in update.iter().zip(shape).enumerate() {
        require_that!(
            verifier,
            fits_in(size, whole),
            "expects size at dimension {dim} of update to be in range [0, {whole}]. Got: {size}."
        );
    }
    check_rearranged(op, verifier, shape)
}
