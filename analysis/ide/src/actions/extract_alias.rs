//! Names the type or attribute under the cursor, and uses that name wherever the section has the same text.
//!
//! `tensor<4x8xf32>` becomes `!tensor`, after `!tensor = tensor<4x8xf32>`.

use mlir_syntax::{Kind, MarkKind, Span, is_attribute_keyword, is_type_keyword, tokens, whole_tokens};

use super::{Computed, Offers, Selection};
use crate::edit::free_name;
use crate::{Document, TextEdit};

pub(super) fn offer(selection: &Selection, offers: &mut Offers) {
    let document = selection.document;
    let cursor = selection.span;
    let Some(op) = selection.op else { return };
    if !document.line_at(cursor.start).contains(cursor) {
        return;
    }

    // From the end of the cursor's token too, since its brackets come after it.
    let mut candidates = document.bracket_ranges(cursor.start);
    let token_end = candidates.first().map_or(cursor.start, |token| token.end);
    candidates.extend(document.bracket_ranges(token_end));
    candidates.retain(|&span| span.contains(cursor) && document.span_of(op).contains(span));

    let found = candidates.into_iter().find_map(|span| Some((span, alias_name_for(&document.slice(span))?)));
    if let Some((span, name)) = found {
        let noun = if name.starts_with('!') { "type" } else { "attribute" };
        let title = format!("Extract the {noun} into an alias");
        offers.add("refactor.extract.alias", title, || extract(selection, span, &name));
    }
}

/// `!tensor` for `tensor<4xf32>`, and `#map` for `affine_map<…>`. `None` unless the text is such a type or attribute.
fn alias_name_for(text: &str) -> Option<String> {
    let mut tokens = tokens(text);
    let head = tokens.next()?;
    let bracket = tokens.next()?;
    // The type of a constant comes after its brackets, and would be left behind.
    if bracket.text != "<" || matches!(head.text, "dense" | "sparse" | "dense_resource") {
        return None;
    }
    let sigil = match head.kind {
        Kind::Bang => '!',
        Kind::Word if is_type_keyword(head.text) => '!',
        Kind::Hash => '#',
        _ if is_attribute_keyword(head.text) => '#',
        _ => return None,
    };
    let last_word = head.text.rsplit(['.', '_', '#', '!']).next()?;
    Some(format!("{sigil}{last_word}"))
}

fn extract(selection: &Selection, span: Span, stem: &str) -> Computed {
    let document = selection.document;
    let section = document.parse.section_at(span.start);
    let value = document.slice(span);
    let name = free_name(stem, "", |name| document.parse.alias(section, document.parse.name_id(name)).is_some());

    let definition_start = place_for_definition(selection, span);
    let scope = Span::new(definition_start, selection.section().end);
    let mut edits: Vec<TextEdit> =
        repetitions(document, scope, &value).into_iter().map(|repetition| TextEdit::new(repetition, &name)).collect();
    if edits.iter().all(|edit| edit.span != span) {
        edits.push(TextEdit::new(span, &name));
    }
    edits.push(document.item_before(definition_start, &format!("{name} = {value}")));
    document.checked_same(edits, span.start)
}

/// Before the first op that it can be, which is after the aliases that the value uses.
fn place_for_definition(selection: &Selection, value: Span) -> u32 {
    let document = selection.document;
    let section = document.parse.section_at(value.start);
    let used_aliases = document.marks_in(value).filter_map(|(_, kind, _)| match kind {
        MarkKind::Alias(name) => document.parse.alias(section, *name),
        _ => None,
    });
    let earliest = used_aliases.map(|(_, name)| name.end).max().unwrap_or(selection.section().start);

    let top_level = document.root_around(selection.view, value.start).body().ops();
    top_level.map(|op| document.span_of(op).start).find(|&start| start >= earliest).unwrap_or(value.start)
}

/// Only those that begin a token: within another dialect's `<…>`, or joined to a shape, an alias is not read as one.
fn repetitions(document: &Document, scope: Span, value: &str) -> Vec<Span> {
    let text = document.slice(scope);
    whole_tokens(&text)
        .filter(|token| token.kind != Kind::Comment && text[token.start as usize..].starts_with(value))
        .map(|token| Span::new(token.start, token.start + value.len() as u32).shifted(scope.start))
        .collect()
}
