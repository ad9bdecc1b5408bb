//! Finds the files that may define dialects.

use std::path::{Path, PathBuf};

use mlir_syntax::{Span, Text};

use crate::config::Excluded;
use crate::db::{self, Db};
use crate::fs::{self, File, FileKind, Reach, SameFiles, disk, paths};
use crate::project::Project;
use crate::{CONFIG_FILE, headers, packages};

/// IR and Python are told from definitions by this many bytes at their top.
const TELLING_BYTES: u32 = 1 << 16;

/// Folders that hold other people's packages.
const FOREIGN_FOLDERS: &[&str] = &["node_modules", "site-packages", "__pycache__", headers::PACKAGED_IN];

/// The kinds of file that define dialects. IR does so in IRDL.
pub(crate) const DEFINING_KINDS: [FileKind; 3] = [FileKind::TableGen, FileKind::Ir, FileKind::Python];

/// How a file came to be known. The earlier wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Tier {
    /// By the options or the configuration.
    Named,
    /// By the walk of the project.
    Found,
    /// It is among MLIR's headers.
    Headers,
    /// It came with an installed package.
    Packages,
}

impl Tier {
    pub(crate) const ALL: [Self; 4] = [Self::Named, Self::Found, Self::Headers, Self::Packages];
}

/// Whether the file is worth a closer look. Its text is asked for only where its name does not tell.
pub(crate) fn may_define(path: &Path, text: impl FnOnce() -> Option<Text>) -> bool {
    let signs: &[&str] = match &*fs::extension(path) {
        "td" | "irdl" => return true,
        "mlir" => &["irdl.dialect"],
        "py" => &["dialects.ext", "import ext", "from .ext ", ".Operation, name", "(Dialect, name"],
        _ => return false,
    };
    let Some(text) = text() else { return false };
    let top = text.slice(Span::new(0, text.floor_char_boundary(TELLING_BYTES)));
    signs.iter().any(|sign| memchr::memmem::find(top.as_bytes(), sign.as_bytes()).is_some())
}

/// The files of one kind, with those that so far only the editor has.
#[salsa::tracked]
pub(crate) fn files<'db>(db: &'db dyn Db, project: Project<'db>, tier: Tier, kind: FileKind) -> Vec<File> {
    let mut paths: Vec<&PathBuf> = on_disk(db, project, tier).iter().collect();
    if tier == Tier::Found && !db::options(db).builtin_only {
        paths.extend(only_in_editor(db, project));
        paths.sort();
        paths.dedup();
    }
    paths.into_iter().filter(|path| FileKind::of(path) == kind).map(|path| File::at(db, path)).collect()
}

/// Those of the project that are named or found.
pub(crate) fn own_files<'db>(db: &'db dyn Db, project: Project<'db>, kind: FileKind) -> impl Iterator<Item = File> {
    [Tier::Named, Tier::Found].into_iter().flat_map(move |tier| files(db, project, tier, kind)).copied()
}

/// The project's definition files, with those that ignore files leave out.
pub(crate) fn even_if_ignored(db: &dyn Db, project: Project) -> Vec<PathBuf> {
    in_project(db, project, Reach { enters_folders: !project.is_lone(db), heeds_ignore_files: false })
}

#[salsa::tracked]
fn on_disk<'db>(db: &'db dyn Db, project: Project<'db>, tier: Tier) -> Vec<PathBuf> {
    match tier {
        Tier::Named => named(db, project),
        _ if db::options(db).builtin_only => Vec::new(),
        Tier::Found => {
            let _loading = db.observer().begin("the workspace's definitions");
            in_project(db, project, Reach { enters_folders: !project.is_lone(db), heeds_ignore_files: true })
        }
        Tier::Headers => among_headers(db, project),
        Tier::Packages => {
            let _loading = db.observer().begin("the definitions of installed packages");
            packages::definition_files(db, project)
        }
    }
}

fn named(db: &dyn Db, project: Project) -> Vec<PathBuf> {
    let config = project.config(db);
    let in_options = db::options(db).dialects.iter().map(|path| paths::absolute(path));
    let mut found = Vec::new();
    for path in in_options.chain(config.paths(&config.dialects)) {
        if fs::is_folder(db, &path) {
            let reach = Reach { enters_folders: true, heeds_ignore_files: true };
            let skipped = Skipped { excluded: config.excluded.clone(), upstream: None };
            found.extend(definitions_below(db, &path, reach, skipped));
        } else if fs::is_file(db, &path) || !fs::exists(db, &path) {
            // One that is missing may yet be opened, but a pipe or a device would never end.
            found.push(path);
        }
    }
    found
}

fn in_project(db: &dyn Db, project: Project, reach: Reach) -> Vec<PathBuf> {
    definitions_below(db, project.root(db), reach, Skipped::of(db, project))
}

fn among_headers(db: &dyn Db, project: Project) -> Vec<PathBuf> {
    let Some(include) = headers::in_use(db, project).first() else { return Vec::new() };
    let folder = include.join("mlir");
    let all = fs::files_below(db, &folder, Reach { enters_folders: true, heeds_ignore_files: false }, |_, _| false);
    let mut paths: Vec<PathBuf> = all.filter(|path| FileKind::of(path) == FileKind::TableGen).collect();
    paths.sort();
    paths
}

/// In order, and without the links to others of them.
fn definitions_below(db: &dyn Db, folder: &Path, reach: Reach, skipped: Skipped) -> Vec<PathBuf> {
    let skips = move |path: &Path, is_folder: bool| {
        let is_foreign = is_folder && FOREIGN_FOLDERS.iter().any(|name| path.ends_with(name));
        is_foreign || skipped.holds(path, is_folder)
    };
    let defines = |path: &PathBuf| may_define(path, || disk::read_top(path, TELLING_BYTES).ok());
    let mut paths: Vec<PathBuf> = fs::files_below(db, folder, reach, skips).filter(defines).collect();

    let python_files = paths.iter().filter(|path| FileKind::of(path) == FileKind::Python);
    let packages: Vec<PathBuf> = python_files.flat_map(|path| packages_around(db, path)).collect();
    paths.extend(packages);
    paths.sort();
    paths.dedup();

    let (links, files): (Vec<PathBuf>, Vec<PathBuf>) = paths.iter().cloned().partition(|path| disk::is_link(path));
    if !links.is_empty() {
        let files = SameFiles::among(&files, |path| fs::real_path(db, path));
        paths.retain(|path| links.binary_search(path).is_err() || files.find(path).is_none());
    }
    paths
}

/// The `__init__.py` files around a Python file, which may pass on the names that it imports.
fn packages_around(db: &dyn Db, path: &Path) -> impl Iterator<Item = PathBuf> {
    path.ancestors().skip(1).map(|folder| folder.join("__init__.py")).take_while(|init| fs::exists(db, init))
}

/// The open definitions that the walk of the project would find if they were saved.
fn only_in_editor<'db>(db: &'db dyn Db, project: Project<'db>) -> Vec<&'db PathBuf> {
    let root = project.root(db);
    let skipped = Skipped::of(db, project);
    let is_in_project = |path: &Path| {
        let is_in_reach = if project.is_lone(db) { path.parent() == Some(root) } else { path.starts_with(root) };
        is_in_reach && !skipped.holds(path, false) && !path.ends_with(CONFIG_FILE)
    };

    let listed = on_disk(db, project, Tier::Found);
    let links_to_listed = |path: &Path| {
        fs::is_link(db, path) && SameFiles::among(listed, |path| fs::real_path(db, path)).find(path).is_some()
    };
    let is_new = |path: &PathBuf| !listed.contains(path) && !links_to_listed(path) && !fs::is_ignored(db, root, path);

    db::open_definitions(db).iter().filter(|path| is_in_project(path) && is_new(path)).collect()
}

/// What a walk leaves out.
struct Skipped {
    excluded: Excluded,
    /// MLIR's headers, or all of the LLVM checkout that they are in.
    upstream: Option<PathBuf>,
}

impl Skipped {
    fn of(db: &dyn Db, project: Project) -> Self {
        let upstream = headers::own(db, project).first().map(|include| match include.ancestors().nth(2) {
            Some(checkout) if include.ends_with("mlir/include") && !project.root(db).starts_with(checkout) => {
                checkout.to_owned()
            }
            _ => include.join("mlir"),
        });
        Self { excluded: project.config(db).excluded.clone(), upstream }
    }

    fn holds(&self, path: &Path, is_folder: bool) -> bool {
        let is_upstream = self.upstream.as_ref().is_some_and(|upstream| path.starts_with(upstream));
        is_upstream || self.excluded.matches(path, is_folder)
    }
}
