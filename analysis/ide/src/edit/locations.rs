//! Finds and changes the text of locations.
//!
//! An op that is moved, shared or inlined keeps its `loc(…)` as it is written. One that a pass has set on purpose, which
//! the journal lists, is written anew.

use mlir_core::def::Standing;
use mlir_core::{Attr, Block, Op, Value};
use mlir_syntax::{Kind, MarkKind, NameId, Span, tokens, whole_tokens};
use rustc_hash::{FxHashMap, FxHashSet};

use super::TextEdit;
use super::write::OpWriter;
use crate::Document;
use crate::locate::is_within;

impl OpWriter<'_> {
    /// The `loc(…)` of an op that takes after this original, with the space before it.
    pub(super) fn location_text(&self, op: Op, was: Op) -> String {
        if self.is_relocated(op, was) {
            self.printed_location(op.location())
        } else {
            self.document.slice(self.location_span(was)).into_owned()
        }
    }

    /// For an op that keeps the text of this original.
    pub(super) fn location_edits(&self, op: Op, was: Op, edits: &mut Vec<TextEdit>) {
        if !self.is_relocated(op, was) {
            return;
        }
        let old = self.location_span(was);
        if op.def().standing == Standing::Opaque && op.location().is_none() {
            // Its arguments are mere text to us, and lose their locations with it.
            let regions: Vec<Span> = was.regions().filter_map(|region| self.region_span(region)).collect();
            let mut in_header = self.document.locations_in(Span::new(self.span(was).start, old.start));
            in_header.retain(|found| !is_within(&regions, *found));
            edits.extend(in_header.into_iter().map(|found| self.document.replacement(found, "")));
        }
        let old = self.document.locations_in(old).pop().unwrap_or(old);
        edits.push(self.document.replacement(old, &self.printed_location(op.location())));
    }

    /// For an argument that keeps the text of this original. It can only lose its location, or get another.
    pub(super) fn argument_location_edit(&self, argument: Value, was: Value) -> Option<TextEdit> {
        let relocated = &self.piece.journal.relocated_arguments;
        if !relocated.contains(&argument.id) && !relocated.contains(&was.id) {
            return None;
        }
        let block = was.block()?;
        let is_in_opaque_header =
            block.parent()?.def().standing == Standing::Opaque && !self.names.old_labels.contains_key(&block.id);
        if is_in_opaque_header {
            return None;
        }
        let name = self.names.old_values.get(&was.id)?.span;
        let rest_of_header = Span::new(name.end, self.end_of_header(block)?.max(name.end));
        let next_name = self.document.first_value_name(rest_of_header).unwrap_or(rest_of_header.end);
        let old = *self.document.locations_in(Span::new(name.start, next_name)).first()?;
        Some(self.document.replacement(old, &self.printed_location(argument.location())))
    }

    fn is_relocated(&self, op: Op, was: Op) -> bool {
        let relocated = &self.piece.journal.relocated_ops;
        relocated.contains(&op.id) || relocated.contains(&was.id)
    }

    /// Empty if it has none.
    fn location_span(&self, original: Op) -> Span {
        let spans = self.document.parse.spans(self.source(original).key());
        Span::new(spans.body_end.min(spans.whole.end), spans.whole.end)
    }

    /// Where the ops of an original block begin, or would.
    fn end_of_header(&self, original: Block) -> Option<u32> {
        match original.first_op().map(|first| self.span(first)) {
            Some(first) if !first.is_empty() => Some(first.start),
            _ => self.region_span(original.region()?).map(|region| region.end),
        }
    }

    fn printed_location(&self, location: Option<&Attr>) -> String {
        let mut printer = self.printer(false);
        if let Some(location) = location {
            printer.writer.text(" ").location(location, true);
        }
        printer.writer.out
    }
}

impl Document<'_> {
    /// Each `loc(…)` that follows an op or an argument, with the space before it. In order.
    pub(crate) fn locations_in(&self, span: Span) -> Vec<Span> {
        let text = self.slice(span);
        let mut tokens = whole_tokens(&text).filter(|token| token.kind != Kind::Comment);
        let mut found = Vec::new();
        let mut previous_end = 0;
        let mut is_attribute_value = false;
        while let Some(token) = tokens.next() {
            let mut end = token.end();
            if token.text == "loc" && !is_attribute_value && is_location(&text[token.start as usize..]) {
                let mut depth = 0;
                for inner in tokens.by_ref() {
                    depth += super::parenthesis_step(inner.text);
                    if depth == 0 {
                        end = inner.end();
                        break;
                    }
                }
                let follows_comment = text[previous_end as usize..token.start as usize].contains("//");
                let start = if follows_comment { token.start } else { previous_end };
                found.push(Span::new(start, end).shifted(span.start));
            }
            previous_end = end;
            is_attribute_value = matches!(token.text, "=" | "[" | "," | "<");
        }
        found
    }

    fn first_value_name(&self, span: Span) -> Option<u32> {
        tokens(&self.slice(span)).find(|token| token.kind == Kind::Value).map(|token| span.start + token.start)
    }

    /// The edits, which are in order, and those that delete the location aliases of a section which they leave unused.
    pub(crate) fn without_unused_locations(&self, section: u32, mut edits: Vec<TextEdit>) -> Vec<TextEdit> {
        let unused_before = self.unused_location_aliases(section, &FxHashSet::default());
        let unused_after = self.edited(&edits).unused_location_aliases(section, &unused_before);
        for (alias, start) in self.parse.aliases(section) {
            if unused_after.contains(&*self.slice(alias.name_span.shifted(start))) {
                edits.push(self.replacement(self.deletion(alias.whole.shifted(start)), ""));
            }
        }
        self.tidy(edits)
    }

    /// The names of those that neither an op nor one of `kept` leads to.
    fn unused_location_aliases(&self, section: u32, kept: &FxHashSet<String>) -> FxHashSet<String> {
        struct Alias {
            id: NameId,
            name: String,
            whole: Span,
        }
        let Some(section_span) = self.parse.sections.get(section as usize).map(|own| own.span) else {
            return FxHashSet::default();
        };
        let aliases: Vec<Alias> = (self.parse.aliases(section))
            .filter(|(alias, _)| alias.value.as_location().is_some())
            .map(|(alias, start)| Alias {
                id: alias.name,
                name: self.slice(alias.name_span.shifted(start)).into_owned(),
                whole: alias.whole.shifted(start),
            })
            .collect();

        let mut pending: Vec<NameId> =
            aliases.iter().filter(|own| kept.contains(&own.name)).map(|own| own.id).collect();
        let mut mentioned_by = FxHashMap::<NameId, Vec<NameId>>::default();
        for (span, kind, _) in self.marks_in(section_span) {
            let MarkKind::Alias(mentioned) = *kind else { continue };
            match aliases.get(aliases.partition_point(|alias| alias.whole.end < span.end)) {
                Some(alias) if alias.whole.contains(span) => mentioned_by.entry(alias.id).or_default().push(mentioned),
                _ => pending.push(mentioned),
            }
        }

        let mut used = FxHashSet::default();
        while let Some(id) = pending.pop() {
            used.insert(id);
            pending.extend(mentioned_by.remove(&id).unwrap_or_default());
        }
        aliases.into_iter().filter(|alias| !used.contains(&alias.id)).map(|alias| alias.name).collect()
    }
}

/// An opaque op may mean something else by `loc(…)`.
fn is_location(text: &str) -> bool {
    let mut tokens = tokens(text).filter(|token| token.kind != Kind::Comment).skip(1);
    tokens.next().is_some_and(|open| open.text == "(")
        && tokens.next().is_some_and(|first| {
            matches!(first.kind, Kind::String | Kind::Hash) || matches!(first.text, "unknown" | "callsite" | "fused")
        })
}
