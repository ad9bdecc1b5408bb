//! Checks that two pieces of IR mean the same, whatever their names and locations.

use mlir_core::def::{OPAQUE_TEXT, Standing};
use mlir_core::{Block, BlockId, Key, Name, Op, Value, ValueId};
use rustc_hash::FxHashMap;

use crate::{Document, Refusal};

struct Comparison<'f> {
    is_extra: &'f dyn Fn(Op) -> bool,
    /// What each value and block of the first is in the second, from where it was first seen.
    values: FxHashMap<Key<ValueId>, Key<ValueId>>,
    blocks: FxHashMap<Key<BlockId>, Key<BlockId>>,
}

/// The second may hold extra ops. The error is the name of the first op that differs.
pub(super) fn compare(expected: Op, actual: Op, is_extra: &dyn Fn(Op) -> bool) -> Result<(), Name> {
    Comparison { is_extra, values: FxHashMap::default(), blocks: FxHashMap::default() }.op(expected, actual)
}

/// Whether the section at this offset of the old document means the same in the new one.
pub(crate) fn same_ir(old: &Document, new: &Document, offset: u32) -> Result<(), Refusal> {
    let (index, views) = (old.parse.section_at(offset) as usize, [old.parse.view(), new.parse.view()]);
    let [old, new] =
        views.each_ref().map(|view| view.parse.sections.get(index).map(|section| view.op(view.parse.root(section))));
    let differing = old.zip(new).map_or(Err("the section"), |(old, new)| compare(old, new, &|_| false));
    differing.map_err(|name| format!("it would change the meaning of '{name}'").into())
}

impl Comparison<'_> {
    fn value(&mut self, (expected, actual): (Value, Value)) -> bool {
        let is_unlinked =
            expected.resolved().placeholder_tag().is_some() && actual.resolved().placeholder_tag().is_some();
        !expected.ty().surely_differs(actual.ty())
            && (is_unlinked || *self.values.entry(expected.key()).or_insert(actual.key()) == actual.key())
    }

    fn block(&mut self, (expected, actual): (Block, Block)) -> bool {
        *self.blocks.entry(expected.key()).or_insert(actual.key()) == actual.key()
    }

    fn op(&mut self, expected: Op, actual: Op) -> Result<(), Name> {
        let counts = |op: Op| (op.name(), op.results().len(), op.successors().len(), op.regions().len());
        // Reading an affine map merges operands that are the same, and numbers them in the order of the text.
        let has_map = |op: Op| {
            op.attrs().iter().any(|(_, value)| value.as_affine_map().is_some() || value.as_integer_set().is_some())
        };
        let is_renumbered =
            has_map(expected) && expected.def().standing == Standing::Defined && !expected.operands().is_empty();
        let is_same = counts(expected) == counts(actual)
            && (is_renumbered
                || (same_attrs(expected, actual)
                    && same_attrs(actual, expected)
                    && expected.operands().len() == actual.operands().len()))
            && (is_renumbered || expected.operands().zip(actual.operands()).all(|pair| self.value(pair)))
            && expected.results().zip(actual.results()).all(|pair| self.value(pair))
            && expected.successors().zip(actual.successors()).all(|pair| self.block(pair))
            && expected.regions().zip(actual.regions()).all(|(a, b)| a.blocks().count() == b.blocks().count());
        if !is_same {
            return Err(expected.name());
        }
        let mut blocks = expected.regions().zip(actual.regions()).flat_map(|(a, b)| a.blocks().zip(b.blocks()));
        blocks.try_for_each(|pair| self.contents(pair, expected.name()))
    }

    fn contents(&mut self, (expected, actual): (Block, Block), owner: Name) -> Result<(), Name> {
        if !(self.block((expected, actual))
            && expected.args().len() == actual.args().len()
            && expected.args().zip(actual.args()).all(|pair| self.value(pair)))
        {
            return Err(owner);
        }
        let mut rest = actual.ops().filter(|op| !(self.is_extra)(*op)).collect::<Vec<_>>().into_iter();
        expected.ops().try_for_each(|op| self.op(op, rest.next().ok_or(op.name())?))?;
        rest.next().map_or(Ok(()), |extra| Err(extra.name()))
    }
}

fn same_attrs(op: Op, other: Op) -> bool {
    op.attrs()
        .iter()
        .all(|(name, value)| *name == OPAQUE_TEXT || value.contents().inexact || other.attr(name) == Some(value))
}
