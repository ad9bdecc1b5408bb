//! The passes, run on the built-in dialects.

mod canonicalize;
mod everyday;
mod inline;
mod manager;
mod pdl;
mod selection;

use mlir_core::{Module, OpId};
use mlir_dialects::Builtins;
use mlir_passes::{PassError, PassManager};
use mlir_syntax::{ModuleText, PrintOptions};

fn parse(text: &str) -> Module {
    Module::parse(text, &Builtins).unwrap_or_else(|errors| panic!("{errors:#?}"))
}

fn print(module: &Module) -> String {
    module.print(PrintOptions::default())
}

/// The ops of that name, in the order of the text.
fn find(module: &Module, name: &str) -> Vec<OpId> {
    let mut found = Vec::new();
    module.ir.op(module.root).walk(&mut |op| found.extend((op.name() == name).then_some(op.id)));
    found
}

fn try_run(pipeline: &str, text: &str) -> Result<Module, PassError> {
    let mut module = parse(text);
    let pipeline = mlir_dialects::passes().pipeline(pipeline).unwrap();
    PassManager::new(&mut module.ir, &Builtins).run(&pipeline, module.root)?;
    Ok(module)
}

#[track_caller]
fn run(pipeline: &str, text: &str) -> Module {
    try_run(pipeline, text).unwrap()
}

/// Layout and names do not count.
#[track_caller]
fn assert_is(module: &Module, expected: &str) {
    let got = print(module);
    let expected = print(&parse(expected));
    assert!(got == expected, "expected\n{expected}\nbut got\n{got}");
}

#[track_caller]
fn check(pipeline: &str, before: &str, after: &str) {
    assert_is(&run(pipeline, before), after);
}
