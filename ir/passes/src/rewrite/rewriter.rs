//! What a pattern plans its changes with.

use std::sync::Arc;

use mlir_core::def::{OpDef, Traits};
use mlir_core::{Attr, BlockId, Name, Op, OpId, Position, RegionId, Type, Types, Use, Value, ValueId};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Built, Editor, OpBuilder};

/// Ids from here up name what a plan will create.
const PLANNED: u32 = 1 << 31;

type Step = Box<dyn FnOnce(&mut Editor, &mut Ids)>;
pub(super) type ValueIds = SmallVec<[ValueId; 4]>;

/// Records the changes of one pattern, which are made, in order, only once it has returned `Some`.
///
/// So views stay valid and always show the IR as the pattern found it, and `?` may give up at any point. The ids of new
/// ops, values, blocks and regions can be handed to later steps but not read. A value that an earlier step replaced
/// stands for its replacement. New ops go before the matched op until [`at`](Self::at) says otherwise.
pub struct Rewriter<'a> {
    pub(crate) editor: &'a Editor<'a>,
    root: OpId,
    /// The location of the ops that are built from now on. It starts as that of the matched op.
    pub location: Option<&'a Attr>,
    steps: Vec<Step>,
    planned_types: Vec<Type>,
    planned_count: u32,
    erased: Vec<OpId>,
    pub(super) refused: bool,
}

pub struct NewBlock {
    pub id: BlockId,
    pub args: SmallVec<[ValueId; 4]>,
}

/// What planned and replaced ids have become.
#[derive(Default)]
pub(super) struct Ids {
    values: Vec<ValueId>,
    /// Ops, blocks and regions are numbered together.
    others: Vec<u32>,
    replaced: FxHashMap<ValueId, ValueId>,
}

impl Ids {
    pub(super) fn value(&self, value: ValueId) -> ValueId {
        let value = value.as_u32().checked_sub(PLANNED).map_or(value, |index| self.values[index as usize]);
        let replacements = std::iter::successors(Some(value), |value| self.replaced.get(value).copied());
        replacements.take(self.replaced.len() + 1).last().unwrap_or(value)
    }

    pub(super) fn values(&self, values: &[ValueId]) -> ValueIds {
        values.iter().map(|&value| self.value(value)).collect()
    }

    fn other(&self, id: u32) -> u32 {
        id.checked_sub(PLANNED).map_or(id, |index| self.others[index as usize])
    }

    fn op(&self, op: OpId) -> OpId {
        OpId::from_u32(self.other(op.as_u32()))
    }

    pub(super) fn block(&self, block: BlockId) -> BlockId {
        BlockId::from_u32(self.other(block.as_u32()))
    }

    fn region(&self, region: RegionId) -> RegionId {
        RegionId::from_u32(self.other(region.as_u32()))
    }

    fn position(&self, position: Position) -> Position {
        match position {
            Position::Before(op) => Position::Before(self.op(op)),
            Position::After(op) => Position::After(self.op(op)),
            Position::Start(block) => Position::Start(self.block(block)),
            Position::End(block) => Position::End(self.block(block)),
        }
    }

    fn pairs(&self, pairs: &[(ValueId, ValueId)]) -> Vec<(ValueId, ValueId)> {
        pairs.iter().map(|&(old, new)| (self.value(old), self.value(new))).collect()
    }

    /// The counterpart of [`Rewriter::plan_op`].
    pub(super) fn bind_op(&mut self, op: Op) {
        self.others.push(op.id.as_u32());
        self.others.extend(op.regions().map(|region| region.id.as_u32()));
        self.values.extend(op.results().ids());
    }

    pub(super) fn forward(&mut self, old: &[ValueId], new: &[ValueId]) {
        self.replaced.extend(old.iter().copied().zip(new.iter().copied()).filter(|(old, new)| old != new));
    }
}

pub(super) struct Plan {
    steps: Vec<Step>,
    erased: Vec<OpId>,
}

impl Plan {
    pub(super) fn carry_out(self, editor: &mut Editor, root: OpId) {
        let mut ids = Ids::default();
        let first_new = editor.ir.op_count() as u32;
        editor.set_cursor(Position::Before(root));
        for step in self.steps {
            step(editor, &mut ids);
        }
        if let Some(journal) = &mut editor.journal {
            let new_ops = (first_new..editor.ir.op_count() as u32).map(OpId::from_u32);
            for op in self.erased {
                journal.note_replaced(editor.ir, op, new_ops.clone());
            }
        }
    }
}

pub(super) fn ids(values: impl IntoIterator<Item = impl Into<ValueId>>) -> ValueIds {
    values.into_iter().map(Into::into).collect()
}

impl<'a> Rewriter<'a> {
    #[inline]
    pub(super) fn new(editor: &'a Editor<'a>, root: OpId) -> Self {
        let location = editor.op(root).location();
        let (steps, planned_types, erased) = Default::default();
        Self { editor, root, location, steps, planned_types, planned_count: 0, erased, refused: false }
    }

    /// A plan with no steps is no match, or the driver would never settle.
    pub(super) fn finish(self) -> Option<Plan> {
        (!self.refused && !self.steps.is_empty()).then_some(Plan { steps: self.steps, erased: self.erased })
    }

    pub(super) fn step(&mut self, step: impl FnOnce(&mut Editor, &mut Ids) + 'static) {
        self.steps.push(Box::new(step));
    }

    /// Gives the whole plan up unless the op, block or region is new or passes the test.
    fn check(&mut self, id: u32, test: impl FnOnce(&Editor) -> bool) {
        self.refused |= id < PLANNED && !test(self.editor);
    }

    fn changing(&mut self, op: impl Into<OpId>) -> OpId {
        let op = op.into();
        self.check(op.as_u32(), |editor| editor.may_change(op));
        op
    }

    fn moving(&mut self, op: impl Into<OpId>) -> OpId {
        let op = op.into();
        self.check(op.as_u32(), |editor| editor.may_move(op));
        op
    }

    fn erasing(&mut self, op: impl Into<OpId>) -> OpId {
        let op = self.moving(op);
        self.erased.extend(Some(op).filter(|op| op.as_u32() < PLANNED && self.editor.journal.is_some()));
        op
    }

    fn moving_block(&mut self, block: impl Into<BlockId>) -> BlockId {
        let block = block.into();
        self.check(block.as_u32(), |editor| editor.may_move_block(block));
        block
    }

    fn plan_value(&mut self, ty: Type) -> ValueId {
        self.planned_types.push(ty);
        ValueId::from_u32(PLANNED + self.planned_types.len() as u32 - 1)
    }

    fn plan_other(&mut self) -> u32 {
        self.planned_count += 1;
        PLANNED + self.planned_count - 1
    }

    pub(super) fn plan_op(&mut self, results: &[Type], regions: usize) -> Built {
        Built {
            id: OpId::from_u32(self.plan_other()),
            regions: (0..regions).map(|_| RegionId::from_u32(self.plan_other())).collect(),
            results: results.iter().map(|&ty| self.plan_value(ty)).collect(),
        }
    }

    /// The view of a value, unless it is new.
    pub fn existing(&self, value: ValueId) -> Option<Value<'a>> {
        (value.as_u32() < PLANNED).then(|| self.editor.ir.value(value))
    }

    /// The type of a value, new or not.
    pub fn ty(&self, value: impl Into<ValueId>) -> Type {
        let value = value.into();
        self.existing(value).map_or_else(|| self.planned_types[(value.as_u32() - PLANNED) as usize], Value::ty)
    }

    /// Says where the ops that are built from now on go, each after the last.
    pub fn at(&mut self, position: Position) -> &mut Self {
        self.step(move |editor, ids| editor.set_cursor(ids.position(position)));
        self
    }

    /// Starts to build an op. The pattern does not match if no op of that name is known.
    pub fn op(&mut self, name: Name) -> OpBuilder<'_, 'a> {
        let def = self.editor.def(name);
        OpBuilder::new(self, def)
    }

    pub(crate) fn op_of(&mut self, def: Arc<OpDef>) -> OpBuilder<'_, 'a> {
        OpBuilder::new(self, Some(def))
    }

    /// Starts to build an op with the operands, attributes, result types and successors of this one. Its regions are
    /// empty.
    pub fn like(&mut self, op: Op) -> OpBuilder<'_, 'a> {
        OpBuilder::like(self, op)
    }

    /// Builds an op with one result and no attributes.
    pub fn value(&mut self, name: Name, operands: impl IntoIterator<Item = impl Into<ValueId>>, ty: Type) -> ValueId {
        self.op(name).operands(operands).result(ty).value()
    }

    /// Builds a constant the way that the matched op's dialect does.
    pub fn constant(&mut self, value: Attr) -> ValueId {
        let ty = value.ty().unwrap_or(Type::NONE);
        self.constant_of(self.editor.op(self.root).def().dialect(), value, ty)
    }

    /// Builds a constant the way that the dialect does. The pattern does not match if it has no such constant.
    pub fn constant_of(&mut self, dialect: Name, value: Attr, ty: Type) -> ValueId {
        let def = self.editor.constant_def(dialect, &value, ty);
        let name = def.as_ref().and_then(|def| def.attrs.first()).map(|attr| attr.name);
        OpBuilder::new(self, def).attrs(name.map(|name| (name, value))).result(ty).value()
    }

    /// Replaces the op's results and erases it. Returns `Some`, to end a pattern with.
    pub fn replace(&mut self, op: impl Into<OpId>, values: impl IntoIterator<Item = impl Into<ValueId>>) -> Option<()> {
        let op = self.erasing(op);
        let values = ids(values);
        // An op can feed itself in a graph region or an unreachable block.
        self.check(op.as_u32(), |editor| {
            let results = editor.op(op).results();
            let own = results.get(0).map_or(0..0, |first| first.id.as_u32()..first.id.as_u32() + results.len() as u32);
            results.len() == values.len() && values.iter().all(|new| !own.contains(&new.as_u32()))
        });
        self.step(move |editor, ids| {
            let op = ids.op(op);
            let values = ids.values(&values);
            ids.forward(&editor.op(op).results().ids(), &values);
            editor.replace(op, &values);
        });
        Some(())
    }

    /// Erases an op whose results are unused by then. Returns `Some`, to end a pattern with.
    pub fn erase(&mut self, op: impl Into<OpId>) -> Option<()> {
        let op = self.erasing(op);
        self.step(move |editor, ids| editor.erase(ids.op(op)));
        Some(())
    }

    pub fn replace_uses(&mut self, old: impl Into<ValueId>, new: impl Into<ValueId>) {
        let old = old.into();
        let new = new.into();
        self.step(move |editor, ids| {
            let old = ids.value(old);
            let new = ids.value(new);
            ids.forward(&[old], &[new]);
            editor.replace_uses(old, new);
        });
    }

    /// Replaces those of the value's present uses that pass the test, so none by an op that this plan builds.
    pub fn replace_uses_if(&mut self, old: Value, new: impl Into<ValueId>, mut test: impl FnMut(Use) -> bool) {
        let new = new.into();
        for found in old.uses().filter(|&found| test(found)) {
            self.set_use(found, new);
        }
    }

    /// Gives one use a value that is equal there. Unlike [`set_operand`](Self::set_operand), it may reach any op.
    pub fn set_use(&mut self, found: Use, value: impl Into<ValueId>) {
        let op = found.op.id;
        let index = found.index;
        let value = value.into();
        self.step(move |editor, ids| editor.set_operand(op, index, ids.value(value)));
    }

    pub fn set_operand(&mut self, op: impl Into<OpId>, index: usize, value: impl Into<ValueId>) {
        let op = self.changing(op);
        let value = value.into();
        self.step(move |editor, ids| editor.set_operand(ids.op(op), index, ids.value(value)));
    }

    /// Sets the one operand that the definition calls `name`.
    pub fn set(&mut self, op: impl Into<OpId>, name: Name, value: impl Into<ValueId>) {
        let op = self.changing(op);
        let value = value.into();
        self.step(move |editor, ids| {
            let op = ids.op(op);
            editor.set_operand(op, editor.op(op).group_range(name).start, ids.value(value));
        });
    }

    /// Replaces the operands that the definition calls `name`, by any number.
    pub fn set_group(&mut self, op: impl Into<OpId>, name: Name, values: impl IntoIterator<Item = impl Into<ValueId>>) {
        let op = self.changing(op);
        let values = ids(values);
        self.step(move |editor, ids| editor.set_group(ids.op(op), name, &ids.values(&values)));
    }

    /// Removes one operand of a variadic group. Those after it move up.
    pub fn remove_operand(&mut self, op: impl Into<OpId>, index: usize) {
        let op = self.changing(op);
        self.step(move |editor, ids| editor.remove_operand(ids.op(op), index));
    }

    /// Sets the attribute, or with `None` removes it.
    pub fn set_attr(&mut self, op: impl Into<OpId>, name: Name, value: impl Into<Option<Attr>>) {
        let op = self.changing(op);
        let value = value.into();
        self.step(move |editor, ids| editor.set_attr(ids.op(op), name, value));
    }

    pub fn set_type(&mut self, value: impl Into<ValueId>, ty: Type) {
        let value = value.into();
        if let Some(owner) = self.existing(value).and_then(|value| value.defining_op().or(value.block()?.parent())) {
            self.changing(owner);
        }
        self.step(move |editor, ids| {
            let value = editor.ir.value(ids.value(value));
            let id = value.id;
            let owner = value.defining_op().map(|op| op.id);
            editor.ir.set_type(id, ty);
            if let Some(op) = owner {
                editor.changed(op);
            }
        });
    }

    pub fn move_op(&mut self, op: impl Into<OpId>, position: Position) {
        let op = self.moving(op);
        self.step(move |editor, ids| editor.move_op(ids.op(op), ids.position(position)));
    }

    /// Adds a block to the end of the region. The ops that are built from now on go into it.
    pub fn new_block(&mut self, region: impl Into<RegionId>, types: impl IntoIterator<Item = Type>) -> NewBlock {
        self.new_block_before(region, None, types)
    }

    /// Like [`new_block`](Self::new_block), before one of the region's blocks if that is given.
    pub fn new_block_before(
        &mut self,
        region: impl Into<RegionId>,
        before: Option<BlockId>,
        types: impl IntoIterator<Item = Type>,
    ) -> NewBlock {
        let region = region.into();
        let id = BlockId::from_u32(self.plan_other());
        self.step(move |editor, ids| {
            let block = editor.ir.create_block();
            editor.ir.insert_block(block, ids.region(region), before.map(|before| ids.block(before)));
            editor.set_cursor(Position::End(block));
            ids.others.push(block.as_u32());
        });
        NewBlock { id, args: types.into_iter().map(|ty| self.add_argument(id, ty)).collect() }
    }

    pub fn add_argument(&mut self, block: impl Into<BlockId>, ty: Type) -> ValueId {
        let block = block.into();
        let location = self.location.cloned();
        self.check(block.as_u32(), |editor| editor.may_change_arguments(block));
        self.step(move |editor, ids| {
            let value = editor.ir.add_argument(ids.block(block), ty, location);
            ids.values.push(value);
        });
        self.plan_value(ty)
    }

    /// Removes an argument that is unused by then. Those after it move up.
    pub fn remove_argument(&mut self, block: impl Into<BlockId>, index: usize) {
        let block = block.into();
        self.check(block.as_u32(), |editor| editor.may_change_arguments(block));
        self.step(move |editor, ids| editor.ir.remove_argument(ids.block(block), index));
    }

    /// Moves the block's ops, its terminator too, to `position`, with `arguments` in place of its own, and erases it.
    pub fn inline_block(
        &mut self,
        block: impl Into<BlockId>,
        position: Position,
        arguments: impl IntoIterator<Item = impl Into<ValueId>>,
    ) {
        let block = self.moving_block(block);
        let arguments = ids(arguments);
        self.step(move |editor, ids| {
            let block = ids.block(block);
            let arguments = ids.values(&arguments);
            ids.forward(&editor.ir.block(block).args().ids(), &arguments);
            editor.inline_block(block, ids.position(position), &arguments);
        });
    }

    /// Replaces the op by the ops of one of its blocks, and its results by what that block's terminator passes on.
    pub fn replace_with_block(
        &mut self,
        op: Op,
        block: mlir_core::Block,
        arguments: impl IntoIterator<Item = impl Into<ValueId>>,
    ) -> Option<()> {
        let terminator = block.last_op().filter(|last| last.has(Traits::TERMINATOR))?;
        self.inline_block(block, Position::Before(op.id), arguments);
        self.replace(op, terminator.operands());
        self.erase(terminator)
    }

    /// Moves all blocks of a region to the end of another.
    pub fn move_blocks(&mut self, from: impl Into<RegionId>, into: impl Into<RegionId>) {
        self.move_blocks_before(from, into, None);
    }

    pub fn move_blocks_before(
        &mut self,
        from: impl Into<RegionId>,
        into: impl Into<RegionId>,
        before: Option<BlockId>,
    ) {
        let from = from.into();
        let into = into.into();
        self.check(from.as_u32(), |editor| editor.ir.region(from).blocks().all(|b| editor.may_move_block(b.id)));
        self.step(move |editor, ids| {
            editor.move_blocks(ids.region(from), ids.region(into), before.map(|before| ids.block(before)));
        });
    }

    /// Erases a block that nothing branches to by then.
    pub fn erase_block(&mut self, block: impl Into<BlockId>) {
        let block = self.moving_block(block);
        self.step(move |editor, ids| editor.erase_block(ids.block(block)));
    }

    /// Moves `first` and the ops after it into a new block, which follows tnew_ops.
    pub fn split_block(&mut self, first: impl Into<OpId>) -> BlockId {
        let first = self.changing(first);
        self.step(move |editor, ids| {
            let block = editor.split_block(ids.op(first));
            ids.others.push(block.as_u32());
        });
        BlockId::from_u32(self.plan_other())
    }

    /// Builds a copy of the op and all that is in it. Each substitution replaces a value that it uses.
    pub fn clone_op(&mut self, op: Op, substitutions: &[(ValueId, ValueId)]) -> Built {
        let id = op.id;
        let substitutions = substitutions.to_vec();
        self.step(move |editor, ids| {
            let copies = editor.clone_ops(&[id], &ids.pairs(&substitutions));
            for copy in copies {
                ids.bind_op(editor.op(copy));
            }
        });
        self.plan_op(&op.results().types().collect::<Types>(), op.regions().len())
    }

    /// Copies the blocks of a region to the end of another. A block argument that has a substitution is left out.
    pub fn clone_region(
        &mut self,
        from: impl Into<RegionId>,
        into: impl Into<RegionId>,
        substitutions: &[(ValueId, ValueId)],
    ) {
        let from = from.into();
        let into = into.into();
        let substitutions = substitutions.to_vec();
        self.step(move |editor, ids| {
            editor.clone_region(ids.region(from), ids.region(into), &ids.pairs(&substitutions))
        });
    }

    /// Plans a step that reads what earlier ones made: it gets the real id of `op`. It must keep within that op.
    pub fn then(&mut self, op: impl Into<OpId>, step: impl FnOnce(&mut Editor, OpId) + 'static) {
        let op = self.moving(op);
        self.step(move |editor, ids| step(editor, ids.op(op)));
    }
}
