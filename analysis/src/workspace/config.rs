//! `mlir-analyzer.toml`. `docs/configuration.md` describes each key.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use mlir_core::{Code, nearest};
use mlir_import::ods::Formats;
use mlir_syntax::suggestion;
use serde::Deserialize;
use toml::Spanned;

use super::paths;
use crate::Level;
use crate::db::{self, Db};
use crate::external::{self, PassConfig};

pub const CONFIG_FILE: &str = "mlir-analyzer.toml";

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Config {
    /// Definition files, and folders of them.
    pub(super) dialects: Vec<Spanned<PathBuf>>,
    /// Where TableGen's `include` looks first.
    pub(super) include: Vec<Spanned<PathBuf>>,
    /// In the syntax of `.gitignore`.
    exclude: Vec<Spanned<String>>,
    /// The dialects that may go without a definition; `*` for all.
    allow_unregistered: Vec<String>,
    /// By diagnostic code.
    severity: BTreeMap<Spanned<String>, Level>,
    assembly_format: AssemblyFormats,
    /// The options of the canonicalizer in "Canonicalize selection".
    canonicalize: Option<Spanned<toml::Table>>,
    /// Pipelines that are offered as code actions.
    pub pipelines: Vec<Spanned<String>>,
    /// The workspace's own passes, by name.
    pub(crate) passes: BTreeMap<String, PassConfig>,
    /// Files of PDL patterns that join canonicalization.
    pub(super) patterns: Vec<Spanned<PathBuf>>,
    /// What its paths are relative to.
    #[serde(skip)]
    pub(super) folder: PathBuf,
    #[serde(skip)]
    pub(super) excluded: Excluded,
    /// What is wrong with it, and at which bytes.
    #[serde(skip)]
    pub(super) faults: Vec<(Range<usize>, String)>,
}

/// Formats for what a project parses in C++.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct AssemblyFormats {
    op: BTreeMap<Spanned<String>, String>,
    class: BTreeMap<Spanned<String>, String>,
    directive: BTreeMap<Spanned<String>, String>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Excluded(Option<Gitignore>);

/// It follows from the other fields.
impl PartialEq for Excluded {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Excluded {
    pub(super) fn matches(&self, path: &Path, is_folder: bool) -> bool {
        let globs = self.0.as_ref().filter(|globs| path.starts_with(globs.path()));
        globs.is_some_and(|globs| globs.matched_path_or_any_parents(path, is_folder).is_ignore())
    }
}

impl Config {
    pub(super) fn read(db: &dyn Db, path: &Path) -> Self {
        let parsed = db.file(path).contents(db).as_ref().map_err(|cause| (0..0, format!("cannot read it: {cause}")));
        let parsed = parsed.and_then(|text| {
            toml::from_str(&text.slice(text.span()))
                .map_err(|error: toml::de::Error| (error.span().unwrap_or_default(), error.message().to_owned()))
        });
        let mut config = parsed.unwrap_or_else(|fault| Self { faults: vec![fault], ..Self::default() });
        config.folder = path.parent().unwrap_or(path).to_owned();
        config.compile_excludes();
        config.faults.extend([config.missing_paths(db), config.unknown_codes(), config.bad_pipelines()].concat());
        config
    }

    fn compile_excludes(&mut self) {
        let mut globs = GitignoreBuilder::new(&self.folder);
        for glob in &self.exclude {
            self.faults
                .extend(globs.add_line(None, glob.get_ref()).err().map(|error| (glob.span(), error.to_string())));
        }
        self.excluded = Excluded((!self.exclude.is_empty()).then(|| globs.build().ok()).flatten());
    }

    fn missing_paths(&self, db: &dyn Db) -> Vec<(Range<usize>, String)> {
        let missing = |list: &[Spanned<PathBuf>], noun: &str, exists: &dyn Fn(&Path) -> bool| {
            let absent = list.iter().zip(self.paths(list)).filter(|(_, path)| !exists(path));
            absent.map(|(entry, path)| (entry.span(), format!("there is no {noun} {}", path.display()))).collect()
        };
        let lists: [Vec<_>; 3] = [
            missing(&self.dialects, "file or folder", &|path| db::is_file(db, path) || path.is_dir()),
            missing(&self.include, "folder", &|path| !db::is_file(db, path) && path.is_dir()),
            missing(&self.patterns, "file", &|path| db::is_file(db, path)),
        ];
        lists.concat()
    }

    pub(crate) fn names_path_in(&self, folder: &Path) -> bool {
        [&self.dialects, &self.include]
            .into_iter()
            .flat_map(|list| self.paths(list))
            .any(|path| path.starts_with(folder))
    }

    fn unknown_codes(&self) -> Vec<(Range<usize>, String)> {
        let fault = |name: &Spanned<String>| {
            let near = suggestion(nearest(name.get_ref(), Code::ALL.iter().map(|code| code.name())));
            (name.span(), format!("there is no diagnostic code '{}'{near}", name.get_ref()))
        };
        self.severity.keys().filter(|name| Code::from_name(name.get_ref()).is_none()).map(fault).collect()
    }

    fn bad_pipelines(&self) -> Vec<(Range<usize>, String)> {
        let canonicalizer = self.canonicalize.as_ref().map(|options| (options.span(), self.canonicalizer()));
        let all = self.pipelines.iter().map(|text| (text.span(), text.get_ref().clone())).chain(canonicalizer);
        all.filter_map(|(span, text)| Some((span, self.registry(false).pipeline(text.trim()).err()?))).collect()
    }

    pub(crate) fn registry(&self, is_trusted: bool) -> mlir_passes::Registry {
        external::registry(&self.passes, &self.folder, is_trusted)
    }

    pub(super) fn paths(&self, list: &[Spanned<PathBuf>]) -> Vec<PathBuf> {
        list.iter().map(|path| paths::absolute(&self.folder.join(path.get_ref()))).collect()
    }

    pub(super) fn allows(&self, dialect: &str) -> bool {
        // JAX puts Shardy's attributes on its ops, and its users have no definitions to give us.
        dialect == "sdy" || self.allow_unregistered.iter().any(|allowed| allowed == dialect || allowed == "*")
    }

    pub(crate) fn severity(&self, code: Code) -> Option<Level> {
        self.severity.get(code.name()).copied()
    }

    pub(super) fn formats(&self) -> Formats {
        let plain = |table: &BTreeMap<Spanned<String>, String>| {
            table.iter().map(|(key, format)| (key.get_ref().clone(), format.clone())).collect()
        };
        let AssemblyFormats { op, class, directive } = &self.assembly_format;
        Formats { ops: plain(op), classes: plain(class), directives: plain(directive) }
    }

    /// The ops, classes and directives that it gives formats for.
    pub(super) fn format_keys(&self) -> impl Iterator<Item = &Spanned<String>> {
        let AssemblyFormats { op, class, directive } = &self.assembly_format;
        op.keys().chain(class.keys()).chain(directive.keys())
    }

    /// The canonicalizer with its options, as a pipeline spells it.
    pub(crate) fn canonicalizer(&self) -> String {
        fn spell(value: &toml::Value) -> String {
            match value {
                toml::Value::String(text) => text.clone(),
                toml::Value::Array(items) => items.iter().map(spell).collect::<Vec<_>>().join(","),
                other => other.to_string(),
            }
        }
        let options = self.canonicalize.iter().flat_map(Spanned::get_ref);
        let options: Vec<String> = options.map(|(name, value)| format!("{name}={}", spell(value))).collect();
        format!("canonicalize{{{}}}", options.join(" "))
    }
}
