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

impl Graph {
    fn connect(&mut self, from: usize, to: usize, label: impl Into<String>) {
        self.edges.push(Edge { from, to, label: label.into() });
    }
}

impl Document<'_> {
    pub fn graphs(&self, offset: u32) -> Result<FunctionGraphs, Refusal> {
        let view = self.parse.view();
        let function = self.op_on_line(offset).and_then(|op| self.function_around(view.op(op)));
        let function = function.ok_or("the cursor is not in a function")?;

        // The function itself comes first.
        let mut ops = Vec::new();
        let mut blocks = Vec::new();
        function.walk(&mut |op| {
            if self.is_written(op) && ops.len() <= MOST_NODES {
                ops.push(op);
                let written_regions = op.regions().filter(|&region| self.region_span(region).is_some());
                blocks.extend(written_regions.flat_map(|region| region.blocks()).take(MOST_NODES));
            }
        });

        let is_truncated = ops.len() > MOST_NODES;
        let mut data_flow = self.data_flow(&ops[1..], &blocks);
        data_flow.is_truncated |= is_truncated;
        Ok(FunctionGraphs {
            name: self.symbol(function).map_or(function.name().to_owned(), |symbol| symbol.name),
            blocks: Graph { is_truncated, ..self.block_graph(&blocks) },
            data_flow,
        })
    }

    fn block_graph(&self, blocks: &[Block]) -> Graph {
        let nodes: FxHashMap<Block, usize> = blocks.iter().copied().zip(0..).collect();
        let mut graph = Graph::default();
        for (node, &block) in blocks.iter().enumerate() {
            graph.nodes.push(self.block_node(block));
            for (index, successor) in block.successors().enumerate() {
                if let Some(&next) = nodes.get(&successor) {
                    graph.connect(node, next, successor_name(block, index));
                }
            }
            if block.is_entry()
                && let Some(owner) = block.parent()
                && let Some(&outer) = owner.block().and_then(|outer| nodes.get(&outer))
            {
                let region = block.region().and_then(|region| owner.def().regions.get(region.index()));
                graph.connect(outer, node, region.map_or("region", |region| region.name));
            }
        }
        graph
    }

    /// It shows the block's first ops, and its last.
    fn block_node(&self, block: Block) -> Node {
        let (title, span) = match (self.label_of(block), block.parent()) {
            (Some(label), _) => (self.slice(label).into_owned(), label),
            (None, Some(owner)) => (owner.name().to_owned(), self.parse.name_span(owner)),
            (None, None) => Default::default(),
        };
        let mut written = block.ops().filter(|&op| self.is_written(op));
        let mut lines: Vec<_> = written.by_ref().take(LINES_IN_A_BLOCK).map(|op| self.line_of_op(op)).collect();
        if let Some((left_out, last)) = written.enumerate().last() {
            if left_out > 0 {
                lines.push((format!("… {left_out} more"), span));
            }
            lines.push(self.line_of_op(last));
        }
        Node { title, span, lines }
    }

    fn line_of_op(&self, op: Op) -> (String, Span) {
        let one_line = self.headline(op).replace("\n    ", " ");
        (elided(one_line, 72), self.parse.spans(op.key()).name)
    }

    /// It has a node for each argument, and then one for each op.
    fn data_flow(&self, ops: &[Op], blocks: &[Block]) -> Graph {
        let mut graph = Graph::default();
        let mut sources = FxHashMap::<Value, usize>::default();
        for argument in blocks.iter().flat_map(|block| block.args()).take(MOST_NODES) {
            sources.insert(argument, graph.nodes.len());
            graph.nodes.push(self.argument_node(argument));
        }

        let first_op_node = graph.nodes.len();
        let ops = &ops[..ops.len().min(MOST_NODES - first_op_node)];
        for &op in ops {
            sources.extend(op.results().map(|result| (result, graph.nodes.len())));
            graph.nodes.push(self.op_node(op));
        }
        graph.is_truncated = graph.nodes.len() == MOST_NODES;

        for (&op, node) in ops.iter().zip(first_op_node..) {
            for operand in op.operands() {
                let Some(&source) = sources.get(&operand) else { continue };
                // An argument's node shows its name already.
                let label = if source < first_op_node { None } else { self.name_of(operand) };
                graph.connect(source, node, label.unwrap_or_default());
            }
            for receiver in receivers(op) {
                if let Some(&receiver) = sources.get(&receiver) {
                    graph.connect(node, receiver, "");
                }
            }
        }
        graph
    }

    fn argument_node(&self, argument: Value) -> Node {
        let span = self.definition_of(argument).map(|key| self.parse.event(key).span).unwrap_or_default();
        Node { title: self.slice(span).into_owned(), span, lines: vec![(elided(argument.ty(), 40), span)] }
    }

    fn op_node(&self, op: Op) -> Node {
        let span = self.parse.spans(op.key()).name;
        let describe = |result: Value| match result.constant() {
            Some(constant) => elided(constant, 40),
            None => elided(result.ty(), 40),
        };
        let lines = op.results().take(4).map(|result| (describe(result), span)).collect();
        Node { title: op.name().to_owned(), span, lines }
    }
}

/// What the block's last op calls its successor of this index. Empty if it has only one kind.
fn successor_name(block: Block, index: usize) -> &'static str {
    match block.last_op().map(|last| &last.def().successors) {
        // The last may be variadic.
        Some(defs) if defs.len() > 1 => defs[index.min(defs.len() - 1)].name,
        _ => "",
    }
}

/// Where a terminator passes values on to: a result of the op around it, and the arguments of its successors.
fn receivers(op: Op<'_>) -> impl Iterator<Item = Value<'_>> {
    let result = match op.parent() {
        Some(parent) if op.exit_operands().is_some() => parent.results().next(),
        _ => None,
    };
    result.into_iter().chain(op.successors().flat_map(Block::args))
}
