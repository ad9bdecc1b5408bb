//! Why a dialect, or a part of one, is missing, and what would bring it.

use std::path::{Path, PathBuf};

use mlir_core::def::Dialect;
use mlir_syntax::Span;

use crate::catalog::{self, Definition};
use crate::db::{self, Db};
use crate::fs::{File, paths};
use crate::project::{Folder, Project};
use crate::tablegen::{self, Declaration};
use crate::{CONFIG_FILE, Diagnostic, Level, Workspace, discovery, headers, privacy};

/// The dialects of LLVM 19 to 24 that are not built in.
const UPSTREAM: &str = "acc amdgpu amx arm_neon arm_sme arm_sve async dlti emitc gpu mesh ml_program mpi nvgpu nvvm \
    omp pdl_interp polynomial ptr quant rocdl shape shard smt sparse_tensor spirv tosa transform vcix wasmssa x86 \
    x86vector xegpu xevm";

/// As an extension of a dialect, it says why some of that may be lost.
pub(crate) struct MissingInclude {
    pub spelled: String,
    /// Says which file asks for it, and what to set.
    pub cause: String,
}

/// Says that the dialect is checked only in part, and why. It is for the caller to place.
pub fn caveat(dialect: &Dialect) -> Option<Diagnostic> {
    let MissingInclude { spelled, cause } = dialect.extensions.get()?;
    let message = format!("the {} dialect is checked only in part: {cause}", dialect.name);
    let warning = Diagnostic::of_definition(Level::Warning, Span::empty(0), message);
    Some(Diagnostic { missing_include: Some(spelled.clone()), ..warning })
}

fn is_upstream(name: &str) -> bool {
    UPSTREAM.split(' ').any(|upstream| upstream == name)
}

/// Whether it is an upstream dialect that is unknown only for want of headers, which is no fault of the IR.
pub(crate) fn lacks_headers(db: &dyn Db, folder: Folder, name: &str) -> bool {
    is_upstream(name)
        && !db::options(db).builtin_only
        && headers::in_use(db, folder.project(db)).is_empty()
        && catalog::chosen(db, folder, name).is_none()
}

pub(crate) fn why(db: &dyn Db, project: Project, name: &str, definition: Option<Definition>) -> Option<String> {
    if let Some(Definition::TableGen(declaration)) = definition {
        let missing = tablegen::missing_include(db, project, declaration);
        return missing.map(|missing| missing.cause).or_else(|| first_error(db, project, declaration));
    }
    if !is_upstream(name) {
        return None;
    }
    if db::options(db).builtin_only {
        return Some("it is an upstream dialect that is not built in, and --builtin-only is set".into());
    }
    Some(match headers::in_use(db, project).first() {
        Some(folder) => {
            format!("it is an upstream dialect, but the MLIR headers in {} do not have it", folder.display())
        }
        None => format!(
            "it is an upstream dialect, which is read from MLIR's headers; install libmlir-22-dev (Debian, Ubuntu), \
             mlir (conda-forge) or llvm (Homebrew), or name their folder with -I or under `include` in {CONFIG_FILE}"
        ),
    })
}

fn first_error(db: &dyn Db, project: Project, declaration: Declaration) -> Option<String> {
    let faults = tablegen::file_faults(db, project, declaration.file);
    let (path, fault) = faults.iter().find(|(_, fault)| fault.level == Level::Error)?;
    let fault = privacy::screened(db, project, path, fault, None);
    let file = paths::shown(project.root(db), path);
    let line = File::at(db, path).text(db).line_of(fault.span.start) + 1;
    Some(format!("its definition has an error at {file}:{line}: {}", fault.message))
}

impl Workspace {
    /// The files near this one that define a missing dialect, and that discovery passes over: tests, and what is ignored.
    pub fn unused_definitions(&self, file: &Path, dialect: &str) -> Vec<PathBuf> {
        let db = &self.db;
        let folder = Folder::of_file(db, file);
        if catalog::chosen(db, folder, dialect).is_some() {
            return Vec::new();
        }
        let all = all_definitions(db, folder.project(db)).iter();
        all.filter(|definition| definition.name() == dialect).map(|found| found.file().path(db).clone()).collect()
    }
}

#[salsa::tracked]
fn all_definitions<'db>(db: &'db dyn Db, project: Project<'db>) -> Vec<Definition> {
    let paths = discovery::even_if_ignored(db, project);
    paths.iter().flat_map(|path| catalog::declared_in(db, project, File::at(db, path))).collect()
}
