//! Copies the selected ops into a new file that stands alone, with the ops, symbols, aliases and resources that they
//! depend on. What comes from a block's arguments becomes a parameter.

use std::collections::BTreeSet;

use mlir_core::def::Traits;
use mlir_core::verify::Symbols;
use mlir_core::{Code, Op, Type, Value};
use mlir_syntax::{MarkKind, Span, Text, View, tokens, unquote};
use rustc_hash::{FxHashMap, FxHashSet};

use super::declare_callee::top_level;
use super::extract_function::{Parameters, return_of};
use super::{Offers, Outcome, Refusal, Selection};
use crate::Document;
use crate::edit::{apply, reindent};
use crate::locate::{extent, is_within, outermost};

pub(super) fn offer(selection: &Selection, offers: &mut Offers) {
    if !selection.ops.is_empty() {
        let compute =
            || Ok(Outcome { new_file: Some(selection.document.reproducer(selection.span)?), ..Outcome::default() });
        offers.add("refactor.extract.reproducer", "Copy into a reproducer", compute);
    }
}

impl Document<'_> {
    /// With an empty selection, of the op on the cursor's line.
    pub fn reproducer(&self, span: Span) -> Result<String, Refusal> {
        let view = self.parse.view();
        let selected = Selection::new(self, &view, span).ops_or_op();
        let (symbols, loose): (Vec<Op>, Vec<Op>) =
            selected.iter().partition(|op| op.symbol_name().is_some() || op.has(Traits::SYMBOL_TABLE));
        let body = self.with_dependencies(&loose);
        let mut copied: BTreeSet<Span> = symbols.iter().map(|&op| self.span_of(op)).collect();
        let mut pending: Vec<Span> = copied.iter().copied().chain(body.first().map(|_| extent(&body))).collect();
        if pending.is_empty() {
            return Err("no op is selected that can stand in a function of its own".into());
        }
        let mut tables = Symbols::default();
        while let Some(span) = pending.pop() {
            let named = self.symbols_named_with(&mut tables, &view, span).into_iter();
            let named = named.filter(|(_, at)| copied.contains(&span) || is_within(&body, *at));
            let named: Vec<Span> = named.map(|(op, _)| self.span_of(top_level(view.op(op)))).collect();
            pending.extend(named.into_iter().filter(|named| !span.contains(*named) && copied.insert(*named)));
        }
        let copied = outermost(copied, Span::clone);
        let mut items: Vec<String> = copied.iter().map(|&span| self.dedented(span)).collect();
        if !body.is_empty() {
            items.push(self.function_of(&view, &body, &loose)?);
        }
        let aliases: String = self
            .aliases_for(&outermost(copied.iter().chain(&body).copied(), Span::clone))
            .into_iter()
            .map(|span| format!("{}\n", self.slice(span)))
            .collect();
        let text = format!("{aliases}{}\n", items.join("\n\n"));
        let text = (self.resources_for(&text, span.start).map_or(text.clone(), |resources| text + &resources))
            .replace("\r\n", "\n");
        let is_new = |error: &&mlir_syntax::Diagnostic| {
            error.code != Code::UnregisteredDialect && self.errors().iter().all(|old| old.message != error.message)
        };
        match Document::verified(&self.workspace, &self.path, Text::new(text.clone())).errors().iter().find(is_new) {
            Some(error) => Err(format!("the reproducer would have an error of its own: {}", error.message).into()),
            None => Ok(text),
        }
    }

    /// The spans of the ops and of all that they use, in order. Terminators belong to their blocks and stay behind.
    fn with_dependencies(&self, selected: &[Op]) -> Vec<Span> {
        let (mut spans, mut pending) = (FxHashSet::default(), selected.to_vec());
        while let Some(op) = pending.pop() {
            let span = self.span_of(op);
            if op.has(Traits::TERMINATOR) || spans.insert(span) {
                let is_outside =
                    |source: &Op| !span.contains(self.span_of(*source)) && !self.span_of(*source).contains(span);
                op.walk(&mut |inner| {
                    pending.extend(inner.operands().filter_map(Value::defining_op).filter(is_outside))
                });
            }
        }
        outermost(spans.into_iter().filter(|span| !span.is_empty()), Span::clone)
    }

    fn function_of(&self, view: &View, body: &[Span], selected: &[Op]) -> Result<String, Refusal> {
        let parameters = Parameters::of(self, view, body)?;
        let (whole, edits) = (extent(body), &parameters.edits);
        let source = self.slice(whole);
        let line = |&span: &Span| {
            let before = |offset| edits.partition_point(|edit| edit.span.start < offset);
            let old = &source[span.shifted(whole.start.wrapping_neg()).range()];
            let new = apply(old, span.start, &edits[before(span.start)..before(span.end)]);
            let new = if new.contains('\n') { reindent(&new, &self.indent_at(span.start), "  ") } else { new };
            format!("  {new}\n")
        };
        // Returning them keeps passes from deleting the ops as dead.
        let is_returnable = |value: &Value| value.ty() != Type::UNKNOWN && self.definition_of(*value).is_some();
        let outer = selected.iter().filter(|&&op| body.binary_search(&self.span_of(op)).is_ok());
        let results: Vec<Value> = outer.flat_map(|op| op.results()).filter(is_returnable).collect();
        let signature = parameters.signature(&results.iter().map(|value| value.ty()).collect::<Vec<_>>());
        Ok(format!(
            "func.func @reproducer{signature} {{\n{}  {}\n}}",
            body.iter().map(line).collect::<String>(),
            return_of(self, &results)
        ))
    }

    /// The definitions of the aliases that the spans use, directly or not, in order.
    fn aliases_for(&self, spans: &[Span]) -> BTreeSet<Span> {
        let section = self.parse.section_at(extent(spans).start);
        let defined: FxHashMap<_, _> =
            self.parse.aliases(section).map(|(alias, start)| (alias.name, alias.whole.shifted(start))).collect();
        let definition = |(at, kind, _): (Span, &MarkKind, u32)| match kind {
            MarkKind::Alias(name) => Some((at, *defined.get(name)?)),
            _ => None,
        };
        let mut uses: Vec<_> =
            self.marks_in(self.parse.sections[section as usize].span).filter_map(definition).collect();
        uses.sort_unstable();
        let (mut found, mut pending) = (BTreeSet::new(), spans.to_vec());
        while let Some(span) = pending.pop() {
            let later = &uses[uses.partition_point(|(at, _)| at.start < span.start)..];
            let used = later.iter().take_while(|(at, _)| span.contains(*at)).map(|&(_, definition)| definition);
            pending.extend(used.filter(|&definition| found.insert(definition)));
        }
        found
    }

    fn resources_for(&self, text: &str, offset: u32) -> Option<String> {
        let key = |(start, _): (usize, &str)| tokens(&text[start..]).nth(2).map(|key| (unquote(key.text), key.text));
        let spellings: FxHashMap<_, _> = text.match_indices("dense_resource<").filter_map(key).collect();
        let entry = |(key, value): (&str, &str)| Some(format!("      {}: {value}", spellings.get(key.as_bytes())?));
        let entries = Some(self.parse.resources(self.parse.section_at(offset)).filter_map(entry).collect::<Vec<_>>())
            .filter(|entries| !entries.is_empty())?;
        Some(format!("\n{{-#\n  dialect_resources: {{\n    builtin: {{\n{}\n    }}\n  }}\n#-}}\n", entries.join(",\n")))
    }
}
