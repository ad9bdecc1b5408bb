//! Makes changes at once, and tells the worklist and the journal.

use std::cell::RefCell;
use std::sync::Arc;

use mlir_core::def::{Dialect, Dialects, OpDef, Standing};
use mlir_core::{Attr, Block, BlockId, Ir, Name, NewOp, Op, OpId, Position, RegionId, Type, ValueId};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::worklist::Worklist;
use super::{Journal, Marks};
use crate::rules::Materialize;
use crate::{Constants, Folded, Outcome, PassError, Rewriter, Rule, Update};

/// The IR that passes work on, with what limits and observes them.
///
/// Its methods do as they are told. [`rewrite`](Self::rewrite) alone checks [`may_change`](Self::may_change).
pub struct Editor<'a> {
    pub(crate) ir: &'a mut Ir,
    pub(crate) dialects: &'a dyn Dialects,
    loaded: RefCell<FxHashMap<Name, Option<Arc<Dialect>>>>,
    pub(crate) worklist: Worklist,
    /// Set it to have changes recorded.
    pub journal: Option<Journal>,
    /// Asked now and then. Once it says yes, passes stop with [`PassError::Cancelled`] and leave valid IR.
    pub cancelled: Option<&'a dyn Fn() -> bool>,
    /// Scratch space that would cost too much to make anew for each function.
    pub(crate) marks: Marks,
    /// The ops that existed when the selection was made and are outside it.
    unselected: Option<FxHashSet<OpId>>,
    /// Ops that must be neither erased nor moved. Their operands and regions may change.
    pub pinned: FxHashSet<OpId>,
    has_opaque_ops: bool,
    /// Where new ops go: before an op, or at the end of a block.
    pub(crate) cursor: Option<Position>,
}

fn is_unread(op: Op) -> bool {
    matches!(op.def().standing, Standing::Opaque | Standing::Broken) || crate::rules::has_unmodelled_attribute(op)
}

impl<'a> Editor<'a> {
    pub fn new(ir: &'a mut Ir, dialects: &'a dyn Dialects) -> Self {
        ir.track_uses();
        Self {
            has_opaque_ops: ir.op_ids().any(|op| is_unread(ir.op(op))),
            ir,
            dialects,
            loaded: RefCell::default(),
            worklist: Worklist::default(),
            journal: None,
            cancelled: None,
            marks: Marks::default(),
            unselected: None,
            pinned: FxHashSet::default(),
            cursor: None,
        }
    }

    /// Restricts all passes to these ops, what is in them, and the ops that the passes create. Elsewhere only the uses
    /// of replaced values change, and constants stay where they are.
    pub fn select(&mut self, ops: impl IntoIterator<Item = OpId>) {
        let mut unselected: FxHashSet<OpId> = self.ir.op_ids().collect();
        for op in ops {
            self.ir.op(op).walk(&mut |op| _ = unselected.remove(&op.id));
        }
        self.unselected = Some(unselected);
    }

    /// For changes that need no worklist, and that the caller enters in the journal itself.
    pub fn ir_mut(&mut self) -> &mut Ir {
        self.ir
    }

    pub fn dialects(&self) -> &'a dyn Dialects {
        self.dialects
    }

    pub fn ir(&self) -> &Ir {
        self.ir
    }

    #[inline]
    pub fn op(&self, op: OpId) -> Op<'_> {
        self.ir.op(op)
    }

    pub fn check_cancelled(&self) -> Result<(), PassError> {
        if self.cancelled.is_some_and(|cancelled| cancelled()) { Err(PassError::Cancelled) } else { Ok(()) }
    }

    /// The op's regions, for a loop that changes them.
    pub(crate) fn regions(&self, op: OpId) -> SmallVec<[RegionId; 2]> {
        self.op(op).regions().map(|region| region.id).collect()
    }

    /// The op and all that is in it, in the order of the text.
    pub fn ops_within(&self, root: OpId) -> Vec<OpId> {
        let mut ops = Vec::new();
        self.op(root).walk(&mut |op| ops.push(op.id));
        ops
    }

    pub fn has_selection(&self) -> bool {
        self.unselected.is_some()
    }

    #[inline]
    pub fn is_selected(&self, op: OpId) -> bool {
        self.unselected.as_ref().is_none_or(|unselected| !unselected.contains(&op))
    }

    /// Whether it is selected and not opaque.
    #[inline]
    pub fn may_change(&self, op: OpId) -> bool {
        self.is_selected(op) && !(self.has_opaque_ops && is_unread(self.op(op)))
    }

    fn is_unrestricted(&self) -> bool {
        !self.has_opaque_ops && !self.has_selection() && self.pinned.is_empty()
    }

    /// Whether it may be moved or erased, with all that is in it.
    pub fn may_move(&self, op: OpId) -> bool {
        let inner = || self.op(op).regions().flat_map(|region| region.ops());
        self.is_unrestricted()
            || (self.may_change(op) && !self.pinned.contains(&op) && inner().all(|op| self.may_move(op.id)))
    }

    /// Whether the block may be moved, merged or erased.
    pub fn may_move_block(&self, block: BlockId) -> bool {
        self.is_unrestricted()
            || (self.may_change_arguments(block) && self.ir.block(block).ops().all(|op| self.may_move(op.id)))
    }

    /// A block's label counts as selected along with its first op.
    pub fn may_change_arguments(&self, block: BlockId) -> bool {
        let block: Block = self.ir.block(block);
        block.first_op().is_none_or(|op| self.is_selected(op.id)) && !block.parent().is_some_and(is_unread)
    }

    pub fn dialect(&self, name: Name) -> Option<Arc<Dialect>> {
        self.loaded.borrow_mut().entry(name).or_insert_with(|| self.dialects.get(name)).clone()
    }

    pub fn def(&self, name: Name) -> Option<Arc<OpDef>> {
        self.dialect(mlir_core::def::dialect_of(name))?.ops.get(name).cloned()
    }

    /// The op by which a dialect makes this constant.
    pub fn constant_def(&self, dialect: Name, value: &Attr, ty: Type) -> Option<Arc<OpDef>> {
        self.def(self.dialect(dialect)?.extensions.get::<Materialize>()?.0(value, ty)?)
    }

    /// Runs a pattern on the op, and carries out its plan if it matched and kept to what may be changed.
    pub fn rewrite(&mut self, op: OpId, pattern: impl for<'r> FnOnce(Op<'r>, &mut Rewriter<'r>) -> Option<()>) -> bool {
        let mut rewriter = Rewriter::new(self, op);
        let Some(plan) = pattern(self.op(op), &mut rewriter).and_then(|()| rewriter.finish()) else { return false };
        plan.carry_out(self, op);
        true
    }

    /// Folds the op once. Returns what replaced its results, which is nothing if it changed in place.
    pub fn fold(&mut self, id: OpId) -> Option<SmallVec<[ValueId; 2]>> {
        self.fold_and_tell(id).map(|(_, values)| values)
    }

    /// Like [`fold`](Self::fold), with the fold that did it.
    pub(crate) fn fold_and_tell(&mut self, id: OpId) -> Option<(Rule, SmallVec<[ValueId; 2]>)> {
        let op = self.op(id);
        let (rule, folded) = crate::fold::folds(op, &Constants::of(op)).next()?;
        let outcomes = match folded {
            Folded::Results(outcomes) => outcomes,
            Folded::InPlace(update) => {
                self.update(id, *update);
                return Some((rule, SmallVec::new()));
            }
        };
        crate::require(self.may_move(id))?;
        let location = op.location().cloned();
        let types = op.results().types().collect::<mlir_core::Types>();
        // If the dialect cannot make one of the constants, nothing may have changed.
        let mut defs = SmallVec::<[_; 2]>::new();
        for (outcome, &ty) in outcomes.iter().zip(&types) {
            defs.push(match outcome {
                Outcome::Constant(value) => Some(self.constant_def(op.def().dialect(), value, ty)?),
                Outcome::Value(_) => None,
            });
        }
        let cursor = self.cursor.replace(Position::Before(id));
        let mut values = SmallVec::new();
        for ((outcome, def), ty) in outcomes.into_iter().zip(defs).zip(types) {
            values.push(match outcome {
                Outcome::Value(value) => value,
                Outcome::Constant(value) => self.create_constant(&def?, value, ty, location.clone()),
            });
        }
        self.cursor = cursor;
        self.note_replaced(id, None);
        self.replace(id, &values);
        Some((rule, values))
    }

    fn update(&mut self, op: OpId, update: Update) {
        for (index, value) in update.operands {
            self.ir.set_operand(op, index, value);
        }
        for (name, value) in update.named_operands {
            self.ir.set_operand(op, self.op(op).group_range(name).start, value);
        }
        for (name, values) in update.groups {
            self.set_group(op, name, &values);
        }
        for (name, value) in update.attrs {
            self.ir.set_attr(op, name, value);
        }
        self.changed(op);
    }

    /// Enters in the journal what becomes of the attributes of an op that goes.
    pub(crate) fn note_replaced(&mut self, erased: OpId, replacement: Option<OpId>) {
        if let Some(journal) = &mut self.journal {
            journal.note_replaced(self.ir, erased, replacement.into_iter());
        }
    }

    #[inline]
    pub(crate) fn changed(&mut self, op: OpId) {
        self.worklist.add(self.ir, op);
    }

    /// Says where [`create`](Self::create) puts ops, each after the last.
    pub fn set_cursor(&mut self, position: Position) {
        self.cursor = self.anchored(position);
    }

    /// The same place, named so that ops inserted there keep their order.
    pub(crate) fn anchored(&self, position: Position) -> Option<Position> {
        let (next, block) = match position {
            Position::After(op) => (self.op(op).next(), self.op(op).block()?.id),
            Position::Start(block) => (self.ir.block(block).first_op(), block),
            _ => return Some(position),
        };
        Some(next.map_or(Position::End(block), |next| Position::Before(next.id)))
    }

    pub(crate) fn step_cursor_past(&mut self, op: OpId) {
        if self.cursor == Some(Position::Before(op)) {
            self.set_cursor(Position::After(op));
        }
    }

    /// Creates an op at the cursor.
    pub fn create(&mut self, def: &Arc<OpDef>, new: &mut NewOp) -> OpId {
        let op = self.ir.create_op(def, new);
        if let Some(cursor) = self.cursor {
            self.ir.insert(op, cursor);
            self.changed(op);
        }
        op
    }

    pub(crate) fn create_constant(
        &mut self,
        def: &Arc<OpDef>,
        value: Attr,
        ty: Type,
        location: Option<Attr>,
    ) -> ValueId {
        let mut new = NewOp { location, ..NewOp::default() };
        new.results.push(ty);
        new.attrs.extend(def.attrs.first().map(|attr| (attr.name, value)));
        let op = self.create(def, &mut new);
        self.op(op).only_result().id
    }

    pub fn set_operand(&mut self, op: OpId, index: usize, value: ValueId) {
        self.ir.set_operand(op, index, value);
        self.changed(op);
    }

    /// Sets the attribute, or with `None` removes it.
    pub fn set_attr(&mut self, op: OpId, name: Name, value: Option<Attr>) {
        self.ir.set_attr(op, name, value);
        self.changed(op);
    }

    /// For a pass whose purpose that is. An edit in place then writes it.
    pub fn relocate(&mut self, op: OpId, location: Attr) {
        self.ir.set_location(op, Some(location));
        if let Some(journal) = &mut self.journal {
            journal.relocated_ops.insert(op);
        }
    }

    pub fn relocate_argument(&mut self, argument: ValueId, location: Attr) {
        self.ir.set_argument_location(argument, Some(location));
        if let Some(journal) = &mut self.journal {
            journal.relocated_arguments.insert(argument);
        }
    }

    pub fn replace_uses(&mut self, old: ValueId, new: ValueId) {
        if old == new {
            return;
        }
        if let Some(journal) = &mut self.journal {
            journal.replaced.push((old, new));
        }
        let first_use = |ir: &Ir| ir.value(old).uses().next().map(|found| (found.op.id, found.index));
        while let Some((op, index)) = first_use(self.ir) {
            self.set_operand(op, index, new);
        }
    }

    /// Replaces the op's results and erases it.
    pub fn replace(&mut self, op: OpId, values: &[ValueId]) {
        for (old, &new) in self.op(op).results().ids().into_iter().zip(values) {
            self.replace_uses(old, new);
        }
        self.erase(op);
    }

    /// Erases the op and all that is in it. Its results must be unused.
    pub fn erase(&mut self, op: OpId) {
        self.step_cursor_past(op);
        if self.worklist.scope.is_some() {
            if self.op(op).regions().len() > 0 {
                let mut blocks: Vec<BlockId> =
                    self.op(op).regions().flat_map(|region| region.blocks()).map(|block| block.id).collect();
                while let Some(block) = blocks.pop() {
                    self.clear(block);
                }
            }
            self.revisit_producers(op);
        }
        self.ir.erase(op);
    }

    pub fn erase_block(&mut self, block: BlockId) {
        self.clear(block);
        self.ir.detach_block(block);
    }

    fn clear(&mut self, block: BlockId) {
        while let Some(op) = self.ir.block(block).last_op() {
            self.erase(op.id);
        }
    }

    /// An op that is left with one user or none may now be dead, or match a pattern that asks for a single use.
    fn revisit_producers(&mut self, op: OpId) {
        for operand in self.ir.op(op).operands() {
            let Some(producer) = operand.defining_op() else { continue };
            let mut others = operand.uses().map(|found| found.op.id).filter(|&user| user != op);
            if others.next().is_none_or(|first| others.all(|user| user == first)) {
                self.worklist.add(self.ir, producer.id);
            }
        }
    }
}
