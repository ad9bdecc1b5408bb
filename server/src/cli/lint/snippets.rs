//! `--format text`: each diagnostic with the source that it is about.

use std::path::Path;

use annotate_snippets::{AnnotationKind, Group, Origin, Renderer, Snippet};
use mlir_ide::Replacement;
use mlir_workspace::{Diagnostic, Level, Position, Span, Text};

use super::report::{Report, Spot};
use crate::files::display_name;

/// A longer line is not shown.
const LONGEST_LINE: u32 = 2000;

/// The file that a diagnostic is in.
pub(super) struct Source<'a> {
    pub path: &'a Path,
    pub text: &'a Text,
    pub may_be_quoted: bool,
}

/// `notes` has the spot of each of the diagnostic's.
pub(super) fn render(source: &Source, diagnostic: &Diagnostic, notes: &[(Spot, String)]) -> String {
    let level = match diagnostic.level {
        Level::Error => annotate_snippets::Level::ERROR,
        _ => annotate_snippets::Level::WARNING,
    };
    let title = level.primary_title(&diagnostic.message).id(diagnostic.code.name());
    let mut groups = vec![with_source(Group::with_title(title), source, diagnostic.span)];
    for ((place, message), (spot, _)) in diagnostic.notes.iter().zip(notes) {
        let group = Group::with_title(annotate_snippets::Level::NOTE.primary_title(message));
        groups.push(match place.at {
            Position::Span(span) if place.path == source.path => with_source(group, source, span),
            _ => group.element(origin(&spot.path, spot.start.line, spot.start.column)),
        });
    }
    Renderer::styled().render(&groups) + "\n\n"
}

fn origin(path: &Path, line: u32, column: u32) -> Origin<'_> {
    Origin::path(display_name(path)).line(line as usize).char_column(column as usize)
}

fn with_source<'a>(group: Group<'a>, source: &Source<'a>, span: Span) -> Group<'a> {
    let Source { path, text, may_be_quoted } = *source;
    let line = text.line_of(span.start);
    let shown = text.line_span(line);
    if !may_be_quoted || shown.len() > LONGEST_LINE {
        let (line, column) = text.line_and_column(span.start);
        return group.element(origin(path, line, column));
    }
    let within_line = |offset: u32| (offset.min(shown.end) - shown.start) as usize;
    let marked = within_line(span.start)..within_line(span.end);
    let snippet = Snippet::source(text.slice(shown)).line_start(line as usize + 1).path(display_name(path));
    group.element(snippet.annotation(AnnotationKind::Primary.span(marked)))
}

/// A line for each change that `--fix` made.
pub(super) fn fixes(report: &Report) -> String {
    let mut lines = String::new();
    for (path, fix) in &report.fixes {
        let name = display_name(path);
        let code = fix.code.name();
        for Replacement { line, old, new } in &fix.replacements {
            lines += &format!("{name}:{line}: fixed {code}: '{old}' is now '{new}'\n");
        }
    }
    lines
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn summary(report: &Report) -> String {
    let mut summary = counted(report.count(Level::Error), "error");
    let warnings = report.count(Level::Warning);
    if warnings > 0 {
        summary += &format!(", {}", counted(warnings, "warning"));
    }
    if !report.fixes.is_empty() {
        summary += &format!(", {} fixed", report.fixes.len());
    }
    summary += &format!(" in {} ({}", counted(report.files, "file"), counted(report.ops.all, "op"));
    if report.ops.opaque > 0 {
        summary += &format!(", {} of them not checked", report.ops.opaque);
    }
    summary += ")";
    if report.excluded > 0 {
        summary += &format!("; {} excluded", counted(report.excluded, "file"));
    }
    summary
}

pub(super) fn report(report: &Report) -> String {
    let snippets: String = report.findings.iter().map(|finding| finding.snippet.as_str()).collect();
    format!("{}{snippets}{}\n", fixes(report), summary(report))
}
