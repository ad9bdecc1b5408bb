//! Simplifies masks whose lanes are known.

use mlir_core::def::Dialect;
use mlir_core::{Attr, Int, Op, Position, Scalar, Type, Value};
use mlir_passes::{OpRules, Rewriter, require};

use crate::vector::masks::masked_op;
use crate::vector::shape::{Dim, dims, integers, sizes};

pub(super) fn attach(dialect: &mut Dialect) {
    dialect
        .extend("vector.constant_mask")
        .fold(|op, _| Some(all_lanes(op.result(0).ty(), uniform_mask(op.result(0))?).into()));
    dialect.extend("vector.create_mask").pattern("CreateMaskFolder", with_constant_bounds);
    dialect.extend("vector.mask").pattern("CanonializeEmptyMaskOp", empty).pattern("vector.mask", all_enabled);
}

pub(super) fn all_lanes(ty: Type, enabled: bool) -> Attr {
    Attr::splat(ty, Scalar::Int(Int::from_bool(enabled)))
}

/// Whether every lane is enabled, or none. `None` if they differ or we cannot tell.
pub(super) fn uniform_mask(mask: Value) -> Option<bool> {
    let op = mask.defining_op()?;
    match op.name() {
        "vector.constant_mask" => {
            let bounds = integers(op, "mask_dim_sizes")?;
            let is_full = bounds.iter().zip(sizes(mask.ty())).all(|(bound, size)| bound == size);
            if bounds.contains(&0) { Some(false) } else { is_full.then_some(true) }
        }
        "vector.create_mask" => {
            op.operands().any(|bound| bound.constant_i64().is_some_and(|bound| bound <= 0)).then_some(false)
        }
        _ => Some(mask.constant()?.as_splat()?.as_int()?.is_one()),
    }
}

/// Replaces the op by a `constant_mask` with these bounds, brought within its shape.
pub(super) fn constant_mask_instead(op: Op, bounds: impl IntoIterator<Item = i64>, rw: &mut Rewriter) -> Option<()> {
    let limits = sizes(op.result(0).ty()).iter().chain([&1]);
    let mut bounds: Vec<i64> = bounds.into_iter().zip(limits).map(|(bound, &size)| bound.clamp(0, size)).collect();
    if bounds.contains(&0) {
        bounds.fill(0);
    }
    rw.op("vector.constant_mask").attr("mask_dim_sizes", Attr::i64_array(bounds)).replace(op)
}

/// The `n` of `n * vscale`.
fn vscale_factor(value: Value) -> Option<i64> {
    let is_vscale = |value: Value| value.defined_by("vector.vscale").is_some();
    let Some(product) = value.defined_by("arith.muli") else { return is_vscale(value).then_some(1) };
    product.operand(1 - product.operands().position(is_vscale)?).constant_i64()
}

/// create_mask(2, 3) -> constant_mask [2, 3]
fn with_constant_bounds(op: Op, rw: &mut Rewriter) -> Option<()> {
    let known = |(bound, dim): (Value, Dim)| match bound.constant_i64() {
        Some(bound) => (!dim.scalable || bound < 0).then_some(bound),
        None => vscale_factor(bound).filter(|factor| (dim.size..=i32::MAX.into()).contains(factor)),
    };
    let dims = dims(op.result(0).ty()).into_iter().chain([Dim::UNIT]);
    constant_mask_instead(op, op.operands().zip(dims).map(known).collect::<Option<Vec<_>>>()?, rw)
}

/// mask(m) { yield x } -> x, and mask(m, p) { yield x } -> select(m, x, p)
fn empty(op: Op, rw: &mut Rewriter) -> Option<()> {
    let yielded = op.region(0).ops().next().filter(|_| masked_op(op).is_none())?.operands();
    let Some(passthru) = op.operands().get(1) else { return rw.replace(op, yielded) };
    require(yielded.len() == 1 && passthru.ty().with_element(Type::I1) == op.operand(0).ty())?;
    rw.op("arith.select").operands([op.operand(0), yielded.at(0), passthru]).replace(op)
}

/// mask(true) { op } -> op
fn all_enabled(op: Op, rw: &mut Rewriter) -> Option<()> {
    let inner = masked_op(op).filter(|_| uniform_mask(op.operand(0)) == Some(true))?;
    rw.move_op(inner, Position::Before(op.id));
    rw.replace(op, inner.results())
}
