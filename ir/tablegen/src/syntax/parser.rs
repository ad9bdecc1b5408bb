//! The token cursor, and the combinators that statements and expressions share.

use super::ast::{LiteralContent, Span, SyntaxError};
use super::lexer::{Keyword, Token, token_at};
use super::preprocessor::{Directive, Macros, Preprocessor};
use super::{Item, ItemKind};
use crate::limits::{MAX_NESTING, with_stack};

pub(super) type Parsed<T> = Result<T, Box<SyntaxError>>;

pub(super) struct Parser<'a, 'p> {
    pub text: &'a str,
    token: Token,
    pub span: Span,
    /// Where the last token or directive taken ends.
    pub taken_end: u32,
    preprocessor: Option<(&'p mut Preprocessor<'a>, &'p mut Macros)>,
    needs_macros: bool,
    pub nesting: usize,
    pub includes: Vec<LiteralContent>,
}

impl<'a, 'p> Parser<'a, 'p> {
    pub fn new(text: &'a str, offset: u32, preprocessor: Option<(&'p mut Preprocessor<'a>, &'p mut Macros)>) -> Self {
        let (token, span) = token_at(text, offset as usize);
        Self { text, token, span, taken_end: offset, preprocessor, needs_macros: false, nesting: 0, includes: vec![] }
    }

    pub fn item(&mut self) -> Item {
        let start = self.taken_end;
        let kind = if let Some(directive) = self.directive() {
            self.bump();
            ItemKind::Directive(directive)
        } else if self.token == Token::End {
            ItemKind::End
        } else {
            let statement = self.statement();
            if std::mem::take(&mut self.needs_macros) { ItemKind::NeedsMacros } else { ItemKind::Statement(statement) }
        };
        Item { start, end: self.taken_end, kind }
    }

    fn directive(&self) -> Option<Directive> {
        if self.token == Token::Directive { Directive::at(self.text, self.span.start as usize) } else { None }
    }

    #[inline]
    pub fn peek(&mut self) -> Token {
        if self.token == Token::Directive { self.peek_past_directives() } else { self.token }
    }

    /// Without the macros, the statement is given up as though the text ended here.
    #[cold]
    fn peek_past_directives(&mut self) -> Token {
        while let Some(directive) = self.directive() {
            let Some((preprocessor, macros)) = &mut self.preprocessor else {
                self.needs_macros = true;
                return Token::End;
            };
            let offset = preprocessor.obey(directive, macros);
            self.seek(offset);
        }
        self.token
    }

    fn seek(&mut self, offset: u32) {
        self.taken_end = offset;
        (self.token, self.span) = token_at(self.text, offset as usize);
    }

    pub fn bump(&mut self) -> Span {
        let span = self.span;
        self.seek(span.end);
        span
    }

    pub fn span_from(&self, start: Span) -> Span {
        Span { start: start.start, end: self.taken_end }
    }

    pub fn at(&mut self, punctuation: u8) -> bool {
        self.peek() == Token::Punctuation(punctuation)
    }

    pub fn eat(&mut self, punctuation: u8) -> bool {
        self.eat_token(Token::Punctuation(punctuation))
    }

    pub fn eat_token(&mut self, token: Token) -> bool {
        let found = self.peek() == token;
        if found {
            self.bump();
        }
        found
    }

    pub fn expect(&mut self, punctuation: u8) -> Parsed<()> {
        if self.eat(punctuation) { Ok(()) } else { Err(self.expected(&format!("'{}'", punctuation as char))) }
    }

    pub fn expect_keyword(&mut self, keyword: Keyword, spelling: &str) -> Parsed<()> {
        if self.eat_token(Token::Keyword(keyword)) { Ok(()) } else { Err(self.expected(spelling)) }
    }

    pub fn name(&mut self) -> Parsed<Span> {
        if self.peek() == Token::Name { Ok(self.bump()) } else { Err(self.expected("a name")) }
    }

    #[cold]
    pub fn expected(&mut self, what: &str) -> Box<SyntaxError> {
        let message = match self.peek() {
            Token::Invalid(flaw) => flaw.message().to_owned(),
            Token::End => format!("expected {what}, found the end of the file"),
            Token::String | Token::Code => format!("expected {what}, found a string"),
            _ => format!("expected {what}, found '{:.40}'", self.span.of(self.text)),
        };
        SyntaxError::new(self.span, message)
    }

    /// Elements separated by commas, up to and including `close`. A comma may trail.
    pub fn separated<T>(&mut self, close: u8, mut element: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut elements = Vec::new();
        while !self.eat(close) {
            elements.push(element(self)?);
            if !self.eat(b',') && !self.at(close) {
                return Err(self.expected(&format!("',' or '{}'", close as char)));
            }
        }
        Ok(elements)
    }

    /// One or more elements separated by commas.
    pub fn one_or_more<T>(&mut self, element: impl Fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut elements = vec![element(self)?];
        while self.eat(b',') {
            elements.push(element(self)?);
        }
        Ok(elements)
    }

    pub fn nested<T>(&mut self, inner: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let outer = self.nesting;
        let result = self.deepen().and_then(|()| with_stack(|| inner(self)));
        self.nesting = outer;
        result
    }

    /// Counts one more level until the enclosing [`Self::nested`] returns.
    pub fn deepen(&mut self) -> Parsed<()> {
        self.nesting += 1;
        if self.nesting > MAX_NESTING {
            return Err(SyntaxError::limit(self.span, format!("this is nested more than {MAX_NESTING} levels deep")));
        }
        Ok(())
    }
}
