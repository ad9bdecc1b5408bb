//! Which file an `include` means.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use super::outline_of;
use crate::db::{self, Db, File};
use crate::workspace::project::Project;
use crate::workspace::walk::{self, Language, Tier};
use crate::workspace::{headers, paths};

#[salsa::tracked]
fn by_file_name<'db>(db: &'db dyn Db, project: Project<'db>) -> FxHashMap<OsString, Vec<PathBuf>> {
    let mut index = FxHashMap::<_, Vec<_>>::default();
    for file in
        [Tier::Named, Tier::Found].into_iter().flat_map(|tier| walk::files(db, project, tier, Language::TableGen))
    {
        let path = file.path(db);
        index.entry(path.file_name().unwrap_or_default().to_owned()).or_default().push(path.clone());
    }
    index
}

fn resolve(db: &dyn Db, project: Project, spelled: &str, from: &Path) -> Option<PathBuf> {
    let within = |folder: &Path| Some(paths::absolute(&folder.join(spelled))).filter(|path| db::is_file(db, path));
    let among = |folders: &[PathBuf]| folders.iter().find_map(|folder| within(folder));
    let (named, beside) = (|| among(headers::include_folders(db, project)), || within(from.parent()?));
    // A checkout of LLVM lacks the files that its build generates.
    let upstream = || among(headers::own(db, project)).or_else(|| among(headers::installed(db)));
    if headers::holds(db, project, from) {
        return among(headers::in_use(db, project)).or_else(beside).or_else(named).or_else(upstream);
    }
    let inferred = || {
        let namesakes = by_file_name(db, project).get(Path::new(spelled).file_name()?)?;
        let fitting = namesakes.iter().rev().filter(|path| path.ends_with(spelled) && *path != from);
        fitting.max_by_key(|path| paths::nearness(path, from)).cloned()
    };
    let above =
        || from.ancestors().skip(2).find_map(|folder| within(folder).or_else(|| within(&folder.join("include"))));
    let sibling = || beside().filter(|path| path != from);
    named().or_else(sibling).or_else(inferred).or_else(beside).or_else(upstream).or_else(above)
}

/// The project's own name for a file that was reached through a link.
fn as_listed(db: &dyn Db, project: Project, path: &Path) -> Option<PathBuf> {
    let name = path.file_name().filter(|_| !headers::holds(db, project, path))?;
    let namesakes = by_file_name(db, project).get(name).filter(|all| all.iter().all(|own| own != path))?;
    let real = path.canonicalize().ok()?;
    namesakes.iter().find(|own| own.canonicalize().is_ok_and(|own| own == real)).cloned()
}

#[salsa::tracked]
fn spelled(db: &dyn Db, file: File) -> Vec<String> {
    outline_of(db, file).includes.clone()
}

/// The includes of a file that are found, by their spelling.
#[salsa::tracked]
pub(super) fn direct<'db>(db: &'db dyn Db, project: Project<'db>, file: File) -> Vec<(String, File)> {
    let found = |spelled: &String| {
        let path = resolve(db, project, spelled, file.path(db))?;
        Some((spelled.clone(), db.file(&as_listed(db, project, &path).unwrap_or(path))))
    };
    spelled(db, file).iter().filter_map(found).collect()
}

/// The file, and all that it includes at any depth.
#[salsa::tracked]
pub(super) fn closure<'db>(db: &'db dyn Db, project: Project<'db>, file: File) -> FxHashSet<File> {
    let (mut seen, mut pending) = (FxHashSet::from_iter([file]), vec![file]);
    while let Some(next) = pending.pop() {
        pending.extend(direct(db, project, next).iter().map(|(_, file)| *file).filter(|&file| seen.insert(file)));
    }
    seen
}
