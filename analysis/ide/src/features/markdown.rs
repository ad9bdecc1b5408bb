//! Puts users' text into Markdown so that it stays text.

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
    let (fence, pad) = (fence(&text, 1), if text.contains('`') { " " } else { "" });
    format!("{fence}{pad}{text}{pad}{fence}")
}

pub(super) fn block(language: &str, text: impl std::fmt::Display) -> String {
    let text = elided(text, 1200);
    format!("{0}{language}\n{text}\n{0}", fence(&text, 3))
}

/// Prose in which backquotes mark code, and nothing else has meaning.
pub(super) fn prose(text: &str) -> String {
    let escape = |plain: &str| {
        plain.chars().flat_map(|c| r"\*_[]<>#|!&~".contains(c).then_some('\\').into_iter().chain([c])).collect()
    };
    text.split('`').enumerate().map(|(index, part)| if index % 2 == 0 { escape(part) } else { code(part) }).collect()
}
