//! How `math` differs in later versions of MLIR.

use mlir_core::def::Dialect;

use crate::arith::with_rounding_mode;
use crate::common::versions;

pub(super) fn declare(dialect: &mut Dialect) {
    with_rounding_mode(dialect, "math.fma");
    versions::make_strict(dialect);
}
