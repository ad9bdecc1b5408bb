//! A function's blocks and its data flow, as graphs to draw.

use mlir_core::{Block, Op, Value};
use mlir_syntax::Span;
use rustc_hash::FxHashMap;

use super::markdown::elided;
use crate::{Document, Refusal};

/// A picture of more would show nothing.
const MOST_NODES: usize = 1000;
const LINES_IN_A_BLOCK: usize = 12;

#[derive(Clone, Debug, Default)]
pub struct Graph {
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    pub is_truncated: bool,
}

#[derive(Clone, Debug)]
pub struct Node {
    pub title: String,
    pub span: Span,
    /// Lines of text, each with what it shows.
    pub lines: Vec<(String, Span)>,
}

/// Between two nodes, by index.
#[derive(Clone, Debug)]
pub struct Edge {
    pub from: usize,
    pub to: usize,
    pub label: String,
}

pub struct FunctionGraphs {
    pub name: String,
    /// The blocks of nested regions too, each entered from the block of its op.
    pub blocks: Graph,
    pub data_flow: Graph,
}

impl Document<'_> {
    pub fn graphs(&self, offset: u32) -> Result<FunctionGraphs, Refusal> {
        let view = self.parse.view();
        let function = self
            .op_on_line(offset)
            .and_then(|op| self.function_around(view.op(op)))
            .ok_or("the cursor is not in a function")?;
        let (mut ops, mut blocks) = (Vec::new(), Vec::new());
        function.walk(&mut |op| {
            if !self.span_of(op).is_empty() && ops.len() <= MOST_NODES {
                ops.push(op);
                blocks.extend(
                    op.regions()
                        .filter(|region| self.region_span(*region).is_some())
                        .flat_map(|region| region.blocks())
                        .take(MOST_NODES),
                );
            }
        });
        let is_truncated = ops.len() > MOST_NODES;
        let name = self.symbol(function).map_or(function.name().to_owned(), |symbol| symbol.name);
        let data_flow = self.data_flow(&ops[1..], &blocks);
        Ok(FunctionGraphs {
            name,
            blocks: Graph { is_truncated, ..self.block_graph(&blocks) },
            data_flow: Graph { is_truncated: is_truncated || data_flow.is_truncated, ..data_flow },
        })
    }

    fn line_of_op(&self, op: Op) -> (String, Span) {
        (elided(self.headline(op).replace("\n    ", " "), 72), self.parse.spans(op.key()).name)
    }

    fn block_graph(&self, blocks: &[Block]) -> Graph {
        let (indices, mut graph): (FxHashMap<Block, usize>, _) =
            (blocks.iter().copied().zip(0..).collect(), Graph::default());
        for (from, &block) in blocks.iter().enumerate() {
            let (label, parent) = (self.label_of(block), block.parent());
            let title =
                label.map_or_else(|| parent.map_or("", Op::name).to_owned(), |label| self.slice(label).into_owned());
            let span = label.or(parent.map(|op| self.parse.name_span(op))).unwrap_or_default();
            let mut written = block.ops().filter(|op| !self.span_of(*op).is_empty());
            let mut lines: Vec<_> = written.by_ref().take(LINES_IN_A_BLOCK).map(|op| self.line_of_op(op)).collect();
            let (hidden, last) = written.fold((0, None), |(count, _), op| (count + 1, Some(op)));
            lines.extend(
                (hidden > 1)
                    .then(|| (format!("… {} more", hidden - 1), span))
                    .into_iter()
                    .chain(last.map(|op| self.line_of_op(op))),
            );
            graph.nodes.push(Node { title, span, lines });
            let names = block.last_op().map_or(&[][..], |last| &last.def().successors);
            for (index, to) in
                block.successors().enumerate().filter_map(|(index, next)| Some((index, *indices.get(&next)?)))
            {
                let label = names
                    .get(index)
                    .or(names.last())
                    .filter(|_| names.len() > 1)
                    .map_or("", |successor| successor.name)
                    .to_owned();
                graph.edges.push(Edge { from, to, label });
            }
            if let Some((op, &outer)) =
                parent.filter(|_| block.is_entry()).and_then(|op| Some((op, indices.get(&op.block()?)?)))
            {
                let region = block.region().and_then(|region| op.def().regions.get(region.index()));
                graph.edges.push(Edge {
                    from: outer,
                    to: from,
                    label: region.map_or("region", |region| region.name).to_owned(),
                });
            }
        }
        graph
    }

    fn data_flow(&self, ops: &[Op], blocks: &[Block]) -> Graph {
        let (mut graph, mut sources) = (Graph::default(), FxHashMap::<Value, usize>::default());
        for argument in blocks.iter().flat_map(|block| block.args()).take(MOST_NODES) {
            let span = self.definition_of(argument).map(|key| self.parse.event(key).span).unwrap_or_default();
            sources.insert(argument, graph.nodes.len());
            graph.nodes.push(Node {
                title: self.slice(span).into_owned(),
                span,
                lines: vec![(elided(argument.ty(), 40), span)],
            });
        }
        let first = graph.nodes.len();
        let ops = &ops[..ops.len().min(MOST_NODES - first)];
        graph.is_truncated = first + ops.len() == MOST_NODES;
        for (&op, index) in ops.iter().zip(first..) {
            let span = self.parse.spans(op.key()).name;
            let result =
                |result: Value| result.constant().map_or(elided(result.ty(), 40), |constant| elided(constant, 40));
            sources.extend(op.results().map(|result| (result, index)));
            graph.nodes.push(Node {
                title: op.name().to_owned(),
                span,
                lines: op.results().take(4).map(|value| (result(value), span)).collect(),
            });
        }
        for (&op, to) in ops.iter().zip(first..) {
            let known = op.operands().filter_map(|operand| Some((operand, *sources.get(&operand)?)));
            let label =
                |operand, from| if from < first { String::new() } else { self.name_of(operand).unwrap_or_default() };
            graph.edges.extend(known.map(|(operand, from)| Edge { from, to, label: label(operand, from) }));
            let owner = op
                .parent()
                .filter(|_| op.exit_operands().is_some())
                .and_then(|parent| sources.get(&parent.results().next()?));
            let arguments = op.successors().flat_map(Block::args).filter_map(|argument| sources.get(&argument));
            let receivers = owner.into_iter().chain(arguments);
            graph.edges.extend(receivers.map(|&receiver| Edge { from: to, to: receiver, label: String::new() }));
        }
        graph
    }
}
