//! Hints for the types that an op's syntax hides, and for the names of a generic op's operands.

use mlir_core::def::Slot;
use mlir_core::{Op, Type, Value};
use mlir_syntax::{EventKey, EventKind, MarkKind, Span, View, tokens};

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
        const LARGEST_GROUP: u32 = 8;
        let view = self.parse.view();
        let mut hints = Vec::new();
        for (key, event) in self.events_in(span) {
            if matches!(event.kind, EventKind::Define { count: ..=LARGEST_GROUP, .. }) {
                hints.extend(self.type_hint(&view, key, event.span));
            }
        }
        for (op, _) in self.ops_in(span) {
            let op = view.op(op);
            if self.is_generic(op) && op.def().operands.len() > 1 {
                hints.extend(self.operand_hints(op).filter(|hint| span.touches(hint.offset)));
            }
        }
        hints.sort();
        hints
    }

    fn type_hint(&self, view: &View, definition: EventKey, name: Span) -> Option<InlayHint> {
        let typed = |value| (value, self.type_of(view, value, definition));
        let values: Vec<(Value, Type)> = self.values_of(view, definition).map(typed).collect();
        let are_known = values.iter().all(|&(_, ty)| ty != Type::UNKNOWN);
        if !are_known || values.iter().all(|&(value, ty)| self.shows_type(value, ty, name)) {
            return None;
        }
        let types: Vec<String> = values.iter().map(|(_, ty)| ty.to_string()).collect();
        // The name of a group is followed by its size.
        let offset = if values.len() > 1 { name.end + ":2".len() as u32 } else { name.end };
        Some(InlayHint { offset, label: elided(format_args!(": {}", types.join(", ")), 60), kind: HintKind::Type })
    }

    /// One before the first value of each named operand.
    fn operand_hints(&self, op: Op) -> impl Iterator<Item = InlayHint> {
        let named = op.def().operands.iter().enumerate().filter(|(_, operand)| !operand.name.is_empty());
        named.filter_map(move |(group, operand)| {
            let first = op.slot_values(Slot::Operand(group)).next()?;
            let offset = self.mention_of_operand(op, first)?.start;
            Some(InlayHint { offset, label: format!("{}:", operand.name), kind: HintKind::Operand })
        })
    }

    /// Whether the text that defines the value tells its type.
    fn shows_type(&self, value: Value, ty: Type, name: Span) -> bool {
        /// Types come last, so of a huge op only the end is read.
        const TAIL: u32 = 4096;
        let Some(op) = value.defining_op() else {
            return tokens(&self.start_of_text_after(name)).next().is_some_and(|next| next.text == ":");
        };
        let is_true_or_false = ty == Type::I1 && value.constant().is_some();
        let spelled = ty.to_string().replace(' ', "");
        let mut tails = self.header_spans(op).into_iter().map(|header| self.tail_of(header, TAIL));
        is_true_or_false || tails.any(|tail| self.has_type_alias(tail) || has_whole_type(&self.slice(tail), &spelled))
    }

    fn has_type_alias(&self, span: Span) -> bool {
        self.marks_in(span)
            .any(|(mark, kind, _)| matches!(kind, MarkKind::Alias(_)) && self.slice(mark).starts_with('!'))
    }
}

/// Whether the type, which has no spaces, is in the text other than as an element type or as part of a name.
fn has_whole_type(text: &str, ty: &str) -> bool {
    let text = text.replace([' ', '\n'], "");
    text.match_indices(ty).any(|(start, _)| {
        let before = &text[..start];
        let after = &text[start + ty.len()..];
        !before.ends_with(['x', '%', '_', '.']) && !after.starts_with(|c: char| c.is_ascii_digit())
    })
}
