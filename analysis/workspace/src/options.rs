//! What the command line or the editor says.

use std::path::PathBuf;

use mlir_core::Version;

/// It wins over `mlir-analyzer.toml`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Options {
    /// The editor's workspace folders, or the folders on the command line.
    pub folders: Vec<PathBuf>,
    /// The `folders` are roots even where a `.git` or a configuration lies above or below them.
    pub is_editor: bool,
    /// Definition files, and folders of them.
    pub dialects: Vec<PathBuf>,
    /// Where TableGen's `include` looks first.
    pub include: Vec<PathBuf>,
    /// The version of MLIR that the IR is for.
    pub llvm: Option<Version>,
    pub builtin_only: bool,
    pub allow_unregistered: bool,
    /// The workspace's own passes may run. Nothing in the workspace can set this.
    pub trusted: bool,
}
