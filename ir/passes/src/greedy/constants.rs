//! Keeps one op for each constant, at the top of its function.

use std::collections::hash_map::Entry;

use mlir_core::def::Traits;
use mlir_core::{Attr, Block, BlockId, Location, Name, Op, OpId, Position, Type, ValueId};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Editor, HoldsConstants};

#[derive(Default)]
pub(crate) struct ConstantPool {
    constants: FxHashMap<(BlockId, Name, Attr, Type), OpId>,
    members: FxHashSet<OpId>,
    unknown_location: Option<Attr>,
}

/// The block, then the one that holds its op, and so on up to where constants gather.
fn enclosing_blocks(block: Block<'_>) -> impl Iterator<Item = Block<'_>> {
    let open = |op: &Op| !op.def().might_have(Traits::ISOLATED) && op.def().get::<HoldsConstants>().is_none();
    std::iter::successors(Some(block), move |block| block.parent().filter(open)?.block())
}

fn home(block: Block) -> Option<BlockId> {
    Some(enclosing_blocks(block).last()?.region()?.entry()?.id)
}

impl ConstantPool {
    /// Replaces a constant op by an equal one that was met before and returns true, or else takes it in.
    pub fn merge(&mut self, editor: &mut Editor, id: OpId) -> bool {
        self.try_merge(editor, id).is_some()
    }

    fn try_merge(&mut self, editor: &mut Editor, id: OpId) -> Option<()> {
        let op = editor.op(id);
        let (block, result) = (op.block().filter(|_| editor.may_move(id))?, op.results().get(0)?);
        crate::require(op.results().len() == 1 && op.operands().is_empty() && op.regions().len() == 0)?;
        let value = result.constant().cloned().unwrap_or_else(|| Attr::dictionary(op.attrs().iter().cloned()));
        let key = |block| (block, op.name(), value.clone(), result.ty());
        let known = if editor.has_selection() {
            let known = enclosing_blocks(block).find_map(|block| self.constants.get(&key(block.id)).copied());
            self.constants.entry(key(block.id)).or_insert(known.unwrap_or(id));
            known?
        } else {
            let home = home(block)?;
            match self.constants.entry(key(home)) {
                Entry::Occupied(known) => *known.get(),
                Entry::Vacant(entry) => {
                    entry.insert(id);
                    self.members.insert(id);
                    if block.id != home || op.previous().is_some_and(|previous| !self.members.contains(&previous.id)) {
                        editor.ir.insert(id, Position::Start(home));
                        self.forget_location(editor, id);
                    }
                    return None;
                }
            }
        };
        editor.note_replaced(id, Some(known));
        editor.replace(id, &[editor.op(known).result(0).id]);
        if !editor.has_selection() {
            self.forget_location(editor, known);
        }
        Some(())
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
        let op = *self.constants.entry((home, def.name, value.clone(), ty)).or_insert_with(|| {
            editor.set_cursor(Position::Start(home));
            let constant = editor.create_constant(&def, value, ty, location.map(|_| Location::Unknown.into()));
            editor.ir.value(constant).defining_op().map_or(user, |op| op.id)
        });
        Some(editor.op(op).result(0).id)
    }
}
