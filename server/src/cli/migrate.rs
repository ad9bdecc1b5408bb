//! `migrate`: respells files for another version of MLIR.

use std::fmt::Write as _;
use std::io::Write as _;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use mlir_core::Version;
use mlir_ide::{Document, Migration, Refusal};
use mlir_workspace::{Options, Workspace};
use rayon::prelude::*;

use super::definitions::{self, check_configs};
use super::{DialectArgs, ExcludeArgs, Status};
use crate::files;

#[derive(clap::Args)]
pub struct Migrate {
    /// Files or folders
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    /// Change nothing: name the files that would change, and fail if there are any
    #[arg(long)]
    check: bool,
    /// Change nothing: show the edits
    #[arg(long)]
    diff: bool,
    #[command(flatten)]
    exclude: ExcludeArgs,
    #[command(flatten)]
    dialects: DialectArgs,
}

/// What to say of one file.
#[derive(Default)]
struct Report {
    output: String,
    /// What could not be respelled, a line each.
    left: String,
    has_edits: bool,
}

impl Migrate {
    pub(super) fn run(&self) -> Result<Status> {
        let version = self.dialects.llvm.context("name the version to respell for, as in --llvm 24")?;
        // The files are read as the version that they are for now.
        let options = Options { llvm: None, ..self.dialects.options(&self.paths) };
        let workspace = definitions::host(options, &self.paths)?.snapshot();
        let given = self.exclude.kept(&workspace, &self.paths);
        let paths = files::expand(&workspace, &given)?;
        files::require_any(&paths, &given)?;
        check_configs(&workspace, &paths, Workspace::config_errors)?;

        let reports: Vec<_> =
            paths.par_iter().map_with(workspace, |workspace, path| self.migrate(workspace, path, version)).collect();
        let mut status = Status::Clean;
        for report in reports {
            let own = match report {
                Ok(report) => {
                    std::io::stdout().write_all(report.output.as_bytes())?;
                    eprint!("{}", report.left);
                    Status::failed_if(!report.left.is_empty() || (self.check && report.has_edits))
                }
                Err(error) => super::complain(&error),
            };
            status = status.max(own);
        }
        Ok(status)
    }

    fn migrate(&self, workspace: &Workspace, path: &Path, version: Version) -> Result<Report> {
        let name = files::display_name(path);
        ensure!(self.check || self.diff || !files::is_stdin(path), "migrate needs a file to write to");
        let text = files::read(path)?;
        let document = Document::verified(workspace, path, text.clone());
        ensure!(files::is_stdin(path) || document.is_ir(), "will not migrate {name}: it is not MLIR");
        let Migration { edits, left } =
            document.migrate(version).map_err(|Refusal(reason)| anyhow!("cannot migrate {name}: {reason}"))?;

        let mut report = Report { has_edits: !edits.is_empty(), ..Report::default() };
        for (span, reason) in left {
            let (line, column) = text.line_and_column(span.start);
            _ = writeln!(report.left, "{name}:{line}:{column}: error: left as it is: {reason}");
        }
        if edits.is_empty() {
            return Ok(report);
        }
        let old = text.slice(text.span());
        let new = mlir_ide::apply(&old, 0, &edits);
        report.output = if self.diff {
            files::diff(path, &old, &new)
        } else if self.check {
            format!("would respell {name}\n")
        } else {
            files::rewrite(path, &old, &new)?;
            format!("respelled {name}\n")
        };
        Ok(report)
    }
}
