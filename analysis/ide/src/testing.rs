//! What the tests are fed to: short texts in which `$0` marks the cursor, or two of them a selection.

use std::path::Path;

use expect_test::Expect;

use crate::{Document, apply};
use mlir_workspace::{Host, Options, Span, Text};

pub const PATH: &str = "/nowhere/test.mlir";

/// Without the indentation that all its lines share.
pub fn dedent(text: &str) -> String {
    let lines = || text.strip_prefix('\n').unwrap_or(text).trim_end().split_inclusive('\n');
    let indent = lines().filter(|line| !line.trim().is_empty()).map(|line| line.len() - line.trim_start().len()).min();
    lines()
        .map(|line| line.get(indent.unwrap_or(0)..).filter(|rest| !rest.is_empty()).unwrap_or("\n"))
        .collect::<String>()
        + "\n"
}

pub fn host() -> Host {
    Host::new(Options { builtin_only: true, ..Options::default() })
}

pub fn with_document<T>(marked: &str, test: impl FnOnce(&Document, Span) -> T) -> T {
    let marked = dedent(marked);
    let (start, text) = (marked.find("$0").unwrap_or(0), marked.replacen("$0", "", 1));
    let span = Span::from(start..text.find("$0").unwrap_or(start));
    let mut host = host();
    host.open(Path::new(PATH), Text::new(text.replace("$0", "")));
    test(&Document::of_file(&host.snapshot(), Path::new(PATH)), span)
}

pub fn edited(document: &Document, edits: &[crate::TextEdit]) -> String {
    apply(&document.slice(document.text().span()), 0, edits)
}

/// The text after the action whose title begins so, or why there is none.
#[track_caller]
pub fn check_action(title: &str, marked: &str, expected: Expect) {
    expected.assert_eq(&with_document(marked, |document, span| {
        let Some(action) = document.actions(span).into_iter().find(|action| action.title.starts_with(title)) else {
            return "not offered".to_owned();
        };
        match (action.disabled, document.resolve_action(span, &action.id)) {
            (Some(reason), _) => format!("disabled: {}", reason.0),
            (None, Err(reason)) => format!("refused: {}", reason.0),
            (None, Ok(outcome)) => outcome.new_file.unwrap_or_else(|| edited(document, &outcome.edits)),
        }
    }));
}

/// Each diagnostic as `line: the text at fault: code: message`.
pub fn diagnostics(document: &Document) -> String {
    let all =
        document.diagnostics(&|_| None).into_iter().chain(document.lints(mlir_workspace::Level::Warning, &|_| None));
    let line = |own: mlir_workspace::Diagnostic| {
        format!(
            "{}: {}: {}: {}\n",
            document.text().line_of(own.span.start) + 1,
            document.slice(own.span),
            own.code.name(),
            own.message
        )
    };
    all.map(line).collect()
}
