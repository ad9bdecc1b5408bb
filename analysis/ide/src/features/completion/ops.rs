//! Completes the name of an op, with a snippet of the rest.

use mlir_core::Op;
use mlir_core::def::{Form, OpDef, Standing};
use mlir_core::render::is_identifier;
use mlir_syntax::View;

use super::{Completion, CompletionKind, item, sorted};
use crate::Document;
use crate::locate::op_and_ancestors;

impl Document<'_> {
    /// After a dialect's dot, its ops. Before it, the dialects, and the ops that need none here.
    pub(super) fn op_names(&self, view: &View, offset: u32, typed: &str) -> Vec<Completion> {
        if let Some((dialect, _)) = typed.split_once('.') {
            return self.ops_of(dialect, |name| Some(name));
        }
        let mut items = match self.default_dialect_at(view, offset) {
            Some(dialect) => self.ops_of(dialect, |name| {
                // With a dot of its own, it would be read as an op of another dialect.
                Some(&name[dialect.len() + ".".len()..]).filter(|mnemonic| !mnemonic.contains('.'))
            }),
            None => Vec::new(),
        };
        items.extend(self.dialect_names(""));
        items
    }

    /// Likewise, after an opening quote.
    pub(super) fn generic_op_names(&self, view: &View, offset: u32, typed: &str) -> Vec<Completion> {
        let quoted = |op: Completion| Completion { label: format!("\"{}", op.label), snippet: None, ..op };
        self.op_names(view, offset, typed).into_iter().map(quoted).collect()
    }

    /// `label` says how an op of this full name is written, if it is to be listed.
    fn ops_of(&self, dialect: &str, label: impl Fn(&str) -> Option<&str>) -> Vec<Completion> {
        let Some(dialect) = self.dialects().whole(dialect) else { return Vec::new() };
        sorted(dialect.ops.values().filter_map(|def| {
            let label = label(def.name)?;
            Some(Completion { snippet: snippet(label, def), ..item(CompletionKind::Op, label, &def.docs.summary) })
        }))
    }

    fn default_dialect_at(&self, view: &View, offset: u32) -> Option<&'static str> {
        let has_it_in_region = |op: &Op| self.region_spans(*op).any(|region| region.touches(offset));
        match self.op_at(offset).and_then(|op| op_and_ancestors(view.op(op)).find(has_it_in_region)) {
            Some(around) => around.def().declared().default_dialect,
            None => Some("builtin"),
        }
    }
}

/// The op's typical use, with a tab stop for each `$hole` and a choice for each enum.
fn snippet(name: &str, def: &OpDef) -> Option<String> {
    if def.standing != Standing::Defined {
        return None;
    }
    let usage = mlir_syntax::usage(def)?;
    let escape = |text: &str| text.replace('\\', "\\\\").replace('}', "\\}");

    let mut pieces = usage.split('$');
    let mut snippet = name.replace('$', "\\$") + &escape(pieces.next()?);
    for (piece, number) in pieces.zip(1..) {
        let hole_end = piece.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(piece.len());
        let (hole, rest) = piece.split_at(hole_end);
        snippet += &tab_stop(number, hole, def);
        snippet += &escape(rest);
    }
    Some(snippet)
}

/// `${1:lhs}`, or for an enum, `${1|eq,ne|}`.
fn tab_stop(number: u32, hole: &str, def: &OpDef) -> String {
    match def.attr_def(hole).map(|attr| &attr.constraint.form) {
        Some(Form::Enum(choice)) => {
            let keywords: Vec<_> =
                choice.cases.iter().map(|case| case.keyword).filter(|keyword| is_identifier(keyword)).collect();
            format!("${{{number}|{}|}}", keywords.join(","))
        }
        _ => format!("${{{number}:{hole}}}"),
    }
}
