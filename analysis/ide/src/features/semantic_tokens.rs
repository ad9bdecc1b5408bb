//! Semantic highlighting. The parse says what each name is, and the other tokens go by their spelling.

use mlir_core::def::Standing;
use mlir_core::{Value, ValueOrigin};
use mlir_syntax::{EventKind, Kind, MarkKind, Span, Token, is_type_keyword, tokens};

use super::selection_ranges::element_start;
use crate::Document;

/// No editor shows more of a line than this.
const LONGEST_LINE: u32 = 20_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HighlightKind {
    Op,
    Value,
    Argument,
    Block,
    Symbol,
    Type,
    Attribute,
    Property,
    Keyword,
    Number,
    String,
    Comment,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Highlight {
    pub line: u32,
    pub line_start: u32,
    pub span: Span,
    pub kind: HighlightKind,
    pub is_definition: bool,
    /// A value that a constant op defines.
    pub is_constant: bool,
    /// An op that is not checked.
    pub is_opaque: bool,
}

/// A [`Highlight`] without its place.
#[derive(Clone, Copy)]
struct Style {
    kind: HighlightKind,
    is_definition: bool,
    is_constant: bool,
    is_opaque: bool,
}

impl Style {
    fn plain(kind: HighlightKind) -> Self {
        Self { kind, is_definition: false, is_constant: false, is_opaque: false }
    }

    fn of_definition(kind: HighlightKind) -> Self {
        Self { is_definition: true, ..Self::plain(kind) }
    }

    fn of_value(value: Value) -> Self {
        let kind = match value.origin() {
            ValueOrigin::Argument(..) => HighlightKind::Argument,
            _ => HighlightKind::Value,
        };
        Self { is_constant: value.constant().is_some(), ..Self::plain(kind) }
    }
}

impl Document<'_> {
    /// On the lines that the span touches, in order.
    pub fn highlights(&self, span: Span) -> Vec<Highlight> {
        let text = self.text();
        let lines = self.whole_lines(span);
        let first_line = text.line_of(lines.start);
        let numbers = first_line..=text.line_of(lines.end);

        let mut names = self.styles_of_names(lines).into_iter().peekable();
        let mut highlights = Vec::new();
        let mut line_start = lines.start;
        for (rope, line) in text.rope().lines_at(first_line as usize).zip(numbers) {
            mlir_core::cancel::poll();
            let length = rope.len_bytes() as u32;
            let source = if length > LONGEST_LINE {
                self.excerpt(Span::new(line_start, line_start + length), LONGEST_LINE)
            } else {
                rope.into()
            };
            let mut add = |span, Style { kind, is_definition, is_constant, is_opaque }| {
                highlights.push(Highlight { line, line_start, span, kind, is_definition, is_constant, is_opaque });
            };

            let mut tokens = tokens(&source).peekable();
            while let Some(token) = tokens.next() {
                let span = token.span().shifted(line_start);
                let passed = std::iter::from_fn(|| names.next_if(|&(start, _)| start <= span.start));
                match passed.last() {
                    Some((start, style)) if start == span.start => add(span, style),
                    _ => add_by_spelling(token, span, tokens.peek(), &mut add),
                }
            }
            line_start += length;
        }
        highlights
    }

    /// What only the parse can tell, each after the offset of its token, in order.
    fn styles_of_names(&self, span: Span) -> Vec<(u32, Style)> {
        let view = self.parse.view();
        let mut styles = Vec::new();
        for (op, _) in self.ops_in(span) {
            let is_opaque = matches!(view.op(op).def().standing, Standing::Opaque | Standing::Unregistered);
            styles.push((self.parse.spans(op).name.start, Style { is_opaque, ..Style::plain(HighlightKind::Op) }));
        }
        for (key, event) in self.events_in(span) {
            let of_value = |id| Style::of_value(view.segment(key.segment).value(id));
            let style = match event.kind {
                EventKind::Use { value, .. } => of_value(value),
                EventKind::Define { first, .. } => Style { is_definition: true, ..of_value(first) },
                EventKind::Label(_) => Style::of_definition(HighlightKind::Block),
                _ => continue,
            };
            styles.push((event.span.start, style));
        }
        for (mark, kind, _) in self.marks_in(span) {
            if matches!(kind, MarkKind::SymbolName(_)) {
                styles.push((mark.start, Style::of_definition(HighlightKind::Symbol)));
            }
        }
        styles.sort_by_key(|&(start, _)| start);
        styles
    }
}

fn add_by_spelling(token: Token, span: Span, next: Option<&Token>, add: &mut impl FnMut(Span, Style)) {
    let kind = match token.kind {
        Kind::Value => HighlightKind::Value,
        Kind::Block => HighlightKind::Block,
        Kind::Symbol => HighlightKind::Symbol,
        Kind::Bang => HighlightKind::Type,
        Kind::Hash if token.text[1..].starts_with(|c: char| c.is_ascii_digit()) => HighlightKind::Number,
        Kind::Hash => HighlightKind::Attribute,
        Kind::Integer | Kind::Float => HighlightKind::Number,
        Kind::String => HighlightKind::String,
        Kind::Comment => HighlightKind::Comment,
        Kind::Word if next.is_some_and(|next| next.text == "=") => HighlightKind::Property,
        Kind::Word if is_type_keyword(token.text) => HighlightKind::Type,
        Kind::Word if let Some(sizes) = length_of_sizes(token.text) => {
            let split = span.start + sizes;
            add(Span::new(span.start, split), Style::plain(HighlightKind::Number));
            if split < span.end {
                add(Span::new(split, span.end), Style::plain(HighlightKind::Type));
            }
            return;
        }
        Kind::Word => HighlightKind::Keyword,
        _ => return,
    };
    add(span, Style::plain(kind));
}

/// That of `x4x` in `x4xf32`. `None` unless the word is the end of a shape.
fn length_of_sizes(word: &str) -> Option<u32> {
    let length = element_start(word);
    let element = &word[length as usize..];
    (length > 0 && (element.is_empty() || is_type_keyword(element))).then_some(length)
}
