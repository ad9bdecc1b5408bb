//! Formatting. Only the space between tokens changes: each op and label gets a line of its own, indented by its depth,
//! and the line breaks within an op stay where they are. What MLIR prints is left as it is.
//!
//! `structure` works out from the ops which tokens begin a line, and at what depth. `formatter` then goes through the
//! tokens and sets the gap before each.

mod formatter;
mod printed_layout;
mod structure;

use mlir_core::def::Standing;
use mlir_syntax::{SectionKind, Span, View};

use self::formatter::{Formatter, OpenOp};
use self::structure::Structure;
use crate::{Document, TextEdit};

const INDENT: usize = 2;
/// How far past the lines to format the next token is looked for.
const LOOKAHEAD: u32 = 1 << 12;

impl Document<'_> {
    /// The edits on the lines that the span touches.
    pub fn format(&self, span: Span) -> Vec<TextEdit> {
        let lines = self.whole_lines(span);
        let first = self.parse.section_at(lines.start) as usize;
        let last = self.parse.section_at(lines.end) as usize;
        let mut edits = Vec::new();
        for section in &self.parse.sections[first..=last] {
            if section.kind != SectionKind::Foreign && section.span.start <= lines.end {
                edits.extend(self.format_within(section.span, lines));
            }
        }

        let end = self.text().len();
        let lacks_line_break = || !self.excerpt(self.line_at(end), LOOKAHEAD).trim().is_empty();
        if lines.end == end && lacks_line_break() {
            edits.push(TextEdit::new(Span::empty(end), self.newline()));
        }
        edits
    }

    fn format_within(&self, section: Span, lines: Span) -> Vec<TextEdit> {
        let view = self.parse.view();
        let lines = Span::new(lines.start.max(section.start), lines.end.min(section.end).max(section.start));
        let read = self.span_to_read(&view, section, lines);
        let mut structure = Structure::of(self, &view, read);

        let mut around = Vec::new();
        for (op, whole) in self.ops_in(Span::empty(read.start)).filter(|(_, whole)| whole.start < read.start) {
            let op = view.op(op);
            if op.def().standing == Standing::Broken {
                return Vec::new();
            }
            let old_indent = self.indent_at(whole.start).len();
            let new_indent = INDENT * structure.depth_of_op(op);
            around.push(OpenOp::new(op, whole.end, old_indent, new_indent));
        }

        let text = self.slice(read);
        let mut edits = Formatter::new(self, &text, read.start, structure.anchors, around).run();
        edits.retain(|edit| lines.start <= edit.span.end && edit.span.start < lines.end);
        edits
    }

    /// Tokens are read from the start of an op, and up to the one that comments at the end belong to.
    fn span_to_read(&self, view: &View, section: Span, lines: Span) -> Span {
        let start = match self.op_at(lines.start).map(|op| view.op(op)) {
            Some(op) if op.regions().len() == 0 || op.def().standing == Standing::Broken => {
                self.line_at(self.span_of(op).start).start.max(section.start)
            }
            _ => lines.start,
        };
        let end = lines.end.saturating_add(LOOKAHEAD).min(section.end);
        Span::new(start, self.boundary(end))
    }
}
