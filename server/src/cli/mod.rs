//! The command line.

mod lint;
mod opt;

use std::path::Path;
use std::sync::Arc;

use mlir_core::def::Dialects;
pub use opt::with_double_dashes;

#[derive(clap::Parser)]
#[command(version, about)]
pub enum Command {
    /// Report the errors in files and folders
    Lint(lint::Lint),
    /// Run passes on a file and print the result, as mlir-opt does
    Opt(Box<opt::Opt>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Clean = 0,
    Errors = 1,
    WrongCall = 2,
}

impl Command {
    pub fn run(self) -> anyhow::Result<Status> {
        rayon::ThreadPoolBuilder::new()
            .stack_size(mlir_syntax::limits::STACK_BYTES)
            .use_current_thread()
            .build_global()?;
        match self {
            Self::Lint(lint) => lint.run(),
            Self::Opt(opt) => opt.run(),
        }
    }
}

/// Where dialects come from.
#[derive(clap::Args)]
#[command(next_help_heading = "Dialects")]
struct DialectArgs {
    /// Use only the built-in dialects, and look for no others
    #[arg(long)]
    builtin_only: bool,
    /// Accept ops, types and attributes of dialects that have no definition
    #[arg(long)]
    allow_unregistered_dialect: bool,
}

impl DialectArgs {
    /// The dialects that a file can use.
    fn for_file(&self, _path: &Path) -> anyhow::Result<Arc<dyn Dialects + Send + Sync>> {
        Ok(Arc::new(mlir_dialects::Builtins))
    }
}
