//! Adds an `expected-error` line for a diagnostic, as a lit test has them.

use mlir_syntax::Span;

use super::{Offers, Selection};
use crate::TextEdit;

pub(super) fn offer(selection: &Selection, offers: &mut Offers) {
    let document = selection.document;
    for error in
        selection.errors().filter(|error| !document.reported(std::slice::from_ref(error), &|_| None).is_empty())
    {
        // What follows a semicolon is our own hint, which `mlir-opt` would not give.
        let message = error.message.split(['\n', ';']).next().unwrap_or_default();
        let line = format!("{}// expected-error @below {{{{{message}}}}}\n", document.indent_at(error.span.start));
        let edit = TextEdit::new(Span::empty(document.line_at(error.span.start).start), line);
        offers.add_fix(error, "Expect this error", || document.checked(vec![edit]));
    }
}
