//! Arithmetic on paths. Links are never resolved, so that a file keeps the name that the editor knows it by.

use std::path::{Component, Path, PathBuf};

/// With no `.` or `..`.
pub fn absolute(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for component in std::path::absolute(path).unwrap_or_else(|_| path.to_owned()).components() {
        if component == Component::ParentDir {
            plain.pop();
        } else {
            plain.push(component);
        }
    }
    plain
}

/// How many folders two paths share, from the top.
pub(crate) fn nearness(a: &Path, b: &Path) -> usize {
    a.components().zip(b.components()).take_while(|(a, b)| a == b).count()
}

/// The way from a folder to a path, with forward slashes. Both are absolute.
pub fn relative(folder: &Path, path: &Path) -> String {
    let shared = nearness(folder, path);
    let up = folder.components().skip(shared).map(|_| "..".into());
    let down = path.components().skip(shared).map(|component| component.as_os_str().to_string_lossy());
    up.chain(down).collect::<Vec<_>>().join("/")
}

/// For a message: from the root, if it is below that.
pub(crate) fn shown(root: &Path, path: &Path) -> String {
    if path.starts_with(root) { relative(root, path) } else { path.display().to_string() }
}
