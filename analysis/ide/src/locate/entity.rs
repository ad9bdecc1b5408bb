//! What a name in the text stands for.

use std::sync::Arc;

use mlir_core::def::{ParamDef, Standing, Traits};
use mlir_core::verify::{Lookup, Symbols};
use mlir_core::{Attr, Key, Op, OpId};
use mlir_syntax::{EventKey, EventKind, MarkKind, NameId, Span, View};

use super::op_and_ancestors;
use crate::Document;

/// Something that has a name in the text.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Entity {
    Value {
        definition: EventKey,
        /// The result that the mention picks from a group. `None` at the definition, which names them all.
        number: Option<u32>,
    },
    /// By its label.
    Block(EventKey),
    Alias {
        section: u32,
        name: NameId,
    },
    /// By the op that defines it.
    Symbol(Key<OpId>),
    Op(Key<OpId>),
    /// A dialect's type or attribute.
    Param(Arc<ParamDef>),
}

/// For an opaque op that seems to define a symbol, that name as a reference, which it may just as well be.
pub(crate) fn doubtful_definition(op: Op) -> Option<Attr> {
    if op.def().standing != Standing::Opaque || op.def().declared().has(Traits::SYMBOL) {
        return None;
    }
    Some(Attr::symbol_ref(op.symbol_name()?.clone()))
}

fn found(lookup: Lookup<'_>) -> Option<Op<'_>> {
    match lookup {
        Lookup::Found(op) => Some(op),
        _ => None,
    }
}

impl Document<'_> {
    /// The op that a symbol reference in `owner` names.
    pub(crate) fn resolve<'v>(&self, symbols: &mut Symbols<'v>, owner: Op<'v>, reference: &Attr) -> Option<Op<'v>> {
        let mut named = found(symbols.lookup(owner, reference)).or_else(|| {
            // Some dialects look further out than the nearest table, or into the op itself.
            let mut tables = op_and_ancestors(owner).filter(|op| op.regions().len() > 0);
            tables.find_map(|table| found(symbols.lookup_in(table, reference)))
        })?;

        // An opaque op with no body, such as `toy.call @f` in a `toy.func`, likely names a symbol further out.
        while named.regions().len() == 0
            && doubtful_definition(named).is_some()
            && let Some(around) = named.parent()
            && !around.has(Traits::SYMBOL_TABLE)
            && let Some(further) = found(symbols.lookup(around, reference))
        {
            named = further;
        }
        Some(named)
    }

    /// Each symbol that the text names, with the reference.
    pub(crate) fn symbols_named_in(&self, view: &View, span: Span) -> Vec<(Key<OpId>, Span)> {
        self.symbols_named_with(&mut Symbols::default(), view, span)
    }

    /// Likewise, for a caller that asks often and keeps the tables.
    pub(crate) fn symbols_named_with<'v>(
        &self,
        symbols: &mut Symbols<'v>,
        view: &'v View,
        span: Span,
    ) -> Vec<(Key<OpId>, Span)> {
        let mut named = Vec::new();
        for (mention, kind, segment) in self.marks_in(span) {
            if let MarkKind::Symbol(reference) = kind
                && let Some(owner) = self.owner(mention, segment)
                && let Some(symbol) = self.resolve(symbols, view.op(owner), reference)
            {
                named.push((symbol.key(), mention));
            }
        }
        named
    }

    /// The name under the cursor.
    pub(crate) fn entity_at(&self, view: &View, offset: u32) -> Option<(Entity, Span)> {
        let cursor = Span::empty(offset);
        let section = self.parse.section_at(offset);
        let of_mark = |(span, kind, segment)| Some((self.entity_of_mark(view, section, span, kind, segment)?, span));
        self.events_in(cursor)
            .find_map(|(key, event)| Some((self.entity_of_event(key, event.kind)?, event.span)))
            .or_else(|| self.marks_in(cursor).find_map(of_mark))
            .or_else(|| self.alias_defined_at(section, offset))
            .or_else(|| self.op_name_at(offset))
    }

    fn entity_of_event(&self, key: EventKey, kind: EventKind) -> Option<Entity> {
        match kind {
            // The name is not defined.
            EventKind::Use { soft: false, .. } | EventKind::Branch(_) if self.parse.target(key).is_none() => None,
            EventKind::Use { number, .. } => {
                Some(Entity::Value { definition: self.parse.definition(key), number: Some(number.into()) })
            }
            EventKind::Define { .. } => Some(Entity::Value { definition: key, number: None }),
            EventKind::Label(_) | EventKind::Branch(_) => Some(Entity::Block(self.parse.definition(key))),
            _ => None,
        }
    }

    fn entity_of_mark(&self, view: &View, section: u32, span: Span, kind: &MarkKind, segment: u32) -> Option<Entity> {
        let owner = || self.owner(span, segment).map(|owner| view.op(owner));
        Some(match kind {
            MarkKind::Alias(name) => Entity::Alias { section, name: *name },
            MarkKind::Param(def) => Entity::Param(def.clone()),
            MarkKind::SymbolName(_) => {
                let op = owner()?;
                let named = doubtful_definition(op).and_then(|name| self.resolve(&mut Symbols::default(), op, &name));
                Entity::Symbol(named.unwrap_or(op).key())
            }
            MarkKind::Symbol(reference) => {
                Entity::Symbol(self.resolve(&mut Symbols::default(), owner()?, reference)?.key())
            }
        })
    }

    fn alias_defined_at(&self, section: u32, offset: u32) -> Option<(Entity, Span)> {
        for (_, placed) in self.segments_in(Span::empty(offset)) {
            for alias in &placed.data.aliases {
                let span = alias.name_span.shifted(placed.start);
                if span.touches(offset) {
                    return Some((Entity::Alias { section, name: alias.name }, span));
                }
            }
        }
        None
    }

    fn op_name_at(&self, offset: u32) -> Option<(Entity, Span)> {
        let op = self.op_at(offset)?;
        let name = self.parse.spans(op).name;
        name.touches(offset).then_some((Entity::Op(op), name))
    }
}
