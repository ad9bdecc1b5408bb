//! The two handles on the database: one that changes files, and snapshots that answer questions.

use std::collections::BTreeSet;
use std::panic::AssertUnwindSafe;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use mlir_core::Name;
use mlir_core::cancel::{self, Cancelled, Signal};
use mlir_core::def::{Dialect, Dialects};
use mlir_syntax::{Span, Text};
use parking_lot::Mutex;
use rustc_hash::FxHashSet;
use salsa::{Durability, Setter};

use crate::db::{Contents, Database, Db, File, Settings};
use crate::lit::RunFlags;
use crate::workspace::{self, FileDialects, Loading, Options};
use crate::{Document, disk, read_text};

/// A change cancels all snapshots, and waits until they are dropped.
pub struct Host {
    db: Database,
    open: Arc<FxHashSet<PathBuf>>,
    definitions_changed: bool,
    /// Stops the snapshots that were taken since the last change.
    outdated: Signal,
    /// Files that were reported as changed, and were on the disk when folders were last listed.
    listed: FxHashSet<PathBuf>,
}

/// The workspace at one moment. Each thread needs a clone of its own.
#[derive(Clone)]
pub struct Analysis {
    pub(crate) db: Database,
    pub(crate) open: Arc<FxHashSet<PathBuf>>,
    outdated: Signal,
    withdrawn: Signal,
}

impl Host {
    pub fn new(options: Options) -> Self {
        Self::on(Database::default(), options)
    }

    pub(crate) fn on(db: Database, options: Options) -> Self {
        _ = Settings::builder(options, 0, BTreeSet::new()).durability(Durability::MEDIUM).new(&db);
        Self {
            db,
            open: Arc::default(),
            definitions_changed: false,
            outdated: Signal::default(),
            listed: FxHashSet::default(),
        }
    }

    pub fn snapshot(&self) -> Analysis {
        Analysis {
            db: self.db.clone(),
            open: self.open.clone(),
            outdated: self.outdated.clone(),
            withdrawn: Signal::default(),
        }
    }

    /// Salsa waits for every snapshot before it writes, and by itself stops them only between queries.
    fn db_for_writing(&mut self) -> &mut Database {
        std::mem::take(&mut self.outdated).raise();
        &mut self.db
    }

    /// The listener is called on whichever thread loads definitions.
    pub fn on_loading(&self, listener: impl Fn(Loading) + Send + Sync + 'static) {
        self.db.observer().listen(listener);
    }

    pub fn set_options(&mut self, change: impl FnOnce(&mut Options)) {
        let settings = Settings::get(&self.db);
        let mut options = settings.options(&self.db).clone();
        change(&mut options);
        settings.set_options(self.db_for_writing()).to(options);
    }

    /// From now on this text stands in for the disk's. The path need not exist.
    pub fn open(&mut self, path: &Path, text: Text) {
        Arc::make_mut(&mut self.open).insert(path.to_owned());
        match self.db.known(path) {
            Some(file) => self.replace(file, Ok(text)),
            None => _ = self.db.add_file(path, Ok(text).into()),
        }
        self.note_whether_it_defines(path);
    }

    pub fn text(&self, path: &Path) -> Text {
        self.db.file(path).text(&self.db)
    }

    pub fn edit(&mut self, path: &Path, span: Span, new: &str) {
        let (file, mut text) = (self.db.file(path), self.text(path));
        let change = text.replace(span, new);
        _ = file.set_held(self.db_for_writing()).to(Ok(text).into());
        file.hint(&self.db).lock().iter_mut().for_each(|(_, changes)| changes.push(change));
        self.note_whether_it_defines(path);
    }

    fn note_whether_it_defines(&mut self, path: &Path) {
        let may_define = || path.ends_with(crate::CONFIG_FILE) || workspace::may_define(path, || Some(self.text(path)));
        let (settings, defines) = (Settings::get(&self.db), self.open.contains(path) && may_define());
        let defined = settings.open_definitions(&self.db).contains(path);
        self.definitions_changed |= defines || defined;
        if defines != defined {
            let mut open = settings.open_definitions(&self.db).clone();
            _ = if defines { open.insert(path.to_owned()) } else { open.remove(path) };
            settings.set_open_definitions(self.db_for_writing()).to(open);
        }
    }

    /// Whether a definition or a configuration has changed since this was last asked.
    pub fn take_definitions_changed(&mut self) -> bool {
        std::mem::take(&mut self.definitions_changed)
    }

    /// Frees what was known of an IR file. A definition file goes back to what the disk has.
    pub fn close(&mut self, path: &Path) {
        Arc::make_mut(&mut self.open).remove(path);
        self.note_whether_it_defines(path);
        match self.db.known(path) {
            Some(_) if crate::is_definition(path) => self.reload(path),
            Some(file) => {
                // Salsa keeps a query's last result, so that is made an empty one.
                self.replace(file, Ok(Text::new("")));
                crate::db::errors(&self.db, file);
                self.set(file, OnceLock::new());
            }
            None => {}
        }
    }

    /// Takes note that files were written, or that files and folders were created or deleted. Returns whether any of
    /// them matters.
    pub fn changed_on_disk(&mut self, paths: &[PathBuf], listing_changed: bool) -> bool {
        // Of a folder that is moved or deleted, editors name only the folder.
        let named: FxHashSet<&Path> = paths.iter().map(PathBuf::as_path).collect();
        let real =
            std::cell::LazyCell::new(|| paths.iter().flat_map(|path| path.canonicalize()).collect::<FxHashSet<_>>());
        let links_to_one =
            |path: &Path| path.is_symlink() && path.canonicalize().is_ok_and(|target| real.contains(&target));
        let is_named = |path: &&PathBuf| {
            path.ancestors().any(|own| named.contains(own)) || (crate::is_definition(path) && links_to_one(path))
        };
        let mut files: FxHashSet<PathBuf> = self.db.files.lock().keys().filter(is_named).cloned().collect();
        files.extend(paths.iter().filter(|path| disk::may_matter(path)).cloned());
        let is_configured = |path| self.open.iter().any(|file| workspace::config(&self.db, file).names_path_in(path));
        if files.is_empty() && !paths.iter().any(|path| is_configured(path) || disk::holds_what_may_matter(path)) {
            return false;
        }
        files.iter().for_each(|path| self.reload(path));
        let changes_listing = |path: &PathBuf| {
            if disk::matters_by_name(path) {
                // Helix reports a new file as changed.
                disk::is_ignore_file(path) || !self.listed.contains(path)
            } else {
                workspace::may_define(path, || read_text(path).ok())
            }
        };
        if listing_changed || files.iter().any(changes_listing) {
            self.listed.extend(files.into_iter().filter(|path| disk::matters_by_name(path)));
            self.listed.retain(|path| path.exists());
            let settings = Settings::get(&self.db);
            let next = settings.listing(&self.db) + 1;
            settings.set_listing(self.db_for_writing()).to(next);
            self.definitions_changed = true;
        }
        true
    }

    fn reload(&mut self, path: &Path) {
        if let Some(file) = self.db.known(path).filter(|_| !self.open.contains(path)) {
            self.definitions_changed |= crate::is_definition(path);
            match file.held(&self.db).get() {
                Some(_) => self.replace(file, crate::db::read(path)),
                None => self.set(file, OnceLock::new()),
            }
        }
    }

    /// The same text again changes nothing.
    fn replace(&mut self, file: File, contents: Contents) {
        match (file.held(&self.db).get(), &contents) {
            (Some(Ok(old)), Ok(new)) if old.len() == new.len() && old.slice(old.span()) == new.slice(new.span()) => {}
            _ => self.set(file, contents.into()),
        }
    }

    fn set(&mut self, file: File, held: OnceLock<Contents>) {
        _ = file.set_held(self.db_for_writing()).to(held);
        *file.hint(&self.db).lock() = None;
    }
}

impl Analysis {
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

    /// The folders of all the files that were looked at so far. Some are in no workspace.
    pub fn folders_in_use(&self) -> BTreeSet<PathBuf> {
        let files = self.db.files.lock();
        let folders: FxHashSet<&Path> = files.keys().filter_map(|path| path.parent()).collect();
        folders.into_iter().filter(|folder| folder.is_absolute()).map(Path::to_owned).collect()
    }

    /// The file as the database has it, with what is remembered of it.
    pub fn document(&self, path: &Path) -> Document<'_> {
        Document::of_file(self, self.db.file(path))
    }

    /// Some text as if it were that file. Nothing of it is remembered.
    pub fn detached(&self, path: &Path, text: Text) -> Document<'_> {
        Document::of_text(self, path, text, false)
    }

    /// Likewise, for a caller that will ask for its errors.
    pub fn verified(&self, path: &Path, text: Text) -> Document<'_> {
        Document::of_text(self, path, text, true)
    }

    /// The editor's text if the file is open, and otherwise the disk's.
    pub fn text(&self, path: &Path) -> Option<Text> {
        self.db.known(path).map_or_else(|| read_text(path).ok(), |file| file.glance(&self.db).ok())
    }

    /// The `.mlir` files below a folder, in order, but for those that are ignored or excluded.
    pub fn ir_files(&self, folder: &Path) -> impl Iterator<Item = Result<PathBuf, ignore::Error>> {
        crate::disk::ir_files(folder, |path| workspace::is_excluded(&self.db, path))
    }

    /// The dialects that a file can use, for any thread to ask.
    pub fn dialects(&self, path: &Path, text: &Text) -> impl Dialects + Send + Sync + use<> {
        AnyThreadDialects { db: Mutex::new(self.db.clone()), path: path.to_owned(), flags: RunFlags::of(text, path) }
    }
}

struct AnyThreadDialects {
    db: Mutex<Database>,
    path: PathBuf,
    flags: RunFlags,
}

impl AnyThreadDialects {
    fn with<T>(&self, ask: impl FnOnce(FileDialects) -> T) -> T {
        let db = self.db.lock().clone();
        ask(FileDialects::new(&db, &self.path, &self.flags))
    }
}

impl Dialects for AnyThreadDialects {
    fn get(&self, name: &str) -> Option<Arc<Dialect>> {
        self.with(|dialects| dialects.get(name))
    }

    fn supplement(&self, name: &str) -> Option<Arc<Dialect>> {
        self.with(|dialects| dialects.supplement(name))
    }

    fn may_be_newer(&self, name: &str) -> bool {
        self.with(|dialects| dialects.may_be_newer(name))
    }

    fn names(&self) -> Vec<Name> {
        self.with(|dialects| dialects.names())
    }

    fn why_missing(&self, name: &str) -> Option<String> {
        self.with(|dialects| dialects.why_missing(name))
    }
}
