//! Which file an `include` means.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use super::outline_of;
use crate::db::Db;
use crate::discovery::{self, Tier};
use crate::fs::{self, File, FileKind, SameFiles, paths};
use crate::project::Project;
use crate::{declarations, headers, packages};

/// The file, and all that it includes at any depth.
#[salsa::tracked]
pub(super) fn closure<'db>(db: &'db dyn Db, project: Project<'db>, file: File) -> FxHashSet<File> {
    let mut seen = FxHashSet::from_iter([file]);
    let mut pending = vec![file];
    while let Some(next) = pending.pop() {
        for &(_, included) in direct(db, project, next) {
            if seen.insert(included) {
                pending.push(included);
            }
        }
    }
    seen
}

/// The includes of a file that are found, by their spelling.
#[salsa::tracked]
pub(super) fn direct<'db>(db: &'db dyn Db, project: Project<'db>, file: File) -> Vec<(String, File)> {
    let found = |spelled: &String| {
        let path = resolve(db, project, spelled, file.path(db))?;
        Some((spelled.clone(), File::at(db, as_listed(db, project, &path).unwrap_or(&path))))
    };
    spelled(db, file).iter().filter_map(found).collect()
}

/// A query of its own, so that most edits of a file leave its includes resolved.
#[salsa::tracked]
fn spelled(db: &dyn Db, file: File) -> Vec<String> {
    outline_of(db, file).includes.clone()
}

/// With no build to say which folders are searched, each likely place is tried in turn.
fn resolve(db: &dyn Db, project: Project, spelled: &str, from: &Path) -> Option<PathBuf> {
    if declarations::holds(from) {
        return Some(from.with_file_name(spelled));
    }
    let within = |folder: &Path| Some(paths::absolute(&folder.join(spelled))).filter(|path| fs::is_file(db, path));
    let among = |folders: &[PathBuf]| folders.iter().find_map(|folder| within(folder));
    let in_named_folder = || among(headers::include_folders(db, project));
    let beside = || within(from.parent()?);
    // A checkout of LLVM lacks the files that its build generates.
    let upstream = || among(headers::own(db, project)).or_else(|| among(headers::installed(db)));
    if headers::holds(db, project, from) {
        return among(headers::in_use(db, project)).or_else(beside).or_else(in_named_folder).or_else(upstream);
    }

    let sibling = || beside().filter(|path| path != from);
    let nearest_with_that_ending = || {
        let namesakes = by_file_name(db, project).get(Path::new(spelled).file_name()?)?;
        let fitting = namesakes.iter().rev().filter(|path| path.ends_with(spelled) && *path != from);
        fitting.max_by_key(|path| paths::nearness(path, from)).cloned()
    };
    let in_package = || {
        let installed = discovery::files(db, project, Tier::Packages, FileKind::TableGen).iter().rev();
        let fitting = installed.map(|file| file.path(db)).filter(|path| path.ends_with(spelled) && *path != from);
        fitting.max_by_key(|path| paths::nearness(path, from)).cloned()
    };
    let above =
        || from.ancestors().skip(2).find_map(|folder| within(folder).or_else(|| within(&folder.join("include"))));
    let built_in = || declared(db, project, spelled);
    if packages::holds(db, project, from) {
        return in_named_folder()
            .or_else(sibling)
            .or_else(upstream)
            .or_else(above)
            .or_else(built_in)
            .or_else(in_package);
    }
    in_named_folder()
        .or_else(sibling)
        .or_else(nearest_with_that_ending)
        .or_else(beside)
        .or_else(upstream)
        .or_else(above)
        .or_else(built_in)
        .or_else(in_package)
}

/// Ours do not mix with real headers, since both define the same classes.
fn declared(db: &dyn Db, project: Project, spelled: &str) -> Option<PathBuf> {
    if headers::in_use(db, project).is_empty() { declarations::answering_for(spelled) } else { None }
}

/// The project's own name for a file that was reached through a link.
fn as_listed<'db>(db: &'db dyn Db, project: Project<'db>, path: &Path) -> Option<&'db Path> {
    if headers::holds(db, project, path) {
        return None;
    }
    let namesakes = by_file_name(db, project).get(path.file_name()?)?;
    if namesakes.iter().any(|listed| listed == path) {
        return None;
    }
    SameFiles::among(namesakes, |path| fs::real_path(db, path)).find(path)
}

#[salsa::tracked]
fn by_file_name<'db>(db: &'db dyn Db, project: Project<'db>) -> FxHashMap<OsString, Vec<PathBuf>> {
    let mut index = FxHashMap::<_, Vec<_>>::default();
    for file in discovery::own_files(db, project, FileKind::TableGen) {
        let path = file.path(db);
        index.entry(path.file_name().unwrap_or_default().to_owned()).or_default().push(path.clone());
    }
    index
}
