//! `mlir-analyzer.toml`. `docs/configuration.md` describes each key.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use mlir_core::{Code, Version, nearest};
use mlir_import::ods::Formats;
use mlir_syntax::{Span, suggestion};
use serde::Deserialize;
use toml::Spanned;

use crate::db::Db;
use crate::fs::{self, File, FileKind, paths};
use crate::{Diagnostic, Level, PassConfig};

pub const CONFIG_FILE: &str = "mlir-analyzer.toml";

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Config {
    /// Definition files, and folders of them.
    pub(crate) dialects: Vec<Spanned<PathBuf>>,
    /// Where TableGen's `include` looks first.
    pub(crate) include: Vec<Spanned<PathBuf>>,
    /// The major version of LLVM that the IR is for.
    llvm: Option<Spanned<u32>>,
    /// In the syntax of `.gitignore`.
    exclude: Vec<Spanned<String>>,
    /// What else marks a file as IR, with or without the dot.
    pub(crate) ir_extensions: Vec<Spanned<String>>,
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
    pub passes: BTreeMap<String, PassConfig>,
    /// Files of PDL patterns that join canonicalization.
    pub(crate) patterns: Vec<Spanned<PathBuf>>,
    /// What its paths are relative to.
    #[serde(skip)]
    pub folder: PathBuf,
    #[serde(skip)]
    pub(crate) excluded: Excluded,
    #[serde(skip)]
    pub(crate) faults: Vec<ConfigFault>,
}

/// Something that is wrong with a configuration.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ConfigFault {
    pub(crate) span: Span,
    pub(crate) message: String,
}

impl ConfigFault {
    pub(crate) fn new(bytes: Range<usize>, message: impl Into<String>) -> Self {
        Self { span: bytes.into(), message: message.into() }
    }

    pub(crate) fn diagnostic(&self) -> Diagnostic {
        Diagnostic::of_definition(Level::Error, self.span, &self.message)
    }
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
pub(crate) struct Excluded(Option<Gitignore>);

/// It follows from the other fields.
impl PartialEq for Excluded {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Excluded {
    pub(crate) fn matches(&self, path: &Path, is_folder: bool) -> bool {
        let globs = self.0.as_ref().filter(|globs| path.starts_with(globs.path()));
        globs.is_some_and(|globs| globs.matched_path_or_any_parents(path, is_folder).is_ignore())
    }
}

impl Config {
    pub(crate) fn read(db: &dyn Db, path: &Path) -> Self {
        let mut config = Self::parse(db, path).unwrap_or_else(|fault| Self { faults: vec![fault], ..Self::default() });
        config.folder = path.parent().unwrap_or(path).to_owned();
        config.compile_excludes();
        config.faults.extend(config.unknown_version());
        config.faults.extend([config.missing_paths(db), config.unknown_codes(), config.bad_pipelines()].concat());
        config.faults.extend(config.bad_extensions());
        config
    }

    fn parse(db: &dyn Db, path: &Path) -> Result<Self, ConfigFault> {
        let contents = File::at(db, path).contents(db).as_ref();
        let text = contents.map_err(|cause| ConfigFault::new(0..0, format!("cannot read it: {cause}")))?;
        toml::from_str(&text.slice(text.span()))
            .map_err(|error: toml::de::Error| ConfigFault::new(error.span().unwrap_or_default(), error.message()))
    }

    fn compile_excludes(&mut self) {
        if self.exclude.is_empty() {
            return;
        }
        let mut globs = GitignoreBuilder::new(&self.folder);
        for glob in &self.exclude {
            if let Err(error) = globs.add_line(None, glob.get_ref()) {
                self.faults.push(ConfigFault::new(glob.span(), error.to_string()));
            }
        }
        self.excluded = Excluded(globs.build().ok());
    }

    fn missing_paths(&self, db: &dyn Db) -> Vec<ConfigFault> {
        let mut faults = Vec::new();
        let mut require = |list: &[Spanned<PathBuf>], noun: &str, exists: &dyn Fn(&Path) -> bool| {
            for (entry, path) in list.iter().zip(self.paths(list)) {
                if !exists(&path) {
                    faults.push(ConfigFault::new(entry.span(), format!("there is no {noun} {}", path.display())));
                }
            }
        };
        require(&self.dialects, "file or folder", &|path| fs::is_file(db, path) || fs::is_folder(db, path));
        require(&self.include, "folder", &|path| fs::is_folder(db, path));
        require(&self.patterns, "file", &|path| fs::is_file(db, path));
        faults
    }

    pub(crate) fn llvm(&self) -> Option<Version> {
        Version::new(*self.llvm.as_ref()?.get_ref()).ok()
    }

    fn unknown_version(&self) -> Option<ConfigFault> {
        let major = self.llvm.as_ref()?;
        Some(ConfigFault::new(major.span(), Version::new(*major.get_ref()).err()?))
    }

    fn unknown_codes(&self) -> Vec<ConfigFault> {
        let fault = |name: &Spanned<String>| {
            let near = suggestion(nearest(name.get_ref(), Code::ALL.iter().map(|code| code.name())));
            ConfigFault::new(name.span(), format!("there is no diagnostic code '{}'{near}", name.get_ref()))
        };
        self.severity.keys().filter(|name| Code::from_name(name.get_ref()).is_none()).map(fault).collect()
    }

    fn bad_extensions(&self) -> Vec<ConfigFault> {
        let fault = |entry: &Spanned<String>| {
            let extension = entry.get_ref().trim_start_matches('.');
            let message = if extension.is_empty() || extension.contains(['*', '?', '/', '\\']) {
                format!("'{}' is not an extension, such as 'linalg'", entry.get_ref())
            } else if FileKind::of(Path::new(&format!("name.{extension}"))) != FileKind::Ir {
                format!("a .{extension} file is never IR")
            } else {
                return None;
            };
            Some(ConfigFault::new(entry.span(), message))
        };
        self.ir_extensions.iter().filter_map(fault).collect()
    }

    fn bad_pipelines(&self) -> Vec<ConfigFault> {
        let fault = |(span, text): (Range<usize>, String)| {
            let error = self.untrusted_registry().pipeline(text.trim()).err()?;
            Some(ConfigFault::new(span, error))
        };
        let canonicalizer = self.canonicalize.as_ref().map(|options| (options.span(), self.canonicalizer()));
        let listed = self.pipelines.iter().map(|text| (text.span(), text.get_ref().clone()));
        listed.chain(canonicalizer).filter_map(fault).collect()
    }

    /// Whether it names definitions or an include folder at or below this path.
    pub(crate) fn names_path_in(&self, folder: &Path) -> bool {
        let mut named = self.paths(&self.dialects).into_iter().chain(self.paths(&self.include));
        named.any(|path| path.starts_with(folder))
    }

    /// Whether the file has one of its `ir-extensions`, which may have several parts.
    pub(crate) fn names_as_ir(&self, file: &Path) -> bool {
        let is_its_end = |extension: &Spanned<String>| {
            let name = file.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
            let extension = extension.get_ref().trim_start_matches('.').to_ascii_lowercase();
            name.strip_suffix(&extension).is_some_and(|stem| stem.ends_with('.'))
        };
        self.ir_extensions.iter().any(is_its_end)
    }

    pub(crate) fn paths(&self, list: &[Spanned<PathBuf>]) -> Vec<PathBuf> {
        list.iter().map(|path| paths::absolute(&self.folder.join(path.get_ref()))).collect()
    }

    pub(crate) fn allows(&self, dialect: &str) -> bool {
        self.allow_unregistered.iter().any(|allowed| allowed == dialect || allowed == "*")
    }

    pub fn severity(&self, code: Code) -> Option<Level> {
        self.severity.get(code.name()).copied()
    }

    pub(crate) fn formats(&self) -> Formats {
        let plain = |table: &BTreeMap<Spanned<String>, String>| {
            table.iter().map(|(key, format)| (key.get_ref().clone(), format.clone())).collect()
        };
        let AssemblyFormats { op, class, directive } = &self.assembly_format;
        Formats { ops: plain(op), classes: plain(class), directives: plain(directive) }
    }

    /// The ops, classes and directives that it gives formats for.
    pub(crate) fn format_keys(&self) -> impl Iterator<Item = &Spanned<String>> {
        let AssemblyFormats { op, class, directive } = &self.assembly_format;
        op.keys().chain(class.keys()).chain(directive.keys())
    }

    /// The canonicalizer with its options, as a pipeline spells it.
    pub fn canonicalizer(&self) -> String {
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
