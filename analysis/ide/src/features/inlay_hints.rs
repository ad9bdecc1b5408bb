//! Hints for the types that an op's syntax hides, and for the names of a generic op's operands.

use mlir_core::def::Slot;
use mlir_core::{Op, Type, Value};
use mlir_syntax::{EventKey, EventKind, MarkKind, Span, tokens};

use super::markdown::elided;
use crate::Document;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct InlayHint {
    pub offset: u32,
    pub label: String,
    pub kind: HintKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum HintKind {
    Type,
    Operand,
}

impl Document<'_> {
    pub fn inlay_hints(&self, span: Span) -> Vec<InlayHint> {
        let (view, mut hints) = (self.parse.view(), Vec::new());
        for (key, event) in
            self.events_in(span).filter(|(_, event)| matches!(event.kind, EventKind::Define { count: ..=8, .. }))
        {
            let values: Vec<(Value, Type)> =
                self.values_of(&view, key).map(|value| (value, self.type_of(&view, value, key))).collect();
            if values.iter().all(|&(_, ty)| ty != Type::UNKNOWN)
                && values.iter().any(|&(value, ty)| self.is_hidden(value, ty, event.span))
            {
                let types = values.iter().map(|(_, ty)| ty.to_string()).collect::<Vec<_>>().join(", ");
                let count = if values.len() > 1 { 2 } else { 0 };
                hints.push(InlayHint {
                    offset: event.span.end + count,
                    label: elided(format_args!(": {types}"), 60),
                    kind: HintKind::Type,
                });
            }
        }
        for op in self
            .ops_in(span)
            .map(|(op, _)| view.op(op))
            .filter(|op| self.is_generic(*op) && op.def().operands.len() > 1)
        {
            for (index, def) in op.def().operands.iter().enumerate().filter(|(_, def)| !def.name.is_empty()) {
                let first = op.slot_values(Slot::Operand(index)).next().and_then(Value::placeholder_tag);
                let offset =
                    first.map(|index| self.parse.event(EventKey { segment: op.segment.index, index }).span.start);
                hints.extend(offset.filter(|&offset| span.touches(offset)).map(|offset| InlayHint {
                    offset,
                    label: format!("{}:", def.name),
                    kind: HintKind::Operand,
                }));
            }
        }
        hints.sort();
        hints
    }

    pub(crate) fn is_generic(&self, op: Op) -> bool {
        self.excerpt(self.parse.spans(op.key()).name, 1) == "\""
    }

    fn is_hidden(&self, value: Value, ty: Type, name: Span) -> bool {
        let Some(op) = value.defining_op() else {
            return tokens(&self.excerpt(Span::new(name.end, self.text().len()), 32))
                .next()
                .is_none_or(|next| next.text != ":");
        };
        // Types come last, so of a huge op only the end is read.
        let tail = |span: Span| Span::new(self.boundary(span.end.saturating_sub(4096).max(span.start)), span.end);
        let spelled = ty.to_string().replace(' ', "");
        let shows = |span: Span| {
            let text = self.slice(span).replace([' ', '\n'], "");
            let stands_alone = |(start, _): (usize, &str)| {
                !text[..start].ends_with(['x', '%', '_', '.'])
                    && !text[start + spelled.len()..].starts_with(|c: char| c.is_ascii_digit())
            };
            let has_type_alias = self
                .marks_in(span)
                .any(|(own, kind, _)| matches!(kind, MarkKind::Alias(_)) && self.slice(own).starts_with('!'));
            has_type_alias || text.match_indices(&spelled).any(stands_alone)
        };
        let is_boolean = ty == Type::I1 && value.constant().is_some();
        !is_boolean && !self.header_spans(op).into_iter().map(tail).any(shows)
    }
}
