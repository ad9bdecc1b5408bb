//! The `mlir-analyzer` binary: the language server and the command line.

mod cli;
mod files;

use std::process::ExitCode;

use clap::Parser;
use mlir_syntax::limits::STACK_BYTES;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let command = cli::Command::parse_from(cli::with_double_dashes(std::env::args_os().collect()));
    let worker = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || command.run());
    match worker
        .map_err(anyhow::Error::from)
        .and_then(|worker| worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    {
        Ok(status) => status as u8,
        Err(error)
            if error
                .downcast_ref::<std::io::Error>()
                .is_some_and(|error| error.kind() == std::io::ErrorKind::BrokenPipe) =>
        {
            0
        }
        Err(error) => {
            eprintln!("error: {error:#}");
            cli::Status::WrongCall as u8
        }
    }
    .into()
}
