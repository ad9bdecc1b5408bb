//! Describes one new op.

use std::sync::Arc;

use mlir_core::def::{Arity, OPERAND_SEGMENTS, OpDef, Slot, Traits};
use mlir_core::{Attr, BlockId, Name, NamedAttr, NewOp, Op, OpId, RegionId, Type, ValueId};
use smallvec::SmallVec;

use super::rewriter::ids;
use super::{Editor, Rewriter};

/// Segment sizes are worked out from the groups. The op gets an empty region for each that it declares.
#[must_use = "the op is planned by `build`, `value`, `folded` or `replace`"]
pub struct OpBuilder<'r, 'a> {
    rewriter: &'r mut Rewriter<'a>,
    def: Option<Arc<OpDef>>,
    new: NewOp,
    /// How many operands each declared group has so far.
    sizes: SmallVec<[usize; 8]>,
    region_count: usize,
}

/// The ids that a planned op and its parts go by in later steps.
#[derive(Clone, Debug)]
pub struct Built {
    pub id: OpId,
    pub results: SmallVec<[ValueId; 4]>,
    pub regions: SmallVec<[RegionId; 4]>,
}

/// The values that replace the op, if it folds to any.
fn fold_away(editor: &mut Editor, op: OpId) -> Option<SmallVec<[ValueId; 2]>> {
    // A fold in place often makes way for another, but must not go on for ever.
    const MOST_FOLDS: usize = 8;
    for _ in 0..MOST_FOLDS {
        let values = editor.fold(op)?;
        if !values.is_empty() {
            return Some(values);
        }
    }
    None
}

impl From<&Built> for OpId {
    fn from(built: &Built) -> Self {
        built.id
    }
}

impl<'r, 'a> OpBuilder<'r, 'a> {
    pub(super) fn new(rewriter: &'r mut Rewriter<'a>, def: Option<Arc<OpDef>>) -> Self {
        let new = NewOp { location: rewriter.location.cloned(), ..NewOp::default() };
        let sizes = def.iter().flat_map(|def| &def.operands).map(|_| 0).collect();
        let region_count = def.as_ref().map_or(0, |def| def.regions.len());
        Self { rewriter, def, new, sizes, region_count }
    }

    pub(super) fn like(rewriter: &'r mut Rewriter<'a>, op: Op) -> Self {
        let mut builder = Self::new(rewriter, Some(op.def().clone()));
        builder.sizes = (0..op.def().operands.len()).map(|group| op.slot_range(Slot::Operand(group)).len()).collect();
        builder.new.operands = op.operands().ids();
        builder.new.attrs.extend(op.attrs().iter().filter(|(name, _)| *name != OPERAND_SEGMENTS).cloned());
        builder.new.successors.extend(op.successors().map(|block| block.id));
        builder.results(op.results().types()).regions(op.regions().len())
    }

    /// Adds an operand to the first group that has room. A variadic group always has, so name the groups after it.
    pub fn operand(mut self, value: impl Into<ValueId>) -> Self {
        let groups = self.def.iter().flat_map(|def| &def.operands).zip(&mut self.sizes);
        let mut open = groups.filter(|(def, size)| **size == 0 || !matches!(def.arity, Arity::One | Arity::Optional));
        if let Some((_, size)) = open.next() {
            *size += 1;
        }
        self.new.operands.push(value.into());
        self
    }

    pub fn operands(self, values: impl IntoIterator<Item = impl Into<ValueId>>) -> Self {
        values.into_iter().fold(self, Self::operand)
    }

    /// Sets the operands that the definition calls `name`.
    pub fn group(mut self, name: Name, values: impl IntoIterator<Item = impl Into<ValueId>>) -> Self {
        match self.def.as_ref().and_then(|def| def.slot(name)) {
            Some(Slot::Operand(group)) => {
                let start = self.sizes[..group].iter().sum();
                let values = ids(values);
                self.new.operands.drain(start..start + self.sizes[group]);
                self.sizes[group] = values.len();
                self.new.operands.insert_from_slice(start, &values);
            }
            _ => self.def = None,
        }
        self
    }

    /// Sets the attribute, or with `None` removes it.
    pub fn attr(mut self, name: Name, value: impl Into<Option<Attr>>) -> Self {
        self.new.attrs.retain(|(own, _)| *own != name);
        if let Some(value) = value.into() {
            self.new.attrs.push((name, value));
        }
        self
    }

    pub fn attrs(self, attrs: impl IntoIterator<Item = NamedAttr>) -> Self {
        attrs.into_iter().fold(self, |builder, (name, value)| builder.attr(name, value))
    }

    /// Says that it has one result, of this type.
    pub fn result(self, ty: Type) -> Self {
        self.results([ty])
    }

    /// Sets the types of all its results.
    pub fn results(mut self, types: impl IntoIterator<Item = Type>) -> Self {
        self.new.results = types.into_iter().collect();
        self
    }

    /// Sets all its successors.
    pub fn successors(mut self, blocks: impl IntoIterator<Item = impl Into<BlockId>>) -> Self {
        self.new.successors = blocks.into_iter().map(Into::into).collect();
        self
    }

    /// Sets how many regions it has, where they are variadic.
    pub fn regions(mut self, count: usize) -> Self {
        self.region_count = count;
        self
    }

    pub fn location(mut self, location: Option<Attr>) -> Self {
        self.new.location = location;
        self
    }

    pub fn build(self) -> Built {
        self.plan(false).1
    }

    /// Builds it, and returns its first result.
    pub fn value(self) -> ValueId {
        self.first_result(false)
    }

    /// Like [`value`](Self::value), but the op is folded as soon as it is made: upstream's `createOrFold`.
    pub fn folded(self) -> ValueId {
        self.first_result(true)
    }

    /// Builds it in place of `op`, whose result types it takes unless it has its own. Returns `Some`.
    pub fn replace(mut self, op: Op) -> Option<()> {
        if self.new.results.is_empty() {
            self.new.results.extend(op.results().types());
        }
        let (rewriter, built) = self.plan(false);
        rewriter.replace(op, built.results)
    }

    fn first_result(mut self, folds: bool) -> ValueId {
        if self.new.results.is_empty() {
            // As most ops do, it has the type of its first operand.
            let first = self.new.operands.first().map(|&first| self.rewriter.ty(first));
            self.new.results.push(first.unwrap_or(Type::NONE));
        }
        self.plan(folds).1.results[0]
    }

    fn plan(self, folds: bool) -> (&'r mut Rewriter<'a>, Built) {
        let Self { rewriter, def, mut new, sizes, region_count } = self;
        let built = rewriter.plan_op(&new.results, region_count);
        let Some(def) = def else {
            rewriter.refused = true;
            return (rewriter, built);
        };
        if def.has(Traits::OPERAND_SEGMENTS) && !new.attrs.iter().any(|(name, _)| *name == OPERAND_SEGMENTS) {
            new.attrs.push((OPERAND_SEGMENTS, Attr::i32_array(sizes.iter().map(|&size| size as i64))));
        }
        rewriter.step(move |editor, ids| {
            new.operands = ids.values(&new.operands);
            for block in &mut new.successors {
                *block = ids.block(*block);
            }
            new.regions.extend((0..region_count).map(|_| editor.ir.create_region()));
            let op = editor.create(&def, &mut new);
            ids.bind_op(editor.op(op));
            if folds {
                let results = editor.op(op).results().ids();
                if let Some(values) = fold_away(editor, op) {
                    ids.forward(&results, &values);
                }
            }
        });
        (rewriter, built)
    }
}
