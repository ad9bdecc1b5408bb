//! Carries messages between standard input and output and the service.
//!
//! The library's own transport ends at the first malformed message, and holds a huge one several times over.

use std::io::{BufRead, Read, Write};

use futures::{SinkExt, StreamExt};
use serde::Serialize;
use serde_json::Value;
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};
use tower_lsp_server::jsonrpc::{Error, Id, Request, Response};
use tower_lsp_server::{ClientSocket, LanguageServer, LspService};
use tower_service::Service;

/// A body is read into a buffer of its stated size, up to this much.
const LARGEST_RESERVATION: u64 = 1 << 31;

enum Incoming {
    Request(Request),
    Response(Response),
}

/// Until the client sends `exit`, or goes away.
pub async fn serve(mut service: LspService<impl LanguageServer>, socket: ClientSocket) {
    let ((sender, mut incoming), (requests, mut responses)) = (unbounded_channel(), socket.split());
    std::thread::spawn(move || read_all(&sender));
    tokio::spawn(requests.for_each(async |request| write(&request)));
    while let Some(message) = incoming.recv().await {
        match message {
            Incoming::Response(response) => _ = responses.send(response).await,
            Incoming::Request(request) if request.method() == "exit" => return,
            Incoming::Request(request) => {
                _ = std::future::poll_fn(|context| service.poll_ready(context)).await;
                // Tasks start in the order that they are spawned in, which keeps edits in order.
                let answer = service.call(request);
                tokio::spawn(async move { answer.await.ok().flatten().inspect(write) });
                tokio::task::yield_now().await;
            }
        }
    }
}

fn read_all(sender: &UnboundedSender<Incoming>) -> Option<()> {
    let mut input = std::io::stdin().lock();
    loop {
        let value = serde_json::from_slice(&read_body(&mut input)?).map_err(|_| Error::parse_error());
        match value.and_then(|value| classify(value).map_err(|_| Error::invalid_request())) {
            Ok(message) => sender.send(message).ok()?,
            Err(error) => write(&Response::from_error(Id::Null, error)),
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

/// If the client has gone, so will its input be.
fn write(message: &impl Serialize) {
    let (body, mut output) = (serde_json::to_vec(message).unwrap_or_default(), std::io::stdout().lock());
    let frame = [format!("Content-Length: {}\r\n\r\n", body.len()).as_bytes(), &body].concat();
    _ = output.write_all(&frame).and_then(|()| output.flush());
}
