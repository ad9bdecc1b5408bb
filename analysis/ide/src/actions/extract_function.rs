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
use mlir_syntax::{EventKey, EventKind, Span};

use super::declare_callee::top_level;
use super::parameters::{Parameters, return_of};
use super::{Computed, Offers, Refusal, Selection};
use crate::edit::{free_name, reindent};
use crate::{Document, TextEdit};

pub(super) fn offer(selection: &Selection, offers: &mut Offers) {
    if !selection.ops.is_empty() && selection.function().is_some_and(|function| !selection.ops.contains(&function)) {
        let ready = check(selection);
        offers.add_if("refactor.extract.function", "Extract into a function", ready, |()| extract(selection));
    }
}

fn check(selection: &Selection) -> Result<(), Refusal> {
    selection.extent()?;
    let ops = &selection.ops;
    let first = ops[0];
    if ops.iter().any(|op| op.block() != first.block()) {
        return Err("the selected ops are not in one block".into());
    }
    if let Some(op) = ops.iter().find(|op| op.has(Traits::TERMINATOR) || op.successors().len() > 0) {
        return Err(format!("'{}' ends its block", op.name()).into());
    }
    if !top_level(first).is("func.func") {
        return Err("the selection is not in a func.func".into());
    }
    let mut around = first.ancestors().take_while(|op| !op.is("func.func"));
    if let Some(op) = around.find(|op| op.def().might_have(Traits::SYMBOL_TABLE)) {
        return Err(format!("it is not known whether a call within '{}' can reach a new function", op.name()).into());
    }

    let mut verdict = Ok(());
    for selected in ops {
        selected.walk(&mut |op| {
            if let Some(reason) = why_it_must_stay(op) {
                verdict = Err(reason.into());
            }
        });
    }
    verdict
}

fn why_it_must_stay(op: Op) -> Option<String> {
    if op.def().standing != Standing::Defined {
        return Some(format!("it is not known whether '{}' may move to another function", op.name()));
    }
    // Stack memory would be freed when the new function returns.
    op.name().ends_with("alloca").then(|| format!("'{}' must stay in its function", op.name()))
}

/// The function that is to be made.
struct NewFunction<'v> {
    name: String,
    parameters: Parameters,
    /// The names that the moved ops define and the rest of the old function uses.
    outputs: Vec<EventKey>,
    /// The values of those names.
    results: Vec<Value<'v>>,
}

fn extract(selection: &Selection) -> Computed {
    let document = selection.document;
    let moved = with_selected_comment(selection, selection.extent()?);
    let old_function = top_level(selection.ops[0]);
    let old_span = document.span_of(old_function);

    let parameters = Parameters::of(document, selection.view, &[moved])?;
    let outputs = outputs(document, old_span, moved);
    let results = outputs.iter().flat_map(|&key| document.values_of(selection.view, key)).collect();
    let function = NewFunction { name: free_symbol_beside(document, old_function), parameters, outputs, results };

    let definition = function.definition(document, moved, &document.indent_at(old_span.start));
    let has_comment = document.line_goes_on_with(old_span.end, "//");
    let after_old = if has_comment { document.line_at(old_span.end).end } else { old_span.end };
    document.checked(vec![
        TextEdit::new(moved, function.call(selection)),
        TextEdit::new(Span::empty(after_old), format!("\n\n{definition}")),
    ])
}

/// Takes in the comment after the last op, if that is selected too.
fn with_selected_comment(selection: &Selection, extent: Span) -> Span {
    let document = selection.document;
    let rest_of_line = Span::new(extent.end, document.line_at(extent.end).end);
    let Some(comment) = document.comments_in(rest_of_line).pop() else { return extent };
    let follows_directly = document.slice(Span::new(extent.end, comment.start)).trim().is_empty();
    if follows_directly && selection.span.contains(comment) { extent.to(comment) } else { extent }
}

fn free_symbol_beside(document: &Document, function: Op) -> String {
    free_name("extracted", "_", |name| {
        let mut siblings = function.parent_region().into_iter().flat_map(|table| table.ops());
        siblings.any(|op| op.symbol_name().and_then(Attr::as_str) == Some(name))
            || document.text().contains(&format!("@{name}"))
    })
}

/// The names that are defined in the extent and used outside it, in order.
fn outputs(document: &Document, function: Span, extent: Span) -> Vec<EventKey> {
    let name_span = |key| document.parse.event(key).span;
    let mut outputs = Vec::new();
    for (key, event) in document.events_in(function) {
        if matches!(event.kind, EventKind::Use { .. })
            && !extent.contains(event.span)
            && let Some(definition) = document.parse.target(key)
            && extent.contains(name_span(definition))
        {
            outputs.push(definition);
        }
    }
    outputs.sort_unstable_by_key(|&key| (name_span(key), key));
    outputs.dedup();
    outputs
}

impl NewFunction<'_> {
    fn result_types(&self) -> Vec<Type> {
        self.results.iter().map(|value| value.ty()).collect()
    }

    /// `%a, %b:2 = func.call @extracted(%x) : (i32) -> (i32, i1, i1)`
    fn call(&self, Selection { document, view, .. }: &Selection) -> String {
        let mut writer = Writer::default();
        writer.list(&self.outputs, |writer, &key| {
            writer.text(&document.slice(document.parse.event(key).span));
            match document.values_of(view, key).count() {
                1 => writer,
                count => writer.text(":").number(count),
            }
        });
        if !self.outputs.is_empty() {
            writer.text(" = ");
        }
        let parameters = &self.parameters.list;
        writer.text("func.call @").text(&self.name);
        writer.text("(").list(parameters, |writer, parameter| writer.text(&parameter.argument)).text(") : ");
        writer.function_type(parameters.iter().map(|parameter| parameter.ty), self.result_types().iter().copied());
        writer.out
    }

    fn definition(&self, document: &Document, moved: Span, indent: &str) -> String {
        let inner = format!("{indent}  ");
        let header = format!("func.func private @{}{}", self.name, self.parameters.signature(&self.result_types()));
        let body = document.applied(moved, &self.parameters.edits);
        let body = reindent(&body, &document.indent_at(moved.start), &inner);
        let terminator = return_of(document, &self.results);
        format!("{indent}{header} {{\n{inner}{body}\n{inner}{terminator}\n{indent}}}")
    }
}
