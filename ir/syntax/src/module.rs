//! Parses text into one IR that passes can change, and prints that.

use std::sync::Arc;

use mlir_core::def::Dialects;
use mlir_core::{Attr, BlockId, Ir, Location, Module, ModuleInput, OpId, Outside, ValueId, ValueOrigin};
use rustc_hash::FxHashMap;

use crate::parser::Setup;
use crate::segment::{EventKind, Located};
use crate::{Checking, Diagnostic, Parse, ParseOptions, PrintOptions, Printed, SegmentData, Span, Splitting, Text};

/// The textual form of a [`Module`].
pub trait ModuleText: Sized {
    /// Valid IR that allows unregistered dialects.
    fn parse(text: &str, dialects: &dyn Dialects) -> Result<Self, Vec<Diagnostic>> {
        let text = Text::new(text);
        Self::parse_span(&text, text.span(), Checking { dialects, allows_unregistered: &|_| true }, None)
    }

    /// With a `file` name, whatever has no location gets its place in that file.
    fn parse_span(text: &Text, span: Span, checking: Checking, file: Option<&str>) -> Result<Self, Vec<Diagnostic>>;

    /// Where the op's name was, if it is from the text.
    fn name_span(&self, op: OpId) -> Option<Span>;

    fn print(&self, options: PrintOptions) -> String;

    /// For output that need not be in memory all at once.
    fn print_lazily(&self, options: PrintOptions) -> Printed;
}

impl ModuleText for Module {
    fn parse_span(text: &Text, span: Span, checking: Checking, file: Option<&str>) -> Result<Self, Vec<Diagnostic>> {
        let options = ParseOptions { splitting: Splitting::Never, segment_ops: u32::MAX };
        let parse = Parse::cold(Setup { span, ..Setup::new(text, checking.dialects, options) });
        let diagnostics = [text.lost_bytes(span), parse.check(checking)].concat();
        if diagnostics.is_empty() { Ok(into_module(parse, span, file)) } else { Err(diagnostics) }
    }

    fn name_span(&self, op: OpId) -> Option<Span> {
        let name = self.input.op_names.get(op.as_u32() as usize)?;
        (!name.is_empty()).then(|| Span::new(name.start, name.end))
    }

    fn print(&self, options: PrintOptions) -> String {
        crate::print(self.ir.op(self.root), &self.resources, options)
    }

    fn print_lazily(&self, options: PrintOptions) -> Printed {
        let expected_bytes = self.input.bytes + self.input.bytes / 8;
        crate::printer::print_lazily(expected_bytes, self.ir.op(self.root), &self.resources, options)
    }
}

/// Takes the IR out of a parse that has just one segment.
fn into_module(mut parse: Parse, span: Span, file: Option<&str>) -> Module {
    let implicit_root = parse.root(&parse.sections[0]).id;
    let targets = link_targets(&parse);
    let versions = parse.versions();
    let placed = parse.segments.swap_remove(0);
    let mut data = Arc::into_inner(placed.data).expect("nothing else has seen this parse");

    let value_of = |tag: u32| targets[tag as usize].map(ValueId::from_u32);
    let block_of = |tag: u32| targets[tag as usize].map(BlockId::from_u32);
    data.ir.bind(value_of, block_of);
    resolve_location_aliases(&mut data);
    if let Some(file) = file {
        let places = Places::new(&parse.text, span, file);
        locate_ops(&mut data, placed.start, &places);
        locate_arguments(&mut data, placed.start, &places);
    }

    let root = only_module_in(&data.ir, implicit_root).unwrap_or(implicit_root);
    data.ir.detach(root);
    let name_spans = data.op_spans.iter().map(|spans| spans.name.shifted(placed.start));
    let op_names = name_spans.map(|name| name.start..name.end).collect();
    Module {
        ir: data.ir,
        root,
        resources: data.resources,
        input: ModuleInput { bytes: span.len() as usize, op_names, versions },
    }
}

/// For each event that is a use or a branch, the id of the value or the block that it names.
fn link_targets(parse: &Parse) -> Vec<Option<u32>> {
    let view = parse.view();
    let target = |(index, event): (usize, &crate::Event)| match event.kind {
        EventKind::Use { .. } => view.value(0, index as u32).map(|value| value.id.as_u32()),
        EventKind::Branch(_) => view.block(0, index as u32).map(|block| block.id.as_u32()),
        _ => None,
    };
    parse.segments[0].data.events.iter().enumerate().map(target).collect()
}

fn resolve_location_aliases(data: &mut SegmentData) {
    let aliases: FxHashMap<_, _> = data.aliases.iter().map(|alias| (alias.name, &alias.value)).collect();
    for used in &data.locations {
        let location = aliases.get(&used.name).map(|&location| location.clone());
        match used.of {
            Located::Op(op) => data.ir.set_location(op, location),
            Located::Argument(value) => data.ir.set_argument_location(value, location),
        }
    }
}

fn only_module_in(ir: &Ir, holder: OpId) -> Option<OpId> {
    let mut ops = ir.op(holder).body().ops();
    let first = ops.next()?;
    (first.is("builtin.module") && ops.next().is_none()).then_some(first.id)
}

/// Turns offsets into locations, with no rope, whose lookups would take a fifth of a parse.
struct Places {
    file: Attr,
    /// Counted from one.
    first_line: u32,
    line_starts: Vec<u32>,
}

impl Places {
    fn new(text: &Text, span: Span, file: &str) -> Self {
        let (first_line, column) = if span.start == 0 { (1, 1) } else { text.line_and_column(span.start) };
        let source = text.slice(span);
        let newlines = memchr::memchr_iter(b'\n', source.as_bytes());
        let mut line_starts = vec![span.start + 1 - column];
        line_starts.extend(newlines.map(|newline| span.start + newline as u32 + 1));
        Self { file: Attr::string(file), first_line, line_starts }
    }

    fn at(&self, offset: u32) -> Attr {
        let line = self.line_starts.partition_point(|&start| start <= offset) - 1;
        self.location(self.first_line + line as u32, offset - self.line_starts[line] + 1)
    }

    fn location(&self, line: u32, column: u32) -> Attr {
        Location::File { file: self.file.clone(), start: (line, column), end: (line, column) }.into()
    }
}

fn locate_ops(data: &mut SegmentData, segment_start: u32, places: &Places) {
    // Parents are made after their ops, and lend their locations to what the text only implies.
    for id in data.ir.op_ids().rev() {
        let op = data.ir.op(id);
        if op.location().is_some() {
            continue;
        }
        let name = data.op_spans[id.as_u32() as usize].name.shifted(segment_start);
        let location = if name.is_empty() {
            let inherited = op.parent().and_then(|parent| parent.location());
            inherited.cloned().unwrap_or_else(|| places.location(0, 0))
        } else {
            places.at(name.start)
        };
        data.ir.set_location(id, Some(location));
    }
}

fn locate_arguments(data: &mut SegmentData, segment_start: u32, places: &Places) {
    for event in &data.events {
        let EventKind::Define { first: id, .. } = event.kind else { continue };
        let value = data.ir.value(id);
        if matches!(value.origin(), ValueOrigin::Argument(..)) && value.location().is_none() {
            data.ir.set_argument_location(id, Some(places.at(event.span.start + segment_start)));
        }
    }
}
