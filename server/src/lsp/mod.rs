//! The language server. One thread reads messages, one owns the database, one finds diagnostics, and a pool answers
//! requests from snapshots.

mod actions;
mod backend;
mod capabilities;
mod commands;
mod convert;
mod features;
mod main_loop;
mod message;
mod publish;
mod status;
mod tokens;
mod transport;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use mlir_analysis::Options;
use mlir_syntax::limits::STACK_BYTES;
use tower_lsp_server::LspService;

use crate::cli::Status;

/// While one turns a huge answer into JSON, the other takes the small ones.
const ENCODERS: usize = 2;
/// Enough that a long pass never keeps a hover waiting. They start when they are needed, and end when they are idle.
const FEWEST_ANALYSTS: usize = 6;

/// Returns success only if the client asked for a shutdown first, as the protocol says.
pub fn serve(options: Options) -> anyhow::Result<Status> {
    let level = std::env::var("MLIR_ANALYZER_LOG").ok().and_then(|level| level.parse().ok());
    tracing_subscriber::fmt().with_writer(std::io::stderr).with_max_level(level.unwrap_or(tracing::Level::WARN)).init();
    let runtime = tokio::runtime::Builder::new_multi_thread()
        .worker_threads(ENCODERS)
        .max_blocking_threads(std::thread::available_parallelism().map_or(0, usize::from).max(FEWEST_ANALYSTS))
        .thread_stack_size(STACK_BYTES)
        .build()?;
    let (entered, was_shut_down) = (runtime.enter(), Arc::new(AtomicBool::new(false)));
    let (service, socket) = LspService::new(|client| backend::Backend::new(client, options, was_shut_down.clone()));
    transport::serve(service, socket, &runtime);
    drop(entered);
    runtime.shutdown_background();
    Ok(Status::failed_if(!was_shut_down.load(Ordering::Relaxed)))
}

fn spawn(work: impl FnOnce() + Send + 'static) {
    if let Err(error) = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(work) {
        tracing::error!("cannot start a thread: {error}");
    }
}
