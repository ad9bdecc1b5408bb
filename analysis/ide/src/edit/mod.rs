//! Turns changes to IR into small changes to its text.
//!
//! A [`Workpiece`] is a mutable copy of a section. Once passes have changed it, it is aligned with what it was, its
//! values are named, and only what differs is written.

mod align;
mod attributes;
mod expectations;
mod locations;
mod naming;
mod region_text;
mod surroundings;
mod workpiece;
mod write;

pub use attributes::KeptOp;
use mlir_syntax::{Kind, Span, whole_tokens};
pub(crate) use naming::{TakenNames, suggested_name};
pub(crate) use workpiece::{Reach, Workpiece};

use crate::{Document, Refusal};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TextEdit {
    pub span: Span,
    pub text: String,
}

impl TextEdit {
    pub fn new(span: Span, text: impl Into<String>) -> Self {
        Self { span, text: text.into() }
    }

    /// Without the words and spaces at either end that it would only write again. `old` is the text of its span.
    pub(crate) fn trimmed(self, old: &str) -> Self {
        let old = old.as_bytes();
        let new = self.text.as_bytes();
        let same_start = old.iter().zip(new).take_while(|(a, b)| a == b).count();
        let is_break = |byte: &u8| matches!(byte, b' ' | b'\n');
        let prefix = old[..same_start].iter().rposition(is_break).map_or(0, |last| last + 1);

        let same_end = old[prefix..].iter().rev().zip(new[prefix..].iter().rev()).take_while(|(a, b)| a == b).count();
        let first_space = old[old.len() - same_end..].iter().position(|byte| *byte == b' ');
        let suffix = first_space.map_or(0, |first| same_end - first);

        let span = Span::new(self.span.start + prefix as u32, self.span.end - suffix as u32);
        Self::new(span, &self.text[prefix..new.len() - suffix])
    }
}

/// `text` begins at the offset `base`. The edits are in order, and within it.
pub fn apply(text: &str, base: u32, edits: &[TextEdit]) -> String {
    let mut new = String::with_capacity(text.len());
    let mut copied = 0;
    for edit in edits {
        let span = edit.span.shifted(base.wrapping_neg()).range();
        new.extend([&text[copied..span.start], &edit.text]);
        copied = span.end;
    }
    new + &text[copied..]
}

/// The stem, or else the stem with the first number that makes it free.
pub(crate) fn free_name(stem: &str, separator: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let numbered = (1..).map(|number| format!("{stem}{separator}{number}"));
    std::iter::once(stem.to_owned()).chain(numbered).find(|name| !is_taken(name)).unwrap_or_default()
}

/// Moves the lines after the first from one indentation to another.
pub(crate) fn reindent(text: &str, from: &str, to: &str) -> String {
    let mut lines = text.split_inclusive('\n');
    let first = lines.next().unwrap_or_default().to_owned();
    lines.fold(first, |text, line| match line.strip_prefix(from) {
        Some(rest) if !line.trim().is_empty() => text + to + rest,
        _ => text + line,
    })
}

/// How a token changes the number of open parentheses.
fn parenthesis_step(token: &str) -> i32 {
    match token {
        "(" => 1,
        ")" => -1,
        _ => 0,
    }
}

/// Checks that the section at this offset of the old document means the same in the new one.
pub(crate) fn same_ir(old: &Document, new: &Document, offset: u32) -> Result<(), Refusal> {
    let index = old.parse.section_at(offset) as usize;
    let new_section = new.parse.sections.get(index).ok_or("it would remove the section")?;
    let old_view = old.parse.view();
    let new_view = new.parse.view();
    let old_root = old_view.op(old.parse.root(&old.parse.sections[index]));
    let new_root = new_view.op(new.parse.root(new_section));
    mlir_passes::check_copy(old_root, new_root, &|_| false)
        .map_err(|name| format!("it would change the meaning of '{name}'").into())
}

impl Document<'_> {
    /// The line break that the file uses.
    pub(crate) fn newline(&self) -> &'static str {
        if self.text().line_start(1) - self.text().line_span(0).end == 2 { "\r\n" } else { "\n" }
    }

    /// Sorts the edits, gives them the file's line breaks, and drops what changes nothing.
    pub(crate) fn tidy(&self, mut edits: Vec<TextEdit>) -> Vec<TextEdit> {
        edits.sort_by_key(|edit| edit.span);
        let newline = self.newline();
        let tidy = |edit: TextEdit| {
            let old = self.slice(edit.span);
            let text = edit.text.replace("\r\n", "\n").replace('\n', newline);
            (old != text).then(|| TextEdit::new(edit.span, text).trimmed(&old))
        };
        edits.into_iter().filter_map(tidy).collect()
    }

    /// The text of the span with those edits that are within it.
    pub(crate) fn applied(&self, span: Span, edits: &[TextEdit]) -> String {
        let mut within: Vec<TextEdit> = edits.iter().filter(|edit| span.contains(edit.span)).cloned().collect();
        within.sort_by_key(|edit| edit.span);
        apply(&self.slice(span), span.start, &within)
    }

    pub(crate) fn comments_in(&self, span: Span) -> Vec<Span> {
        let text = self.slice(span);
        if !text.contains("//") {
            return Vec::new();
        }
        let tokens = whole_tokens(&text);
        tokens.filter(|token| token.kind == Kind::Comment).map(|token| token.span().shifted(span.start)).collect()
    }

    /// An edit that writes the comments in the span again, after the new text.
    pub(crate) fn replacement(&self, span: Span, text: &str) -> TextEdit {
        let comments = self.comments_in(span).into_iter();
        let kept: String =
            comments.map(|comment| format!("  {}\n{}", self.slice(comment), self.indent_at(span.start))).collect();
        TextEdit::new(span, text.to_owned() + &kept)
    }

    /// The lines of comments directly above something that starts its line.
    pub(crate) fn comments_above(&self, offset: u32) -> Vec<Span> {
        if !self.starts_line(offset) {
            return Vec::new();
        }
        let section = self.parse.sections[self.parse.section_at(offset) as usize].span;
        let comment = |line: u32| {
            let span = self.text().line_span(line);
            let span = Span::new(span.start + self.indent_at(span.start).len() as u32, span.end);
            (span.start >= section.start && self.excerpt(span, 2) == "//").then_some(span)
        };
        let lines = (0..self.text().line_of(offset)).rev();
        let mut comments: Vec<Span> = lines.map_while(comment).collect();
        comments.reverse();
        comments
    }

    /// Where lines go that belong before this offset's line and the comments above it.
    pub(crate) fn start_of_comments_above(&self, offset: u32) -> u32 {
        self.line_at(self.comments_above(offset).first().map_or(offset, |first| first.start)).start
    }

    /// Puts an op or an alias before the op at this offset and its comments, but below those that head the file.
    pub(crate) fn item_before(&self, offset: u32, item: &str) -> TextEdit {
        if !self.starts_line(offset) {
            return TextEdit::new(Span::empty(offset), format!("{item} "));
        }
        let mut at = self.start_of_comments_above(offset);
        if at == 0 {
            // An expectation belongs to the op, even among the comments that head the file.
            let expects = |comment: &Span| mlir_tools::lit::may_expect(&self.slice(*comment));
            let first_own = self.comments_above(offset).into_iter().find(expects);
            at = self.line_at(first_own.map_or(offset, |comment| comment.start)).start;
        }
        TextEdit::new(Span::empty(at), format!("{}{item}\n", self.indent_at(offset)))
    }

    /// What to delete for the span to be gone: its whole lines, if nothing else is on them.
    pub(crate) fn deletion(&self, span: Span) -> Span {
        let rest = Span::new(span.end, self.line_at(span.end).end);
        let spaces = self.excerpt(rest, 1 << 12).bytes().take_while(u8::is_ascii_whitespace).count() as u32;
        if spaces == rest.len() && self.starts_line(span.start) {
            Span::new(self.line_at(span.start).start, self.text().line_start(self.text().line_of(span.end) + 1))
        } else {
            Span::new(span.start, span.end + spaces)
        }
    }
}
