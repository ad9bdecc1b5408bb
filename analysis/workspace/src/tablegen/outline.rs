//! A glance at a `.td` file: enough to tell, with no evaluation, which files a dialect is made of.

use std::hash::BuildHasher;

use mlir_core::{Name, intern};
use mlir_tablegen::{Keyword, Token};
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

/// A token and its text.
type Spelled<'a> = (Token, &'a str);

impl Outline {
    pub(super) fn of(text: &str) -> Self {
        let tokens: Vec<Spelled> = mlir_tablegen::tokens(text).collect();
        let mut outline = Self::default();
        let mut mentions = Vec::new();
        let mut dialect_classes = FxHashSet::default();
        let mut rest = &tokens[..];
        while !rest.is_empty() {
            let is_dialect_class = |name: &str| names_dialect_class(name) || dialect_classes.contains(name);
            let read = match *rest {
                [(Token::Keyword(Keyword::Include), _), (Token::String, path), ..] => {
                    outline.includes.push(unquoted(path).to_owned());
                    &rest[..2]
                }
                [
                    (Token::Keyword(Keyword::Class | Keyword::Multiclass | Keyword::Defvar), _),
                    (Token::Name, name),
                    ..,
                ] => {
                    let statement = statement(rest);
                    if parents(statement).into_iter().any(is_dialect_class) {
                        dialect_classes.insert(name);
                    }
                    outline.templates.push((word(name), distinct(words(statement).collect())));
                    statement
                }
                [(Token::Keyword(Keyword::Def), _), (Token::Name, name), ..] => {
                    let statement = statement(rest);
                    if parents(statement).into_iter().any(is_dialect_class) {
                        outline.dialects.push((word(name), stated_name(statement)));
                    } else if name.ends_with("Dialect") {
                        // Its class may be in another file, under any name. Only evaluating it then tells.
                        outline.dialects.push((word(name), None));
                    }
                    mentions.extend(words(statement));
                    statement
                }
                _ => {
                    mentions.extend(words(&rest[..1]));
                    &rest[..1]
                }
            };
            rest = &rest[read.len()..];
        }
        Self { mentions: distinct(mentions), ..outline }
    }
}

fn unquoted(string: &str) -> &str {
    &string[1..string.len() - 1]
}

fn words(tokens: &[Spelled]) -> impl Iterator<Item = Word> {
    tokens.iter().filter(|(token, _)| *token == Token::Name).map(|(_, name)| word(name))
}

fn distinct(mut words: Vec<Word>) -> Box<[Word]> {
    words.sort_unstable();
    words.dedup();
    words.as_slice().into()
}

/// The statement that the tokens begin with: up to its `;`, or to the `}` that closes its body.
fn statement<'t, 'a>(tokens: &'t [Spelled<'a>]) -> &'t [Spelled<'a>] {
    let mut braces = 0;
    let mut angles = 0;
    for (index, (token, _)) in tokens.iter().enumerate() {
        let Token::Punctuation(sign) = *token else { continue };
        match sign {
            b'{' => braces += 1,
            b'}' => braces -= 1,
            b'<' => angles += 1,
            b'>' => angles -= 1,
            _ => {}
        }
        if braces <= 0 && (sign == b';' || (sign == b'}' && angles <= 0)) {
            return &tokens[..=index];
        }
    }
    tokens
}

/// The classes that a `def` or `class` statement derives from.
fn parents<'a>(statement: &[Spelled<'a>]) -> Vec<&'a str> {
    let mut angles = 0;
    let mut parents = Vec::new();
    for &[(token, _), next] in statement.array_windows() {
        match (token, next) {
            (Token::Punctuation(b'<'), _) => angles += 1,
            (Token::Punctuation(b'>'), _) => angles -= 1,
            (Token::Punctuation(b'{'), _) if angles == 0 => break,
            (Token::Punctuation(b':' | b','), (Token::Name, parent)) if angles == 0 => parents.push(parent),
            _ => {}
        }
    }
    parents
}

/// From `let name = "toy";`, unless the preprocessor may choose among several, or names are pasted together.
fn stated_name(statement: &[Spelled]) -> Option<Name> {
    if statement.iter().any(|(token, _)| matches!(token, Token::Directive | Token::Punctuation(b'#'))) {
        return None;
    }
    statement.array_windows().find_map(|window| match window {
        [(_, "let"), (_, "name"), (_, "="), (Token::String, name), (_, ";")] => Some(intern(unquoted(name))),
        _ => None,
    })
}

fn names_dialect_class(name: &str) -> bool {
    name.ends_with("Dialect") || name.ends_with("DialectBase")
}

/// Most files can be seen to declare no dialect without being cut into tokens. In one that does, a word such as
/// `Toy_Dialect` follows a `def`, or stands where a parent class does.
pub(super) fn may_declare_dialect(text: &str) -> bool {
    const LONGEST_NAME: usize = 256;
    let is_in_name = |byte: &&u8| byte.is_ascii_alphanumeric() || **byte == b'_';
    memchr::memmem::find_iter(text.as_bytes(), "Dialect").any(|found| {
        let (left, right) = text.as_bytes().split_at(found);
        let start = found - left.iter().rev().take(LONGEST_NAME).take_while(is_in_name).count();
        let end = found + right.iter().take(LONGEST_NAME).take_while(is_in_name).count();
        names_dialect_class(&text[start..end]) && may_precede_dialect(&text[..start])
    })
}

fn may_precede_dialect(before: &str) -> bool {
    let code = before.trim_ascii_end();
    let is_parent = code.ends_with([':', ',']) && !before.ends_with("::");
    // What stands before a comment is not looked at, and may be either.
    let follows_comment = || {
        let starts_line = before[code.len()..].contains(['\n', '\r']);
        code.ends_with("*/") || (starts_line && code.rsplit(['\n', '\r']).next().unwrap_or_default().contains("//"))
    };
    is_parent || code.ends_with("def") || follows_comment()
}
