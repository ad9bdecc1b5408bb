//! What a file's name says of it.

use std::path::Path;

use crate::CONFIG_FILE;

const WATCHED_EXTENSIONS: [&str; 4] = ["td", "py", "irdl", "mlir"];
const SETTINGS_FILES: [&str; 3] = [CONFIG_FILE, "tablegen_compile_commands.yml", "CMakeCache.txt"];
const IGNORE_FILES: [&str; 2] = [".gitignore", ".ignore"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FileKind {
    /// IRDL too. Compilers give their dumps all sorts of names, so this is any file of no other kind.
    Ir,
    TableGen,
    Python,
    Cpp,
    /// Ours, or a build's.
    Configuration,
}

impl FileKind {
    pub fn of(path: &Path) -> Self {
        match &*extension(path) {
            "td" => Self::TableGen,
            "py" => Self::Python,
            "cpp" | "cc" | "cxx" | "h" | "hpp" => Self::Cpp,
            "toml" | "yml" | "cmake" => Self::Configuration,
            _ if is_settings_file(path) => Self::Configuration,
            _ => Self::Ir,
        }
    }
}

/// In lower case.
pub(crate) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

/// Whether its name says that it is IR, rather than saying nothing.
pub fn is_named_as_ir(path: &Path) -> bool {
    matches!(&*extension(path), "mlir" | "irdl")
}

/// Whether its name is that of IR, a definition or a configuration.
pub fn may_matter(path: &Path) -> bool {
    WATCHED_EXTENSIONS.contains(&&*extension(path)) || is_ignore_file(path) || is_settings_file(path)
}

/// Globs for those names. They have no braces, since not every editor takes a `*` within them.
pub fn watched_files() -> Vec<String> {
    let by_extension = WATCHED_EXTENSIONS.iter().map(|extension| format!("**/*.{extension}"));
    let by_name = SETTINGS_FILES.iter().chain(&IGNORE_FILES).map(|name| format!("**/{name}"));
    by_extension.chain(by_name).collect()
}

/// Whether its name alone makes it a definition or a setting. IR and Python are definitions only by what they hold.
pub(crate) fn matters_by_name(path: &Path) -> bool {
    may_matter(path) && !matches!(&*extension(path), "mlir" | "py")
}

pub(crate) fn is_ignore_file(path: &Path) -> bool {
    IGNORE_FILES.iter().any(|name| path.ends_with(name))
}

fn is_settings_file(path: &Path) -> bool {
    SETTINGS_FILES.iter().any(|name| path.ends_with(name))
}
