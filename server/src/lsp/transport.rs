//! Carries messages between standard input and output and the service.
//!
//! The library's own transport ends at the first malformed message, and holds a huge one several times over.

use std::io::{BufRead, Read, Write};

use futures::{FutureExt, SinkExt, StreamExt};
use serde::Serialize;
use serde_json::Value;
use tokio::runtime::Runtime;
use tower_lsp_server::jsonrpc::{Error, Id, Request, Response};
use tower_lsp_server::ls_types::notification::Notification;
use tower_lsp_server::{ClientSocket, LanguageServer, LspService};
use tower_service::Service;

/// A body is read into a buffer of its stated size, up to this much.
const LARGEST_RESERVATION: u64 = 1 << 31;

enum Incoming {
    Request(Request),
    Response(Response),
}

/// Until the client sends `exit`, or goes away.
pub fn serve(mut service: LspService<impl LanguageServer>, socket: ClientSocket, runtime: &Runtime) {
    let (mut input, (requests, mut responses)) = (std::io::stdin().lock(), socket.split());
    runtime.spawn(requests.for_each(async |request| write(&request)));
    while let Some(body) = read_body(&mut input) {
        let value = serde_json::from_slice(&body).map_err(|_| Error::parse_error());
        drop(body);
        match value.and_then(|value| classify(value).map_err(|_| Error::invalid_request())) {
            Err(error) => write(&Response::from_error(Id::Null, error)),
            Ok(Incoming::Response(response)) => _ = runtime.block_on(responses.send(response)),
            Ok(Incoming::Request(request)) if request.method() == "exit" => break,
            Ok(Incoming::Request(request)) => {
                _ = runtime.block_on(std::future::poll_fn(|context| service.poll_ready(context)));
                let call = service.call(request);
                let mut answer = Box::pin(async { call.await.ok().flatten().inspect(write) });
                // A handler queues its work before it first waits, so starting it here keeps edits in order.
                if answer.as_mut().now_or_never().is_none() {
                    runtime.spawn(answer);
                }
            }
        }
    }
}

fn classify(value: Value) -> serde_json::Result<Incoming> {
    match value.get("method") {
        Some(_) => serde_json::from_value(value).map(Incoming::Request),
        None => serde_json::from_value(value).map(Incoming::Response),
    }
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

/// If the client has gone, so will its input be.
fn write(message: &impl Serialize) {
    let body = serde_json::to_vec(message).unwrap_or_default();
    let frame = [format!("Content-Length: {}\r\n\r\n", body.len()).as_bytes(), &body].concat();
    let mut output = std::io::stdout().lock();
    _ = output.write_all(&frame).and_then(|()| output.flush());
}
