//! What is reported of a file: its errors, less those that comments expect or allow, at their configured severities.

use std::path::PathBuf;

use mlir_core::Code;
use mlir_core::def::{Dialect, dialect_of};
use mlir_syntax::{MarkKind, Span};
use mlir_tools::lit;
use mlir_workspace::{Diagnostic, Level, Place, Position, caveat};

use crate::Document;
use crate::silencing::Silencers;

impl Document<'_> {
    pub(crate) fn place(&self, span: Span) -> Place {
        Place { path: self.path.clone(), at: Position::Span(span) }
    }

    /// Where a location points. A relative name is taken from the nearest folder that has such a file.
    pub(crate) fn place_of(&self, location: &mlir_core::Attr) -> Option<Place> {
        let (file, line, column) = location.as_location()?.file_position()?;
        Some(Place { path: self.resolve_path(file), at: Position::LineAndColumn(line, column) })
    }

    pub(crate) fn resolve_path(&self, file: &str) -> PathBuf {
        let mut candidates = self.path.ancestors().skip(1).map(|folder| folder.join(file));
        let existing = candidates.clone().find(|path| self.workspace.is_file_on_disk(path));
        existing.or_else(|| candidates.next()).unwrap_or_else(|| file.into())
    }

    /// The errors. `level` is the severity that the caller has set for a code, ahead of the configuration.
    pub fn diagnostics(&self, level: &dyn Fn(Code) -> Option<Level>) -> Vec<Diagnostic> {
        let mut reported = self.reported(self.errors(), level);
        // A test that is run whole may use in one section what another defines.
        let is_split_needlessly = self.flags.is_run_whole && self.parse.sections.len() > 1;
        if !reported.is_empty() && is_split_needlessly && self.is_valid_whole() {
            reported.clear();
        }

        let definition_level = level(Code::Definition).or_else(|| self.config().severity(Code::Definition));
        reported
            .extend(self.incomplete_dialects().into_iter().filter_map(|warning| warning.at_level(definition_level)));
        reported
    }

    /// A warning at the first use of each dialect that lacks an include.
    fn incomplete_dialects(&self) -> Vec<Diagnostic> {
        let warning = |dialect: &Dialect| {
            let warning = caveat(dialect)?;
            Some(Diagnostic { span: self.first_use_of(dialect)?, ..warning })
        };
        let mut all: Vec<Diagnostic> = self.parse.dialects().filter_map(|dialect| warning(dialect)).collect();
        all.sort_by_key(|warning| warning.span);
        all.dedup();
        all
    }

    /// An op's name, or else a type's or an attribute's.
    fn first_use_of(&self, dialect: &Dialect) -> Option<Span> {
        let view = self.parse.view();
        let whole = self.text().span();
        if let Some((op, _)) = self.ops_in(whole).find(|(op, _)| view.op(*op).def().dialect() == dialect.name) {
            return Some(self.parse.spans(op).name);
        }
        let is_own = |kind: &MarkKind| matches!(kind, MarkKind::Param(def) if dialect_of(def.name) == dialect.name);
        self.marks_in(whole).find(|(_, kind, _)| is_own(kind)).map(|(span, ..)| span)
    }

    /// Why a dialect that it uses, and that has a definition, did not load in full.
    pub(crate) fn load_failure(&self) -> Option<String> {
        let has_definition = |name| self.dialects().has_definition(name);
        match self.errors().iter().find(|error| error.dialect.is_some_and(has_definition)) {
            Some(error) => Some(error.message.clone()),
            None => self.parse.dialects().filter_map(|dialect| caveat(dialect)).map(|warning| warning.message).min(),
        }
    }

    pub(crate) fn level(&self, code: Code) -> Level {
        self.config().severity(code).unwrap_or(Level::default_for(code))
    }

    /// Those of the errors, which are in order, that neither their level nor a comment silences.
    pub(crate) fn reported(
        &self,
        errors: &[mlir_syntax::Diagnostic],
        level: &dyn Fn(Code) -> Option<Level>,
    ) -> Vec<Diagnostic> {
        let lines: Vec<u32> = errors.iter().map(|error| self.text().line_of(error.span.start)).collect();
        let silencers = Silencers::near(self, &lines);
        let mut reported = Vec::new();
        for (error, &line) in errors.iter().zip(&lines) {
            let level = level(error.code).unwrap_or_else(|| self.level(error.code));
            if level != Level::Allow && !silencers.silence(error, line) {
                reported.push(self.diagnostic(error, level));
            }
        }
        reported
    }

    fn diagnostic(&self, error: &mlir_syntax::Diagnostic, level: Level) -> Diagnostic {
        let mut notes: Vec<_> =
            error.notes.iter().map(|(span, message)| (self.place(*span), message.clone())).collect();
        if let Some(origin) = error.location.as_ref().and_then(|location| self.place_of(location)) {
            notes.push((origin, "the op comes from here".to_owned()));
        }
        Diagnostic {
            code: error.code,
            level,
            span: error.span,
            message: error.message.clone(),
            notes,
            missing_include: None,
        }
    }

    /// For `--verify-diagnostics`: an error for each expectation that no diagnostic of ours meets.
    pub fn unmet_expectations(&self) -> Vec<Diagnostic> {
        let mismatches = lit::against_expectations(self.text(), self.errors());
        let unmet = mismatches.into_iter().filter(|error| error.code == Code::Expectation);
        unmet.map(|error| self.diagnostic(&error, Level::Error)).collect()
    }
}
