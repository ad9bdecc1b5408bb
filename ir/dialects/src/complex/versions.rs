//! How `complex` differs in later versions of MLIR.

use mlir_core::def::Dialect;

use crate::common::versions;

pub(super) fn declare(dialect: &mut Dialect) {
    versions::make_strict(dialect);
}
