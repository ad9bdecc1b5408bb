//! The one way to the disk and the environment.
//!
//! What a query learns here becomes a salsa input when it is first asked for: a file's text, what is at a path, where a
//! link leads, what a folder holds. So the query runs again just when that has changed. Only `disk` and `mapped` call
//! the operating system, which clippy enforces.

pub(crate) mod disk;
mod entries;
mod file;
mod kind;
mod mapped;
pub(crate) mod paths;
mod walk;

use std::path::{Path, PathBuf};

pub use disk::read_text;
pub(crate) use entries::{SameFiles, entries, exists, is_file, is_folder, is_link, real_path};
pub(crate) use file::{Contents, File};
pub use kind::{FileKind, may_matter, watched_files};
pub(crate) use kind::{extension, has_ir_extension, is_ignore_file, matters_by_name, other_language};
pub use mapped::map_text;
use parking_lot::Mutex;
use rustc_hash::FxHashMap;
pub(crate) use walk::{Reach, files_below, is_ignored};

use crate::db::Database;

/// The inputs that have been made so far.
#[derive(Default)]
pub(crate) struct FileSystem {
    pub(crate) files: ByPath<File>,
    entries: ByPath<entries::Entry>,
    real_paths: ByPath<entries::RealPath>,
    listings: ByPath<entries::Listing>,
    trees: ByPath<walk::Tree>,
}

/// Brings all but the files' texts up to date, after these paths have appeared or vanished.
pub(crate) fn refresh(db: &mut Database, changed: &[PathBuf]) {
    entries::refresh(db);
    walk::refresh(db, changed);
}

/// One input for each path, which any thread may be the first to ask for.
pub(crate) struct ByPath<T>(Mutex<FxHashMap<PathBuf, T>>);

impl<T> Default for ByPath<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T: Copy> ByPath<T> {
    pub(crate) fn get(&self, path: &Path) -> Option<T> {
        self.0.lock().get(path).copied()
    }

    /// `create` may wait for the disk, so it runs without the lock. If two threads race, both get the first's result.
    fn get_or_create(&self, path: &Path, create: impl FnOnce() -> T) -> T {
        self.get(path).unwrap_or_else(|| {
            let created = create();
            *self.0.lock().entry(path.to_owned()).or_insert(created)
        })
    }

    pub(crate) fn all(&self) -> Vec<(PathBuf, T)> {
        self.0.lock().iter().map(|(path, input)| (path.clone(), *input)).collect()
    }
}
