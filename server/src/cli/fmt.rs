//! `fmt`: lays files out.

use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use mlir_analysis::Analysis;
use rayon::prelude::*;

use super::{DialectArgs, Status};
use crate::files;

#[derive(clap::Args)]
pub struct Fmt {
    /// Files, folders, or - to filter standard input
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    /// Change nothing: show the differences, and fail if there are any
    #[arg(long)]
    check: bool,
    #[command(flatten)]
    dialects: DialectArgs,
}

impl Fmt {
    pub(super) fn run(&self) -> anyhow::Result<Status> {
        let analysis = self.dialects.host(&self.paths)?.snapshot();
        let paths = files::expand(&analysis, &self.paths)?;
        files::require_any(&paths, &self.paths)?;
        super::definitions::check_configs(&analysis, &paths, Analysis::config_errors)?;
        let outputs: Vec<_> =
            paths.par_iter().map_with(analysis, |analysis, path| self.format(analysis, path)).collect();
        let mut status = Status::Clean;
        for output in outputs {
            status = status.max(match output {
                Ok(output) => std::io::stdout()
                    .write_all(&output)
                    .map(|()| Status::failed_if(self.check && !output.is_empty()))?,
                Err(error) => super::complain(&error),
            });
        }
        Ok(status)
    }

    /// Returns what to print.
    fn format(&self, analysis: &Analysis, path: &Path) -> anyhow::Result<Vec<u8>> {
        let mut piped = Vec::new();
        let text = if files::is_stdin(path) {
            std::io::stdin().take(mlir_syntax::limits::FILE_BYTES as u64).read_to_end(&mut piped)?;
            mlir_analysis::Text::read(&*piped, piped.len()).context("cannot read <stdin>")?
        } else {
            files::read(path)?
        };
        let document = analysis.detached(path, text.clone());
        anyhow::ensure!(
            files::is_stdin(path) || document.is_ir(),
            "will not format {}: it is not MLIR",
            path.display()
        );
        let (old, edits) = (text.slice(text.span()), document.format(text.span()));
        let new = mlir_analysis::apply(&old, 0, &edits);
        match (self.check, files::is_stdin(path)) {
            (false, true) if edits.is_empty() => Ok(piped),
            (false, true) => files::encoded_like(path, &piped, &old, &new),
            _ if edits.is_empty() => Ok(Vec::new()),
            (true, _) => Ok(files::diff(path, &old, &new).into()),
            (false, false) => files::rewrite(path, &old, &new).map(|()| Vec::new()),
        }
    }
}
