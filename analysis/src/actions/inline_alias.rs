//! Writes an alias out: at the use under the cursor, or from its definition, everywhere.
//!
//! After `!row = tensor<4xf32>`, `!row` becomes `tensor<4xf32>`.

use mlir_syntax::{Span, tokens};

use super::{Computed, Offers, Selection};
use crate::TextEdit;
use crate::locate::Entity;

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
            // Within a location, another is written without its `loc(…)`.
            let before = document.slice(Span::new(
                document.boundary(span.start.saturating_sub(64).max(document.line_at(span.start).start)),
                span.start,
            ));
            let inner = value
                .strip_prefix("loc(")
                .and_then(|rest| rest.strip_suffix(')'))
                .filter(|_| !before.trim_end().ends_with('='));
            TextEdit::new(span, inner.unwrap_or(value))
        };
        if cursor != name {
            return document.checked_same(vec![written(cursor)], cursor.start);
        }
        let uses = document.occurrences_of(selection.view, &entity).into_iter().filter(|own| !own.is_definition);
        document.checked_same(
            uses.map(|own| written(own.span)).chain([TextEdit::new(document.deletion(whole), "")]).collect(),
            cursor.start,
        )
    });
}
