//! Between the protocol's positions and ours.

use std::cell::OnceCell;

use mlir_ide::TextEdit;
use mlir_workspace::{Span, Text};
use tower_lsp_server::ls_types::{self as lsp, Position, Range};

/// More edits than this take seconds to send and to apply.
const MOST_SMALL_EDITS: usize = 10_000;
/// Edits are then joined if no more bytes than this lie between them.
const WIDEST_GAP: u32 = 1024;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Encoding {
    Utf8,
    #[default]
    Utf16,
}

/// A text, and how the client counts its columns.
#[derive(Clone)]
pub struct Lines {
    pub text: Text,
    encoding: Encoding,
    is_ascii: OnceCell<bool>,
}

impl Lines {
    pub fn new(text: Text, encoding: Encoding) -> Self {
        Self { text, encoding, is_ascii: OnceCell::new() }
    }

    /// A position past the end of its line or of the text is taken as that end.
    pub fn offset(&self, position: Position) -> u32 {
        let rope = self.text.rope();
        let line = self.text.line_span(position.line);
        let offset = match self.encoding {
            Encoding::Utf8 => self.text.floor_char_boundary(line.start.saturating_add(position.character)),
            Encoding::Utf16 => {
                let unit = (self.units(line.start) as usize + position.character as usize).min(rope.len_utf16_cu());
                rope.char_to_byte(rope.utf16_cu_to_char(unit)) as u32
            }
        };
        offset.min(line.end)
    }

    /// Some clients send a backward selection as it is.
    pub fn span(&self, range: Range) -> Span {
        let start = self.offset(range.start);
        let end = self.offset(range.end);
        Span::new(start.min(end), start.max(end))
    }

    /// How many of the client's units come before the offset.
    pub fn units(&self, offset: u32) -> u32 {
        let rope = self.text.rope();
        if self.encoding == Encoding::Utf8 || *self.is_ascii.get_or_init(|| rope.len_chars() == rope.len_bytes()) {
            return offset;
        }
        rope.char_to_utf16_cu(rope.byte_to_char(offset as usize)) as u32
    }

    pub fn position(&self, offset: u32) -> Position {
        let (line, start) = self.text.line_and_start(offset);
        Position::new(line, self.units(offset.min(self.text.len())) - self.units(start))
    }

    pub fn range(&self, span: Span) -> Range {
        Range::new(self.position(span.start), self.position(span.end))
    }

    pub fn edits(&self, edits: Vec<TextEdit>) -> Vec<lsp::TextEdit> {
        let edits = if edits.len() > MOST_SMALL_EDITS { self.joined(&edits) } else { edits };
        edits.into_iter().map(|edit| lsp::TextEdit::new(self.range(edit.span), edit.text)).collect()
    }

    /// Each run of edits that are close together becomes one.
    fn joined(&self, edits: &[TextEdit]) -> Vec<TextEdit> {
        let join = |run: &[TextEdit]| {
            let span = run[0].span.to(run[run.len() - 1].span);
            TextEdit::new(span, mlir_ide::apply(&self.text.slice(span), span.start, run))
        };
        edits.chunk_by(|before, after| after.span.start - before.span.end <= WIDEST_GAP).map(join).collect()
    }
}
