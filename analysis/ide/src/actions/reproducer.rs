//! Copies the selected ops into a new file that stands alone, with the ops, symbols, aliases and resources that they
//! depend on. What comes from a block's arguments becomes a parameter.

use std::collections::BTreeSet;

use mlir_core::def::Traits;
use mlir_core::verify::Symbols;
use mlir_core::{Code, Op, Type, Value};
use mlir_syntax::{Diagnostic, MarkKind, Span, Text, View, tokens, unquote};
use rustc_hash::{FxHashMap, FxHashSet};

use super::declare_callee::top_level;
use super::parameters::{Parameters, return_of};
use super::{Offers, Outcome, Refusal, Selection};
use crate::Document;
use crate::edit::{apply, reindent};
use crate::locate::{extent, is_within, outermost, range_within};

pub(super) fn offer(selection: &Selection, offers: &mut Offers) {
    if selection.ops.is_empty() {
        return;
    }
    offers.add("refactor.extract.reproducer", "Copy into a reproducer", || {
        let text = selection.document.reproducer(selection.span)?;
        Ok(Outcome { new_file: Some(text), ..Outcome::default() })
    });
}

impl Document<'_> {
    /// With an empty selection, of the op on the cursor's line.
    pub fn reproducer(&self, span: Span) -> Result<String, Refusal> {
        let view = self.parse.view();
        let selected = Selection::new(self, &view, span).ops_or_op();
        // Symbols are copied as they are, and the other ops become the body of a new function.
        let (selected_symbols, selected_body): (Vec<Op>, Vec<Op>) =
            selected.iter().partition(|op| op.symbol_name().is_some() || op.has(Traits::SYMBOL_TABLE));
        let body = self.with_dependencies(&selected_body);
        if selected_symbols.is_empty() && body.is_empty() {
            return Err("no op is selected that can stand in a function of its own".into());
        }
        let symbols = self.with_named_symbols(&view, &selected_symbols, &body);

        let mut items: Vec<String> = symbols.iter().map(|&span| self.dedented(span)).collect();
        if !body.is_empty() {
            items.push(self.function_of(&view, &body, &selected_body)?);
        }

        let copied = outermost(symbols.iter().chain(&body).copied(), Span::clone);
        let mut text = String::new();
        for alias in self.aliases_for(&copied) {
            text += &self.slice(alias);
            text.push('\n');
        }
        text += &items.join("\n\n");
        text.push('\n');
        if let Some(resources) = self.resources_for(&text, span.start) {
            text += &resources;
        }

        let text = text.replace("\r\n", "\n");
        self.require_no_error_of_its_own(&text)?;
        Ok(text)
    }

    /// It may have the errors that this file has, since those may be what it is to show.
    fn require_no_error_of_its_own(&self, text: &str) -> Result<(), Refusal> {
        let is_new = |error: &&Diagnostic| {
            error.code != Code::UnregisteredDialect && self.errors().iter().all(|old| old.message != error.message)
        };
        let reproducer = Document::verified(self.workspace, &self.path, Text::new(text));
        match reproducer.errors().iter().find(is_new) {
            Some(error) => Err(format!("the reproducer would have an error of its own: {}", error.message).into()),
            None => Ok(()),
        }
    }

    /// The spans of the ops and of all that they use, in order. Terminators belong to their blocks and stay behind.
    fn with_dependencies(&self, selected: &[Op]) -> Vec<Span> {
        let mut spans = FxHashSet::default();
        let mut pending = selected.to_vec();
        while let Some(op) = pending.pop() {
            let span = self.span_of(op);
            if !op.has(Traits::TERMINATOR) && !spans.insert(span) {
                continue;
            }
            let is_apart = |source: &Op| {
                let source = self.span_of(*source);
                !span.contains(source) && !source.contains(span)
            };
            op.walk(&mut |inner| pending.extend(inner.operands().filter_map(Value::defining_op).filter(is_apart)));
        }
        outermost(spans.into_iter().filter(|span| !span.is_empty()), Span::clone)
    }

    /// The spans of the selected symbols, and of those that they or the body name, directly or not. They are in order.
    fn with_named_symbols(&self, view: &View, selected: &[Op], body: &[Span]) -> Vec<Span> {
        let mut copied: BTreeSet<Span> = selected.iter().map(|&op| self.span_of(op)).collect();
        let mut pending: Vec<Span> = copied.iter().copied().collect();
        if !body.is_empty() {
            pending.push(extent(body));
        }

        let mut tables = Symbols::default();
        while let Some(span) = pending.pop() {
            // The body has gaps, and what is named only there is not needed.
            let is_copied_whole = copied.contains(&span);
            for (symbol, mention) in self.symbols_named_with(&mut tables, view, span) {
                let named = self.span_of(top_level(view.op(symbol)));
                let is_needed = (is_copied_whole || is_within(body, mention)) && !span.contains(named);
                if is_needed && copied.insert(named) {
                    pending.push(named);
                }
            }
        }
        outermost(copied, Span::clone)
    }

    fn function_of(&self, view: &View, body: &[Span], selected: &[Op]) -> Result<String, Refusal> {
        let parameters = Parameters::of(self, view, body)?;

        // Returning them keeps passes from deleting the ops as dead.
        let is_returnable = |value: &Value| value.ty() != Type::UNKNOWN && self.definition_of(*value).is_some();
        let outer_ops = selected.iter().filter(|&&op| body.binary_search(&self.span_of(op)).is_ok());
        let results: Vec<Value> = outer_ops.flat_map(|op| op.results()).filter(is_returnable).collect();
        let result_types: Vec<Type> = results.iter().map(|value| value.ty()).collect();

        let whole = extent(body);
        let source = self.slice(whole);
        let edits_before = |offset| parameters.edits.partition_point(|edit| edit.span.start < offset);
        let mut lines = String::new();
        for &span in body {
            let edits = &parameters.edits[edits_before(span.start)..edits_before(span.end)];
            let mut text = apply(&source[range_within(whole, span)], span.start, edits);
            if text.contains('\n') {
                text = reindent(&text, &self.indent_at(span.start), "  ");
            }
            lines += &format!("  {text}\n");
        }

        let signature = parameters.signature(&result_types);
        let terminator = return_of(self, &results);
        Ok(format!("func.func @reproducer{signature} {{\n{lines}  {terminator}\n}}"))
    }

    /// The definitions of the aliases that the spans use, directly or not, in order.
    fn aliases_for(&self, spans: &[Span]) -> BTreeSet<Span> {
        let uses = self.alias_uses_in_section(extent(spans).start);
        let mut found = BTreeSet::new();
        let mut pending = spans.to_vec();
        while let Some(span) = pending.pop() {
            let first = uses.partition_point(|used| used.mention.start < span.start);
            for used in uses[first..].iter().take_while(|used| span.contains(used.mention)) {
                if found.insert(used.definition) {
                    pending.push(used.definition);
                }
            }
        }
        found
    }

    /// In order.
    fn alias_uses_in_section(&self, offset: u32) -> Vec<AliasUse> {
        let aliases = self.parse.aliases(self.parse.section_at(offset));
        let definitions: FxHashMap<_, _> =
            aliases.map(|(alias, start)| (alias.name, alias.whole.shifted(start))).collect();
        let mut uses = Vec::new();
        for (mention, kind, _) in self.marks_in(self.section_around(offset).span) {
            if let MarkKind::Alias(name) = kind
                && let Some(&definition) = definitions.get(name)
            {
                uses.push(AliasUse { mention, definition });
            }
        }
        uses.sort_unstable();
        uses
    }

    /// The `{-# … #-}` with those resources of the section at this offset that the text names.
    fn resources_for(&self, text: &str, offset: u32) -> Option<String> {
        let mut spellings = FxHashMap::default();
        for (start, opener) in text.match_indices("dense_resource<") {
            if let Some(key) = tokens(&text[start + opener.len()..]).next() {
                spellings.insert(unquote(key.text), key.text);
            }
        }

        let mut entries = Vec::new();
        for (key, value) in self.parse.resources(self.parse.section_at(offset)) {
            if let Some(spelling) = spellings.get(key.as_bytes()) {
                entries.push(format!("      {spelling}: {value}"));
            }
        }
        if entries.is_empty() {
            return None;
        }
        let entries = entries.join(",\n");
        Some(format!("\n{{-#\n  dialect_resources: {{\n    builtin: {{\n{entries}\n    }}\n  }}\n#-}}\n"))
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct AliasUse {
    mention: Span,
    definition: Span,
}
