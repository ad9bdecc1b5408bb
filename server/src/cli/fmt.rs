//! `fmt`: lays files out.

use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use mlir_ide::Document;
use mlir_workspace::{Text, Workspace};
use rayon::prelude::*;

use super::definitions::check_configs;
use super::{DialectArgs, ExcludeArgs, Status};
use crate::files::{self, Encoding};

#[derive(clap::Args)]
pub struct Fmt {
    /// Files, folders, or - to filter standard input
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    /// Change nothing: show the differences, and fail if there are any
    #[arg(long)]
    check: bool,
    #[command(flatten)]
    exclude: ExcludeArgs,
    #[command(flatten)]
    dialects: DialectArgs,
}

impl Fmt {
    pub(super) fn run(&self) -> Result<Status> {
        let workspace = self.dialects.host(&self.paths)?.snapshot();
        let given = self.exclude.kept(&workspace, &self.paths);
        let paths = files::expand(&workspace, &given)?;
        files::require_any(&paths, &given)?;
        check_configs(&workspace, &paths, Workspace::config_errors)?;
        let format = |workspace: &mut Workspace, path: &PathBuf| {
            if files::is_stdin(path) { self.format_stdin(workspace, path) } else { self.format_file(workspace, path) }
        };
        let outputs: Vec<_> = paths.par_iter().map_with(workspace, format).collect();
        let mut status = Status::Clean;
        for output in outputs {
            match output {
                Ok(output) => {
                    std::io::stdout().write_all(&output)?;
                    status = status.max(Status::failed_if(self.check && !output.is_empty()));
                }
                Err(error) => status = super::complain(&error),
            }
        }
        Ok(status)
    }

    /// Returns what to print.
    fn format_file(&self, workspace: &Workspace, path: &Path) -> Result<Vec<u8>> {
        let text = files::read(path)?;
        let document = Document::detached(workspace, path, text.clone());
        ensure!(document.is_ir(), "will not format {}: it is not MLIR", path.display());
        let Some(new) = formatted(&document) else { return Ok(Vec::new()) };
        let old = text.slice(text.span());
        if self.check {
            return Ok(files::diff(path, &old, &new).into());
        }
        files::rewrite(path, &old, &new)?;
        Ok(Vec::new())
    }

    /// Returns what to print.
    fn format_stdin(&self, workspace: &Workspace, path: &Path) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        std::io::stdin().take(mlir_syntax::limits::FILE_BYTES as u64).read_to_end(&mut bytes)?;
        let text = Text::read(&*bytes, bytes.len()).context("cannot read <stdin>")?;
        let old = text.slice(text.span());
        Ok(match formatted(&Document::detached(workspace, path, text.clone())) {
            None if self.check => Vec::new(),
            None => bytes,
            Some(new) if self.check => files::diff(path, &old, &new).into(),
            Some(new) => Encoding::of(path, &bytes, &old)?.encode(&new),
        })
    }
}

/// `None` if it is laid out already.
fn formatted(document: &Document) -> Option<String> {
    let text = document.text();
    let edits = document.format(text.span());
    if edits.is_empty() { None } else { Some(mlir_ide::apply(&text.slice(text.span()), 0, &edits)) }
}
