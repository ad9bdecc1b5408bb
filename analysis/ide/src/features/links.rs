//! Links from `loc("file":line:column)` to that file.

use mlir_syntax::{Kind, Span, tokens, unquote};
use rustc_hash::FxHashMap;

use crate::Document;
use mlir_workspace::{Place, Position};

impl Document<'_> {
    /// Only to files that exist.
    pub fn links(&self) -> Vec<(Span, Place)> {
        let (text, mut paths) = (self.slice(self.text().span()), FxHashMap::default());
        let link = |close: usize| {
            let open = text[..close].rfind(['"', '\n']).filter(|&open| text.as_bytes()[open] == b'"')?;
            let mut tokens = tokens(&text[open..]);
            let file = tokens.next().filter(|file| file.kind == Kind::String)?.text;
            let mut number = || {
                tokens
                    .next()
                    .filter(|colon| colon.text == ":")
                    .and(tokens.next())
                    .and_then(|token| Some((token.text.parse().ok()?, token.end())))
            };
            let ((line, _), (column, end)) = (number()?, number()?);
            let existing = || {
                Some(self.resolve_path(&String::from_utf8_lossy(&unquote(file))))
                    .filter(|path| self.workspace.is_file_on_disk(path))
            };
            let path = paths.entry(file).or_insert_with(existing).clone()?;
            Some((Span::new(0, end).shifted(open as u32), Place { path, at: Position::LineAndColumn(line, column) }))
        };
        memchr::memmem::find_iter(text.as_bytes(), "\":").filter_map(link).collect()
    }
}
