//! What is at a path, where it leads, and what a folder lists.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;
use salsa::{Durability, Setter};

use super::disk::{self, Found};
use crate::db::{self, Database, Db};

#[salsa::input]
pub(super) struct Entry {
    #[returns(copy)]
    found: Found,
}

#[salsa::input]
pub(super) struct RealPath {
    target: Option<PathBuf>,
    #[returns(copy)]
    is_link: bool,
}

#[salsa::input]
pub(super) struct Listing {
    paths: Vec<PathBuf>,
}

/// All are asked again, which takes milliseconds, since one new link can change many. Only what differs is set.
pub(super) fn refresh(db: &mut Database) {
    for (path, entry) in db.fs().entries.all() {
        let found = disk::at(&path);
        if found != entry.found(db) {
            entry.set_found(db).to(found);
        }
    }
    for (path, real) in db.fs().real_paths.all() {
        let target = disk::real_path(&path);
        if target != *real.target(db) {
            real.set_target(db).to(target);
            real.set_is_link(db).to(disk::is_link(&path));
        }
    }
    for (folder, listing) in db.fs().listings.all() {
        let paths = disk::entries(&folder);
        if paths != *listing.paths(db) {
            listing.set_paths(db).to(paths);
        }
    }
}

fn found_at(db: &dyn Db, path: &Path) -> Found {
    let create = || Entry::builder(disk::at(path)).durability(Durability::MEDIUM).new(db);
    db.fs().entries.get_or_create(path, create).found(db)
}

/// A definition that so far only the editor has counts too.
pub(crate) fn is_file(db: &dyn Db, path: &Path) -> bool {
    db::open_definitions(db).contains(path) || found_at(db, path) == Found::File
}

pub(crate) fn is_folder(db: &dyn Db, path: &Path) -> bool {
    found_at(db, path) == Found::Folder
}

/// On the disk.
pub(crate) fn exists(db: &dyn Db, path: &Path) -> bool {
    found_at(db, path) != Found::Nothing
}

/// The entries of a folder whose names begin so, in order.
pub(crate) fn entries(db: &dyn Db, folder: &Path, prefix: &str) -> Vec<PathBuf> {
    let create = || Listing::builder(disk::entries(folder)).durability(Durability::MEDIUM).new(db);
    let all = db.fs().listings.get_or_create(folder, create).paths(db);
    let begins_so =
        |path: &&PathBuf| path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(prefix.as_bytes()));
    all.iter().filter(begins_so).cloned().collect()
}

fn resolved(db: &dyn Db, path: &Path) -> RealPath {
    let create =
        || RealPath::builder(disk::real_path(path), disk::is_link(path)).durability(Durability::MEDIUM).new(db);
    db.fs().real_paths.get_or_create(path, create)
}

pub(crate) fn is_link(db: &dyn Db, path: &Path) -> bool {
    resolved(db, path).is_link(db)
}

/// With all links followed, or as it is if nothing is there.
pub(crate) fn real_path(db: &dyn Db, path: &Path) -> PathBuf {
    resolved(db, path).target(db).clone().unwrap_or_else(|| path.to_owned())
}

/// Finds among some paths the one that is the same file as another, through whatever links.
pub(crate) struct SameFiles<'p, R> {
    by_real_path: FxHashMap<PathBuf, &'p Path>,
    real_path: R,
}

impl<'p, R: Fn(&Path) -> PathBuf> SameFiles<'p, R> {
    /// `real_path` follows the links. Of several paths to one file, the first counts.
    pub(crate) fn among(paths: impl IntoIterator<Item = &'p PathBuf>, real_path: R) -> Self {
        let mut by_real_path = FxHashMap::default();
        for path in paths {
            by_real_path.entry(real_path(path)).or_insert(path.as_path());
        }
        Self { by_real_path, real_path }
    }

    pub(crate) fn find(&self, path: &Path) -> Option<&'p Path> {
        self.by_real_path.get(&(self.real_path)(path)).copied()
    }
}
