//! What a file's name says of it.

use std::path::Path;

use crate::CONFIG_FILE;

/// What compilers call their IR. The editors and the pre-commit hooks have this list too.
const IR_EXTENSIONS: [&str; 7] = ["mlir", "ttir", "ttgir", "ttsharedir", "fir", "cir", "qke"];
const DEFINITION_EXTENSIONS: [&str; 3] = ["td", "py", "irdl"];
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

pub(crate) fn has_ir_extension(path: &Path) -> bool {
    IR_EXTENSIONS.contains(&&*extension(path))
}

/// The language that a file is in, where that is not MLIR though the two share its extension. `top` gives the start of
/// its text. It takes a sure sign, so that IR with an error still counts as IR.
pub(crate) fn other_language(path: &Path, top: impl Fn() -> Option<String>) -> Option<&'static str> {
    match &*extension(path) {
        "fir" if is_firrtl(&top()?) => Some("FIRRTL"),
        "cir" if is_spice(&top()?) => Some("SPICE"),
        _ => None,
    }
}

/// It begins with a comment, its version or its circuit.
fn is_firrtl(text: &str) -> bool {
    let first = text.lines().map(str::trim_start).find(|line| !line.is_empty() && !line.starts_with("//"));
    first.is_some_and(|line| [";", "FIRRTL ", "circuit "].iter().any(|start| line.starts_with(start)))
}

/// Its first line is any title, but some line is a comment or a command such as `.end`.
fn is_spice(text: &str) -> bool {
    let is_command = |line: &str| line.strip_prefix('.').is_some_and(|rest| rest.starts_with(char::is_alphabetic));
    text.lines().map(str::trim_start).any(|line| line.starts_with('*') || is_command(line))
}

/// Whether its name is that of IR, a definition or a configuration.
pub fn may_matter(path: &Path) -> bool {
    let extension = extension(path);
    watched_extensions().any(|watched| watched == extension) || is_ignore_file(path) || is_settings_file(path)
}

/// Globs for those names. They have no braces, since not every editor takes a `*` within them.
pub fn watched_files() -> Vec<String> {
    let by_extension = watched_extensions().map(|extension| format!("**/*.{extension}"));
    let by_name = SETTINGS_FILES.iter().chain(&IGNORE_FILES).map(|name| format!("**/{name}"));
    by_extension.chain(by_name).collect()
}

fn watched_extensions() -> impl Iterator<Item = &'static str> {
    DEFINITION_EXTENSIONS.into_iter().chain(IR_EXTENSIONS)
}

/// Whether its name alone makes it a definition or a setting. IR and Python are definitions only by what they hold.
pub(crate) fn matters_by_name(path: &Path) -> bool {
    may_matter(path) && !has_ir_extension(path) && extension(path) != "py"
}

pub(crate) fn is_ignore_file(path: &Path) -> bool {
    IGNORE_FILES.iter().any(|name| path.ends_with(name))
}

fn is_settings_file(path: &Path) -> bool {
    SETTINGS_FILES.iter().any(|name| path.ends_with(name))
}
