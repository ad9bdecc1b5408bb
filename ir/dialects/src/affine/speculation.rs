//! When an op may run although the program would not have run it: it must not divide by zero, and a loop must end.

use mlir_core::AffineExpr::{self, Binary};
use mlir_core::AffineOp::{CeilDiv, FloorDiv, Mod};
use mlir_core::def::Dialect;
use mlir_core::{Attr, Op, Values};
use mlir_passes::Speculatable;

use super::rules::evaluate;
use super::{FOR_BOUNDS, PARALLEL_BOUNDS, map_of};
use crate::common::index_list;

pub(super) fn attach(dialect: &mut Dialect) {
    for name in ["affine.apply", "affine.min", "affine.max"] {
        dialect.extend(name).with(Speculatable(|op| is_safe_map(op, "map", op.operands())));
    }
    dialect.extend("affine.delinearize_index").with(Speculatable(has_safe_basis));
    dialect.extend("affine.if").with(Speculatable(is_safe_condition));
    dialect.extend("affine.for").with(Speculatable(is_safe_loop));
    dialect.extend("affine.parallel").with(Speculatable(is_safe_grid));
}

fn has_positive_divisors(expr: &AffineExpr, dims: u32, inputs: &Values) -> bool {
    let constant = |index| inputs.get(index)?.constant_i64();
    !expr.any(&mut |part| match part {
        Binary(FloorDiv | CeilDiv | Mod, sides) => !evaluate(&sides.1, dims, &constant).is_ok_and(|value| value > 0),
        _ => false,
    })
}

fn is_safe_map(op: Op, name: &str, inputs: Values) -> bool {
    map_of(op, name).is_some_and(|map| map.results.iter().all(|expr| has_positive_divisors(expr, map.dims, &inputs)))
}

/// It divides by products of the radices.
fn has_safe_basis(op: Op) -> bool {
    let basis = index_list::mixed(op, "static_basis", "dynamic_basis");
    let mut radices = basis.into_iter().map(|radix| radix.constant().filter(|&radix| radix > 0));
    radices.try_fold(1, |product: i64, radix| product.checked_mul(radix?)).is_some()
}

fn is_safe_condition(op: Op) -> bool {
    let Some(set) = op.attr("condition").and_then(Attr::as_integer_set) else { return false };
    set.constraints.iter().all(|(expr, _)| has_positive_divisors(expr, set.dims, &op.operands()))
}

/// Any other step than one may pass the upper bound by wrapping, and never end.
fn is_safe_loop(op: Op) -> bool {
    op.attr("step").and_then(Attr::as_i64) == Some(1)
        && FOR_BOUNDS.iter().all(|(map, operands)| is_safe_map(op, map, op.group(operands)))
}

fn is_safe_grid(op: Op) -> bool {
    let [(lower_name, _), (upper_name, _)] = PARALLEL_BOUNDS;
    let Some(lower) = map_of(op, lower_name) else { return false };
    let Some(upper) = map_of(op, upper_name) else { return false };
    let Some(steps) = op.attr("steps").and_then(Attr::to_i64s) else { return false };
    let cannot_wrap =
        |step| upper.results.iter().all(|end| end.as_constant().is_some_and(|end| end <= i64::MAX - step));
    steps.into_iter().all(|step| step == 1 || (step > 1 && cannot_wrap(step)))
        && is_safe_map(op, lower_name, op.operands())
        && is_safe_map(op, upper_name, op.operands().after(lower.inputs()))
}
