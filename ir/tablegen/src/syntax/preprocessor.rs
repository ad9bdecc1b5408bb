//! `#define`, `#ifdef`, `#ifndef`, `#else` and `#endif`.

use rustc_hash::FxHashSet;

use super::ast::{Span, SyntaxError};
use super::lexer::{BYTE_ORDER_MARK, comment_end, is_name_byte, line_end, skip};
use crate::SourceFile;

pub(crate) type Macros = FxHashSet<Box<str>>;

#[derive(Clone, Copy)]
pub(crate) struct Directive {
    kind: Kind,
    pub span: Span,
    name: Span,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Define,
    IfDef,
    IfNDef,
    Else,
    EndIf,
}

impl Directive {
    /// The directive whose `#` is at `start`, unless that is a paste operator.
    pub(super) fn at(text: &str, start: usize) -> Option<Self> {
        let bytes = text.as_bytes();
        let word_end = skip(bytes, start + 1, is_name_byte);
        let kind = match &bytes[start + 1..word_end] {
            b"define" => Kind::Define,
            b"ifdef" => Kind::IfDef,
            b"ifndef" => Kind::IfNDef,
            b"else" => Kind::Else,
            b"endif" => Kind::EndIf,
            _ => return None,
        };
        if !matches!(bytes[word_end..], [] | [b' ' | b'\t' | b'\n' | b'\r', ..] | [b'/', b'/' | b'*', ..]) {
            return None;
        }
        let name = if matches!(kind, Kind::Else | Kind::EndIf) {
            Span::new(word_end, word_end)
        } else {
            let name_start = skip(bytes, word_end, |byte| matches!(byte, b' ' | b'\t'));
            Span::new(name_start, skip(bytes, name_start, is_name_byte))
        };
        Some(Self { kind, span: Span { start: start as u32, end: name.end }, name })
    }
}

/// Finds directives by lines and not by tokens, because disabled text need not be TableGen.
pub(super) fn directive_lines(text: &str) -> Vec<Directive> {
    let bytes = text.as_bytes();
    let mut directives = Vec::new();
    let mut at = if text.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len() } else { 0 };
    loop {
        at = skip(bytes, at, |byte| byte.is_ascii_whitespace());
        at = match bytes[at..] {
            [] => return directives,
            [b'/', b'*', ..] => comment_end(bytes, at).unwrap_or(bytes.len()),
            [b'#', ..] => {
                directives.extend(Directive::at(text, at));
                line_end(bytes, at)
            }
            _ => line_end(bytes, at),
        };
    }
}

/// The conditionals that are open in one inclusion of a file.
pub(crate) struct Preprocessor<'a> {
    pub(super) text: &'a str,
    lines: &'a [Directive],
    /// The latest `#ifdef`, `#ifndef` or `#else` of each.
    open: Vec<Directive>,
    pub errors: Vec<SyntaxError>,
}

impl<'a> Preprocessor<'a> {
    pub fn new(file: &'a SourceFile) -> Self {
        Self { text: file.text(), lines: &file.tree.directive_lines, open: Vec::new(), errors: Vec::new() }
    }

    pub fn directive_count(&self) -> usize {
        self.lines.len()
    }

    /// Obeys `directive`, and returns the offset where enabled text goes on.
    pub fn obey(&mut self, directive: Directive, macros: &mut Macros) -> u32 {
        let name = directive.name.of(self.text);
        if name.is_empty() && !matches!(directive.kind, Kind::Else | Kind::EndIf) {
            self.error(directive, "expected a macro name");
        }
        match directive.kind {
            Kind::Define => _ = macros.insert(name.into()),
            Kind::IfDef | Kind::IfNDef => {
                self.open.push(directive);
                if macros.contains(name) != (directive.kind == Kind::IfDef) {
                    return self.skip_branch(directive);
                }
            }
            Kind::Else | Kind::EndIf => {
                if self.end_branch(directive) {
                    return self.skip_branch(directive);
                }
            }
        }
        directive.span.end
    }

    /// Reports the conditionals that the file leaves open.
    pub fn finish(&mut self) {
        if let Some(&directive) = self.open.last() {
            self.error(directive, "this conditional has no '#endif'");
        }
    }

    /// Takes note of an `#else` or `#endif`, and tells whether another branch starts there.
    fn end_branch(&mut self, directive: Directive) -> bool {
        let Some(branch) = self.open.pop() else {
            self.error(directive, "no '#ifdef' or '#ifndef' is open here");
            return false;
        };
        if directive.kind == Kind::Else {
            if branch.kind == Kind::Else {
                self.error(directive, "this conditional already has an '#else'");
            }
            self.open.push(directive);
        }
        directive.kind == Kind::Else
    }

    fn skip_branch(&mut self, from: Directive) -> u32 {
        let mut depth = 0;
        for &line in &self.lines[self.lines.partition_point(|line| line.span.start < from.span.end)..] {
            match line.kind {
                Kind::IfDef | Kind::IfNDef => depth += 1,
                Kind::Else | Kind::EndIf if depth == 0 => {
                    self.end_branch(line);
                    return line.span.end;
                }
                Kind::EndIf => depth -= 1,
                Kind::Else | Kind::Define => {}
            }
        }
        self.text.len() as u32
    }

    fn error(&mut self, directive: Directive, message: &str) {
        self.errors.push(*SyntaxError::new(directive.span, message));
    }
}
