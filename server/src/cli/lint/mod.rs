//! `lint`: the errors in files and folders.

mod github;
mod json;
mod sarif;
mod snippets;

use std::collections::BTreeMap;
use std::io::{IsTerminal, Write};
use std::path::{Path, PathBuf};

use indicatif::{ParallelProgressIterator, ProgressBar, ProgressDrawTarget};
use mlir_analysis::{Analysis, DefinitionCheck, Diagnostic, Level, OpCounts, Place, Position, Text};
use mlir_core::Code;
use rayon::prelude::*;

use super::definitions::{check_configs, shown};
use super::explain::parse_code;
use super::{DialectArgs, Status};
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
    /// Apply the fixes that have only one answer
    #[arg(long)]
    fix: bool,
    /// Report the `expected-…` comments that are not met
    #[arg(long)]
    verify_diagnostics: bool,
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

/// A place in a file, with its text no longer at hand. Lines and columns start at one, and columns count characters.
struct Spot {
    path: PathBuf,
    start: (u32, u32),
    end: (u32, u32),
}

struct Finding {
    code: Code,
    level: Level,
    message: String,
    spot: Spot,
    notes: Vec<(Spot, String)>,
    /// Only for the text format.
    snippet: String,
}

#[derive(Default)]
struct Report {
    files: usize,
    ops: OpCounts,
    fixed: usize,
    findings: Vec<Finding>,
}

impl Lint {
    pub(super) fn run(&self) -> anyhow::Result<Status> {
        let analysis = self.dialects.host(&self.paths)?.snapshot();
        let paths = files::expand(&analysis, &self.paths)?;
        let checks = analysis.definition_checks(&self.paths);
        if checks.is_empty() {
            files::require_any(&paths, &self.paths)?;
        }
        check_configs(&analysis, &[&self.paths[..], &paths].concat(), Analysis::definition_diagnostics)?;
        // First, since this loads each dialect on a thread of its own.
        let of_definitions = self.definition_findings(&analysis, &checks, &paths);
        let is_watched = paths.len() > 1 && std::io::stderr().is_terminal();
        let bar = ProgressBar::with_draw_target(
            Some(paths.len() as u64),
            if is_watched { ProgressDrawTarget::stderr() } else { ProgressDrawTarget::hidden() },
        );
        let reports: Vec<_> = paths
            .par_iter()
            .progress_with(bar.clone())
            .map_with(analysis.clone(), |analysis, path| self.lint(analysis, path))
            .collect();
        bar.finish_and_clear();
        let (mut all, mut status) = (Report { findings: of_definitions, ..Report::default() }, Status::Clean);
        for report in reports {
            match report {
                Ok(report) => all.add(report),
                Err(error) => status = super::complain(&error),
            }
        }
        // Not of the first file, which may be in a repository within this one.
        let root = analysis.root_of(&self.paths[0]);
        let output = match self.format {
            Format::Text => snippets::report(&all),
            Format::Json => json::report(&all),
            Format::Sarif => sarif::report(&all, &root),
            Format::Github => github::report(&all, &root),
        };
        match anstream::stdout().write_all(output.as_bytes()) {
            // The verdict stands, however little of the report is read.
            Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => Err(error.into()),
            _ => Ok(status.max(Status::failed_if(all.count(Level::Error) > 0))),
        }
    }

    fn level(&self, code: Code) -> Option<Level> {
        let levels = [
            (self.allow.contains(&code), Level::Allow),
            (self.deny.contains(&Denial::Code(code)), Level::Error),
            (self.warn.contains(&code), Level::Warning),
        ];
        levels.into_iter().find_map(|(is_set, level)| is_set.then_some(level))
    }

    /// Of the dialects that are named, or defined in the folders. The files in `linted` are reported as any other.
    fn definition_findings(&self, analysis: &Analysis, checks: &[DefinitionCheck], linted: &[PathBuf]) -> Vec<Finding> {
        let found: Vec<_> =
            checks.par_iter().map_with(analysis.clone(), |analysis, check| check.run(analysis)).collect();
        let mut by_file = BTreeMap::<PathBuf, Vec<Diagnostic>>::new();
        found.into_iter().flatten().for_each(|(path, diagnostic)| by_file.entry(path).or_default().push(diagnostic));
        if !by_file.is_empty() {
            linted.iter().for_each(|path| _ = by_file.remove(&mlir_analysis::absolute(path)));
        }
        let findings = |(path, diagnostics): (PathBuf, _)| {
            Some(self.definition_report(analysis, shown(&path), &analysis.text(&path)?, diagnostics))
        };
        by_file.into_iter().filter_map(findings).flatten().collect()
    }

    fn definition_report(&self, analysis: &Analysis, path: &Path, text: &Text, all: Vec<Diagnostic>) -> Vec<Finding> {
        let at_its_level = |found: Diagnostic| {
            let set = self.level(found.code);
            found.at_level(set)
        };
        let mut all: Vec<Diagnostic> = all.into_iter().filter_map(at_its_level).collect();
        all.retain(|found| found.level >= Level::Warning);
        all.sort_by(|a, b| (a.span, &a.message).cmp(&(b.span, &b.message)));
        all.dedup_by(|a, b| (a.span, &a.message) == (b.span, &b.message));
        all.into_iter().map(|found| self.finding(analysis, (path, text), found)).collect()
    }

    fn lint(&self, analysis: &Analysis, path: &Path) -> anyhow::Result<Report> {
        if mlir_analysis::is_definition(path) {
            let findings =
                self.definition_report(analysis, path, &files::read(path)?, analysis.definition_diagnostics(path));
            return Ok(Report { findings, ..Report::default() });
        }
        let text = if self.fix { files::read(path)? } else { files::map(path)? };
        let level = |code| self.level(code);
        let (mut document, mut fixed) = (analysis.verified(path, text), 0);
        if self.fix {
            anyhow::ensure!(!files::is_stdin(path), "--fix needs a file to write to");
            let (old, (new, count)) = (document.text().clone(), document.fixed(&level));
            if count > 0 {
                files::rewrite(path, &old.slice(old.span()), &new.slice(new.span()))?;
                (document, fixed) = (analysis.detached(path, new), count);
            }
        }
        let mut diagnostics = [document.diagnostics(&level), document.lints(Level::Warning, &level)].concat();
        diagnostics.extend(self.verify_diagnostics.then(|| document.unmet_expectations()).into_iter().flatten());
        diagnostics.sort_by_key(|diagnostic| diagnostic.span);
        let findings = diagnostics.into_iter().filter(|diagnostic| diagnostic.level >= Level::Warning);
        let findings = findings.map(|diagnostic| self.finding(analysis, (path, document.text()), diagnostic)).collect();
        let report = Report { files: 1, ops: document.op_counts(), fixed, findings };
        if self.paths == [path] {
            // The process is about to end, which frees it faster.
            std::mem::forget(document);
        }
        Ok(report)
    }

    fn finding(&self, analysis: &Analysis, (path, text): (&Path, &Text), mut diagnostic: Diagnostic) -> Finding {
        if self.deny.contains(&Denial::Warnings) {
            diagnostic.level = Level::Error;
        }
        let spot = |place: &Place| {
            Spot::of(place, || if place.path == path { Some(text.clone()) } else { analysis.text(&place.path) })
        };
        let notes: Vec<_> = diagnostic.notes.iter().map(|(place, message)| (spot(place), message.clone())).collect();
        let snippet =
            if self.format == Format::Text { snippets::render(path, text, &diagnostic, &notes) } else { String::new() };
        let spot = spot(&Place { path: path.to_owned(), at: Position::Span(diagnostic.span) });
        Finding { code: diagnostic.code, level: diagnostic.level, message: diagnostic.message, spot, notes, snippet }
    }
}

impl Spot {
    fn of(place: &Place, text: impl FnOnce() -> Option<Text>) -> Self {
        let (start, end) = match (place.at, text()) {
            (Position::LineAndColumn(line, column), _) => ((line.max(1), column.max(1)), (line.max(1), column.max(1))),
            (Position::Span(_), None) => ((1, 1), (1, 1)),
            (Position::Span(span), Some(text)) => {
                let at = |offset: u32| {
                    let (rope, line) = (text.rope(), text.line_of(offset));
                    (
                        line + 1,
                        (rope.byte_to_char(offset.min(text.len()) as usize) - rope.line_to_char(line as usize)) as u32
                            + 1,
                    )
                };
                (at(span.start), at(span.end))
            }
        };
        Self { path: place.path.clone(), start, end }
    }

    /// With forward slashes. A file outside the root keeps its whole path.
    fn relative_to(&self, root: &Path) -> String {
        let whole = std::path::absolute(&self.path)
            .map(|path| path.canonicalize().unwrap_or(path))
            .unwrap_or_else(|_| self.path.clone());
        let root = root.canonicalize().unwrap_or_else(|_| root.to_owned());
        let path = if files::is_stdin(&self.path) { &self.path } else { whole.strip_prefix(root).unwrap_or(&whole) };
        files::display_name(path).replace(std::path::MAIN_SEPARATOR, "/")
    }
}

impl Report {
    fn add(&mut self, mut other: Self) {
        (self.files, self.fixed) = (self.files + other.files, self.fixed + other.fixed);
        self.ops = OpCounts { all: self.ops.all + other.ops.all, opaque: self.ops.opaque + other.ops.opaque };
        self.findings.append(&mut other.findings);
    }

    fn count(&self, level: Level) -> usize {
        self.findings.iter().filter(|finding| finding.level == level).count()
    }
}
