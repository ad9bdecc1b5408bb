//! Who calls whom, and how often each function is named.

use mlir_core::{Attr, Op, OpId};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use crate::symbols::{Reference, Tables, is_function, is_hidden, references};

#[derive(Default)]
pub(super) struct CallGraph {
    pub tables: Tables,
    functions: Vec<OpId>,
    /// The functions that each one calls or holds.
    edges: FxHashMap<OpId, Vec<OpId>>,
    /// How many references there are to each function that may be deleted once it has none.
    counts: FxHashMap<OpId, isize>,
    /// Those on a cycle of calls.
    pub recursive: FxHashSet<OpId>,
}

impl CallGraph {
    pub fn new(root: Op) -> Self {
        let (mut graph, mut mentioned) = (Self::default(), FxHashSet::<Attr>::default());
        root.walk(&mut |op| {
            let target = if is_function(op) { Some(op.id) } else { graph.tables.callee(op) };
            let owner = target.and_then(|_| op.ancestors().find(|&op| is_function(op)));
            if let Some((owner, target)) = owner.zip(target) {
                graph.edges.entry(owner.id).or_default().push(target);
            }
            if is_function(op) {
                graph.functions.push(op.id);
                graph.counts.extend(is_hidden(op, root).then_some((op.id, 0)));
            }
            references(op, &mut |reference| {
                if let Reference::Mention(name) = reference {
                    mentioned.insert(name);
                }
            });
        });
        graph.counts.retain(|&op, _| !root.segment.op(op).symbol_name().is_some_and(|name| mentioned.contains(name)));
        graph.count_within(root, 1);
        graph
    }

    /// Whether a function around the op is on a cycle of calls. It needs [`bottom_up`](Self::bottom_up) to have run.
    pub fn is_in_recursion(&self, op: Op) -> bool {
        op.ancestors().any(|ancestor| self.recursive.contains(&ancestor.id))
    }

    /// The symbols that the op itself names.
    pub fn named_by(&mut self, op: Op) -> SmallVec<[OpId; 2]> {
        let mut named = SmallVec::new();
        references(op, &mut |reference| {
            if let Reference::Path(path) = reference {
                named.extend(self.tables.resolve(op, path));
            }
        });
        named
    }

    pub fn add_references(&mut self, symbols: &[OpId], change: isize) {
        symbols.iter().for_each(|&symbol| _ = self.counts.entry(symbol).and_modify(|count| *count += change));
    }

    /// Adds `change` to the count of each function that the op itself names.
    pub fn count(&mut self, op: Op, change: isize) {
        let named = self.named_by(op);
        self.add_references(&named, change);
    }

    pub fn count_within(&mut self, op: Op, change: isize) {
        op.walk(&mut |op| self.count(op, change));
    }

    /// `None` for a function that must stay.
    pub fn references_to(&self, function: OpId) -> Option<isize> {
        self.counts.get(&function).copied()
    }

    /// The functions, callees first, by Tarjan's search for strongly connected components.
    pub fn bottom_up(&mut self) -> Vec<OpId> {
        const DONE: usize = usize::MAX;
        let known: FxHashSet<OpId> = self.functions.iter().copied().collect();
        let (mut order, mut open, mut numbers) = (Vec::new(), Vec::new(), FxHashMap::<OpId, usize>::default());
        // Each frame is a function, how many of its edges are followed, and the lowest number that they reach.
        let mut frames: Vec<(OpId, usize, usize)> = Vec::new();
        let mut roots = self.functions.iter().copied();
        loop {
            let next = match frames.last_mut() {
                Some((function, followed, _)) => {
                    *followed += 1;
                    self.edges.get(function).and_then(|edges| edges.get(*followed - 1)).copied()
                }
                None => roots.next(),
            };
            let reached = match next {
                Some(next) if !known.contains(&next) => continue,
                Some(next) if let Some(&number) = numbers.get(&next) => number,
                Some(next) => {
                    frames.push((next, 0, numbers.len()));
                    numbers.insert(next, numbers.len());
                    open.push(next);
                    continue;
                }
                None => {
                    let Some((function, _, lowest)) = frames.pop() else { return order };
                    if lowest == numbers[&function] {
                        let component = open.split_off(open.iter().rposition(|&op| op == function).unwrap_or(0));
                        if component.len() > 1
                            || self.edges.get(&function).is_some_and(|edges| edges.contains(&function))
                        {
                            self.recursive.extend(&component);
                        }
                        numbers.extend(component.iter().map(|&member| (member, DONE)));
                        order.extend(component.into_iter().rev());
                    }
                    lowest
                }
            };
            if let Some((.., lowest)) = frames.last_mut() {
                *lowest = reached.min(*lowest);
            }
        }
    }
}
