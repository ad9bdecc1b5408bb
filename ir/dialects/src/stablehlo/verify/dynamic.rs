//! Ops that take sizes as operands. Where those are constants, they must be the result's.

use mlir_core::verify::Verifier;
use mlir_core::{DYNAMIC, Op, sizes_agree};

use super::{
    Listed, check_broadcast_dims, check_result, check_tensors, compatible_elements, is_dim, joined, padded_size,
    repeated, shapes_agree,
};
use crate::require_that;
use crate::stablehlo::views::{Dims, constant_integers, list, shape_of, type_of};

/// How many sizes the operand `name` holds.
fn length_of(op: Op, name: &str) -> Option<i64> {
    shape_of(op, name)?.first().copied()
}

/// That the operand `name`, if it is a constant, is the result's shape.
fn check_output_shape(op: Op, verifier: &mut Verifier, name: &str) -> Option<()> {
    let result = op.result_type();
    let Some(sizes) = constant_integers(op.value(name)) else { return Some(()) };
    require_that!(
        verifier,
        sizes.iter().all(|&size| size >= 0) && shapes_agree(&sizes, result.shape()?),
        "output shape [{}] is incompatible with return type of operation '{result}'",
        Listed(&sizes)
    );
    Some(())
}

pub fn keeps_elements(op: Op, verifier: &mut Verifier) -> Option<()> {
    let operand = type_of(op, "operand")?.element();
    let result = op.result_type().element();
    require_that!(
        verifier,
        compatible_elements(operand, result),
        "expects operand and result to have compatible element type. Got: '{operand}' and '{result}'"
    );
    Some(())
}

pub fn dynamic_iota(op: Op, verifier: &mut Verifier) -> Option<()> {
    check_output_shape(op, verifier, "output_shape")
}

pub fn dynamic_reshape(op: Op, verifier: &mut Verifier) -> Option<()> {
    require_that!(
        verifier,
        sizes_agree(length_of(op, "output_shape")?, op.result_type().rank()? as i64),
        "result should have a rank equal to the number of elements in output_shape"
    );
    check_output_shape(op, verifier, "output_shape")?;
    let given = type_of(op, "operand")?.element_count()?;
    let made = constant_integers(op.value("output_shape"))?.into_iter().try_fold(1, i64::checked_mul)?;
    require_that!(
        verifier,
        given == made,
        "output_shape is incompatible with input type of operation: input has {given} elements, but output_shape has \
         {made}"
    );
    Some(())
}

pub fn dynamic_broadcast_in_dim(op: Op, verifier: &mut Verifier) -> Option<()> {
    let from = shape_of(op, "operand")?;
    let to = op.result_type().shape()?;
    let dims = check_broadcast_dims(op, verifier)?;
    for (index, (&size, &dim)) in from.iter().zip(dims).enumerate() {
        let grown = to[dim as usize];
        require_that!(
            verifier,
            size == 1 || sizes_agree(size, grown),
            "size of operand dimension {index} ({size}) is not compatible with size of result dimension {dim} ({grown})"
        );
    }

    let hints = ["known_expanding_dimensions", "known_nonexpanding_dimensions"];
    let hints = joined(&hints.map(|name| list(op, name).unwrap_or_default()));
    require_that!(verifier, repeated(&hints).is_none(), "duplicate expansion hint for at least one operand dimension");
    for dim in hints {
        require_that!(
            verifier,
            is_dim(dim, from.len()),
            "hint for expanding dimension {dim} does not refer to a valid operand dimension"
        );
    }
    check_output_shape(op, verifier, "output_dimensions")
}

/// That each of these operands has a number for each dimension.
fn check_lengths(op: Op, verifier: &mut Verifier, noun: &str, names: [&str; 3]) -> Option<()> {
    let rank = shape_of(op, "operand")?.len();
    for name in names {
        let length = length_of(op, name)?;
        require_that!(
            verifier,
            sizes_agree(length, rank as i64),
            "{noun} operands size ({length}) must match operand rank ({rank})"
        );
    }
    Some(())
}

pub fn real_dynamic_slice(op: Op, verifier: &mut Verifier) -> Option<()> {
    check_lengths(op, verifier, "index", ["start_indices", "limit_indices", "strides"])
}

pub fn dynamic_pad(op: Op, verifier: &mut Verifier) -> Option<()> {
    let names = ["edge_padding_low", "edge_padding_high", "interior_padding"];
    check_lengths(op, verifier, "padding", names)?;
    let [lows, highs, interiors] = names.map(|name| constant_integers(op.value(name)));
    let interiors = interiors?;
    for &interior in &interiors {
        require_that!(verifier, interior >= 0, "interior_padding must be non-negative, but got {interior}");
    }

    let amounts = lows?.into_iter().zip(highs?).zip(interiors);
    let sizes = shape_of(op, "operand")?.iter().zip(op.result_type().shape()?);
    for (dim, ((&size, &given), ((low, high), interior))) in sizes.zip(amounts).enumerate() {
        let expected = padded_size(size, low, high, interior)?;
        require_that!(
            verifier,
            sizes_agree(expected, given),
            "expected output dimension at index {dim} to equal {expected}, but got {given}"
        );
    }
    Some(())
}

pub fn rng(op: Op, verifier: &mut Verifier) -> Option<()> {
    const MOST_DIMS: i64 = 1 << 12;
    let rank = length_of(op, "shape").filter(|rank| (0..MOST_DIMS).contains(rank))?;
    let shape = constant_integers(op.value("shape")).filter(|sizes| sizes.iter().all(|&size| size >= 0));
    let shape = shape.unwrap_or_else(|| Dims::from_elem(DYNAMIC, rank as usize));
    check_tensors(op, verifier, &shape, type_of(op, "a").into_iter())?;
    check_result(op, verifier, op.result_type().with_element(type_of(op, "b")?.element()))
}
