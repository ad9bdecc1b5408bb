//! `--in-place` and `--diff`: passes as small edits to the input's text, which keep its comments and names.

use std::io::Write;
use std::path::Path;

use mlir_ide::{Document, KeptOp};
use mlir_tools::{Pattern, Pipeline};
use mlir_workspace::Level;

use crate::cli::Status;
use crate::files;

/// The flags that mean nothing for an edit.
const OF_THE_OUTPUT: [&str; 7] = [
    "output",
    "verify_diagnostics",
    "mlir_print_op_generic",
    "mlir_print_debuginfo",
    "mlir_print_local_scope",
    "mlir_timing",
    "DumpArgs",
];

#[derive(clap::Args)]
#[group(multiple = false, conflicts_with_all = OF_THE_OUTPUT)]
pub(super) struct EditArgs {
    /// Edit the file, keeping its comments, names and layout
    #[arg(long)]
    in_place: bool,
    /// Show the edits that --in-place would make
    #[arg(long)]
    diff: bool,
}

impl EditArgs {
    pub(super) fn is_on(&self) -> bool {
        self.in_place || self.diff
    }

    pub(super) fn run(
        &self,
        path: &Path,
        document: &Document,
        pipeline: &Pipeline,
        patterns: &[Pattern],
    ) -> anyhow::Result<Status> {
        anyhow::ensure!(self.diff || !files::is_stdin(path), "--in-place needs a file to write to");
        let errors = document.diagnostics(&|_| None).into_iter().filter(|error| error.level == Level::Error);
        let errors: Vec<_> = errors.map(|own| mlir_syntax::Diagnostic::new(own.code, own.span, own.message)).collect();
        if !errors.is_empty() {
            super::print_errors(path, document.text(), &errors);
            return Ok(Status::Errors);
        }
        let outcome = match document.transform(pipeline, patterns) {
            Ok(outcome) => outcome,
            Err(refusal) => {
                eprintln!("{}: error: {}", files::display_name(path), refusal.0);
                return Ok(Status::Errors);
            }
        };
        for KeptOp { name, span, attribute } in &outcome.kept_ops {
            let (line, column) = document.text().line_and_column(span.start);
            let place = format!("{}:{line}:{column}", files::display_name(path));
            eprintln!("{place}: note: '{name}' is left in place, so as not to lose its attribute '{attribute}'");
        }
        let old = document.text().slice(document.text().span());
        let new = mlir_ide::apply(&old, 0, &outcome.edits);
        if self.diff {
            std::io::stdout().write_all(files::diff(path, &old, &new).as_bytes())?;
        } else if !outcome.edits.is_empty() {
            files::rewrite(path, &old, &new)?;
        }
        Ok(Status::Clean)
    }
}
