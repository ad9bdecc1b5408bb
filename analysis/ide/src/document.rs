//! One parsed file, which every feature is a method of.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use mlir_core::def::Dialects;
use mlir_core::{Code, Version, Versions};
use mlir_syntax::{Checking, Diagnostic, Parse, ParseOptions, Placed, Splitting, Text, Verdict};
use mlir_workspace::{Config, FileDialects, IrFile, RunFlags, Workspace};
use rustc_hash::FxHashMap;

use crate::{AnyFile, TextEdit};

pub struct Document<'a> {
    pub path: PathBuf,
    pub parse: Arc<Parse>,
    pub(crate) workspace: &'a Workspace,
    pub(crate) flags: RunFlags,
    /// `None` for text that the database does not hold.
    file: Option<IrFile<'a>>,
    /// For such text, what the database would have remembered.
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
    const BYTES_FOR_EACH_OP: u32 = 1 << 13;
    const MOST_OPS: u32 = 4096;
    let segment_ops = (text.len() / BYTES_FOR_EACH_OP).clamp(ParseOptions::default().segment_ops, MOST_OPS);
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

    pub(crate) fn config(&self) -> &'a Config {
        self.workspace.config(&self.path)
    }

    pub(crate) fn dialects(&self) -> FileDialects<'a> {
        self.workspace.file_dialects(&self.path, &self.flags)
    }

    /// One for each segment.
    /// The version of MLIR that the user has set.
    pub(crate) fn set_version(&self) -> Option<Version> {
        self.dialects().version()
    }

    /// Those that must read what an edit writes.
    pub(crate) fn versions_to_write(&self) -> Versions {
        self.workspace.versions_to_write(&self.path, self.parse.versions())
    }

    pub(crate) fn verdicts(&self) -> Vec<&Verdict> {
        if let Some(file) = self.file {
            return file.verdicts();
        }
        let verify_all = || self.parse.segments.iter().map(|placed| placed.data.verify()).collect();
        self.own_verdicts.get_or_init(verify_all).iter().collect()
    }

    pub fn op_counts(&self) -> OpCounts {
        let mut counts = OpCounts::default();
        for verdict in self.verdicts() {
            counts.all += verdict.ops;
            counts.opaque += verdict.opaque_ops;
        }
        counts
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
        if !AnyFile::new(self.workspace, &self.path).is_ir() {
            return false;
        }
        if self.workspace.is_named_as_ir(&self.path) {
            return true;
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
        let parse = self.parse_after(edits);

        let old_segments = self.parse.segments.iter().map(|placed| Arc::as_ptr(&placed.data));
        let old_verdicts: FxHashMap<_, &Verdict> = old_segments.zip(self.verdicts()).collect();
        let verdict = |placed: &Placed| match old_verdicts.get(&Arc::as_ptr(&placed.data)) {
            Some(&old) => old.clone(),
            None => placed.data.verify(),
        };
        let verdicts: Vec<Verdict> = parse.segments.iter().map(verdict).collect();

        let document = Document::new(self.workspace, &self.path, Arc::new(parse), self.flags.clone());
        Document { own_verdicts: verdicts.into(), ..document }
    }

    fn parse_after(&self, edits: &[TextEdit]) -> Parse {
        /// After more edits than this, it is quicker to parse afresh.
        const MOST_EDITS: usize = 512;
        if edits.len() > MOST_EDITS {
            let text = crate::apply(&self.slice(self.text().span()), 0, edits);
            return Parse::new(Text::new(text), &self.dialects(), self.parse.options);
        }
        // From the last to the first, so that each span still holds.
        let mut text = self.text().clone();
        let changes: Vec<_> = edits.iter().rev().map(|edit| text.replace(edit.span, &edit.text)).collect();
        self.parse.after(text, &changes, &self.dialects(), self.parse.options)
    }
}
