//! The dialects that one file can use.

use std::path::Path;
use std::sync::Arc;

use mlir_core::Name;
use mlir_core::def::{Dialect, Dialects};
use mlir_dialects::Builtins;
use mlir_import::{Precedence, overlay};

use super::catalog::{self, Definition, TIERS};
use super::project::Folder;
use super::walk::Tier;
use super::{headers, irdl, missing, paths, tablegen};
use crate::db::{Db, File};
use crate::lit::RunFlags;

/// Within a query, each dialect that is asked for becomes a dependency.
pub(crate) struct FileDialects<'db> {
    db: &'db dyn Db,
    folder: Folder<'db>,
    /// Those that its `RUN` lines name.
    irdl_files: Vec<File>,
}

impl<'db> FileDialects<'db> {
    pub(crate) fn new(db: &'db dyn Db, file: &Path, flags: &RunFlags) -> Self {
        let irdl_files =
            flags.irdl_files.iter().map(|path| paths::absolute(path)).filter(|path| crate::db::is_file(db, path));
        Self { db, folder: Folder::of_file(db, file), irdl_files: irdl_files.map(|path| db.file(&path)).collect() }
    }

    pub(super) fn in_folder(db: &'db dyn Db, folder: Folder<'db>) -> Self {
        Self { db, folder, irdl_files: Vec::new() }
    }

    /// With its supplement, if it is known to lack ops.
    pub(crate) fn whole(&self, name: &str) -> Option<Arc<Dialect>> {
        self.get(name).map(|dialect| if dialect.has_unlisted_ops { self.supplemented(dialect) } else { dialect })
    }

    /// A built-in dialect as its TableGen has it, with documentation and places.
    pub(crate) fn documented(&self, name: &str) -> Option<Arc<Dialect>> {
        Builtins.get(name)?;
        let first = |tier| catalog::ranked(self.db, self.folder, tier, name).first().copied();
        let definition = self.definition(name).or_else(|| first(Tier::Headers)).or_else(|| first(Tier::Found))?;
        catalog::imported(self.db, self.folder.project(self.db), definition).clone().map(|dialect| dialect.0)
    }

    pub(super) fn supplemented(&self, dialect: Arc<Dialect>) -> Arc<Dialect> {
        let joined = |rest: Arc<Dialect>| Arc::new(overlay(&dialect, Dialect::clone(&rest), Precedence::Builtin));
        self.documented(dialect.name).map(joined).unwrap_or(dialect)
    }

    pub(super) fn definition(&self, name: &str) -> Option<Definition> {
        let in_file =
            |&file: &File| Some(Definition::Irdl(irdl::names(self.db, file).iter().find(|own| **own == name)?, file));
        self.irdl_files.iter().find_map(in_file).or_else(|| catalog::chosen(self.db, self.folder, name))
    }
}

impl Dialects for FileDialects<'_> {
    fn get(&self, name: &str) -> Option<Arc<Dialect>> {
        let load = |definition| catalog::loaded(self.db, self.folder.project(self.db), definition).clone();
        self.definition(name).and_then(load).map(|dialect| dialect.0).or_else(|| Builtins.get(name))
    }

    /// A slip in the name of an op need not load headers that would only say what is built in.
    fn supplement(&self, name: &str) -> Option<Arc<Dialect>> {
        let builtin = Builtins.get(name)?;
        let is_whole = !builtin.has_unlisted_ops && !builtin.has_unlisted_params && self.definition(name).is_none();
        if is_whole && headers::match_builtins(self.db, self.folder.project(self.db)) {
            None
        } else {
            self.documented(name)
        }
    }

    /// A project that defines dialects in ODS builds against an LLVM of its own choosing. StableHLO has no one version.
    fn may_be_newer(&self, name: &str) -> bool {
        let project = self.folder.project(self.db);
        let is_own = |tier| !catalog::ranked(self.db, self.folder, tier, name).is_empty();
        let has_ods = !tablegen::declarations(self.db, project, Tier::Found).is_empty();
        let pins_llvm = has_ods || !headers::own(self.db, project).is_empty();
        (pins_llvm || matches!(name, "stablehlo" | "chlo")) && !is_own(Tier::Named) && !is_own(Tier::Found)
    }

    fn names(&self) -> Vec<Name> {
        let defined =
            TIERS.into_iter().flat_map(|tier| catalog::definitions(self.db, self.folder.project(self.db), tier));
        let on_run_lines = self.irdl_files.iter().flat_map(|&file| irdl::names(self.db, file)).copied();
        let mut names: Vec<Name> =
            defined.map(|definition| definition.name()).chain(on_run_lines).chain(Builtins.names()).collect();
        names.sort_unstable();
        names.dedup();
        names
    }

    fn why_missing(&self, name: &str) -> Option<String> {
        missing::why(self.db, self.folder.project(self.db), name, self.definition(name))
    }
}
