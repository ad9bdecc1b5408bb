//! Dialects from `.td` files. Only the files that add to a wanted dialect are evaluated.

mod faults;
mod includes;
mod outline;
mod roots;

use std::sync::Arc;

pub(super) use faults::{file_faults, missing_include, root_faults};
use mlir_core::{Name, intern};
use mlir_import::ods::Ods;
use mlir_tablegen::{Includes, Records, SourceFile};
pub(super) use roots::roots_of;

use self::outline::{Outline, Word};
use super::headers;
use super::project::Project;
use super::walk::{self, Language, Tier};
use crate::db::{Db, File, Shared};

/// A `def` of a dialect.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Declaration {
    pub name: Name,
    pub file: File,
    record: Word,
}

/// Most files are never evaluated, so their text is not kept.
fn at_a_glance<T>(db: &dyn Db, file: File, read: impl FnOnce(&str) -> T) -> T {
    let text = file.glance(db).unwrap_or_default();
    read(&text.slice(text.span()))
}

#[salsa::tracked]
fn outline_of(db: &dyn Db, file: File) -> Outline {
    at_a_glance(db, file, Outline::of)
}

#[salsa::tracked(returns(copy))]
pub(super) fn is_test(db: &dyn Db, file: File) -> bool {
    at_a_glance(db, file, outline::is_test)
}

#[salsa::tracked]
fn source(db: &dyn Db, file: File) -> Shared<SourceFile> {
    let text = file.text(db);
    Shared(SourceFile::parse(file.path(db), &*text.slice(text.span())))
}

struct Sources<'db> {
    db: &'db dyn Db,
    project: Project<'db>,
}

impl Includes for Sources<'_> {
    fn resolve(&self, spelled: &str, from: &SourceFile) -> Option<Arc<SourceFile>> {
        let Self { db, project } = *self;
        let found = includes::direct(db, project, db.file(from.path())).iter().find(|(own, _)| own == spelled)?;
        Some(source(db, found.1).0.clone())
    }

    fn check_cancelled(&self) {
        mlir_core::cancel::poll();
    }
}

#[salsa::tracked]
fn records<'db>(db: &'db dyn Db, project: Project<'db>, root: File) -> Shared<Records> {
    Shared(Arc::new(mlir_tablegen::evaluate(&source(db, root).0, &Sources { db, project })))
}

/// The `.td` files of a tier. A file that is named brings along what it includes.
#[salsa::tracked]
fn files<'db>(db: &'db dyn Db, project: Project<'db>, tier: Tier) -> Vec<File> {
    let listed = walk::files(db, project, tier, Language::TableGen).iter().copied();
    match tier {
        Tier::Named => {
            let mut all: Vec<File> = listed.flat_map(|file| includes::closure(db, project, file)).copied().collect();
            all.sort_by_key(|file| file.path(db));
            all.dedup();
            all
        }
        Tier::Found => listed.filter(|&file| !is_test(db, file)).collect(),
        Tier::Headers => listed.collect(),
    }
}

#[salsa::tracked]
pub(super) fn declared_in<'db>(db: &'db dyn Db, project: Project<'db>, file: File) -> Vec<Declaration> {
    if !at_a_glance(db, file, outline::may_declare_dialect) {
        return Vec::new();
    }
    let plain =
        outline_of(db, file).dialects.iter().map(|&(record, name)| Some(Declaration { name: name?, file, record }));
    plain.collect::<Option<_>>().unwrap_or_else(|| {
        let dialects = records(db, project, roots::context(db, project, file)).defs_of("Dialect");
        let own = dialects.filter(|record| record.location().file.path() == file.path(db));
        let declaration = |record: mlir_tablegen::Record| {
            Some(Declaration { name: intern(record.get("name").as_str()?), file, record: outline::word(record.name()) })
        };
        own.filter_map(declaration).collect()
    })
}

#[salsa::tracked]
pub(super) fn declarations<'db>(db: &'db dyn Db, project: Project<'db>, tier: Tier) -> Vec<Declaration> {
    let all = files(db, project, tier).iter().flat_map(|&file| declared_in(db, project, file)).copied();
    // To include one of MLIR's dialects is not to name it.
    let is_meant = |declaration: &Declaration| {
        let named = walk::files(db, project, Tier::Named, Language::TableGen);
        !headers::holds(db, project, declaration.file.path(db))
            || roots::contributors(db, *declaration, files(db, project, tier)).iter().any(|file| named.contains(file))
    };
    all.filter(|declaration| tier != Tier::Named || is_meant(declaration)).collect()
}

/// The records of all the roots that add to the dialect.
#[salsa::tracked]
pub(super) fn ods<'db>(db: &'db dyn Db, project: Project<'db>, declaration: Declaration) -> Shared<Ods> {
    let roots = roots_of(db, project, declaration);
    roots::evaluate_together(db, project, roots);
    let all = roots.iter().map(|&root| records(db, project, root).0.clone()).collect();
    Shared(Arc::new(Ods::new(all).with_formats(super::catalog::formats(db, project).clone())))
}

/// The dialects that the file may add to.
pub(super) fn dialects_of(db: &dyn Db, project: Project, file: File) -> Vec<Declaration> {
    let visible = includes::closure(db, project, roots::context(db, project, file));
    let declared = visible.iter().flat_map(|&other| declared_in(db, project, other)).copied();
    let visible: Vec<File> = visible.iter().copied().collect();
    declared.filter(|&declaration| roots::contributors(db, declaration, &visible).contains(&file)).collect()
}
