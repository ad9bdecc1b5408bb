//! The handles that constraints give.

use std::sync::{Arc, LazyLock};

use mlir_core::def::{Dialect, ParamDef};

pub(super) static ATTRIBUTE: LazyLock<Arc<ParamDef>> =
    LazyLock::new(|| Arc::new(ParamDef::new("irdl.attribute", "IRDL handle to an `mlir::Attribute`")));

pub(super) static REGION: LazyLock<Arc<ParamDef>> =
    LazyLock::new(|| Arc::new(ParamDef::new("irdl.region", "IRDL handle to a region definition")));

pub(super) fn declare(dialect: &mut Dialect) {
    dialect.add_type(&ATTRIBUTE).add_type(&REGION);
}
