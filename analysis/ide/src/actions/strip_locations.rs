//! Removes the locations of the selected ops, or with an empty selection, of the whole section. Location aliases that
//! nothing uses any more go too. Unlike the pass, it works on text that has errors.
//!
//! `%y = arith.negf %x : f32 loc(#loc3)` becomes `%y = arith.negf %x : f32`.

use mlir_core::Op;
use mlir_syntax::Span;

use super::{Computed, Offers, Selection};
use crate::Document;

pub(super) fn offer(selection: &Selection, offers: &mut Offers) {
    let document = selection.document;
    let is_located = |op: &Op| {
        let spans = document.parse.spans(op.key());
        spans.body_end < spans.whole.end
    };
    if selection.ops_or_op().iter().chain(&selection.function()).any(is_located) {
        let extent = selection.ops_or_section();
        offers.add("refactor.rewrite.locations", "Strip locations", || strip(document, extent));
    }
}

fn strip(document: &Document, extent: Span) -> Computed {
    let edits = document.locations_in(extent).into_iter().map(|span| document.replacement(span, "")).collect();
    let section = document.parse.section_at(extent.start + 1);
    document.checked_same(document.without_unused_locations(section, edits), extent.start)
}
