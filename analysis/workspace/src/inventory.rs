//! Lists the dialects that a folder has: where each is from, and how much of it is understood.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use mlir_core::def::{Dialect, Dialects, Docs, OpDef, Standing};
use mlir_core::{Name, intern};
use mlir_dialects::Builtins;
use mlir_syntax::{Syntax, SyntaxForm};

use crate::discovery::{self, Tier};
use crate::fs::{File, paths};
use crate::missing::MissingInclude;
use crate::project::{Folder, Project};
use crate::{FileDialects, Place, Workspace, catalog, headers};

pub struct DialectEntry {
    pub name: Name,
    pub summary: String,
    pub is_builtin: bool,
    /// It is built in or comes from MLIR's headers, and the workspace adds nothing to it.
    pub is_upstream: bool,
    /// The files that define it and its ops, types and attributes.
    pub sources: Vec<PathBuf>,
    /// The other definitions of its name, which this folder does not get.
    pub unused_sources: Vec<PathBuf>,
    /// Why all or some of it could not be loaded.
    pub problem: Option<String>,
    /// In order.
    pub ops: Vec<OpEntry>,
    dialect: Option<Arc<Dialect>>,
}

pub struct OpEntry {
    pub name: Name,
    pub summary: String,
    /// Why its custom syntax cannot be read.
    pub opaque: Option<String>,
    pub place: Option<Place>,
}

impl DialectEntry {
    pub fn irdl(&self) -> Option<String> {
        self.dialect.as_deref().map(mlir_import::irdl::emit)
    }
}

/// Why no use of the op's custom syntax can be read.
pub fn why_opaque(def: &OpDef) -> Option<String> {
    match def.get::<Syntax>().map(|syntax| &syntax.form) {
        _ if def.standing != Standing::Defined => Some("its definition has errors".to_owned()),
        None => Some("its parser is written in C++".to_owned()),
        Some(SyntaxForm::Format(format)) => format.compile(def).err().map(|error| error.message.clone()),
        Some(_) => None,
    }
}

/// Its ops, types and attributes.
fn items(dialect: &Dialect) -> impl Iterator<Item = (Name, &Docs)> {
    let params = dialect.types.values().chain(dialect.attrs.values()).map(|def| (def.name, &def.docs));
    dialect.ops.values().map(|def| (def.name, &def.docs)).chain(params)
}

impl Workspace {
    /// The dialects that a file, or the files in a folder, can use. In order.
    pub fn dialect_names(&self, path: &Path) -> Vec<Name> {
        FileDialects::in_folder(&self.db, Folder::of(&self.db, path)).names()
    }

    /// Those that the options or the configuration name.
    pub fn named_dialects(&self, path: &Path) -> Vec<Name> {
        self.dialects_in(path, Tier::Named)
    }

    /// Those that are found in the workspace.
    pub fn found_dialects(&self, path: &Path) -> Vec<Name> {
        self.dialects_in(path, Tier::Found)
    }

    fn dialects_in(&self, path: &Path, tier: Tier) -> Vec<Name> {
        let project = Folder::of(&self.db, path).project(&self.db);
        let all = catalog::definitions(&self.db, project, tier).iter();
        all.map(|definition| definition.name()).collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// Loads the dialect.
    pub fn dialect_entry(&self, path: &Path, name: &str) -> DialectEntry {
        let db = &self.db;
        let folder = Folder::of(db, path);
        let dialects = FileDialects::in_folder(db, folder);
        let dialect = dialects.get(name).map(|dialect| dialects.supplemented(dialect));

        let path_of = |definition: catalog::Definition| definition.file().path(db).clone();
        let mut sources: BTreeSet<PathBuf> = dialect.as_deref().map(source_files).unwrap_or_default();
        sources.extend(catalog::chosen(db, folder, name).map(path_of));
        let candidates = Tier::ALL.into_iter().flat_map(|tier| catalog::ranked(db, folder, tier, name));
        let candidates: BTreeSet<PathBuf> = candidates.map(path_of).collect();

        let mut ops: Vec<OpEntry> = dialect.iter().flat_map(|dialect| dialect.ops.values()).map(op_entry).collect();
        ops.sort_by_key(|op| op.name);
        let problem = match &dialect {
            Some(dialect) => dialect.extensions.get().map(|MissingInclude { cause, .. }| cause.clone()),
            None => Some(dialects.why_missing(name).unwrap_or_else(|| "no definition was found".to_owned())),
        };
        DialectEntry {
            name: intern(name),
            summary: dialect.as_ref().map_or(String::new(), |dialect| dialect.docs.summary.to_string()),
            is_builtin: Builtins.get(name).is_some(),
            is_upstream: sources.iter().all(|path| headers::holds(db, folder.project(db), path)),
            unused_sources: candidates.difference(&sources).cloned().collect(),
            sources: sources.into_iter().collect(),
            problem,
            ops,
            dialect,
        }
    }

    /// The full name of the op, type or attribute that is defined at this offset of a definition file.
    pub fn defined_at(&self, path: &Path, offset: u32) -> Option<Name> {
        let db = &self.db;
        let path = &paths::absolute(path);
        if !discovery::may_define(path, || self.text(path)) {
            return None;
        }
        let is_here = |docs: &Docs| {
            let Some(origin) = &docs.origin else { return false };
            Path::new(&*origin.path) == path && (origin.range.start..=origin.range.end).contains(&offset)
        };
        let project = Project::of_file(db, path);
        catalog::added_to_by(db, project, File::at(db, path)).into_iter().find_map(|definition| {
            let dialect = catalog::imported(db, project, definition).as_ref()?;
            items(dialect).find(|(_, docs)| is_here(docs)).map(|(name, _)| name)
        })
    }
}

fn source_files(dialect: &Dialect) -> BTreeSet<PathBuf> {
    let docs = items(dialect).map(|(_, docs)| docs).chain([&dialect.docs]);
    docs.filter_map(Place::of_definition).map(|place| place.path).collect()
}

fn op_entry(def: &Arc<OpDef>) -> OpEntry {
    OpEntry {
        name: def.name,
        summary: def.docs.summary.to_string(),
        opaque: why_opaque(def),
        place: Place::of_definition(&def.docs),
    }
}
