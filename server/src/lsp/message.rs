//! Decodes a message, and mends what real clients send and the library's types refuse.
//!
//! Each repair has to come before the library sees the message: it would fail the request, or drop the notification.

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use regex_lite::{Captures, Regex};
use serde_json::{Map, Value, json};
use tower_lsp_server::jsonrpc::{Error, Id, Request, Response};
use tower_lsp_server::ls_types::Uri;

use super::opened_text;

pub enum Incoming {
    Request(Request),
    Response(Response),
}

/// If it is malformed, the answer to it.
pub fn decode(body: Vec<u8>) -> Result<Incoming, Response> {
    let Some(mut message) = String::from_utf8(body).ok().and_then(opened_text::parse_message) else {
        return Err(Response::from_error(Id::Null, Error::parse_error()));
    };
    let invalid = |id| Response::from_error(id, Error::invalid_request());
    let Some(fields) = message.as_object_mut().filter(|fields| fields.contains_key("method")) else {
        return serde_json::from_value(message).map(Incoming::Response).map_err(|_| invalid(Id::Null));
    };
    mend_request(fields);
    let id = serde_json::from_value(message["id"].clone()).unwrap_or(Id::Null);
    serde_json::from_value(message).map(Incoming::Request).map_err(|_| invalid(id))
}

fn mend_request(request: &mut Map<String, Value>) {
    // Clients write "no parameters" in three ways, and for each of these two the library takes only one.
    if request["method"] == "initialized" {
        request.insert("params".into(), json!({}));
    } else if request["method"] == "shutdown" {
        request.remove("params");
    } else if request["method"] == "initialize"
        && let Some(Value::Object(params)) = request.get_mut("params")
    {
        mend_initialize(params);
    }
    if let Some(params) = request.get_mut("params") {
        escape_uris(params);
    }
}

fn mend_initialize(params: &mut Map<String, Value>) {
    // Anywhere else, a value that the library does not know, such as a new kind of fold, fails the request.
    let capabilities = params.remove("capabilities");
    params.insert("capabilities".into(), json!({"experimental": capabilities}));
    params.remove("trace");
    // Some clients say "no folder" with an empty URI, and "no process" with a negative number.
    params.retain(|name, value| match name.as_str() {
        "rootUri" => value != "",
        "processId" => value.as_u64().is_some_and(|id| u32::try_from(id).is_ok()),
        _ => true,
    });
    if let Some(Value::Array(folders)) = params.get_mut("workspaceFolders") {
        folders.retain(|folder| folder["uri"] != "");
    }
}

/// Some editors leave brackets, spaces or letters of other scripts as they are.
fn escape_uris(value: &mut Value) {
    const NOT_IN_A_PATH: &AsciiSet = &CONTROLS
        .add(b' ')
        .add(b'"')
        .add(b'<')
        .add(b'>')
        .add(b'[')
        .add(b'\\')
        .add(b']')
        .add(b'^')
        .add(b'`')
        .add(b'{')
        .add(b'|')
        .add(b'}');
    match value {
        Value::Array(items) => {
            for item in items {
                escape_uris(item);
            }
        }
        Value::Object(fields) => {
            for (name, value) in fields {
                match value {
                    Value::String(uri) if matches!(name.as_str(), "uri" | "rootUri") && uri.parse::<Uri>().is_err() => {
                        *uri = utf8_percent_encode(uri, NOT_IN_A_PATH).to_string();
                    }
                    _ => escape_uris(value),
                }
            }
        }
        _ => {}
    }
}

/// An editor may hold half an emoji, which is no Rust string. To drop that change would misplace all later edits.
pub fn parse_json(json: &str) -> Option<Value> {
    serde_json::from_str(json).or_else(|_| serde_json::from_str(&without_lone_surrogates(json))).ok()
}

fn without_lone_surrogates(json: &str) -> String {
    // An escaped backslash, a whole pair, or in the group a lone half.
    let escapes = Regex::new(r"(?i)\\\\|\\ud[89ab]..\\ud[c-f]..|(\\ud[89a-f]..)").expect("it is valid");
    let mended = |escape: &Captures| if escape.get(1).is_some() { "\u{fffd}" } else { &escape[0] }.to_owned();
    escapes.replace_all(json, mended).into_owned()
}
