//! What works on MLIR as its own tools do: runs pipelines like `mlir-opt`, reads the comments of lit tests, and starts a
//! workspace's own passes. No other crate starts a process.

mod diff;
mod external;
pub mod lit;
pub mod opt;

pub use diff::{DIFF_PATIENCE, diff_slices};
pub use external::passes;
pub use mlir_dialects::passes as builtin_passes;
pub use mlir_passes::{PassInfo, Pattern, Pipeline, Registry};
