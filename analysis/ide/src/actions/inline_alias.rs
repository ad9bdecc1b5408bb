//! Writes an alias out: at the use under the cursor, or from its definition, everywhere.
//!
//! After `!row = tensor<4xf32>`, `!row` becomes `tensor<4xf32>`.

use mlir_syntax::{Span, tokens, whole_tokens};

use super::{Computed, Offers, Refusal, Selection};
use crate::locate::Entity;
use crate::{Document, TextEdit};

/// How many bytes before a use tell how to spell it.
const CONTEXT: u32 = 1024;

pub(super) fn offer(selection: &Selection, offers: &mut Offers) {
    const KIND: &str = "refactor.inline.alias";
    let document = selection.document;
    let Some((entity, mention)) = document.entity_at(selection.view, selection.span.start) else { return };
    let Entity::Alias { section, name } = entity else { return };
    let Some((alias, name_span)) = document.parse.alias(section, name) else { return };

    let name = document.slice(name_span);
    let definition = Span::new(name_span.start, name_span.start + alias.whole.len());
    if mention == name_span {
        offers.add(KIND, format!("Inline {name} everywhere"), || inline_everywhere(selection, &entity, definition));
    } else {
        offers.add(KIND, format!("Inline {name}"), || {
            let edit = written_out(document, mention, &value_of(document, definition)?);
            document.checked_same(vec![edit], mention.start)
        });
    }
}

fn inline_everywhere(selection: &Selection, alias: &Entity, definition: Span) -> Computed {
    let document = selection.document;
    let value = value_of(document, definition)?;
    let uses = document.occurrences_of(selection.view, alias).into_iter().filter(|mention| !mention.is_definition);
    let mut edits: Vec<TextEdit> = uses.map(|mention| written_out(document, mention.span, &value)).collect();

    // Its comments go along with its value, so they stay only if that goes nowhere.
    let deleted = document.deletion(definition);
    let deletion = if edits.is_empty() { document.replacement(deleted, "") } else { TextEdit::new(deleted, "") };
    edits.push(deletion);
    document.checked_same(edits, definition.start)
}

/// What follows the name and the `=`.
fn value_of(document: &Document, definition: Span) -> Result<String, Refusal> {
    let text = document.slice(definition);
    let first = tokens(&text).nth(2).ok_or("the alias has no value")?;
    Ok(text[first.start as usize..].to_owned())
}

fn written_out(document: &Document, mention: Span, value: &str) -> TextEdit {
    let depends_on_context = value.starts_with("loc(") || value.starts_with('(');
    if !depends_on_context {
        return TextEdit::new(mention, value);
    }
    // From the start of a line, if one is near, so as not to begin within a string.
    let line_start = document.line_at(document.boundary(mention.start.saturating_sub(CONTEXT))).start;
    let before = document.tail_of(Span::new(line_start, mention.start), 16 * CONTEXT);
    TextEdit::new(mention, spelled_after(&document.slice(before), value))
}

/// Within a location, another has no `loc(…)`. As a result, a function type needs parentheses.
fn spelled_after(before: &str, value: &str) -> String {
    // Each open bracket, after the token before it.
    let mut open = Vec::new();
    let mut previous = "";
    for token in whole_tokens(before) {
        match token.text {
            "(" | "[" | "<" | "{" => open.push((previous, token.text)),
            ")" | "]" | ">" | "}" => _ = open.pop(),
            _ => {}
        }
        previous = token.text;
    }
    // `<` and `{` hold attributes, even within a location.
    let deciding = open.iter().rfind(|&&(word, bracket)| word == "loc" || matches!(bracket, "<" | "{"));
    let is_in_location = matches!(deciding, Some(("loc", _)));

    match value.strip_prefix("loc(").and_then(|rest| rest.strip_suffix(')')) {
        Some(inner) if is_in_location => inner.to_owned(),
        _ if previous == "->" && value.starts_with('(') => format!("({value})"),
        _ => value.to_owned(),
    }
}
