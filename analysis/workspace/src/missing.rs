//! Why a dialect, or a part of one, is missing, and what would bring it.

use std::path::{Path, PathBuf};

use mlir_core::def::Dialect;

use crate::catalog::{self, Definition};
use crate::db::{self, Db};
use crate::fs::{File, paths};
use crate::project::{Folder, Project};
use crate::tablegen::{self, Declaration};
use crate::{CONFIG_FILE, Level, Workspace, discovery, headers, privacy};

/// The dialects of LLVM 22 that are not built in.
const UPSTREAM: &str = "acc amdgpu amx arm_neon arm_sme arm_sve async dlti emitc gpu ml_program mpi nvgpu nvvm omp \
    pdl_interp ptr quant rocdl shape shard smt sparse_tensor spirv tosa transform vcix wasmssa x86vector xegpu xevm";

/// The extension of a dialect that says why some of it may be lost.
pub(crate) struct Caveat(pub String);

/// Says that the dialect is checked only in part, and why.
pub fn caveat(dialect: &Dialect) -> Option<String> {
    let Caveat(cause) = dialect.extensions.get()?;
    Some(format!("the {} dialect is checked only in part: {cause}", dialect.name))
}

pub(crate) fn why(db: &dyn Db, project: Project, name: &str, definition: Option<Definition>) -> Option<String> {
    if let Some(Definition::TableGen(declaration)) = definition {
        return tablegen::missing_include(db, project, declaration).or_else(|| first_error(db, project, declaration));
    }
    if !UPSTREAM.split(' ').any(|upstream| upstream == name) {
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
