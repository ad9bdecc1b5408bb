//! Patterns for any op that passes values through its regions by [`RegionFlow`].

use mlir_core::def::{OpDef, Point, RegionFlow};
use mlir_core::{Op, Use, Value, ValueOrigin, Values};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use crate::{OpRules, Rewriter, require};

/// Adds the patterns that remove the op's unchanging, repeated and unused results and block arguments.
pub fn simplify_region_flow(def: &mut OpDef) {
    def.pattern("MakeRegionBranchOpSuccessorInputsDead", forward_unchanging)
        .pattern("RemoveDuplicateSuccessorInputUses", merge_repeated)
        .pattern("RemoveDeadRegionBranchOpSuccessorInputs", remove_unused);
}

/// An operand of the op or of a terminator, and the result or block argument that it arrives at.
#[derive(Clone, Copy)]
struct Edge<'a> {
    from: Use<'a>,
    to: Value<'a>,
}

impl<'a> Edge<'a> {
    fn value(&self) -> Value<'a> {
        self.from.op.operand(self.from.index)
    }
}

/// All the op's edges, those to one value side by side.
struct Edges<'a>(SmallVec<[Edge<'a>; 4]>);

impl<'a> Edges<'a> {
    fn of(op: Op<'a>) -> Option<Self> {
        let (flow, mut edges) = (op.def().get::<RegionFlow>()?, SmallVec::<[Edge; 4]>::new());
        let mut connect = |owner: Op<'a>, operands: std::ops::Range<usize>, inputs: Values<'a>| {
            edges.extend(operands.zip(inputs).map(|(index, to)| Edge { from: Use { op: owner, index }, to }));
        };
        for to in (flow.successors)(op, Point::Parent, &[]) {
            connect(op, (flow.entry_operands)(op, to), (flow.inputs)(op, to));
        }
        for (index, region) in op.regions().enumerate() {
            for exit in region.blocks().filter_map(|block| block.last_op()).filter(|last| last.successors().len() == 0)
            {
                for to in (flow.successors)(op, Point::Region(index), &[]) {
                    connect(exit, exit.exit_operands()?, (flow.inputs)(op, to));
                }
            }
        }
        edges.sort_by_key(|edge| edge.to.id);
        (!edges.is_empty()).then_some(Self(edges))
    }

    fn by_target(&self) -> impl Iterator<Item = &[Edge<'a>]> {
        self.0.chunk_by(|a, b| a.to == b.to)
    }

    fn to(&self, value: Value) -> &[Edge<'a>] {
        let rest = &self.0[self.0.partition_point(|edge| edge.to.id < value.id)..];
        &rest[..rest.partition_point(|edge| edge.to.id == value.id)]
    }

    /// The one value that can arrive at `input`, however often it is passed around.
    fn only_source(&self, input: Value<'a>) -> Option<Value<'a>> {
        let (mut source, mut seen, mut pending) =
            (None, FxHashSet::default(), SmallVec::<[Value; 4]>::from_elem(input, 1));
        while let Some(value) = pending.pop() {
            let edges = self.to(value);
            require(!edges.is_empty() || source.replace(value).is_none())?;
            pending.extend(edges.iter().map(Edge::value).filter(|&from| from != input && seen.insert(from.id)));
        }
        source
    }
}

/// for iter_args(a = x) { yield a } -> x, for both `a` and the result
fn forward_unchanging<'a>(op: Op<'a>, rw: &mut Rewriter<'a>) -> Option<()> {
    let edges = Edges::of(op)?;
    for input in edges.by_target().map(|edges| edges[0].to).filter(|input| !input.is_unused()) {
        let Some(source) = edges.only_source(input).filter(|source| source.ty() == input.ty()) else { continue };
        let is_inside = source.block()?.parent() == Some(op);
        if !is_inside
            || (source.defining_op().is_none() && input.defining_op().is_none() && source.block() == input.block())
        {
            rw.replace_uses(input, source);
        }
    }
    Some(())
}

/// for iter_args(a = x, b = x) { yield y, y } -> `a` for `b`
fn merge_repeated<'a>(op: Op<'a>, rw: &mut Rewriter<'a>) -> Option<()> {
    require(op.results().len() > 1 || op.operands().len() > 1)?;
    let edges = Edges::of(op)?;
    let mut firsts = FxHashMap::default();
    for edges in edges.by_target().filter(|_| edges.0.len() > 1) {
        let input = edges[0].to;
        let sources: SmallVec<[_; 2]> = edges.iter().map(|edge| (edge.from.op.id, edge.value().id)).collect();
        let first = *firsts.entry((input.block(), input.ty(), sources)).or_insert(input);
        if first != input && !input.is_unused() {
            rw.replace_uses(input, first);
        }
    }
    Some(())
}

/// Removes the results and block arguments that are unused, as are all that share an operand with them.
fn remove_unused<'a>(op: Op<'a>, rw: &mut Rewriter<'a>) -> Option<()> {
    require(op.results().chain(op.regions().flat_map(|region| region.args())).any(Value::is_unused))?;
    let edges = Edges::of(op)?;
    let source = |edge: &Edge| (edge.from.op.id, edge.from.index);
    let mut dead: FxHashSet<Value> = edges.0.iter().map(|edge| edge.to).filter(|input| input.is_unused()).collect();
    loop {
        let needed: FxHashSet<_> = edges.0.iter().filter(|edge| !dead.contains(&edge.to)).map(source).collect();
        let count = dead.len();
        edges.0.iter().filter(|edge| needed.contains(&source(edge))).for_each(|edge| _ = dead.remove(&edge.to));
        if dead.len() == count {
            break;
        }
    }
    let mut operands: Vec<_> = edges.0.iter().filter(|edge| dead.contains(&edge.to)).map(source).collect();
    operands.sort_unstable();
    operands.dedup();
    operands
        .iter()
        .rev()
        .filter(|(owner, _)| *owner != op.id)
        .for_each(|&(exit, index)| rw.remove_operand(exit, index));
    for arg in op.regions().flat_map(|region| region.args().rev()).filter(|arg| dead.contains(arg)) {
        let ValueOrigin::Argument(block, index) = arg.origin() else { continue };
        rw.remove_argument(block, index);
    }
    let kept: Vec<Value> = op.results().filter(|result| !dead.contains(result)).collect();
    let rebuilt =
        (kept.len() < op.results().len()).then(|| rw.like(op).results(kept.iter().map(|result| result.ty())).build());
    let holder = rebuilt.as_ref().map_or(op.id, |rebuilt| rebuilt.id);
    operands.iter().rev().filter(|(owner, _)| *owner == op.id).for_each(|&(_, index)| rw.remove_operand(holder, index));
    if let Some(rebuilt) = rebuilt {
        op.regions().zip(rebuilt.regions).for_each(|(old, new)| rw.move_blocks(old, new));
        kept.into_iter().zip(rebuilt.results).for_each(|(old, new)| rw.replace_uses(old, new));
        rw.erase(op);
    }
    Some(())
}
