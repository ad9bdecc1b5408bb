//! Dialects from Python files, which are parsed and never run.

use std::path::Path;
use std::sync::Arc;

use mlir_core::Name;
use mlir_core::def::Dialect;
use mlir_import::Remark;
use mlir_import::python::Source;
use rustc_hash::FxHashSet;

use super::project::Project;
use super::walk::{self, Language, Tier};
use crate::db::{Db, File, Shared};

#[derive(PartialEq)]
struct Reading {
    dialects: Vec<Shared<Dialect>>,
    remarks: Vec<Remark>,
}

/// The words on its `import` lines.
#[salsa::tracked]
fn imported(db: &dyn Db, file: File) -> FxHashSet<String> {
    let text = file.text(db);
    let text = text.slice(text.span());
    let lines =
        text.lines().map(str::trim_start).filter(|line| line.starts_with("import ") || line.starts_with("from "));
    lines.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_')).map(str::to_owned).collect()
}

/// The files that are read with this one, since they import each other.
#[salsa::tracked]
pub(super) fn group<'db>(db: &'db dyn Db, project: Project<'db>, file: File) -> Vec<File> {
    let imports = |from: File, other: File| {
        other.path(db).file_stem().and_then(|stem| stem.to_str()).is_some_and(|stem| imported(db, from).contains(stem))
    };
    let all =
        || [Tier::Named, Tier::Found].into_iter().flat_map(|tier| walk::files(db, project, tier, Language::Python));
    let (mut group, mut next) = (vec![file], 0);
    while let Some(&member) = group.get(next) {
        for &other in all() {
            if !group.contains(&other) && (imports(member, other) || imports(other, member)) {
                group.push(other);
            }
        }
        next += 1;
    }
    group
}

#[salsa::tracked]
fn read<'db>(db: &'db dyn Db, project: Project<'db>, file: File) -> Reading {
    let files = group(db, project, file).iter().map(|file| (file.path(db).to_string_lossy(), file.text(db)));
    let files: Vec<_> = files.map(|(path, text)| (path, text.slice(text.span()).into_owned())).collect();
    let sources: Vec<Source> = files.iter().map(|(path, text)| Source { path, text }).collect();
    let mut reading = mlir_import::python::read(&sources);
    let is_here = |path: &str| Path::new(path) == file.path(db);
    reading.remarks.retain(|remark| is_here(&remark.origin.path));
    let own = reading
        .dialects
        .into_iter()
        .filter(|spec| spec.docs.origin.as_ref().is_none_or(|origin| is_here(&origin.path)));
    Reading { dialects: own.map(|spec| Shared(Arc::new(spec.define()))).collect(), remarks: reading.remarks }
}

#[salsa::tracked]
pub(super) fn names<'db>(db: &'db dyn Db, project: Project<'db>, file: File) -> Vec<Name> {
    read(db, project, file).dialects.iter().map(|dialect| dialect.name).collect()
}

pub(super) fn dialect(db: &dyn Db, project: Project, file: File, name: &str) -> Option<Arc<Dialect>> {
    read(db, project, file).dialects.iter().find(|dialect| dialect.name == name).map(|dialect| dialect.0.clone())
}

pub(super) fn remarks<'db>(db: &'db dyn Db, project: Project<'db>, file: File) -> &'db [Remark] {
    &read(db, project, file).remarks
}
