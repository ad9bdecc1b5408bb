//! What the tests are fed to: short texts in which `$0` marks the cursor, or two of them a selection.

use std::path::Path;

use expect_test::Expect;
use mlir_workspace::{Diagnostic, Host, Level, Options, Span, Text};

use crate::{Document, apply};

pub const PATH: &str = "/nowhere/test.mlir";

/// Without the indentation that all its lines share.
pub fn dedent(text: &str) -> String {
    let text = text.strip_prefix('\n').unwrap_or(text).trim_end();
    let filled_lines = text.lines().filter(|line| !line.trim().is_empty());
    let indent = filled_lines.map(|line| line.len() - line.trim_start().len()).min().unwrap_or(0);

    let mut dedented = String::new();
    for line in text.split_inclusive('\n') {
        dedented += line.get(indent..).filter(|rest| !rest.is_empty()).unwrap_or("\n");
    }
    dedented + "\n"
}

pub fn host() -> Host {
    Host::new(Options { builtin_only: true, ..Options::default() })
}

pub fn with_document<T>(marked: &str, test: impl FnOnce(&Document, Span) -> T) -> T {
    let marked = dedent(marked);
    let start = marked.find("$0").unwrap_or(0);
    let text = marked.replacen("$0", "", 1);
    let end = text.find("$0").unwrap_or(start);

    let mut host = host();
    host.open(Path::new(PATH), Text::new(text.replace("$0", "")));
    test(&Document::of_file(&host.snapshot(), Path::new(PATH)), Span::from(start..end))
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
    let mut all = document.diagnostics(&|_| None);
    all.extend(document.lints(Level::Warning, &|_| None));
    let describe = |diagnostic: Diagnostic| {
        let line = document.text().line_of(diagnostic.span.start) + 1;
        let at_fault = document.slice(diagnostic.span);
        format!("{line}: {at_fault}: {}: {}\n", diagnostic.code.name(), diagnostic.message)
    };
    all.into_iter().map(describe).collect()
}
