//! Reads a document's text by lines and in pieces. One line may hold a whole file, so most pieces are bounded.

use std::borrow::Cow;

use mlir_syntax::Span;

use crate::Document;

impl Document<'_> {
    pub(crate) fn slice(&self, span: Span) -> Cow<'_, str> {
        self.text().slice(span)
    }

    /// At most `most` bytes of the span, from its start.
    pub(crate) fn excerpt(&self, span: Span, most: u32) -> Cow<'_, str> {
        let end = span.end.min(span.start.saturating_add(most));
        self.slice(Span::new(span.start, self.boundary(end)))
    }

    /// About the last `most` bytes of the span.
    pub(crate) fn tail_of(&self, span: Span, most: u32) -> Span {
        let start = span.end.saturating_sub(most).max(span.start);
        Span::new(self.boundary(start), span.end)
    }

    /// Enough of what follows the span to hold a short token.
    pub(crate) fn start_of_text_after(&self, span: Span) -> Cow<'_, str> {
        self.excerpt(Span::new(span.end, self.text().len()), 32)
    }

    /// Whether the rest of the line begins so, after any spaces.
    pub(crate) fn line_goes_on_with(&self, offset: u32, start: &str) -> bool {
        let rest = Span::new(offset, self.line_at(offset).end);
        self.excerpt(rest, 256).trim_start().starts_with(start)
    }

    /// The span's text, as it would be if its first line were not indented.
    pub(crate) fn dedented(&self, span: Span) -> String {
        crate::edit::reindent(&self.slice(span), &self.indent_at(span.start), "")
    }

    /// The offset, or the start of the character that it is within.
    pub(crate) fn boundary(&self, offset: u32) -> u32 {
        self.text().floor_char_boundary(offset)
    }

    /// The spaces and tabs that begin the line of this offset.
    pub(crate) fn indent_at(&self, offset: u32) -> String {
        let start = self.text().line_start(self.text().line_of(offset));
        let bytes = self.text().rope().bytes_at(start as usize);
        bytes.take_while(|byte| matches!(byte, b' ' | b'\t')).map(char::from).collect()
    }

    /// The line of this offset, without its line break.
    pub(crate) fn line_at(&self, offset: u32) -> Span {
        self.text().line_span(self.text().line_of(offset))
    }

    /// From the start of the span's first line to the end of its last.
    pub(crate) fn whole_lines(&self, span: Span) -> Span {
        Span::new(self.line_at(span.start).start, self.line_at(span.end).end.max(span.end))
    }

    /// Whether only spaces stand before the offset on its line.
    pub(crate) fn starts_line(&self, offset: u32) -> bool {
        self.line_at(offset).start + self.indent_at(offset).len() as u32 == offset
    }
}
