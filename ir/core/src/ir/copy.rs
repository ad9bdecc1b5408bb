//! Copies ops from one [`Ir`] into another, or within one.

use rustc_hash::FxHashMap;

use super::storage::{BlockId, Ir, NewOp, OpId, RegionId, ValueId};
use super::{Block, Key, Op, Position, Region, Value};
use crate::Type;

/// What each original became in a copy.
#[derive(Default)]
pub struct Mapping {
    /// An entry made before copying substitutes that value. A block argument that has one is left out.
    pub values: FxHashMap<Key<ValueId>, ValueId>,
    pub blocks: FxHashMap<Key<BlockId>, BlockId>,
    /// Each original op with its copy, inner ops first.
    pub ops: Vec<(Key<OpId>, OpId)>,
    /// The placeholders for values that were used but not copied.
    pub captured: FxHashMap<Key<ValueId>, ValueId>,
    /// Set before copying: regions of one block, each with the only ops of it that are copied, sorted.
    pub thinned: FxHashMap<Key<RegionId>, Vec<Key<OpId>>>,
}

impl Mapping {
    fn operand(&mut self, ir: &mut Ir, value: Value) -> ValueId {
        let key = value.key();
        let copy = match self.values.get(&key) {
            Some(&copy) => copy,
            None => *self.captured.entry(key).or_insert_with(|| ir.placeholder_value(value.ty(), 0)),
        };
        // Only its uses tell the type of what an opaque op defines.
        if ir.value(copy).ty() == Type::UNKNOWN {
            ir.set_type(copy, value.ty());
        }
        copy
    }

    fn define(&mut self, ir: &mut Ir, original: Value, copy: ValueId) {
        self.values.insert(original.key(), copy);
        // It was used before this point, in a graph region or an earlier block.
        if !self.captured.is_empty()
            && let Some(placeholder) = self.captured.remove(&original.key())
        {
            ir.replace_all_uses(placeholder, copy);
        }
    }

    fn block(&mut self, ir: &mut Ir, block: Block) -> BlockId {
        *self.blocks.entry(block.key()).or_insert_with(|| ir.create_block())
    }
}

impl Ir {
    /// Copies an op of another `Ir`, with all that is in it. The copy is in no block yet.
    pub fn import_op(&mut self, op: Op, mapping: &mut Mapping) -> OpId {
        self.track_uses();
        let mut new = NewOp::default();
        for region in op.regions() {
            let copy = self.create_region();
            self.import_region(region, copy, mapping);
            new.regions.push(copy);
        }
        new.operands.extend(op.operands().map(|operand| mapping.operand(self, operand)));
        new.successors.extend(op.successors().map(|successor| mapping.block(self, successor)));
        new.results.extend(op.results().types());
        new.attrs.extend(op.attrs().iter().cloned());
        new.location = op.location().cloned();
        let copy = self.create_op(op.def(), &mut new);
        for (index, result) in op.results().enumerate() {
            let value = self.op(copy).result(index).id;
            mapping.define(self, result, value);
        }
        mapping.ops.push((op.key(), copy));
        copy
    }

    /// Copies the blocks of another `Ir`'s region to the end of `into`.
    pub fn import_region(&mut self, region: Region, into: RegionId, mapping: &mut Mapping) {
        self.track_uses();
        for block in region.blocks() {
            let copy = mapping.block(self, block);
            self.insert_block(copy, into, None);
            for arg in block.args() {
                if !mapping.values.contains_key(&arg.key()) {
                    let value = self.add_argument(copy, arg.ty(), arg.location().cloned());
                    mapping.define(self, arg, value);
                }
            }
            let kept = mapping.thinned.get(&region.key()).cloned();
            let is_kept = |op: &Op| kept.as_ref().is_none_or(|kept| kept.binary_search(&op.key()).is_ok());
            for op in block.ops().filter(is_kept) {
                let op = self.import_op(op, mapping);
                self.insert(op, Position::End(copy));
            }
        }
    }
}

/// Ops set aside so that they can be copied back, any number of times, into the [`Ir`] that they came from.
pub struct Template {
    ir: Ir,
    region: RegionId,
    mapping: Mapping,
}

impl Template {
    pub fn of_region(original: Region) -> Self {
        let mut ir = Ir::default();
        let mut mapping = Mapping::default();
        let region = ir.create_region();
        ir.import_region(original, region, &mut mapping);
        Self { ir, region, mapping }
    }

    /// The ops, as a region of one block.
    pub fn of_ops<'a>(originals: impl IntoIterator<Item = Op<'a>>) -> Self {
        let mut ir = Ir::default();
        let mut mapping = Mapping::default();
        let region = ir.create_region();
        let block = ir.append_block(region);
        for op in originals {
            let op = ir.import_op(op, &mut mapping);
            ir.insert(op, Position::End(block));
        }
        Self { ir, region, mapping }
    }

    pub fn region(&self) -> Region<'_> {
        self.ir.region(self.region)
    }

    /// Copies it to the end of `into`. Each substitution replaces an original value: a block argument, which is then
    /// left out, or a value from outside.
    pub fn instantiate(&self, ir: &mut Ir, into: RegionId, substitutions: &[(ValueId, ValueId)]) -> Instantiation<'_> {
        let own = |id| Key { segment: 0, id };
        let mut mapping = Mapping::default();
        mapping.values.reserve(self.ir.value_count());
        // The values and the blocks that the ops name outside themselves become the originals again.
        for (original, &placeholder) in &self.mapping.captured {
            mapping.values.insert(own(placeholder), original.id);
        }
        for (original, &id) in &self.mapping.blocks {
            if self.ir.block(id).region().is_none() {
                mapping.blocks.insert(Key { segment: 0, id }, original.id);
            }
        }
        for &(old, new) in substitutions {
            if let Some(copy) = self.copy_of(old) {
                mapping.values.insert(own(copy), new);
            }
        }
        ir.import_region(self.region(), into, &mut mapping);
        Instantiation { template: self, mapping }
    }

    fn copy_of(&self, original: ValueId) -> Option<ValueId> {
        let key = Key { segment: 0, id: original };
        self.mapping.values.get(&key).or_else(|| self.mapping.captured.get(&key)).copied()
    }
}

/// One copy of a [`Template`].
pub struct Instantiation<'a> {
    template: &'a Template,
    mapping: Mapping,
}

impl Instantiation<'_> {
    /// What an original value is in this copy.
    pub fn value(&self, original: ValueId) -> ValueId {
        let copy = self.template.copy_of(original).and_then(|id| self.mapping.values.get(&Key { segment: 0, id }));
        copy.copied().unwrap_or(original)
    }

    /// Each original op with its copy, inner ops first.
    pub fn ops(&self) -> impl Iterator<Item = (OpId, OpId)> {
        self.template.mapping.ops.iter().zip(&self.mapping.ops).map(|((original, _), (_, copy))| (original.id, *copy))
    }
}
