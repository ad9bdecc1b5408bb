//! What records say to people, and where they stand.

use mlir_core::def::{Docs, Origin};
use mlir_syntax::format::FormatError;
use mlir_tablegen::Location;

use super::Item;
use crate::Remark;

pub(super) fn of(item: Item<'_>) -> Docs {
    Docs {
        summary: item.text("summary").split_whitespace().collect::<Vec<_>>().join(" ").into(),
        description: unindented(item.record.get("description").as_str().unwrap_or_default()).into(),
        origin: Some(origin(&item.record.location())),
    }
}

pub(super) fn origin(location: &Location) -> Origin {
    Origin {
        path: location.file.path().to_string_lossy().into(),
        range: location.range.start as u32..location.range.end as u32,
    }
}

/// Markdown takes indented text for code. The first line follows the opening bracket, so its indent says nothing.
pub(crate) fn unindented(text: &str) -> String {
    let indent_of = |line: &str| line.len() - line.trim_ascii_start().len();
    let indent = text.lines().skip(1).filter(|line| !line.trim_ascii().is_empty()).map(indent_of).min().unwrap_or(0);
    let mut unindented = String::with_capacity(text.len());
    for line in text.trim_ascii().lines() {
        unindented.push_str(&line[indent.min(indent_of(line))..]);
        unindented.push('\n');
    }
    unindented.pop();
    unindented
}

/// Points into the format where `source` is verbatim in a file. A format that only needs C++ is no fault.
pub(super) fn format_remark(item: Item<'_>, source: &str, error: &FormatError) -> Option<Remark> {
    if error.is_foreign {
        return None;
    }
    let mut location = item.record.location();
    if let Some(format) = item.record.string_location("assemblyFormat")
        && format.text().trim() == source
    {
        let start = format.range.end - format.text().trim_start().len();
        let range = start + error.range.start..start + error.range.end;
        // A format that comes from a class may be right for its other records.
        if format.file == location.file && range.start > location.range.start {
            location.range = range;
        }
    }
    Some(Remark::error(origin(&location), &error.message))
}
