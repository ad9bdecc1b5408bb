//! Constants, inlining and speculation, which follow StableHLO's.

use mlir_core::def::Dialect;
use mlir_passes::{DialectRules, Inlining};

use crate::stablehlo::{decide_speculation, is_constant, read_quantized_types};

pub(super) fn attach(dialect: &mut Dialect) {
    dialect.with(Inlining::ALWAYS).materializes(|value, ty| is_constant(value, ty).then_some("chlo.constant"));
    read_quantized_types(dialect);

    // A ragged product is undefined for some sizes of its groups.
    let never = ["chlo.ragged_dot"];
    decide_speculation(dialect, &never, &["chlo.broadcast_divide", "chlo.broadcast_remainder"]);
}
