//! What `ub` tells the passes: how its constants are made, and that its ops may be inlined.

use mlir_core::def::Dialect;
use mlir_passes::{DialectRules, Inlining};

use super::is_poison;

pub(super) fn attach(dialect: &mut Dialect) {
    dialect.with(Inlining::OPS_ONLY);
    dialect.materializes(|value, _| is_poison(value).then_some("ub.poison"));
}
