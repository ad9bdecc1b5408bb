//! Sparse conditional constant propagation: assumes that nothing runs, until it must.

use mlir_core::def::{Branch, Call, Point, RegionFlow, Traits};
use mlir_core::{Attr, Block, BlockId, Name, Op, OpId, Value, ValueId, Values};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::fold::folds;
use crate::rewrite::passed_operands;
use crate::symbols::{Reference, Tables, is_function, is_hidden, references};
use crate::{Constants, Editor, Folded, Outcome, PassError};

#[derive(Clone)]
enum Fact {
    /// With the dialect that can make it.
    Constant(Attr, Name),
    Varies,
}

/// A value with no entry is never computed.
#[derive(Default)]
pub(super) struct Facts(FxHashMap<ValueId, Fact>);

impl Facts {
    pub fn constant(&self, value: ValueId) -> Option<(&Attr, Name)> {
        match self.0.get(&value)? {
            Fact::Constant(attr, dialect) => Some((attr, dialect)),
            Fact::Varies => None,
        }
    }
}

struct Solver<'a> {
    root: Op<'a>,
    facts: Facts,
    reached: FxHashSet<BlockId>,
    pending: Vec<Op<'a>>,
    queued: FxHashSet<OpId>,
    tables: Tables,
    /// The functions that are only ever called directly, from within the root.
    closed: FxHashSet<OpId>,
    /// For each function, the calls that are reached.
    callers: FxHashMap<OpId, Vec<Op<'a>>>,
    listed_calls: FxHashSet<OpId>,
}

pub(super) fn propagate(editor: &Editor, root: OpId) -> Result<Facts, PassError> {
    let root = editor.op(root);
    let mut solver = Solver {
        root,
        facts: Facts::default(),
        reached: FxHashSet::default(),
        pending: Vec::new(),
        queued: FxHashSet::default(),
        tables: Tables::default(),
        closed: FxHashSet::default(),
        callers: FxHashMap::default(),
        listed_calls: FxHashSet::default(),
    };
    solver.find_closed_functions();
    solver.enter_blindly(root);
    while let Some(op) = solver.pending.pop() {
        editor.check_cancelled()?;
        solver.queued.remove(&op.id);
        solver.visit(op);
    }
    Ok(solver.facts)
}

impl<'a> Solver<'a> {
    fn find_closed_functions(&mut self) {
        let mut escaped = FxHashSet::default();
        let mut mentioned = FxHashSet::default();
        let mut candidates = Vec::new();
        self.root.walk(&mut |op| {
            if is_function(op) && is_hidden(op, self.root) {
                candidates.push(op);
            }
            // A call names its callee once. Any other reference lets a function escape.
            let mut callee = if op.regions().len() == 0 { self.tables.callee(op) } else { None };
            references(op, &mut |reference| match reference {
                Reference::Path(path) => {
                    for target in self.tables.resolve(op, path) {
                        if callee == Some(target) {
                            callee = None;
                        } else {
                            escaped.insert(target);
                        }
                    }
                }
                Reference::Mention(name) => _ = mentioned.insert(name),
            });
        });
        candidates
            .retain(|op| !escaped.contains(&op.id) && !op.symbol_name().is_some_and(|name| mentioned.contains(name)));
        self.closed.extend(candidates.iter().map(|op| op.id));
    }

    fn enqueue(&mut self, op: Op<'a>) {
        if op.block().is_some_and(|block| self.reached.contains(&block.id)) && self.queued.insert(op.id) {
            self.pending.push(op);
        }
    }

    fn reach(&mut self, block: Block<'a>) {
        if self.reached.insert(block.id) {
            for op in std::iter::successors(block.last_op(), |op| op.previous()) {
                self.enqueue(op);
            }
        }
    }

    fn join(&mut self, value: Value<'a>, fact: Fact) {
        let joined = match (self.facts.0.get(&value.id), fact) {
            (None, fact) => fact,
            (Some(Fact::Varies), _) => return,
            (Some(Fact::Constant(old, _)), Fact::Constant(new, _)) if *old == new => return,
            _ => Fact::Varies,
        };
        self.facts.0.insert(value.id, joined);
        for found in value.uses() {
            self.enqueue(found.op);
        }
    }

    fn give_up(&mut self, values: impl Iterator<Item = Value<'a>>) {
        for value in values {
            self.join(value, Fact::Varies);
        }
    }

    fn fact(&self, value: Value) -> Option<Fact> {
        let is_outside = || !value.block().and_then(Block::parent).is_some_and(|owner| self.root.contains(owner));
        self.facts.0.get(&value.id).cloned().or_else(|| is_outside().then_some(Fact::Varies))
    }

    fn flow(&mut self, from: Values<'a>, to: Values<'a>) {
        if !from.types().eq(to.types()) {
            return self.give_up(to);
        }
        for (from, to) in from.zip(to) {
            if let Some(fact) = self.fact(from) {
                self.join(to, fact);
            }
        }
    }

    /// `None` until every operand has been computed.
    fn constants(&self, op: Op) -> Option<Constants> {
        let constant = |fact| if let Fact::Constant(attr, _) = fact { Some(attr) } else { None };
        let values = op.operands().map(|operand| self.fact(operand).map(constant)).collect::<Option<_>>()?;
        Some(Constants::known(op, values))
    }

    /// Its regions may run with any arguments.
    fn enter_blindly(&mut self, op: Op<'a>) {
        for entry in op.regions().filter_map(|region| region.entry()) {
            self.reach(entry);
            self.give_up(entry.args());
        }
    }

    fn visit(&mut self, op: Op<'a>) -> Option<()> {
        if op.regions().len() > 0 {
            if let Some(flow) = op.def().get::<RegionFlow>() {
                for to in (flow.successors)(op, Point::Parent, self.constants(op)?.all()) {
                    self.flow_to_point(op, flow, op.operands().slice((flow.entry_operands)(op, to)), to);
                }
            } else if !self.closed.contains(&op.id) {
                self.enter_blindly(op);
                self.give_up(op.results());
            }
        } else if let Some(call) = op.def().get::<Call>() {
            self.visit_call(op, call);
        } else if !op.results().is_empty() {
            self.evaluate(op);
        }
        if op.successors().len() > 0 {
            self.visit_branch(op);
        } else if op.next().is_none() {
            self.visit_exit(op);
        }
        Some(())
    }

    fn evaluate(&mut self, op: Op<'a>) -> Option<()> {
        let constants = self.constants(op)?;
        let folded = op.result(0).constant().map(Folded::from).or_else(|| {
            folds(op, &constants).map(|(_, folded)| folded).find(|folded| matches!(folded, Folded::Results(_)))
        });
        let Some(Folded::Results(outcomes)) = folded else {
            self.give_up(op.results());
            return None;
        };
        for (outcome, result) in outcomes.into_iter().zip(op.results()) {
            let fact = match outcome {
                Outcome::Constant(attr) => Fact::Constant(attr, op.def().dialect()),
                // Only operands bring this op back when they change.
                Outcome::Value(id) => match op.operands().find(|operand| operand.id == id) {
                    Some(operand) => self.fact(operand)?,
                    None => self.own_constant(op.segment.value(id)),
                },
            };
            self.join(result, fact);
        }
        Some(())
    }

    fn own_constant(&self, value: Value) -> Fact {
        let constant = value.constant().zip(value.defining_op());
        constant.map_or(Fact::Varies, |(attr, op)| Fact::Constant(attr.clone(), op.def().dialect()))
    }

    fn visit_branch(&mut self, op: Op<'a>) -> Option<()> {
        let taken = match op.def().get::<Branch>() {
            Some(branch) => (branch.taken)(op, self.constants(op)?.all()),
            None => None,
        };
        for (index, block) in op.successors().enumerate() {
            if taken.is_some_and(|taken| taken != index) {
                continue;
            }
            self.reach(block);
            match passed_operands(op, index) {
                Some(passed) => self.flow(op.operands().slice(passed), block.args()),
                None => self.give_up(block.args()),
            }
        }
        Some(())
    }

    fn visit_call(&mut self, op: Op<'a>, call: &Call) {
        let callee = self.tables.callee(op).map(|callee| op.segment.op(callee));
        let Some(callee) =
            callee.filter(|&callee| is_function(callee) && callee != self.root && self.root.contains(callee))
        else {
            return self.give_up(op.results());
        };
        let body = callee.body();
        if let Some(entry) = body.entry() {
            self.reach(entry);
        }
        self.flow(op.group(call.arguments), body.args());
        if self.listed_calls.insert(op.id) {
            self.callers.entry(callee.id).or_default().push(op);
            let exits = body.blocks().filter(|block| self.reached.contains(&block.id)).filter_map(Block::last_op);
            let exits: Vec<Op> = exits.filter(|exit| exit.successors().len() == 0).collect();
            for exit in exits {
                self.flow_out(exit, op.results());
            }
        }
    }

    fn flow_out(&mut self, exit: Op<'a>, to: Values<'a>) {
        if exit.has(Traits::RETURN_LIKE) { self.flow(exit.operands(), to) } else { self.give_up(to) }
    }

    fn visit_exit(&mut self, exit: Op<'a>) -> Option<()> {
        let region = exit.parent_region()?;
        let parent = exit.parent().filter(|&parent| parent != self.root)?;
        if is_function(parent) {
            for call in self.callers.get(&parent.id)?.clone() {
                self.flow_out(exit, call.results());
            }
            return Some(());
        }
        let flow = parent.def().get::<RegionFlow>()?;
        let Some(passed) = exit.exit_operands() else {
            self.enter_blindly(parent);
            self.give_up(parent.results());
            return None;
        };
        for to in (flow.successors)(parent, Point::Region(region.index()), self.constants(exit)?.all()) {
            self.flow_to_point(parent, flow, exit.operands().slice(passed.clone()), to);
        }
        Some(())
    }

    fn flow_to_point(&mut self, op: Op<'a>, flow: &RegionFlow, passed: Values<'a>, to: Point) {
        let inputs = (flow.inputs)(op, to);
        let all = match to {
            Point::Parent => op.results(),
            Point::Region(index) => {
                if let Some(entry) = op.region(index).entry() {
                    self.reach(entry);
                }
                op.region(index).args()
            }
        };
        self.give_up(all.filter(|&value| !inputs.clone().any(|input| input == value)));
        self.flow(passed, inputs);
    }
}
