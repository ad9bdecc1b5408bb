//! Grows a selection: from a token to its brackets, its op, and the regions and ops around that.

use mlir_syntax::{Kind, Span, Token, tokens};

use crate::Document;
use crate::locate::op_and_ancestors;

const LONGEST_LINE: u32 = 1 << 16;

impl Document<'_> {
    /// Ever larger spans around the offset.
    pub fn selection_ranges(&self, offset: u32) -> Vec<Span> {
        let view = self.parse.view();
        let mut spans = self.bracket_ranges(offset);
        if let Some(innermost) = self.op_at(offset) {
            for op in op_and_ancestors(view.op(innermost)) {
                spans.extend(self.region_spans(op));
                spans.push(self.span_of(op));
            }
        }
        spans.push(self.section_around(offset).span);
        spans.push(self.text().span());

        spans.retain(|span| span.touches(offset));
        spans.sort_by_key(|span| span.len());
        spans.dedup_by(|outer, inner| outer == inner || !outer.contains(*inner));
        spans
    }

    /// The token at the offset, and the pairs of brackets around it on its line, each with the word before it.
    pub(crate) fn bracket_ranges(&self, offset: u32) -> Vec<Span> {
        let line = self.line_at(offset);
        let text = self.excerpt(line, LONGEST_LINE);
        let mut spans = Vec::new();
        let mut open_starts = Vec::new();
        let mut previous = None;
        for token in tokens(&text) {
            match token.text {
                "(" | "[" | "{" | "<" => open_starts.push(start_with_word(previous, token)),
                ")" | "]" | "}" | ">" => {
                    if let Some(start) = open_starts.pop() {
                        spans.push(Span::new(start, token.end()));
                    }
                }
                _ => spans.push(token.span()),
            }
            previous = Some(token);
        }
        spans.into_iter().map(|span| span.shifted(line.start)).filter(|span| span.touches(offset)).collect()
    }
}

/// The start of the word that the bracket is joined to, or else its own.
fn start_with_word(previous: Option<Token>, bracket: Token) -> u32 {
    match previous {
        Some(word) if word.end() == bracket.start && word.kind != Kind::Punctuation => {
            word.start + element_start(word.text)
        }
        _ => bracket.start,
    }
}

/// Where the type begins in a word such as `x4xvector`, which the lexer makes of the end of a shape.
pub(super) fn element_start(word: &str) -> u32 {
    (word.len() - word.trim_start_matches(|c: char| c == 'x' || c.is_ascii_digit()).len()) as u32
}
