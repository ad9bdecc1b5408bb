//! The handle that changes the workspace.

use std::cell::LazyCell;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use mlir_core::cancel::Signal;
use mlir_syntax::{Span, Text};
use rustc_hash::FxHashSet;
use salsa::{Database as _, Setter};

use crate::db::{self, Database, Db, Settings};
use crate::discovery::may_define;
use crate::fs::disk::{self, Found};
use crate::fs::{self, Contents, File, FileKind, SameFiles};
use crate::garbage::Garbage;
use crate::loading::Observer;
use crate::project::Project;
use crate::{CONFIG_FILE, Loading, Options, Workspace, ir_file};

/// A change cancels all snapshots, and waits until they are dropped.
pub struct Host {
    db: Database,
    open: Arc<FxHashSet<PathBuf>>,
    definitions_changed: bool,
    /// Stops the snapshots that were taken since the last change.
    outdated: Signal,
    /// Files that were reported as changed, and were on the disk when folders were last listed.
    listed: FxHashSet<PathBuf>,
    garbage: Arc<Garbage>,
}

impl Host {
    pub fn new(options: Options) -> Self {
        Self::with_storage(salsa::Storage::default(), options)
    }

    pub(crate) fn with_storage(storage: salsa::Storage<Database>, options: Options) -> Self {
        Self {
            db: Database::new(storage, options, Observer::default()),
            open: Arc::default(),
            definitions_changed: false,
            outdated: Signal::default(),
            listed: FxHashSet::default(),
            garbage: Arc::default(),
        }
    }

    pub fn snapshot(&self) -> Workspace {
        Workspace {
            db: self.db.clone(),
            open: self.open.clone(),
            outdated: self.outdated.clone(),
            withdrawn: Signal::default(),
            garbage: self.garbage.clone(),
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
        let mut options = db::options(&self.db).clone();
        change(&mut options);
        Settings::get(&self.db).set_options(self.db_for_writing()).to(options);
    }

    /// Whether a definition or a configuration has changed since this was last asked.
    pub fn take_definitions_changed(&mut self) -> bool {
        std::mem::take(&mut self.definitions_changed)
    }

    pub fn text(&self, path: &Path) -> Text {
        File::at(&self.db, path).text(&self.db)
    }

    /// From now on this text stands in for the disk's. The path need not exist.
    pub fn open(&mut self, path: &Path, text: Text) {
        if Arc::make_mut(&mut self.open).insert(path.to_owned()) {
            self.garbage.note_new_file();
        }
        let file = File::at_or_with(&self.db, path, Ok(text.clone()).into());
        self.replace(file, Ok(text));
        self.note_whether_it_defines(path);
    }

    pub fn edit(&mut self, path: &Path, span: Span, new: &str) {
        let file = File::at(&self.db, path);
        let mut text = file.text(&self.db);
        let change = text.replace(span, new);
        file.set_held(self.db_for_writing()).to(Ok(text).into());
        file.last_parse(&self.db).note(change);
        self.note_whether_it_defines(path);
    }

    /// Frees what was known of an IR file. Any other goes back to what the disk has.
    pub fn close(&mut self, path: &Path) {
        Arc::make_mut(&mut self.open).remove(path);
        self.note_whether_it_defines(path);
        match self.db.fs().files.get(path) {
            Some(file) if FileKind::of(path) == FileKind::Ir => {
                // Salsa keeps a query's last result, so that is made an empty one.
                self.replace(file, Ok(Text::default()));
                ir_file::errors(&self.db, file);
                self.set(file, OnceLock::new());
                self.garbage.note_closed_file();
            }
            _ => self.reload(path),
        }
    }

    fn note_whether_it_defines(&mut self, path: &Path) {
        let defines =
            self.open.contains(path) && (path.ends_with(CONFIG_FILE) || may_define(path, || Some(self.text(path))));
        let defined_before = db::open_definitions(&self.db).contains(path);
        self.definitions_changed |= defines || defined_before;
        if defines == defined_before {
            return;
        }
        let mut open = db::open_definitions(&self.db).clone();
        if defines {
            open.insert(path.to_owned());
        } else {
            open.remove(path);
        }
        Settings::get(&self.db).set_open_definitions(self.db_for_writing()).to(open);
    }

    /// Takes note that files were written, or with `came_or_went`, that some files or folders were created or deleted.
    /// Returns whether any of them matters.
    pub fn changed_on_disk(&mut self, paths: &[PathBuf], came_or_went: bool) -> bool {
        let mut files = self.known_files_at(paths);
        files.extend(paths.iter().filter(|path| fs::may_matter(path)).cloned());
        if files.is_empty() && !paths.iter().any(|path| self.is_folder_that_matters(path)) {
            return false;
        }
        for path in &files {
            self.reload(path);
        }
        if came_or_went || files.iter().any(|path| self.may_be_new_definition(path)) {
            let changed: Vec<PathBuf> = paths.iter().chain(&files).cloned().collect();
            fs::refresh(self.db_for_writing(), &changed);
            self.listed.extend(files.into_iter().filter(|path| fs::matters_by_name(path)));
            self.listed.retain(|path| disk::at(path) != Found::Nothing);
            self.definitions_changed = true;
        }
        true
    }

    /// Those that are at or below one of the paths, since of a folder that is moved or deleted editors name only the
    /// folder, and the definitions that are links to one of them.
    fn known_files_at(&self, paths: &[PathBuf]) -> FxHashSet<PathBuf> {
        let named: FxHashSet<&Path> = paths.iter().map(PathBuf::as_path).collect();
        let is_named = |path: &Path| path.ancestors().any(|own| named.contains(own));

        let real_path = |path: &Path| disk::real_path(path).unwrap_or_else(|| path.to_owned());
        let targets = LazyCell::new(|| SameFiles::among(paths, real_path));
        let links_to_one =
            |path: &Path| FileKind::of(path) != FileKind::Ir && disk::is_link(path) && targets.find(path).is_some();

        let known = self.db.fs().files.all().into_iter().map(|(path, _)| path);
        known.filter(|path| is_named(path) || links_to_one(path)).collect()
    }

    fn is_folder_that_matters(&self, path: &Path) -> bool {
        let names_it = |file: &PathBuf| Project::of_file(&self.db, file).config(&self.db).names_path_in(path);
        self.open.iter().any(names_it) || disk::may_hold_what_matters(path)
    }

    /// For a file that was reported as written. Helix reports a new file so too.
    fn may_be_new_definition(&self, path: &Path) -> bool {
        if fs::matters_by_name(path) {
            fs::is_ignore_file(path) || !self.listed.contains(path)
        } else {
            may_define(path, || disk::read_text(path).ok())
        }
    }

    fn reload(&mut self, path: &Path) {
        let Some(file) = self.db.fs().files.get(path) else { return };
        if self.open.contains(path) {
            return;
        }
        self.definitions_changed |= FileKind::of(path) != FileKind::Ir;
        match file.held(&self.db).get() {
            Some(_) => self.replace(file, file.on_disk(&self.db)),
            None => self.set(file, OnceLock::new()),
        }
    }

    /// The same text again changes nothing.
    fn replace(&mut self, file: File, contents: Contents) {
        let is_same = match (file.held(&self.db).get(), &contents) {
            (Some(Ok(old)), Ok(new)) => old.len() == new.len() && old.slice(old.span()) == new.slice(new.span()),
            _ => false,
        };
        if !is_same {
            self.set(file, contents.into());
        }
    }

    fn set(&mut self, file: File, held: OnceLock<Contents>) {
        file.set_held(self.db_for_writing()).to(held);
        file.last_parse(&self.db).forget();
    }

    /// If edits have left many types behind, frees them, and forgets all but the options and the open files.
    /// Returns whether it did.
    ///
    /// # Safety
    /// This is the only host of the process, and nothing that holds types, such as a parse or a dialect, is used after
    /// the snapshot that gave it.
    #[expect(unsafe_code, reason = "types are freed without a count of their uses")]
    pub unsafe fn collect_garbage(&mut self) -> bool {
        let open_bytes = self.open.iter().map(|path| self.text(path).len() as usize).sum();
        if !self.garbage.is_worth_collecting(open_bytes) {
            return false;
        }
        let open: Vec<(PathBuf, Text)> = self.open.iter().map(|path| (path.clone(), self.text(path))).collect();
        let options = db::options(&self.db).clone();
        let fresh = Database::new(salsa::Storage::default(), options, self.db.observer().clone());
        self.db_for_writing().trigger_cancellation();
        self.db = fresh;
        // SAFETY: every snapshot has ended, the old database is dropped, and the caller holds no types.
        unsafe { mlir_core::collect_types() };

        self.garbage = Arc::default();
        let definitions_changed = self.definitions_changed;
        for (path, text) in open {
            self.open(&path, text);
        }
        self.definitions_changed = definitions_changed;
        true
    }
}
