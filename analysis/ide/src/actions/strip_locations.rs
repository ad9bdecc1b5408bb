//! Removes the locations of the selected ops, or with an empty selection, of the whole section. Location aliases that
//! nothing uses any more go too.
//!
//! `%y = arith.negf %x : f32 loc(#loc3)` becomes `%y = arith.negf %x : f32`.

use mlir_syntax::{Kind, MarkKind, NameId, Span, tokens, whole_tokens};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Computed, Offers, Selection};
use crate::Document;

pub(super) fn offer(selection: &Selection, offers: &mut Offers) {
    let document = selection.document;
    let is_located =
        |op: &mlir_core::Op| Some(document.parse.spans(op.key())).is_some_and(|spans| spans.body_end < spans.whole.end);
    if selection.ops_or_op().iter().chain(&selection.function()).any(is_located) {
        let extent = selection.ops_or_section();
        offers.add("refactor.rewrite.locations", "Strip locations", || strip(document, extent, selection.section()));
    }
}

pub(super) fn strip(document: &Document, extent: Span, section: Span) -> Computed {
    let text = document.slice(extent);
    let (mut tokens, mut previous_end, mut gone) =
        (whole_tokens(&text).filter(|token| token.kind != Kind::Comment), None, Vec::new());
    let mut is_value = false;
    while let Some(token) = tokens.next() {
        let mut end = token.end();
        // After one of these, a location is an attribute's value.
        if let Some(start) =
            previous_end.filter(|_| token.text == "loc" && !is_value && is_location(&text[token.start as usize..]))
        {
            let mut depth = 0;
            let close = tokens
                .find(|token| (depth += i32::from(token.text == "(") - i32::from(token.text == ")"), depth == 0).1);
            end = close.map_or(end, |close| close.end());
            let has_comment = text[start as usize..token.start as usize].contains("//");
            gone.push(Span::new(if has_comment { token.start } else { start }, end).shifted(extent.start));
        }
        (previous_end, is_value) = (Some(end), matches!(token.text, "=" | "[" | "," | "<"));
    }
    let aliases = unused_aliases(document, &gone, section).into_iter().map(|span| document.deletion(span));
    document.checked_same(
        gone.iter().copied().chain(aliases).map(|span| document.replacement(span, "")).collect(),
        extent.start,
    )
}

/// An opaque op may mean something else by `loc(…)`.
fn is_location(text: &str) -> bool {
    let mut tokens = tokens(text).filter(|token| token.kind != Kind::Comment).skip(1);
    tokens.next().is_some_and(|open| open.text == "(")
        && tokens.next().is_some_and(|first| {
            matches!(first.kind, Kind::String | Kind::Hash) || matches!(first.text, "unknown" | "callsite" | "fused")
        })
}

/// The definitions of the location aliases that only the text which goes, in order, leads to.
fn unused_aliases(document: &Document, gone: &[Span], section: Span) -> Vec<Span> {
    let aliases = document
        .parse
        .aliases(document.parse.section_at(section.start + 1))
        .filter(|(alias, _)| alias.value.as_location().is_some());
    let defined: Vec<(Span, NameId)> = aliases.map(|(alias, start)| (alias.whole.shifted(start), alias.name)).collect();
    let (mut through, mut kept, mut dropped) = (FxHashMap::<NameId, Vec<NameId>>::default(), Vec::new(), Vec::new());
    for (span, kind, _) in document.marks_in(section) {
        let MarkKind::Alias(name) = *kind else { continue };
        let around = defined
            .get(defined.partition_point(|(whole, _)| whole.end < span.end))
            .filter(|(whole, _)| whole.contains(span));
        let is_gone = gone.get(gone.partition_point(|own| own.end < span.end)).is_some_and(|own| own.contains(span));
        match around {
            Some((_, owner)) => through.entry(*owner).or_default().push(name),
            None => if is_gone { &mut dropped } else { &mut kept }.push(name),
        }
    }
    let reach = |mut pending: Vec<NameId>| {
        let mut reached = FxHashSet::default();
        while let Some(name) = pending.pop() {
            pending.extend(reached.insert(name).then(|| through.get(&name)).flatten().into_iter().flatten());
        }
        reached
    };
    let dropped = reach(dropped);
    let others = defined.iter().map(|(_, name)| *name).filter(|name| !dropped.contains(name));
    let kept = reach(kept.into_iter().chain(others).collect());
    defined.into_iter().filter(|(_, name)| !kept.contains(name)).map(|(span, _)| span).collect()
}
