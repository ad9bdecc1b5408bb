//! What comments say in a lit test: `expected-…` diagnostics, and which of them are for FileCheck.

use mlir_core::Code;
use mlir_syntax::{Diagnostic, Span, Text};

const KINDS: [&str; 4] = ["error", "warning", "note", "remark"];

/// `// expected-error @below {{text}}`
#[derive(Clone, Debug, PartialEq)]
pub struct Expectation {
    span: Span,
    /// `error`, `warning`, `note` or `remark`.
    kind: &'static str,
    /// The line that it is about, from zero. `None` for `@unknown`.
    pub line: Option<u32>,
    text: String,
    is_regex: bool,
}

impl Expectation {
    /// Those on these lines.
    pub fn all_on(text: &Text, lines: std::ops::Range<u32>) -> Vec<Self> {
        let span = Span::new(text.line_start(lines.start), text.line_start(lines.end));
        let source = text.slice(span);
        let found = memchr::memmem::find_iter(source.as_bytes(), "expected-");
        let mut all: Vec<_> = found
            .filter_map(|start| Self::parse(text, source[start..].lines().next()?, span.start + start as u32))
            .collect();
        // `@above` and `@below` pass over other expectations.
        let taken: Vec<u32> = all.iter().map(|(expectation, _)| text.line_of(expectation.span.start)).collect();
        for (expectation, step) in all.iter_mut().filter(|(_, step)| *step != 0) {
            let onward = std::iter::successors(expectation.line, |line| line.checked_add_signed(*step));
            expectation.line = { onward }.find(|line| taken.binary_search(line).is_err());
        }
        all.into_iter().map(|(expectation, _)| expectation).collect()
    }

    /// With the direction of an `@above` or `@below`.
    fn parse(text: &Text, source: &str, start: u32) -> Option<(Self, i32)> {
        let rest = source.strip_prefix("expected-")?;
        let (kind, rest) = KINDS.into_iter().find_map(|kind| Some((kind, rest.strip_prefix(kind)?)))?;
        let (is_regex, rest) = rest.strip_prefix("-re").map_or((false, rest), |rest| (true, rest));
        let (place, rest) = rest.split_once("{{")?;
        let (own, expected) = (text.line_of(start), &rest[..rest.rfind("}}")?]);
        let (line, step) = match place.trim() {
            "" => (Some(own), 0),
            "@above" => (Some(own), -1),
            "@below" => (Some(own), 1),
            "@unknown" => (None, 0),
            offset => (own.checked_add_signed(offset.strip_prefix('@')?.parse().ok()?), 0),
        };
        let span = Span::new(start, start + source.trim_end().len() as u32);
        Some((Self { span, kind, line, text: expected.to_owned(), is_regex }, step))
    }

    /// The `+2` of an `@+2`.
    pub fn distance(&self, text: &Text) -> Option<Span> {
        let source = text.slice(self.span);
        let (start, place) = (source.find('@')? + 1, &source[..source.find("{{")?]);
        let distance = place.get(start..)?.trim_end();
        distance.parse::<i32>().ok().map(|_| Span::from(start..start + distance.len()).shifted(self.span.start))
    }

    fn matches(&self, message: &str) -> bool {
        if !self.is_regex {
            let goes_on_otherwise = |start: &&str| {
                message.starts_with(start) && self.text.starts_with(start) && self.text.contains(", has")
            };
            return message.contains(&self.text) || SHARED_STARTS.iter().any(goes_on_otherwise);
        }
        let mut pieces = self.text.split("{{");
        let literal = regex_lite::escape(pieces.next().unwrap_or_default());
        let pattern = pieces
            .filter_map(|piece| piece.split_once("}}"))
            .fold(literal, |pattern, (regex, literal)| format!("{pattern}({regex}){}", regex_lite::escape(literal)));
        regex_lite::Regex::new(&pattern).is_ok_and(|regex| regex.is_match(message))
    }
}

/// Where our messages go on in other words than MLIR's.
const SHARED_STARTS: [&str; 3] =
    ["use of undeclared SSA value name", "reference to an undefined block", "block with no terminator"];

/// As much of a message as `mlir-opt` gives too. What follows a semicolon is our own hint.
pub fn upstream_part(message: &str) -> &str {
    let shared = SHARED_STARTS.into_iter().find(|start| message.starts_with(start));
    shared.or_else(|| message.split(['\n', ';']).next()).unwrap_or_default()
}

/// The expectations are sorted by the line that they are about.
pub fn is_expected(expectations: &[Expectation], line: u32, error: &Diagnostic) -> bool {
    let there = &expectations[expectations.partition_point(|expectation| expectation.line < Some(line))..];
    let mut there = there.iter().take_while(|expectation| expectation.line == Some(line));
    there.any(|expectation| expectation.kind != "note" && expectation.matches(&error.message))
}

/// The errors that no comment expects, and an error for each expectation that none of them meets.
pub fn against_expectations(text: &Text, errors: &[Diagnostic]) -> Vec<Diagnostic> {
    let (line, mut expectations) = (|span: Span| text.line_of(span.start), Expectation::all_on(text, 0..u32::MAX));
    expectations.sort_by_key(|expectation| expectation.line);
    let raised = errors.iter().flat_map(|error| {
        let notes = error.notes.iter().map(|(span, message)| (Some(line(*span)), "note", message));
        notes.chain([(Some(line(error.span)), "error", &error.message)])
    });
    let mut raised: Vec<_> = raised.collect();
    raised.sort_unstable();
    let is_met = |expectation: &Expectation| {
        let from = raised.partition_point(|(line, ..)| *line < expectation.line);
        let mut there = raised[from..].iter().take_while(|(line, ..)| *line == expectation.line);
        there.any(|(_, kind, message)| *kind == expectation.kind && expectation.matches(message))
    };
    let unmet = expectations.iter().filter(|expectation| !is_met(expectation)).map(|unmet| {
        Diagnostic::new(
            Code::Expectation,
            unmet.span,
            format_args!("expected {} \"{}\" was not produced", unmet.kind, unmet.text),
        )
    });
    errors.iter().filter(|error| !is_expected(&expectations, line(error.span), error)).cloned().chain(unmet).collect()
}

/// Whether a comment speaks to FileCheck or to the diagnostic verifier, and so belongs to its place.
pub fn is_directive(comment: &str) -> bool {
    check_pattern(comment).is_some() || may_expect(comment)
}

/// Whether the text has the start of an expectation.
pub fn may_expect(text: &str) -> bool {
    text.split("expected-").skip(1).any(|rest| KINDS.iter().any(|kind| rest.starts_with(kind)))
}

/// What follows `CHECK:`, `CHECK-NEXT:` or the like, whatever the prefix.
pub fn check_pattern(comment: &str) -> Option<&str> {
    let (prefix, pattern) = comment.trim_start_matches(['/', ' ', '\t']).split_once(':')?;
    let is_prefix = prefix.starts_with(|c: char| c.is_ascii_uppercase())
        && !prefix.contains(|c: char| c.is_lowercase() || c == ' ');
    (is_prefix && !matches!(prefix, "TODO" | "NOTE" | "FIXME" | "RUN")).then_some(pattern)
}
