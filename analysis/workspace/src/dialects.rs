//! The dialects that one file can use.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use mlir_core::def::{Dialect, Dialects};
use mlir_core::{Name, Version};
use mlir_dialects::Builtins;
use mlir_import::{Precedence, overlay};
use mlir_syntax::Text;
use parking_lot::Mutex;

use crate::catalog::{self, Definition};
use crate::db::{self, Database, Db};
use crate::discovery::Tier;
use crate::fs::{self, File, paths};
use crate::project::{Folder, Project};
use crate::{RunFlags, Workspace, headers, irdl, missing, packages, tablegen, version};

impl Workspace {
    pub fn file_dialects(&self, file: &Path, flags: &RunFlags) -> FileDialects<'_> {
        FileDialects::new(&self.db, file, flags)
    }

    /// The same, for any thread to ask.
    pub fn dialects(&self, file: &Path, text: &Text) -> impl Dialects + Send + Sync + use<> {
        AnyThreadDialects { db: Mutex::new(self.db.clone()), file: file.to_owned(), flags: RunFlags::of(text, file) }
    }

    /// Whether the file may use this dialect with no definition.
    pub fn allows_unregistered(&self, file: &Path, flags: &RunFlags, dialect: &str) -> bool {
        allows_unregistered(&self.db, file, flags, dialect)
    }

    /// The same for any thread to ask, with no regard to `RUN` lines.
    pub fn unregistered_filter(&self, file: &Path) -> impl Fn(&str) -> bool + Send + Sync + use<> {
        let db = Mutex::new(self.db.clone());
        let file = file.to_owned();
        move |dialect| {
            let db = db.lock().clone();
            allows_unregistered(&db, &file, &RunFlags::default(), dialect)
        }
    }
}

pub(crate) fn allows_unregistered(db: &dyn Db, file: &Path, flags: &RunFlags, dialect: &str) -> bool {
    flags.allow_unregistered
        || db::options(db).allow_unregistered
        || Project::of_file(db, file).config(db).allows(dialect)
        || missing::lacks_headers(db, Folder::of_file(db, file), dialect)
}

/// Within a query, each dialect that is asked for becomes a dependency.
pub struct FileDialects<'db> {
    db: &'db dyn Db,
    folder: Folder<'db>,
    /// Those that its `RUN` lines name.
    irdl_files: Vec<File>,
}

impl<'db> FileDialects<'db> {
    pub(crate) fn new(db: &'db dyn Db, file: &Path, flags: &RunFlags) -> Self {
        let named = flags.irdl_files.iter().map(|path| paths::absolute(path));
        let irdl_files = named.filter(|path| fs::is_file(db, path)).map(|path| File::at(db, &path)).collect();
        Self { db, folder: Folder::of_file(db, file), irdl_files }
    }

    pub(crate) fn in_folder(db: &'db dyn Db, folder: Folder<'db>) -> Self {
        Self { db, folder, irdl_files: Vec::new() }
    }

    fn project(&self) -> Project<'db> {
        self.folder.project(self.db)
    }

    /// With its supplement, if it is known to lack ops.
    pub fn whole(&self, name: &str) -> Option<Arc<Dialect>> {
        let dialect = self.get(name)?;
        Some(if dialect.has_unlisted_ops { self.supplemented(dialect) } else { dialect })
    }

    /// A built-in dialect as its TableGen has it, with documentation and places.
    pub fn documented(&self, name: &str) -> Option<Arc<Dialect>> {
        Builtins.get(name)?;
        let best_in = |tier| catalog::ranked(self.db, self.folder, tier, name).first().copied();
        let definition = self.definition(name).or_else(|| best_in(Tier::Headers)).or_else(|| best_in(Tier::Found))?;
        catalog::imported(self.db, self.project(), definition).clone().map(|dialect| dialect.0)
    }

    /// Whether some file defines it, even if that fails to load.
    pub fn has_definition(&self, name: &str) -> bool {
        self.definition(name).is_some()
    }

    /// A built-in dialect with what only its TableGen has.
    pub(crate) fn supplemented(&self, dialect: Arc<Dialect>) -> Arc<Dialect> {
        match self.documented(dialect.name) {
            Some(rest) => Arc::new(overlay(&dialect, Dialect::clone(&rest), Precedence::Builtin)),
            None => dialect,
        }
    }

    fn definition(&self, name: &str) -> Option<Definition> {
        let on_run_line = self.on_run_lines().find(|definition| definition.name() == name);
        on_run_line.or_else(|| catalog::chosen(self.db, self.folder, name))
    }

    fn is_defined_in_headers(&self, name: &str) -> bool {
        self.definition(name).is_some_and(|own| headers::holds(self.db, self.project(), own.file().path(self.db)))
    }

    /// Whether only MLIR's headers define it, and a compiler is installed that was built with an MLIR of its own.
    fn may_differ_in_package(&self, name: &str) -> bool {
        let project = self.project();
        let is_packaged = |own: &Definition| packages::is_in_python_package(self.db, project, own.file().path(self.db));
        self.is_defined_in_headers(name)
            && catalog::definitions(self.db, project, Tier::Packages).iter().any(is_packaged)
    }

    fn on_run_lines(&self) -> impl Iterator<Item = Definition> {
        let in_file = |&file: &File| irdl::names(self.db, file).iter().map(move |name| Definition::Irdl(name, file));
        self.irdl_files.iter().flat_map(in_file)
    }
}

impl Dialects for FileDialects<'_> {
    fn get(&self, name: &str) -> Option<Arc<Dialect>> {
        let load = |definition| catalog::loaded(self.db, self.project(), definition).clone();
        self.definition(name).and_then(load).map(|dialect| dialect.0).or_else(|| Builtins.get(name))
    }

    /// A typo in the name of an op need not load headers that would only say what is built in.
    fn supplement(&self, name: &str) -> Option<Arc<Dialect>> {
        let builtin = Builtins.get(name)?;
        let is_whole = !builtin.has_unlisted_ops && !builtin.has_unlisted_params && !self.has_definition(name);
        if is_whole && headers::match_builtins(self.db, self.project()) { None } else { self.documented(name) }
    }

    /// A project that defines dialects in ODS builds against an LLVM of its own choosing. StableHLO and Shardy have
    /// no one version.
    fn may_be_newer(&self, name: &str) -> bool {
        let has_ods = !tablegen::declarations(self.db, self.project(), Tier::Found).is_empty();
        let is_newer_than_headers = self.version() > Some(Version::BUILT_IN)
            && Builtins.get(name).is_none_or(|builtin| builtin.has_unlisted_ops);
        let pins_llvm = has_ods || is_newer_than_headers || !headers::own(self.db, self.project()).is_empty();
        let is_defined_in = |tier| !catalog::ranked(self.db, self.folder, tier, name).is_empty();
        let is_packaged = |own: Definition| packages::holds(self.db, self.project(), own.file().path(self.db));
        (pins_llvm || matches!(name, "stablehlo" | "chlo" | "sdy") || self.may_differ_in_package(name))
            && !self.definition(name).is_some_and(is_packaged)
            && !is_defined_in(Tier::Named)
            && !is_defined_in(Tier::Found)
    }

    fn has_older_headers(&self, name: &str) -> bool {
        let is_from_headers = match Builtins.get(name) {
            Some(builtin) => builtin.has_unlisted_ops,
            None => self.is_defined_in_headers(name),
        };
        is_from_headers && self.version() != Some(Version::BUILT_IN) && headers::own(self.db, self.project()).is_empty()
    }

    fn is_installed(&self, name: &str) -> bool {
        packages::dialects_with_bindings(self.db, self.project()).contains(name)
    }

    fn version(&self) -> Option<Version> {
        version::set_for(self.db, self.project()).map(|(version, _)| version)
    }

    fn names(&self) -> Vec<Name> {
        let in_project = Tier::ALL.into_iter().flat_map(|tier| catalog::definitions(self.db, self.project(), tier));
        let defined = in_project.copied().chain(self.on_run_lines());
        let mut names: Vec<Name> = defined.map(Definition::name).chain(Builtins.names()).collect();
        names.sort_unstable();
        names.dedup();
        names
    }

    fn why_missing(&self, name: &str) -> Option<String> {
        missing::why(self.db, self.project(), name, self.definition(name))
    }
}

/// A database is for one thread at a time, so each question gets a clone.
struct AnyThreadDialects {
    db: Mutex<Database>,
    file: PathBuf,
    flags: RunFlags,
}

impl AnyThreadDialects {
    fn with<T>(&self, ask: impl FnOnce(FileDialects) -> T) -> T {
        let db = self.db.lock().clone();
        ask(FileDialects::new(&db, &self.file, &self.flags))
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

    fn has_older_headers(&self, name: &str) -> bool {
        self.with(|dialects| dialects.has_older_headers(name))
    }

    fn is_installed(&self, name: &str) -> bool {
        self.with(|dialects| dialects.is_installed(name))
    }

    fn version(&self) -> Option<Version> {
        self.with(|dialects| dialects.version())
    }

    fn names(&self) -> Vec<Name> {
        self.with(|dialects| dialects.names())
    }

    fn why_missing(&self, name: &str) -> Option<String> {
        self.with(|dialects| dialects.why_missing(name))
    }
}
