//! How `bufferization` differs in later versions of MLIR.

use mlir_core::Version;
use mlir_core::def::Dialect;
use mlir_syntax::Respelled;

pub(super) fn declare(dialect: &mut Dialect) {
    dialect.extend("bufferization.alloc_tensor").with(Respelled(Version::V24, |op| op.attr("memory_space").is_some()));
}
