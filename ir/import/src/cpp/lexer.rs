//! C++ tokens, as slices of the text. A qualified name is one token.

const PAIRS: [&str; 9] = ["&&", "||", "==", "!=", "<=", ">=", "->", "<<", "++"];

pub(super) fn is_name(token: &str) -> bool {
    token.starts_with(|first: char| first.is_ascii_alphabetic() || matches!(first, '_' | '$'))
        || token.starts_with("::")
}

pub(super) fn tokens(mut text: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    loop {
        text = text.trim_ascii_start();
        let bytes = text.as_bytes();
        let run = |keep: fn(u8, u8) -> bool| 1 + bytes.windows(2).take_while(|pair| keep(pair[0], pair[1])).count();
        let len = match bytes {
            [] => return tokens,
            [b'/', second @ (b'/' | b'*'), ..] => {
                text = text[2..].split_once(if *second == b'/' { "\n" } else { "*/" }).map_or("", |(_, rest)| rest);
                continue;
            }
            [b'"', ..] => (run(|last, byte| byte != b'"' || last == b'\\') + 1).min(bytes.len()),
            [b'0'..=b'9', ..] => {
                run(|last, byte| byte.is_ascii_alphanumeric() || byte == b'.' || (last, byte) == (b'e', b'-'))
            }
            _ if is_name(text) => name_len(bytes),
            _ if PAIRS.iter().any(|pair| text.starts_with(pair)) => 2,
            _ => text.ceil_char_boundary(1),
        };
        tokens.push(&text[..len]);
        text = &text[len..];
    }
}

fn name_len(bytes: &[u8]) -> usize {
    let mut len = 0;
    loop {
        len += match bytes[len..] {
            [b':', b':', ..] => 2,
            [byte, ..] if byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$') => 1,
            _ => return len,
        };
    }
}
