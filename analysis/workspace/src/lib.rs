//! A workspace of MLIR as incremental queries: its files, their configuration, and the dialects that each can use.
//!
//! A [`Host`] takes changes, and a [`Workspace`] is a snapshot that answers questions. It knows nothing of editor
//! features. Positions are bytes.
//!
//! Each query runs when a file first needs it. A built-in dialect needs only `project` and `headers`, which look at a
//! few fixed places. Any other sends `catalog` through the `discovery` of the project's definitions.

mod catalog;
mod config;
mod db;
mod declarations;
mod diagnostic;
mod dialects;
mod discovery;
mod faults;
mod fs;
mod garbage;
mod headers;
mod host;
mod inventory;
mod ir_file;
mod irdl;
mod loading;
mod missing;
mod options;
mod packages;
mod passes;
mod privacy;
mod project;
mod python;
mod run_lines;
mod snapshot;
mod tablegen;
mod version;

pub use config::{CONFIG_FILE, Config};
pub use diagnostic::{Diagnostic, Level, Place, Position};
pub use dialects::FileDialects;
pub use faults::DefinitionCheck;
pub use fs::paths::{absolute, relative};
pub use fs::{FileKind, map_text, may_matter, read_text, watched_files};
pub use host::Host;
pub use inventory::{DialectEntry, OpEntry, why_opaque};
pub use ir_file::IrFile;
pub use loading::Loading;
pub use missing::caveat;
pub use mlir_core::cancel::Cancelled;
pub use mlir_syntax::{Span, Text};
pub use options::Options;
pub use passes::{PassConfig, UNTRUSTED};
pub use run_lines::RunFlags;
pub use snapshot::Workspace;
pub use version::VersionSource;
