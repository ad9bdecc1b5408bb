//! Inlines the call under the cursor, or the calls in the selection, once.
//!
//! ```mlir
//! %y = func.call @double(%x) : (i32) -> i32
//! ```
//! becomes
//! ```mlir
//! %y = arith.addi %x, %x : i32
//! ```

use std::sync::Arc;

use mlir_core::Op;
use mlir_core::def::Call;
use mlir_core::verify::Symbols;
use mlir_passes::{CloneCallback, Inliner};
use mlir_syntax::View;

use super::selection::keys;
use super::{Offers, Refusal, Selection};
use crate::Document;
use crate::edit::{Reach, Workpiece};

pub(super) fn is_call(op: Op) -> bool {
    op.def().declared().get::<Call>().is_some()
}

pub(super) fn offer(selection: &Selection, offers: &mut Offers) {
    let document = selection.document;
    let calls = selected_calls(selection);
    let ready = match document.span_of_all(&calls) {
        Some(extent) => Ok(selection.trial_for(extent)),
        None if selection.span.is_empty() => Err("the cursor is not on a call".into()),
        None => Err("the selection holds no call".into()),
    };
    let title = if calls.len() > 1 { "Inline calls" } else { "Inline call" };
    offers.add_rewrite("refactor.inline", title, ready, || Ok(inline(document, selection.view, &calls)?.piece));
}

fn selected_calls<'a>(selection: &Selection<'a>) -> Vec<Op<'a>> {
    if selection.span.is_empty() {
        return selection.op.into_iter().filter(|&op| is_call(op)).collect();
    }
    let mut calls = Vec::new();
    for selected in &selection.ops {
        selected.walk(&mut |op| {
            if is_call(op) {
                calls.push(op);
            }
        });
    }
    calls
}

pub(super) struct Inlined<'d> {
    pub(super) piece: Workpiece<'d>,
    /// Why the first call that is left could not be inlined.
    pub(super) first_refusal: Option<Refusal>,
}

/// Inlines the calls that can be. It fails if none can.
pub(super) fn inline<'d>(document: &'d Document, view: &View, calls: &[Op]) -> Result<Inlined<'d>, Refusal> {
    let mut symbols = Symbols::default();
    for &call in calls {
        for (callee, _) in document.symbols_named_with(&mut symbols, view, document.span_of(call)) {
            document.require_valid(view.op(callee))?;
        }
    }

    let mut piece = Workpiece::new(document, &keys(calls), Reach::Near)?;
    let clone: CloneCallback = Arc::new(mlir_dialects::scf::splice_or_wrap);
    let inliner = Inliner { clone: Some(clone), can_handle_multiple_blocks: true, ..Inliner::default() };
    let copies = piece.selected.clone();
    let outcomes = piece.change(|manager, _| inliner.inline_calls(&mut manager.editor, &copies));

    let failures: Vec<_> = outcomes.into_iter().filter_map(Result::err).collect();
    match failures.first().map(|failure| Refusal::from(failure.to_string())) {
        Some(refusal) if failures.len() >= calls.len() => Err(refusal),
        first_refusal => Ok(Inlined { piece, first_refusal }),
    }
}
