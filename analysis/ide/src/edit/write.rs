//! Writes one op of a changed workpiece: as its original's text with names replaced if that still says the same, and
//! otherwise through the printer.
//!
//! Three ops stand for one here. `op` or `now` is in the changed workpiece, `was` or `then` is its original in the
//! workpiece as it was made, and that one's `source` is in the document.

use std::cell::{OnceCell, RefCell};
use std::sync::Arc;

use mlir_core::def::Standing;
use mlir_core::render::{Aliases, Writer};
use mlir_core::{Attr, Block, Name, Op, Region, Types, Value};
use mlir_syntax::{EventKey, EventKind, PrintOptions, Printer, RegionStyle, Span, View};
use rustc_hash::FxHashMap;

use super::align::Alignment;
use super::naming::Names;
use super::{TextEdit, Workpiece, reindent};
use crate::Document;

pub(super) struct OpWriter<'a> {
    pub(super) piece: &'a Workpiece<'a>,
    pub(super) document: &'a Document<'a>,
    view: &'a View<'a>,
    pub(super) alignment: &'a Alignment,
    pub(super) names: &'a Names,
    aliases: OnceCell<Vec<(String, Attr)>>,
    /// The old text that is written again elsewhere, and so keeps its comments.
    pub(super) reused: RefCell<Vec<Span>>,
    /// All of that, once a first run has found it.
    pub(super) known_reused: Option<Vec<Span>>,
}

impl<'a> OpWriter<'a> {
    pub(super) fn new(
        piece: &'a Workpiece<'a>,
        view: &'a View<'a>,
        alignment: &'a Alignment,
        names: &'a Names,
    ) -> Self {
        Self {
            piece,
            document: piece.document,
            view,
            alignment,
            names,
            aliases: OnceCell::new(),
            reused: RefCell::default(),
            known_reused: None,
        }
    }

    /// Which comments would be lost is known only once everything is written, so if any is touched, that is done twice.
    pub(super) fn edits(mut self) -> Vec<TextEdit> {
        let edits = self.root_edits();
        if edits.iter().all(|edit| self.document.comments_in(edit.span).is_empty()) {
            return edits;
        }
        self.known_reused = Some(self.reused.take());
        self.root_edits()
    }

    fn root_edits(&self) -> Vec<TextEdit> {
        let Workpiece { ir, before, root, .. } = self.piece;
        let mut edits = Vec::new();
        self.region_edits(ir.op(*root).body(), before.op(*root).body(), None, &mut edits);
        edits
    }

    pub(super) fn original(&self, op: Op) -> Option<Op<'a>> {
        self.alignment.original(self.piece, op)
    }

    /// The document's op that an original was copied from.
    pub(super) fn source(&self, original: Op) -> Op<'a> {
        self.view.op(self.piece.ops[original.id.as_u32() as usize])
    }

    pub(super) fn span(&self, original: Op) -> Span {
        self.document.span_of(self.source(original))
    }

    pub(super) fn region_span(&self, original: Region) -> Option<Span> {
        self.document.region_span(self.source(original.op()?).region(original.index()))
    }

    fn use_text(&self, value: Value) -> String {
        let mut writer = Writer::default();
        self.names.printed.write_use(value.id, &mut writer);
        writer.out
    }

    /// Whether the value is spelled as this original was.
    fn is_spelled_as(&self, value: Value, original: Value) -> bool {
        self.names.values.get(&value.id) == self.names.old_values.get(&original.id).map(|old| &old.name)
    }

    /// The original whose text still says what this op is, but for names, locations and what is in its regions.
    pub(super) fn model(&self, op: Op) -> Option<Op<'a>> {
        if self.piece.reprinted.contains_key(&op.id) {
            return None;
        }
        let was = self.original(op)?;
        let types = |op: Op| op.operands().chain(op.results()).map(Value::ty).collect::<Types>();
        // The types of an op that we cannot read are not ours to compare.
        let is_read = matches!(op.def().standing, Standing::Defined | Standing::Unregistered);
        let is_same = Arc::ptr_eq(op.def(), was.def())
            && op.attrs() == was.attrs()
            && op.operands().len() == was.operands().len()
            && (!is_read || types(op) == types(was))
            && op.successors().len() == was.successors().len()
            && op.regions().len() == was.regions().len()
            && op.regions().zip(was.regions()).all(|(now, then)| self.has_same_header(now, then));
        is_same.then_some(was)
    }

    fn has_same_header(&self, now: Region, then: Region) -> bool {
        let is_its_own = self.alignment.source_region(self.piece, now).is_some_and(|source| source.id == then.id);
        is_its_own
            && now.is_empty() == then.is_empty()
            && now.entry().zip(then.entry()).is_none_or(|(now, then)| self.has_same_arguments(now, then))
    }

    pub(super) fn has_same_arguments(&self, now: Block, then: Block) -> bool {
        let origins = now.args().map(|argument| (self.alignment.origin_of_value(argument.id), argument.ty()));
        origins.eq(then.args().map(|argument| (Some(argument.id), argument.ty())))
    }

    /// The edits that turn the text of its model into the op's.
    pub(super) fn op_edits(&self, op: Op, was: Op, edits: &mut Vec<TextEdit>) {
        let source = self.source(was);
        let spans = self.document.parse.spans(source.key());
        if !op.results().zip(was.results()).all(|(now, then)| self.is_spelled_as(now, then)) {
            let mut writer = Writer::default();
            self.names.printed.write_results(op, &mut writer);
            edits.push(TextEdit::new(Span::new(spans.whole.start, spans.name.start), writer.out));
        }
        if self.needs_its_dialect_named(op, was, spans.name) {
            edits.push(TextEdit::new(spans.name, op.name()));
        }
        self.operand_edits(op, was, source, edits);
        self.successor_edits(op, source, edits);
        for (now, then) in op.regions().zip(was.regions()) {
            if let Some((entry, old_entry)) = now.entry().zip(then.entry())
                && self.declares_arguments_of(was, old_entry)
            {
                self.argument_edits(entry, old_entry, edits);
            }
            self.region_edits(now, then, None, edits);
        }
        self.location_edits(op, was, edits);
    }

    /// Whether it was written as `return` for `func.return`, and is now in an op that may not allow that.
    fn needs_its_dialect_named(&self, op: Op, was: Op, name: Span) -> bool {
        let parent_name = |op: Op| op.parent_def().map(|parent| parent.name);
        let has_other_parent =
            parent_name(op) != parent_name(was) || op.parent().is_some_and(|parent| self.is_generic(parent));
        has_other_parent && op.def().standing == Standing::Defined && !self.document.slice(name).contains('.')
    }

    /// Whether the op's own syntax names this block's arguments, rather than a label or the text for its first region.
    fn declares_arguments_of(&self, was: Op, entry: Block) -> bool {
        let Some(region) = entry.region() else { return false };
        let declaration = |region: Region| Some(self.names.old_values.get(&region.args().get(0)?.id)?.span);
        let shares_first_regions = region.index() > 0 && declaration(region) == declaration(was.region(0));
        !shares_first_regions && !self.names.old_labels.contains_key(&entry.id)
    }

    /// In the document each operand is a placeholder, whose tag is the index of its first mention among the events.
    fn operand_edits(&self, op: Op, was: Op, source: Op, edits: &mut Vec<TextEdit>) {
        let mut new_names = FxHashMap::default();
        let mut tags = Vec::new();
        for ((now, then), placeholder) in op.operands().zip(was.operands()).zip(source.operands()) {
            if let Some(tag) = placeholder.placeholder_tag()
                && !self.is_spelled_as(now, then)
            {
                new_names.insert(placeholder.id, self.use_text(now));
                tags.push(tag as usize);
            }
        }
        let Some((&first, &last)) = tags.iter().min().zip(tags.iter().max()) else { return };
        let placed = &self.document.parse.segments[source.segment.index as usize];
        let end = self.document.span_of(source).end;
        for (index, event) in placed.data.events.iter().enumerate().skip(first) {
            let span = event.span.shifted(placed.start);
            match event.kind {
                // An affine expression may mention an operand again, even after the first mention of the last one.
                EventKind::Use { value, .. } if index <= last || span.start < end => {
                    if let Some(name) = new_names.get(&value) {
                        edits.push(TextEdit::new(self.document.use_span(span), name));
                    }
                }
                _ if index > last => break,
                _ => {}
            }
        }
    }

    fn successor_edits(&self, op: Op, source: Op, edits: &mut Vec<TextEdit>) {
        let placeholders = source.segment.ir.op(source.id).successors();
        for (successor, placeholder) in op.successors().zip(placeholders) {
            if let Some(index) = placeholder.placeholder_tag() {
                let mention = self.document.parse.event(EventKey { segment: source.segment.index, index });
                edits.push(TextEdit::new(mention.span, self.names.printed.block(successor.id)));
            }
        }
    }

    pub(super) fn argument_edits(&self, now: Block, then: Block, edits: &mut Vec<TextEdit>) {
        for (argument, was) in now.args().zip(then.args()) {
            if !self.is_spelled_as(argument, was)
                && let Some(old) = self.names.old_values.get(&was.id)
            {
                edits.push(TextEdit::new(old.span, self.use_text(argument)));
            }
            edits.extend(self.argument_location_edit(argument, was));
        }
    }

    /// An op keeps the form that it is written in, and a new one takes that of the op around it.
    fn is_generic(&self, op: Op) -> bool {
        if let Some(&is_generic) = self.piece.reprinted.get(&op.id) {
            return is_generic;
        }
        match self.original(op).map(|was| self.source(was)) {
            Some(source) if !self.document.parse.spans(source.key()).whole.is_empty() => {
                self.document.is_generic(source)
            }
            _ => op.parent().is_some_and(|parent| self.is_generic(parent)),
        }
    }

    /// The op's whole text, for a line with this indentation. If it is new, it gets the `loc(…)` of `replaced`.
    pub(super) fn op_text(&self, op: Op, indent: &str, replaced: Option<Op>) -> String {
        match self.model(op) {
            Some(was) if !self.span(was).is_empty() => self.reused_op_text(op, was, indent),
            _ => self.printed_op_text(op, indent, replaced),
        }
    }

    fn reused_op_text(&self, op: Op, was: Op, indent: &str) -> String {
        let span = self.span(was);
        let mut edits = Vec::new();
        self.op_edits(op, was, &mut edits);
        self.reused.borrow_mut().push(span);
        reindent(&self.document.applied(span, &edits), &self.document.indent_at(span.start), indent)
    }

    fn printed_op_text(&self, op: Op, indent: &str, replaced: Option<Op>) -> String {
        let region_text = |region: Region, style: &RegionStyle| Some(self.region_text(region, *style, indent));
        let mut printer = self.printer(self.is_generic(op));
        printer.indent = indent.to_owned();
        printer.default_dialect = self.default_dialect(op);
        printer.region_text = Some(&region_text);

        if op.results().next().is_some_and(|first| self.names.values.contains_key(&first.id)) {
            self.names.printed.write_results(op, &mut printer.writer);
        }
        printer.op_body(op);
        if let Some(was) = self.original(op).or(replaced) {
            printer.writer.text(&self.location_text(op, was));
        }
        printer.writer.out
    }

    /// The dialect whose name the op may leave out. One that was written with it keeps it.
    fn default_dialect(&self, op: Op) -> Option<Name> {
        let parent = op.parent().filter(|parent| !self.is_generic(*parent))?;
        let has_prefix = |source: Op| {
            let name = self.document.parse.spans(source.key()).name;
            !self.document.is_generic(source) && self.document.slice(name).contains('.')
        };
        if self.original(op).is_some_and(|was| has_prefix(self.source(was))) {
            return None;
        }
        parent.def().declared().default_dialect
    }

    pub(super) fn printer(&self, generic: bool) -> Printer<'_> {
        let options = PrintOptions { generic, locations: true, local_scope: true, versions: self.piece.versions };
        let aliases = self.aliases.get_or_init(|| self.usable_aliases());
        let mut printer = Printer::new(&self.names.printed, options);
        printer.writer.aliases = Some(Aliases::existing(aliases.iter().cloned()));
        printer
    }

    /// Those that are defined before all that can change.
    fn usable_aliases(&self) -> Vec<(String, Attr)> {
        let first_op = self.piece.before.op(self.piece.root).body().ops().next();
        let first_op = first_op.map_or(0, |op| self.span(op).start);
        let mut usable = Vec::new();
        for (alias, start) in self.document.parse.aliases(self.document.parse.section_at(first_op)) {
            if !alias.is_location && start + alias.whole.end <= first_op {
                usable.push((self.document.slice(alias.name_span.shifted(start)).into_owned(), alias.value.clone()));
            }
        }
        usable
    }

    /// With its braces, for an op on a line with this indentation.
    fn region_text(&self, region: Region, style: RegionStyle, indent: &str) -> String {
        let source = self.alignment.source_region(self.piece, region).filter(|source| !source.is_empty());
        let Some((source, span)) = source.and_then(|source| Some((source, self.region_span(source)?))) else {
            return self.new_region_text(region, style, indent);
        };
        let mut edits = Vec::new();
        self.region_edits(region, source, Some(style), &mut edits);
        self.reused.borrow_mut().push(span);
        let old_indent = source.op().map_or(String::new(), |owner| self.document.indent_at(self.span(owner).start));
        reindent(&self.document.applied(span, &edits), &old_indent, indent)
    }
}
