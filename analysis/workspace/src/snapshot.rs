//! The handle that answers questions about the workspace.

use std::collections::BTreeSet;
use std::panic::AssertUnwindSafe;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use mlir_core::cancel::{self, Cancelled, Signal};
use mlir_syntax::{Span, Text};
use rustc_hash::FxHashSet;

use crate::db::{self, Database, Db};
use crate::fs::disk::{self, Found};
use crate::fs::{self, FileKind, paths};
use crate::garbage::Garbage;
use crate::project::Project;
use crate::{CONFIG_FILE, Config, Options};

/// The workspace at one moment. Each thread needs a clone of its own.
#[derive(Clone)]
pub struct Workspace {
    pub(crate) db: Database,
    pub(crate) open: Arc<FxHashSet<PathBuf>>,
    pub(crate) outdated: Signal,
    pub(crate) withdrawn: Signal,
    pub(crate) garbage: Arc<Garbage>,
}

impl Workspace {
    /// Fails if a file changes or the question is withdrawn before the answer is ready, or if that befalls another
    /// snapshot whose result this one was waiting for.
    pub fn run<T>(&self, work: impl FnOnce(&Self) -> T) -> Result<T, Cancelled> {
        let signals = [self.outdated.clone(), self.withdrawn.clone()];
        let cancellable = AssertUnwindSafe(|| cancel::run(&signals, || work(self)));
        salsa::Cancelled::catch(cancellable).unwrap_or(Err(Cancelled))
    }

    /// Cancels what this snapshot and its clones are doing, when it is called from any thread.
    pub fn canceller(&self) -> impl Fn() + Send + Sync + use<> {
        let withdrawn = self.withdrawn.clone();
        move || withdrawn.raise()
    }

    /// Whether there is no use in trying again with this snapshot.
    pub fn is_cancelled(&self) -> bool {
        self.outdated.is_raised() || self.withdrawn.is_raised()
    }

    /// Tells the host that every open file has been analysed, so that it knows how much memory they need.
    pub fn note_settled(&self) {
        self.garbage.note_settled();
    }

    pub fn options(&self) -> &Options {
        db::options(&self.db)
    }

    pub fn open_files(&self) -> &FxHashSet<PathBuf> {
        &self.open
    }

    /// The editor's text if the file is open, and otherwise the disk's.
    pub fn text(&self, path: &Path) -> Option<Text> {
        match self.db.fs().files.get(path) {
            Some(file) => file.glance(&self.db).ok(),
            None => disk::read_text(path).ok(),
        }
    }

    /// For a path that a location names. Nobody watches those, so the answer is not remembered.
    pub fn is_file_on_disk(&self, path: &Path) -> bool {
        disk::at(path) == Found::File
    }

    /// The files of IR below a folder, in order, but for those that are ignored or excluded.
    pub fn ir_files(&self, folder: &Path) -> impl Iterator<Item = Result<PathBuf, ignore::Error>> {
        let mut entries: Vec<_> = disk::sorted_walk(folder).collect();

        // Few projects add an extension, and the others need not look up the configuration of every file.
        let configs = entries.iter().flatten().map(PathBuf::as_path).filter(|path| path.ends_with(CONFIG_FILE));
        let adds_extensions = |path| !Project::of(&self.db, path).config(&self.db).ir_extensions.is_empty();
        let has_added_extensions = configs.chain([folder]).any(adds_extensions);

        let is_ir = |path: &Path| {
            (fs::has_ir_extension(path) || (has_added_extensions && self.has_added_extension(path)))
                && self.is_file_on_disk(path)
                && !self.is_excluded(path)
                && self.other_language(path).is_none()
        };
        entries.retain(|entry| entry.as_deref().map_or(true, is_ir));
        entries.into_iter()
    }

    /// Whether its name says that it is IR, rather than saying nothing.
    pub fn is_named_as_ir(&self, path: &Path) -> bool {
        fs::has_ir_extension(path) || fs::extension(path) == "irdl" || self.has_added_extension(path)
    }

    fn has_added_extension(&self, path: &Path) -> bool {
        FileKind::of(path) == FileKind::Ir && self.config(path).names_as_ir(path)
    }

    /// The language of a file that has an extension of IR, and is not MLIR.
    pub fn other_language(&self, path: &Path) -> Option<&'static str> {
        const TELLING_BYTES: u32 = 1 << 14;
        fs::other_language(path, || {
            let text = if self.open.contains(path) {
                self.text(path)?
            } else if self.is_file_on_disk(path) {
                disk::read_top(path, TELLING_BYTES).ok()?
            } else {
                // A pipe can be read only once.
                return None;
            };
            Some(text.slice(Span::new(0, text.floor_char_boundary(TELLING_BYTES))).into_owned())
        })
    }

    /// The folders of all the files that were looked at so far. Some are in no workspace.
    pub fn folders_in_use(&self) -> BTreeSet<PathBuf> {
        let files = self.db.fs().files.all();
        let folders: FxHashSet<&Path> = files.iter().filter_map(|(path, _)| path.parent()).collect();
        folders.into_iter().filter(|folder| folder.is_absolute()).map(Path::to_owned).collect()
    }

    /// What can be used of the file's configuration, if that has errors.
    pub fn config(&self, file: &Path) -> &Config {
        Project::of_file(&self.db, file).config(&self.db)
    }

    /// The `mlir-analyzer.toml` that applies to a file or a folder.
    pub fn config_of(&self, path: &Path) -> Option<PathBuf> {
        Project::of(&self.db, path).config_path(&self.db).clone()
    }

    /// The one that applies to the file, or else where one would be made.
    pub fn config_to_write(&self, file: &Path) -> PathBuf {
        self.config_of(file).unwrap_or_else(|| Project::of_file(&self.db, file).root(&self.db).join(CONFIG_FILE))
    }

    /// Whether the configuration's `exclude` matches the file.
    pub fn is_excluded(&self, file: &Path) -> bool {
        self.config(file).excluded.matches(&paths::absolute(file), false)
    }

    /// The folder that paths in reports are relative to. GitHub places them from the top of the repository.
    pub fn root_of(&self, path: &Path) -> PathBuf {
        let root = Project::of(&self.db, path).root(&self.db);
        root.ancestors().find(|folder| fs::exists(&self.db, &folder.join(".git"))).unwrap_or(root).to_owned()
    }

    /// The folder below which the definitions for this file are looked for, unless that is only beside the file.
    pub fn search_root(&self, file: &Path) -> Option<PathBuf> {
        let project = Project::of_file(&self.db, file);
        if project.is_lone(&self.db) { None } else { Some(project.root(&self.db).clone()) }
    }
}
