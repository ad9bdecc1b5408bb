//! Gives numbered values names that say what they are.
//!
//! `%3 = arith.addi %1, %2 : i32` becomes `%sum = arith.addi %c1_i32, %load : i32`.

use mlir_core::{Op, Value};
use mlir_syntax::{EventKey, EventKind, Span};
use rustc_hash::FxHashMap;

use super::inline_call::is_call;
use super::{Computed, Offers, Selection};
use crate::edit::{TakenNames, suggested_name};
use crate::{Document, TextEdit};

/// By the start of an op's mnemonic.
const NOUNS: &[(&str, &str)] = &[
    ("add", "sum"),
    ("sub", "difference"),
    ("mul", "product"),
    ("div", "quotient"),
    ("rem", "remainder"),
    ("cmp", "condition"),
    ("neg", "negated"),
    ("select", "selected"),
    ("load", "loaded"),
];

pub(super) fn offer(selection: &Selection, offers: &mut Offers) {
    let Ok(extent) = selection.extent() else { return };
    let first = Span::new(extent.start, extent.end.min(extent.start + (1 << 14)));
    if numbered(selection.document, first).next().is_some() {
        offers.add("refactor.rewrite.names", "Name the numbered values", || rename(selection, extent));
    }
}

fn numbered<'d>(document: &'d Document, span: Span) -> impl Iterator<Item = (EventKey, Span)> + 'd {
    let defined = document
        .events_in(span)
        .filter(move |(_, event)| matches!(event.kind, EventKind::Define { .. }) && span.contains(event.span));
    defined
        .map(|(key, event)| (key, event.span))
        .filter(|(_, span)| document.slice(*span).as_bytes()[1].is_ascii_digit())
}

fn rename(selection: &Selection, extent: Span) -> Computed {
    let document = selection.document;
    let scope = selection
        .function()
        .map(|function| document.span_of(function))
        .filter(|span| span.contains(extent))
        .unwrap_or(selection.section());
    let (mut taken, mut defined) =
        (TakenNames::in_spans(document, &[scope]), numbered(document, extent).collect::<Vec<_>>());
    defined.sort_by_key(|(_, span)| *span);
    let name = |(key, _)| Some((key, taken.fresh(&meaningful(document.values_of(selection.view, key).next()?))));
    let names: FxHashMap<EventKey, String> = defined.into_iter().filter_map(name).collect();
    let mentions = document
        .events_in(scope)
        .filter(|(_, event)| matches!(event.kind, EventKind::Define { .. } | EventKind::Use { .. }));
    document.checked(
        mentions
            .filter_map(|(key, event)| Some(TextEdit::new(event.span, names.get(&document.parse.definition(key))?)))
            .collect(),
    )
}

fn meaningful(value: Value) -> String {
    let callee = |op: Op| {
        op.attrs()
            .iter()
            .find_map(|(_, value)| Some(value.as_symbol_path()?.last()?.as_str()?.to_owned()))
            .filter(|_| is_call(op))
    };
    let noun = |op: Op| {
        let mnemonic = op.name().rsplit('.').next().unwrap_or_default();
        let known = NOUNS.iter().find(|(start, _)| mnemonic.starts_with(start) && mnemonic.len() <= start.len() + 2);
        known.map_or(mnemonic, |(_, noun)| noun).to_owned()
    };
    let stem = value.defining_op().map_or("arg".to_owned(), |op| callee(op).unwrap_or_else(|| noun(op)));
    let stem = stem.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
    suggested_name(value)
        .unwrap_or_else(|| format!("%{}{stem}", if stem.starts_with(|c: char| c.is_ascii_digit()) { "_" } else { "" }))
}
