//! Dialects from IRDL files.

use std::sync::Arc;

use mlir_core::def::{Dialect, Origin};
use mlir_core::{Name, Op};
use mlir_dialects::Builtins;
use mlir_syntax::{Parse, ParseOptions};

use crate::db::{Db, Shared};
use crate::fs::File;
use crate::run_lines::is_lit_test;

#[derive(PartialEq)]
struct Reading {
    dialects: Vec<Shared<Dialect>>,
    is_test: bool,
}

/// The file may have errors, which are reported as those of any IR.
#[salsa::tracked]
fn read(db: &dyn Db, file: File) -> Reading {
    let parse = Parse::new(file.text(db), &Builtins, ParseOptions::default());
    let view = parse.view();
    let path = Arc::<str>::from(file.path(db).to_string_lossy());
    let origin = |op: Op| {
        let span = parse.symbol_name_span(op.key());
        Some(Origin { path: path.clone(), range: span.start..span.end })
    };

    let mut dialects = Vec::new();
    for section in &parse.sections {
        let root = view.op(parse.root(section));
        let inner_modules = root.body().ops().filter(|op| op.is("builtin.module"));
        for module in std::iter::once(root).chain(inner_modules) {
            let specs = mlir_import::irdl::read(module, &origin);
            dialects.extend(specs.into_iter().map(|spec| Shared(Arc::new(spec.define()))));
        }
    }

    // A file that is named `.irdl` is meant for others, even if it tests itself too.
    let text = parse.text.slice(parse.text.span());
    let is_test =
        parse.sections.len() > 1 || text.contains("expected-error") || (is_lit_test(&text) && !path.contains(".irdl"));
    Reading { dialects, is_test }
}

#[salsa::tracked]
pub(crate) fn names(db: &dyn Db, file: File) -> Vec<Name> {
    read(db, file).dialects.iter().map(|dialect| dialect.name).collect()
}

/// Whether it tests IRDL itself, so that its dialects are not meant for other files.
#[salsa::tracked(returns(copy))]
pub(crate) fn is_test(db: &dyn Db, file: File) -> bool {
    read(db, file).is_test
}

pub(crate) fn dialect(db: &dyn Db, file: File, name: &str) -> Option<Arc<Dialect>> {
    read(db, file).dialects.iter().find(|dialect| dialect.name == name).map(|dialect| dialect.0.clone())
}
