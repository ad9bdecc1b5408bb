//! Dialects from Python files, which are parsed and never run.

use std::path::Path;
use std::sync::Arc;

use mlir_core::Name;
use mlir_core::def::{Dialect, Origin};
use mlir_import::Remark;
use mlir_import::python::Source;
use rustc_hash::{FxHashMap, FxHashSet};

use super::project::Project;
use super::walk::{self, Language, Tier};
use crate::db::{Db, File, Shared};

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
    let (text, mut is_open) = (file.text(db), false);
    let text = text.slice(text.span());
    let is_import = |line: &&str| {
        let is_import = is_open || line.starts_with("import ") || line.starts_with("from ");
        is_open = is_import && (is_open || line.contains('(')) && !line.contains(')');
        is_import
    };
    let lines = text.split(['\n', '\r']).map(str::trim_start).filter(is_import);
    let folders = file.path(db).ancestors().skip(1).zip(["from . import", "from .. import", "from ... import"]);
    let packages = folders.filter(|(_, import)| text.contains(import)).filter_map(|(folder, _)| module_name(folder));
    let words = lines.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_'));
    words.chain(packages).map(str::to_owned).collect()
}

/// For each of the project's files, those that it imports or that import it.
#[salsa::tracked]
fn links<'db>(db: &'db dyn Db, project: Project<'db>) -> FxHashMap<File, Vec<File>> {
    let all =
        || [Tier::Named, Tier::Found].into_iter().flat_map(|tier| walk::files(db, project, tier, Language::Python));
    let (mut modules, mut links) = (FxHashMap::<_, Vec<File>>::default(), FxHashMap::<_, Vec<File>>::default());
    all().for_each(|&file| modules.entry(module_name(file.path(db))).or_default().push(file));
    for &file in all() {
        for &other in imported(db, file).iter().filter_map(|word| modules.get(&Some(word))).flatten() {
            links.entry(file).or_default().push(other);
            links.entry(other).or_default().push(file);
        }
    }
    links
}

/// The files that are read with this one, since they import each other. In order.
#[salsa::tracked]
pub(super) fn group<'db>(db: &'db dyn Db, project: Project<'db>, file: File) -> Vec<File> {
    let (links, mut seen, mut pending) = (links(db, project), FxHashSet::from_iter([file]), vec![file]);
    while let Some(member) = pending.pop() {
        pending.extend(links.get(&member).into_iter().flatten().filter(|&&other| seen.insert(other)));
    }
    let mut group = Vec::from_iter(seen);
    group.sort_by_key(|member| member.path(db));
    group
}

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
pub(super) fn names<'db>(db: &'db dyn Db, project: Project<'db>, file: File) -> Vec<Name> {
    read(db, project, file).dialects.iter().map(|dialect| dialect.name).collect()
}

pub(super) fn dialect(db: &dyn Db, project: Project, file: File, name: &str) -> Option<Arc<Dialect>> {
    read(db, project, file).dialects.iter().find(|dialect| dialect.name == name).map(|dialect| dialect.0.clone())
}

pub(super) fn remarks<'db>(db: &'db dyn Db, project: Project<'db>, file: File) -> &'db [Remark] {
    &read(db, project, file).remarks
}
