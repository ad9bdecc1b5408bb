//! From text to syntax trees, with no knowledge of other files or of which macros are defined.
//!
//! A file is a flat list of items, each a directive or a top-level statement, that evaluation walks by offset. A
//! directive may also stand between any two tokens of a statement. Such a statement is parsed when it is reached, by
//! the same parser, which then knows the macros.

pub(crate) mod ast;
mod expressions;
mod lexer;
mod parser;
mod preprocessor;
mod statements;

use ast::{LiteralContent, Span, Statement, SyntaxError};
pub use lexer::{Flaw, Keyword, Token, tokens};
use parser::Parser;
use preprocessor::Directive;
pub(crate) use preprocessor::{Macros, Preprocessor};

use crate::limits::MAX_FILE_BYTES;

pub(crate) struct Tree {
    items: Vec<Item>,
    /// Every line that looks like a directive, which is all that counts in disabled text.
    directive_lines: Vec<Directive>,
    pub includes: Vec<LiteralContent>,
}

/// What follows offset `start`. Blanks and comments belong to the item after them.
pub(crate) struct Item {
    start: u32,
    pub end: u32,
    pub kind: ItemKind,
}

pub(crate) enum ItemKind {
    Directive(Directive),
    Statement(Statement),
    /// A statement with a directive inside.
    NeedsMacros,
    End,
}

impl Tree {
    pub fn parse(text: &str) -> Self {
        if text.len() > MAX_FILE_BYTES {
            let error = SyntaxError::limit(Span::default(), format!("the file is longer than {MAX_FILE_BYTES} bytes"));
            let refusal = Item { start: 0, end: 1, kind: ItemKind::Statement(Statement::Error(error)) };
            let items = vec![refusal, Item { start: 1, end: 1, kind: ItemKind::End }];
            return Self { items, directive_lines: Vec::new(), includes: Vec::new() };
        }
        let mut parser = Parser::new(text, 0, None);
        let mut items = vec![parser.item()];
        while !matches!(items.last(), Some(Item { kind: ItemKind::End, .. })) {
            items.push(parser.item());
        }
        Self { items, directive_lines: preprocessor::directive_lines(text), includes: parser.includes }
    }

    /// The item parsed ahead of time at `offset`, unless it takes the macros to tell what is there.
    pub fn item_at(&self, offset: u32) -> Option<&Item> {
        let index = self.items.binary_search_by_key(&offset, |item| item.start).ok()?;
        Some(&self.items[index]).filter(|item| !matches!(item.kind, ItemKind::NeedsMacros))
    }
}

/// Parses the item at `offset`, obeying the directives inside it.
pub(crate) fn parse_item<'a>(offset: u32, preprocessor: &mut Preprocessor<'a>, macros: &mut Macros) -> Item {
    Parser::new(preprocessor.text, offset, Some((preprocessor, macros))).item()
}
