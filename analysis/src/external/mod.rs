//! A workspace's own passes: a Python callable, or a command that reads IR and writes IR.
//!
//! They run in a child process, and only in a workspace that the editor or the command line says is trusted.

mod child;
mod graft;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::time::Duration;

use mlir_core::{Module, Op, OpId, intern};
use mlir_passes::{Pass, PassError, PassManager, Registry};
use mlir_syntax::{ModuleText, PrintOptions};
use serde::Deserialize;

use crate::db::Settings;
use crate::{Analysis, workspace};

pub(crate) const UNTRUSTED: &str = "a workspace's own passes run only once the workspace is trusted";

/// One entry of `[passes]` in the configuration.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct PassConfig {
    /// `file.py:callable`
    python: Option<String>,
    /// The program and its arguments. With `python`, the interpreter.
    #[serde(default)]
    command: Vec<String>,
    timeout_seconds: Option<u64>,
}

struct ExternalPass {
    config: PassConfig,
    folder: PathBuf,
    is_trusted: bool,
}

pub(crate) fn registry(passes: &BTreeMap<String, PassConfig>, folder: &Path, is_trusted: bool) -> Registry {
    let mut registry = mlir_dialects::passes();
    for (name, config) in passes {
        registry.own.push((
            intern(name),
            Arc::new(ExternalPass { config: config.clone(), folder: folder.to_owned(), is_trusted }),
        ));
    }
    registry
}

impl Analysis {
    /// The passes that a file's pipelines can name. Nothing is run by asking.
    pub fn passes(&self, file: &Path) -> Registry {
        workspace::config(&self.db, file).registry(self.is_trusted())
    }

    pub(crate) fn is_trusted(&self) -> bool {
        Settings::get(&self.db).options(&self.db).trusted
    }
}

impl ExternalPass {
    fn command(&self) -> Result<Command, String> {
        let python = if cfg!(windows) { "python" } else { "python3" };
        let program = self.config.command.first().map(String::as_str).or(self.config.python.as_ref().map(|_| python));
        let program = Path::new(program.ok_or("the pass has neither `command` nor `python`")?);
        // A bare name is looked up on the PATH, and any other is relative to the configuration.
        let mut command =
            Command::new(if program.components().count() > 1 { self.folder.join(program) } else { program.into() });
        command.current_dir(&self.folder).args(self.config.command.iter().skip(1));
        command.args(self.config.python.iter().flat_map(|callable| ["-m", "mlir_analyzer.run", callable]));
        Ok(command)
    }

    fn transform(&self, manager: &mut PassManager, op: OpId) -> Result<(), String> {
        if !self.is_trusted {
            return Err(UNTRUSTED.into());
        }
        let top = outermost(manager.editor.op(op));
        let (top, input) = (top.id, mlir_syntax::print(top, &[], PrintOptions::default()));
        let timeout = Duration::from_secs(self.config.timeout_seconds.unwrap_or(60));
        let output = child::run(self.command()?, input, timeout)?;
        let module = Module::parse(&output.slice(output.span()), manager.editor.dialects()).map_err(|errors| {
            format!(
                "its output is not valid IR: line {}: {}",
                output.line_of(errors[0].span.start) + 1,
                errors[0].message
            )
        })?;
        if !module.resources.is_empty() {
            return Err("its output has resources, which cannot be taken back".into());
        }
        graft::take_back(&mut manager.editor, top, op, module.ir.op(module.root))
    }
}

/// The module that holds the op: the text's own, if it has just one.
fn outermost(op: Op) -> Op {
    let mut around: Vec<Op> = std::iter::once(op).chain(op.ancestors()).collect();
    let is_wrapper =
        |outer: &mut Op| outer.region(0).ops().map(|inner| inner.is("builtin.module")).eq([true]) && *outer != op;
    around.pop_if(is_wrapper);
    around.pop().unwrap_or(op)
}

impl Pass for ExternalPass {
    fn run(&self, manager: &mut PassManager, op: OpId) -> Result<(), PassError> {
        self.transform(manager, op).map_err(|message| PassError::Failed { op, message })
    }
}
