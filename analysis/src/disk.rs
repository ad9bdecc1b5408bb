//! Reads text, and finds the IR files in a folder.

use std::io::{Error, Read, Result};
use std::path::{Path, PathBuf};

use mlir_syntax::{Text, limits};

pub fn read_text(path: &Path) -> Result<Text> {
    let file = std::fs::File::open(path)?;
    let size = usize::try_from(file.metadata()?.len()).unwrap_or(usize::MAX);
    read_text_from(file, size)
}

/// The first bytes of a file. The last character may be cut.
pub(crate) fn read_top(path: &Path, bytes: u32) -> Result<Text> {
    read_text_from(std::fs::File::open(path)?.take(bytes.into()), bytes as usize)
}

/// `size` is a guess.
pub fn read_text_from(source: impl Read, size: usize) -> Result<Text> {
    let too_large = || Error::other("it is larger than the limit of 2 GiB");
    let mut bytes = Vec::with_capacity(Some(size).filter(|&size| size < limits::FILE_BYTES).ok_or_else(too_large)?);
    if source.take(limits::FILE_BYTES as u64).read_to_end(&mut bytes)? == limits::FILE_BYTES {
        return Err(too_large());
    }
    if bytes.starts_with(b"ML\xEFR") {
        return Err(Error::other("it is MLIR bytecode; `mlir-opt FILE -o TEXT.mlir` gives its text"));
    }
    // What is UTF-8 already is taken over, since a copy would double the memory for a huge file.
    Ok(Text::new(match String::from_utf8(bytes) {
        Ok(text) if !text.starts_with('\u{feff}') => text,
        other => {
            encoding_rs::UTF_8.decode(&other.map_or_else(|error| error.into_bytes(), String::into_bytes)).0.into_owned()
        }
    }))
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
pub(crate) fn may_matter(path: &Path) -> bool {
    matches!(&*extension(path), "td" | "py" | "irdl" | "mlir")
        || is_ignore_file(path)
        || [crate::CONFIG_FILE, "tablegen_compile_commands.yml", "CMakeCache.txt"]
            .iter()
            .any(|name| path.ends_with(name))
}

pub(crate) fn is_ignore_file(path: &Path) -> bool {
    path.ends_with(".gitignore") || path.ends_with(".ignore")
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
