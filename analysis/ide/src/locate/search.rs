//! Lists the events, marks and ops in a stretch of text.

use mlir_core::{Key, Op, OpId};
use mlir_syntax::{Event, EventKey, Mark, MarkKind, Placed, Section, Span, View};

use super::{extent, is_within};
use crate::Document;

/// Whether they overlap or touch.
fn meet(first: Span, second: Span) -> bool {
    first.start <= second.end && second.start <= first.end
}

impl Document<'_> {
    pub(crate) fn section_around(&self, offset: u32) -> &Section {
        &self.parse.sections[self.parse.section_at(offset) as usize]
    }

    pub(crate) fn section_of_segment(&self, segment: u32) -> &Section {
        let index = self.parse.segments[segment as usize].section;
        &self.parse.sections[index as usize]
    }

    /// The implicit module of the section at this offset.
    pub(crate) fn root_around<'v>(&self, view: &'v View, offset: u32) -> Op<'v> {
        view.op(self.parse.root(self.section_around(offset)))
    }

    /// The segments that overlap or touch the span, each before its children.
    pub(super) fn segments_in(&self, span: Span) -> impl Iterator<Item = (u32, &Placed)> {
        let first = self.parse.segments_of(self.parse.section_at(span.start)).start;
        let end = self.parse.segments_of(self.parse.section_at(span.end)).end;
        (first..end)
            .map(|index| (index, &self.parse.segments[index as usize]))
            .filter(move |(_, placed)| meet(span, Span::new(placed.start, placed.start + placed.data.len)))
            // Every walk over a large file comes through here.
            .inspect(|_| mlir_core::cancel::poll())
    }

    /// The events that overlap or touch the span, in no particular order.
    pub(crate) fn events_in(&self, span: Span) -> impl Iterator<Item = (EventKey, Event)> {
        let events = self.segments_in(span).flat_map(|(segment, placed)| {
            let numbered = placed.data.events.iter().zip(0..);
            numbered.map(move |(event, index)| (EventKey { segment, index }, event.shifted(placed.start)))
        });
        events.filter(move |(_, event)| meet(span, event.span))
    }

    /// The events within any of these spans, which are in order and apart.
    pub(crate) fn events_within(&self, spans: &[Span]) -> impl Iterator<Item = (EventKey, Event)> {
        self.events_in(extent(spans)).filter(|(_, event)| is_within(spans, event.span))
    }

    /// The marks that overlap or touch the span, each with its own span and its segment.
    pub(crate) fn marks_in(&self, span: Span) -> impl Iterator<Item = (Span, &MarkKind, u32)> {
        let marks = self.segments_in(span).flat_map(|(segment, placed)| {
            placed.data.marks.iter().map(move |Mark { span, kind }| (span.shifted(placed.start), kind, segment))
        });
        marks.filter(move |&(mark, ..)| meet(span, mark))
    }

    /// The written ops that overlap or touch the span, in no particular order, each with its whole span.
    pub(crate) fn ops_in(&self, span: Span) -> impl Iterator<Item = (Key<OpId>, Span)> {
        let ops = self.segments_in(span).flat_map(|(segment, placed)| {
            let keys = placed.data.ir.op_ids().map(move |id| Key { segment, id });
            keys.zip(placed.data.op_spans.iter().map(|spans| spans.whole.shifted(placed.start)))
        });
        ops.filter(move |&(_, whole)| !whole.is_empty() && meet(span, whole))
    }

    /// The innermost op at the offset.
    pub(crate) fn op_at(&self, offset: u32) -> Option<Key<OpId>> {
        innermost(self.ops_in(Span::empty(offset)))
    }

    /// Likewise, but a cursor in the indentation or after the end counts as on the op of its line.
    pub(crate) fn op_on_line(&self, offset: u32) -> Option<Key<OpId>> {
        let line = self.line_at(offset);
        let after_indent = line.start + self.indent_at(offset).len() as u32;
        innermost(self.ops_in(line).filter(|(_, whole)| whole.touches(offset) || whole.start == after_indent))
    }

    /// The innermost op around a mark, which is in the mark's own segment.
    pub(crate) fn owner(&self, span: Span, segment: u32) -> Option<Key<OpId>> {
        let placed = &self.parse.segments[segment as usize];
        // Inner ops are created first.
        let index = placed.data.op_spans.iter().position(|spans| spans.whole.shifted(placed.start).contains(span))?;
        Some(Key { segment, id: OpId::from_u32(index as u32) })
    }
}

fn innermost(ops: impl Iterator<Item = (Key<OpId>, Span)>) -> Option<Key<OpId>> {
    ops.min_by_key(|(_, whole)| whole.len()).map(|(op, _)| op)
}
