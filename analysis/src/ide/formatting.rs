//! Formatting. Only the space between tokens changes: each op and label gets a line of its own, indented by its depth,
//! and the line breaks within an op stay where they are.

use mlir_core::def::Standing;
use mlir_syntax::{EventKind, Kind, SectionKind, Span, Token, is_type_keyword, whole_tokens};
use rustc_hash::FxHashMap;

use crate::{Document, TextEdit};

const INDENT: usize = 2;
const CONTINUATION: usize = 4;

/// A token that belongs at the start of a line.
#[derive(Clone, Copy)]
struct Anchor {
    depth: usize,
    /// For an op: where it ends, and whether it is broken.
    op: Option<(u32, bool)>,
}

/// An op that the formatter is within.
struct Open {
    end: u32,
    old_indent: usize,
    new_indent: usize,
}

struct Formatter<'a> {
    text: &'a str,
    base: u32,
    newline: &'a str,
    anchors: FxHashMap<u32, Anchor>,
    /// `expected-error @+2` counts lines.
    may_add_lines: bool,
    open: Vec<Open>,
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
        if lines.end == self.text().len() && !self.excerpt(last_line, 1 << 12).trim().is_empty() {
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
        let span = Span::new(start, self.boundary(lines.end.saturating_add(1 << 12).min(section.end)));
        let mut anchors = FxHashMap::default();
        let mut open = Vec::new();
        for (op, whole) in self.ops_in(span).map(|(op, whole)| (view.op(op), whole)) {
            let (depth, is_broken) = (op.ancestors().count().saturating_sub(1), op.def().standing == Standing::Broken);
            anchors.insert(whole.start, Anchor { depth, op: Some((whole.end, is_broken)) });
            let bodies = op
                .regions()
                .filter(|region| region.ops().any(|op| !self.span_of(op).is_empty()))
                .filter_map(|region| self.region_span(region));
            anchors.extend(
                bodies
                    .map(|body| (body.end - 1, Anchor { depth, op: None }))
                    .filter(|(at, _)| self.excerpt(Span::new(self.boundary(*at), at + 1), 1) == "}"),
            );
            if whole.start < start {
                if is_broken {
                    return Vec::new();
                }
                open.push(Open {
                    end: whole.end,
                    old_indent: self.indent_at(whole.start).len(),
                    new_indent: INDENT * depth,
                });
            }
        }
        for (key, event) in self.events_in(span) {
            if let EventKind::Label(block) = event.kind {
                let depth = view
                    .segment(key.segment)
                    .block(block)
                    .parent()
                    .map_or(0, |op| op.ancestors().count().saturating_sub(1));
                anchors.insert(event.span.start, Anchor { depth, op: None });
            }
        }
        open.sort_by_key(|op| std::cmp::Reverse(op.end));
        let text = self.slice(span);
        let mut formatter = Formatter {
            text: &text,
            base: start,
            newline: self.newline(),
            anchors,
            may_add_lines: !crate::lit::may_expect(&text),
            open,
            edits: Vec::new(),
        };
        formatter.run(self.line_at(start).start == start);
        formatter.edits.retain(|edit| lines.start <= edit.span.end && edit.span.start < lines.end);
        formatter.edits
    }
}

impl Formatter<'_> {
    fn run(&mut self, at_line_start: bool) {
        let (mut previous, mut verbatim_until, mut is_spaced) = (None::<Token>, 0, true);
        let mut tokens = whole_tokens(self.text);
        // Comments take the indentation of the next token, which is looked for once for each run of them.
        let mut comment_indent = None;
        while let Some(token) = tokens.next() {
            let (at, gap) = (self.base + token.start, Span::new(previous.map_or(0, Token::end), token.start));
            self.open.truncate(self.open.iter().rposition(|op| op.end > at).map_or(0, |index| index + 1));
            let (anchor, old_indent) =
                (self.anchors.get(&at).copied(), token.indent().filter(|_| previous.is_some() || at_line_start));
            let new_indent = match (anchor, old_indent) {
                _ if at < verbatim_until => None,
                (_, Some(0)) if token.kind == Kind::Comment => Some(0),
                (_, Some(_)) if token.kind == Kind::Comment => Some(*comment_indent.get_or_insert_with(|| {
                    self.comment_indent(tokens.clone().find(|next| next.kind != Kind::Comment))
                })),
                (Some(anchor), _) if old_indent.is_some() || (self.may_add_lines && previous.is_some()) => {
                    Some(INDENT * anchor.depth)
                }
                (_, Some(old)) => Some(self.continuation(old as usize, previous, token)),
                _ => None,
            };
            let is_previous_spaced = std::mem::replace(&mut is_spaced, true);
            match (new_indent, previous) {
                (Some(indent), _) => self.break_line(gap, indent, previous.is_none()),
                (None, Some(previous)) if at >= verbatim_until && token.kind != Kind::Comment => {
                    let space = spacing(previous, token, is_previous_spaced, !gap.is_empty());
                    is_spaced = !space.is_empty();
                    self.set(gap, space)
                }
                _ => {}
            }
            if let Some((Anchor { op: Some((end, is_broken)), depth }, true)) =
                anchor.map(|anchor| (anchor, at >= verbatim_until))
            {
                let old_indent =
                    old_indent.map_or(self.open.last().map_or(0, |op| op.old_indent), |indent| indent as usize);
                self.open.push(Open {
                    end,
                    old_indent,
                    new_indent: new_indent.unwrap_or(self.open.last().map_or(INDENT * depth, |op| op.new_indent)),
                });
                verbatim_until = if is_broken { end } else { 0 };
            }
            comment_indent = comment_indent.filter(|_| token.kind == Kind::Comment);
            previous = Some(token);
        }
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
        match old.saturating_sub(op.old_indent) {
            0 if previous.is_some_and(dangles) && !matches!(token.text, ")" | "]") => op.new_indent + CONTINUATION,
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
    match (left.text, right.text) {
        _ if left.kind == Kind::Error || right.kind == Kind::Error => ["", " "][usize::from(is_spaced)],
        (_, "," | ")" | "]") | ("(" | "[", _) => "",
        (",", _) if right.kind == Kind::Value => " ",
        (_, "=") if left.kind == Kind::Value => " ",
        ("=", _) if is_left_spaced && matches!(right.kind, Kind::Word | Kind::Value | Kind::String) => " ",
        (")", "->") => " ",
        ("->", _) if is_left_spaced => " ",
        (":", _) if right.kind == Kind::Bang || is_type_keyword(right.text) => " ",
        _ => ["", " "][usize::from(is_spaced)],
    }
}
