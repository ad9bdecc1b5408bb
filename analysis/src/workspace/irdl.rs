//! Dialects from IRDL files.

use std::sync::Arc;

use mlir_core::Name;
use mlir_core::def::{Dialect, Origin};
use mlir_dialects::Builtins;
use mlir_syntax::{Parse, ParseOptions};

use crate::db::{Db, File, Shared};

#[derive(PartialEq)]
struct Reading {
    dialects: Vec<Shared<Dialect>>,
    is_test: bool,
}

/// The file may have errors, which are reported as those of any IR.
#[salsa::tracked]
fn read(db: &dyn Db, file: File) -> Reading {
    let (parse, path) = (Parse::new(file.text(db), &Builtins, ParseOptions::default()), file.path(db));
    let (view, name) = (parse.view(), Arc::<str>::from(path.to_string_lossy()));
    let origin = |op: mlir_core::Op| {
        let span = crate::ide::symbol_name_span(&parse, op.key());
        Some(Origin { path: name.clone(), range: span.start..span.end })
    };
    let roots = parse.sections.iter().map(|section| view.op(parse.root(section)));
    let modules =
        roots.flat_map(|root| [root].into_iter().chain(root.region(0).ops().filter(|op| op.is("builtin.module"))));
    let specs = modules.flat_map(|module| mlir_import::irdl::read(module, &origin));
    let dialects = specs.map(|spec| Shared(Arc::new(spec.define()))).collect();
    let text = parse.text.slice(parse.text.span());
    let is_test =
        parse.sections.len() > 1 || text.contains("expected-error") || text.contains("RUN:") && !name.contains(".irdl");
    Reading { dialects, is_test }
}

#[salsa::tracked]
pub(super) fn names(db: &dyn Db, file: File) -> Vec<Name> {
    read(db, file).dialects.iter().map(|dialect| dialect.name).collect()
}

/// Whether it tests IRDL itself, so that its dialects are not meant for other files.
#[salsa::tracked(returns(copy))]
pub(super) fn is_test(db: &dyn Db, file: File) -> bool {
    read(db, file).is_test
}

pub(super) fn dialect(db: &dyn Db, file: File, name: &str) -> Option<Arc<Dialect>> {
    read(db, file).dialects.iter().find(|dialect| dialect.name == name).map(|dialect| dialect.0.clone())
}
