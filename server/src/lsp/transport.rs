//! Carries messages between standard input and output and the service.
//!
//! The library's own transport ends at the first malformed message, and holds a huge one several times over.

use std::io::{BufRead, Read, Write};
use std::sync::LazyLock;
use std::sync::mpsc::{Sender, channel};
use std::time::Duration;

use futures::{FutureExt, SinkExt, StreamExt};
use serde::Serialize;
use tokio::runtime::Runtime;
use tower_lsp_server::jsonrpc::{Error, Response};
use tower_lsp_server::ls_types::notification::Notification;
use tower_lsp_server::{ClientSocket, LanguageServer, LspService};
use tower_service::Service;

use super::message::{Incoming, decode};

/// A body is read into a buffer of its stated size, up to this much.
const LARGEST_RESERVATION: u64 = 1 << 31;
/// How long an ending server waits for the client to read.
const LAST_WORDS: Duration = Duration::from_secs(1);

enum Outgoing {
    Frame(Vec<u8>),
    /// Answered once all before it is written.
    Receipt(Sender<()>),
}

/// A thread of its own writes, since a client may not read until it is done writing.
static OUTBOX: LazyLock<Sender<Outgoing>> = LazyLock::new(|| {
    let (sender, outgoing) = channel();
    std::thread::spawn(move || {
        let mut output = std::io::stdout().lock();
        for message in outgoing {
            match message {
                // If the client has gone, so will its input be.
                Outgoing::Frame(frame) => _ = output.write_all(&frame).and_then(|()| output.flush()),
                Outgoing::Receipt(receipt) => _ = receipt.send(()),
            }
        }
    });
    sender
});

/// Until the client sends `exit`, or goes away.
pub fn serve(mut service: LspService<impl LanguageServer>, socket: ClientSocket, runtime: &Runtime) {
    let (mut input, (requests, mut responses)) = (std::io::stdin().lock(), socket.split());
    runtime.spawn(requests.for_each(async |request| write(&request)));
    while let Some(message) = read_body(&mut input).map(decode) {
        match message {
            Err(refusal) => write(&refusal),
            Ok(Incoming::Response(response)) => _ = runtime.block_on(responses.send(response)),
            Ok(Incoming::Request(request)) if request.method() == "exit" => break,
            Ok(Incoming::Request(request)) => {
                _ = runtime.block_on(std::future::poll_fn(|context| service.poll_ready(context)));
                // The library passes over a request whose method begins with `$/`.
                let unknown = request.id().map(|id| Response::from_error(id.clone(), Error::method_not_found()));
                let call = service.call(request);
                let mut answer = Box::pin(async { call.await.ok().flatten().or(unknown).inspect(write) });
                // A handler queues its work before it first waits, so starting it here keeps edits in order.
                if answer.as_mut().now_or_never().is_none() {
                    runtime.spawn(answer);
                }
            }
        }
    }
    let (receipt, written) = channel();
    _ = OUTBOX.send(Outgoing::Receipt(receipt));
    _ = written.recv_timeout(LAST_WORDS);
}

/// What is not a header is passed over. `None` at the end of the input.
fn read_body(input: &mut impl BufRead) -> Option<Vec<u8>> {
    let mut length = None;
    let length: u64 = input.by_ref().split(b'\n').map_while(Result::ok).find_map(|line| {
        let line = String::from_utf8_lossy(&line).to_ascii_lowercase();
        length = line.rsplit_once("content-length:").and_then(|(_, digits)| digits.trim().parse().ok()).or(length);
        length.filter(|_| line.trim().is_empty())
    })?;
    let mut body = Vec::with_capacity(length.min(LARGEST_RESERVATION) as usize);
    (input.take(length).read_to_end(&mut body).ok()? as u64 == length).then_some(body)
}

/// From any thread. The library would first build a tree of JSON values, which takes longer than finding the errors.
pub fn notify<N: Notification>(params: &N::Params) {
    #[derive(Serialize)]
    struct Message<P> {
        jsonrpc: &'static str,
        method: &'static str,
        params: P,
    }
    write(&Message { jsonrpc: "2.0", method: N::METHOD, params });
}

fn write(message: &impl Serialize) {
    let body = serde_json::to_vec(message).unwrap_or_default();
    _ = OUTBOX.send(Outgoing::Frame([format!("Content-Length: {}\r\n\r\n", body.len()).as_bytes(), &body].concat()));
}
