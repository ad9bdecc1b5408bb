//! Inlines every call of the function under the cursor, and deletes it if it is private and nothing else names it.

use mlir_core::Op;
use mlir_core::def::{Call, Traits};
use mlir_core::verify::Symbols;

use super::inline_call::inline;
use super::{Computed, Offers, Selection};
use crate::edit::Reach;
use crate::locate::Entity;

pub(super) fn offer(selection: &Selection, offers: &mut Offers) {
    let Some((Entity::Symbol(function), _)) = selection.document.entity_at(selection.view, selection.span.start) else {
        return;
    };
    let function = selection.view.op(function);
    if function.has(Traits::FUNCTION) && !function.region(0).is_empty() {
        let name = selection.document.slice(selection.document.parse.symbol_name_span(function.key()));
        offers.add("refactor.inline.all", format!("Inline every call of {name}"), || inline_all(selection, function));
    }
}

fn inline_all<'a>(Selection { document, view, .. }: &Selection<'a>, function: Op<'a>) -> Computed {
    let uses = document.symbol_uses(view, function.key());
    let mut symbols = Symbols::default();
    let mut callee =
        |op: Op<'a>| document.resolve(&mut symbols, op, op.attr(op.def().declared().get::<Call>()?.callee)?);
    let mut calls: Vec<Op> = uses.iter().filter_map(|(_, owner)| Some(view.op((*owner)?))).collect();
    calls.retain(|&op| callee(op) == Some(function));
    calls.sort_by_key(|&call| document.span_of(call));
    calls.dedup();
    if calls.iter().any(|&call| function.contains(call)) {
        return Err("the function calls itself".into());
    } else if calls.is_empty() {
        return Err("nothing calls this function".into());
    }
    let (mut piece, refusal) = inline(document, view, &calls, Reach::Near)?;
    refusal.map_or(Ok(()), Err)?;
    let is_private = function.attr("sym_visibility").and_then(|visibility| visibility.as_str()) == Some("private");
    if let Some(copy) = piece.copy_of(function).filter(|_| is_private && calls.len() == uses.len()) {
        piece.ir.erase(copy);
    }
    piece.finish()
}
