//! Lists all the files below a folder.

use std::path::{Path, PathBuf};

use ignore::DirEntry;
use mlir_core::cancel;
use salsa::{Durability, Setter};

use super::disk::{self, Found};
use crate::db::{Database, Db};

/// Stands for all that is below a folder. A walk takes too long to be repeated just to see whether it would differ, so
/// this holds nothing, and is set whenever something within appears or vanishes.
#[salsa::input]
pub(super) struct Tree {
    contents: (),
}

pub(super) fn refresh(db: &mut Database, changed: &[PathBuf]) {
    // An ignore file changes what is seen of its whole folder.
    let affected = |path: &PathBuf| if super::is_ignore_file(path) { path.with_file_name("") } else { path.clone() };
    let spellings = |path: PathBuf| disk::real_path(&path).into_iter().chain([path]);
    let changed: Vec<PathBuf> = changed.iter().map(affected).flat_map(spellings).collect();
    let has_changed = |root: PathBuf| changed.iter().any(|path| path.starts_with(&root) || root.starts_with(path));
    for (root, tree) in db.fs().trees.all() {
        if spellings(root).any(has_changed) {
            tree.set_contents(db).to(());
        }
    }
}

fn depend_on_tree(db: &dyn Db, root: &Path) {
    let create = || Tree::builder(()).durability(Durability::MEDIUM).new(db);
    db.fs().trees.get_or_create(root, create).contents(db);
}

/// How far a walk goes. Hidden files and folders are always left out.
#[derive(Clone, Copy)]
pub(crate) struct Reach {
    pub(crate) enters_folders: bool,
    pub(crate) heeds_ignore_files: bool,
}

/// In no particular order. `skips` is told each path and whether it is a folder. The caller may read the files with
/// `disk` to choose among them, since a file that comes to matter is taken for a new one.
pub(crate) fn files_below(
    db: &dyn Db,
    root: &Path,
    reach: Reach,
    skips: impl Fn(&Path, bool) -> bool + Send + Sync + 'static,
) -> impl Iterator<Item = PathBuf> {
    depend_on_tree(db, root);
    let mut walker = disk::walker(root);
    walker.standard_filters(reach.heeds_ignore_files).hidden(true);
    walker.max_depth(if reach.enters_folders { None } else { Some(1) });
    walker.filter_entry(move |entry| !skips(entry.path(), entry.file_type().is_some_and(|kind| kind.is_dir())));

    let is_file = |entry: &DirEntry| {
        let is_plain_file = entry.file_type().is_some_and(|kind| kind.is_file());
        is_plain_file || (entry.path_is_symlink() && disk::at(entry.path()) == Found::File)
    };
    walker.build().inspect(|_| cancel::poll()).flatten().filter(is_file).map(DirEntry::into_path)
}

/// Whether a file is on the disk, and a walk from the root would pass it over.
pub(crate) fn is_ignored(db: &dyn Db, root: &Path, file: &Path) -> bool {
    let wanted = file.to_owned();
    let leads_elsewhere = move |path: &Path, _| !wanted.starts_with(path);
    let reach = Reach { enters_folders: true, heeds_ignore_files: true };
    super::exists(db, file) && files_below(db, root, reach, leads_elsewhere).all(|found| found != file)
}
