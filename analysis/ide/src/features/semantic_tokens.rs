//! Semantic highlighting.

use mlir_core::ValueOrigin;
use mlir_core::def::Standing;
use mlir_syntax::{EventKind, Kind, MarkKind, Span, Token, is_type_keyword, tokens};

use super::navigation::element_start;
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

impl Document<'_> {
    /// On the lines that the span touches, in order.
    pub fn highlights(&self, span: Span) -> Vec<Highlight> {
        let (text, span) = (self.text(), self.whole_lines(span));
        let (mut named, mut all, mut start) =
            (self.named_highlights(span).into_iter().peekable(), Vec::new(), span.start);
        let first = text.line_of(span.start);
        for (line, number) in text.rope().lines_at(first as usize).zip(first..=text.line_of(span.end)) {
            mlir_core::cancel::poll();
            let length = line.len_bytes() as u32;
            let source = if length > LONGEST_LINE {
                self.excerpt(Span::new(start, start + length), LONGEST_LINE)
            } else {
                line.into()
            };
            let mut tokens = tokens(&source).peekable();
            while let Some(token) = tokens.next() {
                let span = token.span().shifted(start);
                let plain = |(span, kind)| Highlight {
                    line: number,
                    line_start: start,
                    span,
                    kind,
                    is_definition: false,
                    is_constant: false,
                    is_opaque: false,
                };
                let passed = std::iter::from_fn(|| named.next_if(|(at, _)| *at <= span.start));
                match passed.last().filter(|(at, _)| *at == span.start) {
                    Some((_, known)) => all.push(Highlight { line: number, line_start: start, span, ..known }),
                    None => all.extend(by_spelling(token, span, tokens.peek()).into_iter().flatten().map(plain)),
                }
            }
            start += length;
        }
        all
    }

    /// What only the parse can tell, in the order of where each token starts.
    fn named_highlights(&self, span: Span) -> Vec<(u32, Highlight)> {
        let view = self.parse.view();
        let plain = |kind| Highlight {
            line: 0,
            line_start: 0,
            span,
            kind,
            is_definition: false,
            is_constant: false,
            is_opaque: false,
        };
        let ops = self.ops_in(span).map(|(op, _)| {
            let is_opaque = matches!(view.op(op).def().standing, Standing::Opaque | Standing::Unregistered);
            (self.parse.spans(op).name.start, Highlight { is_opaque, ..plain(HighlightKind::Op) })
        });
        let events = self.events_in(span).filter_map(|(key, event)| {
            let (id, is_definition) = match event.kind {
                EventKind::Use { value, .. } => (value, false),
                EventKind::Define { first, .. } => (first, true),
                EventKind::Label(_) => {
                    return Some((event.span.start, Highlight { is_definition: true, ..plain(HighlightKind::Block) }));
                }
                _ => return None,
            };
            let value = view.segment(key.segment).value(id);
            let kind = if matches!(value.origin(), ValueOrigin::Argument(..)) {
                HighlightKind::Argument
            } else {
                HighlightKind::Value
            };
            Some((
                event.span.start,
                Highlight { is_definition, is_constant: value.constant().is_some(), ..plain(kind) },
            ))
        });
        let symbols = self.marks_in(span).filter(|(_, kind, _)| matches!(kind, MarkKind::SymbolName(_)));
        let symbols =
            symbols.map(|(span, ..)| (span.start, Highlight { is_definition: true, ..plain(HighlightKind::Symbol) }));
        let mut all: Vec<_> = ops.chain(events).chain(symbols).collect();
        all.sort_by_key(|(at, _)| *at);
        all
    }
}

fn by_spelling(token: Token, span: Span, next: Option<&Token>) -> [Option<(Span, HighlightKind)>; 2] {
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
        Kind::Word => {
            let (length, split) = (element_start(token.text), span.start + element_start(token.text));
            if length > 0 && (length == span.len() || is_type_keyword(&token.text[length as usize..])) {
                let element = Some(Span::new(split, span.end)).filter(|element| !element.is_empty());
                return [
                    Some((Span::new(span.start, split), HighlightKind::Number)),
                    element.map(|span| (span, HighlightKind::Type)),
                ];
            }
            HighlightKind::Keyword
        }
        _ => return [None; 2],
    };
    [Some((span, kind)), None]
}
