//! Edits a region's text: what stayed is left alone, and each new op goes where the op that it replaces was. No comment
//! is lost.

use mlir_core::def::Traits;
use mlir_core::{Block, Op, Region};
use mlir_syntax::{RegionStyle, Span, tokens};
use rustc_hash::FxHashMap;

use super::TextEdit;
use super::align::{Item, items};
use super::write::Scribe;
use mlir_tools::lit;

/// The indentation of a region's labels and of its ops.
struct Indents {
    label: String,
    op: String,
}

/// A region and the original that its text is made from.
struct Pair<'r> {
    now: Region<'r>,
    then: Region<'r>,
    /// `None` while its op keeps its own text.
    style: Option<RegionStyle>,
}

/// What is gone, and what is new, between two items that stay.
#[derive(Default)]
struct Gap {
    gone: Vec<(Item, Span)>,
    new: Vec<Item>,
}

impl Scribe<'_> {
    pub(super) fn region_edits(
        &self,
        now: Region,
        then: Region,
        style: Option<RegionStyle>,
        edits: &mut Vec<TextEdit>,
    ) {
        let (pair, mut gap) = (Pair { now, then, style }, Gap::default());
        let mut old = items(then).into_iter().filter_map(|item| Some((item, self.old_span(item)?)));
        for item in items(now).into_iter().filter(|&item| self.is_written(&pair, item)) {
            let origin = self
                .alignment
                .origin(item)
                .filter(|&origin| self.alignment.stays(item) && self.old_span(origin).is_some());
            let Some(origin) = origin else {
                gap.new.push(item);
                continue;
            };
            let Some((_, span)) =
                old.by_ref().inspect(|passed| gap.gone.push(*passed)).find(|(passed, _)| *passed == origin)
            else {
                continue;
            };
            gap.gone.pop();
            self.fill(&pair, std::mem::take(&mut gap), Some(span), edits);
            self.update(&pair, item, (origin, span), edits);
        }
        gap.gone.extend(old);
        self.fill(&pair, gap, None, edits);
    }

    pub(super) fn new_region_text(&self, now: Region, style: RegionStyle, indent: &str) -> String {
        let (pair, indents) = (
            Pair { now, then: now, style: Some(style) },
            Indents { label: indent.to_owned(), op: format!("{indent}  ") },
        );
        let written = items(now).into_iter().filter(|&item| self.is_written(&pair, item));
        let lines: String = written.flat_map(|item| self.lines(item, &indents, None)).map(|line| line + "\n").collect();
        format!("{{\n{lines}{indent}}}")
    }

    /// `None` for what the text only implies.
    fn old_span(&self, original: Item) -> Option<Span> {
        match original {
            Item::Op(op) => Some(self.span(self.piece.before.op(op))).filter(|span| !span.is_empty()),
            Item::Label(block) => {
                let (name, last) =
                    (*self.names.old_labels.get(&block)?, self.piece.before.block(block).args().next_back());
                let from = last
                    .and_then(|argument| self.names.old_values.get(&argument.id))
                    .map_or(name.end, |last| last.span.end);
                let (rest, mut depth) = (
                    self.document.excerpt(Span::new(from, self.document.text().len()), 1 << 14),
                    i32::from(last.is_some()),
                );
                let colon = tokens(&rest).find(|token| {
                    depth += i32::from(token.text == "(") - i32::from(token.text == ")");
                    depth == 0 && token.text == ":"
                });
                Some(Span::new(name.start, from + colon.map_or(0, |colon| colon.end())))
            }
        }
    }

    /// Whether the item is in the text, or only implied by it.
    fn is_written(&self, pair: &Pair, item: Item) -> bool {
        let origin = self.alignment.origin(item);
        match (item, pair.style) {
            (Item::Label(block), _) if !self.piece.ir.block(block).is_entry() => true,
            (Item::Label(_), None) => {
                pair.then.entry().is_some_and(|entry| self.names.old_labels.contains_key(&entry.id))
            }
            (Item::Label(block), Some(style)) => {
                let block = self.piece.ir.block(block);
                (style.entry_args && !block.args().is_empty()) || (style.empty_block && block.is_empty())
            }
            (Item::Op(op), Some(style)) => style.terminators || !self.piece.ir.op(op).has(Traits::TERMINATOR),
            (Item::Op(op), None) => {
                let op = self.piece.ir.op(op);
                // Operands that have no names were left so because this terminator is implied.
                let is_bare = op.operands().all(|operand| !self.names.values.contains_key(&operand.id))
                    && op.attrs().is_empty()
                    && op.regions().all(|region| region.ops().next().is_none());
                let is_implied = |last: Op| self.old_span(Item::Op(last.id)).is_none() && last.name() == op.name();
                let was_implied = op.next().is_none()
                    && is_bare
                    && pair.then.blocks().last().and_then(Block::last_op).is_some_and(is_implied);
                !was_implied
                    && (origin.is_none_or(|origin| self.old_span(origin).is_some())
                        || self.region_span(pair.then).is_some())
            }
        }
    }

    /// Brings the text of an item that stays up to date.
    fn update(&self, pair: &Pair, item: Item, (origin, span): (Item, Span), edits: &mut Vec<TextEdit>) {
        let text = match (item, origin) {
            (Item::Op(op), _) => {
                let op = self.piece.ir.op(op);
                if let Some(was) = self.model(op) {
                    return self.op_edits(op, was, edits);
                }
                self.op_text(op, &self.document.indent_at(span.start), None)
            }
            (Item::Label(now), Item::Label(then))
                if self.has_same_arguments(pair.now.segment.block(now), pair.then.segment.block(then)) =>
            {
                edits.push(TextEdit::new(self.names.old_labels[&then], self.names.printed.block(now)));
                return self.argument_edits(pair.now.segment.block(now), pair.then.segment.block(then), edits);
            }
            (Item::Label(now), _) => self.label_text(pair.now.segment.block(now)),
        };
        let separator = format!("\n{}", self.document.indent_at(span.start));
        let comments = self.orphaned_comments(span).into_iter().map(|comment| self.document.slice(comment));
        edits.push(TextEdit::new(span, comments.chain([text.into()]).collect::<Vec<_>>().join(&separator)));
    }

    fn label_text(&self, block: Block) -> String {
        let mut printer = self.printer(false);
        printer.label(block);
        printer.writer.out
    }

    /// The comments in text that is going away, but for those that are written again with their ops.
    fn orphaned_comments(&self, span: Span) -> Vec<Span> {
        let Some(reused) = &self.known_reused else { return Vec::new() };
        let inner: Vec<&Span> = reused.iter().filter(|other| span.contains(**other)).collect();
        let orphans = self
            .document
            .comments_in(span)
            .into_iter()
            .filter(|comment| !inner.iter().any(|other| other.contains(*comment)));
        orphans.collect()
    }

    fn indents(&self, pair: &Pair) -> Indents {
        let first = pair
            .then
            .ops()
            .find_map(|op| self.old_span(Item::Op(op.id)))
            .filter(|span| self.document.starts_line(span.start));
        let owner = pair.then.op().filter(|owner| owner.block().is_some());
        let label = owner.map_or(String::new(), |owner| self.document.indent_at(self.span(owner).start));
        Indents { op: first.map_or_else(|| format!("{label}  "), |span| self.document.indent_at(span.start)), label }
    }

    /// The lines of an item that is new here. An op that leaves a region which is gone, or is a copy, brings its comments.
    fn lines(&self, item: Item, indents: &Indents, located: Option<Op>) -> Vec<String> {
        let op = match item {
            Item::Label(block) => {
                return vec![format!("{}{}", indents.label, self.label_text(self.piece.ir.block(block)))];
            }
            Item::Op(op) => self.piece.ir.op(op),
        };
        let (document, text) = (self.document, self.op_text(op, &indents.op, located));
        let was = self.alignment.origin_of_op(op.id).map(|was| self.piece.before.op(was));
        let is_copy = was.is_some_and(|was| was.id != op.id);
        let leaves =
            |was: &Op| is_copy || was.parent_region().is_some_and(|region| !self.alignment.survives(region.id));
        let Some(span) = was.filter(leaves).and_then(|was| self.old_span(Item::Op(was.id))) else {
            return vec![format!("{}{text}", indents.op)];
        };
        let rest = Span::new(span.end, document.line_at(span.end).end);
        let comes_along = |comment: &Span| !(is_copy && lit::is_directive(&document.slice(*comment)));
        let after =
            Some(rest).filter(|rest| document.excerpt(*rest, 256).trim_start().starts_with("//") && comes_along(rest));
        let above: Vec<Span> = document.comments_above(span.start).into_iter().filter(comes_along).collect();
        self.reused.borrow_mut().extend(above.iter().chain(&after));
        let own = text + &after.map(|comment| document.slice(comment)).unwrap_or_default();
        above
            .into_iter()
            .map(|comment| document.slice(comment).into_owned())
            .chain([own])
            .map(|line| format!("{}{line}", indents.op))
            .collect()
    }

    /// `next` is the item that stays after the gap, if there is one.
    fn fill(&self, pair: &Pair, gap: Gap, next: Option<Span>, edits: &mut Vec<TextEdit>) {
        if gap.gone.is_empty() && gap.new.is_empty() {
            return;
        }
        let indents = self.indents(pair);
        if gap.gone.is_empty() {
            let lines: Vec<String> = gap.new.iter().flat_map(|&item| self.lines(item, &indents, None)).collect();
            return edits.extend(self.insertion(pair, &indents, lines, next));
        }
        let mut places = self.places(&gap).into_iter().zip(&gap.new).peekable();
        for (index, &(gone, span)) in gap.gone.iter().enumerate() {
            let here = std::iter::from_fn(|| places.next_if(|(place, _)| *place == index)).map(|(_, &item)| item);
            edits.push(self.replacement(span, self.lines_in_place_of((gone, span), here, &indents), &indents));
        }
    }

    /// The comments of what is gone keep their order among the ops that come out of it, and else come first.
    fn lines_in_place_of(
        &self,
        (gone, span): (Item, Span),
        new: impl Iterator<Item = Item>,
        indents: &Indents,
    ) -> Vec<String> {
        let located = if let Item::Op(op) = gone { Some(self.piece.before.op(op)) } else { None };
        let start_within = |item| {
            let old = self.old_span(self.alignment.origin(item)?)?;
            (span.contains(old) && old != span).then_some(old.start)
        };
        let new: Vec<_> = new.map(|item| (item, start_within(item))).collect();
        let comes_out = new.iter().any(|(_, start)| start.is_some());
        let (mut comments, mut lines) = (self.orphaned_comments(span).into_iter().peekable(), Vec::new());
        let line = |comment| format!("{}{}", indents.op, self.document.slice(comment));
        for (item, start) in new {
            let is_earlier = |comment: &Span| !comes_out || start.is_some_and(|start| comment.start < start);
            lines.extend(std::iter::from_fn(|| comments.next_if(is_earlier)).map(line));
            lines.extend(self.lines(item, indents, located));
        }
        lines.extend(comments.map(line));
        lines
    }

    /// For each new item, the index of the gone one whose place it takes. They never decrease.
    fn places(&self, gap: &Gap) -> Vec<usize> {
        let indices: FxHashMap<Item, usize> = gap.gone.iter().map(|(item, _)| *item).zip(0..).collect();
        let own_place = |item: &Item| match item {
            Item::Op(op) => self
                .alignment
                .forebears(self.piece, self.piece.ir.op(*op))
                .iter()
                .find_map(|old| indices.get(&Item::Op(old.id)).copied()),
            Item::Label(_) => None,
        };
        // What replaces nothing is there for what comes after it.
        let mut places: Vec<usize> = gap
            .new
            .iter()
            .rev()
            .scan(gap.gone.len() - 1, |later, item| {
                *later = own_place(item).map_or(*later, |own| own.min(*later));
                Some(*later)
            })
            .collect();
        places.reverse();
        places
    }

    fn replacement(&self, span: Span, lines: Vec<String>, indents: &Indents) -> TextEdit {
        let (document, mut text) = (self.document, lines.join("\n"));
        if lines.is_empty() {
            return TextEdit::new(document.deletion(span), "");
        }
        let rest = document.excerpt(Span::new(span.end, document.line_at(span.end).end), 256);
        let ends_in_comment =
            mlir_syntax::whole_tokens(&text).last().is_some_and(|last| last.kind == mlir_syntax::Kind::Comment);
        if ends_in_comment && !rest.trim().is_empty() {
            text = format!("{text}\n{}", &indents.op[..indents.op.len().saturating_sub(1)]);
        }
        if document.starts_line(span.start) {
            TextEdit::new(Span::new(document.line_at(span.start).start, span.end), text)
        } else {
            TextEdit::new(span, text.trim_start())
        }
    }

    fn insertion(&self, pair: &Pair, indents: &Indents, lines: Vec<String>, next: Option<Span>) -> Option<TextEdit> {
        let (document, text) = (self.document, lines.join("\n"));
        let is_top = pair.then.op().is_some_and(|owner| owner.block().is_none());
        let at = match next {
            Some(next) => next.start,
            None if is_top => {
                return Some(TextEdit::new(
                    Span::empty(document.line_at(self.region_span(pair.then)?.end).end),
                    format!("\n{text}"),
                ));
            }
            None => self.region_span(pair.then)?.end - 1,
        };
        Some(match (document.starts_line(at), next) {
            (true, Some(_)) => TextEdit::new(Span::empty(document.start_of_comments_above(at)), text + "\n"),
            (true, None) => TextEdit::new(Span::empty(document.line_at(at).start), text + "\n"),
            (false, _) => TextEdit::new(
                Span::empty(at),
                format!("\n{text}\n{}", if next.is_some() { &indents.op } else { &indents.label }),
            ),
        })
    }
}
