//! What `lint` found, in a form that outlives the files' text.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use mlir_core::Code;
use mlir_ide::{Fix, OpCounts};
use mlir_workspace::{Level, Place, Position, Text};

use crate::files;

#[derive(Default)]
pub(super) struct Report {
    pub files: usize,
    /// The files that were named and not checked.
    pub excluded: usize,
    pub ops: OpCounts,
    pub fixes: Vec<(PathBuf, Fix)>,
    pub findings: Vec<Finding>,
}

pub(super) struct Finding {
    pub code: Code,
    pub level: Level,
    pub message: String,
    pub spot: Spot,
    pub notes: Vec<(Spot, String)>,
    pub missing_include: Option<String>,
    /// Only for the text format.
    pub snippet: String,
}

/// A range in a file.
pub(super) struct Spot {
    pub path: PathBuf,
    pub start: Point,
    pub end: Point,
}

/// Both start at one, and the column counts characters.
#[derive(Clone, Copy)]
pub(super) struct Point {
    pub line: u32,
    pub column: u32,
}

impl Report {
    pub fn add(&mut self, other: Self) {
        self.files += other.files;
        self.ops.all += other.ops.all;
        self.ops.opaque += other.ops.opaque;
        self.fixes.extend(other.fixes);
        self.findings.extend(other.findings);
    }

    /// Keeps only the first finding about each include that is missing.
    pub fn drop_repeats(&mut self) {
        let mut reported = BTreeSet::new();
        self.findings.retain(|finding| finding.missing_include.clone().is_none_or(|include| reported.insert(include)));
    }

    pub fn count(&self, level: Level) -> usize {
        self.findings.iter().filter(|finding| finding.level == level).count()
    }
}

impl Point {
    fn at(text: &Text, offset: u32) -> Self {
        let rope = text.rope();
        let line = text.line_of(offset);
        let column = rope.byte_to_char(offset.min(text.len()) as usize) - rope.line_to_char(line as usize);
        Self { line: line + 1, column: column as u32 + 1 }
    }
}

impl Spot {
    /// `text` gives that of the place's file, if it can be read.
    pub fn of(place: &Place, text: impl FnOnce() -> Option<Text>) -> Self {
        let path = place.path.clone();
        let point = match place.at {
            Position::LineAndColumn(line, column) => Point { line: line.max(1), column: column.max(1) },
            Position::Span(span) => match text() {
                Some(text) => {
                    return Self { path, start: Point::at(&text, span.start), end: Point::at(&text, span.end) };
                }
                None => Point { line: 1, column: 1 },
            },
        };
        Self { path, start: point, end: point }
    }

    /// With forward slashes. A file outside the root keeps its whole path.
    pub fn relative_to(&self, root: &Path) -> String {
        if files::is_stdin(&self.path) {
            return files::display_name(&self.path).into_owned();
        }
        let real = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let whole = mlir_workspace::absolute(&self.path);
        let real_path = real(&whole);
        // The file that a location names need not exist, and then only its spelling can be compared.
        let within = real_path.strip_prefix(real(root)).or_else(|_| whole.strip_prefix(root));
        within.unwrap_or(&whole).to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
    }
}
