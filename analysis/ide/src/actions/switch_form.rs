//! Switches the selected ops, with all that is in them, between custom and generic form.
//!
//! ```mlir
//! %y = arith.negf %x : f32
//! ```
//! becomes
//! ```mlir
//! %y = "arith.negf"(%x) <{fastmath = #arith.fastmath<none>}> : (f32) -> f32
//! ```

use mlir_core::Op;
use mlir_core::def::Standing;
use mlir_syntax::Span;

use super::selection::keys;
use super::{Offers, Refusal, Selection};
use crate::Document;
use crate::edit::{Reach, Workpiece};

pub(super) fn offer(selection: &Selection, offers: &mut Offers) {
    let (document, ops) = (selection.document, selection.ops_or_op());
    for (generic, title) in [(true, "Switch to generic form"), (false, "Switch to custom form")] {
        if ops.iter().any(|&op| op.def().standing == Standing::Defined && document.is_generic(op) != generic) {
            offers.add("refactor.rewrite.form", title, || switched(document, &ops, generic)?.finish());
        }
    }
}

fn switched<'d>(document: &'d Document, ops: &[Op], generic: bool) -> Result<Workpiece<'d>, Refusal> {
    let mut piece = Workpiece::new(document, &keys(ops), Reach::Near)?;
    let mut all = Vec::new();
    piece.selected.iter().for_each(|&op| {
        piece.ir.op(op).walk(&mut |op| all.extend((op.def().standing == Standing::Defined).then_some(op.id)))
    });
    piece.reprinted.extend(all.into_iter().map(|op| (op, generic)));
    Ok(piece)
}

impl Document<'_> {
    /// The selected ops in generic form, or with an empty selection the function or section, to be shown.
    pub fn generic_form(&self, span: Span) -> Result<String, Refusal> {
        let view = self.parse.view();
        let selection = Selection::new(self, &view, span);
        let root = view.op(self.parse.root(&self.parse.sections[self.parse.section_at(span.start) as usize]));
        let ops = if span.is_empty() {
            selection.function().map_or_else(|| root.region(0).ops().collect(), |function| vec![function])
        } else {
            selection.ops
        };
        let edits = switched(self, &ops, true)?.edits();
        let shown = self.whole_lines(self.span_of(ops[0]).to(self.span_of(ops[ops.len() - 1])));
        Ok(self.applied(shown, &edits) + "\n")
    }
}
