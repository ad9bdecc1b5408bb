//! Keeps one op for each constant, at the top of its function.

use std::collections::hash_map::Entry;

use mlir_core::def::Traits;
use mlir_core::{Attr, Block, BlockId, Location, Name, Op, OpId, Position, Type, ValueId};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Editor, HoldsConstants};

#[derive(Clone, PartialEq, Eq, Hash)]
struct ConstantKey {
    block: BlockId,
    op_name: Name,
    value: Attr,
    ty: Type,
}

#[derive(Default)]
pub(crate) struct ConstantPool {
    constants: FxHashMap<ConstantKey, OpId>,
    /// The ops that were taken in, and so stand at the top of their block.
    members: FxHashSet<OpId>,
    unknown_location: Option<Attr>,
}

/// The block, then the one that holds its op, and so on up to where constants gather.
fn enclosing_blocks(block: Block<'_>) -> impl Iterator<Item = Block<'_>> {
    let open = |op: &Op| !op.def().might_have(Traits::ISOLATED) && op.def().get::<HoldsConstants>().is_none();
    std::iter::successors(Some(block), move |block| block.parent().filter(open)?.block())
}

/// The block that the constants of this one gather in.
fn home(block: Block) -> Option<BlockId> {
    Some(enclosing_blocks(block).last()?.region()?.entry()?.id)
}

/// `None` for an op that cannot be merged.
fn key_of(editor: &Editor, id: OpId) -> Option<ConstantKey> {
    let op = editor.op(id);
    crate::require(editor.may_move(id))?;
    crate::require(op.results().len() == 1 && op.operands().is_empty() && op.regions().len() == 0)?;
    let value = op.only_result().constant().cloned().unwrap_or_else(|| Attr::dictionary(op.attrs().iter().cloned()));
    Some(ConstantKey { block: op.block()?.id, op_name: op.name(), value, ty: op.result_type() })
}

impl ConstantPool {
    /// Replaces a constant op by an equal one that was met before and returns true, or else takes it in.
    pub fn merge(&mut self, editor: &mut Editor, id: OpId) -> bool {
        let Some(key) = key_of(editor, id) else { return false };
        let earlier = if editor.has_selection() {
            self.find_or_leave(editor, id, key)
        } else {
            self.find_or_hoist(editor, id, key)
        };
        let Some(earlier) = earlier else { return false };

        editor.note_replaced(id, Some(earlier));
        editor.replace(id, &[editor.op(earlier).only_result().id]);
        if !editor.has_selection() {
            self.forget_location(editor, earlier);
        }
        true
    }

    /// An equal constant in a block around it. Within a selection, constants stay where they are.
    fn find_or_leave(&mut self, editor: &Editor, id: OpId, key: ConstantKey) -> Option<OpId> {
        let in_block = |block: Block| self.constants.get(&ConstantKey { block: block.id, ..key.clone() }).copied();
        let earlier = enclosing_blocks(editor.ir.block(key.block)).find_map(in_block);
        self.constants.entry(key).or_insert(earlier.unwrap_or(id));
        earlier
    }

    /// An equal constant of its function. If there is none, it joins those at the top.
    fn find_or_hoist(&mut self, editor: &mut Editor, id: OpId, key: ConstantKey) -> Option<OpId> {
        let block = key.block;
        let home = home(editor.ir.block(block))?;
        match self.constants.entry(ConstantKey { block: home, ..key }) {
            Entry::Occupied(earlier) => return Some(*earlier.get()),
            Entry::Vacant(entry) => entry.insert(id),
        };
        self.members.insert(id);

        let follows_other_op = editor.op(id).previous().is_some_and(|previous| !self.members.contains(&previous.id));
        if block != home || follows_other_op {
            editor.ir.insert(id, Position::Start(home));
            self.forget_location(editor, id);
        }
        None
    }

    /// A constant that moves, or stands for several, belongs to no one place in the source.
    fn forget_location(&mut self, editor: &mut Editor, op: OpId) {
        if editor.op(op).location().is_some() {
            let unknown = self.unknown_location.get_or_insert_with(|| Location::Unknown.into());
            editor.ir.set_location(op, Some(unknown.clone()));
        }
    }

    /// A constant that `user` can see, made the way that the dialect does. Within a selection it goes right before it.
    pub fn get(&mut self, editor: &mut Editor, user: OpId, dialect: Name, value: Attr, ty: Type) -> Option<ValueId> {
        let def = editor.constant_def(dialect, &value, ty)?;
        let location = editor.op(user).location().cloned();
        if editor.has_selection() {
            editor.set_cursor(Position::Before(user));
            return Some(editor.create_constant(&def, value, ty, location));
        }
        let home = home(editor.op(user).block()?)?;
        let key = ConstantKey { block: home, op_name: def.name, value: value.clone(), ty };
        let op = *self.constants.entry(key).or_insert_with(|| {
            editor.set_cursor(Position::Start(home));
            let constant = editor.create_constant(&def, value, ty, location.map(|_| Location::Unknown.into()));
            editor.ir.value(constant).defining_op().map_or(user, |op| op.id)
        });
        Some(editor.op(op).only_result().id)
    }
}
