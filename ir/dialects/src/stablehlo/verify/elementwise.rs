//! Ops that work element by element, and those that make a tensor from nothing.

use mlir_core::verify::Verifier;
use mlir_core::{Op, Type, TypeKind, ensure, sizes_agree};

use super::{Listed, check_result, check_shape, compatible, compatible_elements, element_bits, is_dim, shapes_agree};
use crate::require_that;
use crate::stablehlo::support::Quantized;
use crate::stablehlo::views::{Binary, Clamp, Select, integer, type_of};

pub fn constant(op: Op, verifier: &mut Verifier) -> Option<()> {
    let value = op.attr("value")?.ty()?;
    // A quantized constant is written as what it stores.
    if Quantized::of(op.result_type()).is_some() {
        return check_shape(op, verifier, value.shape()?);
    }
    check_result(op, verifier, value)
}

pub fn iota(op: Op, verifier: &mut Verifier) -> Option<()> {
    let rank = op.result_type().rank()?;
    require_that!(verifier, rank > 0, "does not support scalars.");
    require_that!(
        verifier,
        is_dim(integer(op, "iota_dimension")?, rank),
        "iota dimension cannot go beyond the output rank."
    );
    Some(())
}

pub fn rng_bit_generator(op: Op, verifier: &mut Verifier) -> Option<()> {
    let before = op.only_operand().ty();
    let after = type_of(op, "output_state")?;
    require_that!(
        verifier,
        before.has_compatible_shape(after),
        "output state shape must be compatible with initial state shape. Got: '{before}' and '{after}'"
    );
    Some(())
}

pub fn complex(op: Op, verifier: &mut Verifier) -> Option<()> {
    let part = Binary(op).lhs().ty();
    check_result(op, verifier, part.with_element(Type::new(TypeKind::Complex(part.element()))))
}

pub fn gives_real_part(op: Op, verifier: &mut Verifier) -> Option<()> {
    let ty = op.only_operand().ty();
    let real = if let TypeKind::Complex(part) = ty.element().kind() { ty.with_element(*part) } else { ty };
    check_result(op, verifier, real)
}

/// The narrower type has one more dimension, which holds the parts of a wider element.
pub fn bitcast(op: Op, verifier: &mut Verifier) -> Option<()> {
    let source = op.only_operand().ty();
    let result = op.result_type();
    require_that!(
        verifier,
        source.element().is_complex() == result.element().is_complex(),
        "cannot convert between real and complex types, but got: '{source}' and '{result}'"
    );

    let mut by_width = [source, result];
    by_width.sort_by_key(|&ty| element_bits(ty));
    let [narrow, wide] = by_width;
    let narrow_bits = i64::from(element_bits(narrow)?);
    let wide_bits = i64::from(element_bits(wide)?);
    let mut outer = narrow.shape()?;
    let mut parts = 1;
    if narrow_bits != wide_bits {
        let rank = outer.len();
        let wide_rank = wide.rank()?;
        require_that!(
            verifier,
            rank == wide_rank + 1,
            "rank of smaller element type ({rank}) should be 1 more than rank of larger element type ({wide_rank}), \
             but {rank} != {wide_rank} + 1."
        );
        parts = *outer.split_off_last()?;
    }
    require_that!(
        verifier,
        shapes_agree(outer, wide.shape()?),
        "operand and result shapes must match except for the innermost dimension of the shape with the smaller \
         element type. Got: '{source}' and '{result}'."
    );
    require_that!(
        verifier,
        sizes_agree(parts, wide_bits.checked_div(narrow_bits)?),
        "requires compatible bit widths. Got: '{source}' and '{result}', but {narrow_bits} * {parts} != {wide_bits}."
    );
    Some(())
}

pub fn compare(op: Op, verifier: &mut Verifier) -> Option<()> {
    let compare = Binary(op);
    let agree = compatible_elements(compare.lhs().ty(), compare.rhs().ty());
    ensure!(verifier, agree, "requires compatible element type for all operands");
    Some(())
}

fn is_scalar_or_like(ty: Type, other: Type) -> bool {
    ty.rank().is_none_or(|rank| rank == 0) || other.rank().is_none() || ty.has_compatible_shape(other)
}

pub fn select(op: Op, verifier: &mut Verifier) -> Option<()> {
    let select = Select(op);
    let on_true = select.on_true().ty();
    let on_false = select.on_false().ty();
    require_that!(verifier, compatible(on_true, on_false), "requires compatible types for non-predicate operands");
    require_that!(verifier, is_scalar_or_like(select.pred().ty(), on_true), "requires the same shape for all operands");
    check_result(op, verifier, on_true)?;
    check_result(op, verifier, on_false)
}

pub fn clamp(op: Op, verifier: &mut Verifier) -> Option<()> {
    let clamp = Clamp(op);
    let operand = clamp.operand().ty();
    for (name, bound) in [("min", clamp.min().ty()), ("max", clamp.max().ty())] {
        require_that!(
            verifier,
            is_scalar_or_like(bound, operand),
            "{name} shape [{}] is not scalar and is not compatible to operand shape [{}]",
            Listed(bound.shape()?),
            Listed(operand.shape()?)
        );
    }
    check_result(op, verifier, operand)
}
