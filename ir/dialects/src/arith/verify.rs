//! The verifiers of `arith`.

use mlir_core::verify::Verifier;
use mlir_core::{AttrKind, Op, Type, ensure};

use super::views::{Cast, Select};
use crate::common::check_cast;

/// What a cast demands of its two element types, beyond their own constraints.
#[derive(Clone, Copy)]
pub(super) enum CastRule {
    Any,
    Widens,
    Narrows,
    KeepsWidth,
    ChangesFormat,
    ToOrFromIndex,
}

impl CastRule {
    fn allows(self, from: Type, to: Type) -> bool {
        match self {
            Self::Any => true,
            Self::Widens => from.width() < to.width(),
            Self::Narrows => from.width() > to.width(),
            Self::KeepsWidth => from.width() == to.width(),
            Self::ChangesFormat => from != to && from.width() == to.width(),
            Self::ToOrFromIndex => from.is_index() != to.is_index(),
        }
    }
}

pub(super) fn cast(op: Op, verifier: &mut Verifier, rule: CastRule) -> Option<()> {
    let from = Cast(op).input().ty();
    let to = op.result_type();
    let same_dimensions = !(from.is_tensor() && to.is_tensor()) || from.shape() == to.shape();
    ensure!(verifier, same_dimensions, "failed to verify that input and output have the same tensor dimensions");

    let is_compatible = from.encoding() == to.encoding() && rule.allows(from.element(), to.element());
    check_cast(op, verifier, is_compatible)
}

/// Whether a `select` has one condition for the whole, or one for each element.
pub(super) fn condition_fits_result(op: Op) -> Option<bool> {
    let condition = Select(op).condition().ty();
    let result = op.result_type();
    Some(condition == Type::I1 || (result.is_shaped() && condition.shape() == result.shape()))
}

pub(super) fn select(op: Op, verifier: &mut Verifier) -> Option<()> {
    let condition = Select(op).condition().ty();
    if condition == Type::I1 {
        return Some(());
    }
    let expected = op.result_type().with_element(Type::I1);
    ensure!(
        verifier,
        condition == expected,
        "expected condition type to have the same shape as the result type, expected '{expected}', but got '{condition}'"
    );
    Some(())
}

pub(super) fn constant(op: Op, verifier: &mut Verifier) -> Option<()> {
    let value = op.attr("value")?;
    let ty = op.result_type();
    ensure!(verifier, !ty.is_integer() || ty.is_signless_integer(), "integer return type must be signless");

    let is_number = matches!(value.kind(), AttrKind::Integer { .. } | AttrKind::Float(_) | AttrKind::Dialect(_));
    ensure!(verifier, is_number || value.is_elements(), "value must be an integer, float, or elements attribute");

    let is_splat = value.as_dense().is_some_and(|dense| dense.is_splat());
    ensure!(
        verifier,
        !ty.is_scalable() || is_splat,
        "initializing scalable vectors with elements attribute is not supported unless it's a vector splat"
    );
    Some(())
}
