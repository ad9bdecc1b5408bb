//! Reads and replaces files for the command line.

use std::borrow::Cow;
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use mlir_analysis::{Analysis, Text};

pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// The name that messages give a path.
pub fn display_name(path: &Path) -> Cow<'_, str> {
    if is_stdin(path) { "<stdin>".into() } else { path.to_string_lossy() }
}

pub fn read(path: &Path) -> Result<Text> {
    let text = if is_stdin(path) { Text::read(std::io::stdin(), 0) } else { mlir_analysis::read_text(path) };
    text.with_context(|| format!("cannot read {}", display_name(path)))
}

/// For a file that will not be rewritten.
pub fn map(path: &Path) -> Result<Text> {
    Some(path).filter(|path| !is_stdin(path)).and_then(mlir_analysis::map_text).map_or_else(|| read(path), Ok)
}

/// The files that were named, and the `.mlir` files in the folders.
pub fn expand(analysis: &Analysis, paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in paths {
        if path.is_dir() {
            analysis.ir_files(path).try_for_each(|file| file.map(|file| files.push(file)))?
        } else {
            files.push(path.clone())
        }
    }
    let mut seen = std::collections::HashSet::new();
    files.retain(|file| seen.insert(mlir_analysis::absolute(file)));
    Ok(files)
}

/// A call with nothing to do is likely a slip.
pub fn require_any(files: &[PathBuf], paths: &[PathBuf]) -> Result<()> {
    ensure!(
        !files.is_empty(),
        "there is no .mlir file in {}",
        paths.iter().map(|path| display_name(path)).collect::<Vec<_>>().join(", ")
    );
    Ok(())
}

/// The file has either its old contents or the new ones, whatever happens.
pub fn replace(path: &Path, fill: impl FnOnce(&mut File) -> std::io::Result<()>) -> Result<()> {
    let write = || -> Result<()> {
        let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let old = path.metadata().ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return Ok(fill(&mut File::create(&path)?)?);
        }
        ensure!(old.as_ref().is_none_or(|old| !old.permissions().readonly()), "it is read-only");
        let create = |temporary: &Path| File::create_new(temporary);
        let mut file = tempfile::Builder::new().make_in(path.parent().unwrap_or(&path), create)?;
        old.map_or(Ok(()), |old| file.as_file().set_permissions(old.permissions()))?;
        fill(file.as_file_mut())?;
        Ok(file.persist(&path).map(drop)?)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// Replaces a file's text in the encoding that it has, so that what is unchanged keeps its bytes.
pub fn rewrite(path: &Path, old: &str, new: &str) -> Result<()> {
    let bytes = std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    let bytes = encoded_like(path, &bytes, old, new)?;
    replace(path, |file| file.write_all(&bytes))
}

/// `new`, in the encoding that gives these bytes for `old`.
pub fn encoded_like(path: &Path, bytes: &[u8], old: &str, new: &str) -> Result<Vec<u8>> {
    fn marked(text: &str) -> String {
        format!("\u{feff}{text}")
    }
    let encoders: [fn(&str) -> Vec<u8>; 4] = [
        |text| text.into(),
        |text| marked(text).into(),
        |text| marked(text).encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| marked(text).encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    let encode = encoders.into_iter().find(|encode| encode(old) == bytes);
    let refusal = || {
        format!(
            "will not rewrite {}: it is not valid UTF-8 or UTF-16, or it has just changed, so text would be lost",
            display_name(path)
        )
    };
    Ok(encode.with_context(refusal)?(new))
}

/// A unified diff.
pub fn diff(path: &Path, old: &str, new: &str) -> String {
    let name = display_name(path);
    similar::TextDiff::configure()
        .timeout(mlir_analysis::DIFF_PATIENCE)
        .diff_lines(old, new)
        .unified_diff()
        .header(&name, &name)
        .to_string()
}
