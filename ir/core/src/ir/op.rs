//! Reads an op.

use std::ops::Range;
use std::sync::Arc;

use super::storage::{MISSING_REGION, OpData, OpId};
use super::value::Ids;
use super::{Block, Key, Region, Segment, Value, Values};
use crate::def::{OPERAND_SEGMENTS, OpDef, RESULT_SEGMENTS, Slot, Standing, Traits, group_range};
use crate::{Attr, Name, NamedAttr, Type};

/// No accessor panics. An operand, result or region that the op lacks reads as unknown or empty.
#[derive(Clone, Copy)]
pub struct Op<'a> {
    pub segment: Segment<'a>,
    pub id: OpId,
}

impl<'a> Op<'a> {
    #[inline]
    fn data(self) -> &'a OpData {
        &self.segment.ir.ops[self.id]
    }

    #[inline]
    pub fn key(self) -> Key<OpId> {
        Key { segment: self.segment.index, id: self.id }
    }

    #[inline]
    pub fn def(self) -> &'a Arc<OpDef> {
        &self.segment.ir.defs[self.data().def as usize]
    }

    #[inline]
    pub fn name(self) -> Name {
        self.def().name
    }

    /// Whether it is that op, and was read in full.
    #[inline]
    pub fn is(self, name: &str) -> bool {
        self.name() == name && self.def().standing == Standing::Defined
    }

    #[inline]
    pub fn has(self, traits: Traits) -> bool {
        self.def().has(traits)
    }

    pub fn has_tag(self, tag: &str) -> bool {
        self.def().tags.contains(&tag)
    }

    pub fn location(self) -> Option<&'a Attr> {
        self.segment.ir.extra(self.id).location.as_ref()
    }

    #[inline]
    pub fn operands(self) -> Values<'a> {
        Values {
            segment: self.segment,
            ids: Ids::Listed(self.segment.ir.operand_pool[self.data().operands.range()].iter()),
        }
    }

    #[inline]
    pub fn results(self) -> Values<'a> {
        let results = self.data().results;
        Values { segment: self.segment, ids: Ids::Consecutive(results.start..results.start + results.len) }
    }

    #[inline]
    pub fn operand(self, index: usize) -> Value<'a> {
        self.operands().at(index)
    }

    #[inline]
    pub fn result(self, index: usize) -> Value<'a> {
        self.results().at(index)
    }

    /// The operand of an op that has just one.
    #[inline]
    pub fn only_operand(self) -> Value<'a> {
        self.operand(0)
    }

    /// The result of an op that has just one.
    #[inline]
    pub fn only_result(self) -> Value<'a> {
        self.result(0)
    }

    /// The first region, whatever its dialect calls it: that of a function, a module or a loop.
    #[inline]
    pub fn body(self) -> Region<'a> {
        self.region(0)
    }

    /// The type of [`only_result`](Self::only_result).
    #[inline]
    pub fn result_type(self) -> Type {
        self.only_result().ty()
    }

    /// The operands or results that the definition calls `name`.
    pub fn group(self, name: &str) -> Values<'a> {
        self.slot_values(self.def().slot(name).unwrap_or(Slot::Attr(0)))
    }

    /// The operand or result that the definition calls `name`.
    pub fn value(self, name: &str) -> Value<'a> {
        self.group(name).at(0)
    }

    /// The positions, among the operands or results, of those that the definition calls `name`.
    pub fn group_range(self, name: &str) -> Range<usize> {
        self.def().slot(name).map_or(0..0, |slot| self.slot_range(slot))
    }

    pub fn slot_range(self, slot: Slot) -> Range<usize> {
        let def = self.def();
        let data = self.data();
        let sizes = |sized, name| if def.has(sized) { self.stored_attr(name) } else { None };
        match slot {
            Slot::Operand(index) => group_range(
                &def.operands,
                index,
                data.operands.len as usize,
                sizes(Traits::OPERAND_SEGMENTS, OPERAND_SEGMENTS),
            ),
            Slot::Result(index) => group_range(
                &def.results,
                index,
                data.results.len as usize,
                sizes(Traits::RESULT_SEGMENTS, RESULT_SEGMENTS),
            ),
            Slot::Attr(_) => 0..0,
        }
    }

    pub fn slot_values(self, slot: Slot) -> Values<'a> {
        if matches!(slot, Slot::Result(_)) { self.results() } else { self.operands() }.slice(self.slot_range(slot))
    }

    /// The type of a slot's first value, or of its attribute.
    pub fn slot_type(self, slot: Slot) -> Option<Type> {
        match slot {
            Slot::Attr(index) => self.attr(self.def().attrs[index].name)?.ty(),
            _ => self.slot_values(slot).types().next(),
        }
    }

    /// The attributes that were written or set, inherent or not, sorted by name.
    #[inline]
    pub fn attrs(self) -> &'a [NamedAttr] {
        &self.segment.ir.attr_pool[self.data().attrs.range()]
    }

    #[inline]
    pub fn stored_attr(self, name: &str) -> Option<&'a Attr> {
        self.attrs().iter().find(|(own, _)| *own == name).map(|(_, value)| value)
    }

    /// The attribute, or its default.
    #[inline]
    pub fn attr(self, name: &str) -> Option<&'a Attr> {
        self.stored_attr(name).or_else(|| self.def().attr_def(name)?.default.as_ref())
    }

    /// The attributes that the definition does not declare.
    pub fn discardable_attrs(self) -> impl Iterator<Item = &'a NamedAttr> {
        self.attrs().iter().filter(move |(name, _)| !self.def().is_inherent(name) && !name.starts_with('\0'))
    }

    /// The string attribute that it defines a symbol by.
    pub fn symbol_name(self) -> Option<&'a Attr> {
        let name = self.stored_attr("sym_name").or_else(|| {
            let properties = self.stored_attr(crate::def::PROPERTIES)?.as_dictionary()?;
            properties.iter().find(|(name, _)| *name == "sym_name").map(|(_, value)| value)
        });
        name.filter(|name| name.as_bytes().is_some())
    }

    /// Whether its symbol can be named from outside the file.
    pub fn is_public(self) -> bool {
        self.stored_attr("sym_visibility").and_then(Attr::as_str).is_none_or(|visibility| visibility == "public")
    }

    #[inline]
    pub fn regions(self) -> impl ExactSizeIterator<Item = Region<'a>> + DoubleEndedIterator + Clone {
        self.segment.ir.region_pool[self.segment.ir.extra(self.id).regions.range()]
            .iter()
            .map(move |&id| self.segment.region(id))
    }

    pub fn region(self, index: usize) -> Region<'a> {
        self.regions().nth(index).unwrap_or(self.segment.region(MISSING_REGION))
    }

    #[inline]
    pub fn successors(self) -> impl ExactSizeIterator<Item = Block<'a>> + DoubleEndedIterator + Clone {
        self.segment.ir.successor_pool[self.segment.ir.extra(self.id).successors.range()]
            .iter()
            .map(move |&id| self.segment.block(id).resolved())
    }

    pub fn successor(self, index: usize) -> Option<Block<'a>> {
        self.successors().nth(index)
    }

    /// `None` once it is detached or erased.
    #[inline]
    pub fn block(self) -> Option<Block<'a>> {
        Some(self.local_block()?.resolved())
    }

    #[inline]
    pub(super) fn local_block(self) -> Option<Block<'a>> {
        Some(self.segment.block(self.data().block.expand()?))
    }

    pub fn parent_region(self) -> Option<Region<'a>> {
        self.local_block()?.region()
    }

    #[inline]
    pub fn parent(self) -> Option<Op<'a>> {
        self.parent_region()?.op()
    }

    /// The parent's definition. Unlike [`parent`](Self::parent), it never leaves the segment.
    pub fn parent_def(self) -> Option<&'a OpDef> {
        let ir = self.segment.ir;
        let region = ir.blocks[self.data().block.expand()?].region.expand()?;
        ir.regions[region].op.map(|op| &**self.segment.op(op).def()).or(ir.outer_def.as_deref())
    }

    /// Its parent, that op's parent, and so on.
    pub fn ancestors(self) -> impl Iterator<Item = Op<'a>> {
        std::iter::successors(self.parent(), |op| op.parent())
    }

    /// Whether `other` is this op or is inside it.
    pub fn contains(self, other: Op) -> bool {
        other.key() == self.key() || other.ancestors().any(|ancestor| ancestor.key() == self.key())
    }

    #[inline]
    pub fn next(self) -> Option<Op<'a>> {
        crate::cancel::poll();
        match self.data().links.next.expand() {
            Some(next) => Some(self.segment.op(next)),
            None => self.local_block()?.continuation()?.first_op(),
        }
    }

    pub fn previous(self) -> Option<Op<'a>> {
        crate::cancel::poll();
        match self.data().links.prev.expand() {
            Some(previous) => Some(self.segment.op(previous)),
            None => self.local_block()?.last_op_before(),
        }
    }

    /// Visits it and then everything inside it, in the order of the text.
    pub fn walk(self, visit: &mut impl FnMut(Op<'a>)) {
        visit(self);
        for region in self.regions() {
            region.walk(visit);
        }
    }

    /// Needs [`Ir::track_uses`](super::Ir::track_uses).
    pub fn is_unused(self) -> bool {
        self.results().all(Value::is_unused)
    }

    /// Itself, with the verifier told if nothing can be concluded from it.
    #[inline]
    pub(super) fn inspected(self) -> Self {
        if self.segment.outside.is_some() && matches!(self.def().standing, Standing::Opaque | Standing::Broken) {
            self.segment.doubt();
        }
        self
    }
}
