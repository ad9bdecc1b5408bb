//! Changes a misspelled op, dialect, value, block, symbol, alias or enum case to the name that is nearest.
//!
//! `arith.adddi` becomes `arith.addi`. Only the user can pick this fix: a name that we don't know may be a newer one, as
//! `math.tan` once was beside `math.tanh`.

use mlir_core::def::{Dialects, Traits};
use mlir_core::{Code, all_nearest};
use mlir_syntax::{Diagnostic, Span};

use super::{Offers, Selection};
use crate::TextEdit;

pub(super) fn offer(selection: &Selection, offers: &mut Offers) {
    for error in selection.errors() {
        let Some((span, names)) = corrections(selection, error) else { continue };
        for name in &names {
            let fix = || selection.document.checked_fix(vec![TextEdit::new(span, name)], error);
            offers.add_fix(error, format!("Change to '{name}'"), fix);
        }
    }
}

/// The misspelled text, and what it may become.
fn corrections(selection: &Selection, error: &Diagnostic) -> Option<(Span, Vec<String>)> {
    let (document, span, suggested) = (selection.document, error.span, error.suggested());
    let written = document.excerpt(span, 400);
    let owned = |span, names: Vec<&str>| Some((span, names.into_iter().map(str::to_owned).collect()));
    let among = |names: Vec<String>| owned(span, all_nearest(&written, names.iter().map(String::as_str)));
    let quoted = u32::from(written.len() > 1 && written.ends_with('"'));
    let bare = Span::new(span.start + u32::from(written.starts_with(['"', '#', '!'])), span.end - quoted);
    match error.code {
        Code::UnregisteredDialect => {
            let dialect = error.dialect.filter(|dialect| written.contains(dialect))?;
            let (is_op, rest) = (!written.starts_with(['#', '!']), written.trim_matches('"').strip_prefix(dialect));
            let has_it = |near: &&str| {
                !is_op || rest.is_some_and(|rest| document.dialects().op(&[near, rest].concat()).is_some())
            };
            owned(
                Span::new(bare.start, bare.start + dialect.len() as u32),
                suggested.into_iter().filter(has_it).collect(),
            )
        }
        Code::UnknownOp if !written.contains('.') => {
            owned(bare, suggested.into_iter().filter_map(|name| Some(name.split_once('.')?.1)).collect())
        }
        Code::UndefinedSymbol => {
            let table = selection.op_of(error)?.ancestors().find(|op| op.has(Traits::SYMBOL_TABLE))?;
            among(table.region(0).ops().filter_map(|op| Some(format!("@{}", op.symbol_name()?.as_str()?))).collect())
        }
        Code::UndefinedAlias => {
            let aliases = document.parse.aliases(document.parse.section_at(span.start)).take(4096);
            among(aliases.map(|(alias, start)| document.slice(alias.name_span.shifted(start)).into_owned()).collect())
        }
        _ if written.contains('<') => None,
        _ => owned(bare, suggested),
    }
}
