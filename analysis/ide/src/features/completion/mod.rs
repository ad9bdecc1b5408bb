//! Completion. What is being typed rarely parses, so the text before the cursor says what is wanted.

mod names;
mod ops;
mod values;
mod within_op;

use mlir_syntax::{Kind, Span, Token, tokens};

use super::markdown::elided;
use super::selection_ranges::element_start;
use crate::Document;

/// How many bytes before the cursor are read.
const CONTEXT: u32 = 4096;
/// Past this many, the client asks again as more is typed.
const MOST: usize = 200;

#[derive(Clone, Debug, Default)]
pub struct Completions {
    /// What each item replaces.
    pub span: Span,
    /// The best first.
    pub items: Vec<Completion>,
    pub is_incomplete: bool,
}

#[derive(Clone, Debug)]
pub struct Completion {
    pub label: String,
    pub kind: CompletionKind,
    pub detail: String,
    /// In LSP's snippet syntax.
    pub snippet: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CompletionKind {
    Dialect,
    Op,
    Value,
    Block,
    Symbol,
    Type,
    Attribute,
    Property,
    EnumCase,
}

fn item(kind: CompletionKind, label: impl Into<String>, detail: impl std::fmt::Display) -> Completion {
    Completion { label: label.into(), kind, detail: elided(detail, 120), snippet: None }
}

/// Whether the letters of `typed` come in the label in that order.
fn fits(label: &str, typed: &str) -> bool {
    let mut letters = label.chars();
    typed.chars().all(|wanted| letters.any(|own| own.eq_ignore_ascii_case(&wanted)))
}

fn sorted(items: impl Iterator<Item = Completion>) -> Vec<Completion> {
    let mut items: Vec<Completion> = items.collect();
    items.sort_by(|a, b| a.label.cmp(&b.label));
    items
}

/// The line up to the cursor.
struct Typing<'t> {
    /// The part of a name that is typed already.
    typed: &'t str,
    before: Vec<Token<'t>>,
}

impl<'t> Typing<'t> {
    fn of(line: &'t str) -> Self {
        let mut before: Vec<Token> = tokens(line).collect();
        let is_name_at_cursor =
            |token: &mut Token| token.end() as usize == line.len() && token.kind != Kind::Punctuation;
        let Some(last) = before.pop_if(is_name_at_cursor) else { return Self { typed: "", before } };
        let mut typed = last.text;

        // `%group#1` is two tokens.
        if typed.starts_with('#')
            && let Some(group) = before.pop_if(|token| token.kind == Kind::Value && token.end() == last.start)
        {
            typed = &line[group.start as usize..];
        }
        // Of `4xf3`, only `f3` is the name.
        if before.last().is_some_and(|size| size.kind == Kind::Integer || size.text == "?") {
            typed = &typed[element_start(typed) as usize..];
        }
        Self { typed, before }
    }

    /// Whether nothing stands before it, or only the names of results and a `=`.
    fn is_op_name(&self) -> bool {
        let Some((last, results)) = self.before.split_last() else { return true };
        let is_of_results =
            |token: &Token| matches!(token.kind, Kind::Value | Kind::Integer) || matches!(token.text, "," | ":");
        last.text == "=" && !results.is_empty() && results.iter().all(is_of_results)
    }
}

impl Document<'_> {
    pub fn completions(&self, offset: u32) -> Completions {
        let line = self.slice(self.tail_of(Span::new(self.line_at(offset).start, offset), CONTEXT));
        let typing = Typing::of(&line);
        let typed = typing.typed;
        let span = Span::new(offset - typed.len() as u32, offset);

        let mut items = self.candidates(&typing, span);
        items.retain(|item| fits(&item.label, typed));
        items.sort_by_key(|item| !item.label.starts_with(typed));

        // A dialect's ops are listed once its dot is typed, and then all of them.
        let has_dialect = typed.contains('.');
        let is_incomplete = items.len() >= MOST || (typing.is_op_name() && !has_dialect);
        if !has_dialect {
            items.truncate(MOST);
        }
        Completions { span, items, is_incomplete }
    }

    fn candidates(&self, typing: &Typing, typed_span: Span) -> Vec<Completion> {
        let view = self.parse.view();
        let typed = typing.typed;
        let cursor = typed_span.end;
        match typed.chars().next() {
            Some('%') => self.values(&view, typed_span.start, typed),
            Some('^') => self.blocks(&view, cursor),
            Some('@') => self.symbols(&view, cursor, &typing.before),
            Some(sigil @ ('#' | '!')) => self.aliases_and_params(cursor, sigil, typed),
            Some('"') if typing.is_op_name() => self.generic_op_names(&view, cursor, &typed[1..]),
            Some('"' | '/' | '0'..='9') => Vec::new(),
            _ if typing.is_op_name() => self.op_names(&view, cursor, typed),
            _ => self.within_op(&view, cursor, &typing.before),
        }
    }
}
