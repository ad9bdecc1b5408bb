//! How `pdl` differs in later versions of MLIR.

use mlir_core::Version;
use mlir_core::def::Dialect;
use mlir_syntax::DeclareVersions;

use crate::common::versions;

pub(super) fn declare(dialect: &mut Dialect) {
    dialect.extend("pdl.apply_native_constraint").spells_since(Version::V24, "(`is_negated` `=` $isNegated^)?");
    versions::make_strict(dialect);
}
