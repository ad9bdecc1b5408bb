//! Reads and replaces files.

use std::borrow::Cow;
use std::io::{Read, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use mlir_syntax::{Text, limits};

pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// The name that messages give a path.
pub fn display_name(path: &Path) -> Cow<'_, str> {
    if is_stdin(path) { "<stdin>".into() } else { path.to_string_lossy() }
}

pub fn read(path: &Path) -> Result<Text> {
    let read = || {
        let mut bytes = Vec::new();
        if is_stdin(path) {
            std::io::stdin().take(limits::FILE_BYTES as u64).read_to_end(&mut bytes)?;
        } else {
            bytes = std::fs::read(path)?;
        }
        ensure!(bytes.len() < limits::FILE_BYTES, "it is larger than 2 GiB");
        Ok(bytes)
    };
    let bytes = read().with_context(|| format!("cannot read {}", display_name(path)))?;
    // Valid UTF-8 with no byte order mark is kept as it is, which saves a copy.
    Ok(Text::new(match String::from_utf8(bytes) {
        Ok(text) if !text.starts_with('\u{feff}') => text,
        other => {
            encoding_rs::UTF_8.decode(&other.map_or_else(|error| error.into_bytes(), String::into_bytes)).0.into_owned()
        }
    }))
}

/// The file has either its old contents or the new ones, whatever happens.
pub fn replace(path: &Path, contents: &[u8]) -> Result<()> {
    let write = || -> Result<()> {
        let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let old = path.metadata().ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return Ok(std::fs::write(&path, contents)?);
        }
        let create = |temporary: &Path| std::fs::File::create_new(temporary);
        let mut file = tempfile::Builder::new().make_in(path.parent().unwrap_or(&path), create)?;
        old.map_or(Ok(()), |old| file.as_file().set_permissions(old.permissions()))?;
        file.write_all(contents)?;
        Ok(file.persist(&path).map(drop)?)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}
