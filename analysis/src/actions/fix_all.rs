//! Applies each fix that is the one answer to its error, until there is none.

use mlir_core::Code;
use mlir_syntax::Text;

use super::Action;
use crate::{Diagnostic, Document, Level, TextEdit};

impl<'a> Document<'a> {
    /// Returns the text, and how many fixes there were.
    pub fn fixed(&self, level: &dyn Fn(Code) -> Option<Level>) -> (Text, usize) {
        let (mut latest, mut count, mut from) = (None::<Document>, 0, 0);
        loop {
            let document = latest.as_ref().unwrap_or(self);
            let mut errors = document.diagnostics(level);
            errors.retain(|error| error.span.start >= from);
            let first = errors.iter().enumerate().find_map(|(index, error)| Some((index, document.only_fix(error)?)));
            let Some((index, edits)) = first.filter(|_| count <= self.errors().len() * 4) else {
                return (document.text().clone(), count);
            };
            let (fixed, more) =
                document.fixed_alike(&errors[index..], &edits).unwrap_or_else(|| (document.edited(&edits), 1));
            (from, count) = (document.line_at(errors[index].span.start).start, count + more);
            latest = Some(fixed);
        }
    }

    fn only_fix(&self, error: &Diagnostic) -> Option<Vec<TextEdit>> {
        let is_answer = |action: &Action| action.is_preferred && action.fixes == Some((error.code, error.span));
        let action = self.actions(error.span).into_iter().find(is_answer)?;
        let edits = self.resolve_action(error.span, &action.id).ok()?.edits;
        // A fix that only turns one error into another has guessed wrong.
        let count = |document: &Document| document.errors_in(document.line_at(error.span.start)).count();
        (count(&self.edited(&edits)) < count(self)).then_some(edits)
    }

    /// Respells at once all that is misspelled as the first error is. One at a time, a renamed op in a model takes minutes.
    fn fixed_alike(&self, errors: &[Diagnostic], edits: &[TextEdit]) -> Option<(Document<'a>, usize)> {
        let (first, [edit]) = (&errors[0], edits) else { return None };
        let is_alike =
            |error: &&Diagnostic| error.message == first.message && self.slice(error.span) == self.slice(first.span);
        let moved =
            |error: &Diagnostic| TextEdit::new(edit.span.shifted(error.span.start - first.span.start), &edit.text);
        let all: Vec<TextEdit> = errors.iter().filter(is_alike).map(moved).collect();
        let fixed = (all.len() > 1 && first.span.contains(edit.span)).then(|| self.checked_after(&all).ok())??;
        (fixed.errors().len() + all.len() <= self.errors().len()).then_some((fixed, all.len()))
    }
}
