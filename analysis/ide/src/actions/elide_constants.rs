//! Replaces large constants by the placeholder that `mlir-opt` prints for them, in the selection, or with an empty one,
//! in the whole section. Their values are lost.
//!
//! `dense<[1, 2, …]> : tensor<512xi32>` becomes `dense_resource<__elided__> : tensor<512xi32>`.

use mlir_syntax::{Span, whole_tokens};

use super::{Computed, Offers, Selection};
use crate::Document;

/// A constant with more text than this is large.
const LARGE: u32 = 256;

pub(super) fn offer(selection: &Selection, offers: &mut Offers) {
    let document = selection.document;
    let holds_large = |op: &mlir_core::Op| {
        op.attrs().iter().any(|(_, value)| value.is_elements()) && document.header_spans(*op)[0].len() > LARGE
    };
    if selection.ops_or_op().iter().any(holds_large) {
        let extent = selection.ops_or_section();
        offers.add("refactor.rewrite.elide", "Elide large constants", || elide(document, extent));
    }
}

fn elide(document: &Document, extent: Span) -> Computed {
    let text = document.slice(extent);
    let mut tokens = whole_tokens(&text);
    let mut edits = Vec::new();
    while let Some(keyword) = tokens.find(|token| matches!(token.text, "dense" | "sparse")) {
        // The elements hold no other angle bracket.
        if tokens.next().is_some_and(|open| open.text == "<")
            && let Some(close) = tokens.find(|token| matches!(token.text, "<" | ">"))
            && close.text == ">"
        {
            let constant = keyword.span().to(close.span()).shifted(extent.start);
            if constant.len() > LARGE {
                edits.push(document.replacement(constant, "dense_resource<__elided__>"));
            }
        }
    }
    document.checked(edits)
}
