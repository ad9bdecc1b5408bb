//! The call hierarchy. Any reference to a symbol counts as a call.

use std::collections::BTreeMap;

use mlir_core::verify::Symbols;
use mlir_core::{Key, Op, OpId};
use mlir_syntax::{MarkKind, Span, View};

use super::Symbol;
use crate::Document;
use crate::locate::Entity;

/// The function at the other end, and the references.
pub type Calls = Vec<(Symbol, Vec<Span>)>;

impl Document<'_> {
    /// The symbol under the cursor, or else the one around it.
    pub fn callable_at(&self, offset: u32) -> Option<Symbol> {
        let view = self.parse.view();
        self.symbol(self.callable(&view, offset)?)
    }

    fn callable<'v>(&self, view: &'v View, offset: u32) -> Option<Op<'v>> {
        match self.entity_at(view, offset) {
            Some((Entity::Symbol(op), _)) => Some(view.op(op)),
            _ => named_around(view.op(self.op_at(offset)?)),
        }
    }

    pub fn incoming_calls(&self, offset: u32) -> Calls {
        let view = self.parse.view();
        let uses = self.callable(&view, offset).map_or(Vec::new(), |callee| self.symbol_uses(&view, callee.key()));
        self.grouped(
            &view,
            uses.into_iter().filter_map(|(span, owner)| Some((named_around(view.op(owner?))?.key(), span))),
        )
    }

    pub fn outgoing_calls(&self, offset: u32) -> Calls {
        let view = self.parse.view();
        let body = self.callable(&view, offset).map_or(Span::empty(offset), |caller| self.span_of(caller));
        self.grouped(&view, self.symbols_named_in(&view, body).into_iter())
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
        let resolve = |(span, kind, segment): (Span, &MarkKind, u32)| match kind {
            MarkKind::Symbol(reference) => {
                Some((self.resolve(symbols, view.op(self.owner(span, segment)?), reference)?.key(), span))
            }
            _ => None,
        };
        self.marks_in(span).filter_map(resolve).collect()
    }

    fn grouped(&self, view: &View, calls: impl Iterator<Item = (Key<OpId>, Span)>) -> Calls {
        let mut groups = BTreeMap::<_, Vec<Span>>::new();
        calls.for_each(|(other, span)| groups.entry((self.parse.spans(other).whole, other)).or_default().push(span));
        groups.into_iter().filter_map(|((_, other), spans)| Some((self.symbol(view.op(other))?, spans))).collect()
    }
}

fn named_around(op: Op) -> Option<Op> {
    std::iter::once(op).chain(op.ancestors()).find(|op| op.symbol_name().is_some())
}
