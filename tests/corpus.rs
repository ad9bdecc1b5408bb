//! Tries the editor's edits on a folder of real files: `cargo run --release --example corpus FOLDER`.
//!
//! In each section that `mlir-opt` accepts, formatting must settle and keep the IR, and so must renaming the values.
//! Code actions are tried too, and why they were refused is counted.

use std::collections::BTreeMap;
use std::io::{Seek, Write};
use std::path::Path;
use std::process::{Command, ExitCode};

use mlir_ide::{Document, apply};
use mlir_syntax::{Kind, tokens};
use mlir_workspace::{Host, Options, Span, Text, Workspace};

const SPLIT: &str = "// -----\n";
const SAMPLES_IN_A_SECTION: usize = 4;
const RENAMES_IN_A_SECTION: usize = 200;
/// Refusals that differ only after this many characters are counted as one.
const REFUSAL_LENGTH: usize = 110;

#[derive(Default)]
struct Tally {
    counts: BTreeMap<String, usize>,
    has_faults: bool,
}

impl Tally {
    fn count(&mut self, what: impl Into<String>) {
        *self.counts.entry(what.into()).or_default() += 1;
    }

    fn fault(&mut self, path: &Path, section: usize, fault: &str) {
        println!("{}, section {section}: {fault}", path.display());
        self.has_faults = true;
    }
}

/// The generic form of each section, by `mlir-opt`; empty where it fails.
fn generic_forms(sections: &[String]) -> Vec<String> {
    let mut input = tempfile::tempfile().unwrap();
    input.write_all(sections.join(SPLIT).as_bytes()).unwrap();
    input.rewind().unwrap();
    let flags = ["--split-input-file", "--allow-unregistered-dialect", "--mlir-print-op-generic"];
    let output = Command::new("timeout").args(["120", "mlir-opt-22"]).args(flags).stdin(input).output().unwrap();
    assert_ne!(output.status.code(), Some(127), "mlir-opt-22 is not installed");
    String::from_utf8_lossy(&output.stdout).split(SPLIT).map(str::to_owned).collect()
}

fn source(document: &Document) -> String {
    document.text().slice(document.text().span()).into_owned()
}

fn formatted(document: &Document) -> String {
    apply(&source(document), 0, &document.format(document.text().span()))
}

/// Renames each value in turn.
fn renamed(mut document: Document, tally: &mut Tally) -> String {
    for number in 0..RENAMES_IN_A_SECTION {
        let text = source(&document);
        let old_name = tokens(&text).find(|token| token.kind == Kind::Value && !token.text.starts_with("%new_"));
        let Some(old_name) = old_name else { break };
        let Ok(edits) = document.rename(old_name.start + 1, &format!("new_{number}")) else { break };
        document = document.edited(&edits);
        tally.count("values renamed");
    }
    source(&document)
}

/// Three lines from each of some values that are spread over the text, and a cursor on the first.
fn sample_selections(document: &Document) -> Vec<Span> {
    let source = source(document);
    let values: Vec<u32> = tokens(&source).filter(|token| token.kind == Kind::Value).map(|token| token.start).collect();
    let text = document.text();
    let three_lines = |&offset: &u32| {
        let line = text.line_of(offset);
        Span::new(text.line_start(line), text.line_start(line + 3))
    };
    let mut selections: Vec<Span> =
        values.iter().step_by(values.len() / SAMPLES_IN_A_SECTION + 1).map(three_lines).collect();
    selections.extend(values.first().map(|&offset| Span::empty(offset)));
    selections
}

fn try_actions(document: &Document, tally: &mut Tally) {
    for span in sample_selections(document) {
        for action in document.actions(span).into_iter().filter(|action| action.disabled.is_none()) {
            let outcome: String = match document.resolve_action(span, &action.id) {
                Ok(_) => "made an edit".to_owned(),
                Err(refusal) => refusal.0.chars().take(REFUSAL_LENGTH).collect(),
            };
            tally.count(format!("{}: {outcome}", action.kind));
        }
    }
}

fn check_file(workspace: &Workspace, path: &Path, tally: &mut Tally) {
    let text = mlir_workspace::read_text(path).unwrap();
    let open = |text: &str| Document::detached(workspace, path, Text::new(text));
    let sections: Vec<String> = text.slice(text.span()).split(SPLIT).map(str::to_owned).collect();
    let formatted_sections: Vec<String> = sections.iter().map(|section| formatted(&open(section))).collect();
    let renamed_sections: Vec<String> = sections.iter().map(|section| renamed(open(section), tally)).collect();

    let expected = generic_forms(&sections);
    let after_formatting = generic_forms(&formatted_sections);
    let after_renaming = generic_forms(&renamed_sections);
    // Otherwise `mlir-opt` crashed, and its outputs cannot be matched with the sections.
    let has_every_section = expected.len() == sections.len();
    for (index, section) in sections.iter().enumerate() {
        if formatted(&open(&formatted_sections[index])) != formatted_sections[index] {
            tally.fault(path, index, "formatting does not settle");
        }
        if has_every_section && !expected[index].is_empty() {
            tally.count("valid sections");
            if after_formatting.get(index) != expected.get(index) {
                tally.fault(path, index, "formatting changes the IR");
            }
            if after_renaming.get(index) != expected.get(index) {
                tally.fault(path, index, "renaming changes the IR");
            }
        } else {
            tally.count("other sections");
        }
        try_actions(&open(section), tally);
    }
}

fn main() -> ExitCode {
    let folder = std::env::args().nth(1).expect("a folder");
    let workspace = Host::new(Options { allow_unregistered: true, ..Options::default() }).snapshot();
    let mut tally = Tally::default();
    for path in workspace.ir_files(Path::new(&folder)) {
        check_file(&workspace, &path.unwrap(), &mut tally);
    }
    for (what, count) in &tally.counts {
        println!("{count:8} {what}");
    }
    if tally.has_faults { ExitCode::FAILURE } else { ExitCode::SUCCESS }
}
