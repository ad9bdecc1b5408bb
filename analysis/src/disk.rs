//! Reads text, and finds the IR files in a folder.

use std::io::{Read, Result};
use std::path::{Path, PathBuf};

use mlir_syntax::Text;

const EXTENSIONS: [&str; 4] = ["td", "py", "irdl", "mlir"];
const SETTINGS_FILES: [&str; 3] = [crate::CONFIG_FILE, "tablegen_compile_commands.yml", "CMakeCache.txt"];
const IGNORE_FILES: [&str; 2] = [".gitignore", ".ignore"];

pub fn read_text(path: &Path) -> Result<Text> {
    let file = std::fs::File::open(path)?;
    let size = usize::try_from(file.metadata()?.len()).unwrap_or(usize::MAX);
    Text::read(file, size)
}

/// The first bytes of a file. The last character may be cut.
pub(crate) fn read_top(path: &Path, bytes: u32) -> Result<Text> {
    Text::read(std::fs::File::open(path)?.take(bytes.into()), bytes as usize)
}

/// In lower case.
pub(crate) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

/// Whether it is TableGen, Python or configuration. Any other file is taken for IR.
pub fn is_definition(path: &Path) -> bool {
    matches!(&*extension(path), "td" | "py" | "toml" | "yml")
}

/// Whether its name is that of IR, a definition or a configuration.
pub fn may_matter(path: &Path) -> bool {
    EXTENSIONS.contains(&&*extension(path))
        || is_ignore_file(path)
        || SETTINGS_FILES.iter().any(|name| path.ends_with(name))
}

/// Globs for those names. They have no braces, since not every editor takes a `*` within them.
pub fn watched_files() -> Vec<String> {
    let by_extension = EXTENSIONS.iter().map(|extension| format!("**/*.{extension}"));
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

/// One that is too large for a quick look may.
pub(crate) fn holds_what_may_matter(folder: &Path) -> bool {
    folder.is_dir()
        && ignore::Walk::new(folder).flatten().zip(0..).any(|(entry, seen)| seen == 1000 || may_matter(entry.path()))
}

/// The `.mlir` files below a folder, in order, but for those that ignore files or `is_excluded` leave out.
pub(crate) fn ir_files(
    folder: &Path,
    is_excluded: impl Fn(&Path) -> bool,
) -> impl Iterator<Item = std::result::Result<PathBuf, ignore::Error>> {
    let entries = ignore::WalkBuilder::new(folder).require_git(false).sort_by_file_name(Ord::cmp).build();
    entries.filter_map(move |entry| match entry {
        Ok(entry) if extension(entry.path()) == "mlir" && entry.path().is_file() => {
            (!is_excluded(entry.path())).then(|| Ok(entry.into_path()))
        }
        other => other.err().map(Err),
    })
}
