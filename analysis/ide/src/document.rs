//! One parsed file, which every feature is a method of.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use mlir_core::Code;
use mlir_syntax::{Checking, Diagnostic, Parse, ParseOptions, Span, Splitting, Text, Verdict};
use rustc_hash::FxHashMap;

use crate::{AnyFile, TextEdit};
use mlir_workspace::Workspace;
use mlir_workspace::{Config, FileDialects, IrFile, RunFlags};

pub struct Document<'a> {
    pub path: PathBuf,
    pub parse: Arc<Parse>,
    pub(crate) workspace: &'a Workspace,
    pub(crate) flags: RunFlags,
    /// `None` for text that the database does not hold.
    file: Option<IrFile<'a>>,
    own_verdicts: OnceCell<Vec<Verdict>>,
    own_errors: OnceCell<Vec<Diagnostic>>,
}

/// How many ops a file has, and how many of them we do not fully understand.
#[derive(Clone, Copy, Debug, Default)]
pub struct OpCounts {
    pub all: usize,
    pub opaque: usize,
}

/// Nobody types in a detached text, and fewer segments waste less memory.
fn detached_options(text: &Text, flags: &RunFlags) -> ParseOptions {
    let segment_ops = (text.len() >> 13).clamp(ParseOptions::default().segment_ops, 4096);
    ParseOptions { splitting: flags.splitting, segment_ops }
}

impl<'a> Document<'a> {
    /// The file as the database has it, with what is remembered of it.
    pub fn of_file(workspace: &'a Workspace, path: &Path) -> Self {
        let file = workspace.ir_file(path);
        Self { file: Some(file), ..Self::new(workspace, path, file.parse(), file.run_flags().clone()) }
    }

    /// Some text as if it were that file. Nothing of it is remembered.
    pub fn detached(workspace: &'a Workspace, path: &Path, text: Text) -> Self {
        let flags = RunFlags::of(&text, path);
        let options = detached_options(&text, &flags);
        let parse = Parse::new(text, &workspace.file_dialects(path, &flags), options);
        Self::new(workspace, path, Arc::new(parse), flags)
    }

    /// Likewise, for a caller that will ask for its errors. It is verified while it is parsed, which is quicker.
    pub fn verified(workspace: &'a Workspace, path: &Path, text: Text) -> Self {
        let flags = RunFlags::of(&text, path);
        let options = detached_options(&text, &flags);
        let (parse, verdicts) = Parse::with_verdicts(text, &workspace.file_dialects(path, &flags), options);
        Self { own_verdicts: verdicts.into(), ..Self::new(workspace, path, Arc::new(parse), flags) }
    }

    fn new(workspace: &'a Workspace, path: &Path, parse: Arc<Parse>, flags: RunFlags) -> Self {
        Self {
            path: path.to_owned(),
            parse,
            workspace,
            flags,
            file: None,
            own_verdicts: OnceCell::new(),
            own_errors: OnceCell::new(),
        }
    }

    pub fn text(&self) -> &Text {
        &self.parse.text
    }

    pub(crate) fn slice(&self, span: Span) -> Cow<'_, str> {
        self.text().slice(span)
    }

    pub(crate) fn config(&self) -> &'a Config {
        self.workspace.config(&self.path)
    }

    pub(crate) fn dialects(&self) -> FileDialects<'a> {
        self.workspace.file_dialects(&self.path, &self.flags)
    }

    pub(crate) fn verdicts(&self) -> Vec<&Verdict> {
        match self.file {
            Some(file) => file.verdicts(),
            None => self
                .own_verdicts
                .get_or_init(|| self.parse.segments.iter().map(|placed| placed.data.verify()).collect())
                .iter()
                .collect(),
        }
    }

    pub fn op_counts(&self) -> OpCounts {
        let add = |sum: OpCounts, verdict: &Verdict| OpCounts {
            all: sum.all + verdict.ops,
            opaque: sum.opaque + verdict.opaque_ops,
        };
        self.verdicts().into_iter().fold(OpCounts::default(), add)
    }

    /// Before expectations and severities are applied.
    pub(crate) fn errors(&self) -> &[Diagnostic] {
        match self.file {
            Some(file) => file.errors(),
            None => self.own_errors.get_or_init(|| self.errors_from(&self.parse, &self.verdicts())),
        }
    }

    pub(crate) fn allows_unregistered(&self, dialect: &str) -> bool {
        self.workspace.allows_unregistered(&self.path, &self.flags, dialect)
    }

    fn errors_from(&self, parse: &Parse, verdicts: &[&Verdict]) -> Vec<Diagnostic> {
        let allows_unregistered = |dialect: &str| self.allows_unregistered(dialect);
        let checking = Checking { dialects: &self.dialects(), allows_unregistered: &allows_unregistered };
        parse.diagnostics(&|segment| verdicts[segment as usize], checking)
    }

    /// By its name, or else by how it reads.
    pub fn is_ir(&self) -> bool {
        if mlir_workspace::is_named_as_ir(&self.path) {
            return true;
        }
        if !AnyFile::new(self.workspace, &self.path).is_ir() {
            return false;
        }
        let ops = self.op_counts();
        let is_unread = |error: &Diagnostic| matches!(error.code, Code::Syntax | Code::UnknownOp);
        ops.all > ops.opaque && !self.errors().iter().any(is_unread)
    }

    /// Whether it has no error if `// -----` is only a comment.
    pub(crate) fn is_valid_whole(&self) -> bool {
        let options = ParseOptions { splitting: Splitting::Never, ..self.parse.options };
        let (parse, verdicts) = Parse::with_verdicts(self.text().clone(), &self.dialects(), options);
        self.errors_from(&parse, &verdicts.iter().collect::<Vec<_>>()).is_empty()
    }

    /// What the file would be after these edits, which are in order. Only what they touch is parsed and verified again.
    pub fn edited(&self, edits: &[TextEdit]) -> Document<'a> {
        const MOST_REUSED: usize = 512;
        let parse = if edits.len() > MOST_REUSED {
            Parse::new(
                Text::new(crate::apply(&self.slice(self.text().span()), 0, edits)),
                &self.dialects(),
                self.parse.options,
            )
        } else {
            let mut text = self.text().clone();
            let changes: Vec<_> = edits.iter().rev().map(|edit| text.replace(edit.span, &edit.text)).collect();
            self.parse.after(text, &changes, &self.dialects(), self.parse.options)
        };
        let known: FxHashMap<_, _> =
            self.parse.segments.iter().map(|placed| Arc::as_ptr(&placed.data)).zip(self.verdicts()).collect();
        let verdict = |placed: &mlir_syntax::Placed| {
            known.get(&Arc::as_ptr(&placed.data)).map_or_else(|| placed.data.verify(), |&known| known.clone())
        };
        let own_verdicts = parse.segments.iter().map(verdict).collect::<Vec<_>>().into();
        Document { own_verdicts, ..Document::new(self.workspace, &self.path, Arc::new(parse), self.flags.clone()) }
    }

    /// The spaces and tabs that begin the line of this offset.
    pub(crate) fn indent_at(&self, offset: u32) -> String {
        let start = self.text().line_start(self.text().line_of(offset));
        self.text()
            .rope()
            .bytes_at(start as usize)
            .take_while(|byte| matches!(byte, b' ' | b'\t'))
            .map(char::from)
            .collect()
    }

    /// The line of this offset, without its line break.
    pub(crate) fn line_at(&self, offset: u32) -> Span {
        self.text().line_span(self.text().line_of(offset))
    }

    /// From the start of the span's first line to the end of its last.
    pub(crate) fn whole_lines(&self, span: Span) -> Span {
        Span::new(self.line_at(span.start).start, self.line_at(span.end).end.max(span.end))
    }

    /// Whether only spaces stand before the offset on its line.
    pub(crate) fn starts_line(&self, offset: u32) -> bool {
        self.line_at(offset).start + self.indent_at(offset).len() as u32 == offset
    }

    /// As much of the span as is worth reading for a person, from its start.
    pub(crate) fn excerpt(&self, span: Span, most: u32) -> Cow<'_, str> {
        self.slice(Span::new(span.start, self.boundary(span.end.min(span.start.saturating_add(most)))))
    }

    /// The offset, or the start of the character that it is within.
    pub(crate) fn boundary(&self, offset: u32) -> u32 {
        self.text().floor_char_boundary(offset)
    }
}
