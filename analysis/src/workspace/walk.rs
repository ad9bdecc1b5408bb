//! Finds the files that may define dialects.

use std::path::{Path, PathBuf};

use ignore::WalkBuilder;
use memchr::memmem::find;
use mlir_core::cancel;
use mlir_syntax::{Span, Text};
use rustc_hash::FxHashSet;

use super::config::Excluded;
use super::project::Project;
use super::{headers, options, paths};
use crate::db::{self, Db, File, Settings};

/// IR and Python are told from definitions by this many bytes at their top.
const TELLING_BYTES: u32 = 1 << 16;

/// Folders that hold other people's packages.
const FOREIGN_FOLDERS: &[&str] = &["node_modules", "site-packages", "__pycache__"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Language {
    TableGen,
    Irdl,
    Python,
}

impl Language {
    /// Of a file that is known to hold definitions.
    pub(super) fn of(path: &Path) -> Self {
        match &*crate::disk::extension(path) {
            "td" => Self::TableGen,
            "py" => Self::Python,
            _ => Self::Irdl,
        }
    }
}

/// How a file came to be known. The earlier wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Tier {
    /// By the options or the configuration.
    Named,
    /// By the walk of the project.
    Found,
    /// It is among MLIR's headers.
    Headers,
}

/// Whether the file is worth a closer look. Its text is asked for only where its name does not tell.
pub(crate) fn may_define(path: &Path, text: impl FnOnce() -> Option<Text>) -> bool {
    let signs: &[&str] = match &*crate::disk::extension(path) {
        "td" | "irdl" => return true,
        "mlir" => &["irdl.dialect"],
        "py" => &["dialects.ext", "import ext", "from .ext ", ".Operation, name", "(Dialect, name"],
        _ => return false,
    };
    text().is_some_and(|text| {
        let top = text.slice(Span::new(0, text.floor_char_boundary(TELLING_BYTES)));
        signs.iter().any(|sign| find(top.as_bytes(), sign.as_bytes()).is_some())
    })
}

fn walker(folder: &Path) -> WalkBuilder {
    let mut walker = WalkBuilder::new(folder);
    walker.require_git(false);
    walker
}

/// In order. `skips` says which files and folders to leave out.
fn definitions_in(
    walker: &mut WalkBuilder,
    skips: impl Fn(&Path, bool) -> bool + Send + Sync + 'static,
) -> Vec<PathBuf> {
    let is_wanted = move |entry: &ignore::DirEntry| {
        let is_folder = entry.file_type().is_some_and(|kind| kind.is_dir());
        !(is_folder && FOREIGN_FOLDERS.iter().any(|name| entry.file_name() == *name) || skips(entry.path(), is_folder))
    };
    let entries = walker.filter_entry(is_wanted).build().inspect(|_| cancel::poll());
    // A pipe or a device would never end.
    let is_file = |entry: &ignore::DirEntry| {
        entry.file_type().is_some_and(|kind| kind.is_file() || kind.is_symlink() && entry.path().is_file())
    };
    let top = |path: &Path| crate::disk::read_top(path, TELLING_BYTES).ok();
    let files = entries.flatten().filter(is_file).map(ignore::DirEntry::into_path);
    let mut paths: Vec<PathBuf> = files.filter(|path| may_define(path, || top(path))).collect();
    paths.extend(paths.iter().flat_map(|path| packages_of(path)).collect::<Vec<_>>());
    paths.sort();
    paths.dedup();
    let (links, files): (Vec<_>, Vec<_>) = paths.iter().partition(|path| path.is_symlink());
    if !links.is_empty() {
        let real: FxHashSet<PathBuf> = files.into_iter().filter_map(|path| path.canonicalize().ok()).collect();
        paths.retain(|path| !path.is_symlink() || !path.canonicalize().is_ok_and(|target| real.contains(&target)));
    }
    paths
}

/// The `__init__.py` files around a Python file, which may pass on the names that it imports.
fn packages_of(path: &Path) -> impl Iterator<Item = PathBuf> {
    let folders = path.ancestors().skip(1).filter(|_| Language::of(path) == Language::Python);
    folders.map(|folder| folder.join("__init__.py")).take_while(|init| init.is_file())
}

#[salsa::tracked]
fn on_disk<'db>(db: &'db dyn Db, project: Project<'db>, tier: Tier) -> Vec<PathBuf> {
    db::depend_on_listing(db);
    let config = project.config(db);
    match tier {
        Tier::Named => {
            let given = options(db).dialects.iter().map(|path| paths::absolute(path));
            let expand = |path: PathBuf| {
                let excluded = config.excluded.clone();
                let skips = move |path: &Path, is_folder| excluded.matches(path, is_folder);
                if path.is_dir() {
                    definitions_in(&mut walker(&path), skips)
                } else {
                    Vec::from_iter((path.is_file() || !path.exists()).then_some(path))
                }
            };
            given.chain(config.paths(&config.dialects)).flat_map(expand).collect()
        }
        _ if options(db).builtin_only => Vec::new(),
        Tier::Found => {
            let _loading = db.observer().begin("the workspace's definitions");
            of_project(db, project, &mut walker(project.root(db)))
        }
        Tier::Headers => {
            headers::in_use(db, project).first().map_or(Vec::new(), |folder| tablegen_below(&folder.join("mlir")))
        }
    }
}

fn of_project(db: &dyn Db, project: Project, walker: &mut WalkBuilder) -> Vec<PathBuf> {
    let skipped = Skipped::of(db, project);
    definitions_in(walker.max_depth(project.is_lone(db).then_some(1)), move |path, is_folder| {
        skipped.holds(path, is_folder)
    })
}

/// The project's definition files, with those that ignore files leave out.
pub(super) fn even_if_ignored(db: &dyn Db, project: Project) -> Vec<PathBuf> {
    of_project(db, project, walker(project.root(db)).standard_filters(false).hidden(true))
}

fn tablegen_below(folder: &Path) -> Vec<PathBuf> {
    let entries = walker(folder).standard_filters(false).build().flatten().inspect(|_| cancel::poll());
    let paths = entries.map(ignore::DirEntry::into_path).filter(|path| Language::of(path) == Language::TableGen);
    let mut paths: Vec<PathBuf> = paths.collect();
    paths.sort();
    paths
}

/// What the walk of a project leaves out.
struct Skipped {
    excluded: Excluded,
    /// MLIR's headers, or all of the LLVM checkout that they are in.
    upstream: Option<PathBuf>,
}

impl Skipped {
    fn of(db: &dyn Db, project: Project) -> Self {
        let upstream = headers::own(db, project).first().map(|folder| {
            let checkout = folder.ancestors().nth(2).filter(|_| folder.ends_with("mlir/include"));
            checkout
                .filter(|checkout| !project.root(db).starts_with(checkout))
                .map_or(folder.join("mlir"), Path::to_owned)
        });
        Self { excluded: project.config(db).excluded.clone(), upstream }
    }

    fn holds(&self, path: &Path, is_folder: bool) -> bool {
        self.upstream.as_ref().is_some_and(|upstream| path.starts_with(upstream))
            || self.excluded.matches(path, is_folder)
    }
}

/// The files of one language, with those that so far only the editor has.
#[salsa::tracked]
pub(super) fn files<'db>(db: &'db dyn Db, project: Project<'db>, tier: Tier, language: Language) -> Vec<File> {
    let mut paths: Vec<&PathBuf> = on_disk(db, project, tier).iter().collect();
    if tier == Tier::Found && !options(db).builtin_only {
        let (root, skipped) = (project.root(db), Skipped::of(db, project));
        let is_inside =
            |path: &Path| if project.is_lone(db) { path.parent() == Some(root) } else { path.starts_with(root) };
        let is_new =
            |path: &&PathBuf| is_inside(path) && !skipped.holds(path, false) && !path.ends_with(super::CONFIG_FILE);
        let is_ignored = |path: &PathBuf| {
            let wanted = path.clone();
            let leads_there = move |entry: &ignore::DirEntry| wanted.starts_with(entry.path());
            path.exists() && !walker(root).filter_entry(leads_there).build().flatten().any(|entry| entry.path() == path)
        };
        let open = Settings::get(db).open_definitions(db).iter().filter(is_new);
        let listed = on_disk(db, project, tier);
        let is_target = |real: PathBuf| listed.iter().any(|own| own.canonicalize().is_ok_and(|own| own == real));
        let is_listed =
            |path: &PathBuf| listed.contains(path) || (path.is_symlink() && path.canonicalize().is_ok_and(is_target));
        paths.extend(open.filter(|path| !is_listed(path) && !is_ignored(path)));
        paths.sort();
        paths.dedup();
    }
    paths.into_iter().filter(|path| Language::of(path) == language).map(|path| db.file(path)).collect()
}
