//! The language server. One thread reads messages, one owns the database, one finds diagnostics, and a pool answers
//! requests from snapshots.

mod actions;
mod backend;
mod capabilities;
mod commands;
mod convert;
mod features;
mod lifetime;
mod main_loop;
mod message;
mod opened_text;
mod plain_text;
mod publish;
mod status;
mod tokens;
mod transport;
mod watcher;

use std::sync::Arc;
use std::time::Duration;

use mlir_syntax::limits::STACK_BYTES;
use mlir_workspace::Options;
use tower_lsp_server::LspService;

use self::backend::Backend;
use self::lifetime::Lifetime;
use crate::cli::Status;

/// While one turns a huge answer into JSON, the other takes the small ones.
const ENCODERS: usize = 2;
/// Enough that a long pass never keeps a hover waiting. They start when they are needed, and end when they are idle.
const FEWEST_ANALYSTS: usize = 6;
/// How long an ending server waits for the client to read, and then for its work to stop.
const PATIENCE_AT_THE_END: Duration = Duration::from_secs(1);

/// Returns success only if the client asked for a shutdown first, as the protocol says.
pub fn serve(options: Options) -> anyhow::Result<Status> {
    let level = std::env::var("MLIR_ANALYZER_LOG").ok().and_then(|level| level.parse().ok());
    tracing_subscriber::fmt().with_writer(std::io::stderr).with_max_level(level.unwrap_or(tracing::Level::WARN)).init();
    let runtime = tokio::runtime::Builder::new_multi_thread()
        .worker_threads(ENCODERS)
        .max_blocking_threads(std::thread::available_parallelism().map_or(0, usize::from).max(FEWEST_ANALYSTS))
        .thread_stack_size(STACK_BYTES)
        .build()?;
    let lifetime = Arc::new(Lifetime::default());
    let handle = runtime.handle().clone();
    let of_reader = lifetime.clone();
    // Not on this thread, since input may stay open after the client has died.
    spawn(move || {
        let _entered = handle.enter();
        let _end = of_reader.end_on_drop();
        let (service, socket) = LspService::new(|client| Backend::new(client, options, of_reader.clone()));
        transport::serve(service, socket, &handle);
    })?;
    lifetime.wait_for_end();
    transport::flush(PATIENCE_AT_THE_END);
    // This cancels the requests, which ends the processes that they started.
    runtime.shutdown_timeout(PATIENCE_AT_THE_END);
    Ok(Status::failed_if(!lifetime.was_shut_down()))
}

fn spawn(work: impl FnOnce() + Send + 'static) -> std::io::Result<()> {
    std::thread::Builder::new().stack_size(STACK_BYTES).spawn(work).map(drop)
}

/// For where there is no caller to tell of a failure.
fn spawn_or_log(work: impl FnOnce() + Send + 'static) {
    if let Err(error) = spawn(work) {
        tracing::error!("cannot start a thread: {error}");
    }
}
