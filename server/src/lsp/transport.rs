//! Carries messages between standard input and output and the library's service.
//!
//! This stands in for `tower_lsp_server::Server`, which
//! - ends at the first message that it cannot decode, and decodes before [`message`](super::message) could mend one;
//! - reads no more once a hundred messages wait, so it deadlocks with a client that writes much before it reads;
//! - takes a notification only from async code and as a tree of JSON values, which is slower than finding the errors.

use std::io::{BufRead, Read, Write};
use std::sync::LazyLock;
use std::sync::mpsc::{Sender, channel};
use std::time::Duration;

use futures::{FutureExt, SinkExt, StreamExt};
use serde::Serialize;
use tokio::runtime::Handle;
use tower_lsp_server::jsonrpc::{Error, Response};
use tower_lsp_server::ls_types::notification::Notification;
use tower_lsp_server::{ClientSocket, LanguageServer, LspService};
use tower_service::Service;

use super::message::{Incoming, decode};

/// A body is read into a buffer of its stated size, up to this much.
const LARGEST_RESERVATION: u64 = 1 << 31;

enum Outgoing {
    Frame(Vec<u8>),
    /// Answered once all before it is written.
    Receipt(Sender<()>),
}

/// A thread of its own writes, so that no other waits for the client to read.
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

/// Until the client sends `exit`, or its input ends.
pub fn serve(mut service: LspService<impl LanguageServer>, socket: ClientSocket, runtime: &Handle) {
    let mut input = std::io::stdin().lock();
    let (to_client, mut from_client) = socket.split();
    runtime.spawn(to_client.for_each(async |request| write(&request)));
    while let Some(body) = read_body(&mut input) {
        match decode(body) {
            Err(refusal) => write(&refusal),
            Ok(Incoming::Response(response)) => _ = runtime.block_on(from_client.send(response)),
            Ok(Incoming::Request(request)) if request.method() == "exit" => return,
            Ok(Incoming::Request(request)) => {
                _ = runtime.block_on(std::future::poll_fn(|context| service.poll_ready(context)));
                // The library leaves a request unanswered if its unknown method begins with `$/`.
                let unknown = request.id().map(|id| Response::from_error(id.clone(), Error::method_not_found()));
                let call = service.call(request);
                let mut answer = Box::pin(async {
                    if let Some(response) = call.await.ok().flatten().or(unknown) {
                        write(&response);
                    }
                });
                // A handler queues its work before it first waits, so starting it here keeps edits in order.
                if answer.as_mut().now_or_never().is_none() {
                    runtime.spawn(answer);
                }
            }
        }
    }
}

/// What is not a header is passed over. `None` at the end of the input.
fn read_body(input: &mut impl BufRead) -> Option<Vec<u8>> {
    let mut stated: Option<u64> = None;
    let length = loop {
        let line = input.by_ref().split(b'\n').next()?.ok()?;
        let line = String::from_utf8_lossy(&line).to_ascii_lowercase();
        if let Some((_, digits)) = line.rsplit_once("content-length:") {
            stated = digits.trim().parse().ok().or(stated);
        } else if let Some(length) = stated
            && line.trim().is_empty()
        {
            break length;
        }
    };
    let mut body = Vec::with_capacity(length.min(LARGEST_RESERVATION) as usize);
    input.take(length).read_to_end(&mut body).ok()?;
    (body.len() as u64 == length).then_some(body)
}

/// From any thread.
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
    let header = format!("Content-Length: {}\r\n\r\n", body.len());
    _ = OUTBOX.send(Outgoing::Frame([header.as_bytes(), &body].concat()));
}

/// Waits until all that was sent is written.
pub fn flush(patience: Duration) {
    let (receipt, written) = channel();
    _ = OUTBOX.send(Outgoing::Receipt(receipt));
    _ = written.recv_timeout(patience);
}
