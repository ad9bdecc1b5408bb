//! Edits a region's text: what stayed is left alone, and each new op goes where the op that it replaces was. No comment
//! is lost.
//!
//! The items that stay cut the region into gaps. In each gap some old items are gone and some are new.

use mlir_core::def::Traits;
use mlir_core::{Block, BlockId, Op, Region};
use mlir_syntax::{Kind, RegionStyle, Span, tokens, whole_tokens};
use mlir_tools::lit;
use rustc_hash::FxHashMap;

use super::align::{Item, items};
use super::write::OpWriter;
use super::{TextEdit, parenthesis_step};

/// How far past its last argument's name a label's colon is looked for.
const LONGEST_ARGUMENT: u32 = 1 << 14;
/// How much of the rest of a line tells whether it is blank or a comment.
const LINE_GLANCE: u32 = 256;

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

/// An original item, and its text.
#[derive(Clone, Copy)]
struct Written {
    item: Item,
    span: Span,
}

/// What is gone, and what is new, between two items that stay.
#[derive(Default)]
struct Gap {
    gone: Vec<Written>,
    new: Vec<Item>,
}

impl OpWriter<'_> {
    pub(super) fn region_edits(
        &self,
        now: Region,
        then: Region,
        style: Option<RegionStyle>,
        edits: &mut Vec<TextEdit>,
    ) {
        let pair = Pair { now, then, style };
        let mut old = items(then).into_iter().filter_map(|item| self.written(item));
        let mut gap = Gap::default();
        for item in items(now).into_iter().filter(|&item| self.is_in_text(&pair, item)) {
            match self.alignment.origin(item).and_then(|origin| self.written(origin)) {
                Some(origin) if self.alignment.stays(item) => {
                    gap.gone.extend(old.by_ref().take_while(|passed| passed.item != origin.item));
                    self.fill(&pair, std::mem::take(&mut gap), Some(origin.span), edits);
                    self.update(&pair, item, origin, edits);
                }
                _ => gap.new.push(item),
            }
        }
        gap.gone.extend(old);
        self.fill(&pair, gap, None, edits);
    }

    pub(super) fn new_region_text(&self, now: Region, style: RegionStyle, indent: &str) -> String {
        let pair = Pair { now, then: now, style: Some(style) };
        let indents = Indents { label: indent.to_owned(), op: format!("{indent}  ") };
        let in_text = items(now).into_iter().filter(|&item| self.is_in_text(&pair, item));
        let lines: String = in_text.flat_map(|item| self.lines(item, &indents, None)).map(|line| line + "\n").collect();
        format!("{{\n{lines}{indent}}}")
    }

    /// `None` for what the text only implies.
    fn written(&self, original: Item) -> Option<Written> {
        let span = match original {
            Item::Op(op) => self.span(self.piece.before.op(op)),
            Item::Label(block) => self.label_span(block)?,
        };
        (!span.is_empty()).then_some(Written { item: original, span })
    }

    /// From its name to its colon.
    fn label_span(&self, original: BlockId) -> Option<Span> {
        let name = *self.names.old_labels.get(&original)?;
        let last_argument = self.piece.before.block(original).args().next_back();
        let last_name = last_argument.and_then(|argument| self.names.old_values.get(&argument.id));
        let from = last_name.map_or(name.end, |last| last.span.end);

        let rest = self.document.excerpt(Span::new(from, self.document.text().len()), LONGEST_ARGUMENT);
        let mut open_parentheses = if last_argument.is_some() { 1 } else { 0 };
        let colon = tokens(&rest).find(|token| {
            open_parentheses += parenthesis_step(token.text);
            open_parentheses == 0 && token.text == ":"
        });
        Some(Span::new(name.start, from + colon.map_or(0, |colon| colon.end())))
    }

    /// Whether the item is to be in the text, or only implied by it.
    fn is_in_text(&self, pair: &Pair, item: Item) -> bool {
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
                // A whole region may be implied, as in the short form of `linalg.map`.
                let is_in_implied_region = || {
                    let was_implied = self.alignment.origin(item).is_some_and(|origin| self.written(origin).is_none());
                    was_implied && self.region_span(pair.then).is_none()
                };
                !self.is_implied_terminator(pair, self.piece.ir.op(op)) && !is_in_implied_region()
            }
        }
    }

    /// Whether the region's text left out a terminator like this one.
    fn is_implied_terminator(&self, pair: &Pair, op: Op) -> bool {
        // Operands that have no names were left so because this terminator is implied.
        let is_bare = op.operands().all(|operand| !self.names.values.contains_key(&operand.id))
            && op.attrs().is_empty()
            && op.regions().all(|region| region.ops().next().is_none());
        let was_left_out = |last: Op| self.written(Item::Op(last.id)).is_none() && last.name() == op.name();
        op.next().is_none() && is_bare && pair.then.blocks().last().and_then(Block::last_op).is_some_and(was_left_out)
    }

    /// Brings the text of an item that stays up to date.
    fn update(&self, pair: &Pair, item: Item, origin: Written, edits: &mut Vec<TextEdit>) {
        let indent = || self.document.indent_at(origin.span.start);
        let text = match item {
            Item::Op(op) => {
                let op = self.piece.ir.op(op);
                if let Some(was) = self.model(op) {
                    return self.op_edits(op, was, edits);
                }
                self.op_text(op, &indent(), None)
            }
            Item::Label(block) => {
                let now = pair.now.segment.block(block);
                if let Item::Label(then) = origin.item
                    && self.has_same_arguments(now, pair.then.segment.block(then))
                {
                    edits.push(TextEdit::new(self.names.old_labels[&then], self.names.printed.block(block)));
                    return self.argument_edits(now, pair.then.segment.block(then), edits);
                }
                self.label_text(now)
            }
        };
        let comments = self.orphaned_comments(origin.span).into_iter().map(|comment| self.document.slice(comment));
        let lines: Vec<_> = comments.chain([text.into()]).collect();
        edits.push(TextEdit::new(origin.span, lines.join(&format!("\n{}", indent()))));
    }

    fn label_text(&self, block: Block) -> String {
        let mut printer = self.printer(false);
        printer.label(block);
        printer.writer.out
    }

    /// The comments in text that is going away, but for those that are written again with their ops.
    fn orphaned_comments(&self, span: Span) -> Vec<Span> {
        let Some(reused) = &self.known_reused else { return Vec::new() };
        let reused_within: Vec<&Span> = reused.iter().filter(|other| span.contains(**other)).collect();
        let mut comments = self.document.comments_in(span);
        comments.retain(|comment| !reused_within.iter().any(|other| other.contains(*comment)));
        comments
    }

    fn indents(&self, pair: &Pair) -> Indents {
        let owner = pair.then.op().filter(|owner| owner.block().is_some());
        let label = owner.map_or(String::new(), |owner| self.document.indent_at(self.span(owner).start));
        let op = match pair.then.ops().find_map(|op| self.written(Item::Op(op.id))) {
            Some(first) if self.document.starts_line(first.span.start) => self.document.indent_at(first.span.start),
            _ => format!("{label}  "),
        };
        Indents { label, op }
    }

    /// The lines of an item that is new here, and may be in the place of an op that it `replaced`.
    fn lines(&self, item: Item, indents: &Indents, replaced: Option<Op>) -> Vec<String> {
        match item {
            Item::Label(block) => vec![format!("{}{}", indents.label, self.label_text(self.piece.ir.block(block)))],
            Item::Op(op) => {
                let op = self.piece.ir.op(op);
                let lines = self.with_its_comments(op, self.op_text(op, &indents.op, replaced));
                lines.into_iter().map(|line| format!("{}{line}", indents.op)).collect()
            }
        }
    }

    /// An op that leaves a region which is gone, or is a copy, brings the comments above and after it.
    fn with_its_comments(&self, op: Op, mut text: String) -> Vec<String> {
        let document = self.document;
        let Some(was) = self.original(op) else { return vec![text] };
        let is_copy = was.id != op.id;
        let has_lost_its_region = was.parent_region().is_some_and(|region| !self.alignment.survives(region.id));
        let span = self.span(was);
        if span.is_empty() || !(is_copy || has_lost_its_region) {
            return vec![text];
        }

        // A `CHECK` or an expectation is about the original alone.
        let comes_along = |comment: &Span| !(is_copy && lit::is_directive(&document.slice(*comment)));
        let above: Vec<Span> = document.comments_above(span.start).into_iter().filter(comes_along).collect();
        self.reused.borrow_mut().extend(&above);
        let after = Span::new(span.end, document.line_at(span.end).end);
        if document.excerpt(after, LINE_GLANCE).trim_start().starts_with("//") && comes_along(&after) {
            self.reused.borrow_mut().push(after);
            text += &document.slice(after);
        }
        above.into_iter().map(|comment| document.slice(comment).into_owned()).chain([text]).collect()
    }

    /// `next` is the item that stays after the gap, if there is one.
    fn fill(&self, pair: &Pair, gap: Gap, next: Option<Span>, edits: &mut Vec<TextEdit>) {
        if gap.gone.is_empty() && gap.new.is_empty() {
            return;
        }
        let indents = self.indents(pair);
        if gap.gone.is_empty() {
            let lines: Vec<String> = gap.new.iter().flat_map(|&item| self.lines(item, &indents, None)).collect();
            return edits.extend(self.insertion(pair, &indents, lines.join("\n"), next));
        }
        for (&gone, new) in gap.gone.iter().zip(self.share_out(&gap)) {
            edits.push(self.replacement(gone.span, self.lines_in_place_of(gone, &new, &indents), &indents));
        }
    }

    /// For each item that is gone, the new ones that take its place. They keep their order.
    fn share_out(&self, gap: &Gap) -> Vec<Vec<Item>> {
        let indices: FxHashMap<Item, usize> = gap.gone.iter().map(|gone| gone.item).zip(0..).collect();
        let own_place = |item: Item| {
            let Item::Op(op) = item else { return None };
            let originals = self.alignment.displaced_originals(self.piece, self.piece.ir.op(op));
            originals.iter().find_map(|old| indices.get(&Item::Op(old.id)).copied())
        };
        // From the end, since what replaces nothing is there for what comes after it.
        let mut shares = vec![Vec::new(); gap.gone.len()];
        let mut place = gap.gone.len() - 1;
        for &item in gap.new.iter().rev() {
            place = place.min(own_place(item).unwrap_or(place));
            shares[place].push(item);
        }
        for share in &mut shares {
            share.reverse();
        }
        shares
    }

    /// The comments of what is gone keep their order among the ops that come out of it, and else come first.
    fn lines_in_place_of(&self, gone: Written, new: &[Item], indents: &Indents) -> Vec<String> {
        let replaced = if let Item::Op(op) = gone.item { Some(self.piece.before.op(op)) } else { None };
        let start_within_gone = |&item: &Item| {
            let old = self.written(self.alignment.origin(item)?)?.span;
            (gone.span.contains(old) && old != gone.span).then_some(old.start)
        };
        let starts: Vec<Option<u32>> = new.iter().map(start_within_gone).collect();
        let any_comes_out = starts.iter().any(Option::is_some);

        let comment_line = |comment| format!("{}{}", indents.op, self.document.slice(comment));
        let mut comments = self.orphaned_comments(gone.span).into_iter().peekable();
        let mut lines = Vec::new();
        for (&item, start) in new.iter().zip(starts) {
            let is_earlier = |comment: &Span| !any_comes_out || start.is_some_and(|start| comment.start < start);
            while let Some(comment) = comments.next_if(is_earlier) {
                lines.push(comment_line(comment));
            }
            lines.extend(self.lines(item, indents, replaced));
        }
        lines.extend(comments.map(comment_line));
        lines
    }

    fn replacement(&self, span: Span, lines: Vec<String>, indents: &Indents) -> TextEdit {
        let document = self.document;
        if lines.is_empty() {
            return TextEdit::new(document.deletion(span), "");
        }
        let mut text = lines.join("\n");
        let rest_of_line = document.excerpt(Span::new(span.end, document.line_at(span.end).end), LINE_GLANCE);
        let ends_in_comment = whole_tokens(&text).last().is_some_and(|last| last.kind == Kind::Comment);
        if ends_in_comment && !rest_of_line.trim().is_empty() {
            // The rest must not become part of the comment. It begins with a space of its own.
            text = format!("{text}\n{}", &indents.op[..indents.op.len().saturating_sub(1)]);
        }
        if document.starts_line(span.start) {
            TextEdit::new(Span::new(document.line_at(span.start).start, span.end), text)
        } else {
            TextEdit::new(span, text.trim_start())
        }
    }

    /// Puts whole lines before `next`, or else at the end of the region.
    fn insertion(&self, pair: &Pair, indents: &Indents, lines: String, next: Option<Span>) -> Option<TextEdit> {
        let document = self.document;
        let insert = |at: u32, text: String| Some(TextEdit::new(Span::empty(at), text));
        match next {
            Some(next) if document.starts_line(next.start) => {
                return insert(document.start_of_comments_above(next.start), lines + "\n");
            }
            Some(next) => return insert(next.start, format!("\n{lines}\n{}", indents.op)),
            None => {}
        }
        let end = self.region_span(pair.then)?.end;
        let has_no_braces = pair.then.op().is_some_and(|owner| owner.block().is_none());
        if has_no_braces {
            return insert(document.line_at(end).end, format!("\n{lines}"));
        }
        let brace = end - 1;
        if document.starts_line(brace) {
            insert(document.line_at(brace).start, lines + "\n")
        } else {
            insert(brace, format!("\n{lines}\n{}", indents.label))
        }
    }
}
