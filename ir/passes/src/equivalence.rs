//! Whether two ops compute the same thing.

use mlir_core::def::Traits;
use mlir_core::{BlockId, NamedAttr, Op, ValueId, Values};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// The attributes, without those that only spell out their default.
pub(crate) fn telling_attrs(op: Op<'_>) -> impl Iterator<Item = &NamedAttr> {
    op.attrs()
        .iter()
        .filter(move |(name, value)| op.def().attr_def(name).is_none_or(|def| def.default.as_ref() != Some(value)))
}

/// Whether they have the same name, attributes and result types, and as many operands, regions and successors.
pub(crate) fn same_form(a: Op, b: Op) -> bool {
    let counts = |op: Op| (op.operands().len(), op.regions().len(), op.successors().len());
    a.name() == b.name()
        && counts(a) == counts(b)
        && a.results().types().eq(b.results().types())
        && telling_attrs(a).eq(telling_attrs(b))
}

/// Whether the two are the same in all but their locations and the order of commutative operands.
pub fn equivalent(a: Op, b: Op) -> bool {
    Pairing::default().ops(a, b)
}

/// What each value and block within the first op corresponds to in the second.
#[derive(Default)]
struct Pairing {
    values: FxHashMap<ValueId, ValueId>,
    blocks: FxHashMap<BlockId, BlockId>,
}

impl Pairing {
    fn ops(&mut self, a: Op, b: Op) -> bool {
        if !same_form(a, b) || !a.successors().zip(b.successors()).all(|(a, b)| self.blocks(a.id, b.id)) {
            return false;
        }
        let paired = a.operands().map(|operand| self.values.get(&operand.id).copied().unwrap_or(operand.id));
        let (mut left, mut right) = (paired.collect::<SmallVec<[_; 4]>>(), b.operands().ids());
        if a.has(Traits::COMMUTATIVE) {
            left.sort_unstable();
            right.sort_unstable();
        }
        left == right
            && a.regions().zip(b.regions()).all(|(a, b)| {
                a.blocks().count() == b.blocks().count()
                    && a.blocks().zip(b.blocks()).all(|(a, b)| {
                        self.blocks(a.id, b.id)
                            && self.pair(a.args(), b.args())
                            && a.ops().count() == b.ops().count()
                            && a.ops().zip(b.ops()).all(|(a, b)| self.ops(a, b) && self.pair(a.results(), b.results()))
                    })
            })
    }

    fn blocks(&mut self, a: BlockId, b: BlockId) -> bool {
        *self.blocks.entry(a).or_insert(b) == b
    }

    fn pair(&mut self, a: Values, b: Values) -> bool {
        self.values.extend(a.ids().into_iter().zip(b.ids()));
        a.types().eq(b.types())
    }
}
