//! Ops that read or write parts of a tensor.

use mlir_core::verify::Verifier;
use mlir_core::{Op, sizes_agree};

use super::{check_dims, check_length, check_rearranged, check_reducer, check_shape, list_per_dim, without};
use crate::require_that;
use crate::stablehlo::views::{Gather, GatherDims, Scatter, list, shape_of};

/// That a block of these sizes fits in the operand.
fn check_block(op: Op, verifier: &mut Verifier, noun: &str, sizes: &[i64]) -> Option<()> {
    let shape = shape_of(op, "operand")?;
    check_length(verifier, noun, sizes.len(), shape.len())?;
    for (dim, (&size, &whole)) in sizes.iter().zip(shape).enumerate() {
        let fits = sizes_agree(size, whole) || (0..=whole).contains(&size);
        require_that!(verifier, fits, "{noun} has size {size} in dimension {dim}, where the operand has {whole}");
    }
    Some(())
}

pub fn slice(op: Op, verifier: &mut Verifier) -> Option<()> {
    let mut shape = shape_of(op, "operand")?.to_vec();
    let starts = list_per_dim(op, verifier, "start_indices", shape.len())?;
    let limits = list_per_dim(op, verifier, "limit_indices", shape.len())?;
    let strides = list_per_dim(op, verifier, "strides", shape.len())?;
    for (dim, size) in shape.iter_mut().enumerate() {
        let start = starts[dim];
        let limit = limits[dim];
        let stride = strides[dim];
        require_that!(verifier, start >= 0, "negative start index {start} in dimension {dim}");
        let fits = limit <= *size || sizes_agree(limit, *size);
        require_that!(verifier, fits, "limit index {limit} is larger than dimension size {size} in dimension {dim}");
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

pub fn dynamic_slice(op: Op, verifier: &mut Verifier) -> Option<()> {
    let sizes = list(op, "slice_sizes")?;
    check_block(op, verifier, "slice_sizes", sizes)?;
    check_length(verifier, "start_indices", op.group("start_indices").len(), sizes.len())?;
    check_rearranged(op, verifier, sizes)
}

pub fn dynamic_update_slice(op: Op, verifier: &mut Verifier) -> Option<()> {
    let shape = shape_of(op, "operand")?;
    check_block(op, verifier, "update", shape_of(op, "update")?)?;
    check_length(verifier, "start_indices", op.group("start_indices").len(), shape.len())?;
    check_rearranged(op, verifier, shape)
}

/// The result has the slice's dimensions at `offset_dims`, and between them those of the indices.
pub fn gather(op: Op, verifier: &mut Verifier) -> Option<()> {
    let GatherDims { offsets, dropped, index_vector } = Gather(op).dims()?;
    let sizes = list(op, "slice_sizes")?;
    check_block(op, verifier, "slice_sizes", sizes)?;
    check_dims(verifier, "collapsed_slice_dims and operand_batching_dims", &dropped, sizes.len())?;

    let slice = without(sizes, &dropped);
    let batch = without(shape_of(op, "start_indices")?, &index_vector);
    let kept = slice.len();
    let rank = kept + batch.len();
    require_that!(
        verifier,
        offsets.len() == kept,
        "offset_dims has {} dimensions, but a slice keeps {kept}",
        offsets.len()
    );
    check_dims(verifier, "offset_dims", &offsets, rank)?;

    let mut slice = slice.into_iter();
    let mut batch = batch.into_iter();
    let shape: Option<Vec<_>> =
        (0..rank as i64).map(|dim| if offsets.contains(&dim) { slice.next() } else { batch.next() }).collect();
    check_rearranged(op, verifier, &shape?)
}

pub fn scatter(op: Op, verifier: &mut Verifier) -> Option<()> {
    let scatter = Scatter(op);
    check_reducer(verifier, scatter.update_computation(), scatter.inputs().len())?;
    check_shape(op, verifier, shape_of(op, "inputs")?)
}
