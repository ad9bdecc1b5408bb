//! The element types of `tosa`'s ops. A quantized type is text to us, and passes.

use mlir_core::verify::Verifier;
use mlir_core::{Op, Type, ensure};

use crate::checks::parts::{Parts, known};

fn check_same(verifier: &mut Verifier, input: Type, output: Type) -> Option<()> {
    ensure!(
        verifier,
        input == output,
        "expect input and output to have same element type, got '{input}' and '{output}'"
    );
    Some(())
}

pub(super) fn same_as_input(op: Op, verifier: &mut Verifier) -> Option<()> {
    let input = op.element_of("input1").or_else(|| op.element_of("input"))?;
    check_same(verifier, input, op.element_of("output")?)
}

pub(super) fn concat(op: Op, verifier: &mut Verifier) -> Option<()> {
    let output = op.element_of("output")?;
    for input in op.values("input1")?.types() {
        check_same(verifier, known(input.element())?, output)?;
    }
    Some(())
}

pub(super) fn gather(op: Op, verifier: &mut Verifier) -> Option<()> {
    check_same(verifier, op.element_of("values")?, op.element_of("output")?)
}

pub(super) fn select(op: Op, verifier: &mut Verifier) -> Option<()> {
    let output = op.element_of("output")?;
    check_same(verifier, op.element_of("input2")?, output)?;
    check_same(verifier, op.element_of("input3")?, output)
}

pub(super) fn clamp(op: Op, verifier: &mut Verifier) -> Option<()> {
    let element = op.element_of("input")?;
    let lowest = op.attribute("min_val")?;
    let highest = op.attribute("max_val")?;
    ensure!(
        verifier,
        lowest.ty()? == element && highest.ty()? == element,
        "min/max attributes types are incompatible with input/output element types."
    );

    let is_reversed = match element.width()? {
        // Here `true` is the greater, though it reads as -1.
        1 => false,
        _ if element.is_float() => lowest.as_float()?.to_f64() > highest.as_float()?.to_f64(),
        _ => lowest.as_i64()? > highest.as_i64()?,
    };
    ensure!(verifier, !is_reversed, "expected min_val <= max_val, got min_val={lowest}, max_val={highest}");
    Some(())
}

pub(super) fn multiply(op: Op, verifier: &mut Verifier) -> Option<()> {
    op.single("shift")?;
    let left = op.element_of("input1")?;
    let right = op.element_of("input2")?;
    let output = op.element_of("output")?;
    if output.is_integer() {
        ensure!(verifier, left == right, "requires the same element type for all operands");
        ensure!(verifier, left.width()? <= output.width()?, "invalid data type size for operands or result");
    } else {
        ensure!(
            verifier,
            left == output && right == output,
            "requires the same element type for all operands and results"
        );
    }
    Some(())
}

pub(super) fn matmul(op: Op, verifier: &mut Verifier) -> Option<()> {
    for (matrix, zero_point) in [("a", "a_zp"), ("b", "b_zp")] {
        let element = op.element_of(matrix)?;
        let zero = op.element_of(zero_point)?;
        ensure!(
            verifier,
            element == zero,
            "expect input {matrix} and {zero_point} have the same element type, got '{element}' and '{zero}'"
        );
    }
    Some(())
}

pub(super) fn convolution(op: Op, verifier: &mut Verifier) -> Option<()> {
    let input = op.element_of("input")?;
    let weight = op.element_of("weight")?;
    let bias = op.element_of("bias")?;
    let output = op.element_of("output")?;
    let input_zero = op.element_of("input_zp")?;
    let weight_zero = op.element_of("weight_zp")?;
    ensure!(
        verifier,
        bias == output || !bias.is_float() || !output.is_float(),
        "expect both bias and result to have same element type, got '{bias}' and '{output}'"
    );
    ensure!(
        verifier,
        input.is_float() == weight.is_float(),
        "expect both input and weight to be float or not together, got '{input}' and '{weight}'"
    );
    for (name, element, zero) in [("input", input, input_zero), ("weight", weight, weight_zero)] {
        ensure!(
            verifier,
            element == zero,
            "expect both {name} and its zero point are the same element type, got '{element}' and '{zero}'"
        );
    }
    Some(())
}

pub(super) fn pool_accumulator(op: Op, verifier: &mut Verifier) -> Option<()> {
    let input = op.element_of("input")?;
    let accumulator = op.stated_type("acc_type")?;
    ensure!(
        verifier,
        !input.is_integer() || accumulator == Type::I32,
        "accumulator type for integer tensor is not i32"
    );
    ensure!(verifier, input != Type::F32 || accumulator == Type::F32, "accumulator type for f32 tensor is not f32");
    Some(())
}

pub(super) fn rescale(op: Op, verifier: &mut Verifier) -> Option<()> {
    for name in ["input", "output"] {
        let element = op.element_of(name)?;
        ensure!(verifier, element.is_integer(), "expect {name} to have integer element type, got '{element}'");
    }
    let multiplier = op.element_of("multiplier")?;
    let is_wide = op.attribute("scale32")?.as_bool()?;
    let width = if is_wide { 32 } else { 16 };
    ensure!(
        verifier,
        multiplier.width()? == width,
        "expect i{width} element type for multiplier for scale32={is_wide}, got '{multiplier}'"
    );
    Some(())
}
