//! Chooses the fewest and smallest files whose evaluation gives all of a dialect.
//!
//! A build would say which files to evaluate. With none, the *members* of a dialect are the files whose outlines mention
//! its record. Those that no other member includes are its *roots*, unless one is a fragment that evaluates only within
//! a file that includes it, its *context*.

use std::cmp::Reverse;
use std::panic::AssertUnwindSafe;
use std::sync::atomic::{AtomicUsize, Ordering};

use mlir_core::cancel;
use mlir_core::def::Dialects;
use mlir_dialects::Builtins;
use rustc_hash::{FxHashMap, FxHashSet};

use super::includes::{self, closure};
use super::{Declaration, files, outline_of, records};
use crate::db::{Database, Db};
use crate::discovery::Tier;
use crate::fs::{File, paths};
use crate::project::Project;
use crate::{headers, packages};

/// How many of the files that include a fragment are tried as its context.
const MOST_CONTEXTS: usize = 2;

/// The files with a record that names the dialect, or names a class that does.
pub(super) fn contributors(db: &dyn Db, declaration: Declaration, files: &[File]) -> Vec<File> {
    let mut templates_using = FxHashMap::<_, Vec<_>>::default();
    for (template, words) in files.iter().flat_map(|&file| &outline_of(db, file).templates) {
        for &word in words {
            templates_using.entry(word).or_default().push(*template);
        }
    }

    let mut leading_to_dialect = FxHashSet::from_iter([declaration.record]);
    let mut pending = vec![declaration.record];
    while let Some(word) = pending.pop() {
        for template in templates_using.remove(&word).unwrap_or_default() {
            if leading_to_dialect.insert(template) {
                pending.push(template);
            }
        }
    }

    let contributes = |file: &File| outline_of(db, *file).mentions.iter().any(|word| leading_to_dialect.contains(word));
    files.iter().copied().filter(contributes).collect()
}

/// The files that may add to a dialect in this file, or include this file. `with_found` costs a walk of the project.
fn neighbours(db: &dyn Db, project: Project, file: File, with_found: bool) -> Vec<File> {
    let mut all = files(db, project, Tier::Named).clone();
    if with_found {
        all.extend(files(db, project, Tier::Found));
    }
    if headers::holds(db, project, file.path(db)) {
        all.extend(files(db, project, Tier::Headers));
    }
    if packages::holds(db, project, file.path(db)) {
        all.extend(files(db, project, Tier::Packages));
    }
    all.push(file);
    let mut seen = FxHashSet::default();
    all.retain(|&file| seen.insert(file));
    all
}

/// The files that may have ops, types or attributes of the dialect.
#[salsa::tracked]
fn members<'db>(db: &'db dyn Db, project: Project<'db>, declaration: Declaration) -> Vec<File> {
    // A built-in dialect is no reason to walk the project.
    let is_builtin =
        headers::holds(db, project, declaration.file.path(db)) && Builtins.names().contains(&declaration.name);
    contributors(db, declaration, &neighbours(db, project, declaration.file, !is_builtin))
}

/// The members that no other includes.
#[salsa::tracked]
fn outermost_members<'db>(db: &'db dyn Db, project: Project<'db>, declaration: Declaration) -> Vec<File> {
    let mut members = members(db, project, declaration).clone();
    members.sort_by_cached_key(|&file| Reverse(closure(db, project, file).len()));
    let mut outermost = Vec::new();
    let mut included = FxHashSet::<File>::default();
    for member in members {
        if !included.contains(&member) {
            included.extend(closure(db, project, member));
            outermost.push(member);
        }
    }
    outermost
}

#[salsa::tracked]
pub(crate) fn roots_of<'db>(db: &'db dyn Db, project: Project<'db>, declaration: Declaration) -> Vec<File> {
    let members = outermost_members(db, project, declaration);
    evaluate_together(db, project, members);
    let mut roots: Vec<File> = members.iter().map(|&file| context(db, project, file)).collect();
    // The others belong to another dialect, whose record has the same name.
    roots.retain(|&root| closure(db, project, root).contains(&declaration.file));
    roots.sort_by_key(|root| root.path(db));
    roots.dedup();
    roots
}

/// The files that mention the dialect's record and include no dialect of that record, as when an include is not found.
pub(super) fn cut_off_roots<'db>(
    db: &'db dyn Db,
    project: Project<'db>,
    declaration: Declaration,
) -> impl Iterator<Item = File> {
    let declares =
        move |&file: &File| outline_of(db, file).dialects.iter().any(|(record, _)| *record == declaration.record);
    let contexts = outermost_members(db, project, declaration).iter().map(move |&file| context(db, project, file));
    contexts.filter(move |&root| !closure(db, project, root).iter().any(declares))
}

/// The file to evaluate for this one's records: itself, unless it is a fragment that relies on what includes it.
#[salsa::tracked(returns(copy))]
pub(super) fn context<'db>(db: &'db dyn Db, project: Project<'db>, file: File) -> File {
    // Those in the file itself come first, since what includes it may lack an include of its own.
    let errors = |&root: &File| {
        let all = records(db, project, root).diagnostics().iter().filter(|found| found.is_error());
        let in_file = all.clone().filter(|found| found.location.file.path() == file.path(db));
        (in_file.count(), all.count())
    };
    if errors(&file) == (0, 0) {
        return file;
    }
    [file].into_iter().chain(includers(db, project, file).iter().copied()).min_by_key(errors).unwrap_or(file)
}

/// The nearest files that include this one and that nothing includes.
#[salsa::tracked]
fn includers<'db>(db: &'db dyn Db, project: Project<'db>, file: File) -> Vec<File> {
    let mut all = neighbours(db, project, file, !headers::holds(db, project, file.path(db)));
    let included: FxHashSet<File> =
        all.iter().flat_map(|&other| includes::direct(db, project, other)).map(|(_, file)| *file).collect();
    all.retain(|&other| other != file && !included.contains(&other) && closure(db, project, other).contains(&file));
    all.sort_by_key(|&other| {
        (Reverse(paths::nearness(other.path(db), file.path(db))), closure(db, project, other).len())
    });
    all.truncate(MOST_CONTEXTS);
    all
}

/// Has other threads evaluate some of the roots meanwhile. They are not rayon's, since a worker that waits takes on
/// other jobs, and those must not begin inside this query.
pub(super) fn evaluate_together<'db>(db: &'db dyn Db, project: Project<'db>, roots: &[File]) {
    let next = AtomicUsize::new(0);
    let work = |db: &dyn Db| {
        while let Some(&root) = roots.get(next.fetch_add(1, Ordering::Relaxed)) {
            records(db, project, root);
        }
    };
    let signals = cancel::heeded();
    // If a helper is cancelled, so is this thread, which then finds that out for itself.
    let help = |fork: Database| _ = salsa::Cancelled::catch(AssertUnwindSafe(|| cancel::run(&signals, || work(&fork))));
    std::thread::scope(|scope| {
        for _ in 1..roots.len().min(std::thread::available_parallelism().map_or(1, usize::from)) {
            let fork = db.fork();
            _ = std::thread::Builder::new().spawn_scoped(scope, move || help(fork));
        }
        work(db);
    });
    // Whichever thread evaluated them, this query depends on them.
    for &root in roots {
        records(db, project, root);
    }
}
