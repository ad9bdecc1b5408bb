//! Moves the selected ops into a new function, and calls that in their place.
//!
//! ```mlir
//! %square = arith.muli %x, %x : i32
//! ```
//! becomes
//! ```mlir
//! %square = func.call @extracted(%x) : (i32) -> i32
//! ```

use mlir_core::def::{Standing, Traits};
use mlir_core::render::Writer;
use mlir_core::{Attr, Op, Type, Value};
use mlir_syntax::{EventKey, EventKind, Span, View};
use rustc_hash::{FxHashMap, FxHashSet};

use super::declare_callee::top_level;
use super::{Computed, Offers, Refusal, Selection};
use crate::edit::{TakenNames, free_name, reindent};
use crate::locate::is_within;
use crate::{Document, TextEdit};

pub(super) fn offer(selection: &Selection, offers: &mut Offers) {
    if !selection.ops.is_empty() && selection.function().is_some_and(|function| !selection.ops.contains(&function)) {
        offers
            .add_if("refactor.extract.function", "Extract into a function", check(selection), |()| extract(selection));
    }
}

fn check(selection: &Selection) -> Result<(), Refusal> {
    selection.extent()?;
    let (ops, mut refusal) = (&selection.ops, None);
    if ops.iter().any(|op| op.block() != ops[0].block()) {
        return Err("the selected ops are not in one block".into());
    } else if let Some(op) = ops.iter().find(|op| op.has(Traits::TERMINATOR) || op.successors().len() > 0) {
        return Err(format!("'{}' ends its block", op.name()).into());
    } else if !top_level(ops[0]).is("func.func") {
        return Err("the selection is not in a func.func".into());
    }
    let mut around = ops[0].ancestors().take_while(|op| !op.is("func.func"));
    if let Some(op) = around.find(|op| op.def().might_have(Traits::SYMBOL_TABLE)) {
        return Err(format!("it is not known whether a call within '{}' can reach a new function", op.name()).into());
    }
    let mut inspect = |op: Op| match op.def().standing {
        // Stack memory would be freed when the new function returns.
        Standing::Defined if op.name().ends_with("alloca") => {
            refusal = Some(format!("'{}' must stay in its function", op.name()))
        }
        Standing::Defined => {}
        _ => refusal = Some(format!("it is not known whether '{}' may move to another function", op.name())),
    };
    ops.iter().for_each(|op| op.walk(&mut inspect));
    refusal.map_or(Ok(()), |refusal| Err(refusal.into()))
}

/// The values that some text uses and does not define, as the parameters of a function.
#[derive(Default)]
pub(super) struct Parameters {
    /// Each with its parameter's name, and how it is spelled outside.
    pub(super) values: Vec<(Type, String, String)>,
    /// Renames the uses of those that cannot keep their names.
    pub(super) edits: Vec<TextEdit>,
}

impl Parameters {
    /// The spans are in order.
    pub(super) fn of(document: &Document, view: &View, spans: &[Span]) -> Result<Self, Refusal> {
        let (mut parameters, mut seen) = (Self::default(), FxHashMap::default());
        let mut events: Vec<_> = document.events_within(spans).collect();
        events.sort_by_key(|(_, event)| event.span);
        let defined: FxHashSet<_> = events
            .iter()
            .filter(|(_, event)| matches!(event.kind, EventKind::Define { .. }))
            .map(|(_, event)| event.name)
            .collect();
        let mut taken = TakenNames::in_spans(document, spans);
        for (key, event) in events {
            let EventKind::Use { value, .. } = event.kind else { continue };
            let (value, definition) = (view.segment(key.segment).value(value), document.parse.definition(key));
            if is_within(spans, document.parse.event(definition).span) {
                continue;
            }
            let span = document.use_span(event.span);
            let index = *seen.entry(value.key()).or_insert(parameters.values.len());
            if index == parameters.values.len() {
                let (outer, ty) =
                    (document.slice(span).into_owned(), document.type_of(view, value.resolved(), definition));
                let keeps_name = span == event.span
                    && !defined.contains(&event.name)
                    && document.values_of(view, definition).count() == 1;
                let name = if keeps_name {
                    outer.clone()
                } else {
                    taken.fresh(&format!(
                        "%{}",
                        outer[1..].replace('#', "_").trim_start_matches(|c: char| c.is_ascii_digit())
                    ))
                };
                parameters.values.push((
                    Some(ty)
                        .filter(|&ty| ty != Type::UNKNOWN)
                        .ok_or_else(|| format!("the type of {outer} is not known"))?,
                    name,
                    outer,
                ));
            }
            parameters.edits.push(TextEdit::new(span, &parameters.values[index].1));
        }
        Ok(parameters)
    }

    /// `(%a: i32) -> f32`
    pub(super) fn signature(&self, results: &[Type]) -> String {
        let mut writer = Writer::default();
        writer.text("(").list(&self.values, |writer, (ty, name, _)| writer.text(name).text(": ").ty(*ty)).text(")");
        if !results.is_empty() {
            writer.text(" -> ").result_types(results.iter().copied());
        }
        writer.out
    }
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

fn extract(selection: &Selection) -> Computed {
    let (document, view, extent) = (selection.document, selection.view, selection.extent()?);
    let rest_of_line = Span::new(extent.end, document.line_at(extent.end).end);
    let comment = document.comments_in(rest_of_line).pop().filter(|comment| {
        selection.span.contains(*comment) && document.slice(Span::new(extent.end, comment.start)).trim().is_empty()
    });
    let extent = comment.map_or(extent, |comment| extent.to(comment));
    let (function, parameters) = (top_level(selection.ops[0]), Parameters::of(document, view, &[extent])?);
    let (outputs, whole) = (outputs(document, document.span_of(function), extent), document.span_of(function));
    let results: Vec<Value> = outputs.iter().flat_map(|&key| document.values_of(view, key)).collect();
    let types: Vec<Type> = results.iter().map(|value| value.ty()).collect();
    let name = free_name("extracted", "_", |name| {
        let mut siblings = function.parent_region().into_iter().flat_map(|table| table.ops());
        siblings.any(|op| op.symbol_name().and_then(Attr::as_str) == Some(name))
            || document.text().contains(&format!("@{name}"))
    });
    let (mut call, outer) = (Writer::default(), document.indent_at(whole.start));
    let group = |writer: &mut Writer, key: &EventKey| match document.values_of(view, *key).count() {
        1 => _ = writer.text(&document.slice(document.parse.event(*key).span)),
        count => _ = writer.text(&document.slice(document.parse.event(*key).span)).text(":").number(count),
    };
    call.list(&outputs, |writer, key| (group(writer, key), writer).1).text(if outputs.is_empty() { "" } else { " = " });
    call.text("func.call @")
        .text(&name)
        .text("(")
        .list(&parameters.values, |writer, (.., outer)| writer.text(outer))
        .text(") : ");
    call.function_type(parameters.values.iter().map(|(ty, ..)| *ty), types.iter().copied());
    let body = reindent(
        &document.applied(extent, &parameters.edits),
        &document.indent_at(extent.start),
        &format!("{outer}  "),
    );
    let (signature, exit) = (parameters.signature(&types), return_of(document, &results));
    let definition =
        format!("\n\n{outer}func.func private @{name}{signature} {{\n{outer}  {body}\n{outer}  {exit}\n{outer}}}");
    let rest = Span::new(whole.end, document.line_at(whole.end).end);
    let after = if document.excerpt(rest, 256).trim_start().starts_with("//") { rest.end } else { whole.end };
    document.checked(vec![TextEdit::new(extent, call.out), TextEdit::new(Span::empty(after), definition)])
}

/// The names that are defined in the extent and used outside it, in order.
fn outputs(document: &Document, function: Span, extent: Span) -> Vec<EventKey> {
    let outside = document
        .events_in(function)
        .filter(|(_, event)| matches!(event.kind, EventKind::Use { .. }) && !extent.contains(event.span));
    let mut used: Vec<_> = outside
        .filter_map(|(key, _)| document.parse.target(key))
        .map(|key| (document.parse.event(key).span, key))
        .filter(|(span, _)| extent.contains(*span))
        .collect();
    used.sort_unstable();
    used.dedup();
    used.into_iter().map(|(_, key)| key).collect()
}
