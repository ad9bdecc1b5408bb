//! The verifiers of `complex`.

use mlir_core::verify::Verifier;
use mlir_core::{Attr, Op, Type, ensure};

use super::support::part_type;

pub(super) fn constant(op: Op, verifier: &mut Verifier) -> Option<()> {
    let expected = part_type(op.result_type())?;
    let [real, imaginary] = op.attr("value")?.as_array()? else {
        return verifier
            .op_error("requires 'value' to be a complex constant, represented as array of two values")
            .stop();
    };
    let is_number = |part: &Attr| part.as_float().is_some() || part.as_int().is_some();
    ensure!(
        verifier,
        is_number(real) && is_number(imaginary),
        "requires attribute's elements to be float or integer attributes"
    );

    let real = real.ty()?;
    let imaginary = imaginary.ty()?;
    ensure!(
        verifier,
        real == expected && imaginary == expected,
        "requires attribute's element types ('{real}', '{imaginary}') to match the element type of the op's return \
         type ('{expected}')"
    );
    Some(())
}

/// The width of a number, or of both parts of a complex one.
fn bits(ty: Type) -> Option<u32> {
    match part_type(ty) {
        Some(part) => Some(2 * part.width()?),
        None => ty.width(),
    }
}

pub(super) fn bitcast(op: Op, verifier: &mut Verifier) -> Option<()> {
    let from = op.only_operand().ty();
    let to = op.result_type();
    if from == to {
        return Some(());
    }
    ensure!(verifier, bits(from).is_some(), "operand must be int/float/complex");
    ensure!(verifier, bits(to).is_some(), "result must be int/float/complex");
    ensure!(verifier, from.is_complex() != to.is_complex(), "requires that either input or output has a complex type");
    ensure!(verifier, bits(from) == bits(to), "casting bitwidths do not match");
    Some(())
}
