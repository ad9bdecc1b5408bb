//! Changes the type that a use declares to the one that the value's definition has.
//!
//! For an `i32` value, `arith.addi %x, %x : i64` becomes `arith.addi %x, %x : i32`.

use mlir_core::{Code, Op, Type};
use mlir_syntax::{EventKind, Span, Token, tokens};

use super::{Computed, Offers, Refusal, Selection};
use crate::{Document, TextEdit};

pub(super) fn offer(selection: &Selection, offers: &mut Offers) {
    let document = selection.document;
    for error in selection.errors().filter(|error| error.code == Code::TypeMismatch) {
        let used = document.events_in(error.span).find_map(|(key, event)| match event.kind {
            EventKind::Use { value, user, .. } if event.span == error.span => {
                Some((selection.view.segment(key.segment), value, user))
            }
            _ => None,
        });
        let Some((segment, value, user)) = used else { continue };
        let (declared, defined) = (segment.value(value).ty(), segment.value(value).resolved().ty());
        let spans = spellings(document, segment.op(user), declared);
        if declared != defined && !spans.is_empty() {
            // Where the type stands several times, the first try is to change just one.
            let tries = spans.iter().map(std::slice::from_ref).chain([&spans[..]]).take(16);
            let change = |spans: &[Span]| {
                document
                    .checked_fix(spans.iter().map(|&span| TextEdit::new(span, defined.to_string())).collect(), error)
            };
            let fix = || -> Computed {
                tries
                    .map(change)
                    .find(Result::is_ok)
                    .unwrap_or_else(|| Err(Refusal::from("it would not mend the error")))
            };
            offers.add_fix(error, format!("Change the type to '{defined}'"), fix).is_preferred = true;
        }
    }
}

/// Where the op's own text has this type whole.
fn spellings(document: &Document, op: Op, ty: Type) -> Vec<Span> {
    let wanted = ty.to_string();
    let wanted: Vec<&str> = tokens(&wanted).map(|token| token.text).collect();
    let within = |header: Span| {
        let text = document.excerpt(header, 1 << 16);
        // The types in a dictionary are those of attributes.
        let mut braces = 0;
        let is_outside = |token: &Token| {
            braces += i32::from(token.text == "{") - i32::from(token.text == "}");
            braces == 0
        };
        let own: Vec<_> = tokens(&text).filter(is_outside).collect();
        let same =
            own.windows(wanted.len()).filter(|run| run.iter().map(|token| token.text).eq(wanted.iter().copied()));
        same.map(|run| run[0].span().to(run[run.len() - 1].span()).shifted(header.start)).collect::<Vec<_>>()
    };
    document.header_spans(op).into_iter().flat_map(within).collect()
}
