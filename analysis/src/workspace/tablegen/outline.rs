//! A glance at a `.td` file: enough to tell, with no evaluation, which files a dialect is made of.

use std::hash::BuildHasher;

use memchr::memmem::{find, find_iter};
use mlir_core::{Name, intern};
use rustc_hash::{FxBuildHasher, FxHashSet};

/// The hash of an identifier. A collision only has one more file evaluated.
pub(super) type Word = u64;

pub(super) fn word(identifier: &str) -> Word {
    FxBuildHasher.hash_one(identifier)
}

#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Outline {
    pub includes: Vec<String>,
    /// Each class, multiclass and global variable, with the words in it.
    pub templates: Vec<(Word, Box<[Word]>)>,
    /// The words in all other statements.
    pub mentions: Box<[Word]>,
    /// The records that are dialects, each with its name where that is plain to see.
    pub dialects: Vec<(Word, Option<Name>)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Token<'a> {
    Word(&'a str),
    String(&'a str),
    Sign(u8),
}

fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

/// Comments nest.
fn comment_end(bytes: &[u8], start: usize) -> usize {
    let (mut at, mut depth) = (start + 2, 1);
    while depth > 0 && at < bytes.len() {
        (at, depth) = match bytes[at..] {
            [b'*', b'/', ..] => (at + 2, depth - 1),
            [b'/', b'*', ..] => (at + 2, depth + 1),
            _ => (at + 1, depth),
        };
    }
    at
}

fn tokens(text: &str) -> Vec<Token<'_>> {
    let (bytes, mut at, mut tokens) = (text.as_bytes(), 0, Vec::new());
    let past =
        |from: usize, end: &[u8]| find(&bytes[from..], end).map_or(bytes.len(), |found| from + found + end.len());
    while at < bytes.len() {
        let start = at;
        match bytes[at..] {
            [b'/', b'/', ..] => at = memchr::memchr2(b'\n', b'\r', &bytes[at..]).map_or(bytes.len(), |end| at + end),
            [b'/', b'*', ..] => at = comment_end(bytes, at),
            [b'[', b'{', ..] => at = past(at + 2, b"}]"),
            [b'"', ..] => {
                at += 1;
                while bytes.get(at).is_some_and(|byte| !matches!(byte, b'"' | b'\n')) {
                    at += if bytes[at] == b'\\' { 2 } else { 1 };
                }
                tokens.extend(text.get(start + 1..at).map(Token::String));
                at += 1;
            }
            _ if is_word_byte(bytes[at]) => {
                at += bytes[at..].iter().take_while(|&&byte| is_word_byte(byte)).count();
                tokens.push(Token::Word(&text[start..at]));
            }
            _ => {
                tokens.extend(bytes[at].is_ascii_punctuation().then_some(Token::Sign(bytes[at])));
                at += 1;
            }
        }
    }
    tokens
}

/// The statement that the tokens begin with: up to its `;`, or to the `}` that closes its body.
fn statement<'t, 'a>(tokens: &'t [Token<'a>]) -> &'t [Token<'a>] {
    let (mut depth, mut brackets) = (0, 0);
    let is_last = |token: &Token| {
        match token {
            Token::Sign(b'{') => depth += 1,
            Token::Sign(b'}') => depth -= 1,
            Token::Sign(b'<') => brackets += 1,
            Token::Sign(b'>') => brackets -= 1,
            _ => {}
        }
        depth <= 0 && (*token == Token::Sign(b';') || *token == Token::Sign(b'}') && brackets <= 0)
    };
    &tokens[..tokens.iter().position(is_last).map_or(tokens.len(), |last| last + 1)]
}

/// The classes that a `def` or `class` statement derives from.
fn parents<'a>(statement: &[Token<'a>]) -> Vec<&'a str> {
    let (mut brackets, mut parents) = (0, Vec::new());
    for pair in statement.windows(2) {
        match (pair[0], pair[1]) {
            (Token::Sign(b'<'), _) => brackets += 1,
            (Token::Sign(b'>'), _) => brackets -= 1,
            (Token::Sign(b'{'), _) if brackets == 0 => break,
            (Token::Sign(b':' | b','), Token::Word(parent)) if brackets == 0 => parents.push(parent),
            _ => {}
        }
    }
    parents
}

fn stated_name(statement: &[Token]) -> Option<Name> {
    // The preprocessor may choose among several.
    let is_plain = !statement.contains(&Token::Sign(b'#'));
    statement.windows(5).filter(|_| is_plain).find_map(|window| match window {
        [Token::Word("let"), Token::Word("name"), Token::Sign(b'='), Token::String(name), Token::Sign(b';')] => {
            Some(intern(name))
        }
        _ => None,
    })
}

impl Outline {
    pub(super) fn of(text: &str) -> Self {
        let (tokens, mut outline) = (tokens(text), Self::default());
        let (mut rest, mut dialect_classes, mut mentions) = (&tokens[..], FxHashSet::default(), FxHashSet::default());
        let words = |tokens: &[Token]| -> Vec<Word> {
            tokens
                .iter()
                .filter_map(|token| if let Token::Word(own) = token { Some(word(own)) } else { None })
                .collect()
        };
        while !rest.is_empty() {
            let is_dialect = |statement: &[Token]| {
                parents(statement)
                    .iter()
                    .any(|parent| names_dialect_class(parent) || dialect_classes.contains(&word(parent)))
            };
            let taken = match *rest {
                [Token::Word("include"), Token::String(path), ..] => {
                    outline.includes.push(path.to_owned());
                    2
                }
                [Token::Word("class" | "multiclass" | "defvar"), Token::Word(name), ..] => {
                    let statement = statement(rest);
                    if is_dialect(statement) {
                        dialect_classes.insert(word(name));
                    }
                    outline.templates.push((word(name), distinct(words(statement))));
                    statement.len()
                }
                [Token::Word("def"), Token::Word(name), ..] => {
                    let statement = statement(rest);
                    // Its class may be in another file, under any name. Only evaluating it then tells.
                    let is_sure = is_dialect(statement);
                    let declared = (word(name), stated_name(statement).filter(|_| is_sure));
                    outline.dialects.extend((is_sure || name.ends_with("Dialect")).then_some(declared));
                    mentions.extend(words(statement));
                    statement.len()
                }
                _ => {
                    mentions.extend(words(&rest[..1]));
                    1
                }
            };
            rest = &rest[taken..];
        }
        Self { mentions: distinct(mentions.into_iter().collect()), ..outline }
    }
}

fn distinct(mut words: Vec<Word>) -> Box<[Word]> {
    words.sort_unstable();
    words.dedup();
    words.as_slice().into()
}

fn names_dialect_class(name: &str) -> bool {
    name.ends_with("Dialect") || name.ends_with("DialectBase")
}

/// Most files can be seen to declare no dialect without being cut into tokens.
pub(super) fn may_declare_dialect(text: &str) -> bool {
    find_iter(text.as_bytes(), "Dialect").any(|at| {
        let start = at - text.as_bytes()[..at].iter().rev().take(256).take_while(|&&byte| is_word_byte(byte)).count();
        let end = at + text.as_bytes()[at..].iter().take(64).take_while(|&&byte| is_word_byte(byte)).count();
        let before = text[..start].trim_ascii_end();
        let ends_in_comment = || {
            let last_line = || before.rsplit(['\n', '\r']).next().unwrap_or_default();
            before.ends_with("*/") || (text[before.len()..start].contains(['\n', '\r']) && last_line().contains("//"))
        };
        let is_parent = before.ends_with([':', ',']) && !text[..start].ends_with("::");
        (is_parent || before.ends_with("def") || ends_in_comment()) && names_dialect_class(&text[start..end])
    })
}

/// Whether it is a lit test. Those declare dialects that no IR uses, and have errors on purpose.
pub(super) fn is_test(text: &str) -> bool {
    text.lines().flat_map(|line| line.split('\r')).take(40).any(|line| line.starts_with("// RUN:"))
}
