use mlir_core::{Attr, Code, Name};

use crate::Span;

/// An error in the text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub code: Code,
    pub span: Span,
    pub message: String,
    pub notes: Vec<(Span, String)>,
    /// The `loc(…)` of the op at fault.
    pub location: Option<Attr>,
    /// The dialect that is missing.
    pub dialect: Option<Name>,
}

impl Diagnostic {
    pub fn new(code: Code, span: Span, message: impl std::fmt::Display) -> Self {
        Self { code, span, message: message.to_string(), notes: Vec::new(), location: None, dialect: None }
    }

    pub fn with_note(mut self, span: Span, message: impl Into<String>) -> Self {
        self.notes.push((span, message.into()));
        self
    }

    /// The name that its message suggests.
    pub fn suggested(&self) -> Option<&str> {
        self.message.rsplit_once("; did you mean '")?.1.strip_suffix("'?")
    }

    pub(crate) fn shifted(mut self, by: u32) -> Self {
        self.span = self.span.shifted(by);
        self.notes.iter_mut().for_each(|(span, _)| *span = span.shifted(by));
        self
    }
}

/// `; did you mean 'x'?`, or nothing.
pub fn suggestion(near: Option<impl std::fmt::Display>) -> String {
    near.map_or(String::new(), |near| format!("; did you mean '{near}'?"))
}

/// As much of some text of the user's as a message can hold.
pub(crate) fn excerpt(text: &str) -> &str {
    &text[..text.floor_char_boundary(200)]
}
