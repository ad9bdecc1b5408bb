//! A workspace's own passes: a Python callable, or a command that reads IR and writes IR.
//!
//! They run in a child process, and only in a workspace that the editor or the command line says is trusted.

mod child;
mod graft;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::time::Duration;

use mlir_core::{Module, Op, OpId};
use mlir_passes::{Pass, PassError, PassManager, Registry};
use mlir_syntax::{ModuleText, PrintOptions};
use mlir_workspace::{PassConfig, Workspace};

const DEFAULT_TIMEOUT_SECONDS: u64 = 60;
const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

/// The passes that a file's pipelines can name. Nothing is run by asking.
pub fn passes(workspace: &Workspace, file: &Path) -> Registry {
    let config = workspace.config(file);
    if !workspace.options().trusted {
        return config.untrusted_registry();
    }
    config.registry(|pass| Arc::new(ExternalPass { config: pass.clone(), folder: config.folder.clone() }))
}

struct ExternalPass {
    config: PassConfig,
    /// Of the configuration.
    folder: PathBuf,
}

impl Pass for ExternalPass {
    fn run(&self, manager: &mut PassManager, op: OpId) -> Result<(), PassError> {
        self.transform(manager, op).map_err(|message| PassError::Failed { op, message })
    }
}

impl ExternalPass {
    fn transform(&self, manager: &mut PassManager, op: OpId) -> Result<(), String> {
        let top = outermost(manager.editor.op(op));
        let input = mlir_syntax::print(top, &[], PrintOptions::default());
        let top = top.id;

        let timeout = Duration::from_secs(self.config.timeout_seconds.unwrap_or(DEFAULT_TIMEOUT_SECONDS));
        let output = child::run(self.command()?, input, timeout)?;
        let module = Module::parse(&output.slice(output.span()), manager.editor.dialects()).map_err(|errors| {
            let line = output.line_of(errors[0].span.start) + 1;
            format!("its output is not valid IR: line {line}: {}", errors[0].message)
        })?;
        if !module.resources.is_empty() {
            return Err("its output has resources, which cannot be taken back".into());
        }
        graft::take_back(&mut manager.editor, top, op, module.ir.op(module.root))
    }

    fn command(&self) -> Result<Command, String> {
        let program = match (self.config.command.first(), &self.config.python) {
            (Some(program), _) => Path::new(program),
            (None, Some(_)) => Path::new(PYTHON),
            (None, None) => return Err("the pass has neither `command` nor `python`".into()),
        };
        // A bare name is looked up on the PATH, and any other is relative to the configuration.
        let is_bare = program.components().count() <= 1;
        let mut command = if is_bare { Command::new(program) } else { Command::new(self.folder.join(program)) };
        command.current_dir(&self.folder).args(self.config.command.iter().skip(1));
        if let Some(callable) = &self.config.python {
            command.args(["-m", "mlir_analyzer.run", callable]);
        }
        Ok(command)
    }
}

/// The module that holds the op: the text's own, if it has just one.
fn outermost(op: Op) -> Op {
    let mut around: Vec<Op> = std::iter::once(op).chain(op.ancestors()).collect();
    let holds_just_a_module = |outer: Op| outer.body().ops().map(|inner| inner.is("builtin.module")).eq([true]);
    around.pop_if(|outer| holds_just_a_module(*outer) && *outer != op);
    around.pop().unwrap_or(op)
}
