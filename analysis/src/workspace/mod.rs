//! Which project a file belongs to, how that is configured, and which dialects the file can use.
//!
//! Everything here is a query that runs when a file first needs it. A built-in dialect needs only [`project`] and
//! [`headers`], which look at a few fixed places. Any other sends [`catalog`] through the [`walk`] of the project.

mod catalog;
mod config;
mod dialects;
mod faults;
mod headers;
mod inventory;
mod irdl;
mod loading;
mod missing;
mod paths;
mod privacy;
mod project;
mod python;
mod tablegen;
#[cfg(test)]
mod tests;
mod walk;

use std::path::{Path, PathBuf};

pub use config::{CONFIG_FILE, Config};
pub(crate) use dialects::FileDialects;
pub use faults::DefinitionCheck;
pub(crate) use inventory::why_opaque;
pub use inventory::{DialectEntry, OpEntry};
pub use loading::Loading;
pub(crate) use loading::Observer;
pub(crate) use missing::{Caveats, unused_definitions};
use mlir_core::Module;
use mlir_dialects::Builtins;
use mlir_passes::Pattern;
use mlir_syntax::ModuleText;
pub use paths::absolute;
pub(crate) use paths::relative;
pub(crate) use walk::may_define;

use self::project::Project;
use crate::Analysis;
use crate::db::{Db, Settings};
use crate::lit::RunFlags;

/// What the command line or the editor says. It wins over `mlir-analyzer.toml`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Options {
    /// The editor's workspace folders, or the folders on the command line.
    pub folders: Vec<PathBuf>,
    /// The `folders` are roots even where a `.git` or a configuration lies above or below them.
    pub is_editor: bool,
    /// Definition files, and folders of them.
    pub dialects: Vec<PathBuf>,
    /// Where TableGen's `include` looks first.
    pub include: Vec<PathBuf>,
    pub builtin_only: bool,
    pub allow_unregistered: bool,
    /// The workspace's own passes may run. Nothing in the workspace can set this.
    pub trusted: bool,
}

fn options(db: &dyn Db) -> &Options {
    Settings::get(db).options(db)
}

pub(crate) fn config<'db>(db: &'db dyn Db, file: &Path) -> &'db Config {
    Project::of_file(db, file).config(db)
}

/// The configuration that applies to the file, or else where one would be made.
pub(crate) fn config_path(db: &dyn Db, file: &Path) -> PathBuf {
    let project = Project::of_file(db, file);
    project.config_path(db).clone().unwrap_or_else(|| project.root(db).join(CONFIG_FILE))
}

pub(crate) fn folders(db: &dyn Db) -> &[PathBuf] {
    &options(db).folders
}

/// The PDL patterns that the configuration names.
pub(crate) fn patterns(db: &dyn Db, file: &Path) -> Result<Vec<Pattern>, String> {
    let (config, mut patterns) = (config(db, file), Vec::new());
    for path in config.paths(&config.patterns) {
        let failed = |cause: &str| format!("cannot use the patterns in {}: {cause}", path.display());
        let text = db.file(&path).contents(db).clone().map_err(|error| failed(&error))?;
        let module = Module::parse(&text.slice(text.span()), &Builtins).map_err(|errors| failed(&errors[0].message))?;
        patterns.extend(mlir_passes::pdl_patterns(module.ir.op(module.root)).map_err(|error| failed(&error.message))?);
    }
    Ok(patterns)
}

pub(crate) fn is_excluded(db: &dyn Db, path: &Path) -> bool {
    config(db, path).excluded.matches(&paths::absolute(path), false)
}

pub(crate) fn allows_unregistered(db: &dyn Db, file: &Path, flags: &RunFlags, dialect: &str) -> bool {
    flags.allow_unregistered || options(db).allow_unregistered || config(db, file).allows(dialect)
}

impl Analysis {
    /// The folder that paths in reports are relative to. GitHub places them from the top of the repository.
    pub fn root_of(&self, path: &Path) -> PathBuf {
        let root = Project::of(&self.db, path).root(&self.db);
        root.ancestors().find(|folder| folder.join(".git").exists()).unwrap_or(root).to_owned()
    }

    /// Whether the configuration's `exclude` matches the file.
    pub fn is_excluded(&self, file: &Path) -> bool {
        is_excluded(&self.db, file)
    }

    /// The folder below which the definitions for this file are looked for, unless that is only beside the file.
    pub fn search_root(&self, file: &Path) -> Option<PathBuf> {
        let project = Project::of_file(&self.db, file);
        if project.is_lone(&self.db) { None } else { Some(project.root(&self.db).clone()) }
    }

    /// The PDL patterns that join canonicalization for this file.
    pub fn patterns(&self, file: &Path) -> Result<Vec<Pattern>, String> {
        patterns(&self.db, file)
    }

    /// The `mlir-analyzer.toml` that applies to a file or a folder.
    pub fn config_of(&self, path: &Path) -> Option<PathBuf> {
        Project::of(&self.db, path).config_path(&self.db).clone()
    }

    /// Whether the options or the configuration let this file use a dialect that has no definition.
    pub fn unregistered_filter(&self, file: &Path) -> impl Fn(&str) -> bool + Send + Sync + use<> {
        let (all, config) = (options(&self.db).allow_unregistered, config(&self.db, file).clone());
        move |dialect| all || config.allows(dialect)
    }
}
