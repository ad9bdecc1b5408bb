//! Gives numbered values names that say what they are.
//!
//! `%3 = arith.addi %1, %2 : i32` becomes `%sum = arith.addi %c1_i32, %load : i32`.

use mlir_core::{Op, Value};
use mlir_syntax::{Event, EventKey, EventKind, Span};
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

/// How many bytes are searched for a numbered value while actions are listed.
const SEARCHED: u32 = 1 << 14;

pub(super) fn offer(selection: &Selection, offers: &mut Offers) {
    let Ok(extent) = selection.extent() else { return };
    let beginning = Span::new(extent.start, extent.end.min(extent.start + SEARCHED));
    if numbered(selection.document, beginning).next().is_some() {
        offers.add("refactor.rewrite.names", "Name the numbered values", || rename(selection, extent));
    }
}

/// The definitions such as `%3`.
fn numbered<'d>(document: &'d Document, span: Span) -> impl Iterator<Item = (EventKey, Event)> + 'd {
    document.events_in(span).filter(move |(_, event)| {
        matches!(event.kind, EventKind::Define { .. })
            && span.contains(event.span)
            && starts_with_digit(&document.slice(event.span)[1..])
    })
}

fn rename(selection: &Selection, extent: Span) -> Computed {
    let document = selection.document;
    let function = selection.function().map(|function| document.span_of(function));
    let scope = function.filter(|function| function.contains(extent)).unwrap_or(selection.section());

    let mut definitions: Vec<_> = numbered(document, extent).collect();
    definitions.sort_by_key(|(_, event)| event.span);
    let mut taken = TakenNames::in_spans(document, &[scope]);
    let mut new_names = FxHashMap::default();
    for (key, _) in definitions {
        if let Some(value) = document.values_of(selection.view, key).next() {
            new_names.insert(key, taken.fresh(&meaningful_name(value)));
        }
    }

    let mut edits = Vec::new();
    for (key, event) in document.events_in(scope) {
        if matches!(event.kind, EventKind::Define { .. } | EventKind::Use { .. })
            && let Some(name) = new_names.get(&document.parse.definition(key))
        {
            edits.push(TextEdit::new(event.span, name));
        }
    }
    document.checked(edits)
}

fn meaningful_name(value: Value) -> String {
    if let Some(name) = suggested_name(value) {
        return name;
    }
    let stem = match value.defining_op() {
        Some(op) => callee_name(op).unwrap_or_else(|| noun_for(op)),
        None => "arg",
    };
    let stem = stem.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
    if starts_with_digit(&stem) { format!("%_{stem}") } else { format!("%{stem}") }
}

fn callee_name(op: Op<'_>) -> Option<&str> {
    if !is_call(op) {
        return None;
    }
    op.attrs().iter().find_map(|(_, value)| value.as_symbol_path()?.last()?.as_str())
}

fn noun_for(op: Op) -> &'static str {
    /// Such as the `si` of `divsi`.
    const LONGEST_SUFFIX: usize = 2;
    let mnemonic = op.name().rsplit('.').next().unwrap_or_default();
    let fits = |start: &str| mnemonic.strip_prefix(start).is_some_and(|suffix| suffix.len() <= LONGEST_SUFFIX);
    NOUNS.iter().find(|(start, _)| fits(start)).map_or(mnemonic, |(_, noun)| noun)
}

fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit())
}
