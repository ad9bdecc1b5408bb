//! The definitions that a project has of each dialect, which of them a folder gets, and their loading.

use std::cmp::Reverse;
use std::path::Path;
use std::sync::Arc;

use mlir_core::Name;
use mlir_core::def::{Dialect, Dialects};
use mlir_dialects::Builtins;
use mlir_import::ods::Formats;
use mlir_import::{Precedence, overlay};
use mlir_syntax::Packaged;

use crate::db::{Db, Shared};
use crate::discovery::{self, Tier};
use crate::fs::{File, FileKind, paths};
use crate::project::{Folder, Project};
use crate::tablegen::{self, Declaration};
use crate::{headers, irdl, packages, python};

const VENDOR_FOLDERS: [&str; 4] = ["third_party", "third-party", "external", "externals"];

/// One definition of a dialect, not yet loaded.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Definition {
    TableGen(Declaration),
    Irdl(Name, File),
    Python(Name, File),
}

impl Definition {
    pub(crate) fn name(self) -> Name {
        match self {
            Self::TableGen(Declaration { name, .. }) | Self::Irdl(name, _) | Self::Python(name, _) => name,
        }
    }

    /// Where the dialect itself is declared.
    pub(crate) fn file(self) -> File {
        match self {
            Self::TableGen(Declaration { file, .. }) | Self::Irdl(_, file) | Self::Python(_, file) => file,
        }
    }
}

#[salsa::tracked]
pub(crate) fn formats<'db>(db: &'db dyn Db, project: Project<'db>) -> Formats {
    project.config(db).formats()
}

#[salsa::tracked]
pub(crate) fn definitions<'db>(db: &'db dyn Db, project: Project<'db>, tier: Tier) -> Vec<Definition> {
    let mut all: Vec<_> = tablegen::declarations(db, project, tier).iter().copied().map(Definition::TableGen).collect();
    for &file in discovery::files(db, project, tier, FileKind::Ir) {
        if tier == Tier::Named || !irdl::is_test(db, file) {
            all.extend(declared_in(db, project, file));
        }
    }
    for &file in discovery::files(db, project, tier, FileKind::Python) {
        all.extend(declared_in(db, project, file));
    }
    all
}

/// The dialects that the file itself declares.
pub(crate) fn declared_in(db: &dyn Db, project: Project, file: File) -> Vec<Definition> {
    match FileKind::of(file.path(db)) {
        FileKind::TableGen => {
            tablegen::declared_in(db, project, file).iter().copied().map(Definition::TableGen).collect()
        }
        FileKind::Ir => irdl::names(db, file).iter().map(|name| Definition::Irdl(name, file)).collect(),
        FileKind::Python => {
            python::names(db, project, file).iter().map(|name| Definition::Python(name, file)).collect()
        }
        FileKind::Cpp | FileKind::Configuration => Vec::new(),
    }
}

/// The dialects that the file may have a part in, wherever they are declared.
pub(crate) fn added_to_by(db: &dyn Db, project: Project, file: File) -> Vec<Definition> {
    match FileKind::of(file.path(db)) {
        FileKind::TableGen => tablegen::dialects_of(db, project, file).into_iter().map(Definition::TableGen).collect(),
        FileKind::Python => {
            python::group(db, project, file).iter().flat_map(|&member| declared_in(db, project, member)).collect()
        }
        _ => declared_in(db, project, file),
    }
}

/// The definitions of one name in one tier: the nearest to the folder first, and of those the least deep.
pub(crate) fn ranked(db: &dyn Db, folder: Folder, tier: Tier, name: &str) -> Vec<Definition> {
    let all = definitions(db, folder.project(db), tier).iter().copied();
    let mut candidates: Vec<Definition> = all.filter(|definition| definition.name() == name).collect();
    candidates.sort_by_key(|definition| {
        let path = definition.file().path(db);
        (Reverse(paths::nearness(folder.path(db), path)), is_vendored(path), path.components().count())
    });
    candidates
}

fn is_vendored(path: &Path) -> bool {
    path.iter().any(|folder| VENDOR_FOLDERS.iter().any(|vendor| folder == *vendor))
}

/// `None` where there is none, or the built-in dialect stands alone. It is no query, or each name that was ever typed
/// would be remembered.
pub(crate) fn chosen(db: &dyn Db, folder: Folder, name: &str) -> Option<Definition> {
    let is_builtin = Builtins.names().contains(&name);
    // Looking for what is built in would cost every file a walk of the project.
    let is_searched = |tier: &Tier| match tier {
        _ if !is_builtin => true,
        Tier::Named => true,
        // Its syntax changes between versions, so a project that defines it knows best.
        Tier::Found if name == "sdy" => true,
        Tier::Found => matches!(name, "stablehlo" | "chlo") && headers::holds_stablehlo(db, folder.project(db)),
        Tier::Headers => !headers::own(db, folder.project(db)).is_empty(),
        Tier::Packages => false,
    };
    Tier::ALL.into_iter().filter(is_searched).find_map(|tier| ranked(db, folder, tier, name).first().copied())
}

/// Just what the definition says.
#[salsa::tracked]
pub(crate) fn imported<'db>(db: &'db dyn Db, project: Project<'db>, definition: Definition) -> Option<Shared<Dialect>> {
    let _loading = db.observer().begin(format_args!("the {} dialect", definition.name()));
    let with_formats = |dialect: Arc<Dialect>| formats(db, project).applied_to(&dialect);
    let dialect = match definition {
        Definition::Irdl(name, file) => with_formats(irdl::dialect(db, file, name)?),
        Definition::Python(name, file) => with_formats(python::dialect(db, project, file, name)?),
        Definition::TableGen(declaration) => {
            let mut dialect = tablegen::ods(db, project, declaration).dialect(declaration.name)?;
            if let Some(missing) = tablegen::missing_include(db, project, declaration) {
                dialect.has_unlisted_ops = true;
                dialect.has_unlisted_params = true;
                dialect.with(missing);
            }
            if packages::is_in_python_package(db, project, declaration.file.path(db)) {
                dialect.with(Packaged);
            }
            dialect
        }
    };
    Some(Shared(Arc::new(dialect)))
}

/// With the hooks, folds and patterns of the built-in dialect of its name.
#[salsa::tracked]
pub(crate) fn loaded<'db>(db: &'db dyn Db, project: Project<'db>, definition: Definition) -> Option<Shared<Dialect>> {
    let imported = imported(db, project, definition).clone()?;
    Some(match Builtins.get(definition.name()) {
        Some(builtin) => Shared(Arc::new(overlay(&builtin, Dialect::clone(&imported), Precedence::Headers))),
        None => imported,
    })
}
