//! What ops ask of quantized elements, beyond what they ask of any.

use mlir_core::verify::Verifier;
use mlir_core::{DYNAMIC, Op};

use super::same_types;
use crate::require_that;
use crate::stablehlo::support::Quantized;
use crate::stablehlo::views::{Binary, list, shape_of, type_of};

/// Each operand of a sum may be quantized in its own way.
pub fn add(op: Op, verifier: &mut Verifier) -> Option<()> {
    let types = [Binary(op).lhs().ty(), Binary(op).rhs().ty(), op.result_type()];
    if !types.iter().any(|ty| ty.element().contents().inexact) {
        return same_types(op, verifier);
    }
    let [Some(lhs), Some(rhs), Some(result)] = types.map(Quantized::of) else {
        return verifier.error("expects all operands and results to be either quantized or non-quantized").stop();
    };
    for (name, operand) in [("lhs", lhs), ("rhs", rhs)] {
        require_that!(
            verifier,
            operand.storage.width == result.storage.width && operand.storage.is_signed == result.storage.is_signed,
            "mismatched operands and result quantization storage types"
        );
        require_that!(
            verifier,
            operand.expressed == result.expressed,
            "mismatched operands and result quantization expressed types"
        );
        if operand.axis.is_some() {
            require_that!(verifier, result.axis.is_some(), "result is not per_axis quantized but lhs or rhs are");
            require_that!(
                verifier,
                operand.axis == result.axis,
                "quantization_dimension of {name} and result are not same"
            );
        }
    }
    Some(())
}

pub fn quantize(op: Op, verifier: &mut Verifier) -> Option<()> {
    let operand = op.only_operand().ty();
    let expected = Quantized::of(operand).map_or(operand.element(), |operand| operand.expressed);
    let given = Quantized::of(op.result_type()).map_or(op.result_type().element(), |result| result.expressed);
    require_that!(
        verifier,
        expected == given,
        "Expressed type of result expected to be '{expected}', but got '{given}'"
    );
    Some(())
}

/// Either all three tensors are quantized, or only the weights on the right.
pub(super) fn check_quantized_product(op: Op, verifier: &mut Verifier) -> Option<()> {
    let floats = [type_of(op, "lhs")?, op.result_type()];
    let [lhs, result] = floats.map(Quantized::of);
    let rhs = Quantized::of(type_of(op, "rhs")?);
    require_that!(
        verifier,
        lhs.is_some() == result.is_some() && (rhs.is_some() || lhs.is_none()),
        "rhs should be quantized for quantized operations and is_quantized(lhs)=is_quantized(result) should hold"
    );

    let rhs = rhs?;
    let Some((lhs, result)) = lhs.zip(result) else {
        require_that!(
            verifier,
            floats.iter().all(|ty| ty.element() == rhs.expressed),
            "mismatched rhs quantization expressed type and lhs and result element type"
        );
        return Some(());
    };
    require_that!(
        verifier,
        lhs.storage.width == rhs.storage.width,
        "mismatched lhs and rhs quantization storage types"
    );
    require_that!(
        verifier,
        lhs.expressed == rhs.expressed && lhs.expressed == result.expressed,
        "mismatched lhs, rhs and result quantization expressed types"
    );
    require_that!(
        verifier,
        rhs.axis.is_some() || result.axis.is_none(),
        "mismatched rhs and result quantization granularity"
    );
    Some(())
}

/// The quantization of the `operand` and of the result.
fn before_and_after(op: Op) -> Option<(Quantized, Quantized)> {
    let after = Quantized::of(op.result_type())?;
    Some((Quantized::of(type_of(op, "operand")?)?, after))
}

/// That the values keep their meaning. Gives the axes of the operand and the result, if they have them.
fn check_same_scalings(verifier: &mut Verifier, before: &Quantized, after: &Quantized) -> Option<(i64, i64)> {
    let plural = if before.axis.is_some() { "s" } else { "" };
    require_that!(
        verifier,
        before.scalings == after.scalings,
        "expect same quantization scale{plural} and zero_point{plural} for operand and result"
    );
    before.axis.zip(after.axis)
}

pub fn quantized_transpose(op: Op, verifier: &mut Verifier) -> Option<()> {
    let (before, after) = before_and_after(op)?;
    let (from, to) = check_same_scalings(verifier, &before, &after)?;
    let moved = *list(op, "permutation")?.get(to as usize)?;
    require_that!(
        verifier,
        from == moved,
        "operand quantization_dimension {from} is not same as permutation[{to}] = {moved}"
    );
    Some(())
}

pub fn quantized_reshape(op: Op, verifier: &mut Verifier) -> Option<()> {
    let (before, after) = before_and_after(op)?;
    let (from, to) = check_same_scalings(verifier, &before, &after)?;
    let outer_count = |shape: &[i64], axis: i64| {
        let outer = shape.get(..axis as usize).filter(|outer| !outer.contains(&DYNAMIC))?;
        outer.iter().copied().try_fold(1, i64::checked_mul)
    };
    require_that!(
        verifier,
        outer_count(shape_of(op, "operand")?, from)? == outer_count(op.result_type().shape()?, to)?,
        "product of dimensions before quantization dimension must match between operand and result"
    );
    Some(())
}

pub fn quantized_broadcast(op: Op, verifier: &mut Verifier) -> Option<()> {
    let (before, after) = before_and_after(op)?;
    let Some((from, to)) = before.axis.zip(after.axis) else {
        check_same_scalings(verifier, &before, &after);
        return None;
    };
    let moved = *list(op, "broadcast_dimensions")?.get(from as usize)?;
    require_that!(
        verifier,
        to == moved,
        "result quantization_dimension {to} not same as broadcast_dimensions[{from}] = {moved}"
    );

    // An axis of size one is repeated with its scaling.
    let [original] = before.scalings[..] else { return None };
    for (index, copy) in after.scalings.iter().enumerate() {
        require_that!(
            verifier,
            copy.scale == original.scale,
            "mismatch result scale {index} ({}) and operand scale 0 ({})",
            copy.scale,
            original.scale
        );
        require_that!(
            verifier,
            copy.zero_point == original.zero_point,
            "mismatch result zero_point {index} ({}) and operand zero_point 0 ({})",
            copy.zero_point,
            original.zero_point
        );
    }
    Some(())
}
