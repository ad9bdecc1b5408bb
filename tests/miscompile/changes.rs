//! The three ways in which the product changes a program.

use std::fmt;
use std::path::Path;

use mlir_core::Module;
use mlir_dialects::Builtins;
use mlir_ide::{Document, apply};
use mlir_passes::PassManager;
use mlir_syntax::{ModuleText, PrintOptions};
use mlir_workspace::{Host, Options, Text};

use crate::refactorings::{self, Counts};

#[derive(Clone, Copy)]
pub enum Change {
    /// `opt`, with this pipeline.
    Opt(&'static str),
    /// `opt --in-place`, with this pipeline.
    InPlace(&'static str),
    /// The editor's actions, one after another, on so many selections.
    Actions(usize),
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Opt(pipeline) => write!(f, "opt --pass-pipeline='builtin.module({pipeline})'"),
            Self::InPlace(pipeline) => write!(f, "opt --in-place --pass-pipeline='builtin.module({pipeline})'"),
            Self::Actions(selections) => write!(f, "actions on {selections} selections"),
        }
    }
}

pub fn host() -> Host {
    Host::new(Options { builtin_only: true, ..Options::default() })
}

/// In generic form, since LLVM cannot read all of the custom form that it prints.
pub fn opt(text: &str, pipeline: &str) -> Result<String, String> {
    let mut module = Module::parse(text, &Builtins).map_err(|errors| format!("{errors:?}"))?;
    let pipeline = mlir_dialects::passes().pipeline(pipeline).unwrap();
    PassManager::new(&mut module.ir, &Builtins).run(&pipeline, module.root).map_err(|error| error.to_string())?;
    Ok(module.print(PrintOptions { generic: true, ..PrintOptions::default() }))
}

pub fn in_place(text: &str, pipeline: &str) -> Result<String, String> {
    let host = host();
    let workspace = host.snapshot();
    let document = Document::detached(&workspace, Path::new("a.mlir"), Text::new(text));
    let pipeline = mlir_dialects::passes().pipeline(pipeline).unwrap();
    let outcome = document.transform(&pipeline, &[]).map_err(|refusal| refusal.0)?;
    Ok(apply(text, 0, &outcome.edits))
}

impl Change {
    pub fn name(self) -> &'static str {
        match self {
            Self::Opt(_) => "opt",
            Self::InPlace(_) => "in-place",
            Self::Actions(_) => "actions",
        }
    }

    /// The changed program, or why there is none. `seed` chooses the selections.
    pub fn apply(self, text: &str, seed: u64, counts: &mut Counts) -> Result<String, String> {
        match self {
            Self::Opt(pipeline) => opt(text, pipeline),
            Self::InPlace(pipeline) => in_place(text, pipeline),
            Self::Actions(selections) => refactorings::refactor(text, seed, selections, counts),
        }
    }
}
