//! Finds what stands at a position, and where a thing stands.
//!
//! A parse keeps two lists beside the ops of each segment. *Events* define and use values and blocks, and open and close
//! scopes. *Marks* are the other names: symbols, aliases, types and attributes. Their spans count from the start of their
//! segment, and those that are returned here count from the start of the file.

mod entity;
mod ops;
mod search;
mod values;

use std::cmp::Reverse;

pub(crate) use entity::{Entity, doubtful_definition};
use mlir_syntax::Span;
pub(crate) use ops::{op_and_ancestors, ops_directly_in};

/// From the first span to the last.
pub(crate) fn extent(spans: &[Span]) -> Span {
    match (spans.first(), spans.last()) {
        (Some(first), Some(last)) => first.to(*last),
        _ => Span::default(),
    }
}

/// In order, and without those whose span is within another's.
pub(crate) fn outermost<T>(items: impl IntoIterator<Item = T>, span: impl Fn(&T) -> Span) -> Vec<T> {
    let mut items: Vec<T> = items.into_iter().collect();
    items.sort_by_key(|item| (span(item).start, Reverse(span(item).end)));
    items.dedup_by(|inner, outer| span(outer).contains(span(inner)));
    items
}

/// Whether one of the spans, which are in order and apart, holds this one.
pub(crate) fn is_within(spans: &[Span], inner: Span) -> bool {
    let begun = spans.partition_point(|span| span.start <= inner.start);
    spans[..begun].last().is_some_and(|span| span.contains(inner))
}

/// Where a span of the file is in the text of `outer`.
pub(crate) fn range_within(outer: Span, inner: Span) -> std::ops::Range<usize> {
    (inner.start - outer.start) as usize..(inner.end - outer.start) as usize
}
