//! Reads the body of a message.

use std::collections::HashMap;

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use regex_lite::{Captures, Regex};
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};
use tower_lsp_server::jsonrpc::{Error, Id, Request, Response};
use tower_lsp_server::ls_types::Uri;

/// About how much of a file's text is unescaped at a time.
const PIECE: usize = 1 << 16;

pub enum Incoming {
    Request(Request),
    Response(Response),
}

/// If it is malformed, the answer to it.
pub fn decode(body: Vec<u8>) -> Result<Incoming, Response> {
    let value = String::from_utf8(body).ok().and_then(parse);
    let mut value = value.ok_or_else(|| Response::from_error(Id::Null, Error::parse_error()))?;
    normalize(&mut value);
    let id = value.get("method").map(|_| serde_json::from_value(value["id"].clone()).unwrap_or(Id::Null));
    let message = match id {
        Some(_) => serde_json::from_value(value).map(Incoming::Request),
        None => serde_json::from_value(value).map(Incoming::Response),
    };
    message.map_err(|_| Response::from_error(id.unwrap_or(Id::Null), Error::invalid_request()))
}

/// The library's types are stricter than the protocol, or than clients are.
fn normalize(message: &mut Value) {
    let takes_object = message["method"] == "initialized";
    let is_initialize = message["method"] == "initialize";
    let Some(fields) = message.as_object_mut() else { return };
    match fields.get_mut("params") {
        // Clients write no parameters in three ways, and the library reads one for each method.
        None | Some(Value::Null) if takes_object => _ = fields.insert("params".into(), json!({})),
        None | Some(Value::Null) => _ = fields.remove("params"),
        Some(params) => {
            encode_uris(params);
            if let Some(params) = params.as_object_mut().filter(|_| is_initialize) {
                // It refuses a value that it does not know, such as a new kind of fold, anywhere else.
                let capabilities = params.remove("capabilities");
                params.insert("capabilities".into(), json!({"experimental": capabilities}));
                params.remove("trace");
            }
        }
    }
}

/// Some editors leave brackets, spaces or letters of other scripts as they are.
fn encode_uris(value: &mut Value) {
    const NOT_IN_A_PATH: &AsciiSet = &CONTROLS
        .add(b' ')
        .add(b'"')
        .add(b'<')
        .add(b'>')
        .add(b'[')
        .add(b']')
        .add(b'^')
        .add(b'`')
        .add(b'{')
        .add(b'|')
        .add(b'}');
    match value {
        Value::Array(items) => items.iter_mut().for_each(encode_uris),
        Value::Object(fields) => fields.iter_mut().for_each(|(name, value)| match value {
            Value::String(uri) if matches!(name.as_str(), "uri" | "rootUri") && uri.parse::<Uri>().is_err() => {
                *uri = utf8_percent_encode(uri, NOT_IN_A_PATH).to_string();
            }
            _ => encode_uris(value),
        }),
        _ => {}
    }
}

/// The text of a file that is opened stays in the body's memory, where the library would copy it three times.
fn parse(body: String) -> Option<Value> {
    let Some(text) = Some(&body).filter(|body| body.len() > PIECE).and_then(|body| opened_text(body)) else {
        return from_json(&body);
    };
    let mut value = from_json(&[&body[..text.start], &body[text.end..]].concat())?;
    let (mut bytes, mut read, mut written) = (body.into_bytes(), text.start, 0);
    while read < text.end {
        // No escape is longer than six bytes.
        let is_between_characters = |&at: &usize| bytes[at] & 0xc0 != 0x80 && !bytes[at - 6..at].contains(&b'\\');
        let end = (read + PIECE..text.end).find(is_between_characters).unwrap_or(text.end);
        let piece = from_json(&["\"", str::from_utf8(&bytes[read..end]).ok()?, "\""].concat())?;
        let piece = piece.as_str()?.as_bytes();
        bytes[written..][..piece.len()].copy_from_slice(piece);
        (read, written) = (end, written + piece.len());
    }
    bytes.truncate(written);
    *value.pointer_mut("/params/textDocument/text")? = String::from_utf8(bytes).ok()?.into();
    Some(value)
}

/// Where it stands, between its quotes.
fn opened_text(body: &str) -> Option<std::ops::Range<usize>> {
    #[derive(Deserialize)]
    struct Message<P> {
        params: P,
    }
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Params<D> {
        text_document: D,
    }
    let message: Message<Params<HashMap<&str, &RawValue>>> = serde_json::from_str(body).ok()?;
    let text = message.params.text_document.get("text")?.get().strip_prefix('"')?;
    let start = text.as_ptr().addr() - body.as_ptr().addr();
    Some(start..start + text.len() - 1)
}

fn from_json(json: &str) -> Option<Value> {
    serde_json::from_str(json).or_else(|_| serde_json::from_str(&without_lone_surrogates(json))).ok()
}

/// An editor may hold half an emoji. Dropping that change would put all later edits in the wrong places.
fn without_lone_surrogates(json: &str) -> String {
    let escapes = Regex::new(r"(?i)\\\\|\\ud[89ab]..\\ud[c-f]..|(\\ud[89a-f]..)").expect("it is valid");
    let whole = |escape: &Captures| if escape.get(1).is_some() { "\u{fffd}" } else { &escape[0] }.to_owned();
    escapes.replace_all(json, whole).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_text_is_the_same_wherever_it_is_cut() {
        const ESCAPED: &str = r#"plain text \n\\n\"é€🙂\u00e9 and \ud83d\ude42, half: \ud83d."#;
        for shift in 0..ESCAPED.len() {
            let text = "x".repeat(shift) + &ESCAPED.repeat(2 * PIECE / ESCAPED.len());
            let body = format!(r#"{{"params": {{"textDocument": {{"text": "{text}", "version": 1}}}}, "id": "é"}}"#);
            assert!(opened_text(&body).is_some_and(|found| body[found] == text));
            assert!(parse(body.clone()) == Some(from_json(&body).unwrap()), "{shift}");
        }
    }
}
