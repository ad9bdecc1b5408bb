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

/// What an `@…` says about the line that is meant.
#[derive(Clone, Copy)]
enum Designator {
    /// `@+2`, or with no designator, zero.
    Distance(i32),
    Above,
    Below,
    Unknown,
}

impl Designator {
    fn parse(text: &str) -> Option<Self> {
        Some(match text {
            "" => Self::Distance(0),
            "@above" => Self::Above,
            "@below" => Self::Below,
            "@unknown" => Self::Unknown,
            _ => Self::Distance(text.strip_prefix('@')?.parse().ok()?),
        })
    }

    /// `@above` and `@below` pass over the lines that have expectations, which are in order.
    fn line(self, own_line: u32, with_expectations: &[u32]) -> Option<u32> {
        let is_free = |line: &u32| with_expectations.binary_search(line).is_err();
        match self {
            Self::Distance(distance) => own_line.checked_add_signed(distance),
            Self::Above => (0..own_line).rev().find(is_free),
            Self::Below => (own_line..=u32::MAX).find(is_free),
            Self::Unknown => None,
        }
    }
}

impl Expectation {
    /// Those on these lines.
    pub fn all_on(text: &Text, lines: std::ops::Range<u32>) -> Vec<Self> {
        let span = Span::new(text.line_start(lines.start), text.line_start(lines.end));
        let source = text.slice(span);
        let parse_at = |start: usize| Self::parse(source[start..].lines().next()?, span.start + start as u32);
        let parsed: Vec<_> = memchr::memmem::find_iter(source.as_bytes(), "expected-").filter_map(parse_at).collect();

        let own_lines: Vec<u32> = parsed.iter().map(|(expectation, _)| text.line_of(expectation.span.start)).collect();
        let mut all = Vec::with_capacity(parsed.len());
        for ((expectation, designator), &own_line) in parsed.into_iter().zip(&own_lines) {
            all.push(Self { line: designator.line(own_line, &own_lines), ..expectation });
        }
        all
    }

    /// Its line is left open, since that depends on the expectations around it.
    fn parse(source: &str, start: u32) -> Option<(Self, Designator)> {
        let rest = source.strip_prefix("expected-")?;
        let kind = KINDS.into_iter().find(|kind| rest.starts_with(kind))?;
        let (modifiers, rest) = rest[kind.len()..].split_once("{{")?;
        let (expected, _) = rest.rsplit_once("}}")?;

        let is_regex = modifiers.starts_with("-re");
        let designator = Designator::parse(modifiers.strip_prefix("-re").unwrap_or(modifiers).trim())?;
        let span = Span::new(start, start + source.trim_end().len() as u32);
        Some((Self { span, kind, line: None, text: expected.to_owned(), is_regex }, designator))
    }

    /// The `+2` of an `@+2`.
    pub fn distance(&self, text: &Text) -> Option<Span> {
        let source = text.slice(self.span);
        let (head, _) = source.split_once("{{")?;
        let start = head.find('@')? + 1;
        let distance = head[start..].trim_end();
        let is_number = distance.parse::<i32>().is_ok();
        is_number.then(|| Span::from(start..start + distance.len()).shifted(self.span.start))
    }

    fn matches(&self, message: &str) -> bool {
        if self.is_regex {
            return regex_lite::Regex::new(&self.regex()).is_ok_and(|regex| regex.is_match(message));
        }
        let goes_on_otherwise =
            |start: &&str| message.starts_with(start) && self.text.starts_with(start) && self.text.contains(", has");
        message.contains(&self.text) || SHARED_STARTS.iter().any(goes_on_otherwise)
    }

    /// Only what is between `{{` and `}}` is a regular expression.
    fn regex(&self) -> String {
        let mut pieces = self.text.split("{{");
        let mut pattern = regex_lite::escape(pieces.next().unwrap_or_default());
        for (regex, literal) in pieces.filter_map(|piece| piece.split_once("}}")) {
            pattern += &format!("({regex}){}", regex_lite::escape(literal));
        }
        pattern
    }

    fn is_met_by(&self, raised: &[Raised]) -> bool {
        let first = raised.partition_point(|raised| Some(raised.line) < self.line);
        let mut on_its_line = raised[first..].iter().take_while(|raised| Some(raised.line) == self.line);
        on_its_line.any(|raised| raised.kind == self.kind && self.matches(raised.message))
    }
}

/// An error, or one of its notes. They sort by line.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Raised<'e> {
    line: u32,
    kind: &'static str,
    message: &'e str,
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
    let first = expectations.partition_point(|expectation| expectation.line < Some(line));
    let mut on_the_line = expectations[first..].iter().take_while(|expectation| expectation.line == Some(line));
    on_the_line.any(|expectation| expectation.kind != "note" && expectation.matches(&error.message))
}

/// The errors that no comment expects, and an error for each expectation that none of them meets.
pub fn against_expectations(text: &Text, errors: &[Diagnostic]) -> Vec<Diagnostic> {
    let mut expectations = Expectation::all_on(text, 0..u32::MAX);
    expectations.sort_by_key(|expectation| expectation.line);

    let mut mismatches = Vec::new();
    let mut raised = Vec::new();
    for error in errors {
        let line = text.line_of(error.span.start);
        if !is_expected(&expectations, line, error) {
            mismatches.push(error.clone());
        }
        raised.push(Raised { line, kind: "error", message: &error.message });
        for (span, message) in &error.notes {
            raised.push(Raised { line: text.line_of(span.start), kind: "note", message });
        }
    }
    raised.sort_unstable();

    for unmet in expectations.iter().filter(|expectation| !expectation.is_met_by(&raised)) {
        let message = format!("expected {} \"{}\" was not produced", unmet.kind, unmet.text);
        mismatches.push(Diagnostic::new(Code::Expectation, unmet.span, message));
    }
    mismatches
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
