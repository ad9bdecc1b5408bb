//! The root and the configuration that a file has.

use std::path::{Path, PathBuf};

use super::{CONFIG_FILE, Config, options, paths};
use crate::db::{self, Db};

#[salsa::interned]
pub(super) struct Folder<'db> {
    pub(super) path: PathBuf,
}

/// The files that see the same definitions.
#[salsa::interned]
pub(super) struct Project<'db> {
    pub(super) root: PathBuf,
    /// Nothing marks a root, so what is below the file's own folder is not looked at.
    #[returns(copy)]
    pub(super) is_lone: bool,
    pub(super) config_path: Option<PathBuf>,
}

impl<'db> Folder<'db> {
    pub(super) fn of_file(db: &'db dyn Db, file: &Path) -> Self {
        // A buffer that was never saved belongs to the editor's first folder.
        let home = options(db).folders.first().filter(|_| options(db).is_editor && file.is_relative());
        let file = paths::absolute(file);
        Self::new(db, home.map_or(file.parent().unwrap_or(&file), PathBuf::as_path).to_owned())
    }

    pub(super) fn of(db: &'db dyn Db, path: &Path) -> Self {
        if path.is_dir() { Self::new(db, paths::absolute(path)) } else { Self::of_file(db, path) }
    }

    pub(super) fn project(self, db: &'db dyn Db) -> Project<'db> {
        project_of(db, self)
    }
}

impl<'db> Project<'db> {
    pub(super) fn of_file(db: &'db dyn Db, file: &Path) -> Self {
        Folder::of_file(db, file).project(db)
    }

    /// Of a file or a folder.
    pub(super) fn of(db: &'db dyn Db, path: &Path) -> Self {
        Folder::of(db, path).project(db)
    }

    /// What can be used of it, if it has errors.
    pub(super) fn config(self, db: &'db dyn Db) -> &'db Config {
        config(db, self)
    }
}

#[salsa::tracked(returns(copy))]
fn project_of<'db>(db: &'db dyn Db, folder: Folder<'db>) -> Project<'db> {
    let (folder, options) = (folder.path(db), options(db));
    let config = folder.ancestors().map(|folder| folder.join(CONFIG_FILE)).find(|path| db::is_file(db, path));
    let given = options.folders.iter().map(|given| paths::absolute(given)).filter(|given| folder.starts_with(given));
    let given = given.max_by_key(|given| given.as_os_str().len());
    let marked = || {
        let is_marked =
            |folder: &&Path| config.as_deref().and_then(Path::parent) == Some(folder) || folder.join(".git").exists();
        folder.ancestors().find(is_marked).map(Path::to_owned)
    };
    let root = if options.is_editor { given.or_else(marked) } else { marked().or(given) };
    Project::new(db, root.clone().unwrap_or_else(|| folder.clone()), root.is_none(), config)
}

#[salsa::tracked]
fn config<'db>(db: &'db dyn Db, project: Project<'db>) -> Config {
    project.config_path(db).as_ref().map_or_else(Config::default, |path| Config::read(db, path))
}
