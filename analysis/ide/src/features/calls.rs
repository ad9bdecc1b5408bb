//! The call hierarchy. Any reference to a symbol counts as a call.

use std::collections::BTreeMap;

use mlir_core::{Key, Op, OpId};
use mlir_syntax::{Span, View};

use super::Symbol;
use crate::Document;
use crate::locate::{Entity, op_and_ancestors};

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
        let Some(callee) = self.callable(&view, offset) else { return Calls::new() };
        let calls = self.symbol_uses(&view, callee.key()).into_iter().filter_map(|mention| {
            let caller = named_around(view.op(mention.owner?))?;
            Some((caller.key(), mention.span))
        });
        self.grouped(&view, calls)
    }

    pub fn outgoing_calls(&self, offset: u32) -> Calls {
        let view = self.parse.view();
        let body = self.callable(&view, offset).map_or(Span::empty(offset), |caller| self.span_of(caller));
        self.grouped(&view, self.symbols_named_in(&view, body))
    }

    /// By the function at the other end, in the order of the text.
    fn grouped(&self, view: &View, calls: impl IntoIterator<Item = (Key<OpId>, Span)>) -> Calls {
        let mut groups = BTreeMap::<_, Vec<Span>>::new();
        for (function, reference) in calls {
            let place = self.parse.spans(function).whole;
            groups.entry((place, function)).or_default().push(reference);
        }
        let described = |((_, function), references)| Some((self.symbol(view.op(function))?, references));
        groups.into_iter().filter_map(described).collect()
    }
}

fn named_around(op: Op) -> Option<Op> {
    op_and_ancestors(op).find(|op| op.symbol_name().is_some())
}
