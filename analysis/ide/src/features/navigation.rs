//! Definitions, references, highlights and selection ranges.

use mlir_core::verify::Symbols;
use mlir_core::{Key, OpId};
use mlir_syntax::{EventKind, MarkKind, Span, View};

use crate::Document;
use crate::locate::{Entity, doubtful_definition};
use mlir_workspace::Place;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Occurrence {
    pub span: Span,
    pub is_definition: bool,
}

impl Document<'_> {
    pub fn definition(&self, offset: u32) -> Option<Place> {
        let view = self.parse.view();
        Some(self.place(match self.entity_at(&view, offset)?.0 {
            Entity::Value(key, _) | Entity::Block(key) => self.parse.event(key).span,
            Entity::Alias(section, name) => self.parse.alias(section, name)?.1,
            Entity::Symbol(op) => self.parse.symbol_name_span(op),
            Entity::Op(op) => return Place::of_definition(&self.documented(view.op(op).def().declared()).docs),
            Entity::Param(def) => return Place::of_definition(&self.param_docs(&def)),
        }))
    }

    /// All mentions in this file of the name under the cursor, in order.
    pub fn occurrences(&self, offset: u32) -> Vec<Occurrence> {
        let view = self.parse.view();
        self.entity_at(&view, offset).map_or(Vec::new(), |(entity, _)| self.occurrences_of(&view, &entity))
    }

    pub(crate) fn occurrences_of(&self, view: &View, entity: &Entity) -> Vec<Occurrence> {
        let section_of =
            |segment: u32| self.parse.sections[self.parse.segments[segment as usize].section as usize].span;
        let mention = |span| Occurrence { span, is_definition: false };
        let mut all: Vec<Occurrence> = match *entity {
            Entity::Value(key, _) | Entity::Block(key) => {
                let name = self.parse.event(key).name;
                let named = self.events_in(section_of(key.segment)).filter(|(_, event)| {
                    event.name == name
                        && !matches!(event.kind, EventKind::Enter { .. } | EventKind::Exit | EventKind::Child(_))
                });
                // One name in an op's syntax may declare an argument of several regions.
                let declaration = |key| self.parse.event(self.parse.definition(key)).span;
                let own = declaration(key);
                let linked = named.filter(|(other, _)| declaration(*other) == own);
                linked.map(|(_, event)| Occurrence { span: event.span, is_definition: event.span == own }).collect()
            }
            Entity::Alias(section, name) => {
                let marks = self.marks_in(self.parse.sections[section as usize].span);
                let uses = marks
                    .filter(|(_, kind, _)| matches!(kind, MarkKind::Alias(own) if *own == name))
                    .map(|(span, ..)| mention(span));
                uses.chain(self.parse.alias(section, name).map(|(_, span)| Occurrence { span, is_definition: true }))
                    .collect()
            }
            Entity::Symbol(op) => {
                let uses = self.symbol_uses(view, op).into_iter().map(|(span, _)| mention(span));
                uses.chain([Occurrence { span: self.parse.symbol_name_span(op), is_definition: true }]).collect()
            }
            Entity::Op(op) => self.uses_of(view.op(op).name()).into_iter().map(mention).collect(),
            Entity::Param(ref def) => self.uses_of(def.name).into_iter().map(mention).collect(),
        };
        all.sort_unstable();
        all.dedup();
        all
    }

    /// Each reference to the op's symbol, with the op that it stands in, if any.
    pub(crate) fn symbol_uses(&self, view: &View, op: Key<OpId>) -> Vec<(Span, Option<Key<OpId>>)> {
        let (target, mut symbols) = (view.op(op), Symbols::default());
        let section = &self.parse.sections[self.parse.segments[op.segment as usize].section as usize];
        let resolve = |(span, kind, segment): (Span, &MarkKind, u32)| {
            let reference = match kind {
                MarkKind::Symbol(reference) if reference.as_symbol_path()?.last() == target.symbol_name() => {
                    reference.clone()
                }
                MarkKind::SymbolName(name) if Some(name) == target.symbol_name() => {
                    doubtful_definition(view.op(self.owner(span, segment).filter(|&owner| owner != op)?))?
                }
                _ => return None,
            };
            // In an alias, it is taken as seen from the symbol's own table.
            let owner = self.owner(span, segment);
            (self.resolve(&mut symbols, view.op(owner.unwrap_or(op)), &reference)? == target).then_some((span, owner))
        };
        self.marks_in(section.span).filter_map(resolve).collect()
    }

    /// Where the op, type or attribute of this full name is used.
    pub(crate) fn uses_of(&self, name: &str) -> Vec<Span> {
        let (view, whole) = (self.parse.view(), self.text().span());
        let ops =
            self.ops_in(whole).filter(|(op, _)| view.op(*op).name() == name).map(|(op, _)| self.parse.spans(op).name);
        let params =
            self.marks_in(whole).filter(|(_, kind, _)| matches!(kind, MarkKind::Param(def) if def.name == name));
        ops.chain(params.map(|(span, ..)| span)).collect()
    }

    /// Ever larger spans around the offset.
    pub fn selection_ranges(&self, offset: u32) -> Vec<Span> {
        let (view, section) = (self.parse.view(), self.parse.sections[self.parse.section_at(offset) as usize].span);
        let mut spans = self.bracket_ranges(offset);
        for op in self
            .op_at(offset)
            .map(|op| view.op(op))
            .into_iter()
            .flat_map(|op| std::iter::once(op).chain(op.ancestors()))
        {
            spans.extend(op.regions().filter_map(|region| self.region_span(region)).chain([self.span_of(op)]));
        }
        spans.extend([section, self.text().span()]);
        spans.retain(|span| span.touches(offset));
        spans.sort_by_key(|span| span.len());
        spans.dedup_by(|outer, inner| outer == inner || !outer.contains(*inner));
        spans
    }

    /// The token at the offset, and the pairs of brackets around it on its line, each with the word before it.
    pub(crate) fn bracket_ranges(&self, offset: u32) -> Vec<Span> {
        let line = self.line_at(offset);
        let (text, mut open, mut spans) = (self.excerpt(line, 1 << 16), Vec::new(), Vec::new());
        let mut previous: Option<mlir_syntax::Token> = None;
        for token in mlir_syntax::tokens(&text) {
            let joined =
                previous.filter(|word| word.end() == token.start && word.kind != mlir_syntax::Kind::Punctuation);
            match token.text {
                "(" | "[" | "{" | "<" => {
                    open.push(joined.map_or(token.start, |word| word.start + element_start(word.text)))
                }
                ")" | "]" | "}" | ">" => spans.extend(open.pop().map(|start| Span::new(start, token.end()))),
                _ => spans.push(token.span()),
            }
            previous = Some(token);
        }
        spans.into_iter().map(|span| span.shifted(line.start)).filter(|span| span.touches(offset)).collect()
    }
}

/// Where the type begins in a word such as `x4xvector`, which the lexer makes of the end of a shape.
pub(super) fn element_start(word: &str) -> u32 {
    (word.len() - word.trim_start_matches(|c: char| c == 'x' || c.is_ascii_digit()).len()) as u32
}
