//! The definitions that a project has of each dialect, which of them a folder gets, and their loading.

use std::cmp::Reverse;
use std::path::Path;
use std::sync::Arc;

use mlir_core::Name;
use mlir_core::def::{Dialect, Dialects};
use mlir_dialects::Builtins;
use mlir_import::ods::Formats;
use mlir_import::{Precedence, overlay};

use super::project::{Folder, Project};
use super::tablegen::{self, Declaration};
use super::walk::{self, Language, Tier};
use super::{Caveats, headers, irdl, paths, python};
use crate::db::{Db, File, Shared};

pub(super) const TIERS: [Tier; 3] = [Tier::Named, Tier::Found, Tier::Headers];

/// One definition of a dialect, not yet loaded.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Definition {
    TableGen(Declaration),
    Irdl(Name, File),
    Python(Name, File),
}

impl Definition {
    pub(super) fn name(self) -> Name {
        match self {
            Self::TableGen(Declaration { name, .. }) | Self::Irdl(name, _) | Self::Python(name, _) => name,
        }
    }

    /// Where the dialect itself is declared.
    pub(super) fn file(self) -> File {
        match self {
            Self::TableGen(Declaration { file, .. }) | Self::Irdl(_, file) | Self::Python(_, file) => file,
        }
    }
}

#[salsa::tracked]
pub(super) fn formats<'db>(db: &'db dyn Db, project: Project<'db>) -> Formats {
    project.config(db).formats()
}

#[salsa::tracked]
pub(super) fn definitions<'db>(db: &'db dyn Db, project: Project<'db>, tier: Tier) -> Vec<Definition> {
    let files = |language| walk::files(db, project, tier, language).iter().copied();
    let irdl = files(Language::Irdl).filter(|&file| tier == Tier::Named || !irdl::is_test(db, file));
    let irdl = irdl.flat_map(|file| irdl::names(db, file).iter().map(move |name| Definition::Irdl(name, file)));
    let python = files(Language::Python)
        .flat_map(|file| python::names(db, project, file).iter().map(move |name| Definition::Python(name, file)));
    let tablegen = tablegen::declarations(db, project, tier).iter().copied().map(Definition::TableGen);
    tablegen.chain(irdl).chain(python).collect()
}

/// The definitions of one name in one tier: the nearest to the folder first, and of those the least deep.
pub(super) fn ranked(db: &dyn Db, folder: Folder, tier: Tier, name: &str) -> Vec<Definition> {
    let all = definitions(db, folder.project(db), tier).iter().copied();
    let mut rivals: Vec<Definition> = all.filter(|definition| definition.name() == name).collect();
    rivals.sort_by_key(|definition| {
        let path = definition.file().path(db);
        (Reverse(paths::nearness(folder.path(db), path)), is_vendored(path), path.components().count())
    });
    rivals
}

fn is_vendored(path: &Path) -> bool {
    path.iter().any(|folder| ["third_party", "third-party", "external", "externals"].iter().any(|own| folder == *own))
}

/// `None` where there is none, or the built-in dialect stands alone. It is no query, or each name that was ever typed
/// would be remembered.
pub(super) fn chosen(db: &dyn Db, folder: Folder, name: &str) -> Option<Definition> {
    let is_builtin = Builtins.names().contains(&name);
    let counts = |tier: &Tier| match tier {
        _ if !is_builtin => true,
        Tier::Named => true,
        Tier::Found => matches!(name, "stablehlo" | "chlo") && headers::holds_stablehlo(db, folder.project(db)),
        Tier::Headers => !headers::own(db, folder.project(db)).is_empty(),
    };
    TIERS.into_iter().filter(counts).find_map(|tier| ranked(db, folder, tier, name).first().copied())
}

/// Just what the definition says.
#[salsa::tracked]
pub(super) fn imported<'db>(db: &'db dyn Db, project: Project<'db>, definition: Definition) -> Option<Shared<Dialect>> {
    let _loading = db.observer().begin(format_args!("the {} dialect", definition.name()));
    let with_formats = |dialect: Arc<Dialect>| Arc::new(formats(db, project).applied_to(&dialect));
    let dialect = match definition {
        Definition::Irdl(name, file) => with_formats(irdl::dialect(db, file, name)?),
        Definition::Python(name, file) => with_formats(python::dialect(db, project, file, name)?),
        Definition::TableGen(declaration) => {
            let mut dialect = tablegen::ods(db, project, declaration).dialect(declaration.name)?;
            let caveat = tablegen::missing_include(db, project, declaration);
            dialect.has_unlisted_ops |= caveat.is_some();
            dialect.has_unlisted_params |= caveat.is_some();
            dialect.with(Caveats(caveat));
            Arc::new(dialect)
        }
    };
    Some(Shared(dialect))
}

/// With the hooks, folds and patterns of the built-in dialect of its name.
#[salsa::tracked]
pub(super) fn loaded<'db>(db: &'db dyn Db, project: Project<'db>, definition: Definition) -> Option<Shared<Dialect>> {
    let imported = imported(db, project, definition).clone()?;
    Some(match Builtins.get(definition.name()) {
        Some(builtin) => Shared(Arc::new(overlay(&builtin, Dialect::clone(&imported), Precedence::Headers))),
        None => imported,
    })
}

/// The definitions that the file may have a part in.
pub(super) fn definitions_in(db: &dyn Db, project: Project, file: File) -> Vec<Definition> {
    match Language::of(file.path(db)) {
        Language::TableGen => tablegen::dialects_of(db, project, file).into_iter().map(Definition::TableGen).collect(),
        Language::Irdl => irdl::names(db, file).iter().map(|name| Definition::Irdl(name, file)).collect(),
        Language::Python => {
            let of_file =
                |&file: &File| python::names(db, project, file).iter().map(move |name| Definition::Python(name, file));
            python::group(db, project, file).iter().flat_map(of_file).collect()
        }
    }
}
