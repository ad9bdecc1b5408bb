//! When types are compatible, and the checks of results against what is inferred.

use mlir_core::render::quoted_types;
use mlir_core::verify::Verifier;
use mlir_core::{Op, Region, Type, TypeKind, ensure};

use super::{Listed, shapes_agree};
use crate::require_that;
use crate::stablehlo::support::Quantized;

/// Quantized elements may differ in their scales and zero points.
pub fn compatible_elements(first: Type, second: Type) -> bool {
    if first.element() == second.element() {
        return true;
    }
    match Quantized::of(first).zip(Quantized::of(second)) {
        Some((first, second)) => {
            first.storage == second.storage
                && first.expressed == second.expressed
                && first.axis.is_some() == second.axis.is_some()
        }
        None => !first.element().surely_differs(second.element()),
    }
}

pub fn compatible(first: Type, second: Type) -> bool {
    if first == second {
        return true;
    }
    match (first.kind(), second.kind()) {
        (TypeKind::Tuple(first), TypeKind::Tuple(second)) => {
            all_compatible(first.iter().copied(), second.iter().copied())
        }
        _ if first.is_shaped() && second.is_shaped() => {
            first.has_compatible_shape(second) && compatible_elements(first, second)
        }
        _ => !first.surely_differs(second),
    }
}

pub fn all_compatible(first: impl ExactSizeIterator<Item = Type>, second: impl ExactSizeIterator<Item = Type>) -> bool {
    first.len() == second.len() && first.zip(second).all(|(first, second)| compatible(first, second))
}

/// Whether it may be a tensor of this shape and element. Unlike making that type, this takes no lock.
pub fn is_tensor_of(ty: Type, shape: &[i64], element: Type) -> bool {
    ty.is_tensor() && ty.shape().is_none_or(|own| shapes_agree(own, shape)) && compatible_elements(ty, element)
}

/// The bits of an element as it is stored.
pub fn element_bits(ty: Type) -> Option<u32> {
    match ty.element().kind() {
        TypeKind::Complex(part) => Some(2 * part.width()?),
        TypeKind::Opaque { .. } => Some(Quantized::of(ty)?.storage.width),
        _ => ty.element().width(),
    }
}

/// The types that a region ends by returning.
pub fn returned(region: Region) -> Option<impl ExactSizeIterator<Item = Type> + Clone> {
    let terminator = region.only_block()?.last_op().filter(|last| last.is("stablehlo.return"))?;
    Some(terminator.operands().types())
}

pub fn check_results(
    op: Op,
    verifier: &mut Verifier,
    inferred: impl ExactSizeIterator<Item = Type> + Clone,
) -> Option<()> {
    ensure!(
        verifier,
        all_compatible(inferred.clone(), op.results().types()),
        "inferred type(s) {} are incompatible with return type(s) of operation {}",
        quoted_types(inferred),
        quoted_types(op.results().types())
    );
    Some(())
}

/// That there is one result, of this type.
pub fn check_result(op: Op, verifier: &mut Verifier, inferred: Type) -> Option<()> {
    check_results(op, verifier, std::iter::once(inferred))
}

/// That the results have this shape, and one each of these elements.
pub fn check_tensors(
    op: Op,
    verifier: &mut Verifier,
    shape: &[i64],
    elements: impl ExactSizeIterator<Item = Type> + Clone,
) -> Option<()> {
    let mut pairs = op.results().types().zip(elements.clone());
    if op.results().len() == elements.len() && pairs.all(|(ty, element)| is_tensor_of(ty, shape, element)) {
        return Some(());
    }
    check_results(op, verifier, elements.map(|ty| Type::tensor(shape, ty.element())))
}

/// That the result has this shape, and the elements of the first operand.
pub fn check_rearranged(op: Op, verifier: &mut Verifier, shape: &[i64]) -> Option<()> {
    check_tensors(op, verifier, shape, op.operands().types().take(1))
}

/// That the result has this shape, whatever its elements are.
pub fn check_shape(op: Op, verifier: &mut Verifier, shape: &[i64]) -> Option<()> {
    let result = op.result_type();
    require_that!(
        verifier,
        shapes_agree(shape, result.shape()?),
        "inferred shape '[{}]' is incompatible with return type of operation '{result}'",
        Listed(shape)
    );
    Some(())
}

pub fn results_like_operands(op: Op, verifier: &mut Verifier) -> Option<()> {
    check_results(op, verifier, op.operands().types())
}

pub fn same_elements(op: Op, verifier: &mut Verifier) -> Option<()> {
    let mut types = op.operands().types().chain(op.results().types());
    let first = types.next()?;
    ensure!(
        verifier,
        types.all(|other| compatible_elements(first, other)),
        "requires compatible element types for all operands and results"
    );
    Some(())
}

pub fn same_types(op: Op, verifier: &mut Verifier) -> Option<()> {
    let mut types = op.operands().types().chain(op.results().types());
    let first = types.next()?;
    ensure!(
        verifier,
        types.all(|other| compatible(first, other)),
        "requires compatible types for all operands and results"
    );
    Some(())
}
