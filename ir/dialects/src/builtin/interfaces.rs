//! Which builtin ops may be inlined.

use mlir_core::def::Dialect;
use mlir_passes::Inlining;

use super::CAST;

pub(super) fn attach(dialect: &mut Dialect) {
    dialect.with(Inlining { op: |op, _| op.is(CAST), ..Inlining::OPS_ONLY });
}
