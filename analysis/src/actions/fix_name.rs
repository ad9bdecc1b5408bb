//! Changes a misspelled op, dialect, value, block, symbol, alias or enum case to the name that is nearest.
//!
//! `arith.adddi` becomes `arith.addi`.

use mlir_core::def::{Dialects, Traits};
use mlir_core::{Code, all_nearest};
use mlir_syntax::{Diagnostic, Span};

use super::{Offers, Selection};
use crate::TextEdit;

pub(super) fn offer(selection: &Selection, offers: &mut Offers) {
    for error in selection.errors() {
        let Some((span, names)) = corrections(selection, error) else { continue };
        // A near name among values may well be another value than was meant, and a near dialect another dialect.
        let is_doubtful = matches!(
            error.code,
            Code::UndefinedValue
                | Code::UndefinedBlock
                | Code::UndefinedSymbol
                | Code::UndefinedAlias
                | Code::UnregisteredDialect
        );
        let is_sure =
            matches!(&names[..], [only] if !is_doubtful && is_slip_for(&selection.document.slice(span), only));
        for name in &names {
            let fix = || selection.document.checked_fix(vec![TextEdit::new(span, name)], error);
            offers.add_fix(error, format!("Change to '{name}'"), fix).is_preferred = is_sure;
        }
    }
}

/// Whether it can hardly be a name in its own right, as `nandi`, `xnori`, `cot` and `floordivui` are.
fn is_slip_for(written: &str, name: &str) -> bool {
    const SHORT: usize = 6;
    let [written, name] = [written, name].map(|full| full.rsplit('.').next().unwrap_or(full).as_bytes());
    let has_no_new_letter = written.iter().all(|letter| name.contains(letter));
    let has_stray_end = written.split_last().is_some_and(|(_, start)| start == name);
    // The last letters tend to give a sign or a kind of number.
    let differs_within = written.len() > SHORT && written.last_chunk::<2>() == name.last_chunk();
    written.first() == name.first() && (has_no_new_letter || has_stray_end || differs_within)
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
