//! Writes one op of a changed workpiece: as its original's text with names replaced if that still says the same, and
//! otherwise through the printer.

use std::cell::{OnceCell, RefCell};

use mlir_core::def::Standing;
use mlir_core::render::{Aliases, Writer};
use mlir_core::{Attr, Block, Name, Op, Region, Value};
use mlir_syntax::{EventKey, EventKind, PrintOptions, Printer, RegionStyle, Span, View};
use rustc_hash::FxHashMap;

use super::align::Alignment;
use super::naming::Names;
use super::{TextEdit, Workpiece, reindent};
use crate::Document;

pub(super) struct Scribe<'a> {
    pub(super) piece: &'a Workpiece<'a>,
    pub(super) document: &'a Document<'a>,
    view: &'a View<'a>,
    pub(super) alignment: &'a Alignment,
    pub(super) names: &'a Names,
    aliases: OnceCell<Vec<(String, Attr)>>,
    /// The old text that is written again elsewhere, and so keeps its comments.
    pub(super) reused: RefCell<Vec<Span>>,
    /// That, in full and in order, once a first run has found it.
    pub(super) known_reused: Option<Vec<Span>>,
}

impl<'a> Scribe<'a> {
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

    pub(super) fn edits(mut self) -> Vec<TextEdit> {
        let run = |scribe: &Self| {
            let (piece, mut edits) = (scribe.piece, Vec::new());
            scribe.region_edits(
                piece.ir.op(piece.root).region(0),
                piece.before.op(piece.root).region(0),
                None,
                &mut edits,
            );
            edits
        };
        let edits = run(&self);
        if edits.iter().all(|edit| self.document.comments_in(edit.span).is_empty()) {
            return edits;
        }
        self.known_reused = Some(self.reused.take());
        run(&self)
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
        let old = self.names.old_values.get(&original.id).map(|old| (&old.name, old.member.map(|(index, _)| index)));
        self.names.values.get(&value.id).map(|(name, member)| (name, *member)) == old
    }

    /// The original whose text still says what this op is, but for names and what is in its regions.
    pub(super) fn model(&self, op: Op) -> Option<Op<'a>> {
        let was = self
            .piece
            .before
            .op(self.alignment.origin_of_op(op.id).filter(|_| !self.piece.reprinted.contains_key(&op.id))?);
        let same_region = |(now, then): (Region, Region)| {
            let is_its_own = self.alignment.source_region(self.piece, now).is_some_and(|source| source.id == then.id);
            is_its_own
                && now.is_empty() == then.is_empty()
                && now.entry().zip(then.entry()).is_none_or(|(now, then)| self.has_same_arguments(now, then))
        };
        let is_unread = op.def().standing != Standing::Defined && op.def().standing != Standing::Unregistered;
        let is_same = std::sync::Arc::ptr_eq(op.def(), was.def())
            && op.attrs() == was.attrs()
            && op.operands().len() == was.operands().len()
            && (is_unread
                || op
                    .operands()
                    .chain(op.results())
                    .map(Value::ty)
                    .eq(was.operands().chain(was.results()).map(Value::ty)))
            && (op.successors().len(), op.regions().len()) == (was.successors().len(), was.regions().len())
            && op.regions().zip(was.regions()).all(same_region);
        is_same.then_some(was)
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
        if op.parent_def().map(|parent| parent.name) != was.parent_def().map(|parent| parent.name)
            || op.parent().is_some_and(|parent| self.is_generic(parent))
        {
            let is_short = op.def().standing == Standing::Defined && !self.document.slice(spans.name).contains('.');
            edits.extend(is_short.then(|| TextEdit::new(spans.name, op.name())));
        }
        self.operand_edits(op, was, source, edits);
        let mention = |index| self.document.parse.event(EventKey { segment: source.segment.index, index }).span;
        for (now, then) in op.successors().zip(source.segment.ir.op(source.id).successors()) {
            edits.extend(
                then.placeholder_tag().map(|index| TextEdit::new(mention(index), self.names.printed.block(now.id))),
            );
        }
        let declaration = |region: Region| Some(self.names.old_values.get(&region.args().get(0)?.id)?.span);
        for (now, then) in op.regions().zip(was.regions()) {
            let is_declared_already = then.index() > 0 && declaration(then) == declaration(was.region(0));
            if let Some((entry, old)) = now
                .entry()
                .zip(then.entry())
                .filter(|(_, old)| !is_declared_already && !self.names.old_labels.contains_key(&old.id))
            {
                self.argument_edits(entry, old, edits);
            }
            self.region_edits(now, then, None, edits);
        }
    }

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
        let (Some(&first), Some(&last)) = (tags.iter().min(), tags.iter().max()) else { return };
        let placed = &self.document.parse.segments[source.segment.index as usize];
        let end = self.document.span_of(source).end;
        for (index, event) in placed.data.events.iter().enumerate().skip(first) {
            let span = event.span.shifted(placed.start);
            match event.kind {
                // An affine expression may mention an operand again, even after the first mention of the last one.
                EventKind::Use { value, .. } if index <= last || span.start < end => {
                    let edit = |name: &String| TextEdit::new(self.document.use_span(span), name);
                    edits.extend(new_names.get(&value).map(edit));
                }
                _ if index > last => break,
                _ => {}
            }
        }
    }

    pub(super) fn argument_edits(&self, now: Block, then: Block, edits: &mut Vec<TextEdit>) {
        let renamed = now.args().zip(then.args()).filter(|&(now, then)| !self.is_spelled_as(now, then));
        edits.extend(renamed.filter_map(|(now, then)| {
            Some(TextEdit::new(self.names.old_values.get(&then.id)?.span, self.use_text(now)))
        }));
    }

    /// A new op takes the form of the op around it.
    fn is_generic(&self, op: Op) -> bool {
        let written = self
            .alignment
            .origin_of_op(op.id)
            .map(|was| self.source(self.piece.before.op(was)))
            .filter(|source| !self.document.parse.spans(source.key()).whole.is_empty());
        let inherited = || op.parent().is_some_and(|parent| self.is_generic(parent));
        self.piece
            .reprinted
            .get(&op.id)
            .copied()
            .or(written.map(|source| self.document.is_generic(source)))
            .unwrap_or_else(inherited)
    }

    /// The op's whole text, for a line with this indentation. `located` is the original whose `loc(…)` it gets.
    pub(super) fn op_text(&self, op: Op, indent: &str, located: Option<Op>) -> String {
        if let Some(was) = self.model(op).filter(|was| !self.span(*was).is_empty()) {
            let (span, mut edits) = (self.span(was), Vec::new());
            self.op_edits(op, was, &mut edits);
            self.reused.borrow_mut().push(span);
            return reindent(&self.document.applied(span, &edits), &self.document.indent_at(span.start), indent);
        }
        let region_text = |region: Region, style: &RegionStyle| Some(self.region_text(region, *style, indent));
        let mut printer = self.printer(self.is_generic(op));
        (printer.indent, printer.default_dialect) = (indent.to_owned(), self.default_dialect(op));
        printer.region_text = Some(&region_text);
        if op.results().next().is_some_and(|first| self.names.values.contains_key(&first.id)) {
            self.names.printed.write_results(op, &mut printer.writer);
        }
        let located = self.alignment.origin_of_op(op.id).map(|was| self.piece.before.op(was)).or(located);
        let spans = located.map(|was| self.document.parse.spans(self.source(was).key()));
        let location =
            spans.map(|spans| self.document.slice(Span::new(spans.body_end.min(spans.whole.end), spans.whole.end)));
        printer.op_body(op).text(&location.unwrap_or_default());
        printer.writer.out
    }

    fn default_dialect(&self, op: Op) -> Option<Name> {
        let parent = op.parent().filter(|parent| !self.is_generic(*parent))?;
        // Its text may have the prefix already.
        let was = self
            .alignment
            .origin_of_op(op.id)
            .map(|was| self.source(self.piece.before.op(was)))
            .filter(|was| !self.document.is_generic(*was));
        let is_prefixed =
            was.is_some_and(|was| self.document.slice(self.document.parse.spans(was.key()).name).contains('.'));
        parent.def().declared().default_dialect.filter(|_| !is_prefixed)
    }

    pub(super) fn printer(&self, generic: bool) -> Printer<'_> {
        let mut printer =
            Printer::new(&self.names.printed, PrintOptions { generic, locations: true, local_scope: true });
        printer.writer.aliases =
            Some(Aliases::existing(self.aliases.get_or_init(|| self.usable_aliases()).iter().cloned()));
        printer
    }

    /// Those that are defined before all that can change.
    fn usable_aliases(&self) -> Vec<(String, Attr)> {
        let first_op =
            self.piece.before.op(self.piece.root).region(0).ops().map(|op| self.span(op).start).next().unwrap_or(0);
        let aliases = self
            .document
            .parse
            .aliases(self.document.parse.section_at(first_op))
            .filter(|(alias, start)| !alias.is_location && start + alias.whole.end <= first_op);
        aliases
            .map(|(alias, start)| {
                (self.document.slice(alias.name_span.shifted(start)).into_owned(), alias.value.clone())
            })
            .collect()
    }

    /// With its braces, for an op on a line with this indentation.
    fn region_text(&self, region: Region, style: RegionStyle, indent: &str) -> String {
        let source = self
            .alignment
            .source_region(self.piece, region)
            .and_then(|source| Some((source, self.region_span(source)?)));
        let Some((source, span)) = source.filter(|(source, _)| !source.is_empty()) else {
            return self.new_region_text(region, style, indent);
        };
        let mut edits = Vec::new();
        self.region_edits(region, source, Some(style), &mut edits);
        self.reused.borrow_mut().push(span);
        let old_indent = source.op().map_or(String::new(), |owner| self.document.indent_at(self.span(owner).start));
        reindent(&self.document.applied(span, &edits), &old_indent, indent)
    }
}
