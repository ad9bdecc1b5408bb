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
    let (document, view) = (selection.document, selection.view);
    let mut calls: Vec<Op> = selection.op.filter(|&op| selection.span.is_empty() && is_call(op)).into_iter().collect();
    selection.ops.iter().for_each(|op| op.walk(&mut |op| calls.extend(is_call(op).then_some(op))));
    let ready = match calls.first().zip(calls.last()) {
        Some((first, last)) => Ok(selection.is_worth_trying(document.span_of(*first).to(document.span_of(*last)))),
        None => {
            Err(if selection.span.is_empty() { "the cursor is not on a call" } else { "the selection holds no call" }
                .into())
        }
    };
    let title = if calls.len() > 1 { "Inline calls" } else { "Inline call" };
    offers.add_rewrite("refactor.inline", title, ready, || {
        inline(document, view, &calls, Reach::Near).map(|(piece, _)| piece)
    });
}

/// Inlines those that can be, and says why the first of the others cannot. It fails if none can.
pub(super) fn inline<'d>(
    document: &'d Document,
    view: &View,
    calls: &[Op],
    reach: Reach,
) -> Result<(Workpiece<'d>, Option<Refusal>), Refusal> {
    let mut symbols = Symbols::default();
    for (callee, _) in
        calls.iter().flat_map(|&call| document.symbols_named_with(&mut symbols, view, document.span_of(call)))
    {
        document.require_valid(view.op(callee))?;
    }
    let mut piece = Workpiece::new(document, &keys(calls), reach)?;
    let clone: CloneCallback = Arc::new(mlir_dialects::scf::splice_or_wrap);
    let inliner = Inliner { clone: Some(clone), can_handle_multiple_blocks: true, ..Inliner::default() };
    let copies = piece.selected.clone();
    let outcomes = piece.change(|manager, _| inliner.inline_calls(&mut manager.editor, &copies));
    let refusals: Vec<Refusal> =
        outcomes.into_iter().filter_map(|outcome| Some(outcome.err()?.to_string().into())).collect();
    let (is_any_inlined, first) = (refusals.len() < calls.len(), refusals.into_iter().next());
    match first {
        Some(refusal) if !is_any_inlined => Err(refusal),
        refusal => Ok((piece, refusal)),
    }
}
