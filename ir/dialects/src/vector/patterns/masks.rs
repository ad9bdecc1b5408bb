//! Simplifies masks whose lanes are known.

use mlir_core::def::Dialect;
use mlir_core::{Op, Position, Type, Value};
use mlir_passes::{OpRules, Rewriter, require};

use super::replace_with_constant_mask;
use crate::arith::views::Binary;
use crate::vector::support::{Dim, dims, uniform_mask};
use crate::vector::views::{CreateMask, Mask};

pub(super) fn attach(dialect: &mut Dialect) {
    dialect.extend(CreateMask::NAME).pattern("CreateMaskFolder", with_constant_bounds);
    dialect.extend(Mask::NAME).pattern("CanonializeEmptyMaskOp", empty).pattern("vector.mask", all_enabled);
}

/// `create_mask(2, 3) -> constant_mask [2, 3]`
fn with_constant_bounds(op: Op, rw: &mut Rewriter) -> Option<()> {
    let dims = dims(op.result_type()).into_iter().chain([Dim::UNIT]);
    let bounds: Option<Vec<i64>> =
        CreateMask(op).bounds().zip(dims).map(|(bound, dim)| known_bound(bound, dim)).collect();
    replace_with_constant_mask(op, bounds?, rw)
}

/// A constant mask enables all of a scalable dimension or none of it.
fn known_bound(bound: Value, dim: Dim) -> Option<i64> {
    match bound.constant_i64() {
        Some(bound) => (!dim.scalable || bound < 0).then_some(bound),
        None => vscale_factor(bound).filter(|factor| (dim.size..=i32::MAX.into()).contains(factor)),
    }
}

/// The `n` of `n * vscale`.
fn vscale_factor(value: Value) -> Option<i64> {
    let is_vscale = |value: Value| value.defined_by("vector.vscale").is_some();
    let Some(product) = value.defined_by("arith.muli").map(Binary) else { return is_vscale(value).then_some(1) };
    if is_vscale(product.lhs()) {
        return product.rhs().constant_i64();
    }
    require(is_vscale(product.rhs()))?;
    product.lhs().constant_i64()
}

/// `mask(m, passthru) { yield x } -> select(m, x, passthru)`
fn empty(op: Op, rw: &mut Rewriter) -> Option<()> {
    let masking = Mask(op);
    require(masking.masked_op().is_none())?;
    let yielded = masking.body().ops().next()?.operands();
    // `mask(m) { yield x } -> x`
    let Some(passthru) = masking.passthru() else { return rw.replace(op, yielded) };
    require(yielded.len() == 1 && passthru.ty().with_element(Type::I1) == masking.mask().ty())?;
    rw.op("arith.select").operands([masking.mask(), yielded.at(0), passthru]).replace(op)
}

/// `mask(true) { op } -> op`
fn all_enabled(op: Op, rw: &mut Rewriter) -> Option<()> {
    let masking = Mask(op);
    let inner = masking.masked_op()?;
    require(uniform_mask(masking.mask())?)?;
    rw.move_op(inner, Position::Before(op.id));
    rw.replace(op, inner.results())
}
