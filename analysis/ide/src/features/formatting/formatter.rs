//! Goes through the tokens, and sets the gap before each.

use std::cell::OnceCell;
use std::cmp::Reverse;

use mlir_core::Op;
use mlir_core::def::Standing;
use mlir_syntax::{Kind, Span, Token, is_type_keyword, whole_tokens};
use rustc_hash::FxHashMap;

use super::INDENT;
use super::printed_layout::PrintedLayout;
use super::structure::Anchor;
use crate::locate::ops_directly_in;
use crate::{Document, TextEdit};

const CONTINUATION: usize = 4;

/// An op that the formatter is within.
pub(super) struct OpenOp<'v> {
    op: Op<'v>,
    end: u32,
    old_indent: usize,
    new_indent: usize,
    printed: OnceCell<PrintedLayout>,
}

impl<'v> OpenOp<'v> {
    pub(super) fn new(op: Op<'v>, end: u32, old_indent: usize, new_indent: usize) -> Self {
        Self { op, end, old_indent, new_indent, printed: OnceCell::new() }
    }
}

pub(super) struct Formatter<'a, 'v> {
    document: &'a Document<'a>,
    text: &'a str,
    /// Where the text begins in the file.
    base: u32,
    begins_with_line: bool,
    newline: &'a str,
    anchors: FxHashMap<u32, Anchor<'v>>,
    /// `expected-error @+2` counts lines.
    may_add_lines: bool,

    /// The outermost first.
    open_ops: Vec<OpenOp<'v>>,
    previous: Option<Token<'a>>,
    /// Whether a space or a line break stands before the previous token.
    is_previous_spaced: bool,
    /// The end of the broken op that we are in, whose text is left alone.
    verbatim_until: u32,
    /// The end of the op that we are in, if its regions stay on its line.
    one_line_until: u32,
    /// Comments take the indentation of the next token, which is looked for once for each run of them.
    comment_indent: Option<usize>,
    edits: Vec<TextEdit>,
}

impl<'a, 'v> Formatter<'a, 'v> {
    /// `around` are the ops that began before the text.
    pub(super) fn new(
        document: &'a Document<'a>,
        text: &'a str,
        base: u32,
        anchors: FxHashMap<u32, Anchor<'v>>,
        mut around: Vec<OpenOp<'v>>,
    ) -> Self {
        around.sort_by_key(|op| Reverse(op.end));
        Self {
            document,
            text,
            base,
            begins_with_line: document.line_at(base).start == base,
            newline: document.newline(),
            anchors,
            may_add_lines: !mlir_tools::lit::may_expect(text),
            open_ops: around,
            previous: None,
            is_previous_spaced: true,
            verbatim_until: 0,
            one_line_until: 0,
            comment_indent: None,
            edits: Vec::new(),
        }
    }

    pub(super) fn run(mut self) -> Vec<TextEdit> {
        let mut tokens = whole_tokens(self.text);
        while let Some(token) = tokens.next() {
            if self.base + token.start < self.verbatim_until {
                self.is_previous_spaced = true;
            } else {
                self.place(token, || tokens.clone().find(|next| next.kind != Kind::Comment));
            }
            if token.kind != Kind::Comment {
                self.comment_indent = None;
            }
            self.previous = Some(token);
        }
        self.edits
    }

    /// Sets the gap before the token. `next_code` finds the next token that is no comment.
    fn place(&mut self, token: Token<'a>, next_code: impl FnOnce() -> Option<Token<'a>>) {
        let offset = self.base + token.start;
        let mut gap = Span::new(self.previous.map_or(0, Token::end), token.start);
        // The space may be that of an op which ends here, so this comes first.
        let keeps_stray_space = self.has_printed_stray_space(gap, self.previous, token);
        while self.open_ops.pop_if(|op| op.end <= offset).is_some() {}

        let anchor = self.anchors.get(&offset).copied();
        let old_indent = self.old_indent(token);
        let may_break_line = self.may_add_lines && self.previous.is_some() && offset >= self.one_line_until;
        let new_indent = match (anchor, old_indent) {
            (_, Some(0)) if token.kind == Kind::Comment => Some(0),
            (_, Some(_)) if token.kind == Kind::Comment => Some(self.indent_of_comment(next_code)),
            (Some(anchor), _) if old_indent.is_some() || may_break_line => Some(INDENT * anchor.depth),
            (_, Some(old)) => Some(self.indent_of_continuation(old, token)),
            (_, None) => None,
        };

        let mut is_spaced = true;
        if let Some(indent) = new_indent {
            if keeps_stray_space && old_indent.is_some() {
                gap.start += 1;
            }
            self.break_line(gap, indent);
        } else if let Some(previous) = self.previous
            && !keeps_stray_space
            && token.kind != Kind::Comment
        {
            let space = spacing(previous, token, self.is_previous_spaced, !gap.is_empty());
            is_spaced = !space.is_empty();
            self.set(gap, space);
        }
        self.is_previous_spaced = is_spaced;

        if let Some(Anchor { op: Some(op), depth }) = anchor {
            // An op in the middle of a line has the indentation of the op around it.
            let outer = self.open_ops.last();
            let old_indent = old_indent.unwrap_or(outer.map_or(0, |outer| outer.old_indent));
            let new_indent = new_indent.unwrap_or(outer.map_or(INDENT * depth, |outer| outer.new_indent));
            self.enter(OpenOp::new(op, self.document.span_of(op).end, old_indent, new_indent));
        }
    }

    /// `None` unless the token begins its line.
    fn old_indent(&self, token: Token) -> Option<usize> {
        if self.previous.is_none() && !self.begins_with_line {
            return None;
        }
        token.indent().map(|indent| indent as usize)
    }

    fn enter(&mut self, open: OpenOp<'v>) {
        if open.op.def().standing == Standing::Broken {
            self.verbatim_until = open.end;
        } else if self.stays_on_one_line(&open) {
            self.one_line_until = self.one_line_until.max(open.end);
        }
        self.open_ops.push(open);
    }

    fn printed<'o>(&self, open: &'o OpenOp) -> &'o PrintedLayout {
        open.printed.get_or_init(|| PrintedLayout::of(self.document, open.op))
    }

    /// Whether the gap has one space too many, which the printer of the op before it writes too.
    fn has_printed_stray_space(&self, gap: Span, previous: Option<Token>, next: Token) -> bool {
        let before = match self.text[gap.range()].as_bytes() {
            b"  " if next.kind != Kind::Comment => Some(next),
            [b' ', b'\n' | b'\r', ..] => None,
            _ => return false,
        };
        let Some(open) = self.open_ops.last() else { return false };
        let is_after_name = self.base + gap.start >= self.document.parse.spans(open.op.key()).name.end;
        is_after_name
            && previous.is_some_and(|previous| previous.kind != Kind::Comment)
            && self.printed(open).has_stray_space_before(before)
    }

    /// Whether it holds just one op, and is on one line as its printer would write it.
    fn stays_on_one_line(&self, open: &OpenOp) -> bool {
        let document = self.document;
        let written = ops_directly_in(open.op).filter(|&op| document.is_written(op));
        written.take(2).count() == 1
            && document.line_at(document.span_of(open.op).start).end >= open.end
            && self.printed(open).has_regions_on_one_line()
    }

    fn indent_of_comment(&mut self, next_code: impl FnOnce() -> Option<Token<'a>>) -> usize {
        if let Some(indent) = self.comment_indent {
            return indent;
        }
        let indent = if let Some(next) = next_code()
            && let Some(anchor) = self.anchors.get(&(self.base + next.start))
        {
            // Before a closing brace, it is still within the region.
            let depth = if next.text == "}" { anchor.depth + 1 } else { anchor.depth };
            INDENT * depth
        } else {
            self.open_ops.last().map_or(0, |op| op.new_indent + INDENT)
        };
        self.comment_indent = Some(indent);
        indent
    }

    /// A later line of an op keeps its distance from the first.
    fn indent_of_continuation(&self, old_indent: usize, token: Token) -> usize {
        let is_mid_phrase = self.previous.is_some_and(needs_more);
        let Some(op) = self.open_ops.last() else {
            let begins_alias = matches!(token.kind, Kind::Hash | Kind::Bang) && !is_mid_phrase;
            return if begins_alias { 0 } else { old_indent };
        };
        // MLIR does not indent the successors of `llvm.indirectbr`.
        let stays_flush = matches!(token.text, ")" | "]") || token.kind == Kind::Block;
        match old_indent.saturating_sub(op.old_indent) {
            0 if is_mid_phrase && !stays_flush => op.new_indent + CONTINUATION,
            distance => op.new_indent + distance,
        }
    }

    /// Keeps the gap's line breaks, or adds one, and drops the spaces at the ends of lines.
    fn break_line(&mut self, gap: Span, indent: usize) {
        let mut new = self.text[gap.range()].replace([' ', '\t'], "");
        if new.is_empty() && self.previous.is_some() {
            new.push_str(self.newline);
        }
        self.set(gap, &(new + &" ".repeat(indent)));
    }

    fn set(&mut self, gap: Span, new: &str) {
        let old = &self.text[gap.range()];
        if old != new {
            self.edits.push(TextEdit::new(gap.shifted(self.base), new).trimmed(old));
        }
    }
}

/// Whether nothing can end with this token.
fn needs_more(token: Token) -> bool {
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
