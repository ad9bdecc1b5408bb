//! Asks the operating system. Nothing here is remembered, so a query must go through the rest of `fs`.
#![expect(clippy::disallowed_methods, reason = "this is where the disk is read")]

use std::io::{Read, Result};
use std::path::{Path, PathBuf};

use ignore::WalkBuilder;
use mlir_syntax::Text;

/// What is at a path, once links are followed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Found {
    Nothing,
    File,
    Folder,
    /// A pipe or a device, which may never end if it is read.
    Other,
}

pub(crate) fn at(path: &Path) -> Found {
    match path.metadata() {
        Err(_) => Found::Nothing,
        Ok(metadata) if metadata.is_file() => Found::File,
        Ok(metadata) if metadata.is_dir() => Found::Folder,
        Ok(_) => Found::Other,
    }
}

pub(crate) fn is_link(path: &Path) -> bool {
    path.is_symlink()
}

/// With all links followed. `None` if nothing is there.
pub(crate) fn real_path(path: &Path) -> Option<PathBuf> {
    path.canonicalize().ok()
}

/// In order, and empty if the folder cannot be read.
pub(crate) fn entries(folder: &Path) -> Vec<PathBuf> {
    let Ok(entries) = folder.read_dir() else { return Vec::new() };
    let mut paths: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

pub fn read_text(path: &Path) -> Result<Text> {
    let file = std::fs::File::open(path)?;
    let size = usize::try_from(file.metadata()?.len()).unwrap_or(usize::MAX);
    Text::read(file, size)
}

/// The first bytes of a file. The last character may be cut.
pub(crate) fn read_top(path: &Path, bytes: u32) -> Result<Text> {
    Text::read(std::fs::File::open(path)?.take(bytes.into()), bytes as usize)
}

/// A variable of the environment. That never changes while we run, so a query may ask.
pub(crate) fn path_in_variable(name: &str) -> Option<PathBuf> {
    std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}

/// The folder of the running binary, which never changes either.
pub(crate) fn program_folder() -> Option<PathBuf> {
    let program = real_path(&std::env::current_exe().ok()?)?;
    program.parent().map(Path::to_owned)
}

/// It heeds ignore files outside a repository too.
pub(super) fn walker(folder: &Path) -> WalkBuilder {
    let mut walker = WalkBuilder::new(folder);
    walker.require_git(false);
    walker
}

/// A folder that is too large for a quick look may.
pub(crate) fn may_hold_what_matters(folder: &Path) -> bool {
    const MOST_ENTRIES: usize = 1000;
    let mut entries = ignore::Walk::new(folder).flatten().enumerate();
    folder.is_dir() && entries.any(|(seen, entry)| seen == MOST_ENTRIES || super::may_matter(entry.path()))
}

/// All that is below a folder, in order, but for what ignore files leave out.
pub(crate) fn sorted_walk(folder: &Path) -> impl Iterator<Item = std::result::Result<PathBuf, ignore::Error>> + use<> {
    walker(folder).sort_by_file_name(Ord::cmp).build().map(|entry| entry.map(ignore::DirEntry::into_path))
}
