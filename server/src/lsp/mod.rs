//! The language server. One task does the I/O, one thread owns the database, and a pool answers from snapshots.

mod actions;
mod backend;
mod capabilities;
mod commands;
mod convert;
mod features;
mod main_loop;
mod publish;
mod status;
mod tokens;
mod transport;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use mlir_analysis::Options;
use tower_lsp_server::LspService;

use crate::cli::Status;

/// Returns success only if the client asked for a shutdown first, as the protocol says.
pub fn serve(options: Options) -> anyhow::Result<Status> {
    let level = std::env::var("MLIR_ANALYZER_LOG").ok().and_then(|level| level.parse().ok());
    tracing_subscriber::fmt().with_writer(std::io::stderr).with_max_level(level.unwrap_or(tracing::Level::WARN)).init();
    let (runtime, was_shut_down) =
        (tokio::runtime::Builder::new_current_thread().build()?, Arc::new(AtomicBool::new(false)));
    runtime.block_on(async {
        let (service, socket) = LspService::new(|client| backend::Backend::new(client, options, was_shut_down.clone()));
        transport::serve(service, socket).await;
    });
    Ok(Status::failed_if(!was_shut_down.load(Ordering::Relaxed)))
}
