//! Finds, reads and rewrites files for the command line.

mod replace;

use std::borrow::Cow;
use std::collections::HashSet;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use mlir_workspace::{Text, Workspace};
pub use replace::replace;
use replace::while_none_is_overwritten;

/// The encodings in which a file can be written back with no loss.
#[derive(Clone, Copy)]
pub enum Encoding {
    Utf8,
    Utf8WithMark,
    Utf16LittleEndian,
    Utf16BigEndian,
}

impl Encoding {
    const ALL: [Self; 4] = [Self::Utf8, Self::Utf8WithMark, Self::Utf16LittleEndian, Self::Utf16BigEndian];

    /// The one in which the text has these bytes.
    pub fn of(path: &Path, bytes: &[u8], text: &str) -> Result<Self> {
        Self::ALL.into_iter().find(|encoding| encoding.encode(text) == bytes).with_context(|| {
            format!(
                "will not rewrite {}: it is not valid UTF-8 or UTF-16, or it has just changed, so text would be lost",
                display_name(path)
            )
        })
    }

    pub fn encode(self, text: &str) -> Vec<u8> {
        const MARK: &str = "\u{feff}";
        let units = MARK.encode_utf16().chain(text.encode_utf16());
        match self {
            Self::Utf8 => text.into(),
            Self::Utf8WithMark => [MARK, text].concat().into(),
            Self::Utf16LittleEndian => units.flat_map(u16::to_le_bytes).collect(),
            Self::Utf16BigEndian => units.flat_map(u16::to_be_bytes).collect(),
        }
    }
}

pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// The name that messages give a path.
pub fn display_name(path: &Path) -> Cow<'_, str> {
    if is_stdin(path) { "<stdin>".into() } else { path.to_string_lossy() }
}

pub fn read(path: &Path) -> Result<Text> {
    let text = if is_stdin(path) {
        Text::read(std::io::stdin(), 0)
    } else {
        while_none_is_overwritten(|| mlir_workspace::read_text(path))
    };
    text.with_context(|| format!("cannot read {}", display_name(path)))
}

/// For a file that will not be rewritten.
pub fn map(path: &Path) -> Result<Text> {
    if !is_stdin(path)
        && let Some(text) = mlir_workspace::map_text(path)
    {
        return Ok(text);
    }
    read(path)
}

/// The files that were named, and the files of IR in the folders, each once.
pub fn expand(workspace: &Workspace, paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in paths {
        if path.is_dir() {
            for file in workspace.ir_files(path) {
                files.push(file?);
            }
        } else {
            files.push(path.clone());
        }
    }
    let mut seen = HashSet::new();
    files.retain(|file| seen.insert(mlir_workspace::absolute(file)));
    Ok(files)
}

/// A call with nothing to do is likely a mistake.
pub fn require_any(files: &[PathBuf], paths: &[PathBuf]) -> Result<()> {
    if files.is_empty() && !paths.is_empty() {
        let names: Vec<_> = paths.iter().map(|path| display_name(path)).collect();
        bail!("there is no .mlir file or other IR in {}", names.join(", "));
    }
    Ok(())
}

/// Replaces a file's text in the encoding that it has, so that what is unchanged keeps its bytes.
pub fn rewrite(path: &Path, old: &str, new: &str) -> Result<()> {
    let bytes =
        while_none_is_overwritten(|| std::fs::read(path)).with_context(|| format!("cannot read {}", path.display()))?;
    let encoding = match Encoding::of(path, &bytes, old) {
        Ok(encoding) => encoding,
        // It has just been rewritten under another of its names.
        Err(_) if Encoding::of(path, &bytes, new).is_ok() => return Ok(()),
        Err(refusal) => return Err(refusal),
    };
    replace(path, |file| {
        file.write_all(&encoding.encode(new))?;
        // Some file systems report a full disk only now.
        file.sync_data()
    })
}

/// A unified diff.
pub fn diff(path: &Path, old: &str, new: &str) -> String {
    let name = display_name(path);
    similar::TextDiff::configure()
        .timeout(mlir_tools::DIFF_PATIENCE)
        .diff_lines(old, new)
        .unified_diff()
        .header(&name, &name)
        .to_string()
}
