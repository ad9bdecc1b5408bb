//! Tries the editor's edits on a folder of real files: `cargo run --release --example corpus FOLDER`.
//!
//! In each section that `mlir-opt` accepts, formatting must settle and keep the IR, and so must renaming the values.
//! Code actions are tried too, and why they were refused is counted.

use std::collections::BTreeMap;
use std::io::{Seek, Write};
use std::path::Path;
use std::process::{Command, ExitCode};

use mlir_analysis::{Document, Host, Options, Span, Text, apply};
use mlir_syntax::{Kind, tokens};

const SPLIT: &str = "// -----\n";
const SAMPLES_IN_A_SECTION: usize = 4;

/// The generic form of each section; empty where it fails.
fn reference(sections: &[String]) -> Vec<String> {
    let mut input = tempfile::tempfile().unwrap();
    input.write_all(sections.join(SPLIT).as_bytes()).and_then(|()| input.rewind()).unwrap();
    let flags = ["--split-input-file", "--allow-unregistered-dialect", "--mlir-print-op-generic"];
    let output = Command::new("mlir-opt-22").args(flags).stdin(input).output().expect("mlir-opt-22");
    String::from_utf8_lossy(&output.stdout).split(SPLIT).map(str::to_owned).collect()
}

fn source(document: &Document) -> String {
    document.text().slice(document.text().span()).into_owned()
}

/// Some offsets of values' names, spread over the text.
fn samples(text: &str) -> Vec<u32> {
    let all: Vec<u32> = tokens(text).filter(|token| token.kind == Kind::Value).map(|token| token.start).collect();
    all.iter().copied().step_by(all.len() / SAMPLES_IN_A_SECTION + 1).collect()
}

/// Every value in turn.
fn renamed(mut document: Document, counts: &mut BTreeMap<String, usize>) -> String {
    for number in 0..200 {
        let text = source(&document);
        let Some(name) = tokens(&text).find(|token| token.kind == Kind::Value && !token.text.starts_with("%new_"))
        else {
            break;
        };
        let Ok(edits) = document.rename(name.start + 1, &format!("new_{number}")) else { break };
        document = document.edited(&edits);
        *counts.entry("values renamed".into()).or_default() += 1;
    }
    source(&document)
}

fn try_actions(document: &Document, counts: &mut BTreeMap<String, usize>) {
    let text = document.text();
    let lines = |offset| Span::new(text.line_start(text.line_of(offset)), text.line_start(text.line_of(offset) + 3));
    let offsets = samples(&source(document));
    for span in offsets.iter().map(|&offset| lines(offset)).chain(offsets.first().map(|&offset| Span::empty(offset))) {
        for action in document.actions(span).into_iter().filter(|action| action.disabled.is_none()) {
            let outcome =
                document.resolve_action(span, &action.id).map_or_else(|refusal| refusal.0, |_| "made an edit".into());
            *counts
                .entry(format!("{}: {}", action.kind, outcome.chars().take(110).collect::<String>()))
                .or_default() += 1;
        }
    }
}

fn main() -> ExitCode {
    let folder = std::env::args().nth(1).expect("a folder");
    let analysis = Host::new(Options { allow_unregistered: true, ..Options::default() }).snapshot();
    let (mut counts, mut failures) = (BTreeMap::new(), 0);
    for path in analysis.ir_files(Path::new(&folder)).map(Result::unwrap) {
        let text = mlir_analysis::read_text(&path).unwrap();
        let open = |text: &str| analysis.detached(&path, Text::new(text));
        let format = |text: &str| apply(text, 0, &open(text).format((0..text.len()).into()));
        let sections: Vec<String> = text.slice(text.span()).split(SPLIT).map(str::to_owned).collect();
        let formatted: Vec<String> = sections.iter().map(|section| format(section)).collect();
        let new_names: Vec<String> = sections.iter().map(|section| renamed(open(section), &mut counts)).collect();
        let [expected, after_format, after_rename] =
            [&sections, &formatted, &new_names].map(|sections| reference(sections));
        for (index, section) in sections.iter().enumerate() {
            let is_valid = expected.len() == sections.len() && !expected[index].is_empty();
            let checks = [
                ("formatting does not settle", format(&formatted[index]) == formatted[index]),
                ("formatting changes the IR", !is_valid || after_format.get(index) == expected.get(index)),
                ("renaming changes the IR", !is_valid || after_rename.get(index) == expected.get(index)),
            ];
            for (fault, _) in checks.into_iter().filter(|(_, holds)| !holds) {
                println!("{}, section {index}: {fault}", path.display());
                failures += 1;
            }
            *counts.entry(if is_valid { "valid sections" } else { "other sections" }.into()).or_default() += 1;
            try_actions(&open(section), &mut counts);
        }
    }
    counts.iter().for_each(|(what, count)| println!("{count:8} {what}"));
    ExitCode::from(u8::from(failures > 0))
}
