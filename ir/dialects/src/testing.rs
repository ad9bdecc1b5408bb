//! What the dialects' tests are fed to.

use mlir_core::Module;
use mlir_syntax::ModuleText;

use crate::Builtins;

pub fn parse(text: &str) -> Module {
    Module::parse(text, &Builtins).unwrap_or_else(|errors| panic!("{errors:#?}"))
}

#[track_caller]
pub fn transformed(pipeline: &str, text: &str) -> Module {
    let (mut module, pipeline) = (parse(text), crate::passes().pipeline(pipeline).unwrap());
    mlir_passes::PassManager::new(&mut module.ir, &Builtins).run(&pipeline, module.root).unwrap();
    module
}
