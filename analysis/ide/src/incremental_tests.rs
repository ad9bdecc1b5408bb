//! What is remembered between edits changes no result, and saves the work that it should.

use std::path::Path;
use std::sync::Arc;

use mlir_core::{Block, Op, Value};
use mlir_dialects::Builtins;
use mlir_syntax::{Checking, Parse, ParseOptions};
use mlir_workspace::{Span, Text};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use crate::Document;
use crate::testing::PATH;

const PROGRAM: &str = r##"#map = affine_map<(d0) -> (d0 + 1)>
!row = tensor<4xf32>
#l0 = loc("a.py":1:2)
module @outer {
  func.func private @sink(i32)
  func.func @loops(%n: index, %x: i32, %t: !row) -> i32 {
    %c0 = arith.constant 0 : index loc(#l0)
    %c1 = arith.constant 1 : index loc(#l1)
    // é, a comment
    %sum = scf.for %i = %c0 to %n step %c1 iter_args(%acc = %x) -> (i32) {
      %j = affine.apply #map(%i)
      %k = arith.index_cast %j : index to i32
      %more = arith.addi %acc, %k : i32
      func.call @sink(%more) : (i32) -> ()
      scf.yield %more : i32
    }
    scf.for %i = %c0 to %n step %c1 {
      %a = arith.addf %t, %t : !row
      %b = arith.mulf %a, %t : !row
      %c = arith.subf %b, %a : !row
    }
    %r:2 = "robot.pair"(%sum) ({
    ^bb0(%in: i32):
      %twice = arith.addi %in, %in : i32
      "robot.done"(%twice) {why = #robot.cause<a // b>} : (i32) -> ()
    }) : (i32) -> (i32, !robot.arm<3>)
    robot.each %part in %r#1 : !robot.arm<3> {
      %z = arith.muli %r#0, %x : i32
      robot.move %part by %z
    }
    return %r#0 : i32
  }
  func.func @branches(%c: i1, %x: i32) -> i32 {
    cf.cond_br %c, ^left(%x : i32), ^right
  ^left(%y: i32):
    %p = arith.addi %y, %x : i32
    %q = arith.muli %p, %x : i32
    cf.br ^join(%q : i32)
  ^right:
    %s = arith.subi %x, %x : i32
    cf.br ^join(%s : i32)
  ^join(%out: i32):
    return %out : i32
  }
}
#l1 = loc(fused[#l0, "b"])
// -----
func.func @second(%x: f32) -> f32 {
  %y = arith.negf %x : f32
  %z = arith.negf %y : f32
  %v = vector.broadcast %z : f32 to vector<4xf32>
  %m = vector.constant_mask [2] : vector<4xi1>
  %r = vector.mask %m { vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<4xi1> -> f32
  return %z : f32
}
{-# dialect_resources: { builtin: { blob: "0x0100000001" } } #-}
"##;

const PIECES: &[&str] = &[
    "",
    "",
    "}",
    "{",
    "\n",
    "\r\n",
    " ",
    "%x",
    "%new = ",
    "(",
    ")",
    "<",
    ">",
    ",",
    ":",
    "\"",
    "//",
    "// -----\n",
    "^left:",
    "i64",
    "#map",
    "!row",
    "é",
    "  %x = arith.constant 1 : i32\n",
    "scf.if %c {\n",
    "  }\n",
    "!row = i8\n",
    "return\n",
    "loc(#l1)",
    "func.func @sink() {\n",
];

/// Every op with its span, types and attributes, and where each operand and successor is defined.
fn dump(parse: &Parse) -> Vec<String> {
    let place = |op: Op| {
        let spans = parse.spans(op.key());
        if spans.whole.is_empty() { 0 } else { spans.name.start }
    };
    let describe_block = |block: Block| {
        let types: Vec<_> = block.args().types().collect();
        (block.parent().map(place), block.first_op().map(place), types)
    };
    let describe_value = |value: Value| (value.ty(), value.defining_op().map(place), value.block().map(describe_block));

    let view = parse.view();
    let mut lines = Vec::new();
    for section in &parse.sections {
        view.op(parse.root(section)).walk(&mut |op| {
            let standing = op.def().standing;
            let operands: Vec<_> = op.operands().map(describe_value).collect();
            let results: Vec<_> = op.results().types().collect();
            let successors: Vec<_> = op.successors().map(describe_block).collect();
            let block = op.block().map(describe_block);
            let location = parse.location(op.key());
            lines.push(format!(
                "{} {standing:?} {} {operands:?} {results:?} {successors:?} {:?} {block:?} {location:?}",
                op.name(),
                place(op),
                op.attrs()
            ));
        });
    }
    lines
}

#[derive(Clone, Debug)]
struct RandomEdit {
    at: Index,
    deleted_bytes: u32,
    inserted: &'static str,
    is_undone: bool,
}

fn edits() -> impl Strategy<Value = Vec<RandomEdit>> {
    let length = prop_oneof![Just(0), 1..4u32, 1..120u32];
    let parts = (any::<Index>(), length, prop::sample::select(PIECES), prop::bool::weighted(0.4));
    let edit = parts.prop_map(|(at, deleted_bytes, inserted, is_undone)| RandomEdit {
        at,
        deleted_bytes,
        inserted,
        is_undone,
    });
    prop::collection::vec(edit, 1..12)
}

/// About this many bytes from a random place, in whole characters.
fn span_in(text: &Text, at: Index, length: u32) -> Span {
    let start = text.floor_char_boundary(at.index(text.len() as usize + 1) as u32);
    Span::new(start, text.floor_char_boundary(start + length))
}

/// Recovery goes by indentation and line breaks, and segments may end within a line.
fn layouts() -> [String; 3] {
    let flush_left = PROGRAM.lines().flat_map(|line| [line.trim_start(), "\n"]).collect();
    let joined = PROGRAM
        .lines()
        .flat_map(|line| [line, if line.contains("//") || line.ends_with("])") { "\n" } else { " " }])
        .collect::<String>();
    [PROGRAM.to_owned(), flush_left, joined.replace(" // -----", "\n// -----")]
}

fn errors(text: &str, segment_ops: u32) -> Vec<mlir_syntax::Diagnostic> {
    let parse = Parse::new(Text::new(text), &Builtins, ParseOptions { segment_ops, ..ParseOptions::default() });
    parse.check(Checking { dialects: &Builtins, allows_unregistered: &|_| true })
}

#[expect(clippy::disallowed_methods, reason = "the seed is for the test, and no query reads it")]
fn config() -> ProptestConfig {
    let seed = std::env::var("PROPTEST_RNG_SEED").ok().and_then(|seed| seed.parse().ok()).unwrap_or(7);
    ProptestConfig { rng_seed: RngSeed::Fixed(seed), failure_persistence: None, ..ProptestConfig::default() }
}

fn check_against_cold_parses(program: String, edits: Vec<RandomEdit>, segment_ops: u32) -> Result<(), TestCaseError> {
    let checking = Checking { dialects: &Builtins, allows_unregistered: &|_| false };
    let options = ParseOptions { segment_ops, ..ParseOptions::default() };
    let uncut = ParseOptions { segment_ops: u32::MAX, ..ParseOptions::default() };
    let mut text = Text::new(program);
    let mut parse = Parse::new(text.clone(), &Builtins, options);
    for edit in edits {
        let span = span_in(&text, edit.at, edit.deleted_bytes);
        let mut steps = vec![(span, edit.inserted.to_owned())];
        if edit.is_undone {
            let inserted = Span::new(span.start, span.start + edit.inserted.len() as u32);
            steps.push((inserted, text.slice(span).into_owned()));
        }
        for (span, new) in steps {
            let change = text.replace(span, &new);
            parse = parse.after(text.clone(), &[change], &Builtins, options);
            let source = text.slice(text.span());
            let cold = Parse::new(Text::new(&*source), &Builtins, uncut);
            prop_assert_eq!(parse.check(checking), cold.check(checking), "{}", source);
            prop_assert_eq!(dump(&parse), dump(&cold), "{}", source);
        }
    }
    Ok(())
}

/// Any answer will do, but not a panic.
fn ask_each_feature(document: &Document, cursor: u32) {
    document.hover(cursor);
    document.definition(cursor);
    document.occurrences(cursor);
    document.completions(cursor);
    document.signature_help(cursor);
    document.selection_ranges(cursor);
    document.incoming_calls(cursor);
    document.outgoing_calls(cursor);
    _ = document.graphs(cursor);
    _ = document.rename(cursor, "other");
    document.outline();
    document.folds();
    document.links();
    document.highlights(document.text().span());
    document.inlay_hints(document.text().span());
}

fn check_features(edits: Vec<RandomEdit>, cursor: Index, selected_bytes: Index) -> Result<(), TestCaseError> {
    let mut host = crate::testing::host();
    let path = Path::new(PATH);
    host.open(path, Text::new(PROGRAM));
    for edit in edits.into_iter().take(2) {
        let span = span_in(&host.text(path), edit.at, edit.deleted_bytes);
        host.edit(path, span, edit.inserted);
    }
    let workspace = host.snapshot();
    let document = Document::of_file(&workspace, path);
    let text = document.text();
    let selection = span_in(text, cursor, selected_bytes.index(400) as u32);

    ask_each_feature(&document, selection.start);

    for span in [Span::empty(selection.start), selection] {
        for action in document.actions(span) {
            if let Ok(outcome) = document.resolve_action(span, &action.id) {
                prop_assert!(document.edited(&outcome.edits).errors().len() <= document.errors().len());
            }
        }
    }

    let formatted = document.edited(&document.format(text.span()));
    prop_assert_eq!(tokens_of(formatted.text()), tokens_of(text));
    Ok(())
}

fn tokens_of(text: &Text) -> Vec<String> {
    mlir_syntax::tokens(&text.slice(text.span())).map(|token| token.text.to_owned()).collect()
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn any_edits_give_what_a_cold_parse_does(
        edits in edits(),
        segment_ops in 1..5u32,
        program in prop::sample::select(layouts().to_vec()),
    ) {
        check_against_cold_parses(program, edits, segment_ops)?;
    }

    #[test]
    fn no_feature_fails_on_any_text(edits in edits(), (cursor, selected_bytes) in any::<(Index, Index)>()) {
        check_features(edits, cursor, selected_bytes)?;
    }
}

#[test]
fn the_program_is_valid_but_for_its_missing_dialect() {
    for program in layouts() {
        assert_eq!(errors(&program, 1), [], "{program}");
        assert_eq!(errors(&program, u32::MAX), [], "{program}");
    }
}

#[test]
fn broken_ops_within_each_other_read_the_same_however_they_are_cut() {
    let openers = [
        "\"a.b\"() ({",
        "\"scf.for\"(%x) ({^bb0(%i: ",
        "%r = vector.mask %m {a.b",
        "func.func @f(%x: tensor) {",
        "{a.b",
    ];
    let inner = openers.iter().flat_map(|outer| openers.map(|inner| format!("{outer}\n{inner}\n")));
    for start in inner.flat_map(|two| openers.map(|third| format!("{two}{third}\n"))) {
        for end in ["\"scf.yield\"(x>}", "\"scf.yield\"() }) ", "a.c\n} : i1\n}\n}\n}"] {
            let text = format!("{start}{end}");
            assert_eq!(errors(&text, 1), errors(&text, u32::MAX), "{text}");
        }
    }
}

#[test]
fn a_stray_closing_brace_on_any_line_spoils_nothing_else() {
    let body = PROGRAM.find("module").unwrap()..PROGRAM.find("#l1 =").unwrap();
    let ends = PROGRAM.match_indices('\n').map(|(at, _)| at).filter(|at| body.contains(at));
    let spoils = |&at: &usize| errors(&format!("{}}}{}", &PROGRAM[..at], &PROGRAM[at..]), 256).len() > 2;
    let places =
        ends.flat_map(|at| [at, at + 1]).filter(spoils).map(|at| PROGRAM[at..].split_inclusive('\n').take(2).collect());
    assert_eq!(places.collect::<Vec<String>>(), [""; 0]);
}

#[test]
fn junk_with_a_brace_or_a_quote_spoils_no_other_function() {
    let function = |name| {
        format!(
            "func.func @{name}(%c: i1) -> i1 {{\n  %a = scf.if %c -> (i1) {{\n    scf.yield %c : i1\n  }} else {{\n    scf.yield %c : i1\n  }}\n  %b = arith.ori %a, %c : i1\n  return %b : i1\n}}\n"
        )
    };
    let first = function("f");
    let rest = function("g") + &function("h");
    for (at, junk) in (0..first.len()).flat_map(|at| ["}y", "}0", "{a", "\"c"].map(|junk| (at, junk))) {
        let text = format!("{}{junk}{}{rest}", &first[..at], &first[at..]);
        let later = errors(&text, 256).into_iter().filter(|error| error.span.start as usize > text.len() - rest.len());
        assert!(later.count() <= 1, "{text}");
    }
}

#[test]
fn a_closed_file_leaves_no_segment_behind() {
    let mut host = crate::testing::host();
    let path = Path::new(PATH);
    host.open(path, Text::new(PROGRAM));
    let segment = Arc::downgrade(&Document::of_file(&host.snapshot(), path).parse.segments[0].data);
    host.close(path);
    assert!(segment.upgrade().is_none());
}

#[test]
fn edited_text_is_lexed_alike_whatever_breaks_its_lines() {
    let checking = Checking { dialects: &Builtins, allows_unregistered: &|_| true };
    for line_break in ["\n", "\r\n", "\r"] {
        for op in ["\"a.b\"() {c = \"d~e\"} : () -> ()", "a.b #a.c<\"d~e\">", "a.b // d~a.c"] {
            let source = op.replace('~', line_break);
            let mut text = Text::default();
            text.replace(Span::empty(0), &source);
            assert_eq!(
                Parse::new(text, &Builtins, ParseOptions::default()).check(checking),
                errors(&source, 256),
                "{source:?}"
            );
        }
    }
}
