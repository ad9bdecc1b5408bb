//! Each kind of long work stops when it is cancelled. All that it needs is made before, so that it is the work itself
//! that has to notice.

use std::path::Path;
use std::sync::mpsc::channel;

use mlir_core::cancel::{self, Signal};
use mlir_core::{AffineExpr, Attr, AttrKind, Dense, Module, Template, Type};
use mlir_dialects::Builtins;
use mlir_passes::PassManager;
use mlir_syntax::{ModuleText, Parse, ParseOptions, PrintOptions};

use crate::Document;
use crate::edit::{Reach, Workpiece};
use crate::testing::{PATH, host, with_document};
use mlir_workspace::{Span, Text};

const TEXT: &str = "func.func @f(%x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %y = arith.addi %x, %zero : i32
  return %y : i32
}
";

#[track_caller]
fn assert_stops<T>(work: impl FnOnce() -> T) {
    let signal = Signal::default();
    signal.raise();
    assert!(cancel::run(&[signal], work).is_err());
}

#[test]
fn parsing_verifying_copying_and_printing_stop() {
    let module = Module::parse(TEXT, &Builtins).unwrap();
    let root = module.ir.op(module.root);
    assert_stops(|| Parse::new(Text::new(TEXT), &Builtins, ParseOptions::default()));
    assert_stops(|| mlir_core::verify::verify(root));
    assert_stops(|| Template::of_ops([root]));
    assert_stops(|| mlir_syntax::print(root, &[], PrintOptions::default()));
    assert_stops(|| mlir_syntax::tokens(&TEXT.repeat(100)).count());
}

#[test]
fn every_pass_stops() {
    let registry = mlir_dialects::passes();
    for pass in &registry.passes {
        let mut module = Module::parse(TEXT, &Builtins).unwrap();
        let pipeline = registry.pipeline(pass.argument).unwrap();
        let mut manager = PassManager::new(&mut module.ir, &Builtins);
        manager.verify_each = false;
        assert_stops(|| manager.run(&pipeline, module.root));
    }
}

#[test]
fn work_on_one_constant_or_expression_stops() {
    let bytes = (0..10_000).map(|index| index as u8).collect();
    let constant = Dense::from_bytes(Type::tensor(&[2500], Type::I32), bytes);
    assert_stops(|| constant.scalars().unwrap().last());
    let attr = Attr::new(AttrKind::Dense(constant));
    assert_stops(|| mlir_core::render::Writer::default().attr(&attr).out.len());

    // Written out, it would have 2^200 leaves.
    let doubled = |half: AffineExpr, _| AffineExpr::Binary(mlir_core::AffineOp::Mod, (half.clone(), half).into());
    let huge = (0..200).fold(AffineExpr::Symbol(0), doubled);
    assert_stops(|| huge.is_symbolic());
    assert_stops(|| huge.map_leaves(&mut AffineExpr::clone));
    assert_stops(|| huge.largest_known_divisor());
}

#[test]
fn aligning_and_formatting_stop() {
    with_document(TEXT, |document, _| {
        let function = document.op_at(0).unwrap();
        let piece = Workpiece::new(document, &[function], Reach::Whole).unwrap();
        assert_stops(|| piece.edits());
        assert_stops(|| document.format(document.text().span()));
    });
}

#[test]
fn an_edit_stops_work_that_is_under_way_and_the_next_parse_is_whole() {
    let mut host = host();
    let path = Path::new(PATH);
    host.open(path, Text::new(TEXT));
    let workspace = host.snapshot();
    let (began, has_begun) = channel();
    let worker = std::thread::spawn(move || {
        workspace.run(|workspace| {
            let parse = Document::of_file(workspace, path).parse;
            began.send(()).unwrap();
            // No query of the database is asked here, so salsa alone would never stop it.
            loop {
                parse.after(parse.text.clone(), &[], &Builtins, parse.options);
            }
        })
    });
    has_begun.recv().unwrap();
    host.edit(path, Span::empty(0), "// Typed.\n");
    assert!(worker.join().unwrap().is_err());
    assert_eq!(Document::of_file(&host.snapshot(), path).diagnostics(&|_| None), []);
}
