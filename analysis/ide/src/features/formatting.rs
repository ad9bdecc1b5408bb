//! Formatting. Only the space between tokens changes: each op and label gets a line of its own, indented by its depth,
//! and the line breaks within an op stay where they are. What MLIR prints is left as it is.

use std::cell::OnceCell;
use std::cmp::Reverse;

use mlir_core::def::Standing;
use mlir_core::{Key, Op, Region, RegionId};
use mlir_syntax::{EventKind, Kind, SectionKind, Span, Token, View, is_type_keyword, whole_tokens};
use rustc_hash::FxHashMap;

use super::printed_layout::PrintedLayout;
use crate::{Document, TextEdit};

const INDENT: usize = 2;
const CONTINUATION: usize = 4;
/// How far past the lines to format the next token is looked for.
const LOOKAHEAD: u32 = 1 << 12;

/// A token that belongs at the start of a line.
#[derive(Clone, Copy)]
struct Anchor<'v> {
    depth: usize,
    /// The op that it begins, if it is no label or closing brace.
    op: Option<Op<'v>>,
}

/// An op that the formatter is within.
struct Open<'v> {
    op: Op<'v>,
    end: u32,
    old_indent: usize,
    new_indent: usize,
    printed: OnceCell<PrintedLayout>,
}

/// What the ops, regions and labels of a stretch of text ask of its layout.
struct Structure<'a, 'v> {
    document: &'a Document<'a>,
    /// By their offsets in the file.
    anchors: FxHashMap<u32, Anchor<'v>>,
    /// The depth of each region's braces and labels.
    depths: FxHashMap<Key<RegionId>, usize>,
}

struct Formatter<'a, 'v> {
    document: &'a Document<'a>,
    text: &'a str,
    /// Where the text begins in the file.
    base: u32,
    newline: &'a str,
    anchors: FxHashMap<u32, Anchor<'v>>,
    /// `expected-error @+2` counts lines.
    may_add_lines: bool,
    /// The outermost first.
    open: Vec<Open<'v>>,
    edits: Vec<TextEdit>,
}

impl Document<'_> {
    /// The edits on the lines that the span touches.
    pub fn format(&self, span: Span) -> Vec<TextEdit> {
        let lines = self.whole_lines(span);
        let sections = &self.parse.sections
            [self.parse.section_at(lines.start) as usize..=self.parse.section_at(lines.end) as usize];
        let sections =
            sections.iter().filter(|section| section.kind != SectionKind::Foreign && section.span.start <= lines.end);
        let mut edits: Vec<TextEdit> = sections.flat_map(|section| self.format_within(section.span, lines)).collect();
        let last_line = self.line_at(self.text().len());
        if lines.end == self.text().len() && !self.excerpt(last_line, LOOKAHEAD).trim().is_empty() {
            edits.push(TextEdit::new(Span::empty(lines.end), self.newline()));
        }
        edits
    }

    fn format_within(&self, section: Span, lines: Span) -> Vec<TextEdit> {
        let view = self.parse.view();
        let lines = Span::new(lines.start.max(section.start), lines.end.min(section.end).max(section.start));
        // Tokens are read from the start of an op, and up to the one that comments at the end belong to.
        let first = self
            .op_at(lines.start)
            .map(|op| view.op(op))
            .filter(|op| op.regions().len() == 0 || op.def().standing == Standing::Broken);
        let start = first.map_or(lines.start, |op| self.line_at(self.span_of(op).start).start.max(section.start));
        let span = Span::new(start, self.boundary(lines.end.saturating_add(LOOKAHEAD).min(section.end)));
        let mut structure = Structure::of(self, &view, span);
        let mut open = Vec::new();
        for (op, whole) in self.ops_in(Span::empty(start)).filter(|(_, whole)| whole.start < start) {
            let op = view.op(op);
            if op.def().standing == Standing::Broken {
                return Vec::new();
            }
            let old_indent = self.indent_at(whole.start).len();
            let new_indent = INDENT * structure.depth_of_op(op);
            open.push(Open { op, end: whole.end, old_indent, new_indent, printed: OnceCell::new() });
        }
        open.sort_by_key(|op| Reverse(op.end));
        let text = self.slice(span);
        let mut formatter = Formatter {
            document: self,
            text: &text,
            base: start,
            newline: self.newline(),
            anchors: structure.anchors,
            may_add_lines: !mlir_tools::lit::may_expect(&text),
            open,
            edits: Vec::new(),
        };
        formatter.run(self.line_at(start).start == start);
        formatter.edits.retain(|edit| lines.start <= edit.span.end && edit.span.start < lines.end);
        formatter.edits
    }
}

impl<'a, 'v> Structure<'a, 'v> {
    fn of(document: &'a Document<'a>, view: &'v View<'v>, span: Span) -> Self {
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
        if region.ops().any(|op| !document.span_of(op).is_empty()) || document.starts_line(brace) {
            let depth = self.depth_of_region(region);
            self.anchors.insert(brace, Anchor { depth, op: None });
        }
    }

    fn depth_of_op(&mut self, op: Op) -> usize {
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
        let depth = region.op().map_or(0, |op| self.depth_of_op(op) + usize::from(self.is_inset(op, region)));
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

impl Formatter<'_, '_> {
    fn run(&mut self, at_line_start: bool) {
        let mut tokens = whole_tokens(self.text);
        let mut previous: Option<Token> = None;
        let mut is_previous_spaced = true;
        // The end of the broken op that we are in, whose text is left alone.
        let mut verbatim_until = 0;
        // The end of the op that we are in, if its regions stay on its line.
        let mut one_line_until = 0;
        // Comments take the indentation of the next token, which is looked for once for each run of them.
        let mut comment_indent = None;
        while let Some(token) = tokens.next() {
            let at = self.base + token.start;
            let gap = Span::new(previous.map_or(0, Token::end), token.start);
            let is_verbatim = at < verbatim_until;
            let keeps_stray_space = !is_verbatim && self.has_printed_stray_space(gap, previous, token);
            while self.open.pop_if(|op| op.end <= at).is_some() {}
            let anchor = self.anchors.get(&at).copied();
            let old_indent = if previous.is_some() || at_line_start { token.indent() } else { None };
            let may_break_line = self.may_add_lines && previous.is_some() && at >= one_line_until;
            let new_indent = match (anchor, old_indent) {
                _ if is_verbatim => None,
                (_, Some(0)) if token.kind == Kind::Comment => Some(0),
                (_, Some(_)) if token.kind == Kind::Comment => Some(*comment_indent.get_or_insert_with(|| {
                    self.comment_indent(tokens.clone().find(|next| next.kind != Kind::Comment))
                })),
                (Some(anchor), _) if old_indent.is_some() || may_break_line => Some(INDENT * anchor.depth),
                (_, Some(old)) => Some(self.continuation(old as usize, previous, token)),
                _ => None,
            };
            let mut is_spaced = true;
            match (new_indent, previous) {
                (Some(indent), _) => {
                    let gap = Span::new(gap.start + u32::from(keeps_stray_space && old_indent.is_some()), gap.end);
                    self.break_line(gap, indent, previous.is_none());
                }
                (None, Some(previous)) if !is_verbatim && !keeps_stray_space && token.kind != Kind::Comment => {
                    let space = spacing(previous, token, is_previous_spaced, !gap.is_empty());
                    is_spaced = !space.is_empty();
                    self.set(gap, space)
                }
                _ => {}
            }
            if let Some(Anchor { op: Some(op), depth }) = anchor
                && !is_verbatim
            {
                let outer = self.open.last();
                let open = Open {
                    op,
                    end: self.document.span_of(op).end,
                    old_indent: old_indent.map_or(outer.map_or(0, |op| op.old_indent), |indent| indent as usize),
                    new_indent: new_indent.unwrap_or(outer.map_or(INDENT * depth, |op| op.new_indent)),
                    printed: OnceCell::new(),
                };
                if op.def().standing == Standing::Broken {
                    verbatim_until = open.end;
                } else if self.stays_on_one_line(&open) {
                    one_line_until = one_line_until.max(open.end);
                }
                self.open.push(open);
            }
            if token.kind != Kind::Comment {
                comment_indent = None;
            }
            is_previous_spaced = is_spaced;
            previous = Some(token);
        }
    }

    fn printed<'o>(&self, open: &'o Open) -> &'o PrintedLayout {
        open.printed.get_or_init(|| PrintedLayout::of(self.document, open.op))
    }

    /// Whether the gap has one space too many, which the printer of the op before it writes too.
    fn has_printed_stray_space(&self, gap: Span, previous: Option<Token>, next: Token) -> bool {
        let before = match self.text[gap.range()].as_bytes() {
            b"  " if next.kind != Kind::Comment => Some(next),
            [b' ', b'\n' | b'\r', ..] => None,
            _ => return false,
        };
        let Some(open) = self.open.last() else { return false };
        let is_after_name = self.base + gap.start >= self.document.parse.spans(open.op.key()).name.end;
        is_after_name
            && previous.is_some_and(|previous| previous.kind != Kind::Comment)
            && self.printed(open).has_stray_space_before(before)
    }

    /// Whether it holds just one op, and is on one line as its printer would write it.
    fn stays_on_one_line(&self, open: &Open) -> bool {
        let document = self.document;
        let mut written =
            open.op.regions().flat_map(|region| region.ops()).filter(|op| !document.span_of(*op).is_empty());
        written.next().is_some()
            && written.next().is_none()
            && document.line_at(document.span_of(open.op).start).end >= open.end
            && self.printed(open).has_regions_on_one_line()
    }

    fn comment_indent(&self, next: Option<Token>) -> usize {
        match next.map(|next| (next, self.anchors.get(&(self.base + next.start)))) {
            Some((next, Some(anchor))) => INDENT * (anchor.depth + usize::from(next.text == "}")),
            _ => self.open.last().map_or(0, |op| op.new_indent + INDENT),
        }
    }

    /// A later line of an op keeps its distance from the first.
    fn continuation(&self, old: usize, previous: Option<Token>, token: Token) -> usize {
        let Some(op) = self.open.last() else {
            return if matches!(token.kind, Kind::Hash | Kind::Bang)
                && previous.is_none_or(|previous| !dangles(previous))
            {
                0
            } else {
                old
            };
        };
        // MLIR does not indent the successors of `llvm.indirectbr`.
        let stays_flush = matches!(token.text, ")" | "]") || token.kind == Kind::Block;
        match old.saturating_sub(op.old_indent) {
            0 if previous.is_some_and(dangles) && !stays_flush => op.new_indent + CONTINUATION,
            distance => op.new_indent + distance,
        }
    }

    /// Keeps the gap's line breaks, or adds one, and drops the spaces at the ends of lines.
    fn break_line(&mut self, gap: Span, indent: usize, is_first: bool) {
        let mut new = self.text[gap.range()].replace([' ', '\t'], "");
        if new.is_empty() && !is_first {
            new.push_str(self.newline);
        }
        self.set(gap, &(new + &" ".repeat(indent)));
    }

    fn set(&mut self, gap: Span, new: &str) {
        if self.text[gap.range()] != *new {
            self.edits.push(TextEdit::new(gap.shifted(self.base), new).trimmed(&self.text[gap.range()]));
        }
    }
}

fn dangles(token: Token) -> bool {
    matches!(token.text, "," | ":" | "=" | "->" | "(" | "[")
}

/// What stands between two tokens of one line. Where the syntax has no rule, that is as it was, or one space.
fn spacing(left: Token, right: Token, is_left_spaced: bool, is_spaced: bool) -> &'static str {
    let as_it_was = if is_spaced { " " } else { "" };
    match (left.text, right.text) {
        _ if left.kind == Kind::Error || right.kind == Kind::Error => as_it_was,
        (_, "," | ")" | "]") | ("(" | "[", _) => "",
        (",", _) if right.kind == Kind::Value => " ",
        (_, "=") if left.kind == Kind::Value => " ",
        ("=", _) if is_left_spaced && matches!(right.kind, Kind::Word | Kind::Value | Kind::String) => " ",
        (")", "->") => " ",
        ("->", _) if is_left_spaced => " ",
        (":", _) if right.kind == Kind::Bang || is_type_keyword(right.text) => " ",
        _ => as_it_was,
    }
}
