//! What an evaluation reports beside its records.

use std::fmt;

use crate::Location;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub kind: DiagnosticKind,
    pub message: String,
    pub location: Location,
    /// The records that were being built, innermost first.
    pub instantiations: Vec<Instantiation>,
    /// The `include` statements that led to the file of `location`, innermost first.
    pub included_from: Vec<Location>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DiagnosticKind {
    Syntax,
    /// The caller found no file for `path`. The diagnostic's location is the `include` that asks for it.
    MissingInclude {
        path: String,
    },
    IncludeCycle,
    /// The text at the location names no record, class or variable.
    UnknownName,
    /// A wrong type, an index out of range and the like.
    Evaluation,
    Assertion,
    /// The input passed one of the [`limits`](crate::limits).
    Limit,
    /// The output of a `dump` statement, and the only kind that is no error.
    Dump,
}

/// A class, multiclass or def, and the place that asked for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Instantiation {
    pub name: String,
    pub location: Location,
}

impl Diagnostic {
    pub fn is_error(&self) -> bool {
        self.kind != DiagnosticKind::Dump
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let severity = if self.is_error() { "error" } else { "note" };
        write!(f, "{}: {severity}: {}", self.location, self.message)?;
        for Instantiation { name, location } in &self.instantiations {
            write!(f, "\n  while instantiating '{name}' at {location}")?;
        }
        self.included_from.iter().try_for_each(|location| write!(f, "\n  included from {location}"))
    }
}
