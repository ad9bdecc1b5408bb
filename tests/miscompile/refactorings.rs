//! Applies code actions to random selections, and checks that they keep all comments and unrelated text.

use std::collections::BTreeMap;
use std::path::Path;

use mlir_ide::{Action, Document, TextEdit, apply};
use mlir_syntax::{Kind, Token, tokens};
use mlir_workspace::{Span, Text, Workspace};
use rand::prelude::*;

/// These may change only the selected lines, and elsewhere the names of values and blocks.
const LOCAL: [&str; 3] = ["refactor.rewrite.canonicalize", "refactor.rewrite.form", "refactor.rewrite.names"];
/// A label belongs to the op below it, and an op that begins in the selection may end after it.
const BYTES_AROUND_A_SELECTION: u32 = 200;

#[derive(Default)]
pub struct Count {
    pub tried: usize,
    pub made_an_edit: usize,
}

/// By the kind of action.
pub type Counts = BTreeMap<&'static str, Count>;

fn open<'a>(workspace: &'a Workspace, text: &str) -> Document<'a> {
    Document::detached(workspace, Path::new("a.mlir"), Text::new(text))
}

/// Applies one action after another. The error is about an edit that spoils the text.
pub fn refactor(program: &str, seed: u64, selections: usize, counts: &mut Counts) -> Result<String, String> {
    let host = crate::changes::host();
    let workspace = host.snapshot();
    let mut random = SmallRng::seed_from_u64(seed);
    let mut text = annotated(&workspace, program, &mut random);
    let mut tried = Vec::new();
    for _ in 0..selections {
        let document = open(&workspace, &text);
        let span = selection(document.text(), &mut random);
        let Some(action) = least_tried(document.actions(span), &tried, &mut random) else { continue };
        tried.push(action.kind);
        let count = counts.entry(action.kind).or_default();
        count.tried += 1;
        match document.resolve_action(span, &action.id) {
            Ok(outcome) => {
                count.made_an_edit += 1;
                text = checked_edit(&text, span, action.kind, &outcome.edits)
                    .map_err(|fault| format!("{} on {span:?} {fault} in\n{text}", action.kind))?;
            }
            Err(refusal) if refusal.0 == "it changes nothing" => {}
            Err(refusal) => println!("seed {seed}: {}: {}", action.title, refusal.0),
        }
    }
    Ok(text)
}

/// Laid out, with numbered comments above some lines and after others, locations, and numbered values.
fn annotated(workspace: &Workspace, program: &str, random: &mut SmallRng) -> String {
    let plain = program.replace("%v", "%");
    let formatted = apply(&plain, 0, &open(workspace, &plain).format((0..plain.len()).into()));
    let annotate = |(number, line): (usize, &str)| match random.random_range(0..10) {
        0 => format!("{line}  // after {number} é\n"),
        1 => format!("// above {number}\n{line}\n"),
        2 if line.contains("= arith.") => format!("{line} loc(\"a.py\":{number}:1)\n"),
        _ => format!("{line}\n"),
    };
    formatted.lines().enumerate().map(annotate).collect()
}

/// Some lines, or a cursor on a symbol or a type. Calls of private functions are few, and so are sought out.
fn selection(text: &Text, random: &mut SmallRng) -> Span {
    let source = |line: u32| text.slice(text.line_span(line));
    let lines = 0..text.line_of(text.len());
    let names_callee = |&line: &u32| source(line).contains("@f") || source(line).contains("@scratch");
    let line = match lines.clone().filter(names_callee).choose(random) {
        Some(line) if random.random_bool(0.25) => line,
        _ => random.random_range(lines),
    };
    match source(line).find(['@', '<']) {
        Some(column) if random.random_bool(0.5) => Span::empty(text.line_start(line) + column as u32),
        _ => Span::new(text.line_start(line), text.line_start(line + random.random_range(0..12))),
    }
}

/// An enabled action that keeps the program's meaning. Those that move or rewrite ops come up three times as often.
fn least_tried(mut actions: Vec<Action>, tried: &[&str], random: &mut SmallRng) -> Option<Action> {
    // The second respells the file for a version that the judge is not.
    let unjudged = ["refactor.rewrite.elide", "refactor.rewrite.migrate"];
    actions.retain(|action| action.disabled.is_none() && !unjudged.contains(&action.kind));
    actions.shuffle(random);
    actions.into_iter().min_by_key(|action| {
        let rewrites_ops = matches!(
            action.kind,
            "refactor.inline" | "refactor.inline.all" | "refactor.extract.function" | "refactor.rewrite.canonicalize"
        );
        let next_try = 1 + tried.iter().filter(|kind| **kind == action.kind).count();
        if rewrites_ops { next_try } else { 3 * next_try }
    })
}

fn without_names(text: &str) -> String {
    let is_name = |token: &Token| matches!(token.kind, Kind::Value | Kind::Block) || token.text.starts_with('#');
    let deletions: Vec<TextEdit> = tokens(text).filter(is_name).map(|token| TextEdit::new(token.span(), "")).collect();
    apply(text, 0, &deletions)
}

fn checked_edit(old: &str, selection: Span, kind: &str, edits: &[TextEdit]) -> Result<String, String> {
    let new = apply(old, 0, edits);
    if let Some(lost) = tokens(old).find(|token| token.kind == Kind::Comment && !new.contains(token.text)) {
        return Err(format!("lost {:?}", lost.text));
    }
    if LOCAL.contains(&kind) && !selection.is_empty() {
        for edit in edits {
            let is_near = selection.start <= edit.span.end + BYTES_AROUND_A_SELECTION
                && edit.span.start <= selection.end + BYTES_AROUND_A_SELECTION;
            let replaced = &old[edit.span.range()];
            if !is_near && without_names(&edit.text) != without_names(replaced) {
                return Err(format!("changed {replaced:?}, far from it, to {:?}", edit.text));
            }
        }
    }
    Ok(new)
}
