//! Decides what each feature does with each kind of file. No other code of the editor or the linter asks for the kind.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};

use mlir_core::Versions;
use mlir_syntax::Parse;
use mlir_workspace::{CONFIG_FILE, DefinitionCheck, Diagnostic, FileKind, Level, Place, Workspace};

use crate::Document;

#[derive(Clone, Copy)]
pub struct AnyFile<'a> {
    workspace: &'a Workspace,
    path: &'a Path,
    kind: FileKind,
    /// What it is, if that is nothing that we read.
    other_language: Option<&'static str>,
}

/// Stays equal for as long as an IR file's text and dialects do.
pub struct Revision(Weak<Parse>);

impl PartialEq for Revision {
    fn eq(&self, other: &Self) -> bool {
        self.0.ptr_eq(&other.0)
    }
}

impl<'a> AnyFile<'a> {
    pub fn new(workspace: &'a Workspace, path: &'a Path) -> Self {
        let kind = FileKind::of(path);
        let other_language = if kind == FileKind::Cpp { Some("C++") } else { workspace.other_language(path) };
        Self { workspace, path, kind, other_language }
    }

    /// Whether the features of a [`Document`] are for it. Any other file may change the diagnostics of those that are.
    pub fn is_ir(self) -> bool {
        self.kind == FileKind::Ir && self.other_language.is_none()
    }

    /// Why an empty list of diagnostics would not mean that it is right.
    pub fn why_unchecked(self) -> Option<String> {
        self.other_language.map(|language| format!("it is {language}"))
    }

    /// `None` unless it is IR that can be read. Only an open file's parse is remembered.
    pub fn document(self) -> Option<Document<'a>> {
        if !self.is_ir() {
            None
        } else if self.workspace.open_files().contains(self.path) {
            Some(Document::of_file(self.workspace, self.path))
        } else {
            Some(Document::detached(self.workspace, self.path, self.workspace.text(self.path)?))
        }
    }

    /// `None` unless it is IR.
    pub fn revision(self) -> Option<Revision> {
        self.document().map(|document| Revision(Arc::downgrade(&document.parse)))
    }

    /// What the editor shows. Lints below `least` are left out, since they are slow to find.
    pub fn diagnostics(self, least: Level) -> Vec<Diagnostic> {
        match self.kind {
            FileKind::Ir => {
                let Some(document) = self.document() else { return Vec::new() };
                let mut all = document.diagnostics(&|_| None);
                all.extend(document.lints(least, &|_| None));
                all.extend(self.workspace.config_warning(self.path));
                all
            }
            FileKind::TableGen => self.workspace.tablegen_diagnostics(self.path),
            FileKind::Python => self.workspace.python_diagnostics(self.path),
            FileKind::Configuration => self.workspace.config_diagnostics(self.path),
            FileKind::Cpp => Vec::new(),
        }
    }

    /// What keeps its configuration or its dialects from working in full.
    pub fn problem(self) -> Option<String> {
        match self.workspace.config_errors(self.path).first() {
            Some(error) => Some(format!("{CONFIG_FILE}: {}", error.message)),
            None => self.document()?.load_failure(),
        }
    }

    /// The version of MLIR that it is for and how that is known, unless any would do.
    pub fn describe_version(self) -> Option<String> {
        let versions = self.document()?.parse.versions();
        let is_telling = versions != Versions::ALL && !versions.is_empty();
        self.workspace
            .describe_version(self.path)
            .or_else(|| is_telling.then(|| format!("{versions}, from the file's text")))
    }

    /// `None` if it has no names to look for. A file of IRDL is both a definition and IR.
    pub fn references(self, offset: u32, with_definition: bool) -> Option<Vec<Place>> {
        match self.workspace.defined_at(self.path, offset) {
            Some(name) => Some(crate::uses_in_workspace(self.workspace, name)),
            None => Some(self.document()?.references(offset, with_definition)),
        }
    }
}

/// What is wrong with a file or a dialect that `lint` was pointed to, each with its file.
pub fn check_definition(workspace: &Workspace, check: &DefinitionCheck) -> Vec<(PathBuf, Diagnostic)> {
    check.run(workspace, |path, text| Document::detached(workspace, path, text).diagnostics(&|_| None))
}
