//! Tokens. Lexing needs no state, so it can start wherever a token ended.

use memchr::{memchr2, memmem};

use super::ast::Span;
use super::preprocessor::Directive;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    End,
    Invalid(Flaw),
    Directive,
    Name,
    Keyword(Keyword),
    Number,
    String,
    Code,
    /// `$name`
    DagName,
    /// `!name`
    Bang,
    Ellipsis,
    Punctuation(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    Character,
    OpenComment,
    OpenString,
    OpenCode,
}

impl Flaw {
    pub fn message(self) -> &'static str {
        match self {
            Self::Character => "unexpected character",
            Self::OpenComment => "this comment has no closing '*/'",
            Self::OpenString => "this string has no closing quote on its line",
            Self::OpenCode => "this code block has no closing '}]'",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keyword {
    Assert,
    Bit,
    Bits,
    Class,
    Dag,
    Def,
    Defm,
    Defset,
    Deftype,
    Defvar,
    Dump,
    Else,
    False,
    Field,
    Foreach,
    If,
    In,
    Include,
    Int,
    Let,
    List,
    Multiclass,
    String,
    Then,
    True,
}

fn word(word: &[u8]) -> Token {
    Token::Keyword(match word {
        b"assert" => Keyword::Assert,
        b"bit" => Keyword::Bit,
        b"bits" => Keyword::Bits,
        b"class" => Keyword::Class,
        b"dag" => Keyword::Dag,
        b"def" => Keyword::Def,
        b"defm" => Keyword::Defm,
        b"defset" => Keyword::Defset,
        b"deftype" => Keyword::Deftype,
        b"defvar" => Keyword::Defvar,
        b"dump" => Keyword::Dump,
        b"else" => Keyword::Else,
        b"false" => Keyword::False,
        b"field" => Keyword::Field,
        b"foreach" => Keyword::Foreach,
        b"if" => Keyword::If,
        b"in" => Keyword::In,
        b"include" => Keyword::Include,
        b"int" => Keyword::Int,
        b"let" => Keyword::Let,
        b"list" => Keyword::List,
        b"multiclass" => Keyword::Multiclass,
        b"string" | b"code" => Keyword::String,
        b"then" => Keyword::Then,
        b"true" => Keyword::True,
        _ => return Token::Name,
    })
}

pub(super) const BYTE_ORDER_MARK: &str = "\u{feff}";

/// Each token with its text. Comments are left out, and the preprocessor is not run.
pub fn tokens(text: &str) -> impl Iterator<Item = (Token, &str)> {
    let mut offset = 0;
    std::iter::from_fn(move || {
        let (token, span) = token_at(text, offset);
        offset = span.end as usize;
        (token != Token::End).then(|| (token, &text[span.start as usize..offset]))
    })
}

/// The first token at or after `offset`.
pub(super) fn token_at(text: &str, offset: usize) -> (Token, Span) {
    let bytes = text.as_bytes();
    let mut starts_line = offset == 0;
    let mut start = if starts_line && text.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len() } else { offset };
    let (token, end) = loop {
        match bytes[start..] {
            [b' ' | b'\t', ..] => start += 1,
            [b'\n' | b'\r', ..] => (start, starts_line) = (start + 1, true),
            [b'/', b'/', ..] => start = line_end(bytes, start),
            [b'/', b'*', ..] => match comment_end(bytes, start) {
                Some(end) => start = end,
                None => break (Token::Invalid(Flaw::OpenComment), bytes.len()),
            },
            [b'#', ..] if starts_line && let Some(directive) = Directive::at(text, start) => {
                break (Token::Directive, directive.span.end as usize);
            }
            _ => break plain_token(text, start),
        }
    };
    (token, Span::new(start, end))
}

fn plain_token(text: &str, start: usize) -> (Token, usize) {
    let bytes = text.as_bytes();
    let digits_end = |from| skip(bytes, from, |byte| byte.is_ascii_digit());
    match bytes[start..] {
        [] => (Token::End, start),
        [b'0', b'x', digit, ..] if digit.is_ascii_hexdigit() => {
            (Token::Number, skip(bytes, start + 2, |byte| byte.is_ascii_hexdigit()))
        }
        [b'0', b'b', b'0' | b'1', ..] => (Token::Number, skip(bytes, start + 2, |byte| matches!(byte, b'0' | b'1'))),
        [b'-' | b'+', b'0'..=b'9', ..] => (Token::Number, digits_end(start + 1)),
        [first, ..] if is_name_byte(first) => {
            // A name may start with digits.
            let end = skip(bytes, start, is_name_byte);
            (if digits_end(start) == end { Token::Number } else { word(&bytes[start..end]) }, end)
        }
        [b'$', b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => (Token::DagName, skip(bytes, start + 1, is_name_byte)),
        [b'!', b'a'..=b'z' | b'A'..=b'Z', ..] => (Token::Bang, skip(bytes, start + 1, is_name_byte)),
        [b'"', ..] => string(bytes, start),
        [b'[', b'{', ..] => match memmem::find(&bytes[start + 2..], b"}]") {
            Some(length) => (Token::Code, start + length + 4),
            None => (Token::Invalid(Flaw::OpenCode), bytes.len()),
        },
        [b'.', b'.', b'.', ..] => (Token::Ellipsis, start + 3),
        [first, ..] if b"-+[]{}()<>:;,.=?#".contains(&first) => (Token::Punctuation(first), start + 1),
        _ => (Token::Invalid(Flaw::Character), text.ceil_char_boundary(start + 1)),
    }
}

fn string(bytes: &[u8], start: usize) -> (Token, usize) {
    let mut at = start + 1;
    loop {
        match bytes[at..] {
            [b'"', ..] => return (Token::String, at + 1),
            [] | [b'\n' | b'\r', ..] => return (Token::Invalid(Flaw::OpenString), at),
            [b'\\', b'"' | b'\\', ..] => at += 2,
            _ => at += 1,
        }
    }
}

pub(super) fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

pub(super) fn skip(bytes: &[u8], from: usize, keep_going: impl Fn(u8) -> bool) -> usize {
    from + bytes[from..].iter().take_while(|&&byte| keep_going(byte)).count()
}

pub(super) fn line_end(bytes: &[u8], from: usize) -> usize {
    memchr2(b'\n', b'\r', &bytes[from..]).map_or(bytes.len(), |length| from + length)
}

/// The end of the block comment at `start`. Block comments nest.
pub(super) fn comment_end(bytes: &[u8], start: usize) -> Option<usize> {
    let mut at = start + 2;
    let mut depth = 1;
    while depth > 0 {
        at += memchr2(b'*', b'/', &bytes[at..])?;
        (at, depth) = match bytes[at..] {
            [b'*', b'/', ..] => (at + 2, depth - 1),
            [b'/', b'*', ..] => (at + 2, depth + 1),
            _ => (at + 1, depth),
        };
    }
    Some(at)
}
