//! Parses, verifies and prints.

use std::fmt::Write;

use mlir_core::verify::Fault;
use mlir_core::{Attr, BlockId, Ir, Module, Op, OpId, ValueId};
use mlir_syntax::{Checking, Diagnostic, ModuleText, PrintOptions, PrintedNames, Printer, Text};
use pyo3::exceptions::PyException;
use pyo3::prelude::*;
use pyo3::pybacked::{PyBackedBytes, PyBackedStr};

use crate::arena::{Arena, Handle, Held, Id, LastPrinted, Store, root_of};
use crate::context::Context;
use crate::stack::deep;

pyo3::create_exception!(mlir_analyzer.ir, MLIRError, PyException, "IR that cannot be parsed, verified or transformed.");

fn parse_module(context: &Context, text: &Text, file: Option<&str>) -> Result<Module, Vec<Diagnostic>> {
    let checking = Checking { dialects: context, allows_unregistered: &|_| context.allow_unregistered_dialects() };
    Module::parse_span(text, text.span(), checking, file)
}

/// Text, or the bytes of a file.
#[derive(FromPyObject)]
pub enum Source {
    Text(PyBackedStr),
    Bytes(PyBackedBytes),
}

fn text_of(bytes: &[u8]) -> PyResult<Text> {
    Text::read(bytes, bytes.len()).map_err(|error| MLIRError::new_err(format!("Unable to read the text: {error}")))
}

/// A line for each error and each note.
fn report_diagnostics(text: &Text, file: &str, diagnostics: &[Diagnostic]) -> String {
    let mut report = String::new();
    let mut add = |severity: &str, offset, message: &str| {
        let (line, column) = text.line_and_column(offset);
        _ = write!(report, "\n{severity}: {file:?}:{line}:{column}: {message}");
    };
    for diagnostic in diagnostics {
        add("error", diagnostic.span.start, &diagnostic.message);
        for (span, note) in &diagnostic.notes {
            add(" note", span.start, note);
        }
    }
    report
}

/// The text's module, or unless `as_module` its one op.
pub fn parse(context: Py<Context>, source: Source, file: &str, as_module: bool) -> PyResult<Handle<OpId>> {
    let text = text_of(match &source {
        Source::Text(text) => text.as_bytes(),
        Source::Bytes(bytes) => bytes,
    })?;
    let what = if as_module { "module" } else { "operation" };
    let mut module = deep(|| Ok(parse_module(context.get(), &text, Some(file))))?.map_err(|diagnostics| {
        let report = report_diagnostics(&text, file, &diagnostics);
        MLIRError::new_err(format!("Unable to parse {what} assembly:{report}"))
    })?;
    if !as_module && module.name_span(module.root).is_none() {
        let ops: Vec<OpId> = module.ir.op(module.root).body().ops().map(|op| op.id).collect();
        let [only] = ops[..] else {
            let message = format!("Unable to parse {what} assembly: expected one op, found {}", ops.len());
            return Err(MLIRError::new_err(message));
        };
        module.ir.detach(only);
        module.root = only;
    }
    let Module { ir, root, resources, .. } = module;
    Arena::new(context, ir).with(|held| {
        held.store.roots.insert(root);
        held.store.resources = resources;
        held.store.verified = Some(root);
        Ok(held.handle(root))
    })
}

/// A type comes as a type attribute.
pub fn parse_attr(context: &Context, source: &str, purpose: &str) -> PyResult<Attr> {
    let text =
        text_of(format!("\"builtin.unrealized_conversion_cast\"() {{value =\n{source}\n}} : () -> i1").as_bytes())?;
    let problem = match deep(|| Ok(parse_module(context, &text, None)))? {
        Ok(module) => match &module.ir.op(module.root).body().ops().flat_map(Op::attrs).collect::<Vec<_>>()[..] {
            [(_, only)] => return Ok(only.clone()),
            _ => "there is more text after it".into(),
        },
        Err(mut diagnostics) => diagnostics.swap_remove(0).message,
    };
    Err(MLIRError::new_err(format!("Unable to {purpose}: {problem}")))
}

/// `\nerror: "file":1:2: message`
pub fn report(ir: &Ir, severity: &str, op: OpId, message: &str) -> String {
    let location = ir.op(op).location().map_or("loc(unknown)".into(), Attr::to_string);
    let place = location.strip_prefix("loc(").and_then(|rest| rest.strip_suffix(')')).unwrap_or(&location);
    format!("\n{severity}: {place}: {message}")
}

pub fn report_faults(ir: &Ir, faults: &[Fault]) -> String {
    let one = |fault: &Fault| {
        let notes = fault.notes.iter().map(|(op, note)| report(ir, " note", op.id, note));
        report(ir, "error", fault.op.id, &fault.message) + &notes.collect::<String>()
    };
    faults.iter().map(one).collect()
}

/// Needs a deep stack.
fn faults(store: &mut Store, op: OpId) -> Vec<Fault> {
    let root = root_of(store.ir().op(op)).id;
    if store.verified == Some(root) {
        return Vec::new();
    }
    let faults = mlir_core::verify::verify(store.ir().op(op));
    if faults.is_empty() && op == root {
        store.verified = Some(root);
    }
    faults
}

pub fn verify(store: &mut Store, op: OpId, heading: &str) -> PyResult<()> {
    deep(|| match &faults(store, op)[..] {
        [] => Ok(()),
        faults => Err(MLIRError::new_err(format!("{heading}:{}", report_faults(store.ir(), faults)))),
    })
}

/// Prints a part of a root, with the names that it has in the whole. Invalid IR is safe to print only in generic form.
fn print_part<I: Id>(
    store: &mut Store,
    part: I,
    options: PrintOptions,
    print: impl FnOnce(&mut Printer, &Ir),
) -> PyResult<String> {
    let Some(root) = part.owner(store.ir()).map(|op| root_of(op).id) else { return Ok(String::new()) };
    deep(|| {
        let generic = options.generic || !faults(store, root).is_empty();
        let names = match store.last_printed.take() {
            Some(last) if last.root == root && last.is_generic == generic => last.names,
            _ => PrintedNames::of(store.ir().op(root), PrintOptions { generic, ..options }),
        };
        let mut printer = Printer::new(&names, PrintOptions { generic, ..options });
        print(&mut printer, store.ir());
        let text = printer.writer.out;
        store.last_printed = Some(LastPrinted { root, is_generic: generic, names });
        Ok(text)
    })
}

pub fn print_op(held: &mut Held, id: OpId, options: PrintOptions) -> PyResult<String> {
    if held.ir().op(id).block().is_some() && !options.local_scope {
        return print_part(held.store, id, options, |printer, ir| _ = printer.op(ir.op(id)));
    }
    deep(|| {
        let generic = options.generic || !faults(held.store, id).is_empty();
        let mut text = mlir_syntax::print(held.ir().op(id), &held.store.resources, PrintOptions { generic, ..options });
        // A part of a file has no final newline.
        if options.local_scope {
            text.pop();
        }
        Ok(text)
    })
}

pub fn print_block(held: &mut Held, id: BlockId) -> PyResult<String> {
    print_part(held.store, id, PrintOptions::default(), |printer, ir| {
        let block = ir.block(id);
        printer.label(block).indented(|printer| {
            for op in block.ops() {
                printer.newline().op(op);
            }
        });
        printer.text("\n");
    })
}

pub fn value_name(held: &mut Held, id: ValueId) -> PyResult<String> {
    print_part(held.store, id, PrintOptions::default(), |printer, _| _ = printer.value(id))
}
