//! The salsa database. Its inputs are the settings and what `fs` has seen of the disk.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

use salsa::Durability;

use crate::Options;
use crate::fs::FileSystem;
use crate::loading::Observer;

#[salsa::db]
pub(crate) trait Db: salsa::Database {
    fn fs(&self) -> &FileSystem;

    /// A handle for another thread.
    fn fork(&self) -> Database;

    fn observer(&self) -> &Observer;
}

#[salsa::db]
#[derive(Clone)]
pub(crate) struct Database {
    storage: salsa::Storage<Self>,
    fs: Arc<FileSystem>,
    observer: Observer,
}

impl Database {
    pub(crate) fn new(storage: salsa::Storage<Self>, options: Options, observer: Observer) -> Self {
        let db = Self { storage, fs: Arc::default(), observer };
        _ = Settings::builder(options, BTreeSet::new()).durability(Durability::MEDIUM).new(&db);
        db
    }
}

#[salsa::db]
impl salsa::Database for Database {}

#[salsa::db]
impl Db for Database {
    fn fs(&self) -> &FileSystem {
        &self.fs
    }

    fn fork(&self) -> Database {
        self.clone()
    }

    fn observer(&self) -> &Observer {
        &self.observer
    }
}

#[salsa::input(singleton)]
pub(crate) struct Settings {
    pub(crate) options: Options,
    /// The open files that may hold definitions or configuration. They need not be on the disk.
    pub(crate) open_definitions: BTreeSet<PathBuf>,
}

pub(crate) fn options(db: &dyn Db) -> &Options {
    Settings::get(db).options(db)
}

pub(crate) fn open_definitions(db: &dyn Db) -> &BTreeSet<PathBuf> {
    Settings::get(db).open_definitions(db)
}

/// A result that is too big to compare, and so compares by address.
pub(crate) struct Shared<T: ?Sized>(pub Arc<T>);

impl<T: ?Sized> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T: ?Sized> PartialEq for Shared<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl<T: ?Sized> Eq for Shared<T> {}

impl<T: ?Sized> std::ops::Deref for Shared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}
