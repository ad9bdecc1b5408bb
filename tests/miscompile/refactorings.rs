//! Code actions on random selections keep what a program prints, all its comments, and the text that they are not about.
//!
//! `REFACTORING_SELECTIONS` says how many to try.

use std::collections::BTreeMap;
use std::path::Path;

use mlir_analysis::{Document, Host, Options, Span, Text, TextEdit, apply};
use mlir_core::Module;
use mlir_core::verify::Dominance;
use mlir_dialects::Builtins;
use mlir_syntax::{Kind, ModuleText, PrintOptions, tokens};
use rand::prelude::*;

const SELECTIONS_IN_A_MODULE: u64 = 50;
/// These may change only the selected lines, and elsewhere the names of values and blocks.
const LOCAL: [&str; 3] = ["refactor.rewrite.canonicalize", "refactor.rewrite.form", "refactor.rewrite.names"];

/// Laid out, with numbered comments above some lines and after others, locations, and numbered values.
fn annotated(host: &Host, seed: u64, random: &mut SmallRng) -> String {
    let plain = crate::programs::module(2 * seed..2 * seed + 2).replace("%v", "%");
    let text = apply(
        &plain,
        0,
        &host.snapshot().detached(Path::new("a.mlir"), Text::new(&*plain)).format((0..plain.len()).into()),
    );
    let annotate = |(number, line): (usize, &str)| match random.random_range(0..10) {
        0 => format!("{line}  // after {number} é\n"),
        1 => format!("// above {number}\n{line}\n"),
        2 if line.contains("= arith.") => format!("{line} loc(\"a.py\":{number}:1)\n"),
        _ => format!("{line}\n"),
    };
    text.lines().enumerate().map(annotate).collect()
}

fn selection(text: &Text, random: &mut SmallRng) -> Span {
    let line = random.random_range(0..text.line_of(text.len()));
    let source = text.slice(text.line_span(line));
    match source.find(['@', '<']).filter(|_| random.random_bool(0.5)) {
        Some(column) => Span::empty(text.line_start(line) + column as u32),
        None => Span::new(text.line_start(line), text.line_start(line + random.random_range(0..12))),
    }
}

fn without_names(text: &str) -> String {
    let is_name =
        |token: &mlir_syntax::Token| matches!(token.kind, Kind::Value | Kind::Block) || token.text.starts_with('#');
    apply(text, 0, &tokens(text).filter(is_name).map(|token| TextEdit::new(token.span(), "")).collect::<Vec<_>>())
}

fn check_text(document: &Document, span: Span, kind: &str, edits: &[TextEdit]) -> String {
    let old = document.text().slice(document.text().span());
    let new = apply(&old, 0, edits);
    let lost = tokens(&old).find(|token| token.kind == Kind::Comment && !new.contains(token.text));
    assert!(lost.is_none(), "{kind} on {span:?} lost {lost:?} in\n{old}");
    // A label belongs to the op below it, and an op that begins in the selection may end after it.
    let is_near = |edit: &&TextEdit| span.start <= edit.span.end + 200 && edit.span.start <= span.end + 200;
    for edit in edits.iter().filter(|edit| LOCAL.contains(&kind) && !span.is_empty() && !is_near(edit)) {
        assert_eq!(without_names(&edit.text), without_names(&old[edit.span.range()]), "{kind} on {span:?} in\n{old}");
    }
    new
}

/// Applies one action after another, and counts for each kind how many were tried and how many made an edit.
fn refactor(seed: u64, counts: &mut BTreeMap<&'static str, (usize, usize)>) -> [String; 2] {
    let (host, mut random) =
        (Host::new(Options { builtin_only: true, ..Options::default() }), SmallRng::seed_from_u64(seed));
    let (original, analysis) = (annotated(&host, seed, &mut random), host.snapshot());
    let mut text = original.clone();
    for _ in 0..SELECTIONS_IN_A_MODULE {
        let document = analysis.detached(Path::new("a.mlir"), Text::new(&*text));
        let span = selection(document.text(), &mut random);
        let actions = document.actions(span);
        let offered =
            actions.iter().filter(|action| action.disabled.is_none() && action.kind != "refactor.rewrite.elide");
        let Some(action) =
            offered.min_by_key(|action| (counts.get(action.kind).map(|(tried, _)| tried / 20), random.random::<u8>()))
        else {
            continue;
        };
        let (tried, made) = counts.entry(action.kind).or_default();
        *tried += 1;
        match document.resolve_action(span, &action.id) {
            Ok(outcome) => (*made, text) = (*made + 1, check_text(&document, span, action.kind, &outcome.edits)),
            Err(refusal) if refusal.0 != "it changes nothing" => println!("{}: {}", action.title, refusal.0),
            Err(_) => {}
        }
    }
    [original, text]
}

/// An edit of a branch may leave a block unreachable, which is valid, but which MLIR does not lower.
fn reachable_part(text: &str) -> String {
    let read_by_mlir = crate::pipe("mlir-opt-22", &["--mlir-print-op-generic"], text);
    let (mut module, mut dominance) = (Module::parse(&read_by_mlir, &Builtins).unwrap(), Dominance::default());
    let mut dead = Vec::new();
    module.ir.op(module.root).walk(&mut |op| {
        let blocks = op.regions().flat_map(|region| region.blocks());
        dead.extend(blocks.filter(|&block| !dominance.is_reachable(block)).map(|block| block.id));
    });
    dead.into_iter().for_each(|block| module.ir.erase_block(block));
    module.print(PrintOptions { generic: true, ..PrintOptions::default() })
}

#[test]
#[ignore = "needs LLVM 22"]
fn programs_print_the_same_after_code_actions() {
    let (selections, mut counts) =
        (std::env::var("REFACTORING_SELECTIONS").map_or(1000, |count| count.parse().unwrap()), BTreeMap::new());
    for seed in 0..selections / SELECTIONS_IN_A_MODULE {
        let [original, refactored] = refactor(seed, &mut counts);
        assert_eq!(
            crate::execute(&original),
            crate::execute(&reachable_part(&refactored)),
            "seed {seed}:\n{refactored}"
        );
    }
    counts.iter().for_each(|(kind, (tried, made))| println!("{kind}: {made} of {tried} made an edit"));
    assert!(counts.values().map(|(_, made)| *made as u64).sum::<u64>() > selections / 3);
}
