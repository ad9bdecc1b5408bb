//! The comments that keep an error from being reported: `expected-error`, and `mlir-analyzer: allow(…)`.
//!
//! They are looked for only near the errors, so that a keystroke in a large file does not read all of it.

use std::ops::Range;

use mlir_core::Code;
use mlir_syntax::Diagnostic;
use mlir_tools::lit::{self, Expectation};

use crate::Document;

/// An expectation this many lines from its diagnostic is still found.
const EXPECTATION_REACH: u32 = 100;
const ALLOW: &str = "// mlir-analyzer: allow(";

pub(crate) struct Silencers<'a> {
    document: &'a Document<'a>,
    expectations: Vec<Expectation>,
    may_allow: bool,
}

/// Where an `allow` comment must stand on its line.
#[derive(Clone, Copy, PartialEq)]
enum Placement {
    AtTheEnd,
    Alone,
}

impl<'a> Silencers<'a> {
    /// For errors on these lines, which are in order.
    pub(crate) fn near(document: &'a Document<'a>, lines: &[u32]) -> Self {
        // With very many errors, one search of the text is quicker than a look at each.
        let are_few = lines.len() as u32 <= document.text().len() / 4096;
        let may_allow = are_few || document.text().contains(ALLOW);
        Self { document, expectations: document.expectations_near(lines), may_allow }
    }

    pub(crate) fn silence(&self, error: &Diagnostic, line: u32) -> bool {
        lit::is_expected(&self.expectations, line, error) || (self.may_allow && self.allow(error.code, line))
    }

    /// Whether `// mlir-analyzer: allow(code, …)` ends the line, or stands alone on the line above.
    fn allow(&self, code: Code, line: u32) -> bool {
        self.has_allow_comment(code, line, Placement::AtTheEnd)
            || (line > 0 && self.has_allow_comment(code, line - 1, Placement::Alone))
    }

    fn has_allow_comment(&self, code: Code, line: u32, placement: Placement) -> bool {
        const LONGEST_COMMENT: u32 = 300;
        let document = self.document;
        let tail = document.slice(document.tail_of(document.text().line_span(line), LONGEST_COMMENT));
        let Some((before, rest)) = tail.split_once(ALLOW) else { return false };

        // A lone quote after it would end a string that it is in.
        let is_in_string = rest.matches('"').count() % 2 == 1;
        if is_in_string || (placement == Placement::Alone && !before.trim().is_empty()) {
            return false;
        }
        let names = rest.split_once(')').map_or(rest, |(names, _)| names);
        names.split(',').any(|name| name.trim() == code.name())
    }
}

impl Document<'_> {
    /// Sorted by the line that they are about. The lines are in order, and long ones are not searched.
    pub(crate) fn expectations_near(&self, lines: &[u32]) -> Vec<Expectation> {
        let mut found = Vec::new();
        let mut searched_until = 0;
        for cluster in lines.chunk_by(|a, b| b - a <= 2 * EXPECTATION_REACH) {
            let start = cluster[0].saturating_sub(EXPECTATION_REACH).max(searched_until);
            let end = cluster[cluster.len() - 1] + EXPECTATION_REACH;
            self.search_expectations(start..end, &mut found);
            searched_until = end;
        }
        found.sort_by_key(|expectation| expectation.line);
        found
    }

    /// Halves the range until it is of ordinary lines, or is one very long line, which is passed over.
    fn search_expectations(&self, lines: Range<u32>, found: &mut Vec<Expectation>) {
        const LONGEST_LINE: u32 = 1 << 14;
        const ORDINARY_LINE: u32 = 512;
        let count = lines.end - lines.start;
        let bytes = self.text().line_start(lines.end) - self.text().line_start(lines.start);
        if bytes <= LONGEST_LINE + ORDINARY_LINE * count {
            found.extend(Expectation::all_on(self.text(), lines));
        } else if count > 1 {
            let middle = lines.start + count / 2;
            self.search_expectations(lines.start..middle, found);
            self.search_expectations(middle..lines.end, found);
        }
    }
}
