//! `dialects`: what is found, where it is from, and how much of it is understood.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt::Write as _;
use std::io::Write as _;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use mlir_core::Name;
use mlir_core::def::dialect_of;
use mlir_ide::{AnyFile, OpaqueOp};
use mlir_workspace::{DialectEntry, Workspace};
use rayon::prelude::*;

use super::definitions::{check_configs, shown};
use super::{DialectArgs, Status};

const MOST_OPAQUE_OPS: usize = 40;

#[derive(clap::Args)]
pub struct List {
    /// The file or folder whose dialects are listed, and whose opaque ops are counted
    #[arg(default_value = ".")]
    path: PathBuf,
    /// Only this dialect, with each of its files and opaque ops
    #[arg(long, value_name = "NAME")]
    only: Vec<String>,
    /// Print the workspace's own dialects as IRDL
    #[arg(long)]
    emit_irdl: bool,
    #[command(flatten)]
    dialects: DialectArgs,
}

impl List {
    pub(super) fn run(&self) -> anyhow::Result<Status> {
        self.path.metadata().with_context(|| format!("cannot read {}", self.path.display()))?;
        let paths = std::slice::from_ref(&self.path);
        let workspace = self.dialects.host(paths)?.snapshot();
        check_configs(&workspace, paths, Workspace::config_diagnostics)?;
        let names = self.names(&workspace)?;
        let entries: Vec<DialectEntry> = names
            .par_iter()
            .map_with(workspace.clone(), |workspace, name| workspace.dialect_entry(&self.path, name))
            .collect();

        if self.emit_irdl {
            return emit_irdl(&entries);
        }
        let version = workspace.describe_version(&self.path).map(|version| format!("{version}\n\n"));
        let output = version.unwrap_or_default() + &self.table(&entries) + &self.opaque_ops(&workspace, &entries);
        std::io::stdout().write_all(output.as_bytes())?;
        Ok(Status::Clean)
    }

    fn names(&self, workspace: &Workspace) -> anyhow::Result<Vec<Name>> {
        if self.emit_irdl && self.only.is_empty() {
            let named = workspace.named_dialects(&self.path);
            let own = if named.is_empty() { workspace.found_dialects(&self.path) } else { named };
            ensure!(!own.is_empty(), "no dialect is defined here; name one with --dialects or --only");
            return Ok(own);
        }
        let mut names = workspace.dialect_names(&self.path);
        for wanted in &self.only {
            ensure!(names.contains(&wanted.as_str()), "there is no dialect '{wanted}'");
        }
        names.retain(|name| self.is_wanted(name));
        Ok(names)
    }

    fn is_wanted(&self, dialect: &str) -> bool {
        self.only.is_empty() || self.only.iter().any(|wanted| wanted == dialect)
    }

    /// The workspace's own dialects come last, where a terminal leaves them in sight.
    fn table(&self, entries: &[DialectEntry]) -> String {
        let width = entries.iter().map(|entry| entry.name.len()).max().unwrap_or(0).max("dialect".len());
        let mut out = format!("{:width$}  {:>4}  {:>10}  from\n", "dialect", "ops", "understood");
        let (upstream, own): (Vec<_>, Vec<_>) = entries.iter().partition(|entry| entry.is_upstream);
        for entry in upstream.into_iter().chain(own) {
            let all = entry.ops.len();
            let understood = entry.ops.iter().filter(|op| op.opaque.is_none()).count();
            let percent = (100 * understood).checked_div(all);
            let share = percent.map_or(String::new(), |percent| format!("{understood} {percent:>3}%"));
            _ = writeln!(out, "{:width$}  {all:>4}  {share:>10}  {}", entry.name, self.origins(entry).join(", "));

            // Remarks stand in the last column.
            let indent = " ".repeat(width + "   ops  understood  ".len());
            for path in &entry.unused_sources {
                _ = writeln!(out, "{indent}also defined, not used here: {}", display(path));
            }
            if let Some(problem) = &entry.problem {
                _ = writeln!(out, "{indent}{problem}");
            }
        }
        out
    }

    fn origins(&self, entry: &DialectEntry) -> Vec<String> {
        let mut origins = Vec::new();
        if entry.is_builtin {
            origins.push("built in".to_owned());
        }
        if self.only.is_empty()
            && entry.sources.len() > 1
            && let Some(folder) = common_folder(&entry.sources)
        {
            origins.push(format!("{} files in {}", entry.sources.len(), display(folder)));
        } else {
            origins.extend(entry.sources.iter().map(|path| display(path)));
        }
        origins
    }

    /// The most used first.
    fn opaque_ops(&self, workspace: &Workspace, entries: &[DialectEntry]) -> String {
        let mut rows = self.count_opaque_ops(workspace, entries);
        rows.sort_by_key(|op| Reverse(op.uses));
        let shown_count = if self.only.is_empty() { rows.len().min(MOST_OPAQUE_OPS) } else { rows.len() };
        let (rows, rest) = rows.split_at(shown_count);
        let Some(longest_name) = rows.iter().map(|op| op.name.len()).max() else { return String::new() };

        let width = longest_name.max("opaque op".len());
        let mut out = format!("\n{:>7}  {:width$}  why\n", "uses", "opaque op");
        for OpaqueOp { name, reason, uses } in rows {
            _ = writeln!(out, "{uses:>7}  {name:width$}  {reason}");
        }
        if !rest.is_empty() {
            let uses: usize = rest.iter().map(|op| op.uses).sum();
            _ = writeln!(out, "{uses:>7}  of {} other ops; --only NAME lists all of a dialect's", rest.len());
        }
        out
    }

    /// Over all the files, in the order of their names. With `--only`, those that no file uses are listed too.
    fn count_opaque_ops(&self, workspace: &Workspace, entries: &[DialectEntry]) -> Vec<OpaqueOp> {
        let files: Vec<PathBuf> = if self.path.is_dir() {
            workspace.ir_files(&self.path).flatten().collect()
        } else {
            vec![self.path.clone()]
        };
        let of_file = |workspace: &mut Workspace, path: &PathBuf| {
            AnyFile::new(workspace, path).document().map_or(Vec::new(), |document| document.opaque_ops())
        };
        let of_files: Vec<Vec<OpaqueOp>> = files.par_iter().map_with(workspace.clone(), of_file).collect();

        let mut counts = BTreeMap::<(Name, String), usize>::new();
        for op in of_files.into_iter().flatten().filter(|op| self.is_wanted(dialect_of(op.name))) {
            *counts.entry((op.name, op.reason)).or_default() += op.uses;
        }
        if !self.only.is_empty() {
            for op in entries.iter().flat_map(|entry| &entry.ops) {
                if let Some(reason) = &op.opaque {
                    counts.entry((op.name, reason.clone())).or_default();
                }
            }
        }
        counts.into_iter().map(|((name, reason), uses)| OpaqueOp { name, reason, uses }).collect()
    }
}

fn emit_irdl(entries: &[DialectEntry]) -> anyhow::Result<Status> {
    for entry in entries {
        if let Some(problem) = &entry.problem {
            eprintln!("error: in the {} dialect: {problem}", entry.name);
        }
    }
    let irdl: String = entries.iter().filter_map(DialectEntry::irdl).collect();
    std::io::stdout().write_all(irdl.as_bytes())?;
    Ok(Status::failed_if(entries.iter().any(|entry| entry.problem.is_some())))
}

fn display(path: &Path) -> String {
    let text = shown(path).display().to_string();
    if text.is_empty() { ".".to_owned() } else { text }
}

/// `None` if that is only the root of the file system.
fn common_folder(paths: &[PathBuf]) -> Option<&Path> {
    let mut folders = paths.first()?.ancestors().skip(1);
    let common = folders.find(|folder| paths.iter().all(|path| path.starts_with(folder)))?;
    common.parent().is_some().then_some(common)
}
