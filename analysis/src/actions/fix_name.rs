//! Changes a misspelled op, dialect, value, block, symbol, alias or enum case to the name that is nearest.
//!
//! `arith.adi` becomes `arith.addi`.

use mlir_core::def::Traits;
use mlir_core::{Code, nearest};
use mlir_syntax::{Diagnostic, Span};

use super::{Offers, Selection};
use crate::TextEdit;

pub(super) fn offer(selection: &Selection, offers: &mut Offers) {
    for error in selection.errors() {
        let Some((span, name)) = correction(selection, error) else { continue };
        // A near name among values may well be another value than was meant.
        let is_sure = !matches!(
            error.code,
            Code::UndefinedValue | Code::UndefinedBlock | Code::UndefinedSymbol | Code::UndefinedAlias
        );
        let fix = || selection.document.checked_fix(vec![TextEdit::new(span, &name)], error);
        offers.add_fix(error, format!("Change to '{name}'"), fix).is_preferred = is_sure;
    }
}

fn correction(selection: &Selection, error: &Diagnostic) -> Option<(Span, String)> {
    let (document, span) = (selection.document, error.span);
    let written = document.excerpt(span, 400);
    let among = |names: Vec<String>| Some((span, nearest(&written, names.iter().map(String::as_str))?.to_owned()));
    let bare = Span::new(
        span.start + u32::from(written.starts_with(['"', '#', '!'])),
        span.end - u32::from(written.len() > 1 && written.ends_with('"')),
    );
    match (error.code, error.suggested()) {
        (Code::UnregisteredDialect, Some(name)) if written.contains(error.dialect?) => {
            Some((Span::new(bare.start, bare.start + error.dialect?.len() as u32), name.to_owned()))
        }
        (Code::UnknownOp, Some(name)) if !written.contains('.') => Some((span, name.split_once('.')?.1.to_owned())),
        (_, Some(name)) if !written.contains('<') => Some((bare, name.to_owned())),
        (Code::UndefinedSymbol, _) => {
            let table = selection.op_of(error)?.ancestors().find(|op| op.has(Traits::SYMBOL_TABLE))?;
            among(table.region(0).ops().filter_map(|op| Some(format!("@{}", op.symbol_name()?.as_str()?))).collect())
        }
        (Code::UndefinedAlias, _) => {
            let aliases = document.parse.aliases(document.parse.section_at(span.start)).take(4096);
            among(aliases.map(|(alias, start)| document.slice(alias.name_span.shifted(start)).into_owned()).collect())
        }
        _ => None,
    }
}
