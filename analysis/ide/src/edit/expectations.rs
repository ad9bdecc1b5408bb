//! Keeps each `expected-error @+2` pointing at its line, when an edit adds or removes lines in between.

use super::TextEdit;
use crate::Document;

impl Document<'_> {
    /// The edits, which are in order, and those that mend the distances.
    pub(crate) fn keeping_expectations(&self, mut edits: Vec<TextEdit>) -> Vec<TextEdit> {
        let text = self.text();
        let line_of = |offset: u32| i64::from(text.line_of(offset));

        // How many lines the first so many edits add.
        let mut added = vec![0];
        for edit in &edits {
            let old_breaks = line_of(edit.span.end) - line_of(edit.span.start);
            added.push(added[added.len() - 1] + edit.text.matches('\n').count() as i64 - old_breaks);
        }
        // `None` for a place that is itself edited.
        let new_line_of = |offset: u32| {
            let earlier = edits.partition_point(|edit| edit.span.end <= offset);
            let is_kept = edits.get(earlier).is_none_or(|edit| edit.span.start > offset);
            is_kept.then(|| line_of(offset) + added[earlier])
        };

        let edited_lines: Vec<u32> = edits.iter().map(|edit| text.line_of(edit.span.start)).collect();
        let mended = self.expectations_near(&edited_lines).into_iter().filter_map(|expectation| {
            let written = expectation.distance(text)?;
            let target_line = text.line_start(expectation.line?);
            let target = target_line + self.indent_at(target_line).len() as u32;
            let distance = new_line_of(target)? - new_line_of(written.start)?;
            (self.slice(written).parse() != Ok(distance)).then(|| TextEdit::new(written, format!("{distance:+}")))
        });
        edits.extend(mended.collect::<Vec<_>>());
        edits.sort_by_key(|edit| edit.span);
        edits
    }
}
