//! Why a dialect, or a part of one, is missing, and what would bring it.

use std::path::{Path, PathBuf};

use mlir_core::def::{Dialect, dialect_of};
use mlir_core::{Code, intern};
use mlir_syntax::MarkKind;

use super::catalog::{self, Definition};
use super::project::{Folder, Project};
use super::walk::{self, Language};
use super::{CONFIG_FILE, headers, irdl, options, paths, privacy, python, tablegen};
use crate::db::{self, Db};
use crate::{Diagnostic, Document, Level};

/// The dialects of LLVM 22 that are not built in.
const UPSTREAM: &str = "acc amdgpu amx arm_neon arm_sme arm_sve async dlti emitc gpu ml_program mpi nvgpu nvvm omp \
    pdl_interp ptr quant rocdl shape shard smt sparse_tensor spirv tosa transform vcix wasmssa x86vector xegpu xevm";

/// The extension of a dialect that says why some of it may be lost.
pub(crate) struct Caveats(pub Option<String>);

pub(super) fn why(db: &dyn Db, project: Project, name: &str, definition: Option<Definition>) -> Option<String> {
    match definition {
        Some(Definition::TableGen(declaration)) => tablegen::missing_include(db, project, declaration).or_else(|| {
            let mut faults = tablegen::file_faults(db, project, declaration.file).iter();
            let (path, fault) = faults.find(|(_, fault)| fault.level == Level::Error)?;
            let fault = privacy::screened(db, project, path, fault, None);
            let (file, line) =
                (paths::shown(project.root(db), path), db.file(path).text(db).line_of(fault.span.start) + 1);
            Some(format!("its definition has an error at {file}:{line}: {}", fault.message))
        }),
        _ if !UPSTREAM.split(' ').any(|upstream| upstream == name) => None,
        _ if options(db).builtin_only => {
            Some("it is an upstream dialect that is not built in, and --builtin-only is set".into())
        }
        _ => Some(match headers::in_use(db, project).first() {
            Some(folder) => {
                format!("it is an upstream dialect, but the MLIR headers in {} do not have it", folder.display())
            }
            None => format!(
                "it is an upstream dialect, which is read from MLIR's headers; install libmlir-22-dev (Debian, Ubuntu), \
                 mlir (conda-forge) or llvm (Homebrew), or name their folder with -I or under `include` in {CONFIG_FILE}"
            ),
        }),
    }
}

fn caveat(dialect: &Dialect) -> Option<String> {
    let cause = dialect.extensions.get::<Caveats>()?.0.as_ref()?;
    Some(format!("the {} dialect is checked only in part: {cause}", dialect.name))
}

impl Document<'_> {
    /// A warning at the first use of each dialect that lacks an include.
    pub(crate) fn incomplete_dialects(&self) -> Vec<Diagnostic> {
        let warning = |dialect: &Dialect| {
            let (message, view, whole) = (caveat(dialect)?, self.parse.view(), self.text().span());
            let op = self.ops_in(whole).find(|(op, _)| view.op(*op).def().dialect() == dialect.name);
            let is_own = |kind: &MarkKind| matches!(kind, MarkKind::Param(def) if dialect_of(def.name) == dialect.name);
            let param = || self.marks_in(whole).find(|(_, kind, _)| is_own(kind)).map(|(span, ..)| span);
            let span = op.map(|(op, _)| self.parse.spans(op).name).or_else(param)?;
            Some(Diagnostic { code: Code::Definition, level: Level::Warning, span, message, notes: Vec::new() })
        };
        let mut all: Vec<Diagnostic> = self.parse.dialects().filter_map(|dialect| warning(dialect)).collect();
        all.sort_by_key(|warning| warning.span);
        all.dedup();
        all
    }

    /// Why a dialect that it uses, and that has a definition, did not load in full.
    pub(super) fn load_failure(&self) -> Option<String> {
        let has_definition = |name| self.dialects().definition(name).is_some();
        let failed = self.errors().iter().find(|error| error.dialect.is_some_and(has_definition));
        failed
            .map(|error| error.message.clone())
            .or_else(|| self.parse.dialects().filter_map(|dialect| caveat(dialect)).min())
    }
}

/// The files near this one that define the dialect, and that discovery passes over: tests, and what is ignored.
pub(crate) fn unused_definitions<'db>(
    db: &'db dyn Db,
    file: &Path,
    name: &str,
) -> impl Iterator<Item = PathBuf> + use<'db> {
    let name = intern(name);
    let is_defined = catalog::chosen(db, Folder::of_file(db, file), name).is_some();
    let all = passed_over(db, Project::of_file(db, file)).iter();
    all.filter(move |(own, _)| *own == name && !is_defined).map(|(_, path)| path.clone())
}

#[salsa::tracked]
fn passed_over<'db>(db: &'db dyn Db, project: Project<'db>) -> Vec<(mlir_core::Name, PathBuf)> {
    db::depend_on_listing(db);
    let defined_in = |path: PathBuf| {
        let file = db.file(&path);
        let names = match Language::of(&path) {
            Language::TableGen => tablegen::declared_in(db, project, file).iter().map(|found| found.name).collect(),
            Language::Irdl => irdl::names(db, file).clone(),
            Language::Python => python::names(db, project, file).clone(),
        };
        names.into_iter().map(move |name| (name, path.clone()))
    };
    walk::even_if_ignored(db, project).into_iter().flat_map(defined_in).collect()
}
