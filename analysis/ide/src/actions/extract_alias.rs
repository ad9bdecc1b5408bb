//! Names the type or attribute under the cursor, and uses that name wherever the section has the same text.
//!
//! `tensor<4x8xf32>` becomes `!tensor`, after `!tensor = tensor<4x8xf32>`.

use mlir_syntax::{Kind, Span, is_attribute_keyword, is_type_keyword, tokens};

use super::{Computed, Offers, Selection};
use crate::TextEdit;
use crate::edit::free_name;

pub(super) fn offer(selection: &Selection, offers: &mut Offers) {
    let (document, cursor) = (selection.document, selection.span);
    let Some(op) = selection.op.filter(|_| document.line_at(cursor.start).contains(cursor)) else { return };
    let mut candidates = document.bracket_ranges(cursor.start);
    candidates.extend(document.bracket_ranges(candidates.first().map_or(cursor.start, |token| token.end)));
    let found = candidates
        .into_iter()
        .filter(|span| span.contains(cursor) && document.span_of(op).contains(*span))
        .find_map(|span| {
            let text = document.slice(span);
            let (head, bracket) = tokens(&text).next().zip(tokens(&text).nth(1))?;
            let stem = head.text.rsplit(['.', '_', '#', '!']).next()?.to_owned();
            let sigil = match head.kind {
                _ if bracket.text != "<" || matches!(head.text, "dense" | "sparse" | "dense_resource") => return None,
                Kind::Bang => '!',
                Kind::Word if is_type_keyword(head.text) => '!',
                Kind::Hash => '#',
                _ => is_attribute_keyword(head.text).then_some('#')?,
            };
            Some((span, sigil, stem))
        });
    if let Some((span, sigil, stem)) = found {
        let noun = if sigil == '!' { "type" } else { "attribute" };
        offers.add("refactor.extract.alias", format!("Extract the {noun} into an alias"), || {
            extract(selection, span, &format!("{sigil}{stem}"))
        });
    }
}

fn extract(selection: &Selection, span: Span, stem: &str) -> Computed {
    let (document, section) = (selection.document, selection.section());
    let (index, wanted) = (document.parse.section_at(span.start), document.slice(span));
    let name = free_name(stem, "", |name| document.parse.alias(index, document.parse.name_id(name)).is_some());
    // It goes before the first op that it can, which is after the aliases that it uses.
    let used = document.marks_in(span).filter_map(|(_, kind, _)| {
        if let mlir_syntax::MarkKind::Alias(name) = kind { document.parse.alias(index, *name) } else { None }
    });
    let earliest = used.map(|(_, name)| name.end).max().unwrap_or(section.start);
    let top = selection.view.op(document.parse.root(&document.parse.sections[index as usize])).region(0).ops();
    let first = top.map(|op| document.span_of(op).start).find(|&start| start >= earliest).unwrap_or(span.start);
    let scope = Span::new(first, section.end);
    let (text, mut edits) = (document.slice(scope), Vec::<TextEdit>::new());
    // Within another dialect's `<…>`, or joined to a shape, an alias is not read as one.
    for token in mlir_syntax::whole_tokens(&text)
        .filter(|token| text[token.start as usize..].starts_with(&*wanted) && token.kind != Kind::Comment)
    {
        edits.push(TextEdit::new(Span::new(0, span.len()).shifted(scope.start + token.start), &name));
    }
    if edits.iter().all(|edit| edit.span != span) {
        edits.push(TextEdit::new(span, &name));
    }
    edits.push(document.item_before(first, &format!("{name} = {wanted}")));
    document.checked_same(edits, span.start)
}
