//! The definition of a name, and its other mentions in the file.

use mlir_core::verify::Symbols;
use mlir_core::{Key, OpId};
use mlir_syntax::{EventKey, EventKind, MarkKind, NameId, Span, View};
use mlir_workspace::Place;

use crate::Document;
use crate::locate::{Entity, doubtful_definition};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Occurrence {
    pub span: Span,
    pub is_definition: bool,
}

impl Occurrence {
    fn of_use(span: Span) -> Self {
        Self { span, is_definition: false }
    }

    fn of_definition(span: Span) -> Self {
        Self { span, is_definition: true }
    }
}

pub(crate) struct SymbolUse {
    pub(crate) span: Span,
    /// The op that it stands in. `None` in the definition of an alias.
    pub(crate) owner: Option<Key<OpId>>,
}

impl Document<'_> {
    pub fn definition(&self, offset: u32) -> Option<Place> {
        let view = self.parse.view();
        let (entity, _) = self.entity_at(&view, offset)?;
        match entity {
            Entity::Value { definition, .. } | Entity::Block(definition) => {
                Some(self.place(self.parse.event(definition).span))
            }
            Entity::Alias { section, name } => self.parse.alias(section, name).map(|(_, span)| self.place(span)),
            Entity::Symbol(op) => Some(self.place(self.parse.symbol_name_span(op))),
            Entity::Op(op) => Place::of_definition(&self.documented(view.op(op).def().declared()).docs),
            Entity::Param(def) => Place::of_definition(&self.param_docs(&def)),
        }
    }

    /// All mentions in this file of the name under the cursor, in order.
    pub fn occurrences(&self, offset: u32) -> Vec<Occurrence> {
        let view = self.parse.view();
        self.entity_at(&view, offset).map_or(Vec::new(), |(entity, _)| self.occurrences_of(&view, &entity))
    }

    pub(crate) fn occurrences_of(&self, view: &View, entity: &Entity) -> Vec<Occurrence> {
        let mut all = match *entity {
            Entity::Value { definition, .. } | Entity::Block(definition) => self.linked_occurrences(definition),
            Entity::Alias { section, name } => self.alias_occurrences(section, name),
            Entity::Symbol(op) => {
                let uses = self.symbol_uses(view, op).into_iter().map(|mention| Occurrence::of_use(mention.span));
                uses.chain([Occurrence::of_definition(self.parse.symbol_name_span(op))]).collect()
            }
            Entity::Op(op) => self.uses_of(view.op(op).name()).into_iter().map(Occurrence::of_use).collect(),
            Entity::Param(ref def) => self.uses_of(def.name).into_iter().map(Occurrence::of_use).collect(),
        };
        all.sort_unstable();
        all.dedup();
        all
    }

    /// Of a value or a block.
    fn linked_occurrences(&self, definition: EventKey) -> Vec<Occurrence> {
        // By span and not by event: one name in an op's syntax may declare an argument of several regions.
        let declaration_of = |key| self.parse.event(self.parse.definition(key)).span;
        let declaration = declaration_of(definition);
        let name = self.parse.event(definition).name;

        let mut found = Vec::new();
        for (key, event) in self.events_in(self.section_of_segment(definition.segment).span) {
            let has_name = !matches!(event.kind, EventKind::Enter { .. } | EventKind::Exit | EventKind::Child(_));
            if has_name && event.name == name && declaration_of(key) == declaration {
                found.push(Occurrence { span: event.span, is_definition: event.span == declaration });
            }
        }
        found
    }

    fn alias_occurrences(&self, section: u32, name: NameId) -> Vec<Occurrence> {
        let marks = self.marks_in(self.parse.sections[section as usize].span);
        let uses = marks.filter(|(_, kind, _)| matches!(kind, MarkKind::Alias(used) if *used == name));
        let definition = self.parse.alias(section, name).map(|(_, span)| Occurrence::of_definition(span));
        uses.map(|(span, ..)| Occurrence::of_use(span)).chain(definition).collect()
    }

    /// Each reference to the op's symbol.
    pub(crate) fn symbol_uses(&self, view: &View, op: Key<OpId>) -> Vec<SymbolUse> {
        let target = view.op(op);
        let mut symbols = Symbols::default();
        let as_use = |(span, kind, segment): (Span, &MarkKind, u32)| {
            let reference = match kind {
                MarkKind::Symbol(reference) if reference.as_symbol_path()?.last() == target.symbol_name() => {
                    reference.clone()
                }
                MarkKind::SymbolName(name) if Some(name) == target.symbol_name() => {
                    let other = self.owner(span, segment).filter(|&owner| owner != op)?;
                    doubtful_definition(view.op(other))?
                }
                _ => return None,
            };
            // In an alias, it is taken as seen from the symbol's own table.
            let owner = self.owner(span, segment);
            let named = self.resolve(&mut symbols, view.op(owner.unwrap_or(op)), &reference)?;
            (named == target).then_some(SymbolUse { span, owner })
        };
        self.marks_in(self.section_of_segment(op.segment).span).filter_map(as_use).collect()
    }

    /// Where the op, type or attribute of this full name is used.
    pub(crate) fn uses_of(&self, name: &str) -> Vec<Span> {
        let view = self.parse.view();
        let whole = self.text().span();
        let ops = self.ops_in(whole).filter(|&(op, _)| view.op(op).name() == name);
        let params =
            self.marks_in(whole).filter(|(_, kind, _)| matches!(kind, MarkKind::Param(def) if def.name == name));
        ops.map(|(op, _)| self.parse.spans(op).name).chain(params.map(|(span, ..)| span)).collect()
    }
}
