//! `opt`: parses, transforms and prints, with `mlir-opt`'s flags and output.

mod dumps;
mod edit;
mod pipeline;
mod timing;

use std::ffi::OsString;
use std::fmt::Write as _;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::bail;
use mlir_analysis::Options;
use mlir_core::def::Dialects;
use mlir_core::{Code, Module, Op, OpId};
use mlir_passes::{ApplyPatterns, Event, PassError, PassManager, Pattern, Pipeline, Step};
use mlir_syntax::{Checking, Diagnostic, ModuleText, PrintOptions, Printed, Span, Text};
use rayon::prelude::*;

use self::dumps::{DumpArgs, Dumper};
use self::edit::EditArgs;
use self::pipeline::PipelineArgs;
use self::timing::Timing;
use super::{DialectArgs, Status, definitions};
use crate::files;

const SPLIT_MARKER: &str = "// -----";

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

/// What is the same for each part of the input.
struct Job<'a> {
    text: &'a Text,
    dialects: &'a (dyn Dialects + Sync),
    allows_unregistered: &'a (dyn Fn(&str) -> bool + Sync),
    pipeline: Pipeline,
    patterns: Vec<Pattern>,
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
        let analysis = definitions::host(options, std::slice::from_ref(&self.input))?.snapshot();
        let mut pipeline = self.passes.pipeline(&analysis.passes(&self.input))?;
        if definitions::report_errors(&analysis, &self.irdl_file)? {
            return Ok(Status::Errors);
        }
        let (dialects, allows_unregistered) =
            (analysis.dialects(&self.input, &text), analysis.unregistered_filter(&self.input));
        let mut patterns = Vec::new();
        for path in &self.passes.pdl_file {
            patterns.extend(
                self.read_patterns(path, Checking { dialects: &dialects, allows_unregistered: &allows_unregistered })?,
            );
        }
        if !patterns.is_empty() {
            let pass = std::sync::Arc::new(ApplyPatterns(patterns.clone()));
            pipeline.steps.insert(0, Step::Pass { name: "ApplyPDLPatterns", argument: "pdl-file", pass });
        }
        patterns.extend(analysis.patterns(&self.input).map_err(anyhow::Error::msg)?);
        if self.edit.is_on() {
            return self.edit.run(&self.input, &analysis.verified(&self.input, text), &pipeline, &patterns);
        }
        let job =
            Job { text: &text, dialects: &dialects, allows_unregistered: &allows_unregistered, pipeline, patterns };
        let process = |part| {
            let mut timing = Timing::default();
            (self.process(&job, part, &mut timing), timing)
        };
        // Dumps are printed as they happen, so the parts then take turns.
        let together = if self.dumps.is_on() { usize::MAX } else { 1 };
        let (results, timings): (Vec<_>, Vec<_>) =
            self.parts(&text).into_par_iter().with_min_len(together).map(process).unzip();
        if self.mlir_timing {
            eprint!("{}", timings.iter().fold(Timing::default(), Timing::merge).report());
        }
        let errors = results.iter().filter_map(|result| result.as_ref().err()).flatten();
        let mut errors: Vec<Diagnostic> = errors.cloned().collect();
        if self.verify_diagnostics {
            errors = mlir_analysis::against_expectations(&text, &errors);
        }
        let errors: String = errors.iter().map(|error| describe(&self.input, &text, error)).collect();
        eprint!("{errors}");
        match self.output.as_ref().filter(|path| !files::is_stdin(path)) {
            Some(path) if errors.is_empty() => files::replace(path, |file| write_parts(&results, file))?,
            Some(_) => {}
            None => write_parts(&results, std::io::stdout().lock())?,
        }
        Ok(if errors.is_empty() { Status::Clean } else { Status::Errors })
    }

    /// Like `mlir-opt`, this cuts wherever the marker stands, even within a line.
    fn parts(&self, text: &Text) -> Vec<Span> {
        if !self.split_input_file {
            return vec![text.span()];
        }
        let whole = text.slice(text.span());
        let marks = || memchr::memmem::find_iter(whole.as_bytes(), SPLIT_MARKER);
        let starts = [0].into_iter().chain(marks().map(|mark| mark + SPLIT_MARKER.len()));
        starts.zip(marks().chain([whole.len()])).map(|(start, end)| (start..end).into()).collect()
    }

    fn parse(&self, text: &Text, part: Span, checking: Checking) -> Result<Module, Vec<Diagnostic>> {
        let name = files::display_name(&self.input);
        Module::parse_span(text, part, checking, self.mlir_print_debuginfo.then_some(&name))
    }

    fn read_patterns(&self, path: &Path, checking: Checking) -> anyhow::Result<Vec<Pattern>> {
        let text = files::read(path)?;
        let compile = |module: Module| {
            mlir_passes::pdl_patterns(module.ir.op(module.root))
                .map_err(|error| vec![error_at(&module, text.span(), error.op.id, error.message)])
        };
        match self.parse(&text, text.span(), checking).and_then(compile) {
            Ok(patterns) if patterns.is_empty() => bail!("{} holds no pdl.pattern", path.display()),
            Ok(patterns) => Ok(patterns),
            Err(errors) => {
                errors.iter().for_each(|error| eprint!("{}", describe(path, &text, error)));
                bail!("cannot use the patterns in {}", path.display())
            }
        }
    }

    fn process(&self, job: &Job, part: Span, timing: &mut Timing) -> Result<Printed, Vec<Diagnostic>> {
        let checking = Checking { dialects: job.dialects, allows_unregistered: job.allows_unregistered };
        let mut module = timing.measure("Parser", || self.parse(job.text, part, checking))?;
        if !job.pipeline.steps.is_empty() {
            self.transform(job, &mut module, timing).map_err(|error| match error {
                PassError::Invalid { faults, .. } => {
                    faults.into_iter().map(|fault| error_at(&module, part, fault.op.id, fault.message)).collect()
                }
                PassError::Failed { op, message } => vec![error_at(&module, part, op, message)],
                PassError::Cancelled => vec![error_at(&module, part, module.root, error.to_string())],
            })?;
        }
        let output = timing.measure("Output", || module.print_lazily(self.print_options()));
        if !self.split_input_file {
            // The process is about to end, which frees it faster.
            std::mem::forget(module);
        }
        Ok(output)
    }

    fn transform(&self, job: &Job, module: &mut Module, timing: &mut Timing) -> Result<(), PassError> {
        let (args, resources) = (&self.dumps, &module.resources);
        let mut dumper = Dumper { args, resources, options: self.print_options(), before: Vec::new() };
        let mut observe = |event, step: &Step, op: Op| {
            let Step::Pass { name, argument, .. } = step else { return };
            dumper.observe(event, name, argument, op);
            match event {
                Event::Before => timing.begin(name),
                Event::After(spent) => timing.end(spent),
                Event::Failed => timing.end(Default::default()),
            }
        };
        let mut manager = PassManager::new(&mut module.ir, job.dialects);
        manager.verify_each = self.passes.verify_each;
        // A workspace's pass is shown the whole module, which the copies of a parallel run are not in.
        manager.parallel = (!self.passes.mlir_disable_threading && !self.trust).then_some(job.dialects);
        manager.extra_patterns = job.patterns.clone();
        if self.mlir_timing || self.dumps.is_on() {
            manager.observer = Some(&mut observe);
        }
        manager.run(&job.pipeline, module.root)
    }

    fn print_options(&self) -> PrintOptions {
        PrintOptions {
            generic: self.mlir_print_op_generic,
            locations: self.mlir_print_debuginfo,
            local_scope: self.mlir_print_local_scope,
        }
    }
}

/// A part that failed is empty.
fn write_parts(parts: &[Result<Printed, Vec<Diagnostic>>], output: impl Write) -> std::io::Result<()> {
    let mut output = std::io::BufWriter::new(output);
    for (index, part) in parts.iter().enumerate() {
        if index > 0 {
            writeln!(output, "{SPLIT_MARKER}")?;
        }
        if let Ok(printed) = part {
            printed.write_to(&mut output).and_then(|()| writeln!(output))?;
        }
    }
    output.flush()
}

/// An op that a pass made has no place in the text, and takes that of the nearest op around it.
fn error_at(module: &Module, part: Span, op: OpId, message: String) -> Diagnostic {
    let op = module.ir.op(op);
    let span = [op].into_iter().chain(op.ancestors()).find_map(|op| module.name_span(op.id));
    Diagnostic::new(Code::InvalidOp, span.unwrap_or(Span::empty(part.start)), message)
}

fn describe(path: &Path, text: &Text, error: &Diagnostic) -> String {
    let notes = error.notes.iter().map(|(span, message)| (*span, "note", message));
    [(error.span, "error", &error.message)].into_iter().chain(notes).fold(
        String::new(),
        |mut out, (span, kind, message)| {
            let (line, column) = text.line_and_column(span.start);
            _ = writeln!(out, "{}:{line}:{column}: {kind}: {message}", files::display_name(path));
            out
        },
    )
}
