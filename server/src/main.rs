//! The `mlir-analyzer` binary: the language server and the command line.

mod cli;
mod files;
mod lsp;
mod uri;

use std::io::ErrorKind;
use std::process::ExitCode;

use clap::Parser;
use cli::Status;
use mlir_syntax::limits::STACK_BYTES;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let command = cli::Command::parse_from(cli::with_double_dashes(std::env::args_os().collect()));
    let status = match run_on_large_stack(command) {
        Ok(status) => status,
        // Its reader, such as `head`, has seen enough.
        Err(error) if is_closed_pipe(&error) => Status::Clean,
        Err(error) => cli::complain(&error),
    };
    ExitCode::from(status as u8)
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<std::io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
}

/// The main thread's stack is too small for the deepest nesting that we accept.
fn run_on_large_stack(command: cli::Command) -> anyhow::Result<Status> {
    let worker = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || command.run())?;
    worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}
