//! Which project a file belongs to, how that is configured, and which dialects the file can use.

mod config;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use config::{CONFIG_FILE, Config};
use mlir_core::def::{Dialect, Dialects, Docs};
use mlir_core::{Code, Name};
use mlir_dialects::Builtins;
use mlir_passes::Pattern;
use mlir_syntax::Module;

use crate::db::{Db, Settings};
use crate::lit::RunFlags;
use crate::{Analysis, Diagnostic, Level};

/// What the command line or the editor says. It wins over `mlir-analyzer.toml`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Options {
    /// The editor's workspace folders, or the folders on the command line.
    pub folders: Vec<PathBuf>,
    pub builtin_only: bool,
    pub allow_unregistered: bool,
}

#[salsa::interned]
struct Folder<'db> {
    path: PathBuf,
}

fn folder_of<'db>(db: &'db dyn Db, file: &Path) -> Folder<'db> {
    let file = std::path::absolute(file).unwrap_or_else(|_| file.to_owned());
    Folder::new(db, file.parent().unwrap_or(&file).to_owned())
}

/// The configuration of the nearest `mlir-analyzer.toml`.
#[salsa::tracked]
fn config_of<'db>(db: &'db dyn Db, folder: Folder<'db>) -> Config {
    Settings::get(db).listing(db);
    let path = folder.path(db).ancestors().map(|folder| folder.join(CONFIG_FILE)).find(|path| path.is_file());
    let Some(path) = path else { return Config::default() };
    let text = db.file(&path).text(db);
    Config { folder: path.with_file_name(""), ..Config::parse(&text.slice(text.span())).unwrap_or_default() }
}

pub(crate) fn config<'db>(db: &'db dyn Db, file: &Path) -> &'db Config {
    config_of(db, folder_of(db, file))
}

pub(crate) fn folders(db: &dyn Db) -> &[PathBuf] {
    &Settings::get(db).options(db).folders
}

/// The PDL patterns that the configuration names.
pub(crate) fn patterns(db: &dyn Db, file: &Path) -> Result<Vec<Pattern>, String> {
    let (config, mut patterns) = (config(db, file), Vec::new());
    for path in config.patterns.iter().map(|path| config.folder.join(path)) {
        let failed = |cause: &str| format!("cannot use the patterns in {}: {cause}", path.display());
        let text = db.file(&path).contents(db).clone().map_err(|error| failed(&error))?;
        let module = Module::parse(&text.slice(text.span()), &Builtins).map_err(|errors| failed(&errors[0].message))?;
        patterns.extend(mlir_passes::pdl_patterns(module.ir.op(module.root)).map_err(|error| failed(&error.message))?);
    }
    Ok(patterns)
}

pub(crate) fn is_excluded(_db: &dyn Db, _path: &Path) -> bool {
    false
}

pub(crate) fn allows_unregistered(db: &dyn Db, file: &Path, flags: &RunFlags, dialect: &str) -> bool {
    let is_listed = || config(db, file).allow_unregistered.iter().any(|allowed| allowed == dialect || allowed == "*");
    flags.allow_unregistered || Settings::get(db).options(db).allow_unregistered || is_listed()
}

impl Analysis {
    /// The folder that paths in reports are relative to.
    pub fn root_of(&self, file: &Path) -> PathBuf {
        let folder = folder_of(&self.db, file).path(&self.db);
        let marked =
            folder.ancestors().find(|folder| folder.join(CONFIG_FILE).exists() || folder.join(".git").exists());
        marked.unwrap_or(folder).to_owned()
    }

    /// The errors in a file that is not IR.
    pub fn definition_diagnostics(&self, path: &Path) -> Vec<Diagnostic> {
        let text = self.db.file(path).text(&self.db);
        let error = path.ends_with(CONFIG_FILE).then(|| Config::parse(&text.slice(text.span())).err()).flatten();
        let diagnostic = |error: toml::de::Error| Diagnostic {
            code: Code::Definition,
            level: Level::Error,
            span: error.span().unwrap_or_default().into(),
            message: error.message().to_owned(),
            notes: Vec::new(),
        };
        error.map(diagnostic).into_iter().collect()
    }

    /// The full name of the op, type or attribute that is defined at this offset of a definition file.
    pub fn defined_at(&self, path: &Path, offset: u32) -> Option<Name> {
        let dialects = FileDialects::new(&self.db, path, &RunFlags::default());
        let is_here = |docs: &Docs| {
            docs.origin
                .as_ref()
                .is_some_and(|origin| Path::new(&*origin.path) == path && origin.range.contains(&offset))
        };
        dialects.names().into_iter().filter_map(|name| dialects.get(name)).find_map(|dialect| {
            let params = dialect.types.values().chain(dialect.attrs.values()).map(|def| (def.name, &def.docs));
            dialect
                .ops
                .values()
                .map(|def| (def.name, &def.docs))
                .chain(params)
                .find(|(_, docs)| is_here(docs))
                .map(|(name, _)| name)
        })
    }
}

/// The dialects that one file can use. Within a query, each that is asked for becomes a dependency.
pub(crate) struct FileDialects<'db> {
    _db: &'db dyn Db,
}

impl<'db> FileDialects<'db> {
    pub(crate) fn new(db: &'db dyn Db, _file: &Path, _flags: &RunFlags) -> Self {
        Self { _db: db }
    }
}

impl Dialects for FileDialects<'_> {
    fn get(&self, name: &str) -> Option<Arc<Dialect>> {
        Builtins.get(name)
    }

    fn names(&self) -> Vec<Name> {
        Builtins.names()
    }
}
