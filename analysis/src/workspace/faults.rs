//! The diagnostics of definition files and of the configuration.

use std::ops::Range;
use std::path::{Path, PathBuf};

use mlir_core::Code;
use mlir_import::Remark;
use mlir_import::ods::Supplied;
use rustc_hash::FxHashSet;

use super::catalog::{self, Definition, TIERS};
use super::project::{Folder, Project};
use super::tablegen::{self, Declaration};
use super::walk::{self, Language, Tier};
use super::{CONFIG_FILE, Config, headers, paths, privacy, python};
use crate::db::{Db, File};
use crate::{Analysis, Diagnostic, Level, Place, Position};

fn diagnostic(level: Level, range: Range<usize>, message: &str) -> Diagnostic {
    Diagnostic { code: Code::Definition, level, span: range.into(), message: message.to_owned(), notes: Vec::new() }
}

fn of_remark(remark: &Remark) -> (PathBuf, Diagnostic) {
    let (level, range) = (if remark.is_error { Level::Error } else { Level::Hint }, &remark.origin.range);
    ((*remark.origin.path).into(), diagnostic(level, range.start as usize..range.end as usize, &remark.message))
}

/// What ODS finds wrong with records that TableGen accepts.
#[salsa::tracked]
fn ods_faults<'db>(db: &'db dyn Db, project: Project<'db>, declaration: Declaration) -> Vec<(PathBuf, Diagnostic)> {
    if tablegen::missing_include(db, project, declaration).is_some() {
        return Vec::new();
    }
    tablegen::ods(db, project, declaration).check(declaration.name).iter().map(of_remark).collect()
}

fn tablegen_faults(db: &dyn Db, project: Project, file: File) -> Vec<Diagnostic> {
    if tablegen::is_test(db, file) {
        return Vec::new();
    }
    let ods = tablegen::dialects_of(db, project, file).into_iter().flat_map(|dialect| ods_faults(db, project, dialect));
    let all = tablegen::file_faults(db, project, file).iter().chain(ods);
    let own = all.filter(|(path, _)| path == file.path(db));
    own.map(|(path, fault)| privacy::screened(db, project, path, fault, Some(path))).collect()
}

/// The supplied formats that do not compile, or that nothing takes. This loads the dialects that they may be for.
fn format_faults(db: &dyn Db, project: Project) -> Vec<(Range<usize>, String)> {
    let (config, formats) = (project.config(db), catalog::formats(db, project));
    let (mut unused, mut faults): (Vec<_>, Vec<_>) = (config.format_keys().collect(), Vec::new());
    for tier in TIERS {
        // Upstream's dialects are many, and seldom meant.
        if unused.is_empty() {
            break;
        }
        let definitions = catalog::definitions(db, project, tier).iter().filter(|own| formats.may_apply_to(own.name()));
        let dialects = definitions.filter_map(|&definition| catalog::imported(db, project, definition).as_ref());
        for (def, supplied) in
            dialects.flat_map(|dialect| dialect.ops.values()).filter_map(|def| Some((def, def.get::<Supplied>()?)))
        {
            let is_used = |key: &str| supplied.keys.iter().any(|own| own == key);
            unused.retain(|key| !is_used(key.get_ref()));
            let key = config.format_keys().find(|key| is_used(key.get_ref()));
            faults.extend(
                key.zip(supplied.fault.as_ref())
                    .map(|(key, fault)| (key.span(), format!("for '{}': {fault}", def.name))),
            );
        }
    }
    faults.sort_by(|a, b| (a.0.start, &a.1).cmp(&(b.0.start, &b.1)));
    faults.dedup_by_key(|(span, _)| span.start);
    let unused = unused.into_iter().filter(|_| !super::options(db).builtin_only).map(|key| {
        (
            key.span(),
            format!(
                "no loaded op takes the format for '{}': it names no op, C++-parsed class or directive",
                key.get_ref()
            ),
        )
    });
    faults.into_iter().chain(unused).collect()
}

impl Analysis {
    /// The diagnostics of a file that is not IR.
    pub fn definition_diagnostics(&self, path: &Path) -> Vec<Diagnostic> {
        let (db, path) = (&self.db, &paths::absolute(path));
        let (project, file) = (Project::of_file(db, path), db.file(path));
        if path.ends_with(CONFIG_FILE) {
            let errors = format_faults(db, project)
                .into_iter()
                .map(|(range, message)| diagnostic(Level::Error, range, &message));
            return self.config_errors(path).into_iter().chain(errors).collect();
        }
        let all = match Language::of(path) {
            Language::TableGen => tablegen_faults(db, project, file),
            Language::Python if walk::may_define(path, || Some(file.text(db))) => {
                python::remarks(db, project, file).iter().map(|remark| of_remark(remark).1).collect()
            }
            _ => Vec::new(),
        };
        all.into_iter().filter_map(|fault| at_its_level(project.config(db), fault)).collect()
    }

    /// Those of a configuration's errors that show with no dialect loaded.
    pub fn config_errors(&self, config: &Path) -> Vec<Diagnostic> {
        let faults = &Project::of_file(&self.db, config).config(&self.db).faults;
        faults.iter().map(|(range, message)| diagnostic(Level::Error, range.clone(), message)).collect()
    }

    /// For the top of an IR file in the editor, where the configuration itself may not be open.
    pub fn config_warning(&self, path: &Path) -> Option<Diagnostic> {
        let project = Project::of_file(&self.db, path);
        let (range, message) = project.config(&self.db).faults.first().filter(|_| !crate::is_definition(path))?;
        let place = Place { path: project.config_path(&self.db).clone()?, at: Position::Span(range.clone().into()) };
        let warning = diagnostic(Level::Warning, 0..0, &format!("{CONFIG_FILE} has an error: {message}"));
        Some(Diagnostic { notes: vec![(place, "the error is here".to_owned())], ..warning })
    }

    /// What keeps this file's configuration or dialects from working in full.
    pub fn problem_of(&self, path: &Path) -> Option<String> {
        let config = Project::of_file(&self.db, path).config(&self.db);
        let of_config = config.faults.first().map(|(_, message)| format!("{CONFIG_FILE}: {message}"));
        of_config.or_else(|| (!crate::is_definition(path)).then(|| self.document(path).load_failure())?)
    }

    /// For `lint`: the work of checking each file that is named, and each dialect that is defined below the folders.
    pub fn definition_checks(&self, paths: &[PathBuf]) -> Vec<DefinitionCheck> {
        let (db, mut seen, mut checks) = (&self.db, FxHashSet::default(), Vec::new());
        for path in paths {
            let folder = Folder::of(db, path);
            let project = folder.project(db);
            let languages = [Language::TableGen, Language::Irdl, Language::Python].into_iter();
            let named = languages.flat_map(|language| walk::files(db, project, Tier::Named, language));
            let found = path.is_dir().then(|| catalog::definitions(db, project, Tier::Found)).into_iter().flatten();
            let found = found.filter(|definition| definition.file().path(db).starts_with(folder.path(db)));
            let dialects = catalog::definitions(db, project, Tier::Named).iter().chain(found);
            let subjects = named.copied().map(Subject::File).chain(dialects.map(|definition| match *definition {
                Definition::TableGen(declaration) => Subject::Ods(declaration),
                other => Subject::File(other.file()),
            }));
            let check = |subject| DefinitionCheck { folder: folder.path(db).clone(), subject };
            checks.extend(subjects.filter(|&subject| seen.insert(subject)).map(check));
        }
        checks
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Subject {
    File(File),
    Ods(Declaration),
}

/// One file or dialect to check.
pub struct DefinitionCheck {
    folder: PathBuf,
    subject: Subject,
}

impl DefinitionCheck {
    /// Each with its file. MLIR's own headers are taken to be right.
    pub fn run(&self, analysis: &Analysis) -> Vec<(PathBuf, Diagnostic)> {
        let db = &analysis.db;
        let project = Folder::new(db, self.folder.clone()).project(db);
        let faults: Vec<(PathBuf, Diagnostic)> = match self.subject {
            Subject::Ods(declaration) => {
                let roots = tablegen::roots_of(db, project, declaration).iter();
                let all = roots.flat_map(|&root| tablegen::root_faults(db, project, root));
                all.chain(ods_faults(db, project, declaration)).cloned().collect()
            }
            Subject::File(file) => match Language::of(file.path(db)) {
                Language::TableGen => tablegen::file_faults(db, project, file).to_vec(),
                Language::Python => python::remarks(db, project, file).iter().map(of_remark).collect(),
                Language::Irdl => {
                    let errors = analysis.detached(file.path(db), file.text(db)).diagnostics(&|_| None);
                    errors.into_iter().map(|error| (file.path(db).clone(), error)).collect()
                }
            },
        };
        let own = faults.into_iter().filter(|(path, _)| !headers::holds(db, project, path));
        let reported = |(path, fault): (PathBuf, Diagnostic)| {
            let fault = privacy::screened(db, project, &path, &fault, None);
            Some((path, at_its_level(project.config(db), fault)?))
        };
        own.filter_map(reported).collect()
    }

    /// Whether a report may show the text of a file that this check found fault with.
    pub fn may_quote(&self, analysis: &Analysis, path: &Path) -> bool {
        let db = &analysis.db;
        privacy::may_quote(db, Folder::new(db, self.folder.clone()).project(db), path)
    }
}

fn at_its_level(config: &Config, fault: Diagnostic) -> Option<Diagnostic> {
    fault.at_level(config.severity(Code::Definition))
}
