//! Signature help: an op's operands, or a callee's arguments, with the one under the cursor marked.

use std::ops::Range;

use mlir_core::def::{Arity, Call, Slot, Standing};
use mlir_core::{Op, Type};
use mlir_syntax::{EventKey, Span, View, tokens};

use super::hover::describe;
use crate::Document;

#[derive(Clone, Debug, PartialEq)]
pub struct SignatureHelp {
    pub label: String,
    pub summary: String,
    /// The bytes of the label.
    pub parameters: Vec<Range<usize>>,
    pub active: Option<usize>,
}

impl Document<'_> {
    pub fn signature_help(&self, offset: u32) -> Option<SignatureHelp> {
        let view = self.parse.view();
        let op = self.op_being_written(&view, offset)?;
        let def = Some(op.def().declared()).filter(|def| def.standing == Standing::Defined)?;
        let (name, parameters, results, active): (_, Vec<String>, Vec<String>, _) = match self.callee_of(&view, op) {
            Some((callee, (inputs, results))) => {
                let named = |(index, ty): (usize, &Type)| match callee
                    .region(0)
                    .args()
                    .get(index)
                    .and_then(|argument| self.name_of(argument))
                {
                    Some(name) => format!("{name}: {ty}"),
                    None => ty.to_string(),
                };
                let name = self.slice(self.parse.symbol_name_span(callee.key())).into_owned();
                (
                    name,
                    inputs.iter().enumerate().map(named).collect(),
                    results.iter().map(Type::to_string).collect(),
                    Some(self.mention_index(op, offset)),
                )
            }
            None => {
                let operands =
                    def.operands.iter().map(|operand| format!("{}: {}", operand.name, describe(operand))).collect();
                (
                    def.name.to_owned(),
                    operands,
                    def.results.iter().map(describe).collect(),
                    self.operand_group_at(op, offset),
                )
            }
        };
        let mut help = SignatureHelp {
            label: format!("{name}("),
            summary: def.docs.summary.to_string(),
            parameters: Vec::new(),
            active,
        };
        for (index, parameter) in parameters.iter().enumerate() {
            help.label.push_str(if index == 0 { "" } else { ", " });
            help.parameters.push(help.label.len()..help.label.len() + parameter.len());
            help.label.push_str(parameter);
        }
        help.label += &if results.is_empty() { ")".to_owned() } else { format!(") -> {}", results.join(", ")) };
        Some(help)
    }

    /// The op whose own text, past its name, the cursor is in or just after.
    pub(super) fn op_being_written<'v>(&self, view: &'v View, offset: u32) -> Option<Op<'v>> {
        let op = view.op(self.op_on_line(offset)?);
        let in_region = op
            .regions()
            .filter_map(|region| self.region_span(region))
            .any(|span| span.start < offset && offset < span.end);
        (offset > self.parse.spans(op.key()).name.end && !in_region).then_some(op)
    }

    pub(super) fn callee_of<'v>(
        &self,
        view: &'v View,
        op: Op,
    ) -> Option<(Op<'v>, (mlir_core::Types, mlir_core::Types))> {
        op.def().declared().get::<Call>()?;
        let callee = view.op(self.symbols_named_in(view, self.span_of(op)).first()?.0);
        Some((callee, callee.signature()?))
    }

    /// How many values the op's text names before the one that the cursor is at.
    pub(super) fn mention_index(&self, op: Op, offset: u32) -> usize {
        let before = self.excerpt(Span::new(self.parse.spans(op.key()).name.end, offset), 1 << 16);
        let count = tokens(&before).filter(|token| token.text.starts_with('%')).count();
        count - usize::from(tokens(&before).last().is_some_and(|token| token.text.starts_with('%')))
    }

    /// The index, in the definition, of the operand under the cursor.
    pub(super) fn operand_group_at(&self, op: Op, offset: u32) -> Option<usize> {
        let def = op.def().declared();
        let is_under_cursor =
            |index| self.parse.event(EventKey { segment: op.segment.index, index }).span.touches(offset);
        let exact = op.operands().position(|operand| operand.placeholder_tag().is_some_and(is_under_cursor));
        if let Some(operand) = exact.filter(|_| op.def().standing == Standing::Defined) {
            return (0..def.operands.len()).find(|&group| op.slot_range(Slot::Operand(group)).contains(&operand));
        }
        let (index, first_list) =
            (self.mention_index(op, offset), def.operands.iter().position(|operand| operand.arity != Arity::One));
        Some(first_list.map_or(index, |list| index.min(list))).filter(|&group| group < def.operands.len())
    }
}
