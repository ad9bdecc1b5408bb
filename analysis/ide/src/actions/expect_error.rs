//! Adds an `expected-error` line for a diagnostic, as a lit test has them.

use mlir_syntax::Span;

use super::{Offers, Selection};
use crate::TextEdit;

pub(super) fn offer(selection: &Selection, offers: &mut Offers) {
    let document = selection.document;
    for error in selection.errors() {
        let is_silenced = document.reported(std::slice::from_ref(error), &|_| None).is_empty();
        if is_silenced {
            continue;
        }
        let message = mlir_tools::lit::upstream_part(&error.message);
        let indent = document.indent_at(error.span.start);
        let comment = format!("{indent}// expected-error @below {{{{{message}}}}}\n");
        let edit = TextEdit::new(Span::empty(document.line_at(error.span.start).start), comment);
        offers.add_fix(error, "Expect this error", || document.checked(vec![edit]));
    }
}
