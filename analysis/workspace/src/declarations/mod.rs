//! Our own declarations of what projects include from MLIR, for a machine that has none of its headers.
//!
//! The files in `td` are part of the binary, and `fs` serves them from a folder that is on no disk. Each answers for
//! many of MLIR's files, in all the versions that we know. So they define more names than any one of those does, and a
//! project's own class or def of such a name wins.

#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

const FOLDER: &str = "<built-in>";

macro_rules! files {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("td/", $name)))),*]
    };
}

/// Each name, with the text.
const FILES: &[(&str, &str)] = files![
    "attributes.td",
    "base.td",
    "builtin.td",
    "bytecode.td",
    "core.td",
    "definitions.td",
    "dialects.td",
    "effects.td",
    "enums.td",
    "interfaces.td",
    "ops.td",
    "other_versions.td",
    "passes.td",
    "patterns.td",
    "properties.td",
    "relations.td",
    "types.td",
];

/// The one file that has only a part of what it answers for.
const PARTIAL: &str = "dialects.td";

/// A line for each of MLIR's files: its path below `mlir`, and ours that answers for it.
const ANSWERS: &str = include_str!("answers.txt");

fn answers() -> impl Iterator<Item = (&'static str, &'static str)> {
    ANSWERS.lines().filter_map(|line| line.split_once(' ')).map(|(theirs, ours)| (theirs, ours.trim()))
}

/// The file that answers for an include such as `mlir/IR/OpBase.td`.
pub(crate) fn answering_for(spelled: &str) -> Option<PathBuf> {
    let wanted = spelled.strip_prefix("mlir/")?;
    let (_, ours) = answers().find(|(theirs, _)| *theirs == wanted)?;
    Some(Path::new(FOLDER).join(ours))
}

pub(crate) fn holds(path: &Path) -> bool {
    path.starts_with(FOLDER)
}

pub(crate) fn text(path: &Path) -> Option<&'static str> {
    let wanted = path.strip_prefix(FOLDER).ok()?;
    FILES.iter().find(|(name, _)| wanted == Path::new(name)).map(|(_, text)| *text)
}

/// Whether a name that it lacks may well be in the file that it answers for.
pub(crate) fn is_partial(path: &Path) -> bool {
    holds(path) && path.ends_with(PARTIAL)
}

/// Whether only versions of MLIR before or after the built-in one have a class or def of this name.
pub(crate) fn is_of_other_version(name: &str) -> bool {
    let lines = text(&Path::new(FOLDER).join("other_versions.td")).unwrap_or_default().lines();
    let mut declarations = lines.filter_map(|line| line.strip_prefix("def ").or(line.strip_prefix("class ")));
    declarations.any(|declaration| declaration.split([' ', '<']).next() == Some(name))
}
