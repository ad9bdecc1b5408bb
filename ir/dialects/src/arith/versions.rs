//! How `arith` differs in later versions of MLIR.

use mlir_core::Version;
use mlir_core::def::Dialect;
use mlir_passes::Unmodelled;
use mlir_syntax::DeclareVersions;

use super::attributes::rounding_mode;
use crate::common::{attrs, versions};

pub(super) fn declare(dialect: &mut Dialect) {
    for name in ["arith.convertf", "arith.flush_denormals", "arith.subui_extended"] {
        dialect.extend(name).added_in(Version::V23);
    }
    for name in ["arith.maximumnumf", "arith.minimumnumf"] {
        dialect.extend(name).added_in(Version::V24);
    }
    for name in ["arith.addf", "arith.subf", "arith.mulf", "arith.divf"] {
        with_rounding_mode(dialect, name);
    }
    for name in ["arith.extui", "arith.uitofp", "arith.index_castui"] {
        dialect
            .extend(name)
            .newer_attr("nonNeg", attrs::unit())
            .with(Unmodelled(&["nonNeg"]))
            .spells_since(Version::V23, "(`nneg` $nonNeg^)?");
    }
    versions::make_strict(dialect);
}

/// `arith.addf %a, %b downward fastmath<fast> : f32`
pub(crate) fn with_rounding_mode(dialect: &mut Dialect, name: &str) {
    dialect.extend(name).newer_attr("roundingmode", rounding_mode()).with(Unmodelled(&["roundingmode"])).spells_before(
        "(`fastmath`",
        Version::V23,
        "($roundingmode^)?",
    );
}
