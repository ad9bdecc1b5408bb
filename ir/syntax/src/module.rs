//! Parses text into one IR that passes can change.

use std::sync::Arc;

use mlir_core::def::Dialects;
use mlir_core::{Attr, BlockId, Ir, Location, OpId, Outside, ValueId, ValueOrigin};
use rustc_hash::FxHashMap;

use crate::parser::Setup;
use crate::segment::{EventKind, Located};
use crate::{Checking, Diagnostic, Parse, ParseOptions, PrintOptions, Printed, Resource, Span, Splitting, Text};

pub struct Module {
    pub ir: Ir,
    /// The text's one `module`, or else one made to hold its ops.
    pub root: OpId,
    pub resources: Vec<Resource>,
    /// The name of each parsed op, by id.
    name_spans: Vec<Span>,
    text_bytes: usize,
}

impl Module {
    /// Valid IR that allows unregistered dialects.
    pub fn parse(text: &str, dialects: &dyn Dialects) -> Result<Self, Vec<Diagnostic>> {
        let text = Text::new(text);
        Self::parse_span(&text, text.span(), Checking { dialects, allows_unregistered: &|_| true }, None)
    }

    /// With a `file` name, whatever has no location gets its place in that file.
    pub fn parse_span(
        text: &Text,
        span: Span,
        checking: Checking,
        file: Option<&str>,
    ) -> Result<Self, Vec<Diagnostic>> {
        let options = ParseOptions { splitting: Splitting::Never, segment_ops: u32::MAX };
        let parse = Parse::cold(Setup { span, ..Setup::new(text, checking.dialects, options) });
        let diagnostics = [text.lost_bytes(span), parse.check(checking)].concat();
        if diagnostics.is_empty() { Ok(Self::from_uncut(parse, span, file)) } else { Err(diagnostics) }
    }

    fn from_uncut(mut parse: Parse, span: Span, file: Option<&str>) -> Self {
        let (view, mut root) = (parse.view(), parse.root(&parse.sections[0]).id);
        let target = |(index, event): (usize, &crate::Event)| match event.kind {
            EventKind::Use { .. } => view.value(0, index as u32).map(|value| value.id.as_u32()),
            EventKind::Branch(_) => view.block(0, index as u32).map(|block| block.id.as_u32()),
            _ => None,
        };
        let targets: Vec<Option<u32>> = parse.segments[0].data.events.iter().enumerate().map(target).collect();
        let placed = parse.segments.swap_remove(0);
        let mut data = Arc::into_inner(placed.data).expect("nothing else has seen this parse");
        let ir = &mut data.ir;
        ir.bind(|tag| targets[tag as usize].map(ValueId::from_u32), |tag| targets[tag as usize].map(BlockId::from_u32));
        let aliases: FxHashMap<_, _> = data.aliases.iter().map(|alias| (alias.name, &alias.value)).collect();
        for used in &data.locations {
            let location = aliases.get(&used.name).map(|&location| location.clone());
            match used.of {
                Located::Op(op) => ir.set_location(op, location),
                Located::Argument(value) => ir.set_argument_location(value, location),
            }
        }
        let name_spans: Vec<Span> = data.op_spans.iter().map(|spans| spans.name.shifted(placed.start)).collect();
        if let Some(file) = file {
            let arguments = data.events.iter().filter_map(|event| match event.kind {
                EventKind::Define { first, .. } => Some((first, event.span.start + placed.start)),
                _ => None,
            });
            add_file_locations(ir, &Places::new(&parse.text, span, file), &name_spans, arguments);
        }
        let mut ops = ir.op(root).region(0).ops();
        if let Some(only) = ops.next().filter(|first| first.is("builtin.module") && ops.next().is_none()) {
            root = only.id;
        }
        drop(ops);
        ir.detach(root);
        Self { ir: data.ir, root, resources: data.resources, name_spans, text_bytes: span.len() as usize }
    }

    /// Where the op's name was, if it is from the text.
    pub fn name_span(&self, op: OpId) -> Option<Span> {
        self.name_spans.get(op.as_u32() as usize).copied().filter(|span| !span.is_empty())
    }

    pub fn print(&self, options: PrintOptions) -> String {
        crate::print(self.ir.op(self.root), &self.resources, options)
    }

    /// For output that need not be in memory all at once.
    pub fn print_lazily(&self, options: PrintOptions) -> Printed {
        let bytes = self.text_bytes + self.text_bytes / 8;
        crate::printer::print_lazily(bytes, self.ir.op(self.root), &self.resources, options)
    }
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
        let later = memchr::memchr_iter(b'\n', source.as_bytes()).map(|newline| span.start + newline as u32 + 1);
        Self {
            file: Attr::string(file),
            first_line,
            line_starts: [span.start + 1 - column].into_iter().chain(later).collect(),
        }
    }

    fn at(&self, offset: Option<u32>) -> Attr {
        let start = offset.map_or((0, 0), |offset| {
            let line = self.line_starts.partition_point(|&start| start <= offset) - 1;
            (self.first_line + line as u32, offset - self.line_starts[line] + 1)
        });
        Location::File { file: self.file.clone(), start, end: start }.into()
    }
}

fn add_file_locations(
    ir: &mut Ir,
    places: &Places,
    name_spans: &[Span],
    definitions: impl Iterator<Item = (ValueId, u32)>,
) {
    // Parents come after their ops, and lend their locations to what the text only implies.
    for id in ir.op_ids().rev().filter(|&id| ir.op(id).location().is_none()).collect::<Vec<_>>() {
        let span = Some(name_spans[id.as_u32() as usize]).filter(|span| !span.is_empty());
        let inherited = ir.op(id).parent().filter(|_| span.is_none()).and_then(|parent| parent.location().cloned());
        ir.set_location(id, Some(inherited.unwrap_or_else(|| places.at(span.map(|span| span.start)))));
    }
    for (value, offset) in definitions {
        if matches!(ir.value(value).origin(), ValueOrigin::Argument(..)) && ir.value(value).location().is_none() {
            ir.set_argument_location(value, Some(places.at(Some(offset))));
        }
    }
}
