//! `tosa`. Versions before 1.0 of its specification have other operands, and so miss the checks that name these.

mod control;
mod elements;
mod layout;
mod windows;

use mlir_core::verify::Verifier;
use mlir_core::{Op, Type, ensure};

use super::parts::Parts;
use super::{Check, Checks};

pub(super) const CHECKS: Checks = Checks { verifier, symbols: control::symbols, ..Checks::NONE };

fn verifier(op: &str) -> &'static [Check] {
    match op {
        "argmax" => &[layout::argmax],
        "avg_pool2d" => &[windows::average_pool, elements::pool_accumulator],
        "clamp" => &[elements::clamp],
        "concat" => &[elements::concat, layout::concat_inputs, layout::concat_output],
        "cond_if" => &[control::if_regions, control::if_condition],
        "const_shape" => &[constant_shape],
        "conv2d" | "conv3d" | "depthwise_conv2d" => {
            &[elements::convolution, windows::convolution, windows::bias_channels]
        }
        "gather" => &[elements::gather, layout::gather],
        "matmul" => &[elements::matmul],
        "max_pool2d" => &[elements::same_as_input, windows::pool],
        "mul" => &[elements::multiply, layout::multiply],
        "pad" => &[elements::same_as_input, layout::pad_ranks, layout::pad_count],
        "reduce_all" | "reduce_any" | "reduce_max" | "reduce_min" | "reduce_product" | "reduce_sum" => {
            &[layout::reduce_axis, layout::reduce_output]
        }
        "rescale" => &[elements::rescale],
        "reshape" => &[elements::same_as_input, layout::reshape_target, layout::reshape_count],
        "reverse" => &[elements::same_as_input, layout::reverse],
        "select" => &[elements::select],
        "slice" => &[elements::same_as_input, layout::slice],
        "tile" => &[elements::same_as_input, layout::tile_ranks, layout::tile_multiples],
        "transpose" => &[layout::transpose_permutation, layout::transpose_sizes],
        "transpose_conv2d" => &[elements::convolution, windows::bias_channels],
        "while_loop" => &[control::while_regions, control::while_condition],
        _ => &[],
    }
}

/// The N of `!tosa.shape<N>`.
fn shape_rank(ty: Type) -> Option<i64> {
    ty.as_instance("tosa.shape")?.param("rank")?.as_i64()
}

/// The sizes that an operand of type `!tosa.shape` stands for, if it is a constant.
fn shape_operand(op: Op, name: &str) -> Option<Vec<i64>> {
    op.single(name)?.defined_by("tosa.const_shape")?.integers("values")
}

fn constant_shape(op: Op, verifier: &mut Verifier) -> Option<()> {
    let values = op.attribute("values")?.ty()?;
    ensure!(verifier, values.rank()? == 1, "expect elements in attribute values with rank 1");

    let count = values.element_count()?;
    let rank = shape_rank(op.type_of("output")?)?;
    // The shape of a scalar may be written with one element.
    ensure!(
        verifier,
        count == rank || (count == 1 && rank == 0),
        "expect number of elements in attribute values ({count}) to be equal to the rank ({rank}) for the result shape type"
    );
    Some(())
}

pub(super) fn same_shape_ranks(op: Op, verifier: &mut Verifier) -> Option<()> {
    let rank = shape_rank(op.operands().next()?.ty())?;
    let has_that_rank = |ty| shape_rank(ty).is_none_or(|own| own == rank);
    ensure!(verifier, op.operands().types().all(has_that_rank), "operands don't have matching ranks");
    ensure!(verifier, op.results().types().all(has_that_rank), "result shape has different rank than operands");
    Some(())
}
