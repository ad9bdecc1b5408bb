//! MLIR's text: an incremental parser that recovers from errors, the interpreter of assembly formats, and the printer.
//!
//! It knows nothing of salsa, files or any one dialect. A [`Parse`] is for reading a file as it is written and edited,
//! and [`ModuleText`] gives a whole module, for changing valid IR.

mod check;
mod decode;
mod diagnostic;
mod document;
pub mod format;
mod hooks;
mod lexer;
pub mod limits;
mod link;
mod module;
mod names;
mod overlap;
mod parser;
mod printer;
mod segment;
mod text;
mod versions;
mod view;

pub use check::{Checking, Verdict};
pub use diagnostic::{Diagnostic, suggestion};
pub use document::{Parse, ParseOptions, Placed, Section, SectionKind};
pub use hooks::*;
pub use lexer::{Kind, Splitting, Token, tokens, unquote, whole_tokens};
pub use link::EventKey;
pub use module::ModuleText;
pub use names::NameId;
pub use parser::{AffineOperands, Argument, Failed, Operands, Parsed, Parser, is_attribute_keyword, is_type_keyword};
pub use printer::{
    PrintOptions, Printed, PrintedNames, Printer, RegionStyle, RegionText, attrs_with_defaults, print, written_attrs,
};
pub use segment::{AliasDef, Event, EventKind, Mark, MarkKind, OpSpans, SegmentData};
pub use text::{Change, Source, Span, Text};
pub use versions::{
    Availability, DeclareVersions, Dependence, Feature, ImpliedAttribute, NewerAttributes, Respelled, ResultNamesSince,
    StrictProperties, is_in_dictionary,
};
pub use view::View;
