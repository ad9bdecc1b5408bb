//! Parses a message that opens a large file, with no copy of the file's text.
//!
//! `serde_json` cannot unescape a string where it stands, so it holds the text three times over. For a file of weights
//! that would be most of the server's peak memory.

use std::collections::HashMap;
use std::ops::Range;

use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::message::parse_json;

/// About how much is unescaped at a time.
const PIECE: usize = 1 << 16;
const LONGEST_ESCAPE: usize = r"\u0000".len();

/// Of any message.
pub fn parse_message(body: String) -> Option<Value> {
    if body.len() > PIECE
        && let Some(text) = find_text(&body)
    {
        let mut message = parse_json(&[&body[..text.start], &body[text.end..]].concat())?;
        *message.pointer_mut("/params/textDocument/text")? = unescape_in_place(body, text)?.into();
        return Some(message);
    }
    parse_json(&body)
}

/// Where it stands, between its quotes.
fn find_text(body: &str) -> Option<Range<usize>> {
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

/// A piece never grows, so what is written stays behind what is read.
fn unescape_in_place(body: String, text: Range<usize>) -> Option<String> {
    let mut bytes = body.into_bytes();
    let mut read = text.start;
    let mut written = 0;
    while read < text.end {
        let end = (read + PIECE..text.end).find(|&at| can_cut(&bytes, at)).unwrap_or(text.end);
        let piece = parse_json(&["\"", str::from_utf8(&bytes[read..end]).ok()?, "\""].concat())?;
        let piece = piece.as_str()?.as_bytes();
        bytes[written..][..piece.len()].copy_from_slice(piece);
        read = end;
        written += piece.len();
    }
    bytes.truncate(written);
    String::from_utf8(bytes).ok()
}

/// Not within a character or an escape, nor between the two escapes of a surrogate pair.
fn can_cut(bytes: &[u8], at: usize) -> bool {
    let continues_character = bytes[at] & 0xc0 == 0x80;
    !continues_character && !bytes[at - LONGEST_ESCAPE..at].contains(&b'\\')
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
            assert!(find_text(&body).is_some_and(|found| body[found] == text));
            assert!(parse_message(body.clone()) == Some(parse_json(&body).unwrap()), "{shift}");
        }
    }
}
