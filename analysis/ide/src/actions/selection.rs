//! What the user has selected, in terms of ops.

use mlir_core::{Key, Op, OpId};
use mlir_syntax::{Diagnostic, Span, View};

use crate::locate::outermost;
use crate::{Document, Refusal};

/// A rewrite of less text than this is tried while actions are listed.
const CHEAP_BYTES: u32 = 1 << 14;
const MOST_FIXES: usize = 16;
const NO_OP: &str = "the selection holds no whole op";
const NO_FUNCTION: &str = "the cursor is not in a function";

pub(super) struct Selection<'a> {
    pub(super) document: &'a Document<'a>,
    pub(super) view: &'a View<'a>,
    pub(super) span: Span,
    /// The op on the cursor's line.
    pub(super) op: Option<Op<'a>>,
    /// The outermost ops that the selection covers, in order. An op with regions must be covered whole.
    pub(super) ops: Vec<Op<'a>>,
}

impl<'a> Selection<'a> {
    pub(super) fn new(document: &'a Document<'a>, view: &'a View<'a>, span: Span) -> Self {
        let section = document.parse.sections[document.parse.section_at(span.start) as usize].span;
        let span = if is_block_cursor(document, span) {
            Span::empty(span.start)
        } else {
            Span::new(span.start, span.end.min(section.end).max(span.start))
        };
        let lines =
            document.whole_lines(Span::new(span.start, document.boundary(span.end.saturating_sub(1)).max(span.start)));
        let is_covered = |&(op, whole): &(Key<OpId>, Span)| {
            let has_body =
                || view.op(op).regions().any(|region| region.ops().any(|inner| !document.span_of(inner).is_empty()));
            whole.overlaps(span)
                && (span.contains(whole)
                    || !has_body()
                    || (lines.contains(whole) && span.contains(document.parse.spans(op).name)))
        };
        let covered =
            outermost(document.ops_in(span).filter(|op| !span.is_empty() && is_covered(op)), |(_, whole)| *whole);
        let (op, ops) = (
            document.op_on_line(span.start).map(|op| view.op(op)),
            covered.into_iter().map(|(op, _)| view.op(op)).collect(),
        );
        Self { document, view, span, op, ops }
    }

    pub(super) fn function(&self) -> Option<Op<'a>> {
        let op = self.op.or_else(|| Some(self.view.op(self.document.op_at(self.span.start)?)))?;
        self.document.function_around(op)
    }

    /// The selected ops, or with an empty selection, those of the function around the cursor.
    pub(super) fn ops_or_function(&self) -> Result<Vec<Op<'a>>, Refusal> {
        match (self.span.is_empty(), self.function()) {
            (false, _) if self.ops.is_empty() => Err(NO_OP.into()),
            (false, _) => Ok(self.ops.clone()),
            (true, None) => Err(NO_FUNCTION.into()),
            (true, Some(function)) => {
                self.document.require_valid(function)?;
                Some(function.regions().flat_map(|region| region.ops()).collect::<Vec<_>>())
                    .filter(|ops| !ops.is_empty())
                    .ok_or("the function has no body".into())
            }
        }
    }

    /// The text that [`ops_or_function`](Self::ops_or_function) is about, found without listing a huge function.
    pub(super) fn extent(&self) -> Result<Span, Refusal> {
        let ends = if self.span.is_empty() {
            self.function().zip(self.function())
        } else {
            self.ops.first().copied().zip(self.ops.last().copied())
        };
        let (first, last) = ends.ok_or(if self.span.is_empty() { NO_FUNCTION } else { NO_OP })?;
        [first].iter().chain(&self.ops).try_for_each(|&op| self.document.require_valid(op))?;
        Ok(self.document.span_of(first).to(self.document.span_of(last)))
    }

    /// Whether a rewrite here is worth trying before it is picked: it is cheap, or it may drop attributes.
    pub(super) fn is_worth_trying(&self, extent: Span) -> bool {
        let whole = self.function().map_or(extent, |function| self.document.span_of(function));
        let has_extra_attrs =
            || self.document.ops_in(extent).any(|(op, _)| self.view.op(op).discardable_attrs().next().is_some());
        whole.len().max(extent.len()) < CHEAP_BYTES || (extent.len() < CHEAP_BYTES && has_extra_attrs())
    }

    /// The selected ops, or with an empty selection, the op on the cursor's line.
    pub(super) fn ops_or_op(&self) -> Vec<Op<'a>> {
        if self.span.is_empty() { self.op.into_iter().collect() } else { self.ops.clone() }
    }

    /// The text of the selected ops, or if there are none, of the section.
    pub(super) fn ops_or_section(&self) -> Span {
        let ends = self.ops.first().zip(self.ops.last());
        ends.map_or(self.section(), |(first, last)| self.document.span_of(*first).to(self.document.span_of(*last)))
    }

    /// The errors on the selected lines, unless they may all come of a misplaced brace.
    pub(super) fn errors(&self) -> impl Iterator<Item = &'a Diagnostic> {
        let are_sure = self.document.require_clear_scopes(self.span.start).is_ok();
        self.document.errors_in(self.document.whole_lines(self.span)).take(if are_sure { MOST_FIXES } else { 0 })
    }

    pub(super) fn op_of(&self, error: &Diagnostic) -> Option<Op<'a>> {
        Some(self.view.op(self.document.op_at(error.span.start)?))
    }

    pub(super) fn section(&self) -> Span {
        self.document.parse.sections[self.document.parse.section_at(self.span.start) as usize].span
    }
}

/// In Helix and Kakoune the cursor is a selection of one character, which nobody would select for its own sake.
fn is_block_cursor(document: &Document, span: Span) -> bool {
    const LONGEST_CHARACTER: u32 = 4;
    if span.len() > LONGEST_CHARACTER || span.end > document.text().len() {
        return false;
    }
    let selected = document.slice(span);
    selected.chars().count() == 1 || selected == "\r\n"
}

pub(super) fn keys(ops: &[Op]) -> Vec<Key<OpId>> {
    ops.iter().map(|op| op.key()).collect()
}
