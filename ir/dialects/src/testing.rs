//! What the dialects' tests are fed to.

use mlir_core::Module;
use mlir_syntax::{ModuleText, PrintOptions};

use crate::Builtins;

pub fn parse(text: &str) -> Module {
    Module::parse(text, &Builtins).unwrap_or_else(|errors| panic!("{errors:#?}"))
}

/// The ops of the module, with no indentation, aliases or `module` around them.
pub fn print(module: &Module) -> String {
    let text = module.print(PrintOptions { local_scope: true, ..PrintOptions::default() });
    let lines: Vec<&str> = text.lines().map(str::trim).collect();
    lines[1..lines.len() - 1].join("\n")
}

#[track_caller]
pub fn transformed(pipeline: &str, text: &str) -> Module {
    let (mut module, pipeline) = (parse(text), crate::passes().pipeline(pipeline).unwrap());
    mlir_passes::PassManager::new(&mut module.ir, &Builtins).run(&pipeline, module.root).unwrap();
    module
}
