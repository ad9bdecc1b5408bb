//! `lint`: the errors in files and folders.

use std::path::PathBuf;

use mlir_syntax::{Checking, Parse, ParseOptions};
use rayon::prelude::*;
use serde_json::json;

use super::{DialectArgs, Status};
use crate::files;

#[derive(clap::Args)]
pub struct Lint {
    /// Files, folders, or - for standard input
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    #[command(flatten)]
    dialects: DialectArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

impl Lint {
    pub(super) fn run(&self) -> anyhow::Result<Status> {
        let mut paths = Vec::new();
        for path in &self.paths {
            if !path.is_dir() {
                paths.push(path.clone());
                continue;
            }
            for entry in ignore::WalkBuilder::new(path).sort_by_file_name(Ord::cmp).build() {
                paths.extend(Some(entry?.into_path()).filter(|path| path.extension().is_some_and(|own| own == "mlir")));
            }
        }
        let lint = |path: &PathBuf| {
            let (text, dialects) = (files::read(path)?, self.dialects.for_file(path)?);
            let parse = Parse::new(text.clone(), &*dialects, ParseOptions::default());
            let verdicts: Vec<_> = parse.segments.iter().map(|placed| placed.data.verify()).collect();
            let checking =
                Checking { dialects: &*dialects, allows_unregistered: &|_| self.dialects.allow_unregistered_dialect };
            let entry = |error: mlir_syntax::Diagnostic| {
                let (line, column) = text.line_and_column(error.span.start);
                json!({"path": files::display_name(path), "line": line, "column": column, "severity": "error", "code": error.code.name(), "message": error.message})
            };
            let errors: Vec<_> =
                parse.diagnostics(&|index| &verdicts[index as usize], checking).into_iter().map(entry).collect();
            Ok((
                errors,
                (
                    verdicts.iter().map(|verdict| verdict.ops).sum(),
                    verdicts.iter().map(|verdict| verdict.opaque_ops).sum(),
                ),
            ))
        };
        let (errors, (ops, opaque)): (Vec<_>, (Vec<usize>, Vec<usize>)) =
            paths.par_iter().map(lint).collect::<anyhow::Result<_>>()?;
        let (errors, ops, opaque) = (errors.concat(), ops.iter().sum::<usize>(), opaque.iter().sum::<usize>());
        match self.format {
            Format::Json => {
                println!("{}", json!({"files": paths.len(), "ops": ops, "opaque_ops": opaque, "diagnostics": errors}))
            }
            Format::Text => {
                for error in &errors {
                    let field = |name: &str| error[name].as_str().unwrap_or_default();
                    println!("{}:{}:{}: error: {}", field("path"), error["line"], error["column"], field("message"));
                }
            }
        }
        Ok(if errors.is_empty() { Status::Clean } else { Status::Errors })
    }
}
