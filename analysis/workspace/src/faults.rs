//! The diagnostics of definition files and of the configuration.

use std::path::{Path, PathBuf};

use mlir_core::Code;
use mlir_import::Remark;
use mlir_import::ods::Supplied;
use mlir_syntax::{Span, Text};
use rustc_hash::FxHashSet;

use crate::catalog::{self, Definition};
use crate::config::ConfigFault;
use crate::db::{self, Db};
use crate::discovery::{self, DEFINING_KINDS, Tier};
use crate::fs::{self, File, FileKind, paths};
use crate::project::{Folder, Project};
use crate::tablegen::{self, Declaration};
use crate::{CONFIG_FILE, Diagnostic, Level, Place, Position, Workspace, headers, packages, privacy, python};

/// A diagnostic, with the file that it is in.
pub(crate) type Fault = (PathBuf, Diagnostic);

/// Whether it is one of MLIR's headers or part of a package, whose errors the user cannot mend.
pub(crate) fn is_installed(db: &dyn Db, project: Project, path: &Path) -> bool {
    headers::holds(db, project, path) || packages::holds(db, project, path)
}

fn of_remark(remark: &Remark) -> Fault {
    let level = if remark.is_error { Level::Error } else { Level::Hint };
    let span = Span::new(remark.origin.range.start, remark.origin.range.end);
    ((*remark.origin.path).into(), Diagnostic::of_definition(level, span, &remark.message))
}

fn at_configured_level(db: &dyn Db, project: Project, fault: Diagnostic) -> Option<Diagnostic> {
    fault.at_level(project.config(db).severity(Code::Definition))
}

/// What ODS finds wrong with records that TableGen accepts.
#[salsa::tracked]
fn ods_faults<'db>(db: &'db dyn Db, project: Project<'db>, declaration: Declaration) -> Vec<Fault> {
    if tablegen::missing_include(db, project, declaration).is_some() {
        return Vec::new();
    }
    tablegen::ods(db, project, declaration).check(declaration.name).iter().map(of_remark).collect()
}

/// The supplied formats that do not compile, or that nothing takes. This loads the dialects that they may be for.
fn format_faults(db: &dyn Db, project: Project) -> Vec<ConfigFault> {
    let config = project.config(db);
    let formats = catalog::formats(db, project);
    let mut unused: Vec<_> = config.format_keys().collect();
    let mut faults = Vec::new();
    for tier in Tier::ALL {
        // Upstream's dialects are many, and seldom meant.
        if unused.is_empty() {
            break;
        }
        let definitions = catalog::definitions(db, project, tier).iter().filter(|own| formats.may_apply_to(own.name()));
        let dialects = definitions.filter_map(|&definition| catalog::imported(db, project, definition).as_ref());
        for def in dialects.flat_map(|dialect| dialect.ops.values()) {
            let Some(supplied) = def.get::<Supplied>() else { continue };
            let is_used = |key: &str| supplied.keys.iter().any(|own| own == key);
            unused.retain(|key| !is_used(key.get_ref()));
            if let Some(fault) = &supplied.fault
                && let Some(key) = config.format_keys().find(|key| is_used(key.get_ref()))
            {
                faults.push(ConfigFault::new(key.span(), format!("for '{}': {fault}", def.name)));
            }
        }
    }
    // One for each key, though many ops may share it.
    faults.sort();
    faults.dedup_by_key(|fault| fault.span.start);

    if !db::options(db).builtin_only {
        for key in unused {
            let name = key.get_ref();
            let message =
                format!("no loaded op takes the format for '{name}': it names no op, C++-parsed class or directive");
            faults.push(ConfigFault::new(key.span(), message));
        }
    }
    faults
}

impl Workspace {
    pub fn tablegen_diagnostics(&self, path: &Path) -> Vec<Diagnostic> {
        let db = &self.db;
        let path = &paths::absolute(path);
        let project = Project::of_file(db, path);
        let file = File::at(db, path);
        if tablegen::is_test(db, file) {
            return Vec::new();
        }
        let dialects = tablegen::dialects_of(db, project, file);
        let of_ods = dialects.into_iter().flat_map(|dialect| ods_faults(db, project, dialect));
        let all = tablegen::file_faults(db, project, file).iter().chain(of_ods);
        let own = all.filter(|(faulty, _)| faulty == path);
        let screened = own.map(|(_, fault)| privacy::screened(db, project, path, fault, Some(path)));
        screened.filter_map(|fault| at_configured_level(db, project, fault)).collect()
    }

    pub fn python_diagnostics(&self, path: &Path) -> Vec<Diagnostic> {
        let db = &self.db;
        let path = &paths::absolute(path);
        let project = Project::of_file(db, path);
        let file = File::at(db, path);
        if !discovery::may_define(path, || Some(file.text(db))) {
            return Vec::new();
        }
        let faults = python::remarks(db, project, file).iter().map(of_remark);
        faults.filter_map(|(_, fault)| at_configured_level(db, project, fault)).collect()
    }

    /// All the errors of a `mlir-analyzer.toml`. Any other file has none.
    pub fn config_diagnostics(&self, path: &Path) -> Vec<Diagnostic> {
        if !path.ends_with(CONFIG_FILE) {
            return Vec::new();
        }
        let mut errors = self.config_errors(path);
        errors.extend(format_faults(&self.db, Project::of_file(&self.db, path)).iter().map(ConfigFault::diagnostic));
        errors
    }

    /// Those errors of the file's configuration that show with no dialect loaded.
    pub fn config_errors(&self, file: &Path) -> Vec<Diagnostic> {
        self.config(file).faults.iter().map(ConfigFault::diagnostic).collect()
    }

    /// For the top of an IR file in the editor, where the configuration itself may not be open.
    pub fn config_warning(&self, file: &Path) -> Option<Diagnostic> {
        let fault = self.config(file).faults.first()?;
        let message = format!("{CONFIG_FILE} has an error: {}", fault.message);
        let mut warning = Diagnostic::of_definition(Level::Warning, Span::empty(0), message);
        let place = Place { path: self.config_of(file)?, at: Position::Span(fault.span) };
        warning.notes.push((place, "the error is here".to_owned()));
        Some(warning)
    }

    /// For `lint`: the work of checking each file that is named, and each dialect that is defined below the folders.
    pub fn definition_checks(&self, paths: &[PathBuf]) -> Vec<DefinitionCheck> {
        let mut seen = FxHashSet::default();
        let mut checks = Vec::new();
        for path in paths {
            let folder = Folder::of(&self.db, path);
            for subject in subjects(&self.db, folder, fs::is_folder(&self.db, path)) {
                if seen.insert(subject) {
                    checks.push(DefinitionCheck { folder: folder.path(&self.db).clone(), subject });
                }
            }
        }
        checks
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Subject {
    File(File),
    Ods(Declaration),
}

/// What is named, and with `is_whole_folder`, the dialects that are found below the folder.
fn subjects(db: &dyn Db, folder: Folder, is_whole_folder: bool) -> Vec<Subject> {
    let project = folder.project(db);
    let mut dialects = catalog::definitions(db, project, Tier::Named).clone();
    if is_whole_folder {
        let found = catalog::definitions(db, project, Tier::Found).iter();
        dialects.extend(found.filter(|definition| definition.file().path(db).starts_with(folder.path(db))));
    }
    let dialects = dialects.into_iter().map(|definition| match definition {
        Definition::TableGen(declaration) => Subject::Ods(declaration),
        other => Subject::File(other.file()),
    });
    let named = DEFINING_KINDS.into_iter().flat_map(|kind| discovery::files(db, project, Tier::Named, kind));
    named.copied().map(Subject::File).chain(dialects).collect()
}

/// One file or dialect to check.
pub struct DefinitionCheck {
    folder: PathBuf,
    subject: Subject,
}

impl DefinitionCheck {
    /// Each with its file. What is installed is taken to be right. `check_ir` gives the errors of a file of IRDL.
    pub fn run(&self, workspace: &Workspace, check_ir: impl Fn(&Path, Text) -> Vec<Diagnostic>) -> Vec<Fault> {
        let db = &workspace.db;
        let project = self.project(db);
        let faults: Vec<Fault> = match self.subject {
            Subject::Ods(declaration) => {
                let roots = tablegen::roots_of(db, project, declaration).iter();
                let of_tablegen = roots.flat_map(|&root| tablegen::root_faults(db, project, root));
                of_tablegen.chain(ods_faults(db, project, declaration)).cloned().collect()
            }
            Subject::File(file) => match FileKind::of(file.path(db)) {
                FileKind::TableGen => tablegen::file_faults(db, project, file).to_vec(),
                FileKind::Python => python::remarks(db, project, file).iter().map(of_remark).collect(),
                _ => {
                    let path = file.path(db);
                    check_ir(path, file.text(db)).into_iter().map(|error| (path.clone(), error)).collect()
                }
            },
        };
        let reported = |(path, fault): Fault| {
            let fault = privacy::screened(db, project, &path, &fault, None);
            Some((path, at_configured_level(db, project, fault)?))
        };
        faults.into_iter().filter(|(path, _)| !is_installed(db, project, path)).filter_map(reported).collect()
    }

    /// Whether a report may show the text of a file that this check found fault with.
    pub fn may_quote(&self, workspace: &Workspace, path: &Path) -> bool {
        privacy::may_quote(&workspace.db, self.project(&workspace.db), path)
    }

    fn project<'db>(&self, db: &'db dyn Db) -> Project<'db> {
        Folder::new(db, self.folder.clone()).project(db)
    }
}
