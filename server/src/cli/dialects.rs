//! `dialects`: what is found, where it is from, and how much of it is understood.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt::Write as _;
use std::io::Write as _;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use mlir_core::Name;
use mlir_ide::AnyFile;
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
        let output = if self.emit_irdl {
            for entry in &entries {
                entry.problem.iter().for_each(|problem| eprintln!("error: in the {} dialect: {problem}", entry.name));
            }
            entries.iter().filter_map(DialectEntry::irdl).collect()
        } else {
            self.table(&entries) + &self.opaque_ops(&workspace, &entries)
        };
        std::io::stdout().write_all(output.as_bytes())?;
        Ok(Status::failed_if(self.emit_irdl && entries.iter().any(|entry| entry.problem.is_some())))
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
        names.retain(|name| self.only.is_empty() || self.only.iter().any(|wanted| wanted == name));
        Ok(names)
    }

    /// The workspace's own dialects come last, where a terminal leaves them in sight.
    fn table(&self, entries: &[DialectEntry]) -> String {
        let width = entries.iter().map(|entry| entry.name.len()).max().unwrap_or(0).max("dialect".len());
        let mut out = format!("{:width$}  {:>4}  {:>10}  from\n", "dialect", "ops", "understood");
        let (upstream, own): (Vec<_>, Vec<_>) = entries.iter().partition(|entry| entry.is_upstream);
        for entry in upstream.into_iter().chain(own) {
            let (all, read) = (entry.ops.len(), entry.ops.iter().filter(|op| op.opaque.is_none()).count());
            let share = (100 * read).checked_div(all).map_or(String::new(), |share| format!("{read} {share:>3}%"));
            let folder = common_folder(&entry.sources).filter(|_| self.only.is_empty() && entry.sources.len() > 1);
            let files = match folder {
                Some(folder) => vec![format!("{} files in {}", entry.sources.len(), display(folder))],
                None => entry.sources.iter().map(|path| display(path)).collect(),
            };
            let from: Vec<String> = entry.is_builtin.then(|| "built in".to_owned()).into_iter().chain(files).collect();
            _ = writeln!(out, "{:width$}  {all:>4}  {share:>10}  {}", entry.name, from.join(", "));
            let unused =
                entry.unused_sources.iter().map(|path| format!("also defined, not used here: {}", display(path)));
            for remark in unused.chain(entry.problem.clone()) {
                _ = writeln!(out, "{:1$}{remark}", "", width + 20);
            }
        }
        out
    }

    fn opaque_ops(&self, workspace: &Workspace, entries: &[DialectEntry]) -> String {
        let files: Vec<PathBuf> = if self.path.is_dir() {
            workspace.ir_files(&self.path).flatten().collect()
        } else {
            vec![self.path.clone()]
        };
        let of_file = |workspace: &mut Workspace, path: &PathBuf| {
            AnyFile::new(workspace, path).document().map_or(Vec::new(), |document| document.opaque_ops())
        };
        let mut uses = BTreeMap::<(Name, String), usize>::new();
        for op in files.par_iter().map_with(workspace.clone(), of_file).collect::<Vec<_>>().into_iter().flatten() {
            *uses.entry((op.name, op.reason)).or_default() += op.uses;
        }
        if !self.only.is_empty() {
            uses.retain(|(name, _), _| self.only.iter().any(|wanted| wanted == mlir_core::def::dialect_of(name)));
            for op in entries.iter().flat_map(|entry| &entry.ops) {
                op.opaque.iter().for_each(|reason| _ = uses.entry((op.name, reason.clone())).or_default());
            }
        }
        let mut rows: Vec<_> = uses.into_iter().collect();
        rows.sort_by_key(|(_, count)| Reverse(*count));
        let rest = rows.split_off(if self.only.is_empty() { rows.len().min(MOST_OPAQUE_OPS) } else { rows.len() });
        let Some(width) = rows.iter().map(|((name, _), _)| name.len().max("opaque op".len())).max() else {
            return String::new();
        };
        let mut out = format!("\n{:>7}  {:width$}  why\n", "uses", "opaque op");
        rows.iter().for_each(|((name, reason), count)| _ = writeln!(out, "{count:>7}  {name:width$}  {reason}"));
        if !rest.is_empty() {
            let count: usize = rest.iter().map(|(_, count)| count).sum();
            _ = writeln!(out, "{count:>7}  of {} other ops; --only NAME lists all of a dialect's", rest.len());
        }
        out
    }
}

fn display(path: &Path) -> String {
    Some(shown(path).display().to_string()).filter(|shown| !shown.is_empty()).unwrap_or_else(|| ".".to_owned())
}

fn common_folder(paths: &[PathBuf]) -> Option<&Path> {
    paths
        .first()?
        .ancestors()
        .skip(1)
        .find(|folder| paths.iter().all(|path| path.starts_with(folder)))
        .filter(|folder| folder.parent().is_some())
}
