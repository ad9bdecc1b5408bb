//! An evaluator of the TableGen language, as of LLVM 24. It knows nothing of MLIR or of the real file system.
//!
//! ```
//! use mlir_tablegen::{SourceFile, evaluate};
//!
//! let base = SourceFile::parse("base.td", "class Op<string name> { string mnemonic = \"toy.\" # name; }");
//! let root = SourceFile::parse("ops.td", "include \"base.td\"\ndef Add : Op<\"add\">;");
//! let records = evaluate(&root, &|path: &str, _: &SourceFile| (path == "base.td").then(|| base.clone()));
//! assert_eq!(records.def("Add").and_then(|add| add.get("mnemonic").as_str()), Some("toy.add"));
//! ```
//!
//! Upstream keeps a class as symbolic values and substitutes into them. Here a class is compiled once, and a record
//! computes only the last value given to each field. On valid input the records are the same, but for the numbers in
//! `anonymous_N`. Types are checked on values, so a wrong type in a class shows when a record uses it.

mod diagnostic;
mod eval;
pub mod limits;
mod records;
mod source;
mod store;
mod syntax;

pub use diagnostic::{Diagnostic, DiagnosticKind, Instantiation};
pub use eval::evaluate;
pub use records::{Dag, List, Record, RecordId, Records, Value};
pub use source::{Includes, Location, SourceFile};
pub use syntax::{Flaw, Keyword, Token, tokens};
