//! What is reported to the user, and where.

use std::path::{Path, PathBuf};

use mlir_core::Code;
use mlir_core::def::Docs;
use mlir_syntax::Span;

use crate::declarations;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// It is not reported.
    Allow,
    Hint,
    Warning,
    Error,
}

impl Level {
    pub fn name(self) -> &'static str {
        match self {
            Self::Allow => "allow",
            Self::Hint => "hint",
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }

    pub fn default_for(code: Code) -> Self {
        match code {
            Code::UncheckedOp | Code::UnusedValue | Code::UnreachableBlock => Self::Hint,
            _ => Self::Error,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Diagnostic {
    pub code: Code,
    pub level: Level,
    pub span: Span,
    pub message: String,
    pub notes: Vec<(Place, String)>,
    /// The include whose absence it reports, as that is spelled. Many files may report the same one.
    pub missing_include: Option<String>,
}

impl Diagnostic {
    /// About a definition or a configuration.
    pub fn of_definition(level: Level, span: impl Into<Span>, message: impl Into<String>) -> Self {
        Self {
            code: Code::Definition,
            level,
            span: span.into(),
            message: message.into(),
            notes: Vec::new(),
            missing_include: None,
        }
    }

    /// For a code whose diagnostics differ in severity: at the one that the user set, if any. A hint stays a hint.
    pub fn at_level(self, set: Option<Level>) -> Option<Self> {
        let level = match set {
            None => self.level,
            Some(set) if self.level == Level::Hint => set.min(Level::Hint),
            Some(set) => set,
        };
        (level != Level::Allow).then_some(Self { level, ..self })
    }
}

/// Somewhere in some file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub path: PathBuf,
    pub at: Position,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Position {
    Span(Span),
    /// As a `loc(…)` gives them, from one. The file need not exist.
    LineAndColumn(u32, u32),
}

impl Place {
    /// Where an op, a type or an attribute is defined. A built-in one has no place.
    pub fn of_definition(docs: &Docs) -> Option<Self> {
        let origin = docs.origin.as_ref().filter(|origin| !declarations::holds(Path::new(&*origin.path)))?;
        Some(Self { path: (*origin.path).into(), at: Position::Span(Span::new(origin.range.start, origin.range.end)) })
    }
}
