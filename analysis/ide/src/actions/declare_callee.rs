//! Declares a function that is called but not defined.
//!
//! For `func.call @log(%x) : (f32) -> ()` it adds `func.func private @log(f32)`.

use mlir_core::def::Traits;
use mlir_core::render::Writer;
use mlir_core::{Code, Op};

use super::{Offers, Selection};

pub(super) fn offer(selection: &Selection, offers: &mut Offers) {
    let document = selection.document;
    for error in selection.errors().filter(|error| error.code == Code::UndefinedSymbol) {
        let Some(call) = selection.op_of(error).filter(|op| op.is("func.call")) else { continue };
        let (name, start) = (document.slice(error.span), document.span_of(top_level(call)).start);
        let mut writer = Writer::default();
        writer.text("func.func private ").text(&name).text("(").types(call.operands().types()).text(")");
        if !call.results().is_empty() {
            writer.text(" -> ").result_types(call.results().types());
        }
        let edit = document.item_before(start, &writer.out);
        offers.add_fix(error, format!("Declare {name}"), || document.checked_fix(vec![edit], error));
    }
}

/// The op around this one, or itself, that is directly in a symbol table.
pub(super) fn top_level(op: Op) -> Op {
    std::iter::once(op)
        .chain(op.ancestors())
        .find(|op| op.parent_def().is_some_and(|parent| parent.has(Traits::SYMBOL_TABLE)))
        .unwrap_or(op)
}
