//! What is reported of a file: its errors, less those that comments expect or allow, at their configured severities.

use std::path::PathBuf;

use mlir_core::Code;
use mlir_core::def::{Dialect, dialect_of};
use mlir_syntax::{MarkKind, Span};
use mlir_workspace::{Diagnostic, Level, Place, Position, caveat};

use crate::Document;
use mlir_tools::lit::{self, Expectation};

/// An expectation this many lines from its diagnostic is still found.
const EXPECTATION_REACH: u32 = 100;
const ALLOW: &str = "// mlir-analyzer: allow(";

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
        let set = level(Code::Definition).or_else(|| self.config().severity(Code::Definition));
        let incomplete = self.incomplete_dialects().into_iter().filter_map(|warning| warning.at_level(set));
        let mut reported = self.reported(self.errors(), level);
        if !reported.is_empty() && self.flags.is_run_whole && self.parse.sections.len() > 1 && self.is_valid_whole() {
            reported.clear();
        }
        reported.into_iter().chain(incomplete).collect()
    }

    /// A warning at the first use of each dialect that lacks an include.
    fn incomplete_dialects(&self) -> Vec<Diagnostic> {
        let warning = |dialect: &Dialect| {
            let message = caveat(dialect)?;
            Some(Diagnostic::of_definition(Level::Warning, self.first_use_of(dialect)?, message))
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
            None => self.parse.dialects().filter_map(|dialect| caveat(dialect)).min(),
        }
    }

    pub(crate) fn level(&self, code: Code) -> Level {
        self.config().severity(code).unwrap_or(Level::default_for(code))
    }

    pub(crate) fn reported(
        &self,
        errors: &[mlir_syntax::Diagnostic],
        level: &dyn Fn(Code) -> Option<Level>,
    ) -> Vec<Diagnostic> {
        let lines: Vec<u32> = errors.iter().map(|error| self.text().line_of(error.span.start)).collect();
        let expectations = self.expectations_near(&lines);
        // With very many errors, one search of the text is quicker than a look at each.
        let may_allow = errors.len() as u32 <= self.text().len() / 4096 || self.text().contains(ALLOW);
        let report = |(error, &line): (&mlir_syntax::Diagnostic, &u32)| {
            let level = level(error.code).unwrap_or_else(|| self.level(error.code));
            let silenced = level == Level::Allow
                || lit::is_expected(&expectations, line, error)
                || (may_allow && self.is_allowed_on(line, error.code));
            (!silenced).then(|| self.diagnostic(error, level))
        };
        errors.iter().zip(&lines).filter_map(report).collect()
    }

    fn diagnostic(&self, error: &mlir_syntax::Diagnostic, level: Level) -> Diagnostic {
        let notes = error.notes.iter().map(|(span, message)| (self.place(*span), message.clone()));
        let origin = error.location.as_ref().and_then(|location| self.place_of(location));
        let notes = notes.chain(origin.map(|place| (place, "the op comes from here".to_owned()))).collect();
        Diagnostic { code: error.code, level, span: error.span, message: error.message.clone(), notes }
    }

    /// Sorted by the line that they are about. The lines are in order, and long ones are not searched.
    pub(crate) fn expectations_near(&self, lines: &[u32]) -> Vec<Expectation> {
        let (mut all, mut searched) = (Vec::new(), 0);
        for run in lines.chunk_by(|a, b| b - a <= 2 * EXPECTATION_REACH) {
            let (first, last) =
                (run[0].saturating_sub(EXPECTATION_REACH).max(searched), run[run.len() - 1] + EXPECTATION_REACH);
            self.search_expectations(first..last, &mut all);
            searched = last;
        }
        all.sort_by_key(|expectation| expectation.line);
        all
    }

    fn search_expectations(&self, lines: std::ops::Range<u32>, all: &mut Vec<Expectation>) {
        const LONGEST_LINE: u32 = 1 << 14;
        let (count, bytes) =
            (lines.end - lines.start, self.text().line_start(lines.end) - self.text().line_start(lines.start));
        if bytes <= LONGEST_LINE + 512 * count {
            all.extend(Expectation::all_on(self.text(), lines));
        } else if count > 1 {
            self.search_expectations(lines.start..lines.start + count / 2, all);
            self.search_expectations(lines.start + count / 2..lines.end, all);
        }
    }

    /// Whether `// mlir-analyzer: allow(code, …)` ends the line, or stands alone on the line above.
    fn is_allowed_on(&self, line: u32, code: Code) -> bool {
        let allows = |line: u32, alone: bool| {
            let span = self.text().line_span(line);
            let tail = self.slice(Span::new(self.boundary(span.end.saturating_sub(300).max(span.start)), span.end));
            // A quote after it would end a string that it is in.
            let (before, list) = tail.split_once(ALLOW).filter(|(_, rest)| rest.matches('"').count() % 2 == 0)?;
            Some(
                (!alone || before.trim().is_empty())
                    && list.split(')').next()?.split(',').any(|name| name.trim() == code.name()),
            )
        };
        allows(line, false) == Some(true) || line.checked_sub(1).and_then(|above| allows(above, true)) == Some(true)
    }

    /// For `--verify-diagnostics`: an error for each expectation that no diagnostic of ours meets.
    pub fn unmet_expectations(&self) -> Vec<Diagnostic> {
        let unmet = lit::against_expectations(self.text(), self.errors())
            .into_iter()
            .filter(|error| error.code == Code::Expectation);
        unmet.map(|error| self.diagnostic(&error, Level::Error)).collect()
    }
}
