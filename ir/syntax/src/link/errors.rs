//! What the linker says of names that are undefined, defined twice, or used with another type.

use mlir_core::{Code, Key, Type, all_nearest};

use super::{Binding, EventKey, Forward, Linker};
use crate::diagnostic::suggestion;
use crate::segment::EventKind;
use crate::{Diagnostic, NameId, Placed};

/// Past this many undefined names, the others get no suggestion, which takes a search.
const SUGGESTIONS: usize = 64;

impl Linker<'_> {
    #[cold]
    pub(super) fn mismatch(&mut self, key: EventKey, target: EventKey, ty: Type, defined: Type, number: u32) {
        let name = self.spelling(key);
        if self.span(key) < self.span(target) {
            let message = format!("definition of SSA value '{name}#{number}' has type '{defined}'");
            let diagnostic = Diagnostic::new(Code::TypeMismatch, self.span(target), message);
            if self.disputed.insert(target) {
                self.links.diagnostics.push((
                    None,
                    diagnostic.with_note(self.span(key), format!("previously used here with type '{ty}'")),
                ));
            }
        } else {
            let message =
                format!("use of value '{name}' expects different type than prior uses: '{ty}' vs '{defined}'");
            self.dispute(key, target, Code::TypeMismatch, message);
        }
    }

    #[cold]
    pub(super) fn dispute(&mut self, key: EventKey, target: EventKey, code: Code, message: String) {
        if self.disputed.insert(target) {
            self.report(
                key,
                Diagnostic::new(code, self.span(key), message).with_note(self.span(target), "it is defined here"),
            );
        }
    }

    pub(super) fn report(&mut self, key: EventKey, diagnostic: Diagnostic) {
        let user = if let EventKind::Use { user, .. } = self.event(key).kind {
            Some(Key { segment: key.segment, id: user })
        } else {
            None
        };
        self.links.diagnostics.push((user, diagnostic));
    }

    #[cold]
    pub(super) fn redefine(&mut self, key: EventKey, name: NameId, old: Binding) {
        self.hidden.push((name, old));
        let earlier = EventKey { segment: old.segment, index: old.index };
        if u32::from(old.depth) < self.scope().shadows_at
            || !matches!(self.event(earlier).kind, EventKind::Define { .. })
        {
            return;
        }
        // An argument that its op's syntax names comes before the brace, though it is defined after it.
        let is_entry = self.data[key.segment as usize].events[..key.index as usize]
            .iter()
            .rfind(|event| !matches!(event.kind, EventKind::Define { .. }))
            .is_some_and(|event| matches!(event.kind, EventKind::Enter { .. }) && event.span > self.event(key).span);
        let name = self.spelling(key);
        let message = if is_entry {
            format!("region entry argument '{name}' is already in use")
        } else {
            format!("redefinition of SSA value '{name}'")
        };
        self.report(
            key,
            Diagnostic::new(Code::Redefinition, self.span(key), message)
                .with_note(self.span(earlier), "previously defined here"),
        );
        // Either may be meant from here on.
        self.disputed.insert(key);
    }

    pub(super) fn near(&mut self, key: EventKey, candidates: impl Iterator<Item = EventKey>) -> String {
        self.searches += 1;
        let name = self.spelling(key);
        let is_worthwhile = self.searches <= SUGGESTIONS && !name[1..].starts_with(|c: char| c.is_ascii_digit());
        let names: Vec<&str> =
            candidates.take(if is_worthwhile { 256 } else { 0 }).map(|other| self.spelling(other)).collect();
        suggestion(all_nearest(name, names))
    }

    /// One error for each name in each function.
    pub(super) fn report_undefined(&mut self) {
        let is_hard = |linker: &Self, forward: &Forward| {
            matches!(linker.event(forward.event).kind, EventKind::Use { soft: false, .. })
        };
        let mut undefined = Vec::new();
        for (_, mut uses) in std::mem::take(&mut self.forward) {
            uses.retain(|forward| is_hard(self, forward));
            uses.dedup_by_key(|forward| forward.unit);
            undefined.extend(uses.into_iter().map(|forward| (self.span(forward.event), forward.event)));
        }
        undefined.sort_unstable();
        for (span, key) in undefined {
            let (name, near) = (self.spelling(key), self.near(key, self.definitions_before(key)));
            self.report(
                key,
                Diagnostic::new(
                    Code::UndefinedValue,
                    span,
                    format_args!("use of undeclared SSA value name '{name}'{near}"),
                ),
            );
        }
    }

    /// The latest first, wherever the segments are cut.
    fn definitions_before(&self, key: EventKey) -> std::vec::IntoIter<EventKey> {
        const REACH: u32 = 8192;
        let (at, section) = (self.span(key).start, self.segments[key.segment as usize].section);
        let is_near = |(_, placed): &(usize, &Placed)| {
            placed.section == section && placed.start <= at && at <= placed.start + placed.data.len + REACH
        };
        let segments = self.segments.iter().enumerate().filter(is_near).filter(|_| self.searches < SUGGESTIONS);
        let keys = segments.flat_map(|(segment, placed)| {
            (0..placed.data.events.len() as u32).map(move |index| EventKey { segment: segment as u32, index })
        });
        let is_candidate = |key: &EventKey| {
            matches!(self.event(*key).kind, EventKind::Define { .. })
                && (at.saturating_sub(REACH)..at).contains(&self.span(*key).start)
        };
        let mut keys: Vec<EventKey> = keys.filter(is_candidate).collect();
        keys.sort_by_key(|key| std::cmp::Reverse(self.span(*key)));
        keys.into_iter()
    }
}
