//! `opt`: parses, transforms and prints, with `mlir-opt`'s flags and output.

mod dumps;
mod edit;
mod pipeline;

use std::ffi::OsString;
use std::fmt::Write as _;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::bail;
use mlir_ide::Document;
use mlir_syntax::Diagnostic;
use mlir_tools::opt::{self, Outcome, PrintOptions};
use mlir_tools::{Pattern, lit};
use mlir_workspace::{Options, Text};

use self::dumps::DumpArgs;
use self::edit::EditArgs;
use self::pipeline::PipelineArgs;
use super::{DialectArgs, Status, definitions};
use crate::files;

#[derive(clap::Args)]
#[command(args_override_self = true)]
pub struct Opt {
    /// The file to read, or - for standard input
    #[arg(default_value = "-")]
    input: PathBuf,
    /// Write to this file, unless there is an error
    #[arg(short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Treat each part between `// -----` marks as a file of its own
    #[arg(long)]
    split_input_file: bool,
    /// Print ops in generic form
    #[arg(long)]
    mlir_print_op_generic: bool,
    /// Print locations
    #[arg(long)]
    mlir_print_debuginfo: bool,
    /// Print types and attributes in place, with no aliases
    #[arg(long)]
    mlir_print_local_scope: bool,
    /// Let pipelines run the passes that mlir-analyzer.toml names, which are programs
    #[arg(long)]
    trust: bool,
    /// Succeed only if the diagnostics are those that `expected-…` comments name
    #[arg(long)]
    verify_diagnostics: bool,
    #[command(flatten)]
    edit: EditArgs,
    #[command(flatten)]
    passes: PipelineArgs,
    #[command(flatten)]
    dumps: DumpArgs,
    /// Report how long each pass took
    #[arg(long)]
    mlir_timing: bool,
    #[command(flatten)]
    dialects: DialectArgs,
    /// Load the dialects that this IRDL file defines
    #[arg(long, value_name = "FILE")]
    irdl_file: Vec<PathBuf>,
}

/// `mlir-opt` takes its long flags with one dash too, and most `RUN` lines spell them so.
pub fn with_double_dashes(mut args: Vec<OsString>) -> Vec<OsString> {
    if args.get(1).is_some_and(|command| command == "opt") {
        let is_long = |arg: &str| matches!(arg.as_bytes(), [b'-', b'a'..=b'z', b'a'..=b'z', ..]);
        for arg in args.iter_mut().take_while(|arg| *arg != "--") {
            if let Some(long) = arg.to_str().filter(|arg| is_long(arg)) {
                *arg = format!("-{long}").into();
            }
        }
    }
    args
}

impl Opt {
    pub(super) fn run(&self) -> anyhow::Result<Status> {
        if self.passes.list_passes {
            std::io::stdout().write_all(pipeline::listing().as_bytes())?;
            return Ok(Status::Clean);
        }
        let mut options = Options { trusted: self.trust, ..self.dialects.options(&[]) };
        options.dialects.splice(..0, self.irdl_file.iter().cloned());
        let is_rewritten = self.edit.is_on() || self.output.is_some();
        let text = if is_rewritten { files::read(&self.input)? } else { files::map(&self.input)? };
        let workspace = definitions::host(options, std::slice::from_ref(&self.input))?.snapshot();
        let mut pipeline = self.passes.pipeline(&mlir_tools::passes(&workspace, &self.input))?;
        if definitions::report_errors(&workspace, &self.irdl_file)? {
            return Ok(Status::Errors);
        }
        let name = files::display_name(&self.input).into_owned();
        let opt = opt::Opt::new(&workspace, &self.input, name, text.clone(), self.settings());

        let mut patterns = Vec::new();
        for path in &self.passes.pdl_file {
            patterns.extend(read_patterns(&opt, path)?);
        }
        if !patterns.is_empty() {
            opt::apply_first(&mut pipeline, &patterns);
        }
        patterns.extend(workspace.patterns(&self.input).map_err(anyhow::Error::msg)?);

        if self.edit.is_on() {
            let document = Document::verified(&workspace, &self.input, text);
            return self.edit.run(&self.input, &document, &pipeline, &patterns);
        }
        self.report(&text, opt.run(&pipeline, &patterns))
    }

    fn settings(&self) -> opt::Settings {
        opt::Settings {
            is_split: self.split_input_file,
            print: PrintOptions {
                generic: self.mlir_print_op_generic,
                locations: self.mlir_print_debuginfo,
                local_scope: self.mlir_print_local_scope,
                ..PrintOptions::default()
            },
            verify_each: self.passes.verify_each,
            is_parallel: !self.passes.mlir_disable_threading,
            is_timed: self.mlir_timing,
            dumps: self.dumps.dumps(),
        }
    }

    fn report(&self, text: &Text, mut outcome: Outcome) -> anyhow::Result<Status> {
        if self.mlir_timing {
            eprint!("{}", outcome.timing.report());
        }
        if self.verify_diagnostics {
            outcome.errors = lit::against_expectations(text, &outcome.errors);
        }
        print_errors(&self.input, text, &outcome.errors);
        match self.output.as_ref().filter(|path| !files::is_stdin(path)) {
            Some(path) if outcome.errors.is_empty() => files::replace(path, |file| outcome.write_to(file))?,
            Some(_) => {}
            None => outcome.write_to(std::io::stdout().lock())?,
        }
        Ok(Status::failed_if(!outcome.errors.is_empty()))
    }
}

fn read_patterns(opt: &opt::Opt, path: &Path) -> anyhow::Result<Vec<Pattern>> {
    let text = files::read(path)?;
    match opt.read_patterns(&text) {
        Ok(patterns) if patterns.is_empty() => bail!("{} holds no pdl.pattern", path.display()),
        Ok(patterns) => Ok(patterns),
        Err(errors) => {
            print_errors(path, &text, &errors);
            bail!("cannot use the patterns in {}", path.display())
        }
    }
}

/// As `mlir-opt` words them, in one write, since there may be thousands.
fn print_errors(path: &Path, text: &Text, errors: &[Diagnostic]) {
    let mut out = String::new();
    for error in errors {
        let notes = error.notes.iter().map(|(span, message)| (*span, "note", message));
        for (span, kind, message) in std::iter::once((error.span, "error", &error.message)).chain(notes) {
            let (line, column) = text.line_and_column(span.start);
            _ = writeln!(out, "{}:{line}:{column}: {kind}: {message}", files::display_name(path));
        }
    }
    eprint!("{out}");
}
