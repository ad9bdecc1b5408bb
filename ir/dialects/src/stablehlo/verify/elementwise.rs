//! Ops that work element by element, and those that make a tensor from nothing.

use std::cmp::Ordering;

use mlir_core::verify::Verifier;
use mlir_core::{Op, Type, TypeKind, ensure};

use super::{check_result, check_results, check_shape, checked_dim, compatible};
use crate::require_that;
use crate::stablehlo::views::{Binary, Clamp, Select};

pub fn constant(op: Op, verifier: &mut Verifier) -> Option<()> {
    check_results(op, verifier, op.attr("value")?.ty().into_iter())
}

pub fn iota(op: Op, verifier: &mut Verifier) -> Option<()> {
    checked_dim(op, verifier, "iota_dimension", op.result_type().rank()?)?;
    Some(())
}

pub fn gives_real_part(op: Op, verifier: &mut Verifier) -> Option<()> {
    let ty = op.only_operand().ty();
    let real = if let TypeKind::Complex(part) = ty.element().kind() { ty.with_element(*part) } else { ty };
    check_result(op, verifier, real)
}

fn element_bits(ty: Type) -> Option<u32> {
    match ty.element().kind() {
        TypeKind::Complex(part) => Some(2 * part.width()?),
        _ => ty.element().width(),
    }
}

/// The narrower type has one more dimension, which holds the parts of a wider element.
pub fn bitcast(op: Op, verifier: &mut Verifier) -> Option<()> {
    let source = op.only_operand().ty();
    let shape = source.shape()?;
    let from = element_bits(source)?;
    let to = element_bits(op.result_type())?;
    match from.cmp(&to) {
        Ordering::Equal => check_shape(op, verifier, shape),
        Ordering::Greater => check_shape(op, verifier, &[shape, &[i64::from(from.checked_div(to)?)]].concat()),
        Ordering::Less => check_shape(op, verifier, shape.split_last()?.1),
    }
}

pub fn compare(op: Op, verifier: &mut Verifier) -> Option<()> {
    let compare = Binary(op);
    let differ = compare.lhs().ty().element().surely_differs(compare.rhs().ty().element());
    ensure!(verifier, !differ, "requires compatible element type for all operands");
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
            "{name} '{bound}' is not scalar and is not compatible to operand '{operand}'"
        );
    }
    check_result(op, verifier, operand)
}
