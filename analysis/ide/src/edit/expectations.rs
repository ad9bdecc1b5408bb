//! Keeps each `expected-error @+2` pointing at its line, when an edit adds or removes lines in between.

use super::TextEdit;
use crate::Document;

impl Document<'_> {
    /// The edits, which are in order, and those that mend the distances.
    pub(crate) fn keeping_expectations(&self, mut edits: Vec<TextEdit>) -> Vec<TextEdit> {
        let (text, mut total) = (self.text(), 0);
        let lines = |offset: u32| i64::from(text.line_of(offset));
        let growth = |edit: &TextEdit| {
            total += edit.text.matches('\n').count() as i64 - (lines(edit.span.end) - lines(edit.span.start));
            total
        };
        let added: Vec<i64> = edits.iter().map(growth).collect();
        // `None` for a place that is itself edited.
        let new_line = |offset: u32| {
            let before = edits.partition_point(|edit| edit.span.end <= offset);
            let is_kept = edits.get(before).is_none_or(|edit| edit.span.start > offset);
            is_kept.then(|| lines(offset) + before.checked_sub(1).map_or(0, |last| added[last]))
        };
        let edited_lines: Vec<u32> = edits.iter().map(|edit| text.line_of(edit.span.start)).collect();
        let mended = self.expectations_near(&edited_lines).into_iter().filter_map(|expectation| {
            let (span, line) = (expectation.distance(text)?, text.line_start(expectation.line?));
            let distance = new_line(line + self.indent_at(line).len() as u32)? - new_line(span.start)?;
            (self.slice(span).parse() != Ok(distance)).then(|| TextEdit::new(span, format!("{distance:+}")))
        });
        edits.extend(mended.collect::<Vec<_>>());
        edits.sort_by_key(|edit| edit.span);
        edits
    }
}
