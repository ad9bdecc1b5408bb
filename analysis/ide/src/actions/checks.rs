//! The checks on an edit: of the text that it starts from, and of the text that it would leave.

use mlir_core::{Code, Op};
use mlir_syntax::{Diagnostic, Span};
use rustc_hash::FxHashMap;

use super::{Computed, Outcome, Refusal};
use crate::edit::Workpiece;
use crate::{Document, TextEdit};

pub(super) const MENDS_NOTHING: &str = "it would not mend the error";

impl Workpiece<'_> {
    /// Its changes as edits, once those are seen to read back as its IR.
    pub(super) fn finish(&self) -> Computed {
        let edits = self.edits();
        if edits.is_empty() {
            return Err("it changes nothing".into());
        }
        self.confirm(&self.document().checked_after(&edits)?, &edits)?;
        Ok(Outcome { edits, dropped_attrs: self.dropped_attrs(), ..Outcome::default() })
    }
}

impl<'a> Document<'a> {
    /// An error of a kind that this document has more often than the old one.
    pub(crate) fn new_error(&self, old: &Document) -> Option<&Diagnostic> {
        let mut unmatched = FxHashMap::<Code, isize>::default();
        for error in old.errors() {
            *unmatched.entry(error.code).or_default() += 1;
        }
        let surplus = self.errors().iter().find(|error| {
            let count = unmatched.entry(error.code).or_default();
            *count -= 1;
            *count < 0
        })?;

        // Of its kind, one with a new message is the likeliest to be the new one.
        let has_new_message = |error: &Diagnostic| old.errors().iter().all(|old| old.message != error.message);
        let likeliest = self.errors().iter().find(|error| error.code == surplus.code && has_new_message(error));
        Some(likeliest.unwrap_or(surplus))
    }

    /// The edited document, unless it has an error that this one does not.
    pub(crate) fn checked_after(&self, edits: &[TextEdit]) -> Result<Document<'a>, Refusal> {
        if edits.windows(2).any(|pair| pair[0].span.end > pair[1].span.start) {
            return Err("its changes overlap".into());
        }
        let edited = self.edited(edits);
        match edited.new_error(self) {
            Some(error) => Err(format!("the result would have an error: {}", error.message).into()),
            None => Ok(edited),
        }
    }

    /// For edits that are made on the text itself.
    pub(super) fn checked(&self, edits: Vec<TextEdit>) -> Computed {
        let edits = self.tidy(edits);
        self.checked_after(&edits)?;
        Ok(edits.into())
    }

    /// For edits that change how the section at this offset is written, but not what it means.
    pub(super) fn checked_same(&self, edits: Vec<TextEdit>, offset: u32) -> Computed {
        let edits = self.tidy(edits);
        crate::edit::same_ir(self, &self.checked_after(&edits)?, offset)?;
        Ok(edits.into())
    }

    /// For edits that must leave fewer errors of this one's kind. They may bring others to light.
    pub(super) fn checked_fix(&self, edits: Vec<TextEdit>, error: &Diagnostic) -> Computed {
        let edits = self.tidy(edits);
        let edited = self.edited(&edits);
        let of_its_kind =
            |document: &Document| document.errors().iter().filter(|other| other.code == error.code).count();
        if of_its_kind(&edited) < of_its_kind(self) && edited.errors().len() <= self.errors().len() {
            Ok(edits.into())
        } else {
            Err(MENDS_NOTHING.into())
        }
    }

    /// The errors that overlap or touch the span.
    pub(crate) fn errors_in(&self, span: Span) -> impl Iterator<Item = &Diagnostic> {
        let begun = self.errors().partition_point(|error| error.span.start <= span.end);
        self.errors()[..begun].iter().filter(move |error| span.start <= error.span.end)
    }

    /// Where braces do not balance, recovery may have parted a name's uses from its definition.
    pub(crate) fn require_clear_scopes(&self, offset: u32) -> Result<(), Refusal> {
        let section = self.section_around(offset);
        let is_undefined_name = |error: &Diagnostic| matches!(error.code, Code::UndefinedValue | Code::UndefinedBlock);
        if !self.parse.is_balanced(section) && self.errors_in(section.span).any(is_undefined_name) {
            return Err("the braces do not balance, so it is not clear what each name means".into());
        }
        Ok(())
    }

    /// Rewrites trust the IR that they are given.
    pub(crate) fn require_valid(&self, op: Op) -> Result<(), Refusal> {
        let span = self.span_of(op);
        self.require_clear_scopes(span.start)?;
        if !span.is_empty()
            && let Some(error) =
                self.errors_in(span).find(|error| !matches!(error.code, Code::UnregisteredDialect | Code::WrongVersion))
        {
            let line = self.text().line_of(error.span.start) + 1;
            return Err(format!("there is an error on line {line}").into());
        }
        Ok(())
    }
}
