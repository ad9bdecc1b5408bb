//! What `arith` tells the passes: how its constants are made, and which ops may be inlined or hoisted.

use std::sync::Arc;

use mlir_core::def::{Dialect, Traits};
use mlir_core::{Attr, AttrKind, Int, Name, Op, Scalar, Signedness, Type, Value};
use mlir_passes::{DialectRules, Inlining, Speculatable};

use super::views::{Binary, Select};
use crate::ub::is_poison;

pub(super) fn attach(dialect: &mut Dialect) {
    dialect.materializes(constant_op).with(Inlining::OPS_ONLY);
    hoist_only_if_sizes_agree(dialect);
    dialect.extend(Select::NAME).with(Speculatable(select_is_safe));
    for name in ["arith.divui", "arith.ceildivui", "arith.remui"] {
        dialect.extend(name).with(Speculatable(unsigned_division_is_safe));
    }
    for name in ["arith.divsi", "arith.ceildivsi", "arith.floordivsi", "arith.remsi"] {
        dialect.extend(name).with(Speculatable(signed_division_is_safe));
    }
}

/// The op that makes this constant, for arith and for the dialects that borrow its constants.
pub fn constant_op(value: &Attr, ty: Type) -> Option<Name> {
    if is_poison(value) {
        return Some("ub.poison");
    }
    let is_number = value.is_elements() || matches!(value.kind(), AttrKind::Integer { .. } | AttrKind::Float(_));
    let is_signless = ty.element().signedness().is_none_or(|signedness| signedness == Signedness::Signless);
    (is_number && is_signless && value.ty() == Some(ty)).then_some("arith.constant")
}

/// An elementwise op is undefined on tensors of different sizes, so each that takes several gets that condition.
pub(crate) fn hoist_only_if_sizes_agree(dialect: &mut Dialect) {
    for def in dialect.ops.values_mut() {
        if def.has(Traits::ELEMENTWISE | Traits::SPECULATABLE) && def.operands.len() > 1 {
            Arc::make_mut(def).with(Speculatable(sizes_agree));
        }
    }
}

/// Whether the op's tensor operands surely have the same sizes.
pub(crate) fn sizes_agree(op: Op) -> bool {
    let mut tensors = op.operands().filter(|operand| operand.ty().is_tensor());
    let Some(first) = tensors.next() else { return true };
    tensors.all(|other| other == first || (first.ty().has_static_shape() && other.ty().has_static_shape()))
}

/// One condition chooses a whole tensor, whatever the other's sizes are.
fn select_is_safe(op: Op) -> bool {
    Select(op).condition().ty() == Type::I1 || sizes_agree(op)
}

/// Whether the value is a constant, and each of its integers passes the test.
pub(crate) fn all_lanes(value: Value, test: impl Fn(&Int) -> bool) -> bool {
    let Some(constant) = value.constant() else { return false };
    let passes = |lane: Scalar| lane.as_int().is_some_and(&test);
    match constant.as_splat() {
        Some(lane) => passes(lane),
        None => constant.as_dense().and_then(|dense| dense.scalars()).is_some_and(|mut lanes| lanes.all(passes)),
    }
}

/// It traps on a divisor of zero.
pub(crate) fn unsigned_division_is_safe(op: Op) -> bool {
    all_lanes(Binary(op).rhs(), |divisor| !divisor.is_zero()) && sizes_agree(op)
}

/// It traps on a divisor of zero, and on the least integer over -1.
pub(crate) fn signed_division_is_safe(op: Op) -> bool {
    all_lanes(Binary(op).rhs(), |divisor| !divisor.is_zero() && !divisor.is_all_ones()) && sizes_agree(op)
}
