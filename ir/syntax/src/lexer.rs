//! Cuts text into tokens, one at a time and from any position.

use std::borrow::Cow;

use typed_arena::Arena;

use crate::{Span, Text};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A keyword or an identifier.
    Word,
    /// `%name`
    Value,
    /// `^name`
    Block,
    /// `@name` or `@"name"`
    Symbol,
    /// `#name`
    Hash,
    /// `!name`
    Bang,
    Integer,
    Float,
    String,
    Punctuation,
    /// Only where comments are asked for.
    Comment,
    Error,
    /// The end of the text, or a line that ends the section.
    End,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'s> {
    pub kind: Kind,
    pub text: &'s str,
    pub start: u32,
    indent: u32,
}

const MID_LINE: u32 = u32::MAX;

impl Token<'_> {
    #[inline]
    pub fn end(self) -> u32 {
        self.start + self.text.len() as u32
    }

    #[inline]
    pub fn span(self) -> Span {
        Span::new(self.start, self.end())
    }

    /// The bytes before it, if it is the first token of its line.
    #[inline]
    pub fn indent(self) -> Option<u32> {
        (self.indent != MID_LINE).then_some(self.indent)
    }

    /// As if the token before it were not there.
    pub(crate) fn without(self, previous: Self) -> Self {
        let inherited = previous.indent().map(|indent| indent + self.start - previous.end());
        Self { indent: self.indent().or(inherited).unwrap_or(MID_LINE), ..self }
    }

    /// Why an error token is one.
    pub(crate) fn fault(self) -> &'static str {
        match self.text.as_bytes() {
            [b'"', .., b'\\'] | [b'@', b'"', .., b'\\'] => "unknown escape in string literal",
            [b'"', ..] | [b'@', b'"', ..] => "expected '\"' in string literal",
            [b'@', ..] => "@ identifier expected to start with letter or '_'",
            [b'%', ..] => "invalid SSA name",
            [b'^', ..] => "invalid block name",
            [b'#', ..] => "invalid attribute name",
            [b'!', ..] => "invalid type identifier",
            [b'.', ..] => "expected three consecutive dots for an ellipsis",
            _ => "unexpected character",
        }
    }
}

/// Which comments end a section.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Splitting {
    Never,
    /// `// -----`, and the headers of a pass log.
    #[default]
    Sections,
    /// Those, and the `//--- name` lines of `split-file`.
    Parts,
}

impl Splitting {
    fn splits_at(self, comment: &str) -> bool {
        match comment.as_bytes() {
            _ if self == Self::Never => false,
            [b'/', b'/', b' ', b'-' | b'*', ..] => comment.trim_ascii_end() == "// -----" || is_dump_header(comment),
            [b'/', b'/', b'-', ..] => self == Self::Parts && comment.starts_with("//--- "),
            _ => false,
        }
    }
}

pub(crate) fn is_dump_header(comment: &str) -> bool {
    comment.starts_with("// -----// IR Dump ") || comment.starts_with("// *** IR Dump ")
}

// The classes of a byte, as bits: what begins a word, a digit, what continues a word, and what continues a `%name`.
const LETTER: u8 = 1;
const DIGIT: u8 = 2;
const WORD: u8 = 4;
const NAME: u8 = 8;

static CLASSES: [u8; 256] = {
    let mut classes = [0; 256];
    let mut byte = 0;
    while byte < 128 {
        classes[byte as usize] = match byte {
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => LETTER | WORD | NAME,
            b'0'..=b'9' => DIGIT | WORD | NAME,
            b'$' | b'.' => WORD | NAME,
            b'-' => NAME,
            _ => 0u8,
        };
        byte += 1u8;
    }
    classes
};

#[inline]
fn skip(bytes: &[u8], mut at: usize, class: u8) -> usize {
    while at < bytes.len() && CLASSES[bytes[at] as usize] & class != 0 {
        at += 1;
    }
    at
}

#[inline]
fn line_end(bytes: &[u8], from: usize) -> usize {
    memchr::memchr2(b'\n', b'\r', &bytes[from..]).map_or(bytes.len(), |length| from + length)
}

/// The kind and the end of the token at `start`.
#[inline(always)]
fn scan(text: &str, start: usize) -> (Kind, usize) {
    let bytes = text.as_bytes();
    let next = start + 1;
    let class = |at: usize| bytes.get(at).map_or(0, |&byte| CLASSES[byte as usize]);
    let prefixed = |kind| match class(next) {
        0 => (Kind::Error, next),
        first => (kind, skip(bytes, next, if first & DIGIT == 0 { NAME } else { DIGIT })),
    };
    let punctuation = |long: &[u8]| start + if bytes[start..].starts_with(long) { long.len() } else { 1 };
    match bytes[start] {
        b'%' => prefixed(Kind::Value),
        b'a'..=b'z' | b'A'..=b'Z' | b'_' => (Kind::Word, skip(bytes, next, WORD)),
        b':' | b',' | b'=' | b'<' | b'>' | b'}' | b'(' | b')' | b'[' | b']' | b'+' | b'*' | b'?' | b'|' => {
            (Kind::Punctuation, next)
        }
        b'0'..=b'9' => scan_number(bytes, start),
        b'-' => (Kind::Punctuation, punctuation(b"->")),
        b'{' => (Kind::Punctuation, punctuation(b"{-#")),
        b'"' => scan_string(bytes, next, Kind::String),
        b'^' => prefixed(Kind::Block),
        b'!' => prefixed(Kind::Bang),
        b'#' if bytes[next..].starts_with(b"-}") => (Kind::Punctuation, start + 3),
        b'#' => prefixed(Kind::Hash),
        b'@' if class(next) & LETTER != 0 => (Kind::Symbol, skip(bytes, next, WORD)),
        b'@' if bytes.get(next) == Some(&b'"') => scan_string(bytes, next + 1, Kind::Symbol),
        b'.' if bytes[next..].starts_with(b"..") => (Kind::Punctuation, start + 3),
        b'/' if bytes.get(next) == Some(&b'/') => (Kind::Comment, line_end(bytes, start)),
        b'/' => (Kind::Punctuation, next),
        _ => (Kind::Error, text.ceil_char_boundary(next)),
    }
}

fn scan_number(bytes: &[u8], start: usize) -> (Kind, usize) {
    if let [b'0', b'x', digits @ ..] = &bytes[start..]
        && let count @ 1.. = digits.iter().take_while(|digit| digit.is_ascii_hexdigit()).count()
    {
        return (Kind::Integer, start + 2 + count);
    }
    let whole = skip(bytes, start, DIGIT);
    if bytes.get(whole) != Some(&b'.') {
        return (Kind::Integer, whole);
    }
    let fraction = skip(bytes, whole + 1, DIGIT);
    match &bytes[fraction..] {
        [b'e' | b'E', b'0'..=b'9', ..] | [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] => {
            (Kind::Float, skip(bytes, fraction + 2, DIGIT))
        }
        _ => (Kind::Float, fraction),
    }
}

/// `at` is just past the opening quote. A faulty string ends at the backslash of a bad escape, or with its line.
fn scan_string(bytes: &[u8], mut at: usize, kind: Kind) -> (Kind, usize) {
    let start = at;
    loop {
        at = memchr::memchr3(b'"', b'\\', b'\n', &bytes[at..]).map_or(bytes.len(), |length| at + length);
        at += match &bytes[at..] {
            [b'"', ..] => return (kind, at + 1),
            [b'\\', b'"' | b'\\' | b'n' | b't', ..] => 2,
            [b'\\', high, low, ..] if high.is_ascii_hexdigit() && low.is_ascii_hexdigit() => 3,
            [b'\\', ..] => return (Kind::Error, at + 1),
            _ => return (Kind::Error, line_end(bytes, start)),
        };
    }
}

/// The bytes that a string token, or the name of a symbol token, stands for.
pub fn unquote(token: &str) -> Cow<'_, [u8]> {
    let token = token.strip_prefix('@').unwrap_or(token);
    let Some(mut rest) = token.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) else {
        return token.as_bytes().into();
    };
    let mut bytes = Vec::new();
    while let Some((plain, escape)) = rest.split_once('\\') {
        let (byte, length) = match escape.as_bytes().first() {
            Some(b'n') => (b'\n', 1),
            Some(b't') => (b'\t', 1),
            Some(&own @ (b'"' | b'\\')) => (own, 1),
            _ => escape.get(..2).and_then(|hex| u8::from_str_radix(hex, 16).ok()).map_or((b'\\', 0), |byte| (byte, 2)),
        };
        bytes.extend(plain.bytes().chain([byte]));
        rest = &escape[length..];
    }
    if bytes.is_empty() { rest.as_bytes().into() } else { [&bytes, rest.as_bytes()].concat().into() }
}

/// Every token of some text, comments too, for features that work on text.
pub fn tokens(text: &str) -> impl Iterator<Item = Token<'_>> + Clone {
    tokens_with(text, scan)
}

fn tokens_with(text: &str, scan: fn(&str, usize) -> (Kind, usize)) -> impl Iterator<Item = Token<'_>> + Clone {
    // Definitions lex short texts as they are first made, which must not be cancelled.
    const SHORT_TEXT: usize = 4096;
    let mut at = 0;
    std::iter::from_fn(move || {
        if at > SHORT_TEXT {
            mlir_core::cancel::poll();
        }
        let start = text.len() - text[at..].trim_ascii_start().len();
        let line = match text[at..start].rfind(['\n', '\r']) {
            Some(newline) => Some(at + newline + 1),
            None => (at == 0).then_some(0),
        };
        if start == text.len() {
            return None;
        }
        let (kind, end) = scan(text, start);
        at = end;
        let indent = line.map_or(MID_LINE, |line| (start - line) as u32);
        Some(Token { kind, text: &text[start..end], start: start as u32, indent })
    })
}

/// Like [`tokens`], but a dialect's `#name<…>` or `!name<…>` is one token, since even its spaces may have meaning.
pub fn whole_tokens(text: &str) -> impl Iterator<Item = Token<'_>> + Clone {
    tokens_with(text, |text, start| match scan(text, start) {
        (kind @ (Kind::Hash | Kind::Bang), end) if text[end..].starts_with('<') => {
            match Body::default().read(&text[end..], 0, Splitting::Sections, |_| ()) {
                Some(Ok(length)) => (kind, end + length as usize),
                _ => (kind, end),
            }
        }
        plain => plain,
    })
}

/// Finds the end of a `<…>` in which only brackets and strings have meaning.
#[derive(Default)]
struct Body {
    /// Each open bracket, with its position.
    open: smallvec::SmallVec<[(u8, u32); 8]>,
    /// The last position that was looked at.
    reached: u32,
}

/// A position, and the bracket or quote there that is not closed.
type Unbalanced = (u32, char);

impl Body {
    /// Reads more lines of it, which begin at `from`. `found` is told of each `#name`, `!name` and `@name`.
    fn read<'s>(
        &mut self,
        text: &'s str,
        from: u32,
        splitting: Splitting,
        mut found: impl FnMut(Token<'s>),
    ) -> Option<Result<u32, Unbalanced>> {
        let bytes = text.as_bytes();
        let mut at = 0;
        while let Some(&byte) = bytes.get(at) {
            let start = at;
            let here = from + at as u32;
            at += 1;
            self.reached = here;
            match byte {
                b'<' | b'(' | b'[' | b'{' => self.open.push((byte, here)),
                b'-' if bytes.get(at) == Some(&b'>') => at += 1,
                b'>' | b')' | b']' | b'}' => match (self.open.last(), byte) {
                    (Some((b'<', _)), b'>') if self.open.len() == 1 => return Some(Ok(here + 1)),
                    (Some((b'<', _)), b'>')
                    | (Some((b'(', _)), b')')
                    | (Some((b'[', _)), b']')
                    | (Some((b'{', _)), b'}') => _ = self.open.pop(),
                    _ => return Some(Err(self.unclosed())),
                },
                b'"' | b'#' | b'!' | b'@' => match scan(text, start) {
                    (Kind::Error, end) if byte == b'"' => {
                        self.reached = from + end as u32;
                        return Some(Err((here, '"')));
                    }
                    (Kind::String, end) => at = end,
                    (kind @ (Kind::Hash | Kind::Bang | Kind::Symbol), end) => {
                        found(Token { kind, text: &text[start..end], start: here, indent: MID_LINE })
                    }
                    _ => {}
                },
                b'/' if text[start..].starts_with("// --")
                    && splitting.splits_at(&text[start..line_end(bytes, start)]) =>
                {
                    self.reached = from + line_end(bytes, start) as u32;
                    return Some(Err(self.unclosed()));
                }
                _ => {}
            }
        }
        None
    }

    fn unclosed(&self) -> Unbalanced {
        self.open.last().map_or((self.reached, '<'), |&(opener, at)| (at, opener.into()))
    }
}

pub(crate) struct Lexer<'s> {
    pub(crate) text: &'s Text,
    pub(crate) span: Span,
    splitting: Splitting,
    copies: &'s Arena<String>,
    /// Whole lines, from `base` on.
    window: &'s str,
    base: u32,
    /// No byte from here on has been looked at.
    pub(crate) reach: u32,
}

/// How far past its end the lexer may look to end a token.
const LOOKAHEAD: u32 = 4;

impl<'s> Lexer<'s> {
    pub(crate) fn new(text: &'s Text, span: Span, splitting: Splitting, copies: &'s Arena<String>) -> Self {
        Self { text, span, splitting, copies, window: "", base: span.start, reach: 0 }
    }

    /// The text from `from` to the end of its line at least; empty only at the end.
    #[inline]
    pub(crate) fn rest(&mut self, from: u32) -> &'s str {
        match self.window.get(from.wrapping_sub(self.base) as usize..) {
            Some(rest) if !rest.is_empty() => rest,
            _ => self.move_window(from),
        }
    }

    #[cold]
    fn move_window(&mut self, from: u32) -> &'s str {
        self.base = from;
        self.window = self.keep(self.text.window(from, self.span.end));
        self.window
    }

    fn keep(&self, text: Cow<'s, str>) -> &'s str {
        match text {
            Cow::Borrowed(text) => text,
            Cow::Owned(text) => self.copies.alloc(text),
        }
    }

    pub(crate) fn slice(&self, span: Span) -> &'s str {
        if span.start >= self.base
            && let Some(text) = self.window.get(span.shifted(self.base.wrapping_neg()).range())
        {
            return text;
        }
        self.keep(self.text.slice(span))
    }

    /// The first token at or after `from`.
    pub(crate) fn lex(&mut self, from: u32) -> Token<'s> {
        let mut token = Token { kind: Kind::End, text: "", start: from, indent: MID_LINE };
        self.lex_into(from, &mut token);
        token
    }

    /// Copying a token that was just written field by field stalls the processor, so it is written where it belongs.
    #[inline(never)]
    pub(crate) fn lex_into(&mut self, from: u32, token: &mut Token<'s>) {
        mlir_core::cancel::poll();
        *token = self.next_token(from);
    }

    #[inline(always)]
    fn next_token(&mut self, mut from: u32) -> Token<'s> {
        let mut line = (from == self.span.start).then_some(from);
        loop {
            let rest = self.rest(from);
            let mut at = 0;
            while let Some(&byte) = rest.as_bytes().get(at) {
                match byte {
                    b' ' | b'\t' | 0 => at += 1,
                    b'\n' | b'\r' => {
                        at += 1;
                        line = Some(from + at as u32);
                    }
                    _ => match scan(rest, at) {
                        (Kind::Comment, end) if line.is_none() || !self.splitting.splits_at(&rest[at..end]) => at = end,
                        (Kind::Error, end) if &rest[at..end] == "\u{feff}" && from == 0 => at = end,
                        (Kind::Comment, end) => return self.token(Kind::End, &rest[at..end], from + at as u32, line),
                        (kind, end) => return self.token(kind, &rest[at..end], from + at as u32, line),
                    },
                }
            }
            if rest.is_empty() {
                return self.token(Kind::End, "", from, line);
            }
            from += at as u32;
        }
    }

    #[inline(always)]
    fn token(&mut self, kind: Kind, text: &'s str, start: u32, line: Option<u32>) -> Token<'s> {
        self.looked_at(start + text.len() as u32);
        Token { kind, text, start, indent: line.map_or(MID_LINE, |line| start - line) }
    }

    #[inline(always)]
    pub(crate) fn looked_at(&mut self, end: u32) {
        self.reach = self.reach.max(end + LOOKAHEAD);
    }

    /// The end of the dialect's `<…>` that opens at `from`. `found` is told of each `#name`, `!name` and `@name`.
    pub(crate) fn body_end(&mut self, mut from: u32, mut found: impl FnMut(Token<'s>)) -> Result<u32, Unbalanced> {
        let mut body = Body::default();
        loop {
            let rest = self.rest(from);
            let end = body.read(rest, from, self.splitting, &mut found);
            self.looked_at(body.reached.max(from));
            match end {
                Some(end) => return end,
                None if rest.is_empty() => return Err(body.unclosed()),
                None => from += rest.len() as u32,
            }
        }
    }
}
