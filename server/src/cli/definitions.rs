//! Refuses a call whose definition paths or configuration cannot be used.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use mlir_ide::Document;
use mlir_workspace::{Diagnostic, Host, Level, Options, Workspace};

pub(super) fn check_paths(options: &Options) -> Result<()> {
    for path in &options.dialects {
        let readable =
            if path.is_dir() { path.read_dir().map(drop) } else { mlir_workspace::read_text(path).map(drop) };
        readable.with_context(|| format!("cannot read {}", path.display()))?;
    }
    for folder in &options.include {
        ensure!(folder.is_dir(), "there is no include folder {}", folder.display());
    }
    Ok(())
}

/// `paths` are the files and folders that were given.
pub(super) fn host(options: Options, paths: &[PathBuf]) -> Result<Host> {
    check_paths(&options)?;
    let host = Host::new(options);
    check_configs(&host.snapshot(), paths, Workspace::config_errors)?;
    Ok(host)
}

/// Fails if `errors` finds any in a configuration that applies to one of the paths.
pub(super) fn check_configs(
    workspace: &Workspace,
    paths: &[PathBuf],
    errors: fn(&Workspace, &Path) -> Vec<Diagnostic>,
) -> Result<()> {
    let configs: BTreeSet<PathBuf> = paths.iter().filter_map(|path| workspace.config_of(path)).collect();
    let mut lines = Vec::new();
    for config in &configs {
        lines.extend(errors(workspace, config).iter().map(|error| describe(workspace, config, error)));
    }
    ensure!(lines.is_empty(), "the configuration cannot be used\n{}", lines.join("\n"));
    Ok(())
}

/// Prints the errors in these IRDL files, and says whether there were any.
pub(super) fn report_errors(workspace: &Workspace, irdl_files: &[PathBuf]) -> Result<bool> {
    let mut lines = Vec::new();
    for path in irdl_files {
        let errors = Document::detached(workspace, path, crate::files::read(path)?).diagnostics(&|_| None);
        lines.extend(
            errors.iter().filter(|error| error.level == Level::Error).map(|error| describe(workspace, path, error)),
        );
    }
    for line in &lines {
        eprintln!("{line}");
    }
    Ok(!lines.is_empty())
}

/// As `mlir-opt` words it.
fn describe(workspace: &Workspace, path: &Path, diagnostic: &Diagnostic) -> String {
    let (line, column) = workspace.text(path).map_or((1, 1), |text| text.line_and_column(diagnostic.span.start));
    format!("{}:{line}:{column}: {}: {}", shown(path).display(), diagnostic.level.name(), diagnostic.message)
}

/// From the current folder, if it is below that.
pub(super) fn shown(path: &Path) -> &Path {
    std::env::current_dir().ok().and_then(|here| path.strip_prefix(here).ok()).unwrap_or(path)
}
