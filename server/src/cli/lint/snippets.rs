//! `--format text`: each diagnostic with the source that it is about.

use std::path::Path;

use annotate_snippets::{AnnotationKind, Group, Origin, Renderer, Snippet};
use mlir_analysis::{Diagnostic, Level, Position, Span, Text};

use super::{Report, Spot};
use crate::files::display_name;

/// A longer line is not shown.
const LONGEST_LINE: u32 = 2000;

/// `notes` has the spot of each of the diagnostic's.
pub(super) fn render(path: &Path, text: &Text, diagnostic: &Diagnostic, notes: &[(Spot, String)]) -> String {
    let level = if diagnostic.level == Level::Error {
        annotate_snippets::Level::ERROR
    } else {
        annotate_snippets::Level::WARNING
    };
    let title = level.primary_title(&diagnostic.message).id(diagnostic.code.name());
    let mut groups = vec![with_source(Group::with_title(title), path, text, diagnostic.span)];
    for ((place, message), (spot, _)) in diagnostic.notes.iter().zip(notes) {
        let group = Group::with_title(annotate_snippets::Level::NOTE.primary_title(message));
        groups.push(match place.at {
            Position::Span(span) if place.path == path => with_source(group, path, text, span),
            _ => group.element(origin(&spot.path, spot.start)),
        });
    }
    Renderer::styled().render(&groups) + "\n\n"
}

fn origin(path: &Path, (line, column): (u32, u32)) -> Origin<'_> {
    Origin::path(display_name(path)).line(line as usize).char_column(column as usize)
}

fn with_source<'a>(group: Group<'a>, path: &'a Path, text: &'a Text, span: Span) -> Group<'a> {
    let line = text.line_of(span.start);
    let shown = text.line_span(line);
    if shown.len() > LONGEST_LINE {
        return group.element(origin(path, text.line_and_column(span.start)));
    }
    let marked = Span::new(span.start.min(shown.end), span.end.min(shown.end)).shifted(shown.start.wrapping_neg());
    let snippet = Snippet::source(text.slice(shown)).line_start(line as usize + 1).path(display_name(path));
    group.element(snippet.annotation(AnnotationKind::Primary.span(marked.range())))
}

pub(super) fn report(report: &Report) -> String {
    let counted = |count: usize, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    let mut parts = vec![counted(report.count(Level::Error), "error")];
    parts.extend(Some(report.count(Level::Warning)).filter(|&count| count > 0).map(|count| counted(count, "warning")));
    parts.extend((report.fixed > 0).then(|| format!("{} fixed", report.fixed)));
    let opaque =
        if report.ops.opaque > 0 { format!(", {} of them not checked", report.ops.opaque) } else { String::new() };
    let snippets: String = report.findings.iter().map(|finding| finding.snippet.as_str()).collect();
    format!(
        "{snippets}{} in {} ({}{opaque})\n",
        parts.join(", "),
        counted(report.files, "file"),
        counted(report.ops.all, "op")
    )
}
