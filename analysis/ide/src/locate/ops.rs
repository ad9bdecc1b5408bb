//! Where an op and its parts are written, and which ops are around it and in it.

use mlir_core::def::{Standing, Traits};
use mlir_core::{Op, Region};
use mlir_syntax::Span;

use crate::Document;

/// From the inside out.
pub(crate) fn op_and_ancestors(op: Op<'_>) -> impl Iterator<Item = Op<'_>> {
    std::iter::once(op).chain(op.ancestors())
}

pub(crate) fn ops_directly_in(op: Op<'_>) -> impl Iterator<Item = Op<'_>> {
    op.regions().flat_map(|region| region.ops())
}

impl Document<'_> {
    /// The nearest op around this one, or itself, that is a function or like one.
    pub(crate) fn function_around<'v>(&self, op: Op<'v>) -> Option<Op<'v>> {
        op_and_ancestors(op).find(|&op| is_like_function(op))
    }

    /// For the implicit module, which is in no block, that of its section.
    pub(crate) fn span_of(&self, op: Op) -> Span {
        match op.block() {
            Some(_) => self.parse.spans(op.key()).whole,
            None => self.section_of_segment(op.segment.index).span,
        }
    }

    /// From the first op to the last. `None` if there is none.
    pub(crate) fn span_of_all(&self, ops: &[Op]) -> Option<Span> {
        Some(self.span_of(*ops.first()?).to(self.span_of(*ops.last()?)))
    }

    /// Whether it stands in the text, which an implicit terminator does not.
    pub(crate) fn is_written(&self, op: Op) -> bool {
        !self.span_of(op).is_empty()
    }

    pub(crate) fn is_generic(&self, op: Op) -> bool {
        self.excerpt(self.parse.spans(op.key()).name, 1) == "\""
    }

    /// From its opening brace to its closing one. `None` if the text only implies it.
    pub(crate) fn region_span(&self, region: Region) -> Option<Span> {
        let placed = &self.parse.segments[region.segment.index as usize];
        let spans = &placed.data.region_spans;
        let index = spans.binary_search_by_key(&region.id, |(id, _)| *id).ok()?;
        let (_, span) = spans[index];
        Some(span.shifted(placed.start))
    }

    /// Those of the op's regions that are written.
    pub(crate) fn region_spans(&self, op: Op) -> impl Iterator<Item = Span> {
        op.regions().filter_map(|region| self.region_span(region))
    }

    /// The op's text with its regions left out. There is always a first piece.
    pub(crate) fn header_spans(&self, op: Op) -> Vec<Span> {
        let whole = self.span_of(op);
        let mut regions: Vec<Span> = self.region_spans(op).collect();
        regions.sort_unstable();

        let mut pieces = Vec::with_capacity(regions.len() + 1);
        let mut start = whole.start;
        for region in regions {
            pieces.push(Span::new(start.min(region.start), region.start));
            start = region.end;
        }
        pieces.push(Span::new(start.min(whole.end), whole.end));
        pieces
    }

    /// The op's text up to its first region, without its location.
    pub(crate) fn headline(&self, op: Op) -> String {
        const LONGEST: u32 = 2000;
        let header = self.header_spans(op)[0];
        let location_start = self.parse.spans(op.key()).body_end;
        let end = location_start.clamp(header.start, header.end);
        let text = self.excerpt(Span::new(header.start, end), LONGEST);
        let lines: Vec<&str> = text.lines().map(str::trim).collect();
        lines.join("\n    ").trim_end().to_owned()
    }
}

fn is_like_function(op: Op) -> bool {
    let def = op.def().declared();
    let is_unknown_named_body =
        def.standing != Standing::Defined && op.symbol_name().is_some() && op.regions().len() > 0;
    let is_isolated_body = def.has(Traits::ISOLATED) && !def.has(Traits::SYMBOL_TABLE);
    def.has(Traits::FUNCTION) || is_unknown_named_body || is_isolated_body
}
