//! Steps over tokens. Keywords and punctuation are both named by their text.

use std::fmt::Display;

use mlir_core::Code;

use super::{Parsed, Parser};
use crate::Span;
use crate::lexer::{Kind, Token, unquote};

impl<'s> Parser<'s> {
    #[inline]
    pub fn token(&self) -> Token<'s> {
        self.token
    }

    /// The span of the current token.
    #[inline]
    pub fn span(&self) -> Span {
        self.token.span()
    }

    /// From `start` to the end of the last token that was passed.
    #[inline]
    pub fn since(&self, start: u32) -> Span {
        Span::new(start, self.previous_end.max(start))
    }

    /// The token after the current one.
    pub fn peek(&mut self) -> Token<'s> {
        self.after(self.token)
    }

    /// The text of the token after the next.
    pub fn after_peek(&mut self) -> &'s str {
        let next = self.peek();
        self.after(next).text
    }

    pub(super) fn after(&mut self, token: Token<'s>) -> Token<'s> {
        if token.kind == Kind::End { token } else { self.lexer.lex(token.end()) }
    }

    /// Passes the current token, unless it ends the section.
    #[inline]
    pub fn bump(&mut self) -> Token<'s> {
        let token = self.token;
        if token.kind != Kind::End {
            if let [byte @ (b'{' | b'}')] = token.text.as_bytes() {
                self.braces += if *byte == b'{' { 1 } else { -1 };
            }
            self.resume_at(token.end());
        }
        token
    }

    /// Goes on from just after something that was not read as tokens.
    pub(super) fn resume_at(&mut self, offset: u32) {
        self.previous_end = offset;
        self.lexer.lex_into(offset, &mut self.token);
    }

    #[inline(always)]
    pub fn at(&self, text: &str) -> bool {
        let own = self.token.text;
        own.len() == text.len() && own.bytes().zip(text.bytes()).all(|(a, b)| a == b)
    }

    #[inline]
    pub fn at_kind(&self, kind: Kind) -> bool {
        self.token.kind == kind
    }

    #[inline(always)]
    pub fn eat(&mut self, text: &str) -> bool {
        let found = self.at(text);
        if found {
            self.bump();
        }
        found
    }

    #[inline(always)]
    pub fn expect(&mut self, text: &str) -> Parsed {
        if self.eat(text) { Ok(()) } else { self.missing(text) }
    }

    /// Expects each in turn.
    pub fn expect_all(&mut self, texts: &[&str]) -> Parsed {
        texts.iter().try_for_each(|text| self.expect(text))
    }

    /// Like [`expect`](Self::expect), with `place` after the token in the error.
    #[inline(always)]
    pub fn expect_in(&mut self, text: &str, place: &str) -> Parsed {
        if self.eat(text) { Ok(()) } else { self.expected(format_args!("'{text}' {place}")) }
    }

    #[cold]
    fn missing(&mut self, text: &str) -> Parsed {
        match self.frame.def {
            Some(def) if self.frame.is_custom && self.nesting == 0 && text.starts_with(char::is_alphabetic) => {
                self.wrong_token(format_args!("custom op '{}' expected '{text}'", def.name))
            }
            _ => self.expected(format_args!("'{text}'")),
        }
    }

    /// Fails with `expected <what>`.
    #[cold]
    pub fn expected<T>(&mut self, what: impl Display) -> Parsed<T> {
        self.wrong_token(format_args!("expected {what}"))
    }

    /// A token on a later line is not at fault: something is missing before it.
    pub fn wrong_token<T>(&mut self, message: impl Display) -> Parsed<T> {
        match self.token.kind {
            Kind::Error => self.fail(Code::Syntax, self.span(), self.token.fault()),
            _ if self.at_line_start() => self.fail(Code::Syntax, Span::empty(self.previous_end), message),
            _ => self.fail(Code::Syntax, self.span(), message),
        }
    }

    /// Whether the current token is the first of its line, or ends the section.
    pub fn at_line_start(&self) -> bool {
        self.token.indent().is_some() || self.at_kind(Kind::End)
    }

    /// Any keyword.
    pub fn keyword(&mut self) -> Parsed<&'s str> {
        if self.at_kind(Kind::Word) { Ok(self.bump().text) } else { self.expected("valid keyword") }
    }

    /// Passes the current token if it is one of these, and says which.
    pub fn eat_one_of(&mut self, texts: &[&str]) -> Option<usize> {
        texts.iter().position(|text| self.eat(text))
    }

    /// The bytes of a quoted string.
    pub fn string(&mut self) -> Parsed<std::borrow::Cow<'s, [u8]>> {
        if self.at_kind(Kind::String) { Ok(unquote(self.bump().text)) } else { self.expected("string") }
    }

    pub fn keyword_or_string(&mut self) -> Parsed<std::borrow::Cow<'s, str>> {
        match self.token.kind {
            Kind::Word => Ok(self.bump().text.into()),
            Kind::String => Ok(match self.string()? {
                std::borrow::Cow::Borrowed(bytes) => String::from_utf8_lossy(bytes),
                owned => String::from_utf8_lossy(&owned).into_owned().into(),
            }),
            _ => self.expected("valid keyword or string"),
        }
    }

    /// One or more items with commas between them.
    #[inline]
    pub fn list<T, C: Default + Extend<T>>(&mut self, mut item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<C> {
        let mut items = C::default();
        loop {
            items.extend([item(self)?]);
            if !self.eat(",") {
                return Ok(items);
            }
        }
    }

    /// Any number of items, with commas between them, between two tokens.
    #[inline]
    pub fn delimited<T, C: Default + Extend<T>>(
        &mut self,
        open: &str,
        close: &str,
        item: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<C> {
        self.expect(open)?;
        let items = if self.at(close) { C::default() } else { self.list(item)? };
        self.expect(close)?;
        Ok(items)
    }

    /// One thing between two tokens.
    #[inline]
    pub fn enclosed<T>(&mut self, open: &str, close: &str, inner: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.expect(open)?;
        let inner = inner(self)?;
        self.expect(close)?;
        Ok(inner)
    }
}
