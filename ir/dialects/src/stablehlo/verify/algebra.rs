//! Factorizations, Fourier transforms and normalizations.

use mlir_core::verify::Verifier;
use mlir_core::{Op, Type, TypeKind, sizes_agree};

use super::{Listed, check_rearranged, check_results, check_tensors, is_dim, shapes_agree};
use crate::require_that;
use crate::stablehlo::attributes::{TRANSFORMS, TRANSPOSITIONS};
use crate::stablehlo::views::{Dims, integer, list, shape_of, type_of};

pub fn cholesky(op: Op, verifier: &mut Verifier) -> Option<()> {
    let shape = shape_of(op, "a")?;
    require_that!(verifier, shape.len() >= 2, "argument 'a' must have rank >= 2, got shape {}", Listed(shape));
    let &[rows, columns] = shape.last_chunk()?;
    require_that!(
        verifier,
        sizes_agree(rows, columns),
        "minor dimensions of 'a' must have equal size, got shape {}",
        Listed(shape)
    );
    check_rearranged(op, verifier, shape)
}

pub fn triangular_solve(op: Op, verifier: &mut Verifier) -> Option<()> {
    let a = type_of(op, "a")?;
    let b = type_of(op, "b")?;
    require_that!(verifier, a.rank()? >= 2, "operand 'a' must have rank >= 2, but got '{a}'");
    let (a_batch, &[a_rows, a_columns]) = a.shape()?.split_last_chunk()?;
    require_that!(
        verifier,
        sizes_agree(a_rows, a_columns),
        "two minor dimensions of operand 'a' must be compatible, but got '{a}'"
    );
    require_that!(verifier, a.rank()? == b.rank()?, "operands must have equal rank, but got '{a}' and '{b}'");

    let (b_batch, &[b_rows, b_columns]) = b.shape()?.split_last_chunk()?;
    let shared = if op.attr("left_side")?.as_bool()? { b_rows } else { b_columns };
    require_that!(
        verifier,
        sizes_agree(a_columns, shared),
        "shared dimension of operands 'a' and 'b' must be compatible, but got '{a}' and '{b}'"
    );
    require_that!(
        verifier,
        shapes_agree(a_batch, b_batch),
        "batch dimensions of the operands must be compatible, but got '{a}' and '{b}'"
    );
    let transposition = *TRANSPOSITIONS.get(op.attr("transpose_a")?.enum_value()? as usize)?;
    require_that!(
        verifier,
        transposition != "TRANSPOSE_INVALID",
        "Invalid transpose option value for triangular solve"
    );
    check_rearranged(op, verifier, b.shape()?)
}

pub fn fft(op: Op, verifier: &mut Verifier) -> Option<()> {
    let lengths = list(op, "fft_length")?;
    let count = lengths.len();
    require_that!(verifier, (1..=3).contains(&count), "rank must be between 1 and 3, but got {count}.");

    let operand = op.only_operand().ty();
    let element = operand.element();
    let transform = *TRANSFORMS.get(op.attr("fft_type")?.enum_value()? as usize)?;
    if transform == "RFFT" {
        require_that!(
            verifier,
            matches!(element.width(), Some(16 | 32 | 64)) && element.is_float(),
            "RFFT requires f16, bf16, f32 or f64 input type, but is given '{element}'."
        );
    } else {
        require_that!(
            verifier,
            element.is_complex(),
            "FFT/IFFT/IRFFT take a complex tensor as input, but is given '{operand}'"
        );
    }
    require_that!(
        verifier,
        operand.rank()? >= count,
        "operand rank must not be less than fft rank of {count} for operand of type '{operand}'"
    );

    match transform {
        "RFFT" => check_from_real(op, verifier, lengths),
        "IRFFT" => check_to_real(op, verifier, lengths),
        _ => check_rearranged(op, verifier, operand.shape()?),
    }
}

/// The spectrum of real numbers is symmetric, so only half of it is kept.
fn spectrum_size(length: i64) -> i64 {
    if length == 0 { 0 } else { length / 2 + 1 }
}

fn check_from_real(op: Op, verifier: &mut Verifier, lengths: &[i64]) -> Option<()> {
    let operand = op.only_operand().ty();
    let mut shape = Dims::from_slice(operand.shape()?);
    require_that!(
        verifier,
        shapes_agree(&shape[shape.len() - lengths.len()..], lengths),
        "RFFT requires innermost dimensions to be compatible with fft_length. Got: {} but wanted {}.",
        Listed(&shape),
        Listed(lengths)
    );
    *shape.last_mut()? = spectrum_size(*lengths.last().filter(|&&length| length >= 0)?);
    check_tensors(op, verifier, &shape, [Type::new(TypeKind::Complex(operand.element()))].into_iter())
}

fn check_to_real(op: Op, verifier: &mut Verifier, lengths: &[i64]) -> Option<()> {
    let operand = op.only_operand().ty();
    let mut shape = Dims::from_slice(operand.shape()?);
    let (&size, outer_sizes) = shape[shape.len() - lengths.len()..].split_last()?;
    let (&length, outer_lengths) = lengths.split_last().filter(|(length, _)| **length >= 0)?;
    for (&size, &length) in outer_sizes.iter().zip(outer_lengths) {
        require_that!(
            verifier,
            sizes_agree(size, length),
            "IRFFT requires non-final dimensions to be compatible with fft_length. Got: {} but wanted {}, and \
             {size} != {length}.",
            Listed(&shape),
            Listed(lengths)
        );
    }
    require_that!(
        verifier,
        sizes_agree(size, spectrum_size(length)) || sizes_agree(size, length / 2 + 1),
        "IRFFT requires innermost dimension to be compatible with fft_length[-1]/2+1. Got: {size} but fft_length is {}.",
        Listed(lengths)
    );

    *shape.last_mut()? = length;
    let TypeKind::Complex(part) = *operand.element().kind() else { return None };
    check_tensors(op, verifier, &shape, [part].into_iter())
}

/// The operands have the shape of the first, or one element for each feature. So do the results.
pub fn batch_norm(op: Op, verifier: &mut Verifier) -> Option<()> {
    let operand = type_of(op, "operand")?;
    let scale = type_of(op, "scale")?;
    let mut per_feature = op.operands().types().skip(1);
    if op.is("stablehlo.batch_norm_grad") {
        let gradient = per_feature.next_back()?;
        require_that!(
            verifier,
            gradient.has_compatible_shape(operand),
            "expects multi-dimensional operands to have compatible shapes."
        );
    }
    require_that!(
        verifier,
        per_feature.all(|ty| ty.has_compatible_shape(scale)),
        "expects single-dimensional operands to have compatible shapes."
    );

    let rank = operand.rank()?;
    let index = integer(op, "feature_index")?;
    require_that!(
        verifier,
        is_dim(index, rank),
        "expects featureIndex to be smaller than the rank of multi-dimensional operands; got featureIndex {index}, \
         and rank {rank}."
    );
    let features = operand.shape()?[index as usize];
    require_that!(
        verifier,
        shapes_agree(scale.shape()?, &[features]),
        "expects the size of single-dimensional operands to be compatible with feature count, but the size of \
         single-dimensional operands is {} and the feature count is {features}.",
        Listed(scale.shape()?)
    );
    check_results(op, verifier, [operand, scale, scale].into_iter().take(op.results().len()))
}
