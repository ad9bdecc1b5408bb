//! Patterns for any op that passes values through its regions by [`RegionFlow`].
//!
//! They work on a graph. An edge leads from an operand, of the op or of a terminator in it, to an input: a result or
//! a block argument that the operand may arrive at.

use std::ops::Range;

use mlir_core::def::{OpDef, Point, RegionFlow};
use mlir_core::{Op, OpId, Use, Value, ValueOrigin, Values};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::{SmallVec, smallvec};

use crate::{OpRules, Rewriter, require};

/// Adds the patterns that remove the op's unchanging, repeated and unused results and block arguments.
pub fn simplify_region_flow(def: &mut OpDef) {
    def.pattern("MakeRegionBranchOpSuccessorInputsDead", forward_unchanging)
        .pattern("RemoveDuplicateSuccessorInputUses", merge_repeated)
        .pattern("RemoveDeadRegionBranchOpSuccessorInputs", remove_unused);
}

#[derive(Clone, Copy)]
struct Edge<'a> {
    from: Use<'a>,
    to: Value<'a>,
}

/// Where an edge starts, in a form that can be sorted and hashed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Operand {
    owner: OpId,
    index: usize,
}

impl<'a> Edge<'a> {
    fn value(&self) -> Value<'a> {
        self.from.op.operand(self.from.index)
    }

    fn operand(&self) -> Operand {
        Operand { owner: self.from.op.id, index: self.from.index }
    }
}

struct Graph<'a> {
    /// Sorted by the input that they lead to.
    edges: SmallVec<[Edge<'a>; 4]>,
}

impl<'a> Graph<'a> {
    /// `None` if the op passes no values.
    fn of(op: Op<'a>) -> Option<Self> {
        let flow = op.def().get::<RegionFlow>()?;
        let mut graph = Self { edges: SmallVec::new() };
        for to in (flow.successors)(op, Point::Parent, &[]) {
            graph.connect(op, (flow.entry_operands)(op, to), (flow.inputs)(op, to));
        }
        for (index, region) in op.regions().enumerate() {
            let last_ops = region.blocks().filter_map(|block| block.last_op());
            for exit in last_ops.filter(|last| last.successors().len() == 0) {
                for to in (flow.successors)(op, Point::Region(index), &[]) {
                    graph.connect(exit, exit.exit_operands()?, (flow.inputs)(op, to));
                }
            }
        }
        require(!graph.edges.is_empty())?;
        graph.edges.sort_by_key(|edge| edge.to.id);
        Some(graph)
    }

    fn connect(&mut self, owner: Op<'a>, operands: Range<usize>, inputs: Values<'a>) {
        self.edges.extend(operands.zip(inputs).map(|(index, to)| Edge { from: Use { op: owner, index }, to }));
    }

    /// Each input, with the edges that lead to it.
    fn inputs(&self) -> impl Iterator<Item = (Value<'a>, &[Edge<'a>])> {
        self.edges.chunk_by(|a, b| a.to == b.to).map(|edges| (edges[0].to, edges))
    }

    fn edges_to(&self, value: Value) -> &[Edge<'a>] {
        let start = self.edges.partition_point(|edge| edge.to.id < value.id);
        let count = self.edges[start..].partition_point(|edge| edge.to.id == value.id);
        &self.edges[start..start + count]
    }

    /// The one value that can arrive at `input`, however often it is passed around.
    fn only_source(&self, input: Value<'a>) -> Option<Value<'a>> {
        let mut source = None;
        let mut seen = FxHashSet::default();
        let mut pending: SmallVec<[Value; 4]> = smallvec![input];
        while let Some(value) = pending.pop() {
            let edges = self.edges_to(value);
            if edges.is_empty() {
                require(source.is_none())?;
                source = Some(value);
            }
            for earlier in edges.iter().map(Edge::value) {
                if earlier != input && seen.insert(earlier.id) {
                    pending.push(earlier);
                }
            }
        }
        source
    }

    /// The inputs that can go: they are unused, as are all that share an operand with them.
    fn dead_inputs(&self) -> FxHashSet<Value<'a>> {
        let inputs = self.edges.iter().map(|edge| edge.to);
        let mut dead: FxHashSet<Value> = inputs.filter(|input| input.is_unused()).collect();
        loop {
            let live_edges = self.edges.iter().filter(|edge| !dead.contains(&edge.to));
            let needed: FxHashSet<Operand> = live_edges.map(Edge::operand).collect();
            let count_before = dead.len();
            for edge in &self.edges {
                if needed.contains(&edge.operand()) {
                    dead.remove(&edge.to);
                }
            }
            if dead.len() == count_before {
                return dead;
            }
        }
    }

    /// The operands that lead to these inputs. The last comes first, so that removing one does not move the others.
    fn operands_of(&self, inputs: &FxHashSet<Value<'a>>) -> Vec<Operand> {
        let edges = self.edges.iter().filter(|edge| inputs.contains(&edge.to));
        let mut operands: Vec<Operand> = edges.map(Edge::operand).collect();
        operands.sort_unstable_by(|a, b| b.cmp(a));
        operands.dedup();
        operands
    }
}

/// `for iter_args(a = x) { yield a } -> x`, for both `a` and the result
fn forward_unchanging<'a>(op: Op<'a>, rw: &mut Rewriter<'a>) -> Option<()> {
    let graph = Graph::of(op)?;
    for (input, _) in graph.inputs().filter(|(input, _)| !input.is_unused()) {
        let Some(source) = graph.only_source(input).filter(|source| source.ty() == input.ty()) else { continue };
        // The source must be visible wherever the input is used.
        let is_outside = source.block()?.parent() != Some(op);
        if is_outside || are_arguments_of_one_block(source, input) {
            rw.replace_uses(input, source);
        }
    }
    Some(())
}

fn are_arguments_of_one_block(first: Value, second: Value) -> bool {
    first.defining_op().is_none() && second.defining_op().is_none() && first.block() == second.block()
}

/// `for iter_args(a = x, b = x) { f(b); yield y, y } -> for iter_args(a = x, b = x) { f(a); yield y, y }`
fn merge_repeated<'a>(op: Op<'a>, rw: &mut Rewriter<'a>) -> Option<()> {
    require(op.results().len() > 1 || op.operands().len() > 1)?;
    let graph = Graph::of(op)?;
    require(graph.edges.len() > 1)?;
    let mut first_with_sources = FxHashMap::default();
    for (input, edges) in graph.inputs() {
        let sources: SmallVec<[_; 2]> = edges.iter().map(|edge| (edge.from.op.id, edge.value().id)).collect();
        let first = *first_with_sources.entry((input.block(), input.ty(), sources)).or_insert(input);
        if first != input && !input.is_unused() {
            rw.replace_uses(input, first);
        }
    }
    Some(())
}

/// `for iter_args(a = x) { yield y } -> for { yield }`, where `a` and the result are unused
fn remove_unused<'a>(op: Op<'a>, rw: &mut Rewriter<'a>) -> Option<()> {
    let args = op.regions().flat_map(|region| region.args());
    require(op.results().chain(args).any(Value::is_unused))?;
    let graph = Graph::of(op)?;
    let dead = graph.dead_inputs();
    let dead_operands = graph.operands_of(&dead);

    for operand in dead_operands.iter().filter(|operand| operand.owner != op.id) {
        rw.remove_operand(operand.owner, operand.index);
    }
    for arg in op.regions().flat_map(|region| region.args().rev()).filter(|arg| dead.contains(arg)) {
        let ValueOrigin::Argument(block, index) = arg.origin() else { continue };
        rw.remove_argument(block, index);
    }

    let remove_own_operands = |from: OpId, rw: &mut Rewriter| {
        for operand in dead_operands.iter().filter(|operand| operand.owner == op.id) {
            rw.remove_operand(from, operand.index);
        }
    };
    let kept_results: Vec<Value> = op.results().filter(|result| !dead.contains(result)).collect();
    if kept_results.len() == op.results().len() {
        remove_own_operands(op.id, rw);
        return Some(());
    }

    // An op cannot lose results in place.
    let rebuilt = rw.like(op).results(kept_results.iter().map(|result| result.ty())).build();
    remove_own_operands(rebuilt.id, rw);
    for (old, new) in op.regions().zip(rebuilt.regions) {
        rw.move_blocks(old, new);
    }
    for (old, new) in kept_results.into_iter().zip(rebuilt.results) {
        rw.replace_uses(old, new);
    }
    rw.erase(op)
}
