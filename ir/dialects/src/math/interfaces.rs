//! What `math` tells the passes: how its constants are made, and which ops may be inlined or hoisted.

use mlir_core::Op;
use mlir_core::def::Dialect;
use mlir_passes::{DialectRules, Inlining, Speculatable};

use crate::arith::views::Binary;
use crate::arith::{all_lanes, constant_op, hoist_only_if_sizes_agree, sizes_agree};

pub(super) fn attach(dialect: &mut Dialect) {
    dialect.materializes(constant_op).with(Inlining::OPS_ONLY);
    hoist_only_if_sizes_agree(dialect);
    dialect.extend("math.ipowi").with(Speculatable(integer_power_is_safe));
}

/// A negative power of zero is lowered to a division by zero.
fn integer_power_is_safe(op: Op) -> bool {
    let power = Binary(op);
    let base_is_nonzero = all_lanes(power.lhs(), |base| !base.is_zero());
    let exponent_is_natural = all_lanes(power.rhs(), |exponent| !exponent.is_negative());
    (base_is_nonzero || exponent_is_natural) && sizes_agree(op)
}
