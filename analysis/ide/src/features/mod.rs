//! The editor features, a file each.

mod calls;
mod completion;
mod documentation;
mod folding;
mod formatting;
mod graph;
mod hover;
mod inlay_hints;
mod links;
mod markdown;
mod navigation;
mod outline;
mod pass_log;
mod rename;
mod selection_ranges;
mod semantic_tokens;
mod signature;
#[cfg(test)]
mod tests;
mod unchecked;
mod workspace_search;

pub use calls::Calls;
pub use completion::{Completion, CompletionKind, Completions};
pub use folding::{Fold, FoldKind};
pub use graph::{Edge, FunctionGraphs, Graph, Node};
pub use inlay_hints::{HintKind, InlayHint};
pub use navigation::Occurrence;
pub use outline::{Symbol, SymbolKind};
pub use pass_log::DumpChange;
pub use semantic_tokens::{Highlight, HighlightKind};
pub use signature::SignatureHelp;
pub use unchecked::OpaqueOp;
pub use workspace_search::{uses_in_workspace, workspace_symbols};
