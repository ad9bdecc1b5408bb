//! The command line.

mod definitions;
mod dialects;
mod explain;
mod fmt;
mod lint;
mod migrate;
mod opt;

use std::io::Write;
use std::path::PathBuf;

use clap::CommandFactory;
use mlir_core::{Code, Version};
use mlir_workspace::{Host, Options, Workspace};
pub use opt::with_double_dashes;

#[derive(clap::Parser)]
#[command(version, about)]
pub enum Command {
    /// Run the language server on standard input and output
    Lsp(Lsp),
    /// Report the errors in files and folders
    Lint(lint::Lint),
    /// Run passes on a file and print the result, as mlir-opt does
    Opt(Box<opt::Opt>),
    /// Lay files out, changing only the space between tokens
    Fmt(fmt::Fmt),
    /// Respell files for the version of LLVM that --llvm names, keeping their comments and names
    Migrate(migrate::Migrate),
    /// List the dialects that are found, where they are from, and how much of each is understood
    Dialects(dialects::List),
    /// Show what a diagnostic code means, with an example and its fix
    Explain {
        #[arg(value_parser = explain::parse_code)]
        code: Code,
    },
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

#[derive(clap::Args)]
pub struct Lsp {
    /// Some clients pass this. It is the only transport
    #[arg(long, hide = true)]
    stdio: bool,
    #[command(flatten)]
    dialects: DialectArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Clean = 0,
    Errors = 1,
    WrongCall = 2,
}

impl Status {
    pub fn failed_if(failed: bool) -> Self {
        if failed { Self::Errors } else { Self::Clean }
    }
}

/// Reports a wrong call or an unreadable path.
pub fn complain(error: &anyhow::Error) -> Status {
    _ = writeln!(std::io::stderr(), "error: {error:#}");
    Status::WrongCall
}

impl Command {
    pub fn run(self) -> anyhow::Result<Status> {
        rayon::ThreadPoolBuilder::new()
            .stack_size(mlir_syntax::limits::STACK_BYTES)
            .use_current_thread()
            .build_global()?;
        match self {
            Self::Lsp(lsp) => {
                let options = Options { is_editor: true, ..lsp.dialects.options(&[]) };
                definitions::check_paths(&options)?;
                crate::lsp::serve(options)
            }
            Self::Lint(lint) => lint.run(),
            Self::Opt(opt) => opt.run(),
            Self::Fmt(fmt) => fmt.run(),
            Self::Migrate(migrate) => migrate.run(),
            Self::Dialects(list) => list.run(),
            Self::Explain { code } => print(explain::explanation(code).unwrap_or_default().as_bytes()),
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Self::command(), env!("CARGO_PKG_NAME"), &mut script);
                print(&script)
            }
        }
    }
}

fn print(text: &[u8]) -> anyhow::Result<Status> {
    std::io::stdout().write_all(text)?;
    Ok(Status::Clean)
}

#[derive(clap::Args)]
struct ExcludeArgs {
    /// Skip what is excluded, FIRRTL or SPICE even if it is named, as is always done under pre-commit
    #[arg(long)]
    force_exclude: bool,
}

impl ExcludeArgs {
    /// A person who names a file means it, but pre-commit names each file that has changed.
    fn kept(&self, workspace: &Workspace, paths: &[PathBuf]) -> Vec<PathBuf> {
        let is_forced = self.force_exclude || std::env::var_os("PRE_COMMIT").is_some_and(|value| value == "1");
        let is_unwanted = |path: &PathBuf| workspace.is_excluded(path) || workspace.other_language(path).is_some();
        let is_skipped = |path: &PathBuf| is_forced && path.is_file() && is_unwanted(path);
        paths.iter().filter(|path| !is_skipped(path)).cloned().collect()
    }
}

/// Where dialects come from.
#[derive(clap::Args)]
#[command(next_help_heading = "Dialects")]
struct DialectArgs {
    /// A TableGen, IRDL or Python definition, or a folder of them
    #[arg(long, value_name = "PATH")]
    dialects: Vec<PathBuf>,
    /// A folder in which TableGen's `include` looks first
    #[arg(short = 'I', value_name = "DIR")]
    include: Vec<PathBuf>,
    /// The major version of LLVM that the IR is for. Without it, what any version reads is valid
    #[arg(long, value_name = "VERSION")]
    llvm: Option<Version>,
    /// Use only the built-in dialects, and look for no others
    #[arg(long)]
    builtin_only: bool,
    /// Accept ops, types and attributes of dialects that have no definition
    #[arg(long)]
    allow_unregistered_dialect: bool,
}

impl DialectArgs {
    /// `paths` are the files and folders that were given.
    fn options(&self, paths: &[PathBuf]) -> Options {
        let folders =
            paths.iter().filter(|path| path.is_dir()).filter_map(|path| std::path::absolute(path).ok()).collect();
        Options {
            folders,
            is_editor: false,
            trusted: false,
            dialects: self.dialects.clone(),
            include: self.include.clone(),
            llvm: self.llvm,
            builtin_only: self.builtin_only,
            allow_unregistered: self.allow_unregistered_dialect,
        }
    }

    fn host(&self, paths: &[PathBuf]) -> anyhow::Result<Host> {
        definitions::host(self.options(paths), paths)
    }
}
