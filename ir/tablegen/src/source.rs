//! Parsed files, places in them, and the caller's way of finding them.

use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::syntax::Tree;

/// One parsed file. Its parse depends on the text alone, so one `Arc` serves every root and thread.
pub struct SourceFile {
    path: PathBuf,
    text: Arc<str>,
    pub(crate) tree: Tree,
}

impl SourceFile {
    /// Parses `text`. Syntax errors surface when the file is evaluated, since an `#ifdef` may disable them.
    ///
    /// The `path` is never opened: it tells files apart and names them in diagnostics.
    pub fn parse(path: impl Into<PathBuf>, text: impl Into<Arc<str>>) -> Arc<Self> {
        let text = text.into();
        Arc::new(Self { path: path.into(), tree: Tree::parse(&text), text })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// The paths that the file's `include` statements spell, whether or not an `#ifdef` disables them.
    pub fn includes(&self) -> impl Iterator<Item = &str> {
        self.tree.includes.iter().map(|path| path.get(&self.text))
    }
}

impl PartialEq for SourceFile {
    fn eq(&self, other: &Self) -> bool {
        self.path == other.path && self.text == other.text
    }
}

impl Eq for SourceFile {}

impl fmt::Debug for SourceFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.path.fmt(f)
    }
}

/// Finds the files that `include` statements name. A closure of the same shape will do.
pub trait Includes {
    /// The file that `include "path"` means in `from`, or `None` if there is none.
    fn resolve(&self, path: &str, from: &SourceFile) -> Option<Arc<SourceFile>>;

    /// Whether the file only stands in for those that were meant, and so may define more names than they do. Its
    /// classes and defs give way to any others of their names.
    fn is_stand_in(&self, _file: &SourceFile) -> bool {
        false
    }

    /// Called every few milliseconds of a long evaluation, which it may end by unwinding.
    fn check_cancelled(&self) {}
}

impl<F: Fn(&str, &SourceFile) -> Option<Arc<SourceFile>>> Includes for F {
    fn resolve(&self, path: &str, from: &SourceFile) -> Option<Arc<SourceFile>> {
        self(path, from)
    }
}

/// A range of bytes in a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Location {
    pub file: Arc<SourceFile>,
    pub range: Range<usize>,
}

impl Location {
    pub fn text(&self) -> &str {
        &self.file.text[self.range.clone()]
    }

    /// The line and the column in characters where the range starts, both counted from one.
    pub fn line_column(&self) -> (usize, usize) {
        let before = &self.file.text[..self.range.start];
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        (memchr::memchr_iter(b'\n', before.as_bytes()).count() + 1, before[line_start..].chars().count() + 1)
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (line, column) = self.line_column();
        write!(f, "{}:{line}:{column}", self.file.path.display())
    }
}
