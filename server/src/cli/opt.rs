//! `opt`: parses, transforms and prints, with `mlir-opt`'s flags and output.

use std::fmt::Write as _;
use std::io::Write as _;
use std::path::PathBuf;

use mlir_core::def::Dialects;
use mlir_syntax::{Checking, Diagnostic, Module, PrintOptions, Span, Text};
use rayon::prelude::*;

use super::{DialectArgs, Status};
use crate::files;

const SPLIT_MARKER: &str = "// -----";

#[derive(clap::Args)]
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
    #[command(flatten)]
    dialects: DialectArgs,
}

impl Opt {
    pub(super) fn run(&self) -> anyhow::Result<Status> {
        let (text, dialects) = (files::read(&self.input)?, self.dialects.for_file(&self.input)?);
        let results: Vec<_> =
            self.parts(&text).into_par_iter().map(|part| self.process(&text, part, &*dialects)).collect();
        let errors: String = results
            .iter()
            .filter_map(|result| result.as_ref().err())
            .flatten()
            .map(|error| self.describe(&text, error))
            .collect();
        eprint!("{errors}");
        let outputs = results.iter().map(|result| result.as_deref().unwrap_or_default());
        let pieces =
            outputs.enumerate().flat_map(|(index, output)| [if index == 0 { "" } else { "// -----\n" }, output]);
        match self.output.as_ref().filter(|path| !files::is_stdin(path)) {
            Some(path) if errors.is_empty() => files::replace(path, pieces.collect::<String>().as_bytes())?,
            Some(_) => {}
            None => {
                let mut stdout = std::io::BufWriter::new(std::io::stdout().lock());
                pieces.into_iter().try_for_each(|piece| stdout.write_all(piece.as_bytes()))?;
                stdout.flush()?;
            }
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

    fn process(&self, text: &Text, part: Span, dialects: &dyn Dialects) -> Result<String, Vec<Diagnostic>> {
        let checking = Checking { dialects, allows_unregistered: &|_| self.dialects.allow_unregistered_dialect };
        let name = files::display_name(&self.input);
        let module = Module::parse_span(text, part, checking, self.mlir_print_debuginfo.then_some(&name))?;
        Ok(module.print(self.print_options()) + "\n")
    }

    fn print_options(&self) -> PrintOptions {
        PrintOptions {
            generic: self.mlir_print_op_generic,
            locations: self.mlir_print_debuginfo,
            local_scope: self.mlir_print_local_scope,
        }
    }

    fn describe(&self, text: &Text, error: &Diagnostic) -> String {
        let notes = error.notes.iter().map(|(span, message)| (*span, "note", message));
        [(error.span, "error", &error.message)].into_iter().chain(notes).fold(
            String::new(),
            |mut out, (span, kind, message)| {
                let (line, column) = text.line_and_column(span.start);
                _ = writeln!(out, "{}:{line}:{column}: {kind}: {message}", files::display_name(&self.input));
                out
            },
        )
    }
}
