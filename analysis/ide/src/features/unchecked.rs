//! Which of a file's ops are not checked, and why.

use std::collections::BTreeMap;

use mlir_core::def::{Dialects, OpDef, Standing};
use mlir_core::{Code, Name, Op};
use mlir_syntax::{Diagnostic, Span, Syntax, View};
use mlir_workspace::{Level, why_opaque};
use rustc_hash::FxHashMap;

use crate::Document;

pub struct OpaqueOp {
    pub name: Name,
    pub reason: String,
    pub uses: usize,
}

impl Document<'_> {
    pub fn opaque_ops(&self) -> Vec<OpaqueOp> {
        let view = self.parse.view();
        let mut by_name = BTreeMap::new();
        for (op, _) in self.unchecked_ops(&view) {
            let first = || OpaqueOp { name: op.name(), reason: self.why_unchecked(op.def()), uses: 0 };
            by_name.entry(op.name()).or_insert_with(first).uses += 1;
        }
        by_name.into_values().collect()
    }

    /// One for each kind of op in each section, at its first use.
    pub(crate) fn unchecked_op_hints(&self) -> Vec<Diagnostic> {
        let view = self.parse.view();
        let mut first_uses = FxHashMap::<(u32, Name), (Op, Span)>::default();
        for (op, name) in self.unchecked_ops(&view) {
            // Its name has no dialect because the op around it is broken or unchecked, which is said there.
            if !op.name().is_empty() && !op.name().contains('.') {
                continue;
            }
            let section = self.parse.section_at(name.start);
            let (first_op, first_name) = first_uses.entry((section, op.name())).or_insert((op, name));
            if name.start < first_name.start {
                *first_op = op;
                *first_name = name;
            }
        }

        let mut messages = FxHashMap::<Name, Option<String>>::default();
        let mut hints = Vec::new();
        for (op, name) in first_uses.into_values() {
            if let Some(message) = messages.entry(op.name()).or_insert_with(|| self.unchecked_message(op.def())) {
                hints.push(Diagnostic::new(Code::UncheckedOp, name, message));
            }
        }
        hints.sort_by_key(|hint| hint.span);
        hints
    }

    /// Each with the span of its name. A broken op is not among them, since it has its error.
    fn unchecked_ops<'v>(&self, view: &'v View) -> Vec<(Op<'v>, Span)> {
        let mut found = Vec::new();
        for (index, verdict) in (0..).zip(self.verdicts()) {
            if verdict.opaque_ops == 0 {
                continue;
            }
            let segment = view.segment(index);
            for op in segment.ir.op_ids().map(|id| segment.op(id)) {
                let spans = self.parse.spans(op.key());
                if matches!(op.def().standing, Standing::Opaque | Standing::Unregistered) && !spans.whole.is_empty() {
                    found.push((op, spans.name));
                }
            }
        }
        found
    }

    /// `None` where `unregistered-dialect` has said it already.
    fn unchecked_message(&self, stand_in: &OpDef) -> Option<String> {
        let dialect = stand_in.dialect();
        let is_about_dialect =
            |error: &Diagnostic| error.code == Code::UnregisteredDialect && error.dialect == Some(dialect);
        let is_reported = stand_in.name.contains('.')
            && self.errors().iter().any(is_about_dialect)
            && self.level(Code::UnregisteredDialect) > Level::Allow;
        if is_reported {
            return None;
        }
        let name = if stand_in.name.is_empty() { "this text".to_owned() } else { format!("'{}'", stand_in.name) };
        Some(format!("{name} is not checked: {}", self.why_unchecked(stand_in)))
    }

    fn why_unchecked(&self, stand_in: &OpDef) -> String {
        let dialects = self.dialects();
        let Some(def) = dialects.op(stand_in.name) else {
            let reason = match dialects.get(stand_in.dialect()) {
                _ if !stand_in.name.contains('.') => "it is inside an op whose syntax is not known",
                Some(_) => "its dialect's definition does not list it",
                None if let Some(reason) = dialects.why_missing(stand_in.dialect()) => return reason,
                None => "no definition of its dialect was found",
            };
            return reason.to_owned();
        };
        why_opaque(&def).unwrap_or_else(|| {
            let reason = if def.get::<Syntax>().is_some_and(|syntax| syntax.tentative) {
                "its syntax is written in C++, and this use does not fit our guess at it"
            } else if dialects.may_be_newer(def.dialect()) {
                "it does not fit the syntax that we know, but the project may use another version of MLIR"
            } else {
                "it holds a type, an attribute or a clause that only C++ can read"
            };
            reason.to_owned()
        })
    }
}
