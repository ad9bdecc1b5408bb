//! Dialects from `.td` files. Only the files that add to a wanted dialect are evaluated.

mod faults;
mod includes;
mod outline;
mod roots;

use std::sync::Arc;

pub(crate) use faults::{file_faults, missing_include, root_faults};
use mlir_core::{Name, intern};
use mlir_import::ods::Ods;
use mlir_tablegen::{Includes, Records, SourceFile};
pub(crate) use roots::roots_of;

use self::outline::{Outline, Word};
use crate::db::{Db, Shared};
use crate::discovery::{self, Tier};
use crate::fs::{File, FileKind};
use crate::project::Project;
use crate::{catalog, headers, run_lines};

/// A `def` of a dialect.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Declaration {
    pub name: Name,
    pub file: File,
    record: Word,
}

/// Most files are never evaluated, so they are only glanced at, and their text is not kept.
#[salsa::tracked]
fn outline_of(db: &dyn Db, file: File) -> Outline {
    file.glance_with(db, Outline::of)
}

/// Tests declare dialects that no IR uses, and have errors on purpose.
#[salsa::tracked(returns(copy))]
pub(crate) fn is_test(db: &dyn Db, file: File) -> bool {
    file.glance_with(db, run_lines::is_lit_test)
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
        let includes = includes::direct(db, project, File::at(db, from.path()));
        let &(_, file) = includes.iter().find(|(own, _)| own == spelled)?;
        Some(source(db, file).0.clone())
    }

    fn is_stand_in(&self, file: &SourceFile) -> bool {
        crate::declarations::holds(file.path())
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
    let listed = discovery::files(db, project, tier, FileKind::TableGen).iter().copied();
    match tier {
        Tier::Named => {
            let mut all: Vec<File> = listed.flat_map(|file| includes::closure(db, project, file)).copied().collect();
            all.sort_by_key(|file| file.path(db));
            all.dedup();
            all
        }
        Tier::Found | Tier::Packages => listed.filter(|&file| !is_test(db, file)).collect(),
        Tier::Headers => listed.collect(),
    }
}

#[salsa::tracked]
pub(crate) fn declared_in<'db>(db: &'db dyn Db, project: Project<'db>, file: File) -> Vec<Declaration> {
    if !file.glance_with(db, outline::may_declare_dialect) {
        return Vec::new();
    }
    let outlined = outline_of(db, file).dialects.iter();
    let stated: Option<Vec<_>> =
        outlined.map(|&(record, name)| Some(Declaration { name: name?, file, record })).collect();
    stated.unwrap_or_else(|| evaluated_declarations(db, project, file))
}

/// For a file whose outline does not show the name of each dialect.
fn evaluated_declarations(db: &dyn Db, project: Project, file: File) -> Vec<Declaration> {
    let declaration = |record: mlir_tablegen::Record| {
        Some(Declaration { name: intern(record.get("name").as_str()?), file, record: outline::word(record.name()) })
    };
    let dialects = records(db, project, roots::context(db, project, file)).defs_of("Dialect");
    dialects.filter(|record| record.location().file.path() == file.path(db)).filter_map(declaration).collect()
}

#[salsa::tracked]
pub(crate) fn declarations<'db>(db: &'db dyn Db, project: Project<'db>, tier: Tier) -> Vec<Declaration> {
    let files = files(db, project, tier);
    let mut all: Vec<Declaration> = files.iter().flat_map(|&file| declared_in(db, project, file)).copied().collect();
    if tier == Tier::Named {
        // To include one of MLIR's dialects is not to name it.
        let named = discovery::files(db, project, Tier::Named, FileKind::TableGen);
        all.retain(|&declaration| {
            !headers::holds(db, project, declaration.file.path(db))
                || roots::contributors(db, declaration, files).iter().any(|file| named.contains(file))
        });
    }
    all
}

/// The records of all the roots that add to the dialect.
#[salsa::tracked]
pub(crate) fn ods<'db>(db: &'db dyn Db, project: Project<'db>, declaration: Declaration) -> Shared<Ods> {
    let roots = roots_of(db, project, declaration);
    roots::evaluate_together(db, project, roots);
    let all = roots.iter().map(|&root| records(db, project, root).0.clone()).collect();
    Shared(Arc::new(Ods::new(all).with_formats(catalog::formats(db, project).clone())))
}

/// The dialects that the file may add to.
pub(crate) fn dialects_of(db: &dyn Db, project: Project, file: File) -> Vec<Declaration> {
    let visible = includes::closure(db, project, roots::context(db, project, file));
    let declared = visible.iter().flat_map(|&other| declared_in(db, project, other)).copied();
    let visible: Vec<File> = visible.iter().copied().collect();
    declared.filter(|&declaration| roots::contributors(db, declaration, &visible).contains(&file)).collect()
}
