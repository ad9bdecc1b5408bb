//! Applies each fix that is the one answer to its error, until there is none.

use mlir_core::Code;
use mlir_syntax::Text;
use mlir_workspace::{Diagnostic, Level};

use super::Action;
use crate::locate::range_within;
use crate::{Document, TextEdit};

/// A fix may bring other errors to light, but not without end.
const MOST_FIXES_FOR_EACH_ERROR: usize = 4;

/// What was changed to mend one error.
#[derive(Clone, Debug, PartialEq)]
pub struct Fix {
    pub code: Code,
    pub replacements: Vec<Replacement>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Replacement {
    /// Counted from one.
    pub line: u32,
    pub old: String,
    pub new: String,
}

impl<'a> Document<'a> {
    /// Returns the text after the fixes, and the fixes.
    pub fn fixed(&self, level: &dyn Fn(Code) -> Option<Level>) -> (Text, Vec<Fix>) {
        let mut latest: Option<Document> = None;
        let mut fixes = Vec::new();
        let mut tried_until = 0;
        while fixes.len() <= self.errors().len() * MOST_FIXES_FOR_EACH_ERROR {
            let document = latest.as_ref().unwrap_or(self);
            let mut untried = document.diagnostics(level).into_iter().filter(|error| error.span.start >= tried_until);
            let next = untried.find_map(|error| document.only_fix(&error).map(|edits| (error, edits)));
            let Some((error, edits)) = next else { break };

            let replacements = edits.iter().map(|edit| document.in_whole_words(edit)).collect();
            fixes.push(Fix { code: error.code, replacements });
            tried_until = document.line_at(error.span.start).start;
            latest = Some(document.edited(&edits));
        }
        (latest.as_ref().unwrap_or(self).text().clone(), fixes)
    }

    fn only_fix(&self, error: &Diagnostic) -> Option<Vec<TextEdit>> {
        let is_answer = |action: &Action| action.is_preferred && action.fixes == Some((error.code, error.span));
        let action = self.actions(error.span).into_iter().find(is_answer)?;
        let edits = self.resolve_action(error.span, &action.id).ok()?.edits;
        // A fix that only turns one error into another has guessed wrong.
        let count = |document: &Document| document.errors_in(document.line_at(error.span.start)).count();
        (count(&self.edited(&edits)) < count(self)).then_some(edits)
    }

    /// With the whole words that the edit touches, since it may be cut down to the characters that differ.
    fn in_whole_words(&self, edit: &TextEdit) -> Replacement {
        let lines = self.whole_lines(edit.span);
        let text = self.slice(lines);
        let changed = range_within(lines, edit.span);
        let is_in_word = |c: char| c.is_alphanumeric() || "_.!#<>?".contains(c);
        let start = text[..changed.start].trim_end_matches(is_in_word).len();
        let end = text.len() - text[changed.end..].trim_start_matches(is_in_word).len();
        Replacement {
            line: self.text().line_of(edit.span.start) + 1,
            old: text[start..end].to_owned(),
            new: [&text[start..changed.start], &edit.text, &text[changed.end..end]].concat(),
        }
    }
}
