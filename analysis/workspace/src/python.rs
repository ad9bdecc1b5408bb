//! Dialects from Python files, which are parsed and never run.

use std::path::Path;
use std::sync::Arc;

use mlir_core::Name;
use mlir_core::def::{Dialect, Origin};
use mlir_import::Remark;
use mlir_import::python::Source;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::db::{Db, Shared};
use crate::discovery;
use crate::fs::{File, FileKind};
use crate::project::Project;

#[derive(PartialEq)]
struct Reading {
    dialects: Vec<Shared<Dialect>>,
    remarks: Vec<Remark>,
}

/// The last part of the name that it is imported by.
fn module_name(path: &Path) -> Option<&str> {
    let stem = path.file_stem().filter(|stem| *stem != "__init__");
    stem.or_else(|| path.parent()?.file_name())?.to_str()
}

/// The words of its `import` statements, and for `from . import`, the name of its package.
#[salsa::tracked]
fn imported(db: &dyn Db, file: File) -> FxHashSet<String> {
    let text = file.text(db);
    let text = text.slice(text.span());
    let mut words = FxHashSet::default();

    let mut is_in_parentheses = false;
    for line in text.split(['\n', '\r']).map(str::trim_start) {
        if is_in_parentheses || line.starts_with("import ") || line.starts_with("from ") {
            is_in_parentheses = (is_in_parentheses || line.contains('(')) && !line.contains(')');
            words.extend(line.split(|c: char| !c.is_alphanumeric() && c != '_').map(str::to_owned));
        }
    }

    let packages = file.path(db).ancestors().skip(1);
    for (package, import) in packages.zip(["from . import", "from .. import", "from ... import"]) {
        if text.contains(import) {
            words.extend(module_name(package).map(str::to_owned));
        }
    }
    words
}

/// For each of the project's files, those that it imports or that import it.
#[salsa::tracked]
fn links<'db>(db: &'db dyn Db, project: Project<'db>) -> FxHashMap<File, Vec<File>> {
    let files: Vec<File> = discovery::own_files(db, project, FileKind::Python).collect();
    let mut by_module_name = FxHashMap::<_, Vec<File>>::default();
    for &file in &files {
        by_module_name.entry(module_name(file.path(db))).or_default().push(file);
    }
    let mut links = FxHashMap::<_, Vec<File>>::default();
    for &file in &files {
        for &other in imported(db, file).iter().filter_map(|word| by_module_name.get(&Some(word))).flatten() {
            links.entry(file).or_default().push(other);
            links.entry(other).or_default().push(file);
        }
    }
    links
}

/// The files that are read with this one, since they import each other. In order.
#[salsa::tracked]
pub(crate) fn group<'db>(db: &'db dyn Db, project: Project<'db>, file: File) -> Vec<File> {
    let links = links(db, project);
    let mut seen = FxHashSet::from_iter([file]);
    let mut pending = vec![file];
    while let Some(member) = pending.pop() {
        pending.extend(links.get(&member).into_iter().flatten().filter(|&&other| seen.insert(other)));
    }
    let mut group = Vec::from_iter(seen);
    group.sort_by_key(|member| member.path(db));
    group
}

/// A group is known by its first file, so that all its members share one reading.
#[salsa::tracked]
fn read_group<'db>(db: &'db dyn Db, project: Project<'db>, first: File) -> Reading {
    let files = group(db, project, first).iter().map(|file| (file.path(db).to_string_lossy(), file.text(db)));
    let files: Vec<_> = files.map(|(path, text)| (path, text.slice(text.span()).into_owned())).collect();
    let sources: Vec<Source> = files.iter().map(|(path, text)| Source { path, text }).collect();
    let reading = mlir_import::python::read(&sources);
    let dialects = reading.dialects.into_iter().map(|spec| Shared(Arc::new(spec.define()))).collect();
    Reading { dialects, remarks: reading.remarks }
}

/// The file's own part of what its group defines.
#[salsa::tracked]
fn read<'db>(db: &'db dyn Db, project: Project<'db>, file: File) -> Reading {
    let Reading { dialects, remarks } = read_group(db, project, group(db, project, file)[0]);
    let is_here = |origin: &Origin| *origin.path == file.path(db).to_string_lossy();
    Reading {
        dialects: dialects.iter().filter(|dialect| dialect.docs.origin.as_ref().is_none_or(is_here)).cloned().collect(),
        remarks: remarks.iter().filter(|remark| is_here(&remark.origin)).cloned().collect(),
    }
}

#[salsa::tracked]
pub(crate) fn names<'db>(db: &'db dyn Db, project: Project<'db>, file: File) -> Vec<Name> {
    read(db, project, file).dialects.iter().map(|dialect| dialect.name).collect()
}

pub(crate) fn dialect(db: &dyn Db, project: Project, file: File, name: &str) -> Option<Arc<Dialect>> {
    read(db, project, file).dialects.iter().find(|dialect| dialect.name == name).map(|dialect| dialect.0.clone())
}

pub(crate) fn remarks<'db>(db: &'db dyn Db, project: Project<'db>, file: File) -> &'db [Remark] {
    &read(db, project, file).remarks
}
