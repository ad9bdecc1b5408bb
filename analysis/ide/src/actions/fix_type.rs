//! Changes the type that a use declares to the one that the value's definition has.
//!
//! For an `i32` value, `arith.addi %x, %x : i64` becomes `arith.addi %x, %x : i32`.

use mlir_core::{Code, Op, Type, Value};
use mlir_syntax::{Diagnostic, EventKind, Span, Token, tokens};

use super::checks::MENDS_NOTHING;
use super::{Computed, Offers, Selection};
use crate::{Document, TextEdit};

const MOST_TRIES: usize = 16;
const LONGEST_HEADER: u32 = 1 << 16;

pub(super) fn offer(selection: &Selection, offers: &mut Offers) {
    let document = selection.document;
    for error in selection.errors().filter(|error| error.code == Code::TypeMismatch) {
        let Some((value, user)) = use_at(selection, error.span) else { continue };
        let declared = value.ty();
        let defined = value.resolved().ty();
        let spans = spellings(document, user, declared);
        if declared != defined && !spans.is_empty() {
            let title = format!("Change the type to '{defined}'");
            let action = offers.add_fix(error, title, || change(document, &spans, defined, error));
            action.is_preferred = true;
        }
    }
}

/// The value that is named just there, and the op that uses it.
fn use_at<'a>(selection: &Selection<'a>, span: Span) -> Option<(Value<'a>, Op<'a>)> {
    selection.document.events_in(span).find_map(|(key, event)| match event.kind {
        EventKind::Use { value, user, .. } if event.span == span => {
            let segment = selection.view.segment(key.segment);
            Some((segment.value(value), segment.op(user)))
        }
        _ => None,
    })
}

/// Where the type stands several times, each is tried alone, and then all together.
fn change(document: &Document, spans: &[Span], ty: Type, error: &Diagnostic) -> Computed {
    for changed in spans.chunks(1).chain([spans]).take(MOST_TRIES) {
        let edits = changed.iter().map(|&span| TextEdit::new(span, ty.to_string())).collect();
        if let Ok(outcome) = document.checked_fix(edits, error) {
            return Ok(outcome);
        }
    }
    Err(MENDS_NOTHING.into())
}

/// Where the op's own text has this type whole.
fn spellings(document: &Document, op: Op, ty: Type) -> Vec<Span> {
    let spelled = ty.to_string();
    let wanted: Vec<&str> = tokens(&spelled).map(|token| token.text).collect();
    let mut spans = Vec::new();
    for header in document.header_spans(op) {
        let text = document.excerpt(header, LONGEST_HEADER);
        for run in tokens_outside_braces(&text).windows(wanted.len()) {
            if run.iter().map(|token| token.text).eq(wanted.iter().copied()) {
                let span = run[0].span().to(run[run.len() - 1].span());
                spans.push(span.shifted(header.start));
            }
        }
    }
    spans
}

/// The types in a dictionary are those of attributes.
fn tokens_outside_braces(text: &str) -> Vec<Token<'_>> {
    let mut depth = 0;
    let mut outside = Vec::new();
    for token in tokens(text) {
        match token.text {
            "{" => depth += 1,
            "}" => depth -= 1,
            _ => {}
        }
        if depth == 0 {
            outside.push(token);
        }
    }
    outside
}
