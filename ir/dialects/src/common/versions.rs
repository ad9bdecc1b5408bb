//! What many dialects changed in the same version of MLIR.

use std::sync::Arc;

use mlir_core::Version;
use mlir_core::def::Dialect;
use mlir_syntax::StrictProperties;

/// Since LLVM 24, a format takes no inherent attribute in its dictionary.
pub fn make_strict(dialect: &mut Dialect) {
    for op in dialect.ops.values_mut().filter(|op| !op.attrs.is_empty()) {
        Arc::make_mut(op).with(StrictProperties(Version::V24));
    }
}
