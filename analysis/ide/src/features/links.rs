//! Links from `loc("file":line:column)` to that file.

use std::path::PathBuf;

use mlir_syntax::{Kind, Span, tokens, unquote};
use mlir_workspace::{Place, Position};
use rustc_hash::FxHashMap;

use crate::Document;

impl Document<'_> {
    /// Only to files that exist.
    pub fn links(&self) -> Vec<(Span, Place)> {
        let text = self.slice(self.text().span());
        let mut paths = FxHashMap::default();
        let mut links = Vec::new();
        for closing_quote in memchr::memmem::find_iter(text.as_bytes(), "\":") {
            let Some(location) = FileLocation::around(&text, closing_quote) else { continue };
            let path = paths.entry(location.quoted_file).or_insert_with(|| self.existing_path(location.quoted_file));
            if let Some(path) = path {
                let at = Position::LineAndColumn(location.line, location.column);
                links.push((location.span, Place { path: path.clone(), at }));
            }
        }
        links
    }

    fn existing_path(&self, quoted_file: &str) -> Option<PathBuf> {
        let path = self.resolve_path(&String::from_utf8_lossy(&unquote(quoted_file)));
        self.workspace.is_file_on_disk(&path).then_some(path)
    }
}

/// `"file":line:column`
struct FileLocation<'t> {
    span: Span,
    quoted_file: &'t str,
    line: u32,
    column: u32,
}

impl<'t> FileLocation<'t> {
    fn around(text: &'t str, closing_quote: usize) -> Option<Self> {
        let start = text[..closing_quote].rfind(['"', '\n']).filter(|&start| text.as_bytes()[start] == b'"')?;
        let mut tokens = tokens(&text[start..]);
        let file = tokens.next().filter(|file| file.kind == Kind::String)?;
        let mut after_colon = || if tokens.next()?.text == ":" { tokens.next() } else { None };
        let line = after_colon()?;
        let column = after_colon()?;
        Some(Self {
            span: file.span().to(column.span()).shifted(start as u32),
            quoted_file: file.text,
            line: line.text.parse().ok()?,
            column: column.text.parse().ok()?,
        })
    }
}
