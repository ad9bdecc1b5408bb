//! What the user has selected, in terms of ops.

use mlir_core::{Key, Op, OpId};
use mlir_syntax::{Diagnostic, Span, View};

use super::offers::Trial;
use crate::locate::{ops_directly_in, outermost};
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
        let end = if is_block_cursor(document, span) {
            span.start
        } else {
            span.end.min(document.section_around(span.start).span.end).max(span.start)
        };
        let mut span = Span::new(span.start, end);
        let ops = covered_ops(document, view, span);
        // With nothing selected, Eglot sends the word at the cursor.
        if ops.is_empty() && !document.slice(span).contains(char::is_whitespace) {
            span = Span::empty(span.start);
        }
        let op = document.op_on_line(span.start).map(|op| view.op(op));
        Self { document, view, span, op, ops }
    }

    pub(super) fn function(&self) -> Option<Op<'a>> {
        let op = self.op.or_else(|| self.op_at(self.span.start))?;
        self.document.function_around(op)
    }

    /// The selected ops, or with an empty selection, those of the function around the cursor.
    pub(super) fn ops_or_function(&self) -> Result<Vec<Op<'a>>, Refusal> {
        if !self.span.is_empty() {
            return if self.ops.is_empty() { Err(NO_OP.into()) } else { Ok(self.ops.clone()) };
        }
        let function = self.function().ok_or(NO_FUNCTION)?;
        self.document.require_valid(function)?;
        let body: Vec<Op> = ops_directly_in(function).collect();
        if body.is_empty() {
            return Err("the function has no body".into());
        }
        Ok(body)
    }

    /// The text that [`ops_or_function`](Self::ops_or_function) is about, found without listing a huge function.
    pub(super) fn extent(&self) -> Result<Span, Refusal> {
        if self.span.is_empty() {
            let function = self.function().ok_or(NO_FUNCTION)?;
            self.document.require_valid(function)?;
            return Ok(self.document.span_of(function));
        }
        for &op in &self.ops {
            self.document.require_valid(op)?;
        }
        Ok(self.document.span_of_all(&self.ops).ok_or(NO_OP)?)
    }

    /// A rewrite of this text is worth trying before it is picked if that is cheap, or if it may drop attributes.
    pub(super) fn trial_for(&self, extent: Span) -> Trial {
        let around = self.function().map_or(extent, |function| self.document.span_of(function));
        let has_discardable_attrs = |(op, _)| self.view.op(op).discardable_attrs().next().is_some();
        let may_drop_attrs = || self.document.ops_in(extent).any(has_discardable_attrs);
        if extent.len() < CHEAP_BYTES && (around.len() < CHEAP_BYTES || may_drop_attrs()) {
            Trial::WhenListed
        } else {
            Trial::WhenPicked
        }
    }

    /// The selected ops, or with an empty selection, the op on the cursor's line.
    pub(super) fn ops_or_op(&self) -> Vec<Op<'a>> {
        if self.span.is_empty() { self.op.into_iter().collect() } else { self.ops.clone() }
    }

    /// The text of the selected ops, or if there are none, of the section.
    pub(super) fn ops_or_section(&self) -> Span {
        self.document.span_of_all(&self.ops).unwrap_or(self.section())
    }

    /// The errors on the selected lines, unless they may all come of a misplaced brace.
    pub(super) fn errors(&self) -> impl Iterator<Item = &'a Diagnostic> {
        let most = if self.document.require_clear_scopes(self.span.start).is_ok() { MOST_FIXES } else { 0 };
        self.document.errors_in(self.document.whole_lines(self.span)).take(most)
    }

    pub(super) fn op_of(&self, error: &Diagnostic) -> Option<Op<'a>> {
        self.op_at(error.span.start)
    }

    fn op_at(&self, offset: u32) -> Option<Op<'a>> {
        Some(self.view.op(self.document.op_at(offset)?))
    }

    pub(super) fn section(&self) -> Span {
        self.document.section_around(self.span.start).span
    }
}

fn covered_ops<'v>(document: &Document, view: &'v View, span: Span) -> Vec<Op<'v>> {
    if span.is_empty() {
        return Vec::new();
    }
    // A selection that ends with a line break has nothing of the next line.
    let last_character = document.boundary(span.end - 1).max(span.start);
    let lines = document.whole_lines(Span::new(span.start, last_character));

    let is_covered = |&(op, whole): &(Key<OpId>, Span)| {
        let has_body = || ops_directly_in(view.op(op)).any(|inner| document.is_written(inner));
        let is_nearly_whole = || lines.contains(whole) && span.contains(document.parse.spans(op).name);
        whole.overlaps(span) && (span.contains(whole) || !has_body() || is_nearly_whole())
    };
    let covered = outermost(document.ops_in(span).filter(is_covered), |(_, whole)| *whole);
    covered.into_iter().map(|(op, _)| view.op(op)).collect()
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
