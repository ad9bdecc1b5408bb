//! Writes an alias out: at the use under the cursor, or from its definition, everywhere.
//!
//! After `!row = tensor<4xf32>`, `!row` becomes `tensor<4xf32>`.

use mlir_syntax::{Span, tokens, whole_tokens};

use super::{Computed, Offers, Selection};
use crate::TextEdit;
use crate::locate::Entity;

/// How many bytes before a use tell how to spell it.
const CONTEXT: u32 = 1024;

pub(super) fn offer(selection: &Selection, offers: &mut Offers) {
    let document = selection.document;
    let Some((entity @ Entity::Alias(section, name), cursor)) =
        document.entity_at(selection.view, selection.span.start)
    else {
        return;
    };
    let Some((alias, name)) = document.parse.alias(section, name) else { return };
    let whole = Span::new(name.start, name.start + alias.whole.len());
    let title = format!("Inline {}{}", document.slice(name), if cursor == name { " everywhere" } else { "" });
    offers.add("refactor.inline.alias", title, || -> Computed {
        let definition = document.slice(whole);
        let value = &definition[tokens(&definition).nth(2).ok_or("the alias has no value")?.start as usize..];
        let written = |span: Span| {
            if !value.starts_with("loc(") && !value.starts_with('(') {
                return TextEdit::new(span, value);
            }
            // From the start of a line, if one is near, so as not to begin within a string.
            let line = document.line_at(document.boundary(span.start.saturating_sub(CONTEXT))).start;
            let start = document.boundary(line.max(span.start.saturating_sub(16 * CONTEXT)));
            TextEdit::new(span, spelled_after(&document.slice(Span::new(start, span.start)), value))
        };
        if cursor != name {
            return document.checked_same(vec![written(cursor)], cursor.start);
        }
        let uses = document.occurrences_of(selection.view, &entity).into_iter().filter(|own| !own.is_definition);
        let mut edits: Vec<TextEdit> = uses.map(|own| written(own.span)).collect();
        // Its comments go along with its value.
        let gone = document.deletion(whole);
        edits.push(if edits.is_empty() { document.replacement(gone, "") } else { TextEdit::new(gone, "") });
        document.checked_same(edits, cursor.start)
    });
}

/// Within a location, another has no `loc(…)`. As a result, a function type needs parentheses.
fn spelled_after(before: &str, value: &str) -> String {
    let (mut open, mut previous) = (Vec::new(), "");
    for token in whole_tokens(before) {
        match token.text {
            "(" | "[" | "<" | "{" => open.push((previous, token.text)),
            ")" | "]" | ">" | "}" => _ = open.pop(),
            _ => {}
        }
        previous = token.text;
    }
    let nearest = open.iter().rfind(|(word, bracket)| *word == "loc" || matches!(*bracket, "<" | "{"));
    match value.strip_prefix("loc(").and_then(|rest| rest.strip_suffix(')')) {
        Some(inner) if nearest.is_some_and(|(word, _)| *word == "loc") => inner.to_owned(),
        _ if previous == "->" && value.starts_with('(') => format!("({value})"),
        _ => value.to_owned(),
    }
}
