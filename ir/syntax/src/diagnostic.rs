use mlir_core::{Attr, Code, Name, SourceLine};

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
    pub origin: SourceLine,
}

impl Diagnostic {
    #[track_caller]
    pub fn new(code: Code, span: Span, message: impl std::fmt::Display) -> Self {
        Self {
            code,
            span,
            message: message.to_string(),
            notes: Vec::new(),
            location: None,
            dialect: None,
            origin: std::panic::Location::caller(),
        }
    }

    pub fn with_note(mut self, span: Span, message: impl Into<String>) -> Self {
        self.notes.push((span, message.into()));
        self
    }

    /// The names that its message suggests.
    pub fn suggested(&self) -> Vec<&str> {
        let names = self.message.rsplit_once("; did you mean '").and_then(|(_, names)| names.strip_suffix("'?"));
        names.map_or(Vec::new(), |names| names.split("' or '").collect())
    }

    pub(crate) fn shifted(mut self, by: u32) -> Self {
        self.span = self.span.shifted(by);
        for (span, _) in &mut self.notes {
            *span = span.shifted(by);
        }
        self
    }
}

/// `; did you mean 'x' or 'y'?`, or nothing.
pub fn suggestion(near: impl IntoIterator<Item = impl std::fmt::Display>) -> String {
    let names: Vec<String> = near.into_iter().map(|name| name.to_string()).collect();
    if names.is_empty() { String::new() } else { format!("; did you mean '{}'?", names.join("' or '")) }
}

/// As much of some text of the user's as a message can hold.
pub(crate) fn excerpt(text: &str) -> &str {
    &text[..text.floor_char_boundary(200)]
}
