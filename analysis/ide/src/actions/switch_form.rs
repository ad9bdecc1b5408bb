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

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Generic,
    Custom,
}

pub(super) fn offer(selection: &Selection, offers: &mut Offers) {
    let document = selection.document;
    let ops = selection.ops_or_op();
    let form_of = |op: Op| if document.is_generic(op) { Form::Generic } else { Form::Custom };
    for (form, title) in [(Form::Generic, "Switch to generic form"), (Form::Custom, "Switch to custom form")] {
        if ops.iter().any(|&op| has_both_forms(op) && form_of(op) != form) {
            offers.add("refactor.rewrite.form", title, || switched(document, &ops, form)?.finish());
        }
    }
}

fn has_both_forms(op: Op) -> bool {
    op.def().standing == Standing::Defined
}

fn switched<'d>(document: &'d Document, ops: &[Op], form: Form) -> Result<Workpiece<'d>, Refusal> {
    let mut piece = Workpiece::new(document, &keys(ops), Reach::Near)?;
    let mut switchable = Vec::new();
    for &selected in &piece.selected {
        piece.ir.op(selected).walk(&mut |op| {
            if has_both_forms(op) {
                switchable.push(op.id);
            }
        });
    }
    piece.reprinted.extend(switchable.into_iter().map(|op| (op, form == Form::Generic)));
    Ok(piece)
}

impl Document<'_> {
    /// The selected ops in generic form, or with an empty selection the function or section, to be shown.
    pub fn generic_form(&self, span: Span) -> Result<String, Refusal> {
        let view = self.parse.view();
        let selection = Selection::new(self, &view, span);
        let ops = if !span.is_empty() {
            selection.ops
        } else if let Some(function) = selection.function() {
            vec![function]
        } else {
            self.root_around(&view, span.start).body().ops().collect()
        };
        let edits = switched(self, &ops, Form::Generic)?.edits();
        let shown = self.whole_lines(self.span_of_all(&ops).unwrap_or(span));
        Ok(self.applied(shown, &edits) + "\n")
    }
}
