//! Finds names of values that nothing has yet.

use mlir_syntax::{EventKind, NameId, Span};
use rustc_hash::FxHashMap;

use crate::Document;

/// Asks for any free number.
pub(super) const ANY_NUMBER: &str = "%";

/// The names of values in some text, and those given out since.
pub(crate) struct TakenNames<'d> {
    document: &'d Document<'d>,
    /// By name id.
    is_taken: Vec<bool>,
    /// By stem, so that many fresh names of one stem take linear time.
    next_suffix: FxHashMap<String, u32>,
}

impl<'d> TakenNames<'d> {
    pub(super) fn none(document: &'d Document<'d>) -> Self {
        Self { document, is_taken: Vec::new(), next_suffix: FxHashMap::default() }
    }

    /// All that is named in these spans or visible there.
    pub(crate) fn in_spans(document: &'d Document<'d>, spans: &[Span]) -> Self {
        let mut names = Self::none(document);
        let inside = document.events_in(crate::locate::extent(spans)).map(|(_, event)| event);
        let visible = spans.last().map(|last| document.visible_at(last.start, true)).unwrap_or_default();
        for event in inside.chain(visible.into_iter().map(|key| document.parse.event(key))) {
            if matches!(event.kind, EventKind::Define { .. } | EventKind::Use { .. }) {
                names.take_id(event.name);
            }
        }
        names
    }

    pub(super) fn contains(&self, name: &str) -> bool {
        self.is_taken.get(self.document.parse.name_id(name).index()) == Some(&true)
    }

    /// Returns whether it was free.
    pub(crate) fn take(&mut self, name: &str) -> bool {
        self.take_id(self.document.parse.name_id(name))
    }

    pub(super) fn take_id(&mut self, name: NameId) -> bool {
        if self.is_taken.len() <= name.index() {
            self.is_taken.resize(name.index() + 1, false);
        }
        !std::mem::replace(&mut self.is_taken[name.index()], true)
    }

    /// `%name` if that is free, and otherwise `%name_1` or the like. For a number, a free number.
    pub(crate) fn fresh(&mut self, wanted: &str) -> String {
        let is_number = wanted.bytes().skip(1).all(|byte| byte.is_ascii_digit());
        let (stem, first_suffix) = if is_number { ("%".to_owned(), 0) } else { (format!("{wanted}_"), 1) };
        let mut suffix = self.next_suffix.get(&stem).copied().unwrap_or(first_suffix);
        let mut name = wanted.to_owned();
        while name == ANY_NUMBER || !self.take(&name) {
            name = format!("{stem}{suffix}");
            suffix += 1;
        }
        self.next_suffix.insert(stem, suffix);
        name
    }
}
