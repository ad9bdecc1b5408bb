//! The `assemblyFormat` language, for ops and for types and attributes. A format is compiled and checked once, and
//! then both parses and prints.

mod ast;
mod compile;
mod directive;
mod fit;
mod forms;
mod groups;
mod infer;
mod op;
mod param;
mod parse;
mod print;
mod properties;
mod spacing;
mod usage;

pub use directive::{Arg, ArgKind, Directive, Directives, ParamDirective, ParamDirectives, Shown};
pub use forms::write_as;
pub use infer::ResultInference;
pub use op::OpFormat;
pub(crate) use param::ParamFormat;

/// Why a format cannot be used.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FormatError {
    pub message: String,
    /// The bytes of the format that it is about.
    pub range: std::ops::Range<usize>,
    /// The format may be right, but it needs C++ that we do not have.
    pub is_foreign: bool,
}

impl FormatError {
    fn at<T>(range: &std::ops::Range<usize>, message: impl std::fmt::Display) -> Result<T, Self> {
        Err(Self { message: message.to_string(), range: range.clone(), is_foreign: false })
    }

    fn foreign<T>(range: &std::ops::Range<usize>, message: impl std::fmt::Display) -> Result<T, Self> {
        Err(Self { message: message.to_string(), range: range.clone(), is_foreign: true })
    }
}
