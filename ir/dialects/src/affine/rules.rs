//! What affine offers to the passes.

use mlir_core::def::Dialect;
use mlir_passes::DialectRules;

pub(super) fn attach(d: &mut Dialect) {
    d.materializes(crate::arith::constant_op);
}
