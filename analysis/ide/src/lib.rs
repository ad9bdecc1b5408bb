//! Each editor feature and code action, on a snapshot of the workspace.
//!
//! It knows nothing of LSP. [`AnyFile`] says what a file of each kind gets, and a [`Document`] is one parsed file of IR,
//! with a method for each feature. Positions are bytes.

mod actions;
mod any_file;
mod diagnostics;
mod document;
mod edit;
mod features;
#[cfg(test)]
mod incremental_tests;
mod lines;
mod lints;
mod locate;
mod silencing;
#[cfg(test)]
mod testing;

pub use actions::{Action, ActionKind, FileEdit, Fix, Migration, Outcome, PassSnapshot, Refusal, Replacement};
pub use any_file::{AnyFile, Revision, check_definition};
pub use document::{Document, OpCounts};
pub use edit::{KeptOp, TextEdit, apply};
pub use features::*;
