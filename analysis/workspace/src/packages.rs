//! Finds the definitions that come with installed software: Python packages, and LLVM's front ends.
//!
//! No Python is run, and no environment is walked: each package has a list of its files. Those lists are read only once
//! a dialect or an include is found nowhere else.

use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};

use rustc_hash::FxHashSet;

use crate::db::{self, Db};
use crate::fs::{self, FileKind, Reach, disk, paths};
use crate::headers;
use crate::project::Project;

/// What people call the environment that they keep in a workspace.
pub(crate) const ENVIRONMENT_NAMES: [&str; 2] = [".venv", "venv"];

/// The second is Debian's.
const PACKAGE_FOLDERS: [&str; 2] = ["site-packages", "dist-packages"];

/// Where front ends put their dialects, in an include folder of LLVM.
const FRONT_ENDS: [&str; 2] = ["flang", "clang/CIR"];

/// Whether the file came with installed software, and so is not the user's to mend.
pub(crate) fn holds(db: &dyn Db, project: Project, path: &Path) -> bool {
    is_in_python_package(db, project, path) || front_ends(db, project).iter().any(|folder| path.starts_with(folder))
}

pub(crate) fn is_in_python_package(db: &dyn Db, project: Project, path: &Path) -> bool {
    let is_package_folder = |folder: &Path| PACKAGE_FOLDERS.iter().any(|name| folder.ends_with(name));
    // A project that lies within a package is what the user is working on.
    let mut not_shared_with_root = path.ancestors().take_while(|folder| !project.root(db).starts_with(folder));
    not_shared_with_root.any(is_package_folder)
}

/// All the folders that installed definitions are looked for in.
pub(crate) fn folders<'db>(db: &'db dyn Db, project: Project<'db>) -> impl Iterator<Item = &'db PathBuf> {
    package_folders(db, project).iter().chain(front_ends(db, project))
}

/// In order.
pub(crate) fn definition_files(db: &dyn Db, project: Project) -> Vec<PathBuf> {
    let mut all = Vec::new();
    // As in Python, a package hides those of its name in later folders.
    let mut hidden = FxHashSet::<OsString>::default();
    for folder in package_folders(db, project) {
        let package_of = |file: &Path| file.iter().next().unwrap_or_default().to_owned();
        let mut files = listed_files(db, folder, |name| name.ends_with(".td") || name.ends_with(".irdl"));
        files.retain(|file| !hidden.contains(&package_of(file)));
        hidden.extend(files.iter().map(|file| package_of(file)));
        all.extend(files.iter().map(|file| paths::absolute(&folder.join(file))).filter(|path| fs::is_file(db, path)));
    }
    for folder in front_ends(db, project) {
        let reach = Reach { enters_folders: true, heeds_ignore_files: false };
        let files = fs::files_below(db, folder, reach, |_, _| false);
        all.extend(files.filter(|path| FileKind::of(path) == FileKind::TableGen));
    }
    all.sort();
    all.dedup();
    all
}

/// Those that `mlir-tblgen` has written Python for, as `_hal_ops_gen.py`. IREE's wheel tells no more of its dialects.
#[salsa::tracked]
pub(crate) fn dialects_with_bindings<'db>(db: &'db dyn Db, project: Project<'db>) -> FxHashSet<String> {
    const ENDING: &str = "_ops_gen.py";
    let dialect_of =
        |file: PathBuf| Some(file.file_name()?.to_str()?.strip_prefix('_')?.strip_suffix(ENDING)?.to_owned());
    let folders = package_folders(db, project).iter();
    folders.flat_map(|folder| listed_files(db, folder, |name| name.ends_with(ENDING))).filter_map(dialect_of).collect()
}

/// The wanted files of all the packages in a folder, relative to it.
fn listed_files(db: &dyn Db, folder: &Path, is_wanted: fn(&str) -> bool) -> Vec<PathBuf> {
    let installed = fs::entries(db, folder, "").into_iter().filter(|entry| fs::extension(entry) == "dist-info");
    let lists = installed.map(|entry| entry.join("RECORD")).filter(|list| fs::is_file(db, list));
    let mut files = Vec::new();
    for list in lists {
        // Its folder is named for the package's version, so the list changes only when the entries do.
        let Ok(list) = disk::read_text(&list) else { continue };
        let list = list.slice(list.span());
        let names = list.lines().filter_map(|line| line.split(',').next());
        files.extend(names.filter(|name| is_wanted(name)).map(PathBuf::from));
    }
    files.retain(|file| file.components().all(|part| matches!(part, Component::Normal(_))));
    files
}

/// Those of the workspace's environments, and then those of the active one.
#[salsa::tracked]
fn package_folders<'db>(db: &'db dyn Db, project: Project<'db>) -> Vec<PathBuf> {
    if db::options(db).builtin_only {
        return Vec::new();
    }
    let mut environments = workspace_environments(db, project);
    environments.extend(active_environment(db));
    environments.extend(our_own_environment(db));

    let mut folders = Vec::new();
    for folder in environments.iter().flat_map(|environment| package_folders_of(db, &paths::absolute(environment))) {
        if fs::is_folder(db, &folder) && !folders.contains(&folder) {
            folders.push(folder);
        }
    }
    folders
}

/// Those with a usual name in the root or above it, and any other in the root.
fn workspace_environments(db: &dyn Db, project: Project) -> Vec<PathBuf> {
    let root = project.root(db);
    let usual_in = |folder: &Path| ENVIRONMENT_NAMES.map(|name| folder.join(name));
    let mut candidates = Vec::from(usual_in(root));
    if !project.is_lone(db) {
        candidates.extend(fs::entries(db, root, ""));
    }
    candidates.extend(root.ancestors().skip(1).flat_map(usual_in));
    candidates.retain(|folder| is_environment(db, folder));
    candidates
}

fn is_environment(db: &dyn Db, folder: &Path) -> bool {
    fs::exists(db, &folder.join("pyvenv.cfg")) || fs::exists(db, &folder.join("conda-meta"))
}

/// The prefixes whose packages `python3` would see.
fn active_environment(db: &dyn Db) -> Vec<PathBuf> {
    if let Some(activated) = ["VIRTUAL_ENV", "CONDA_PREFIX"].into_iter().find_map(disk::path_in_variable) {
        return vec![activated];
    }
    let Some(prefix) = prefix_of_python_on_path(db) else { return Vec::new() };
    if is_environment(db, &prefix) {
        return vec![prefix];
    }
    // Outside an environment, pip installs for the user, or beside what the system has.
    let of_user = disk::path_in_variable("HOME").map(|home| home.join(".local"));
    of_user.into_iter().chain([prefix.join("local"), prefix]).collect()
}

fn prefix_of_python_on_path(db: &dyn Db) -> Option<PathBuf> {
    let has_python = |folder: &PathBuf| ["python3", "python.exe"].iter().any(|name| fs::exists(db, &folder.join(name)));
    let search_path = disk::path_in_variable("PATH")?;
    let mut folder = std::env::split_paths(&search_path).filter(|folder| folder.is_absolute()).find(has_python)?;
    if folder.ends_with("bin") || folder.ends_with("Scripts") {
        folder.pop();
    }
    Some(folder)
}

/// The one that pip installed this program in, which an editor need not have activated.
fn our_own_environment(db: &dyn Db) -> Option<PathBuf> {
    disk::program_folder()?.parent().filter(|prefix| is_environment(db, prefix)).map(Path::to_owned)
}

/// Where an environment may keep its packages: in a folder for each version of Python, or on Windows in `Lib`.
pub(crate) fn package_folders_of(db: &dyn Db, environment: &Path) -> Vec<PathBuf> {
    let mut libraries = fs::entries(db, &environment.join("lib"), "python");
    libraries.push(environment.join("Lib"));
    libraries.iter().flat_map(|library| PACKAGE_FOLDERS.map(|name| library.join(name))).collect()
}

/// The headers of each front end: beside those of MLIR that are in use, or else of the newest LLVM that has them.
#[salsa::tracked]
fn front_ends<'db>(db: &'db dyn Db, project: Project<'db>) -> Vec<PathBuf> {
    if db::options(db).builtin_only {
        return Vec::new();
    }
    let includes = || headers::in_use(db, project).iter().chain(headers::installed_includes(db));
    let find = |name| includes().map(|include| include.join(name)).find(|folder| fs::is_folder(db, folder));
    FRONT_ENDS.into_iter().filter_map(find).collect()
}
