//! Declares a function that is called but not defined.
//!
//! For `func.call @log(%x) : (f32) -> ()` it adds `func.func private @log(f32)`.

use mlir_core::def::Traits;
use mlir_core::render::Writer;
use mlir_core::{Code, Op};

use super::{Offers, Selection};
use crate::locate::op_and_ancestors;

pub(super) fn offer(selection: &Selection, offers: &mut Offers) {
    let document = selection.document;
    for error in selection.errors().filter(|error| error.code == Code::UndefinedSymbol) {
        let Some(call) = selection.op_of(error).filter(|op| op.is("func.call")) else { continue };
        let name = document.slice(error.span);
        let mut writer = Writer::default();
        writer.text("func.func private ").text(&name).text("(").types(call.operands().types()).text(")");
        if !call.results().is_empty() {
            writer.text(" -> ").result_types(call.results().types());
        }
        let caller = document.span_of(top_level(call));
        let edit = document.item_before(caller.start, &writer.out);
        offers.add_fix(error, format!("Declare {name}"), || document.checked_fix(vec![edit], error));
    }
}

/// The op around this one, or itself, that is directly in a symbol table.
pub(super) fn top_level(op: Op) -> Op {
    let is_in_table = |op: &Op| op.parent_def().is_some_and(|parent| parent.has(Traits::SYMBOL_TABLE));
    op_and_ancestors(op).find(is_in_table).unwrap_or(op)
}
