//! Cuts the text into sections and segments, and takes over the segments of the last parse that an edit has not touched.
//!
//! A region's first ops go into the segment of its op, and the rest into child segments. Wherever a child would begin,
//! an old segment that begins at the same place, in the same context and with the same aliases, is taken unread.

use std::sync::Arc;

use mlir_core::def::Standing;
use mlir_core::{BlockId, NewOp, RegionId};

use super::Parser;
use super::definitions::Found;
use crate::lexer::{Kind, Token, is_dump_header};
use crate::segment::{Balance, CONTINUED, Child, Context, EventKind, OpSpans, Place, RegionSyntax, SegmentData};
use crate::{NameId, Section, SectionKind, Span, limits};

/// The first op on a line this long gets a segment to itself, so that edits near a huge constant do not read it again.
const LONG_LINE: usize = 4096;

/// A segment of the last parse, where it now stands.
#[derive(Clone)]
pub(crate) struct Reusable {
    pub(crate) start: u32,
    pub(crate) segment: Arc<SegmentData>,
}

/// A segment that is set aside while one of its children is parsed.
struct Suspended {
    segment: SegmentData,
    base: u32,
    serial: u32,
    braces: i32,
    unwritten_results: u64,
}

impl<'s> Parser<'s> {
    /// `expected` is how the braces of an edited section probably balance. A wrong guess costs only time.
    pub(crate) fn sections(&mut self, expected: Balance) -> Vec<(Section, Arc<SegmentData>)> {
        let mut sections = Vec::new();
        let mut header = Span::empty(self.previous_end);
        let mut header_text = "";
        loop {
            let kind = SectionKind::after(header_text, self.token);
            let segment = self.section(kind, expected);
            let span = Span::new(header.end, self.token.start);
            sections.push((Section { span, header, kind, root: 0 }, segment));

            // The token that ends a section is the header of the next.
            header = self.span();
            header_text = self.token.text;
            if header_text.is_empty() {
                return sections;
            }
            self.resume_at(header.end);
        }
    }

    fn section(&mut self, kind: SectionKind, expected: Balance) -> Arc<SegmentData> {
        let start = self.previous_end;
        let position = self.position();
        if kind == SectionKind::Foreign {
            while self.bump().kind != Kind::End {}
        } else if let Some(old) = self.reusable_at(start).find(|old| old.context.is_none()) {
            self.count_in(old, start);
            self.resume_at(start + old.len);
            return old.clone();
        }
        let guessed = self.section_as(start, expected);
        let actual = Balance::of(guessed.braces);
        if actual == expected || guessed.parsed_as.is_none() {
            return guessed;
        }
        self.return_to(position);
        self.section_as(start, actual)
    }

    fn section_as(&mut self, start: u32, balance: Balance) -> Arc<SegmentData> {
        self.balance = balance;
        self.aliases.clear();
        self.failed_ops.clear();
        let suspended = self.open_segment(start, None);
        if self.segment_ops == u32::MAX {
            self.make_room();
        }
        let owner = match self.definitions.op("builtin.module") {
            Found::Op(def, _) => def,
            _ => self.definitions.stand_in("builtin.module", Standing::Unregistered),
        };
        let region = self.empty_region();
        let block = self.segment.ir.append_block(region);
        self.segment.root = Some(region);
        let entered = self.enter(Span::empty(start), region, true, false);
        let syntax = RegionSyntax { default_dialect: Some("builtin"), ..RegionSyntax::default() };
        self.region_body(region, Some(block), &Context { owner: owner.clone(), syntax });
        self.exit(entered, Span::empty(self.previous_end));
        self.segment.ir.create_op(owner, &mut NewOp { regions: [region].into_iter().collect(), ..NewOp::default() });
        self.segment.op_spans.push(OpSpans::default());
        let mut faults = Vec::new();
        self.check_location_aliases(&self.segment, 0, &mut faults);
        self.segment.diagnostics.extend(faults);
        self.close_segment(suspended)
    }

    /// Growing the tables of an uncut parse would copy them, and room that is never touched costs nothing.
    fn make_room(&mut self) {
        const BYTES_IN_A_SHORT_OP: u32 = 24;
        const MOST_OPS: u32 = 1 << 21;
        let ops = (self.lexer.span.len() / BYTES_IN_A_SHORT_OP).min(MOST_OPS) as usize;
        self.segment.ir.reserve(ops);
        self.segment.op_spans.reserve(ops);
        self.segment.events.reserve(3 * ops);
    }

    /// Reads a region's ops: the first few into the current segment, and the rest into children.
    pub(super) fn region_body(&mut self, region: RegionId, block: Option<BlockId>, context: &Context) {
        let mut ended = self.piece(region, block, context, true);
        if !ended {
            self.segment.ir.mark_piece(region);
        }
        // The lexer is left behind while old segments follow one another, since it copies each line that it looks at.
        let mut unlexed = None;
        let mut next = self.next_place();
        while !ended {
            let Place { start, is_mid_line } = next;
            let fits = |old: &SegmentData, parser: &Self| {
                old.context.as_ref() == Some(context)
                    && old.is_mid_line == is_mid_line
                    && old.parsed_as.is_none_or(|balance| balance == parser.balance)
            };
            let segment = match self.reusable_at(start).find(|old| fits(old, self) && self.aliases.replay(old)) {
                Some(old) => {
                    self.count_in(old, start);
                    unlexed = Some(start + old.len);
                    old.clone()
                }
                None if let Some(end) = unlexed.take() => {
                    self.resume_at(end);
                    next = self.next_place();
                    continue;
                }
                None => self.child(start, context),
            };
            ended = segment.is_last;
            next = Place { start: start + segment.next_place.start, ..segment.next_place };
            self.segment.parsed_as = self.segment.parsed_as.or(segment.parsed_as);
            self.event(Span::empty(start), NameId::default(), EventKind::Child(self.segment.children.len() as u32));
            self.segment.children.push(Child { offset: start - self.base, segment });
        }
        if let Some(end) = unlexed {
            self.resume_at(end);
        }
    }

    /// Where a segment would begin now.
    fn next_place(&self) -> Place {
        Place { start: self.line_start(), is_mid_line: self.token.indent().is_none() }
    }

    fn child(&mut self, start: u32, context: &Context) -> Arc<SegmentData> {
        let suspended = self.open_segment(start, Some(context.clone()));
        let region = self.empty_region();
        let ir = &mut self.segment.ir;
        ir.mark_piece(region);
        ir.set_outer_def(context.owner.clone());
        let block = ir.placeholder_block(CONTINUED);
        ir.insert_block(block, region, None);
        self.segment.root = Some(region);
        self.segment.is_mid_line = self.token.indent().is_none();
        self.segment.is_last = self.piece(region, Some(block), context, false);
        let next = self.next_place();
        self.segment.next_place = Place { start: next.start.saturating_sub(start), ..next };
        self.close_segment(suspended)
    }

    /// Reads one piece of a region. Only the first may be empty. Returns whether the region ended.
    fn piece(&mut self, region: RegionId, block: Option<BlockId>, context: &Context, is_first: bool) -> bool {
        let start = self.token.start;
        let ops_before = self.ops;
        let aliases_before = self.segment.aliases.len();
        let mut after_long_line = false;
        self.region_items(region, block, &context.syntax, |parser| {
            if parser.segment_ops == u32::MAX {
                return false;
            }
            let is_long = parser.token.indent().is_some() && parser.at_long_line();
            let items = parser.ops - ops_before + (parser.segment.aliases.len() - aliases_before) as u32;
            let wants_cut =
                after_long_line || is_long || items >= parser.segment_ops || parser.at_old_boundary(context);
            after_long_line = is_long;
            wants_cut && (is_first || parser.token.start > start)
        })
    }

    fn at_long_line(&mut self) -> bool {
        let rest = self.lexer.rest(self.token.start).as_bytes();
        self.at("{-#") || rest.get(..LONG_LINE).is_some_and(|start| memchr::memchr2(b'\n', b'\r', start).is_none())
    }

    fn at_old_boundary(&self, context: &Context) -> bool {
        !self.reusable.is_empty()
            && self.reusable_at(self.line_start()).any(|old| old.context.as_ref() == Some(context))
    }

    fn line_start(&self) -> u32 {
        self.token.start - self.token.indent().unwrap_or(0)
    }

    fn reusable_at(&self, start: u32) -> impl Iterator<Item = &'s Arc<SegmentData>> + use<'s> {
        let later = &self.reusable[self.reusable.partition_point(|old| old.start < start)..];
        let room = limits::UNWRITTEN_RESULTS.saturating_sub(self.unwritten_results);
        let there = later.iter().take_while(move |old| old.start == start).map(|old| &old.segment);
        there.filter(move |old| old.unwritten_results <= room)
    }

    /// Takes an old segment over, all but for moving past it.
    fn count_in(&mut self, old: &SegmentData, start: u32) {
        self.braces += old.braces;
        self.unwritten_results += old.unwritten_results;
        self.ops += old.ir.op_count() as u32;
        self.lexer.reach = self.lexer.reach.max(start + old.reach);
    }

    fn open_segment(&mut self, start: u32, context: Option<Context>) -> Suspended {
        // No two segments of a section begin at one place, other than the section, which has no context, and its first child.
        let serial = if context.is_some() { start * 2 + 1 } else { start * 2 };
        Suspended {
            segment: std::mem::replace(&mut self.segment, SegmentData { context, ..SegmentData::default() }),
            base: std::mem::replace(&mut self.base, start),
            serial: std::mem::replace(&mut self.serial, serial),
            braces: self.braces,
            unwritten_results: self.unwritten_results,
        }
    }

    fn close_segment(&mut self, suspended: Suspended) -> Arc<SegmentData> {
        let mut segment = std::mem::replace(&mut self.segment, suspended.segment);
        segment.len = self.previous_end - self.base;
        segment.reach = self.lexer.reach - self.base;
        segment.braces = self.braces - suspended.braces;
        segment.unwritten_results = self.unwritten_results - suspended.unwritten_results;
        self.local_linker.link(&mut segment, self.names.len());
        if self.segment_ops != u32::MAX {
            segment.shrink_to_fit();
            self.lexer.text.release_until(self.previous_end);
        }
        self.base = suspended.base;
        self.serial = suspended.serial;
        let segment = Arc::new(segment);
        (self.on_segment)(&segment);
        segment
    }
}

impl SectionKind {
    fn after(header: &str, first: Token) -> Self {
        let begins_ir = match first.kind {
            Kind::Word => first.text.contains('.') || first.text == "module",
            kind => matches!(kind, Kind::Value | Kind::Hash | Kind::Bang | Kind::String | Kind::End),
        };
        let is_mlir = |name: &str| name.rsplit_once('.').map_or(begins_ir, |(_, extension)| extension.trim() == "mlir");
        match header.strip_prefix("//--- ") {
            Some(name) if !is_mlir(name) => Self::Foreign,
            None if is_dump_header(header) => Self::Dump,
            _ => Self::Whole,
        }
    }
}
