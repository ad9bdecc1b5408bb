//! What is no error but worth knowing: unchecked ops, unused pure values and unreachable blocks.

use mlir_core::def::{Standing, Traits};
use mlir_core::verify::Dominance;
use mlir_core::{Code, Op};
use mlir_syntax::{EventKind, Span};

use crate::Document;
use mlir_workspace::{Diagnostic, Level};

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

    pub(crate) fn dead_code(&self, within: Span) -> Vec<mlir_syntax::Diagnostic> {
        let (view, mut dominance) = (self.parse.view(), Dominance::default());
        let (mut found, used) = (Vec::new(), std::cell::LazyCell::new(|| self.used_definitions()));
        for (key, event) in self.events_in(within) {
            let segment = view.segment(key.segment);
            match event.kind {
                EventKind::Define { first, .. } => {
                    let Some(op) =
                        segment.value(first).defining_op().filter(|op| op.result(0).id == first && is_pure(*op))
                    else {
                        continue;
                    };
                    // An op's names are consecutive events.
                    let names = self.parse.segments[key.segment as usize].data.events[key.index as usize..].iter();
                    let count = names.take_while(|event| matches!(event.kind, EventKind::Define { first, .. } if segment.value(first).defining_op() == Some(op))).count();
                    if !used[key.segment as usize][key.index as usize..][..count].contains(&true) {
                        let message =
                            format!("'{}' is never used, and its op has no effect", self.excerpt(event.span, 200));
                        found.push(mlir_syntax::Diagnostic::new(Code::UnusedValue, event.span, message));
                    }
                }
                EventKind::Label(id) if !dominance.is_reachable(segment.block(id)) && !view.take_doubt() => {
                    found.push(mlir_syntax::Diagnostic::new(
                        Code::UnreachableBlock,
                        event.span,
                        "no branch leads to this block",
                    ));
                }
                _ => {}
            }
        }
        found.sort_by_key(|lint| lint.span);
        let in_one_section =
            found.chunk_by(|a, b| self.parse.section_at(a.span.start) == self.parse.section_at(b.span.start));
        in_one_section
            .filter(|lints| self.require_clear_scopes(lints[0].span.start).is_ok())
            .flatten()
            .cloned()
            .collect()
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

/// Ops at the top of a module are left alone, since tests and snippets stand there.
fn is_pure(op: Op) -> bool {
    let is_loose = op.parent_def().is_some_and(|parent| parent.has(Traits::SYMBOL_TABLE));
    op.def().standing == Standing::Defined
        && !is_loose
        && !op.has(Traits::TERMINATOR)
        && mlir_passes::is_effect_free(op)
}
