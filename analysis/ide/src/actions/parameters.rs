//! What some ops need in order to become the body of a function: its parameters, and its `return`.

use std::collections::hash_map::Entry;

use mlir_core::render::Writer;
use mlir_core::{Type, Value};
use mlir_syntax::{EventKind, Span, View};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Refusal;
use crate::edit::TakenNames;
use crate::locate::is_within;
use crate::{Document, TextEdit};

/// The values that some text uses and does not define.
#[derive(Default)]
pub(super) struct Parameters {
    pub(super) list: Vec<Parameter>,
    /// Makes each use name its parameter, in order.
    pub(super) edits: Vec<TextEdit>,
}

pub(super) struct Parameter {
    pub(super) ty: Type,
    name: String,
    /// How the value is spelled outside.
    pub(super) argument: String,
}

impl Parameters {
    /// The spans are in order.
    pub(super) fn of(document: &Document, view: &View, spans: &[Span]) -> Result<Self, Refusal> {
        let mut events: Vec<_> = document.events_within(spans).collect();
        events.sort_by_key(|(_, event)| event.span);
        let definitions = events.iter().filter(|(_, event)| matches!(event.kind, EventKind::Define { .. }));
        let inner_names: FxHashSet<_> = definitions.map(|(_, event)| event.name).collect();
        let mut taken = TakenNames::in_spans(document, spans);

        let mut parameters = Self::default();
        let mut indices = FxHashMap::default();
        for (key, event) in events {
            let EventKind::Use { value, .. } = event.kind else { continue };
            let definition = document.parse.definition(key);
            if is_within(spans, document.parse.event(definition).span) {
                continue;
            }
            let value = view.segment(key.segment).value(value);
            let span = document.use_span(event.span);

            if let Entry::Vacant(index) = indices.entry(value.key()) {
                let argument = document.slice(span).into_owned();
                let ty = document.type_of(view, value.resolved(), definition);
                if ty == Type::UNKNOWN {
                    return Err(format!("the type of {argument} is not known").into());
                }
                let is_of_group = span != event.span || document.values_of(view, definition).count() != 1;
                let name = if is_of_group || inner_names.contains(&event.name) {
                    taken.fresh(&name_for(&argument))
                } else {
                    argument.clone()
                };
                index.insert(parameters.list.len());
                parameters.list.push(Parameter { ty, name, argument });
            }
            let parameter = &parameters.list[indices[&value.key()]];
            parameters.edits.push(TextEdit::new(span, &parameter.name));
        }
        Ok(parameters)
    }

    /// `(%a: i32) -> f32`
    pub(super) fn signature(&self, results: &[Type]) -> String {
        let mut writer = Writer::default();
        writer.text("(");
        writer.list(&self.list, |writer, parameter| writer.text(&parameter.name).text(": ").ty(parameter.ty));
        writer.text(")");
        if !results.is_empty() {
            writer.text(" -> ").result_types(results.iter().copied());
        }
        writer.out
    }
}

/// `%pair_1` for `%pair#1`. A name that begins with a digit can hold nothing else, so those are dropped.
fn name_for(argument: &str) -> String {
    let name = argument[1..].replace('#', "_");
    format!("%{}", name.trim_start_matches(|c: char| c.is_ascii_digit()))
}

/// `return %a : i32`
pub(super) fn return_of(document: &Document, values: &[Value]) -> String {
    let mut writer = Writer::default();
    writer.text("return");
    if !values.is_empty() {
        writer.text(" ").list(values, |writer, &value| writer.text(&document.name_of(value).unwrap_or_default()));
        writer.text(" : ").types(values.iter().map(|value| value.ty()));
    }
    writer.out
}
