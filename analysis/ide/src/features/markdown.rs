//! Puts users' text into Markdown so that it stays text.

/// More backquotes than the text has in a row, and at least `least`.
fn fence(text: &str, least: usize) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(least.max(longest + 1))
}

/// At most `most` bytes of it, and then an ellipsis.
pub(crate) fn elided(text: impl std::fmt::Display, most: usize) -> String {
    let text = text.to_string();
    if text.len() > most { format!("{}…", &text[..text.floor_char_boundary(most)]) } else { text }
}

pub(super) fn code(text: impl std::fmt::Display) -> String {
    let text = elided(text, 200).replace(['\n', '\r'], " ");
    let fence = fence(&text, 1);
    let pad = if text.contains('`') { " " } else { "" };
    format!("{fence}{pad}{text}{pad}{fence}")
}

pub(super) fn block(language: &str, text: impl std::fmt::Display) -> String {
    let text = elided(text, 1200);
    let fence = fence(&text, 3);
    format!("{fence}{language}\n{text}\n{fence}")
}

/// Prose in which backquotes mark code, and nothing else has meaning.
pub(super) fn prose(text: &str) -> String {
    let parts = text.split('`').enumerate();
    parts.map(|(index, part)| if index % 2 == 0 { escaped(part) } else { code(part) }).collect()
}

fn escaped(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        if r"\*_[]<>#|!&~".contains(character) {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}
