//! Answers questions about a workspace of MLIR, incrementally: diagnostics, each editor feature, and each code action.
//!
//! It knows nothing of LSP. A [`Host`] takes changes, an [`Analysis`] is a snapshot, and a [`Document`] is one parsed
//! file in it. Positions are bytes.

mod actions;
mod db;
mod diagnostics;
mod disk;
mod document;
mod edit;
mod external;
mod host;
pub mod ide;
#[cfg(test)]
mod incremental_tests;
mod lints;
mod lit;
mod locate;
mod mapped;
#[cfg(test)]
mod testing;
mod workspace;

pub use actions::{Action, ActionKind, FileEdit, Fix, Outcome, PassSnapshot, Refusal, Replacement};
pub use diagnostics::{Diagnostic, Level, Place, Position};
pub use disk::{is_definition, may_matter, read_text, watched_files};
pub use document::{Document, OpCounts};
pub use edit::{KeptOp, TextEdit, apply};
pub use host::{Analysis, Host};
pub use lit::against_expectations;
pub use mapped::map_text;
pub use mlir_core::cancel::Cancelled;
pub use mlir_syntax::{Span, Text};
pub use workspace::{CONFIG_FILE, Config, DefinitionCheck, DialectEntry, Loading, OpEntry, Options, absolute};

/// After this long, a diff settles for a result that is right but not the shortest.
pub const DIFF_PATIENCE: std::time::Duration = std::time::Duration::from_millis(500);
