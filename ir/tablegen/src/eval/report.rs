//! Diagnostics, with the chains of instantiations and includes that led to them.

use std::fmt::{self, Write};

use super::Evaluator;
use crate::limits::{MAX_DIAGNOSTICS, MAX_INSTANTIATION_NOTES, MAX_STEPS};
use crate::store::{Datum, Failure, Place};
use crate::syntax::ast::SyntaxError;
use crate::{Diagnostic, DiagnosticKind, Instantiation, Value};

/// Takes text until it has `room` bytes, and then fails.
struct Bounded {
    text: String,
    room: usize,
}

impl Write for Bounded {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let fitting = text.floor_char_boundary(self.room - self.text.len());
        self.text.push_str(&text[..fitting]);
        if fitting == text.len() { Ok(()) } else { Err(fmt::Error) }
    }
}

/// `content`, cut off after `room` bytes.
pub(super) fn abridged(content: impl fmt::Display, room: usize) -> String {
    let mut bounded = Bounded { text: String::new(), room };
    if write!(bounded, "{content}").is_ok() { bounded.text } else { bounded.text + "..." }
}

impl Evaluator<'_> {
    #[cold]
    pub(super) fn report(&mut self, kind: DiagnosticKind, place: Place, message: String) -> Failure {
        let has_room = self.diagnostics.len() < MAX_DIAGNOSTICS && !self.is_exhausted;
        if has_room && self.reported.insert((place.file, place.span.start, message.clone())) {
            self.push_diagnostic(kind, place, message);
        }
        Failure::Reported
    }

    fn push_diagnostic(&mut self, kind: DiagnosticKind, place: Place, message: String) {
        let expansions = self.expansions.iter().map(|expansion| (expansion.multiclass, expansion.place));
        let records = self.activations.iter().map(|activation| (activation.title, activation.place));
        let mut chain: Vec<_> = expansions.chain(records).rev().collect();
        if chain.len() > MAX_INSTANTIATION_NOTES {
            chain.drain(MAX_INSTANTIATION_NOTES / 2..chain.len() - MAX_INSTANTIATION_NOTES / 2);
        }
        let store = &self.store;
        let note = |(name, at)| Instantiation { name: abridged(store.text(name), 200), location: store.location(at) };
        let includer = |place: &Place| self.included_at[place.file as usize];
        self.diagnostics.push(Diagnostic {
            kind,
            message,
            location: store.location(place),
            instantiations: chain.into_iter().map(note).collect(),
            included_from: std::iter::successors(includer(&place), includer).map(|at| store.location(at)).collect(),
        });
    }

    #[cold]
    pub(super) fn error(&mut self, place: Place, message: impl Into<String>) -> Failure {
        self.report(DiagnosticKind::Evaluation, place, message.into())
    }

    #[cold]
    pub(super) fn past_limit(&mut self, place: Place, message: String) -> Failure {
        self.report(DiagnosticKind::Limit, place, message)
    }

    #[cold]
    pub(super) fn exhaust(&mut self, place: Place) -> Failure {
        self.steps_left = 0;
        if !std::mem::replace(&mut self.is_exhausted, true) {
            self.push_diagnostic(DiagnosticKind::Limit, place, format!("evaluation takes more than {MAX_STEPS} steps"));
        }
        Failure::Reported
    }

    pub(super) fn syntax_error(&mut self, error: &SyntaxError) {
        let kind = if error.is_limit { DiagnosticKind::Limit } else { DiagnosticKind::Syntax };
        self.report(kind, self.place(error.span), error.message.clone());
    }

    /// An operand of the wrong kind. One that is `?` only leaves the result unresolved.
    #[cold]
    pub(super) fn expected(&mut self, what: &str, found: Datum, place: Place) -> Failure {
        match found {
            Datum::Unset => Failure::Unresolved,
            _ if self.is_missing(found) => Failure::Reported,
            _ => self.error(place, format!("expected {what}, found {}", self.describe(found))),
        }
    }

    pub(super) fn describe(&self, datum: Datum) -> String {
        match Value::new(&self.store, datum) {
            Value::Record(record) if record.is_anonymous() => {
                format!("an instance of '{}'", record.classes().next_back().unwrap_or_default())
            }
            Value::Record(record) => format!("'{}'", abridged(record.name(), 200)),
            value => abridged(value, 60),
        }
    }
}
