//! Ops that read or write parts of a tensor.

use mlir_core::def::{BlockCount, Dialect, Traits};
use mlir_core::verify::Verifier;
use mlir_core::{Attr, Op, sizes_agree};

use super::attributes::{GATHER, SCATTER, fields, integers, one};
use super::inference::*;
use super::shaping::on_tensor;
use super::types::Of;
use super::{HloSyntax, op};
use crate::common::attrs;
use crate::require_that;

pub(super) fn declare(dialect: &mut Dialect) {
    on_tensor(dialect, "stablehlo.slice", "The elements within fixed bounds")
        .attr("start_indices", integers())
        .attr("limit_indices", integers())
        .attr("strides", integers())
        .typed("$operand custom<SliceRanges>($start_indices, $limit_indices, $strides)")
        .verifier(verify_slice);
    on_tensor(dialect, "stablehlo.dynamic_slice", "A block of fixed size at a computed place")
        .variadic_operand("start_indices", Of::INTEGER.scalar())
        .attr("slice_sizes", integers())
        .typed("$operand `,` custom<VariadicOperandWithAttribute>($start_indices) `sizes` `=` $slice_sizes")
        .verifier(|op, v| {
            let sizes = list(op, "slice_sizes")?;
            check_block(op, v, "slice_sizes", sizes)?;
            check_length(v, "start_indices", op.group("start_indices").len(), sizes.len())?;
            check_rearranged(op, v, sizes)
        });
    on_tensor(dialect, "stablehlo.dynamic_update_slice", "A copy with a block at a computed place replaced")
        .operand("update", Of::ANY.tensor())
        .variadic_operand("start_indices", Of::INTEGER.scalar())
        .typed("operands")
        .verifier(|op, v| {
            let shape = shape_of(op, "operand")?;
            check_block(op, v, "update", shape_of(op, "update")?)?;
            check_length(v, "start_indices", op.group("start_indices").len(), shape.len())?;
            check_rearranged(op, v, shape)
        });
    on_tensor(dialect, "stablehlo.real_dynamic_slice", "The elements within computed bounds")
        .operand("start_indices", Of::SIZE.list())
        .operand("limit_indices", Of::SIZE.list())
        .operand("strides", Of::SIZE.list())
        .typed("operands");
    on_tensor(dialect, "stablehlo.gather", "Collects the slices that a tensor of indices points to")
        .operand("start_indices", Of::INTEGER.tensor())
        .attr("dimension_numbers", one(&GATHER))
        .attr("slice_sizes", integers())
        .optional_default_attr("indices_are_sorted", attrs::bool(), Attr::bool(false))
        .verifier(verify_gather);
    on_tensor(dialect, "stablehlo.dynamic_gather", "Collects slices of a computed size")
        .operand("start_indices", Of::INTEGER.tensor())
        .operand("slice_sizes", Of::INTEGER.list())
        .attr("dimension_numbers", one(&GATHER))
        .optional_default_attr("indices_are_sorted", attrs::bool(), Attr::bool(false));
    on_tensor(dialect, "stablehlo.torch_index_select", "Takes the given positions along a dimension")
        .operand("index", Of::ANY.tensor())
        .attr("dim", attrs::int(64))
        .attr("batch_dims", attrs::int(64));
    op(dialect, "stablehlo.scatter", "Combines updates into the slices that a tensor of indices points to")
        .variadic_operand("inputs", Of::ANY.tensor())
        .operand("scatter_indices", crate::common::types::ranked_tensor())
        .variadic_operand("updates", Of::ANY.tensor())
        .attr("scatter_dimension_numbers", one(&SCATTER))
        .optional_default_attr("indices_are_sorted", attrs::bool(), Attr::bool(false))
        .optional_default_attr("unique_indices", attrs::bool(), Attr::bool(false))
        .variadic_result("results", Of::ANY.tensor())
        .region("update_computation", BlockCount::Exactly(1))
        .traits(Traits::RECURSIVE_EFFECTS)
        .verifier(|op, v| {
            check_reducer(v, op.region(0), op.group("inputs").len())?;
            check_shape(op, v, shape_of(op, "inputs")?)
        });
}

/// That a block of these sizes fits in the operand.
fn check_block(op: Op, v: &mut Verifier, noun: &str, sizes: &[i64]) -> Option<()> {
    let shape = shape_of(op, "operand")?;
    check_length(v, noun, sizes.len(), shape.len())?;
    for (dim, (&size, &whole)) in sizes.iter().zip(shape).enumerate() {
        let fits = sizes_agree(size, whole) || (0..=whole).contains(&size);
        require_that!(v, fits, "{noun} has size {size} in dimension {dim}, where the operand has {whole}");
    }
    Some(())
}

fn verify_slice(op: Op, v: &mut Verifier) -> Option<()> {
    let mut shape = shape_of(op, "operand")?.to_vec();
    let names = ["start_indices", "limit_indices", "strides"];
    names.iter().try_for_each(|name| check_length(v, name, list(op, name)?.len(), shape.len()))?;
    for (dim, size) in shape.iter_mut().enumerate() {
        let [start, limit, stride] = names.map(|name| list(op, name).map_or(0, |all| all[dim]));
        require_that!(v, start >= 0, "negative start index {start} in dimension {dim}");
        let fits = limit <= *size || sizes_agree(limit, *size);
        require_that!(v, fits, "limit index {limit} is larger than dimension size {size} in dimension {dim}");
        require_that!(v, start <= limit, "start index {start} is larger than limit index {limit} in dimension {dim}");
        require_that!(v, stride > 0, "stride must be positive but got {stride} in dimension {dim}");
        *size = ((limit - start) as u64).div_ceil(stride as u64) as i64;
    }
    check_rearranged(op, v, &shape)
}

/// The result has the slice's dimensions at `offset_dims`, and between them those of the indices.
fn verify_gather(op: Op, v: &mut Verifier) -> Option<()> {
    let [offsets, collapsed, batching, _, _, index_vector] = fields(op, "dimension_numbers", &GATHER)?;
    let (sizes, dropped) = (list(op, "slice_sizes")?, [collapsed, batching].concat());
    check_block(op, v, "slice_sizes", sizes)?;
    check_dims(v, "collapsed_slice_dims and operand_batching_dims", &dropped, sizes.len())?;
    let (slice, batch) = (without(sizes, &dropped), without(shape_of(op, "start_indices")?, &index_vector));
    let (kept, rank) = (slice.len(), slice.len() + batch.len());
    require_that!(v, offsets.len() == kept, "offset_dims has {} dimensions, but a slice keeps {kept}", offsets.len());
    check_dims(v, "offset_dims", &offsets, rank)?;
    let (mut slice, mut batch) = (slice.into_iter(), batch.into_iter());
    let shape: Option<Vec<_>> =
        (0..rank as i64).map(|dim| if offsets.contains(&dim) { slice.next() } else { batch.next() }).collect();
    check_rearranged(op, v, &shape?)
}
