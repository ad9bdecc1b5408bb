//! Changes a misspelled op, dialect, value, block, symbol, alias or enum case to the name that is nearest.
//!
//! `arith.adddi` becomes `arith.addi`. Only the user can pick this fix: a name that we don't know may be a newer one, as
//! `math.tan` once was beside `math.tanh`.

use mlir_core::def::{Dialects, Traits};
use mlir_core::{Code, all_nearest};
use mlir_syntax::{Diagnostic, Span};

use super::{Offers, Selection};
use crate::{Document, TextEdit};

const LONGEST_NAME: u32 = 400;
const MOST_ALIASES: usize = 4096;

/// Some misspelled text, and what it may become.
struct Corrections {
    span: Span,
    names: Vec<String>,
}

impl Corrections {
    fn new<'n>(span: Span, names: impl IntoIterator<Item = &'n str>) -> Self {
        Self { span, names: names.into_iter().map(str::to_owned).collect() }
    }

    fn nearest(span: Span, written: &str, candidates: &[String]) -> Self {
        Self::new(span, all_nearest(written, candidates.iter().map(String::as_str)))
    }
}

pub(super) fn offer(selection: &Selection, offers: &mut Offers) {
    for error in selection.errors() {
        let Some(Corrections { span, names }) = corrections(selection, error) else { continue };
        for name in &names {
            let fix = || selection.document.checked_fix(vec![TextEdit::new(span, name)], error);
            offers.add_fix(error, format!("Change to '{name}'"), fix);
        }
    }
}

fn corrections(selection: &Selection, error: &Diagnostic) -> Option<Corrections> {
    let document = selection.document;
    let written = document.excerpt(error.span, LONGEST_NAME);
    let bare = without_sigil_or_quotes(error.span, &written);
    match error.code {
        Code::UnregisteredDialect => dialect_corrections(document, error, &written, bare.start),
        // The dialect was left out, and stays so.
        Code::UnknownOp if !written.contains('.') => {
            let parts = error.suggested().into_iter().filter_map(|name| name.split_once('.'));
            Some(Corrections::new(bare, parts.map(|(_, mnemonic)| mnemonic)))
        }
        Code::UndefinedSymbol => {
            let table = selection.op_of(error)?.ancestors().find(|op| op.has(Traits::SYMBOL_TABLE))?;
            let names = table.body().ops().filter_map(|op| op.symbol_name()?.as_str());
            let references: Vec<String> = names.map(|name| format!("@{name}")).collect();
            Some(Corrections::nearest(error.span, &written, &references))
        }
        Code::UndefinedAlias => {
            let aliases = document.parse.aliases(document.parse.section_at(error.span.start)).take(MOST_ALIASES);
            let names: Vec<String> =
                aliases.map(|(alias, start)| document.slice(alias.name_span.shifted(start)).into_owned()).collect();
            Some(Corrections::nearest(error.span, &written, &names))
        }
        // The error covers more than the name.
        _ if written.contains('<') => None,
        _ => Some(Corrections::new(bare, error.suggested())),
    }
}

fn without_sigil_or_quotes(mut span: Span, written: &str) -> Span {
    if written.starts_with(['"', '#', '!']) {
        span.start += 1;
    }
    if written.len() > 1 && written.ends_with('"') {
        span.end -= 1;
    }
    span
}

/// For an op, only the dialects that have one of that mnemonic.
fn dialect_corrections(document: &Document, error: &Diagnostic, written: &str, start: u32) -> Option<Corrections> {
    let dialect = error.dialect.filter(|dialect| written.contains(dialect))?;
    let mut suggested = error.suggested();
    let is_op = !written.starts_with(['#', '!']);
    if is_op {
        let dot_and_mnemonic = written.trim_matches('"').strip_prefix(dialect)?;
        suggested.retain(|other| document.dialects().op(&format!("{other}{dot_and_mnemonic}")).is_some());
    }
    Some(Corrections::new(Span::new(start, start + dialect.len() as u32), suggested))
}
