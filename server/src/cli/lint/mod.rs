//! `lint`: the errors in files and folders.

mod github;
mod json;
mod report;
mod sarif;
mod snippets;

use std::collections::{BTreeMap, BTreeSet};
use std::io::{IsTerminal, Write};
use std::path::{Path, PathBuf};

use indicatif::{ParallelProgressIterator, ProgressBar, ProgressDrawTarget};
use mlir_core::Code;
use mlir_ide::{AnyFile, Document};
use mlir_workspace::{DefinitionCheck, Diagnostic, Level, Place, Position, Workspace};
use rayon::prelude::*;

use self::report::{Finding, Report, Spot};
use self::snippets::Source;
use super::definitions::{check_configs, shown};
use super::explain::parse_code;
use super::{DialectArgs, ExcludeArgs, Status};
use crate::files;

#[derive(clap::Args)]
pub struct Lint {
    /// Files, folders, or - for standard input
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Make this code an error, or with `warnings`, all that are warnings
    #[arg(long, value_name = "CODE", value_parser = parse_denial)]
    deny: Vec<Denial>,
    /// Make this code a warning
    #[arg(long, value_name = "CODE", value_parser = parse_code)]
    warn: Vec<Code>,
    /// Do not report this code
    #[arg(long, value_name = "CODE", value_parser = parse_code)]
    allow: Vec<Code>,
    /// Apply the fixes that have only one answer, and print them. A name is never changed
    #[arg(long)]
    fix: bool,
    /// Report the `expected-…` comments that are not met
    #[arg(long)]
    verify_diagnostics: bool,
    #[command(flatten)]
    exclude: ExcludeArgs,
    #[command(flatten)]
    dialects: DialectArgs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// Source snippets
    Text,
    Json,
    /// SARIF 2.1.0
    Sarif,
    /// GitHub Actions annotations
    Github,
}

#[derive(Clone, Copy, PartialEq)]
enum Denial {
    Warnings,
    Code(Code),
}

fn parse_denial(name: &str) -> Result<Denial, String> {
    if name == "warnings" { Ok(Denial::Warnings) } else { parse_code(name).map(Denial::Code) }
}

impl Lint {
    pub(super) fn run(&self) -> anyhow::Result<Status> {
        let workspace = self.dialects.host(&self.paths)?.snapshot();
        let given = self.exclude.kept(&workspace, &self.paths);
        let paths = files::expand(&workspace, &given)?;
        let checks = workspace.definition_checks(&given);
        if checks.is_empty() {
            files::require_any(&paths, &given)?;
        }
        check_configs(&workspace, &[&given[..], &paths].concat(), Workspace::config_diagnostics)?;
        let mut all = Report {
            excluded: self.paths.len() - given.len(),
            // First, since this loads each dialect on a thread of its own.
            findings: self.check_definitions(&workspace, &checks, &paths),
            ..Report::default()
        };
        let mut status = Status::Clean;
        for report in self.lint_all(&workspace, &paths) {
            match report {
                Ok(report) => all.add(report),
                Err(error) => status = super::complain(&error),
            }
        }
        all.drop_repeats();
        // The root of the path as it was given, since the first file may be in a repository within this one.
        match self.print(&all, &workspace.root_of(&self.paths[0])) {
            // The verdict stands, however little of the report is read.
            Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => Err(error.into()),
            _ => Ok(status.max(Status::failed_if(all.count(Level::Error) > 0))),
        }
    }

    fn print(&self, report: &Report, root: &Path) -> std::io::Result<()> {
        // What is for people stays out of what a program reads.
        if self.format != Format::Text {
            _ = write!(std::io::stderr(), "{}", snippets::fixes(report));
        }
        if self.format == Format::Sarif
            && let Some(omission) = sarif::omission(report)
        {
            _ = writeln!(std::io::stderr(), "warning: {omission}");
        }
        let output = match self.format {
            Format::Text => snippets::report(report),
            Format::Json => json::report(report),
            Format::Sarif => sarif::report(report, root),
            Format::Github => github::report(report, root),
        };
        anstream::stdout().write_all(output.as_bytes())
    }

    /// The severity that the command line sets for the code, if any.
    fn level(&self, code: Code) -> Option<Level> {
        if self.allow.contains(&code) {
            Some(Level::Allow)
        } else if self.deny.contains(&Denial::Code(code)) {
            Some(Level::Error)
        } else if self.warn.contains(&code) {
            Some(Level::Warning)
        } else {
            None
        }
    }

    /// The dialects that are named, or defined in the folders. The files in `linted` are reported as any other.
    fn check_definitions(&self, workspace: &Workspace, checks: &[DefinitionCheck], linted: &[PathBuf]) -> Vec<Finding> {
        let results: Vec<_> = checks
            .par_iter()
            .map_with(workspace.clone(), |workspace, check| mlir_ide::check_definition(workspace, check))
            .collect();
        let mut by_file = BTreeMap::<PathBuf, Vec<Diagnostic>>::new();
        let mut private = BTreeSet::new();
        for (check, faults) in checks.iter().zip(results) {
            let paths: BTreeSet<&PathBuf> = faults.iter().map(|(path, _)| path).collect();
            private.extend(paths.into_iter().filter(|path| !check.may_quote(workspace, path)).cloned());
            for (path, diagnostic) in faults {
                by_file.entry(path).or_default().push(diagnostic);
            }
        }
        if by_file.is_empty() {
            return Vec::new();
        }
        for path in linted {
            by_file.remove(&mlir_workspace::absolute(path));
        }
        let mut findings = Vec::new();
        for (path, diagnostics) in by_file {
            let Some(text) = workspace.text(&path) else { continue };
            let source = Source { path: shown(&path), text: &text, may_be_quoted: !private.contains(&path) };
            findings.extend(self.definition_findings(workspace, &source, diagnostics));
        }
        findings
    }

    fn definition_findings(&self, workspace: &Workspace, source: &Source, all: Vec<Diagnostic>) -> Vec<Finding> {
        let at_its_level = |found: Diagnostic| {
            let set = self.level(found.code);
            found.at_level(set)
        };
        let mut all: Vec<Diagnostic> = all.into_iter().filter_map(at_its_level).collect();
        all.retain(|found| found.level >= Level::Warning);
        // Several dialects may include one file.
        all.sort_by(|a, b| (a.span, &a.message).cmp(&(b.span, &b.message)));
        all.dedup_by(|a, b| a.span == b.span && a.message == b.message);
        if !source.may_be_quoted {
            // They all say the same.
            all.sort_by_key(|found| std::cmp::Reverse(found.level));
            all.truncate(1);
        }
        all.into_iter().map(|found| self.finding(workspace, source, found)).collect()
    }

    /// In parallel, with the reports in the order of the paths.
    fn lint_all(&self, workspace: &Workspace, paths: &[PathBuf]) -> Vec<anyhow::Result<Report>> {
        let is_watched = paths.len() > 1 && std::io::stderr().is_terminal();
        let target = if is_watched { ProgressDrawTarget::stderr() } else { ProgressDrawTarget::hidden() };
        let bar = ProgressBar::with_draw_target(Some(paths.len() as u64), target);
        let reports = paths
            .par_iter()
            .progress_with(bar.clone())
            .map_with(workspace.clone(), |workspace, path| self.lint(workspace, path))
            .collect();
        bar.finish_and_clear();
        reports
    }

    fn lint(&self, workspace: &Workspace, path: &Path) -> anyhow::Result<Report> {
        let file = AnyFile::new(workspace, path);
        if let Some(reason) = file.why_unchecked() {
            anyhow::bail!("cannot check {}: {reason}", path.display());
        }
        if !file.is_ir() {
            let source = Source { path, text: &files::read(path)?, may_be_quoted: true };
            let findings = self.definition_findings(workspace, &source, file.diagnostics(Level::Warning));
            return Ok(Report { findings, ..Report::default() });
        }
        let text = if self.fix { files::read(path)? } else { files::map(path)? };
        let level = |code| self.level(code);
        let mut document = Document::verified(workspace, path, text.clone());
        let mut report = Report { files: 1, ..Report::default() };
        if self.fix {
            anyhow::ensure!(!files::is_stdin(path), "--fix needs a file to write to");
            let (fixed, fixes) = document.fixed(&level);
            if !fixes.is_empty() {
                files::rewrite(path, &text.slice(text.span()), &fixed.slice(fixed.span()))?;
                document = Document::detached(workspace, path, fixed);
                report.fixes = fixes.into_iter().map(|fix| (path.to_owned(), fix)).collect();
            }
        }
        let mut diagnostics = document.diagnostics(&level);
        diagnostics.extend(document.lints(Level::Warning, &level));
        if self.verify_diagnostics {
            diagnostics.extend(document.unmet_expectations());
        }
        diagnostics.retain(|diagnostic| diagnostic.level >= Level::Warning);
        diagnostics.sort_by_key(|diagnostic| diagnostic.span);
        let source = Source { path, text: document.text(), may_be_quoted: true };
        report.findings = diagnostics.into_iter().map(|found| self.finding(workspace, &source, found)).collect();
        report.ops = document.op_counts();
        if self.paths == [path] {
            // The process is about to end, which frees it faster.
            std::mem::forget(document);
        }
        Ok(report)
    }

    fn finding(&self, workspace: &Workspace, source: &Source, mut diagnostic: Diagnostic) -> Finding {
        if self.deny.contains(&Denial::Warnings) {
            diagnostic.level = Level::Error;
        }
        let text_of = |path: &Path| if path == source.path { Some(source.text.clone()) } else { workspace.text(path) };
        let spot_of = |place: &Place| Spot::of(place, || text_of(&place.path));
        let spot = spot_of(&Place { path: source.path.to_owned(), at: Position::Span(diagnostic.span) });
        let notes: Vec<_> = diagnostic.notes.iter().map(|(place, message)| (spot_of(place), message.clone())).collect();
        let snippet =
            if self.format == Format::Text { snippets::render(source, &diagnostic, &notes) } else { String::new() };
        let Diagnostic { code, level, message, missing_include, .. } = diagnostic;
        Finding { code, level, message, spot, notes, missing_include, snippet }
    }
}
