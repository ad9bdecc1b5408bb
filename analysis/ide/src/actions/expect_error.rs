//! Adds an `expected-error` line for a diagnostic, as a lit test has them.

use mlir_syntax::Span;

use super::{Offers, Selection};
use crate::TextEdit;

pub(super) fn offer(selection: &Selection, offers: &mut Offers) {
    let document = selection.document;
    for error in
        selection.errors().filter(|error| !document.reported(std::slice::from_ref(error), &|_| None).is_empty())
    {
        let message = mlir_tools::lit::upstream_part(&error.message);
        let line = format!("{}// expected-error @below {{{{{message}}}}}\n", document.indent_at(error.span.start));
        let edit = TextEdit::new(Span::empty(document.line_at(error.span.start).start), line);
        offers.add_fix(error, "Expect this error", || document.checked(vec![edit]));
    }
}
