//! The root and the configuration that a file has.

use std::path::{Path, PathBuf};

use crate::db::{self, Db};
use crate::fs::disk::{self, Found};
use crate::fs::{self, paths};
use crate::{CONFIG_FILE, Config};

#[salsa::interned]
pub(crate) struct Folder<'db> {
    pub(crate) path: PathBuf,
}

/// The files that see the same definitions.
#[salsa::interned]
pub(crate) struct Project<'db> {
    pub(crate) root: PathBuf,
    /// Nothing marks a root, so what is below the file's own folder is not looked at.
    #[returns(copy)]
    pub(crate) is_lone: bool,
    pub(crate) config_path: Option<PathBuf>,
}

impl<'db> Folder<'db> {
    pub(crate) fn of_file(db: &'db dyn Db, file: &Path) -> Self {
        let options = db::options(db);
        // A buffer that was never saved belongs to the editor's first folder.
        if options.is_editor
            && file.is_relative()
            && let Some(first) = options.folders.first()
        {
            return Self::new(db, first.clone());
        }
        let file = paths::absolute(file);
        Self::new(db, file.parent().unwrap_or(&file).to_owned())
    }

    /// Of a file or a folder that the user names. It is not for queries.
    pub(crate) fn of(db: &'db dyn Db, path: &Path) -> Self {
        if disk::at(path) == Found::Folder { Self::new(db, paths::absolute(path)) } else { Self::of_file(db, path) }
    }

    pub(crate) fn project(self, db: &'db dyn Db) -> Project<'db> {
        project_of(db, self)
    }
}

impl<'db> Project<'db> {
    pub(crate) fn of_file(db: &'db dyn Db, file: &Path) -> Self {
        Folder::of_file(db, file).project(db)
    }

    /// As for [`Folder::of`].
    pub(crate) fn of(db: &'db dyn Db, path: &Path) -> Self {
        Folder::of(db, path).project(db)
    }

    /// What can be used of it, if it has errors.
    pub(crate) fn config(self, db: &'db dyn Db) -> &'db Config {
        config(db, self)
    }
}

#[salsa::tracked(returns(copy))]
fn project_of<'db>(db: &'db dyn Db, folder: Folder<'db>) -> Project<'db> {
    let folder = folder.path(db);
    let options = db::options(db);
    let config = folder.ancestors().map(|folder| folder.join(CONFIG_FILE)).find(|path| fs::is_file(db, path));

    let given = options.folders.iter().map(|given| paths::absolute(given)).filter(|given| folder.starts_with(given));
    let given = given.max_by_key(|given| given.as_os_str().len());
    let is_marked = |folder: &&Path| {
        config.as_deref().and_then(Path::parent) == Some(folder) || fs::exists(db, &folder.join(".git"))
    };
    let marked = || folder.ancestors().find(is_marked).map(Path::to_owned);

    let root = if options.is_editor { given.or_else(marked) } else { marked().or(given) };
    let is_lone = root.is_none();
    Project::new(db, root.unwrap_or_else(|| folder.clone()), is_lone, config)
}

#[salsa::tracked]
fn config<'db>(db: &'db dyn Db, project: Project<'db>) -> Config {
    project.config_path(db).as_ref().map_or_else(Config::default, |path| Config::read(db, path))
}
