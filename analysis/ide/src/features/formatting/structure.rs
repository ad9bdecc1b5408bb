//! Which tokens begin a line, and how deep each is.

use mlir_core::def::Standing;
use mlir_core::{Key, Op, Region, RegionId};
use mlir_syntax::{EventKind, Span, View};
use rustc_hash::FxHashMap;

use super::INDENT;
use crate::Document;

/// A token that belongs at the start of a line.
#[derive(Clone, Copy)]
pub(super) struct Anchor<'v> {
    pub(super) depth: usize,
    /// The op that it begins, if it is no label or closing brace.
    pub(super) op: Option<Op<'v>>,
}

/// What the ops, regions and labels of a stretch of text ask of its layout.
pub(super) struct Structure<'a, 'v> {
    document: &'a Document<'a>,
    /// By their offsets in the file.
    pub(super) anchors: FxHashMap<u32, Anchor<'v>>,
    /// The depth of each region's braces and labels.
    depths: FxHashMap<Key<RegionId>, usize>,
}

impl<'a, 'v> Structure<'a, 'v> {
    pub(super) fn of(document: &'a Document<'a>, view: &'v View<'v>, span: Span) -> Self {
        let mut structure = Self { document, anchors: FxHashMap::default(), depths: FxHashMap::default() };
        for (op, whole) in document.ops_in(span) {
            let op = view.op(op);
            let depth = structure.depth_of_op(op);
            structure.anchors.insert(whole.start, Anchor { depth, op: Some(op) });
            for region in op.regions() {
                structure.anchor_closing_brace(region);
            }
        }
        for (key, event) in document.events_in(span) {
            if let EventKind::Label(block) = event.kind {
                let region = view.segment(key.segment).block(block).region();
                let depth = region.map_or(0, |region| structure.depth_of_region(region));
                structure.anchors.insert(event.span.start, Anchor { depth, op: None });
            }
        }
        structure
    }

    fn anchor_closing_brace(&mut self, region: Region) {
        let document = self.document;
        let Some(brace) = document.region_span(region).and_then(|body| body.end.checked_sub(1)) else { return };
        if document.excerpt(Span::new(document.boundary(brace), brace + 1), 1) != "}" {
            return;
        }
        // `{}` stays together.
        if region.ops().any(|op| document.is_written(op)) || document.starts_line(brace) {
            let depth = self.depth_of_region(region);
            self.anchors.insert(brace, Anchor { depth, op: None });
        }
    }

    pub(super) fn depth_of_op(&mut self, op: Op) -> usize {
        let is_top_level = op.parent().is_none_or(|parent| parent.parent().is_none());
        match op.parent_region() {
            Some(region) if !is_top_level => self.depth_of_region(region) + 1,
            _ => 0,
        }
    }

    fn depth_of_region(&mut self, region: Region) -> usize {
        if let Some(&depth) = self.depths.get(&region.key()) {
            return depth;
        }
        let depth = match region.op() {
            Some(op) if self.is_inset(op, region) => self.depth_of_op(op) + 1,
            Some(op) => self.depth_of_op(op),
            None => 0,
        };
        self.depths.insert(region.key(), depth);
        depth
    }

    /// Whether the region begins and ends one level further in than its op, as MLIR prints that of `linalg.map`.
    fn is_inset(&self, op: Op, region: Region) -> bool {
        let document = self.document;
        let Some(body) = document.region_span(region).filter(|body| !body.is_empty()) else { return false };
        let op_start = document.span_of(op).start;
        let line = document.line_at(body.start);
        if line.start <= op_start {
            return false;
        }
        let inset = document.indent_at(op_start).len() + INDENT;
        let brace = document.boundary(body.end - 1);
        let begins_with_arguments = || document.excerpt(line, inset as u32 + 1).ends_with('(');
        document.indent_at(body.start).len() == inset
            && document.starts_line(brace)
            && document.indent_at(brace).len() == inset
            && (op.def().standing == Standing::Opaque || begins_with_arguments())
    }
}
