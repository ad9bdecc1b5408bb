//! What the linker says of names that are undefined, defined twice, or used with another type.

use mlir_core::{Code, Key, Type, all_nearest};

use super::scopes::Binding;
use super::{EventKey, Linker};
use crate::Diagnostic;
use crate::diagnostic::suggestion;
use crate::segment::EventKind;

/// Past this many undefined names, the others get no suggestion, which takes a search.
const MOST_SEARCHES: usize = 64;
/// How many names one search compares, and how many bytes it looks back.
const MOST_CANDIDATES: usize = 256;
const SEARCH_REACH: u32 = 8192;

impl Linker<'_> {
    fn report(&mut self, key: EventKey, diagnostic: Diagnostic) {
        let user = match self.event(key).kind {
            EventKind::Use { user, .. } => Some(Key { segment: key.segment, id: user }),
            _ => None,
        };
        self.links.diagnostics.push((user, diagnostic));
    }

    /// Reports a use that does not fit its definition, unless another was reported already.
    fn report_unfit_use(&mut self, key: EventKey, definition: EventKey, code: Code, message: &str) {
        if self.reported_definitions.insert(definition) {
            let diagnostic = Diagnostic::new(code, self.span(key), message);
            self.report(key, diagnostic.with_note(self.span(definition), "it is defined here"));
        }
    }

    #[cold]
    pub(super) fn report_invalid_result_number(&mut self, key: EventKey, definition: EventKey) {
        self.report_unfit_use(key, definition, Code::UndefinedValue, "reference to invalid result number");
    }

    /// As in MLIR, the error stands at whichever of the two comes later.
    #[cold]
    pub(super) fn report_mismatch(
        &mut self,
        key: EventKey,
        definition: EventKey,
        used: Type,
        defined: Type,
        number: u32,
    ) {
        let name = self.spelling(key);
        if self.span(key) >= self.span(definition) {
            let message =
                format!("use of value '{name}' expects different type than prior uses: '{used}' vs '{defined}'");
            self.report_unfit_use(key, definition, Code::TypeMismatch, &message);
        } else if self.reported_definitions.insert(definition) {
            let message = format!("definition of SSA value '{name}#{number}' has type '{defined}'");
            let diagnostic = Diagnostic::new(Code::TypeMismatch, self.span(definition), message)
                .with_note(self.span(key), format!("previously used here with type '{used}'"));
            self.links.diagnostics.push((None, diagnostic));
        }
    }

    /// Reports a name that is defined while it is in scope, unless it may hide the earlier one.
    #[cold]
    pub(super) fn check_redefinition(&mut self, key: EventKey, earlier: Binding) {
        let may_hide = u32::from(earlier.depth) < self.scope().shadowing_depth;
        if may_hide || !self.is_definition(earlier.definition) {
            return;
        }
        let name = self.spelling(key);
        let message = if self.is_named_before_its_region(key) {
            format!("region entry argument '{name}' is already in use")
        } else {
            format!("redefinition of SSA value '{name}'")
        };
        self.report_redefinition(key, earlier.definition, message);
        // Either may be meant from here on.
        self.reported_definitions.insert(key);
    }

    fn is_definition(&self, key: EventKey) -> bool {
        matches!(self.event(key).kind, EventKind::Define { .. })
    }

    /// An argument that its op's syntax names comes before the brace, though it is defined after it.
    fn is_named_before_its_region(&self, key: EventKey) -> bool {
        let earlier_events = &self.data[key.segment as usize].events[..key.index as usize];
        let before = earlier_events.iter().rfind(|event| !matches!(event.kind, EventKind::Define { .. }));
        before.is_some_and(|event| matches!(event.kind, EventKind::Enter { .. }) && event.span > self.event(key).span)
    }

    fn report_redefinition(&mut self, key: EventKey, earlier: EventKey, message: String) {
        let diagnostic = Diagnostic::new(Code::Redefinition, self.span(key), message);
        self.report(key, diagnostic.with_note(self.span(earlier), "previously defined here"));
    }

    pub(super) fn report_redefined_block(&mut self, label: EventKey, earlier: EventKey) {
        self.report_redefinition(label, earlier, format!("redefinition of block '{}'", self.spelling(label)));
    }

    pub(super) fn report_undefined_block(&mut self, branch: EventKey, labels: &[EventKey]) {
        let name = self.spelling(branch);
        let suggestion = self.suggest(name, labels);
        let message = format_args!("reference to an undefined block '{name}'{suggestion}");
        self.report(branch, Diagnostic::new(Code::UndefinedBlock, self.span(branch), message));
    }

    /// One error for each name in each function.
    pub(super) fn report_undefined(&mut self) {
        let mut undefined = Vec::new();
        for (_, mut uses) in std::mem::take(&mut self.forward_uses) {
            uses.retain(|forward| matches!(self.event(forward.event).kind, EventKind::Use { soft: false, .. }));
            uses.dedup_by_key(|forward| forward.isolated_serial);
            undefined.extend(uses.into_iter().map(|forward| (self.span(forward.event), forward.event)));
        }
        undefined.sort_unstable();

        for (span, key) in undefined {
            let name = self.spelling(key);
            let candidates = if self.searches < MOST_SEARCHES { self.definitions_before(key) } else { Vec::new() };
            let suggestion = self.suggest(name, &candidates);
            let message = format_args!("use of undeclared SSA value name '{name}'{suggestion}");
            self.report(key, Diagnostic::new(Code::UndefinedValue, span, message));
        }
    }

    /// The end of a message that names the nearest candidates, or nothing.
    fn suggest(&mut self, name: &str, candidates: &[EventKey]) -> String {
        self.searches += 1;
        let is_number = name[1..].starts_with(|c: char| c.is_ascii_digit());
        if is_number || self.searches > MOST_SEARCHES {
            return String::new();
        }
        let names = candidates.iter().take(MOST_CANDIDATES).map(|&other| self.spelling(other));
        suggestion(all_nearest(name, names))
    }

    /// The latest first, wherever the segments are cut.
    fn definitions_before(&self, key: EventKey) -> Vec<EventKey> {
        let offset = self.span(key).start;
        let section = self.segments[key.segment as usize].section;
        let searched = offset.saturating_sub(SEARCH_REACH)..offset;

        let mut definitions = Vec::new();
        for (segment, placed) in (0..).zip(&self.segments) {
            let is_near = placed.start <= offset && offset <= placed.start + placed.data.len + SEARCH_REACH;
            if placed.section == section && is_near {
                let keys = (0..placed.data.events.len() as u32).map(|index| EventKey { segment, index });
                definitions
                    .extend(keys.filter(|&key| self.is_definition(key) && searched.contains(&self.span(key).start)));
            }
        }
        definitions.sort_by_key(|&key| std::cmp::Reverse(self.span(key)));
        definitions
    }
}
