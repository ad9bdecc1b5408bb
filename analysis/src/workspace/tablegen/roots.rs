//! Chooses the fewest and smallest files whose evaluation gives all of a dialect.

use std::cmp::Reverse;
use std::panic::AssertUnwindSafe;
use std::sync::atomic::{AtomicUsize, Ordering};

use mlir_core::cancel;
use mlir_core::def::Dialects;
use mlir_dialects::Builtins;
use rustc_hash::{FxHashMap, FxHashSet};

use super::includes::{self, closure};
use super::{Declaration, files, outline_of, records};
use crate::db::{Database, Db, File};
use crate::workspace::project::Project;
use crate::workspace::walk::Tier;
use crate::workspace::{headers, paths};

/// How many of the files that include a fragment are tried as its context.
const MOST_CONTEXTS: usize = 2;

/// The files with a record that names the dialect, or names a class that does.
pub(super) fn contributors(db: &dyn Db, declaration: Declaration, files: &[File]) -> Vec<File> {
    let mut pending = vec![declaration.record];
    let mut words = FxHashSet::from_iter([declaration.record]);
    let mut users = FxHashMap::<_, Vec<_>>::default();
    for (name, mentions) in files.iter().flat_map(|&file| &outline_of(db, file).templates) {
        mentions.iter().for_each(|&word| users.entry(word).or_default().push(*name));
    }
    while let Some(word) = pending.pop() {
        pending.extend(users.remove(&word).into_iter().flatten().filter(|&name| words.insert(name)));
    }
    files
        .iter()
        .copied()
        .filter(|&file| outline_of(db, file).mentions.iter().any(|word| words.contains(word)))
        .collect()
}

/// The files that may add to a dialect, or include a file. A built-in dialect is no reason to walk the project.
fn neighbours(db: &dyn Db, project: Project, file: File, walks: bool) -> Vec<File> {
    let is_upstream = headers::holds(db, project, file.path(db));
    let tiers = [(Tier::Named, true), (Tier::Found, walks), (Tier::Headers, is_upstream)];
    let all = tiers.into_iter().filter(|(_, is_wanted)| *is_wanted).flat_map(|(tier, _)| files(db, project, tier));
    let mut seen = FxHashSet::default();
    all.copied().chain([file]).filter(|&file| seen.insert(file)).collect()
}

/// The files that may have ops, types or attributes of the dialect.
#[salsa::tracked]
fn members<'db>(db: &'db dyn Db, project: Project<'db>, declaration: Declaration) -> Vec<File> {
    let is_found = !headers::holds(db, project, declaration.file.path(db));
    let walks = is_found || !Builtins.names().contains(&declaration.name);
    contributors(db, declaration, &neighbours(db, project, declaration.file, walks))
}

/// The members that no other includes.
#[salsa::tracked]
fn outermost_members<'db>(db: &'db dyn Db, project: Project<'db>, declaration: Declaration) -> Vec<File> {
    let (mut members, mut covered) = (members(db, project, declaration).clone(), FxHashSet::<File>::default());
    members.sort_by_cached_key(|&file| Reverse(closure(db, project, file).len()));
    members.retain(|&file| {
        let is_new = !covered.contains(&file);
        covered.extend(closure(db, project, file).iter().filter(|_| is_new));
        is_new
    });
    members
}

#[salsa::tracked]
pub(in crate::workspace) fn roots_of<'db>(
    db: &'db dyn Db,
    project: Project<'db>,
    declaration: Declaration,
) -> Vec<File> {
    let members = outermost_members(db, project, declaration);
    evaluate_together(db, project, members);
    let mut roots: Vec<File> = members.iter().map(|&file| context(db, project, file)).collect();
    // The others belong to a rival, whose record has the same name.
    roots.retain(|&root| closure(db, project, root).contains(&declaration.file));
    roots.sort_by_key(|root| root.path(db));
    roots.dedup();
    roots
}

/// The files that mention the dialect's record and include no dialect of that record, as when an include is not found.
pub(super) fn strays<'db>(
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
    let errors =
        |&root: &File| records(db, project, root).diagnostics().iter().filter(|found| found.is_error()).count();
    if errors(&file) == 0 {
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
    let help = |fork: Database| _ = salsa::Cancelled::catch(AssertUnwindSafe(|| cancel::run(&signals, || work(&fork))));
    std::thread::scope(|scope| {
        for _ in 1..roots.len().min(std::thread::available_parallelism().map_or(1, usize::from)) {
            let fork = db.fork();
            _ = std::thread::Builder::new().spawn_scoped(scope, move || help(fork));
        }
        work(db);
    });
    // Whichever thread evaluated them, this query depends on them.
    roots.iter().for_each(|&root| _ = records(db, project, root));
}
