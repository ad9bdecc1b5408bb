//! Inlines every call of the function under the cursor, and deletes it if it is private and nothing else names it.

use mlir_core::Op;
use mlir_core::def::{Call, Traits};
use mlir_core::verify::Symbols;

use super::inline_call::{Inlined, inline};
use super::{Computed, Offers, Selection};
use crate::Document;
use crate::locate::Entity;

pub(super) fn offer(selection: &Selection, offers: &mut Offers) {
    let document = selection.document;
    let Some((Entity::Symbol(key), _)) = document.entity_at(selection.view, selection.span.start) else { return };
    let function = selection.view.op(key);
    if function.has(Traits::FUNCTION) && !function.body().is_empty() {
        let name = document.slice(document.parse.symbol_name_span(key));
        offers.add("refactor.inline.all", format!("Inline every call of {name}"), || inline_all(selection, function));
    }
}

fn inline_all<'a>(Selection { document, view, .. }: &Selection<'a>, function: Op<'a>) -> Computed {
    let uses = document.symbol_uses(view, function.key());
    let mut symbols = Symbols::default();
    let mut calls: Vec<Op> = uses.iter().filter_map(|mention| mention.owner).map(|owner| view.op(owner)).collect();
    calls.retain(|&op| callee(document, &mut symbols, op) == Some(function));
    calls.sort_by_key(|&call| document.span_of(call));
    calls.dedup();
    if calls.is_empty() {
        return Err("nothing calls this function".into());
    }
    if calls.iter().any(|&call| function.contains(call)) {
        return Err("the function calls itself".into());
    }

    let Inlined { mut piece, first_refusal } = inline(document, view, &calls)?;
    if let Some(refusal) = first_refusal {
        return Err(refusal);
    }

    let is_private = function.attr("sym_visibility").and_then(|visibility| visibility.as_str()) == Some("private");
    let was_only_called = calls.len() == uses.len();
    if is_private
        && was_only_called
        && let Some(copy) = piece.copy_of(function)
    {
        piece.ir.erase(copy);
    }
    piece.finish()
}

fn callee<'v>(document: &Document, symbols: &mut Symbols<'v>, op: Op<'v>) -> Option<Op<'v>> {
    let call = op.def().declared().get::<Call>()?;
    document.resolve(symbols, op, op.attr(call.callee)?)
}
