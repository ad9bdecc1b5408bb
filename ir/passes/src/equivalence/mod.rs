//! Whether two ops mean the same, whatever their locations and the names of their values.

mod composed_maps;

pub use composed_maps::MapOperands;
use mlir_core::def::{OPAQUE_TEXT, Traits};
use mlir_core::{Attr, Block, BlockId, Key, Name, NamedAttr, Op, Value, ValueId, Values};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// The attributes, without those that only spell out their default.
pub(crate) fn telling_attrs(op: Op<'_>) -> impl Iterator<Item = &NamedAttr> {
    let is_default = move |name, value| op.def().attr_def(name).is_some_and(|def| def.default.as_ref() == Some(value));
    op.attrs().iter().filter(move |(name, value)| !is_default(name, value))
}

/// Whether they have the same name, attributes and result types, and as many operands, regions and successors.
pub(crate) fn same_form(a: Op, b: Op) -> bool {
    same_outline(a, b)
        && a.operands().len() == b.operands().len()
        && a.results().types().eq(b.results().types())
        && telling_attrs(a).eq(telling_attrs(b))
}

fn same_outline(a: Op, b: Op) -> bool {
    a.name() == b.name()
        && a.results().len() == b.results().len()
        && a.regions().len() == b.regions().len()
        && a.successors().len() == b.successors().len()
}

/// Whether two ops of one IR compute the same from the same values, so that either can stand for the other.
pub(crate) fn interchangeable(a: Op, b: Op) -> bool {
    Comparison::new(Relation::Interchangeable, &|_| false).ops(a, b).is_ok()
}

/// Checks that an op of one IR is a copy of an op of another, as it should be after being printed and read back. The
/// copy may hold extra ops. The error is the name of the first op that differs.
pub fn check_copy(original: Op, copy: Op, is_extra: &dyn Fn(Op) -> bool) -> Result<(), Name> {
    Comparison::new(Relation::Copy, is_extra).ops(original, copy)
}

#[derive(Clone, Copy, PartialEq)]
enum Relation {
    /// What the ops use from outside is the very same, and commutative operands may come in any order.
    Interchangeable,
    /// What the ops use from outside pairs up where it is first met, and text that we cannot read may be respelled.
    Copy,
}

struct Comparison<'f> {
    relation: Relation,
    is_extra: &'f dyn Fn(Op) -> bool,
    /// What each value and block of the first op is in the second.
    values: FxHashMap<Key<ValueId>, Key<ValueId>>,
    blocks: FxHashMap<Key<BlockId>, Key<BlockId>>,
}

impl<'f> Comparison<'f> {
    fn new(relation: Relation, is_extra: &'f dyn Fn(Op) -> bool) -> Self {
        Self { relation, is_extra, values: FxHashMap::default(), blocks: FxHashMap::default() }
    }

    fn ops(&mut self, a: Op, b: Op) -> Result<(), Name> {
        let is_same = same_outline(a, b)
            && self.inputs(a, b)
            && a.successors().zip(b.successors()).all(|(a, b)| self.pair_blocks(a, b))
            && a.regions().zip(b.regions()).all(|(a, b)| a.blocks().count() == b.blocks().count());
        if !is_same {
            return Err(a.name());
        }
        for (region_a, region_b) in a.regions().zip(b.regions()) {
            for (block_a, block_b) in region_a.blocks().zip(region_b.blocks()) {
                if !self.pair_blocks(block_a, block_b) || !self.pair_all(block_a.args(), block_b.args()) {
                    return Err(a.name());
                }
                self.contents(block_a, block_b)?;
            }
        }
        Ok(())
    }

    fn contents(&mut self, a: Block, b: Block) -> Result<(), Name> {
        let is_extra = self.is_extra;
        let mut others = b.ops().filter(|&op| !is_extra(op));
        for op in a.ops() {
            let other = others.next().ok_or(op.name())?;
            self.ops(op, other)?;
            if !self.pair_all(op.results(), other.results()) {
                return Err(op.name());
            }
        }
        others.next().map_or(Ok(()), |surplus| Err(surplus.name()))
    }

    /// Compares the attributes and the operands.
    fn inputs(&mut self, a: Op, b: Op) -> bool {
        match (self.relation, a.def().get::<MapOperands>()) {
            (Relation::Interchangeable, _) => same_form(a, b) && self.same_operands(a, b),
            (Relation::Copy, Some(maps)) => self.same_composed_inputs(a, b, maps),
            (Relation::Copy, None) => attrs_are_copied(a, b, &[]) && self.pair_all(a.operands(), b.operands()),
        }
    }

    fn same_operands(&self, a: Op, b: Op) -> bool {
        let mut left: SmallVec<[_; 4]> = a.operands().map(|operand| self.counterpart(operand)).collect();
        let mut right: SmallVec<[_; 4]> = b.operands().map(Value::key).collect();
        if a.has(Traits::COMMUTATIVE) {
            left.sort_unstable_by_key(|key| key.id);
            right.sort_unstable_by_key(|key| key.id);
        }
        left == right
    }

    fn counterpart(&self, value: Value) -> Key<ValueId> {
        self.values.get(&value.key()).copied().unwrap_or(value.key())
    }

    fn pair_blocks(&mut self, a: Block, b: Block) -> bool {
        *self.blocks.entry(a.key()).or_insert(b.key()) == b.key()
    }

    fn pair_all(&mut self, a: Values, b: Values) -> bool {
        a.len() == b.len() && a.zip(b).all(|(a, b)| self.pair(a, b))
    }

    /// Fails if their types differ, or the first is paired with another already.
    fn pair(&mut self, a: Value, b: Value) -> bool {
        let types_agree = match self.relation {
            Relation::Interchangeable => a.ty() == b.ty(),
            Relation::Copy => !a.ty().surely_differs(b.ty()),
        };
        // Each use of an undefined name is a placeholder of its own.
        let are_undefined = a.resolved().placeholder_tag().is_some() && b.resolved().placeholder_tag().is_some();
        types_agree && (are_undefined || *self.values.entry(a.key()).or_insert(b.key()) == b.key())
    }
}

/// Whether each has the attributes of the other, apart from those in `compared_already`.
fn attrs_are_copied(a: Op, b: Op, compared_already: &[Name]) -> bool {
    let is_copy = |value: &Attr, other: &Attr| {
        value == other
            || (value.contents().inexact && other.contents().inexact)
            || composed_maps::have_same_sums(value, other)
    };
    let all_are_in = |op: Op, other: Op| {
        let mut attrs = op.attrs().iter().filter(|(name, _)| *name != OPAQUE_TEXT && !compared_already.contains(name));
        attrs.all(|(name, value)| other.attr(name).is_some_and(|found| is_copy(value, found)))
    };
    all_are_in(a, b) && all_are_in(b, a)
}
