//! The salsa database: one input for each file, and the queries that parse and verify IR.

use std::collections::BTreeSet;
use std::hash::{Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock, Weak};

use mlir_syntax::{Change, Checking, Diagnostic, Parse, ParseOptions, SegmentData, Text, Verdict};
use parking_lot::Mutex;
use rustc_hash::FxHashMap;
use salsa::Durability;

use crate::lit::RunFlags;
use crate::workspace::{self, FileDialects, Observer, Options};

/// Compares by address, as big results do.
pub struct Shared<T: ?Sized>(pub Arc<T>);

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

/// The last parse of a file and the changes since. It only saves time: the result is the same without it.
pub(crate) type Hint = Mutex<Option<(Arc<Parse>, Vec<Change>)>>;

/// A file's text, or why that cannot be read.
pub(crate) type Contents = Result<Text, String>;

#[salsa::input]
pub(crate) struct File {
    pub(crate) path: PathBuf,
    /// The editor's text if the file is open. The disk's is read when it is first needed.
    pub(crate) held: OnceLock<Contents>,
    pub(crate) hint: Hint,
}

#[salsa::input(singleton)]
pub(crate) struct Settings {
    pub(crate) options: Options,
    /// Raised when files appear or vanish, so that what looked at folders looks again.
    pub(crate) listing: u64,
    /// The open files that may hold definitions or configuration. They need not be on the disk.
    pub(crate) open_definitions: BTreeSet<PathBuf>,
}

/// For a query that looks at folders.
pub(crate) fn depend_on_listing(db: &dyn Db) {
    Settings::get(db).listing(db);
}

pub(crate) fn is_file(db: &dyn Db, path: &Path) -> bool {
    depend_on_listing(db);
    Settings::get(db).open_definitions(db).contains(path) || path.is_file()
}

#[salsa::db]
pub(crate) trait Db: salsa::Database {
    fn file(&self, path: &Path) -> File;

    /// A handle for another thread.
    fn fork(&self) -> Database;

    fn observer(&self) -> &Observer;
}

#[salsa::db]
#[derive(Clone, Default)]
pub(crate) struct Database {
    pub(crate) storage: salsa::Storage<Self>,
    pub(crate) files: Arc<Mutex<FxHashMap<PathBuf, File>>>,
    pub(crate) observer: Observer,
}

#[salsa::db]
impl salsa::Database for Database {}

#[salsa::db]
impl Db for Database {
    fn file(&self, path: &Path) -> File {
        self.known(path).unwrap_or_else(|| self.add_file(path, OnceLock::new()))
    }

    fn fork(&self) -> Database {
        self.clone()
    }

    fn observer(&self) -> &Observer {
        &self.observer
    }
}

impl Database {
    pub(crate) fn known(&self, path: &Path) -> Option<File> {
        self.files.lock().get(path).copied()
    }

    /// Another thread may have added it first.
    pub(crate) fn add_file(&self, path: &Path, held: OnceLock<Contents>) -> File {
        // A keystroke in IR then need not visit the queries on definitions, to see that they still hold.
        let durability = if crate::is_definition(path) { Durability::MEDIUM } else { Durability::LOW };
        let new = || File::builder(path.to_owned(), held, Hint::default()).durability(durability).new(self);
        *self.files.lock().entry(path.to_owned()).or_insert_with(new)
    }
}

pub(crate) fn read(path: &Path) -> Contents {
    crate::read_text(path).map_err(|error| error.to_string())
}

impl File {
    pub(crate) fn contents(self, db: &dyn Db) -> &Contents {
        self.held(db).get_or_init(|| read(self.path(db)))
    }

    /// Its contents, which are not kept if they were not already. A later read may differ, so no span may come of this.
    pub(crate) fn glance(self, db: &dyn Db) -> Contents {
        self.held(db).get().cloned().unwrap_or_else(|| read(self.path(db)))
    }

    /// Empty if it cannot be read.
    pub(crate) fn text(self, db: &dyn Db) -> Text {
        self.contents(db).clone().unwrap_or_else(|_| Text::new(""))
    }
}

/// Salsa keeps the fields of a struct that it has deleted, so this holds on to nothing but an address.
#[derive(Clone)]
pub(crate) struct SegmentRef(Weak<SegmentData>);

impl PartialEq for SegmentRef {
    fn eq(&self, other: &Self) -> bool {
        self.0.ptr_eq(&other.0)
    }
}

impl Eq for SegmentRef {}

impl Hash for SegmentRef {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.as_ptr().hash(state);
    }
}

#[salsa::tracked]
pub(crate) struct Segment<'db> {
    data: SegmentRef,
}

#[salsa::tracked]
pub(crate) struct Parsed<'db> {
    #[tracked]
    pub(crate) parse: Shared<Parse>,
    #[tracked]
    segments: Vec<Segment<'db>>,
}

#[salsa::tracked]
pub(crate) fn run_flags(db: &dyn Db, file: File) -> RunFlags {
    RunFlags::of(&file.text(db), file.path(db))
}

#[salsa::tracked(returns(copy))]
pub(crate) fn parsed(db: &dyn Db, file: File) -> Parsed<'_> {
    let (text, flags) = (file.text(db), run_flags(db, file));
    let (dialects, options) = (
        FileDialects::new(db, file.path(db), flags),
        ParseOptions { splitting: flags.splitting, ..ParseOptions::default() },
    );
    let hint = file.hint(db).lock().clone();
    let parse = Arc::new(match hint {
        Some((last, changes)) => last.after(text, &changes, &dialects, options),
        None => Parse::new(text, &dialects, options),
    });
    *file.hint(db).lock() = Some((parse.clone(), Vec::new()));
    let segments =
        parse.segments.iter().map(|placed| Segment::new(db, SegmentRef(Arc::downgrade(&placed.data)))).collect();
    Parsed::new(db, Shared(parse), segments)
}

#[salsa::tracked]
fn verdict<'db>(db: &'db dyn Db, segment: Segment<'db>) -> Verdict {
    segment.data(db).0.upgrade().expect("the parse that lists it holds it").verify()
}

/// A verdict for each segment of the file's parse.
pub(crate) fn verdicts(db: &dyn Db, file: File) -> Vec<&Verdict> {
    parsed(db, file).segments(db).iter().map(|&segment| verdict(db, segment)).collect()
}

/// Before expectations and severities are applied.
#[salsa::tracked]
pub(crate) fn errors(db: &dyn Db, file: File) -> Vec<Diagnostic> {
    let (path, flags, verdicts) = (file.path(db), run_flags(db, file), verdicts(db, file));
    let allows_unregistered = |dialect: &str| workspace::allows_unregistered(db, path, flags, dialect);
    let checking =
        Checking { dialects: &FileDialects::new(db, path, flags), allows_unregistered: &allows_unregistered };
    parsed(db, file).parse(db).diagnostics(&|segment| verdicts[segment as usize], checking)
}
