//! Signature help: an op's operands, or a callee's arguments, with the one under the cursor marked.

use std::ops::Range;

use mlir_core::def::{Arity, Call, Slot, Standing};
use mlir_core::{Op, Type, Types, Value};
use mlir_syntax::{Span, View, tokens};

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

impl SignatureHelp {
    /// `name(parameter, …) -> result, …`
    fn new(name: &str, parameters: &[String], results: &[String], active: Option<usize>) -> Self {
        let mut label = format!("{name}(");
        let mut ranges = Vec::new();
        for parameter in parameters {
            if !ranges.is_empty() {
                label += ", ";
            }
            ranges.push(label.len()..label.len() + parameter.len());
            label += parameter;
        }
        label += ")";
        if !results.is_empty() {
            label += &format!(" -> {}", results.join(", "));
        }
        Self { label, summary: String::new(), parameters: ranges, active }
    }
}

pub(super) struct Callee<'v> {
    function: Op<'v>,
    pub(super) inputs: Types,
    results: Types,
}

impl Document<'_> {
    pub fn signature_help(&self, offset: u32) -> Option<SignatureHelp> {
        let view = self.parse.view();
        let op = self.op_being_written(&view, offset)?;
        let def = op.def().declared();
        if def.standing != Standing::Defined {
            return None;
        }
        let help = match self.callee_of(&view, op) {
            Some(callee) => self.help_for_call(&callee, self.mention_index(op, offset)),
            None => self.help_for_op(op, offset),
        };
        Some(SignatureHelp { summary: def.docs.summary.to_string(), ..help })
    }

    fn help_for_call(&self, callee: &Callee, active: usize) -> SignatureHelp {
        let name = self.slice(self.parse.symbol_name_span(callee.function.key()));
        let parameter = |(index, ty): (usize, &Type)| {
            let argument = callee.function.body().args().get(index);
            match argument.and_then(|argument| self.name_of(argument)) {
                Some(name) => format!("{name}: {ty}"),
                None => ty.to_string(),
            }
        };
        let parameters: Vec<String> = callee.inputs.iter().enumerate().map(parameter).collect();
        let results: Vec<String> = callee.results.iter().map(Type::to_string).collect();
        SignatureHelp::new(&name, &parameters, &results, Some(active))
    }

    fn help_for_op(&self, op: Op, offset: u32) -> SignatureHelp {
        let def = op.def().declared();
        let operands: Vec<String> =
            def.operands.iter().map(|operand| format!("{}: {}", operand.name, describe(operand))).collect();
        let results: Vec<String> = def.results.iter().map(describe).collect();
        SignatureHelp::new(def.name, &operands, &results, self.operand_group_at(op, offset))
    }

    /// The op whose own text, past its name, the cursor is in or just after.
    pub(super) fn op_being_written<'v>(&self, view: &'v View, offset: u32) -> Option<Op<'v>> {
        let op = view.op(self.op_on_line(offset)?);
        let is_past_name = offset > self.parse.spans(op.key()).name.end;
        let is_in_region = self.region_spans(op).any(|region| region.start < offset && offset < region.end);
        (is_past_name && !is_in_region).then_some(op)
    }

    /// `None` unless the op is a call. It goes by the text, since a call that is being written has no attributes yet.
    pub(super) fn callee_of<'v>(&self, view: &'v View, op: Op) -> Option<Callee<'v>> {
        op.def().declared().get::<Call>()?;
        let &(function, _) = self.symbols_named_in(view, self.span_of(op)).first()?;
        let function = view.op(function);
        let (inputs, results) = function.signature()?;
        Some(Callee { function, inputs, results })
    }

    /// How many values the op's text names before the one that the cursor is at.
    pub(super) fn mention_index(&self, op: Op, offset: u32) -> usize {
        let before = self.excerpt(Span::new(self.parse.spans(op.key()).name.end, offset), 1 << 16);
        let count = tokens(&before).filter(|token| token.text.starts_with('%')).count();
        let is_at_value = tokens(&before).last().is_some_and(|token| token.text.starts_with('%'));
        if is_at_value { count - 1 } else { count }
    }

    /// The index, in the definition, of the operand under the cursor.
    pub(super) fn operand_group_at(&self, op: Op, offset: u32) -> Option<usize> {
        let groups = &op.def().declared().operands;
        let is_under_cursor =
            |operand: Value| self.mention_of_operand(op, operand).is_some_and(|span| span.touches(offset));
        if op.def().standing == Standing::Defined
            && let Some(operand) = op.operands().position(is_under_cursor)
        {
            return (0..groups.len()).find(|&group| op.slot_range(Slot::Operand(group)).contains(&operand));
        }

        // A guess from the text: the first group with no fixed size takes all the rest.
        let index = self.mention_index(op, offset);
        let first_list = groups.iter().position(|group| group.arity != Arity::One);
        let group = first_list.map_or(index, |list| index.min(list));
        (group < groups.len()).then_some(group)
    }
}
