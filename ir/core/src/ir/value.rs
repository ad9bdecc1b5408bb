//! Reads values.

use std::ops::Range;

use smallvec::SmallVec;

use super::storage::{MISSING_VALUE, Owner, ValueId};
use super::{Block, Key, Op, Segment};
use crate::def::Traits;
use crate::{Attr, Type};

#[derive(Clone, Copy)]
pub struct Value<'a> {
    pub segment: Segment<'a>,
    pub id: ValueId,
}

#[derive(Clone, Copy, Debug)]
pub enum ValueOrigin<'a> {
    Result(Op<'a>, usize),
    Argument(Block<'a>, usize),
    /// It is undefined, or defined outside what was copied.
    Unknown,
}

/// An operand of an op.
#[derive(Clone, Copy, Debug)]
pub struct Use<'a> {
    pub op: Op<'a>,
    pub index: usize,
}

impl<'a> Value<'a> {
    /// For an operand in a segment, the type that its use declares.
    #[inline]
    pub fn ty(self) -> Type {
        self.segment.ir.values[self.id].ty
    }

    #[inline]
    fn owner(self) -> Owner {
        self.segment.ir.values[self.id].owner()
    }

    /// The number that a placeholder was made with.
    #[inline]
    pub fn placeholder_tag(self) -> Option<u32> {
        match self.owner() {
            Owner::Placeholder(tag) if self.id != MISSING_VALUE => Some(tag),
            _ => None,
        }
    }

    /// What a placeholder stands for; any other value is itself.
    #[inline]
    pub fn resolved(self) -> Self {
        let Some(outside) = self.segment.outside else { return self };
        self.placeholder_tag().and_then(|tag| outside.value(self.segment.index, tag)).unwrap_or(self)
    }

    #[inline]
    pub fn key(self) -> Key<ValueId> {
        let value = self.resolved();
        Key { segment: value.segment.index, id: value.id }
    }

    pub fn origin(self) -> ValueOrigin<'a> {
        let value = self.resolved();
        let Value { segment, id } = value;
        match value.owner() {
            Owner::Op(op) => {
                ValueOrigin::Result(segment.op(op).inspected(), (id.0 - segment.ir.ops[op].results.start) as usize)
            }
            Owner::Block(block) => match segment.ir.blocks[block].args.iter().position(|&arg| arg == id) {
                Some(index) => ValueOrigin::Argument(segment.block(block), index),
                None => ValueOrigin::Unknown,
            },
            Owner::Placeholder(_) => ValueOrigin::Unknown,
        }
    }

    #[inline]
    pub fn defining_op(self) -> Option<Op<'a>> {
        let value = self.resolved();
        match value.owner() {
            Owner::Op(op) => Some(value.segment.op(op).inspected()),
            _ => None,
        }
    }

    /// The defining op, if it is the one of that name.
    #[inline]
    pub fn defined_by(self, name: &str) -> Option<Op<'a>> {
        self.defining_op().filter(|op| op.is(name))
    }

    /// The block that it is an argument of, or that its op is in.
    #[inline]
    pub fn block(self) -> Option<Block<'a>> {
        let value = self.resolved();
        match value.owner() {
            Owner::Op(op) => value.segment.op(op).block(),
            Owner::Block(block) => Some(value.segment.block(block)),
            Owner::Placeholder(_) => None,
        }
    }

    /// Its value, if a constant op defines it: that op's one declared attribute.
    #[inline]
    pub fn constant(self) -> Option<&'a Attr> {
        let op = self.defining_op().filter(|op| op.has(Traits::CONSTANT_LIKE))?;
        match &op.def().attrs[..] {
            // `llvm.mlir.constant` may hold an integer of another width, which no fold could compute with.
            [only] => {
                op.attr(only.name).filter(|value| value.ty().is_none_or(|ty| ty == self.ty() && ty.is_computable()))
            }
            _ => None,
        }
    }

    /// Its value, if it is a constant integer that fits.
    pub fn constant_i64(self) -> Option<i64> {
        self.constant()?.as_i64()
    }

    pub fn location(self) -> Option<&'a Attr> {
        let value = self.resolved();
        value.defining_op().map_or_else(|| value.segment.ir.arg_locations.get(&value.id), Op::location)
    }

    /// The newest comes first. Needs [`Ir::track_uses`](super::Ir::track_uses); without it there are none, and the
    /// verifier concludes nothing.
    #[inline]
    pub fn uses(self) -> impl Iterator<Item = Use<'a>> {
        let ir = self.segment.ir;
        if ir.uses.is_none() {
            self.segment.doubt();
        }
        ir.uses.iter().flat_map(move |uses| uses.values.iter(self.id.0)).map(move |(op, entry)| Use {
            op: self.segment.op(op),
            index: (entry - ir.ops[op].operands.start) as usize,
        })
    }

    #[inline]
    pub fn is_unused(self) -> bool {
        self.uses().next().is_none()
    }

    pub fn only_use(self) -> Option<Use<'a>> {
        let mut uses = self.uses();
        let first = uses.next()?;
        uses.next().is_none().then_some(first)
    }
}

#[derive(Clone)]
pub(super) enum Ids<'a> {
    Listed(std::slice::Iter<'a, ValueId>),
    Consecutive(Range<u32>),
}

/// Operands, results or block arguments: an iterator that can also be indexed and sliced.
#[derive(Clone)]
pub struct Values<'a> {
    pub(super) segment: Segment<'a>,
    pub(super) ids: Ids<'a>,
}

impl<'a> Values<'a> {
    #[inline]
    pub fn get(&self, index: usize) -> Option<Value<'a>> {
        self.clone().nth(index)
    }

    /// The value at `index`, or one of unknown type.
    #[inline]
    pub fn at(&self, index: usize) -> Value<'a> {
        self.get(index).unwrap_or_else(|| {
            self.segment.doubt();
            self.segment.value(MISSING_VALUE)
        })
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// As much of `range` as there is.
    #[inline]
    pub fn slice(&self, range: Range<usize>) -> Self {
        let end = range.end.min(self.len());
        let start = range.start.min(end);
        let ids = match &self.ids {
            Ids::Listed(ids) => Ids::Listed(ids.as_slice()[start..end].iter()),
            Ids::Consecutive(ids) => Ids::Consecutive(ids.start + start as u32..ids.start + end as u32),
        };
        Self { segment: self.segment, ids }
    }

    /// All but the first `count`.
    pub fn after(&self, count: usize) -> Self {
        self.slice(count..usize::MAX)
    }

    #[inline]
    pub fn types(&self) -> impl ExactSizeIterator<Item = Type> + DoubleEndedIterator + Clone + use<'a> {
        self.clone().map(Value::ty)
    }

    pub fn ids(&self) -> SmallVec<[ValueId; 4]> {
        self.clone().map(|value| value.id).collect()
    }
}

impl<'a> Iterator for Values<'a> {
    type Item = Value<'a>;

    #[inline]
    fn next(&mut self) -> Option<Value<'a>> {
        let id = match &mut self.ids {
            Ids::Listed(ids) => *ids.next()?,
            Ids::Consecutive(ids) => ValueId(ids.next()?),
        };
        Some(self.segment.value(id))
    }

    #[inline]
    fn nth(&mut self, n: usize) -> Option<Value<'a>> {
        let id = match &mut self.ids {
            Ids::Listed(ids) => *ids.nth(n)?,
            Ids::Consecutive(ids) => ValueId(ids.nth(n)?),
        };
        Some(self.segment.value(id))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        match &self.ids {
            Ids::Listed(ids) => ids.size_hint(),
            Ids::Consecutive(ids) => ids.size_hint(),
        }
    }
}

impl<'a> DoubleEndedIterator for Values<'a> {
    fn next_back(&mut self) -> Option<Value<'a>> {
        let id = match &mut self.ids {
            Ids::Listed(ids) => *ids.next_back()?,
            Ids::Consecutive(ids) => ValueId(ids.next_back()?),
        };
        Some(self.segment.value(id))
    }
}

impl ExactSizeIterator for Values<'_> {}
