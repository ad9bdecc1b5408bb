//! What is no error but worth knowing: unchecked ops, unused pure values and unreachable blocks.

use std::cell::LazyCell;

use mlir_core::def::{Standing, Traits};
use mlir_core::verify::Dominance;
use mlir_core::{Code, Op, Value};
use mlir_syntax::{Diagnostic as Lint, Event, EventKey, EventKind, Span, View};
use mlir_workspace::{Diagnostic, Level};

use crate::Document;

/// More than this would only slow the editor down.
const MOST: usize = 500;

impl Document<'_> {
    /// Those whose severity is at least `least`.
    pub fn lints(&self, least: Level, level: &dyn Fn(Code) -> Option<Level>) -> Vec<Diagnostic> {
        let is_wanted = |code| level(code).unwrap_or_else(|| self.level(code)) >= least;
        let most = if least == Level::Hint { MOST } else { usize::MAX };
        let mut found = Vec::new();
        if is_wanted(Code::UnusedValue) || is_wanted(Code::UnreachableBlock) {
            let dead_code = self.dead_code(self.text().span()).into_iter();
            found.extend(dead_code.filter(|lint| is_wanted(lint.code)).take(most));
        }
        if is_wanted(Code::UncheckedOp) {
            found.extend(self.unchecked_op_hints().into_iter().take(most));
        }
        found.sort_by_key(|lint| lint.span);
        self.reported(&found, level)
    }

    /// The unused values and unreachable blocks, in order.
    pub(crate) fn dead_code(&self, within: Span) -> Vec<Lint> {
        let view = self.parse.view();
        let mut dominance = Dominance::default();
        let used = LazyCell::new(|| self.used_definitions());
        let mut found = Vec::new();
        for (key, event) in self.events_in(within) {
            let segment = view.segment(key.segment);
            match event.kind {
                EventKind::Define { first, .. } if let Some(op) = pure_op_beginning_with(segment.value(first)) => {
                    let name_count = self.count_result_names(&view, key, op);
                    let names_used = &used[key.segment as usize][key.index as usize..][..name_count];
                    if !names_used.contains(&true) {
                        let name = self.excerpt(event.span, 200);
                        let message = format!("'{name}' is never used, and its op has no effect");
                        found.push(Lint::new(Code::UnusedValue, event.span, message));
                    }
                }
                EventKind::Label(id) if !dominance.is_reachable(segment.block(id)) && !view.take_doubt() => {
                    found.push(Lint::new(Code::UnreachableBlock, event.span, "no branch leads to this block"));
                }
                _ => {}
            }
        }
        found.sort_by_key(|lint| lint.span);
        self.in_clear_scopes(&found)
    }

    /// How many names the op's results have. They are consecutive events, from `first_name`.
    fn count_result_names(&self, view: &View, first_name: EventKey, op: Op) -> usize {
        let segment = view.segment(first_name.segment);
        let names_a_result = |event: &&Event| match event.kind {
            EventKind::Define { first, .. } => segment.value(first).defining_op() == Some(op),
            _ => false,
        };
        let events = &self.parse.segments[first_name.segment as usize].data.events;
        events[first_name.index as usize..].iter().take_while(names_a_result).count()
    }

    /// Leaves out those in a section where a misplaced brace may have parted a name from its uses.
    fn in_clear_scopes(&self, lints: &[Lint]) -> Vec<Lint> {
        let section = |lint: &Lint| self.parse.section_at(lint.span.start);
        let mut kept = Vec::new();
        for of_one_section in lints.chunk_by(|a, b| section(a) == section(b)) {
            if self.require_clear_scopes(of_one_section[0].span.start).is_ok() {
                kept.extend_from_slice(of_one_section);
            }
        }
        kept
    }

    /// For each event of each segment, whether some use links to it.
    fn used_definitions(&self) -> Vec<Vec<bool>> {
        let mut used: Vec<Vec<bool>> =
            self.parse.segments.iter().map(|placed| vec![false; placed.data.events.len()]).collect();
        for target in self.events_in(self.text().span()).filter_map(|(key, _)| self.parse.target(key)) {
            used[target.segment as usize][target.index as usize] = true;
        }
        used
    }
}

/// The pure op whose first result this is, so that each op is looked at once.
fn pure_op_beginning_with(value: Value<'_>) -> Option<Op<'_>> {
    let op = value.defining_op()?;
    let is_first = op.results().next()?.id == value.id;
    (is_first && is_pure(op)).then_some(op)
}

/// Ops at the top of a module are left alone, since tests and snippets stand there.
fn is_pure(op: Op) -> bool {
    let is_at_top = op.parent_def().is_some_and(|parent| parent.has(Traits::SYMBOL_TABLE));
    op.def().standing == Standing::Defined
        && !is_at_top
        && !op.has(Traits::TERMINATOR)
        && mlir_passes::is_effect_free(op)
}
