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
        let mut graph = Self::default();
        let mut mentioned = FxHashSet::<Attr>::default();
        root.walk(&mut |op| {
            let target = if is_function(op) { Some(op.id) } else { graph.tables.callee(op) };
            if let Some(target) = target
                && let Some(owner) = op.ancestors().find(|&op| is_function(op))
            {
                graph.edges.entry(owner.id).or_default().push(target);
            }
            if is_function(op) {
                graph.functions.push(op.id);
                if is_hidden(op, root) {
                    graph.counts.insert(op.id, 0);
                }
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
        for &symbol in symbols {
            self.counts.entry(symbol).and_modify(|count| *count += change);
        }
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
        let mut search = Search {
            edges: &self.edges,
            recursive: &mut self.recursive,
            known: self.functions.iter().copied().collect(),
            numbers: FxHashMap::default(),
            frames: Vec::new(),
            open: Vec::new(),
            order: Vec::new(),
        };
        for &function in &self.functions {
            search.run_from(function);
        }
        search.order
    }
}

/// The number of a function whose component is complete. It lowers no other's.
const DONE: usize = usize::MAX;

/// It keeps a stack of its own, since chains of calls may be very long.
struct Search<'a> {
    edges: &'a FxHashMap<OpId, Vec<OpId>>,
    recursive: &'a mut FxHashSet<OpId>,
    /// The callees that have a body.
    known: FxHashSet<OpId>,
    /// In the order of the visits.
    numbers: FxHashMap<OpId, usize>,
    frames: Vec<Frame<'a>>,
    /// The visited functions that are in no component yet.
    open: Vec<OpId>,
    order: Vec<OpId>,
}

struct Frame<'a> {
    function: OpId,
    unfollowed: std::slice::Iter<'a, OpId>,
    /// The lowest number that its edges reach.
    lowest: usize,
}

impl<'a> Search<'a> {
    fn callees(&self, function: OpId) -> &'a [OpId] {
        self.edges.get(&function).map_or(&[], Vec::as_slice)
    }

    fn run_from(&mut self, root: OpId) {
        self.follow(root);
        while let Some(frame) = self.frames.last_mut() {
            if let Some(&callee) = frame.unfollowed.next() {
                self.follow(callee);
                continue;
            }
            let Frame { function, lowest, .. } = *frame;
            self.frames.pop();
            if lowest == self.numbers[&function] {
                self.close_component(function);
            }
            self.note_reached(lowest);
        }
    }

    fn follow(&mut self, function: OpId) {
        if let Some(&number) = self.numbers.get(&function) {
            self.note_reached(number);
        } else if self.known.contains(&function) {
            let number = self.numbers.len();
            self.numbers.insert(function, number);
            self.open.push(function);
            self.frames.push(Frame { function, unfollowed: self.callees(function).iter(), lowest: number });
        }
    }

    fn note_reached(&mut self, number: usize) {
        if let Some(frame) = self.frames.last_mut() {
            frame.lowest = frame.lowest.min(number);
        }
    }

    fn close_component(&mut self, first: OpId) {
        let start = self.open.iter().rposition(|&function| function == first).unwrap_or(0);
        let component = self.open.split_off(start);
        if component.len() > 1 || self.callees(first).contains(&first) {
            self.recursive.extend(&component);
        }
        self.numbers.extend(component.iter().map(|&member| (member, DONE)));
        self.order.extend(component.into_iter().rev());
    }
}
