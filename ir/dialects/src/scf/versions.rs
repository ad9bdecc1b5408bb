//! How `scf` differs in later versions of MLIR.

use mlir_core::Version;
use mlir_core::def::Dialect;
use mlir_passes::Unmodelled;
use mlir_syntax::{DeclareVersions, Respelled};

use crate::common::attrs;

pub(super) fn declare(dialect: &mut Dialect) {
    dialect
        .extend("scf.parallel")
        .newer_attr("unsignedCmp", attrs::unit())
        .with(Unmodelled(&["unsignedCmp"]))
        .with(Respelled(Version::V24, |op| op.attr("unsignedCmp").is_some()));
}
