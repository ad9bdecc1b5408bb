//! Fuzzes one of our parsers, as `PARSER` says:
//!
//! ```sh
//! PARSER=ir cargo fuzz run --fuzz-dir tests/fuzz --sanitizer none parsers SEED_FOLDER -- -max_total_time=1200
//! ```
#![no_main]

use std::sync::{Arc, LazyLock};

use mlir_core::Module;
use mlir_core::def::{Dialect, Dialects};
use mlir_dialects::Builtins;
use mlir_passes::PassManager;
use mlir_syntax::{Checking, DeclareSyntax, ModuleText, Parse, ParseOptions, PrintOptions, Span, Text};
use mlir_tablegen::{SourceFile, evaluate};

static PARSER: LazyLock<fn(&str)> = LazyLock::new(|| match std::env::var("PARSER").as_deref() {
    Ok("ir") => ir,
    Ok("incremental") => incremental,
    Ok("tablegen") => |text| _ = evaluate(&SourceFile::parse("a.td", text), &|_: &str, _: &SourceFile| None),
    Ok("format") => format,
    Ok("predicate") => predicate,
    Ok("pipeline") => |text| _ = mlir_dialects::passes().pipeline(text),
    _ => panic!("set PARSER to ir, incremental, tablegen, format, predicate or pipeline"),
});

libfuzzer_sys::fuzz_target!(|text: &str| PARSER(text));

/// What is valid is printed and transformed too.
fn ir(text: &str) {
    let Ok(mut module) = Module::parse(text, &Builtins) else { return };
    module.print(PrintOptions::default());
    let pipeline = mlir_dialects::passes().pipeline("inline,sccp,canonicalize,cse").unwrap();
    _ = PassManager::new(&mut module.ir, &Builtins).run(&pipeline, module.root);
    module.print(PrintOptions { generic: true, locations: true, ..PrintOptions::default() });
}

/// The first line is an edit: two bytes of where, one of how much to remove, and the text to insert.
fn incremental(input: &str) {
    let Some((edit, text)) = input.split_once('\n') else { return };
    let (&[high, low, length, ..], Some(new)) = (edit.as_bytes(), edit.get(3..)) else { return };
    let mut text = Text::new(text);
    let options = ParseOptions { segment_ops: 1, ..ParseOptions::default() };
    let old = Parse::new(text.clone(), &Builtins, options);
    let start = text.floor_char_boundary((u32::from(high) << 7 | u32::from(low)) % (text.len() + 1));
    let change = text
        .replace(Span::new(start, text.floor_char_boundary(start + u32::from(length % 32))), &new.replace('~', "\n"));
    let warm = old.after(text.clone(), &[change], &Builtins, options);
    let cold =
        Parse::new(Text::new(text.slice(text.span())), &Builtins, ParseOptions { segment_ops: u32::MAX, ..options });
    let checking = Checking { dialects: &Builtins, allows_unregistered: &|_| false };
    assert_eq!(warm.check(checking), cold.check(checking));
}

fn use_with(dialect: Dialect, text: &str) {
    let dialects: Vec<_> = Builtins.get("builtin").into_iter().chain([Arc::new(dialect)]).collect();
    Module::parse(text, &dialects).iter().for_each(|module| _ = module.print(PrintOptions::default()));
}

/// The first line is the format of an op that has one of everything, and the rest is IR that may use it.
fn format(input: &str) {
    use mlir_dialects::common::{attrs, types};
    let (source, text) = input.split_once('\n').unwrap_or((input, ""));
    let mut dialect = Dialect::new("t", "");
    dialect
        .op("t.op", "")
        .operand("a", types::index())
        .variadic_operand("b", types::any())
        .optional_attr("c", attrs::int(32))
        .optional_attr("d", attrs::unit())
        .optional_result("e", types::index())
        .variadic_region("f", mlir_core::def::BlockCount::Any)
        .variadic_successor("g")
        .format(source.to_owned());
    use_with(dialect, text);
}

/// The C++ of a type's constraint, tried on several types.
fn predicate(code: &str) {
    const DEFINITION: &str = r#"
        class Pred; class CPred<code text> : Pred { code predExpr = text; }
        class TypeConstraint<Pred test> { Pred predicate = test; string summary = ""; }
        class Dialect { string name = "t"; } def T : Dialect; def ins; def outs; def region; def successor;
        class Op<Pred test> {
          Dialect opDialect = T; string opName = "op"; dag arguments = (ins); dag results = (outs TypeConstraint<test>:$r);
          dag regions = (region); dag successors = (successor); list<Pred> traits = [];
        }"#;
    let source = SourceFile::parse("a.td", format!("{DEFINITION} def A : Op<CPred<[{{{code}}}]>>;"));
    let records = Arc::new(evaluate(&source, &|_: &str, _: &SourceFile| None));
    let types = ["i32", "f16", "tensor<?x4xindex>", "memref<*xf32>", "vector<[2]xi1>", "tuple<i1, none>", "(i1) -> i1"];
    let uses: String = types.map(|ty| format!("\"t.op\"() : () -> ({ty})\n")).concat();
    mlir_import::ods::Ods::new(vec![records]).dialect("t").into_iter().for_each(|dialect| use_with(dialect, &uses));
}
