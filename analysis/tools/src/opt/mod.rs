//! Parses, transforms and prints a file, with `mlir-opt`'s results.

mod dumps;
mod timing;

use std::io::Write;
use std::path::Path;
use std::sync::Arc;

pub use dumps::{Dumps, Passes};
use mlir_core::def::Dialects;
use mlir_core::{Code, Module, Op, OpId, Version, Versions};
use mlir_passes::{ApplyPatterns, Event, PassError, PassManager, Pattern, Pipeline, Step};
pub use mlir_syntax::PrintOptions;
use mlir_syntax::{Checking, Diagnostic, ModuleText, Printed, Span, Text};
use mlir_workspace::Workspace;
use rayon::prelude::*;
pub use timing::Timing;

use self::dumps::Dumper;

const SPLIT_MARKER: &str = "// -----";

/// What `mlir-opt`'s flags say.
pub struct Settings {
    /// Each part between `// -----` marks is a file of its own.
    pub is_split: bool,
    pub print: PrintOptions,
    pub verify_each: bool,
    /// Nested pipelines may use several threads.
    pub is_parallel: bool,
    pub is_timed: bool,
    pub dumps: Option<Dumps>,
}

/// A run on one file.
pub struct Opt {
    settings: Settings,
    /// What locations call the file.
    name: String,
    text: Text,
    /// The one to print, unless the text is for another.
    preferred_version: Version,
    dialects: Box<dyn Dialects + Send + Sync>,
    allows_unregistered: Box<dyn Fn(&str) -> bool + Send + Sync>,
}

pub struct Outcome {
    /// `None` for a part that failed.
    parts: Vec<Option<Printed>>,
    pub errors: Vec<Diagnostic>,
    pub timing: Timing,
}

/// Has the pipeline begin with these patterns.
pub fn apply_first(pipeline: &mut Pipeline, patterns: &[Pattern]) {
    let pass = Arc::new(ApplyPatterns(patterns.to_vec()));
    pipeline.steps.insert(0, Step::Pass { name: "ApplyPDLPatterns", argument: "pdl-file", pass });
}

impl Opt {
    pub fn new(workspace: &Workspace, path: &Path, name: String, text: Text, mut settings: Settings) -> Self {
        // A workspace's pass is shown the whole module, which the copies of a parallel run are not in.
        settings.is_parallel &= !workspace.options().trusted;
        let dialects = Box::new(workspace.dialects(path, &text));
        let preferred_version = workspace.version(path).map_or(Version::BUILT_IN, |(version, _)| version);
        Self {
            settings,
            name,
            text,
            preferred_version,
            dialects,
            allows_unregistered: Box::new(workspace.unregistered_filter(path)),
        }
    }

    /// The PDL patterns in another text, which may use this file's dialects.
    pub fn read_patterns(&self, text: &Text) -> Result<Vec<Pattern>, Vec<Diagnostic>> {
        let module = self.parse(text, text.span())?;
        mlir_passes::pdl_patterns(module.ir.op(module.root))
            .map_err(|error| vec![error_at(&module, text.span(), error.op.id, error.message)])
    }

    /// The patterns join canonicalization.
    pub fn run(&self, pipeline: &Pipeline, patterns: &[Pattern]) -> Outcome {
        let process = |part| {
            let mut timing = Timing::default();
            let result = self.process(part, pipeline, patterns, &mut timing);
            (result, timing)
        };
        // Dumps are printed as they happen, so the parts then take turns.
        let parts_in_a_job = if self.settings.dumps.is_some() { usize::MAX } else { 1 };
        let results: Vec<_> = self.parts().into_par_iter().with_min_len(parts_in_a_job).map(process).collect();

        let mut outcome = Outcome { parts: Vec::new(), errors: Vec::new(), timing: Timing::default() };
        for (result, timing) in results {
            outcome.timing.add_all(&timing);
            outcome.parts.push(result.map_err(|errors| outcome.errors.extend(errors)).ok());
        }
        outcome
    }

    /// Like `mlir-opt`, this cuts wherever the marker stands, even within a line.
    fn parts(&self) -> Vec<Span> {
        if !self.settings.is_split {
            return vec![self.text.span()];
        }
        let whole = self.text.slice(self.text.span());
        let mut parts = Vec::new();
        let mut start = 0;
        for marker in memchr::memmem::find_iter(whole.as_bytes(), SPLIT_MARKER) {
            parts.push(Span::from(start..marker));
            start = marker + SPLIT_MARKER.len();
        }
        parts.push(Span::from(start..whole.len()));
        parts
    }

    fn parse(&self, text: &Text, part: Span) -> Result<Module, Vec<Diagnostic>> {
        let checking = Checking { dialects: &*self.dialects, allows_unregistered: &*self.allows_unregistered };
        Module::parse_span(text, part, checking, self.settings.print.locations.then_some(&self.name))
    }

    fn process(
        &self,
        part: Span,
        pipeline: &Pipeline,
        patterns: &[Pattern],
        timing: &mut Timing,
    ) -> Result<Printed, Vec<Diagnostic>> {
        let mut module = timing.measure("Parser", || self.parse(&self.text, part))?;
        if !pipeline.steps.is_empty() {
            self.transform(&mut module, pipeline, patterns, timing).map_err(|error| errors_of(&module, part, error))?;
        }
        let output = timing.measure("Output", || module.print_lazily(self.print_options(&module)));
        if !self.settings.is_split {
            // The process is about to end, which frees it faster.
            std::mem::forget(module);
        }
        Ok(output)
    }

    fn print_options(&self, module: &Module) -> PrintOptions {
        let version = match module.input.versions.oldest() {
            Some(oldest) if !module.input.versions.contains(self.preferred_version) => oldest,
            _ => self.preferred_version,
        };
        PrintOptions { versions: Versions::only(version), ..self.settings.print }
    }

    fn transform(
        &self,
        module: &mut Module,
        pipeline: &Pipeline,
        patterns: &[Pattern],
        timing: &mut Timing,
    ) -> Result<(), PassError> {
        let settings = &self.settings;
        let options = self.print_options(module);
        let mut dumper = settings.dumps.as_ref().map(|dumps| Dumper::new(dumps, &module.resources, options));
        let mut observe = |event, step: &Step, op: Op| {
            let Step::Pass { name, argument, .. } = step else { return };
            if let Some(dumper) = &mut dumper {
                dumper.observe(event, name, argument, op);
            }
            match event {
                Event::Before => timing.begin(name),
                Event::After(spent) => timing.end(spent),
                Event::Failed => timing.end(Default::default()),
            }
        };
        let mut manager = PassManager::new(&mut module.ir, &*self.dialects);
        manager.verify_each = settings.verify_each;
        manager.extra_patterns = patterns.to_vec();
        if settings.is_parallel {
            manager.parallel = Some(&*self.dialects);
        }
        if settings.is_timed || settings.dumps.is_some() {
            manager.observer = Some(&mut observe);
        }
        manager.run(pipeline, module.root)
    }
}

impl Outcome {
    /// A part that failed is empty.
    pub fn write_to(&self, output: impl Write) -> std::io::Result<()> {
        let mut output = std::io::BufWriter::new(output);
        for (index, part) in self.parts.iter().enumerate() {
            if index > 0 {
                writeln!(output, "{SPLIT_MARKER}")?;
            }
            if let Some(printed) = part {
                printed.write_to(&mut output)?;
                writeln!(output)?;
            }
        }
        output.flush()
    }
}

fn errors_of(module: &Module, part: Span, error: PassError) -> Vec<Diagnostic> {
    match error {
        PassError::Invalid { faults, .. } => {
            faults.into_iter().map(|fault| error_at(module, part, fault.op.id, fault.message)).collect()
        }
        PassError::Failed { op, message } => vec![error_at(module, part, op, message)],
        PassError::Cancelled => vec![error_at(module, part, module.root, error.to_string())],
    }
}

/// An op that a pass made has no place in the text, and takes that of the nearest op around it.
fn error_at(module: &Module, part: Span, op: OpId, message: String) -> Diagnostic {
    let op = module.ir.op(op);
    let span = std::iter::once(op).chain(op.ancestors()).find_map(|op| module.name_span(op.id));
    Diagnostic::new(Code::InvalidOp, span.unwrap_or(Span::empty(part.start)), message)
}
