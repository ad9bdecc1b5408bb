//! The loops of a structured op, and how they index its operands.

use std::borrow::Cow;

use mlir_core::AffineExpr::{self, Dim};
use mlir_core::def::OpDef;
use mlir_core::{AffineMap, Attr, Op};
use smallvec::{SmallVec, smallvec};

use super::{Layout, looped_shape};
use crate::linalg::views::{Broadcast, Reduce, Structured, Transpose};

/// Where an op's indexing maps come from. Each structured op has one as an extension.
pub enum Indexing {
    /// Its `indexing_maps`, with a loop for each of its `iterator_types`.
    Generic,
    /// Its `indexing_maps`.
    Listed {
        loop_count: fn(Op) -> Option<usize>,
    },
    /// Each operand but a scalar has the shape of the destination.
    Pointwise,
    /// Its name, `strides` and `dilations`.
    Fixed(Layout),
    Reduce,
    Transpose,
    Broadcast,
}

pub struct Loops<'a> {
    pub count: usize,
    /// One for each operand of a valid op.
    pub maps: SmallVec<[Cow<'a, AffineMap>; 4]>,
}

impl<'a> Loops<'a> {
    pub fn of(op: Op<'a>) -> Option<Self> {
        match op.def().get::<Indexing>()? {
            Indexing::Generic => Self::listed(op, op.attr("iterator_types")?.as_array()?.len()),
            Indexing::Listed { loop_count } => Self::listed(op, loop_count(op)?),
            Indexing::Pointwise => Self::pointwise(op),
            Indexing::Fixed(layout) => Some(Self::fixed(op, layout)),
            Indexing::Reduce => Self::reduce(Reduce(op)),
            Indexing::Transpose => Self::transpose(Transpose(op)),
            Indexing::Broadcast => Self::broadcast(Broadcast(op)),
        }
    }

    fn listed(op: Op<'a>, count: usize) -> Option<Self> {
        let maps = op.attr("indexing_maps")?.as_array()?.iter();
        let maps = maps.map(|map| map.as_affine_map().map(Cow::Borrowed)).collect::<Option<_>>()?;
        Some(Self { count, maps })
    }

    fn computed(count: usize, maps: impl IntoIterator<Item = AffineMap>) -> Self {
        Self { count, maps: maps.into_iter().map(Cow::Owned).collect() }
    }

    fn pointwise(op: Op) -> Option<Self> {
        let count = rank_of_init(op)?;
        let maps = op.operands().types().map(|ty| {
            let is_scalar = looped_shape(ty).is_empty();
            if is_scalar { AffineMap::new(count as u32, 0, []) } else { identity(count) }
        });
        Some(Self::computed(count, maps))
    }

    fn fixed(op: Op, layout: &Layout) -> Self {
        let strides = op.attr("strides").and_then(Attr::to_i64s).unwrap_or_default();
        let dilations = op.attr("dilations").and_then(Attr::to_i64s).unwrap_or_default();
        Self::computed(layout.loops.len(), layout.maps(&strides, &dilations))
    }

    fn reduce(reduce: Reduce) -> Option<Self> {
        let count = reduce.operands().next()?.ty().rank()?;
        let init_map = identity_without(count, reduce.dimensions().unwrap_or_default());
        let input_maps = reduce.inputs().map(|_| identity(count));
        let init_maps = std::iter::repeat_n(init_map, reduce.operands().len() - reduce.inputs().len());
        Some(Self::computed(count, input_maps.chain(init_maps)))
    }

    /// The loops run over the destination, so the input is indexed by the inverse of the permutation.
    fn transpose(transpose: Transpose) -> Option<Self> {
        let count = rank_of_init(*transpose)?;
        let permutation = transpose.permutation().unwrap_or_default();
        let loop_over = |dim| Some(Dim(permutation.iter().position(|&source| source == dim)? as u32));
        let inverse: Vec<AffineExpr> = (0..count as i64).map(loop_over).collect::<Option<_>>()?;
        Some(Self::computed(count, [AffineMap::new(count as u32, 0, inverse), identity(count)]))
    }

    fn broadcast(broadcast: Broadcast) -> Option<Self> {
        let count = rank_of_init(*broadcast)?;
        let input_map = identity_without(count, broadcast.added_dims().unwrap_or_default());
        Some(Self::computed(count, [input_map, identity(count)]))
    }

    /// How often each loop runs, as the first operand that it indexes directly says. `None` if a loop has no such.
    pub fn ranges(&self, op: Op) -> Option<SmallVec<[i64; 8]>> {
        let count = self.maps.iter().map(|map| map.dims as usize).max().unwrap_or(0);
        let mut ranges: SmallVec<[Option<i64>; 8]> = smallvec![None; count];
        for (map, ty) in self.maps.iter().zip(op.operands().types()) {
            for (subscript, &size) in map.results.iter().zip(looped_shape(ty)) {
                if let Dim(counter) = subscript {
                    ranges.get_mut(*counter as usize)?.get_or_insert(size);
                }
            }
        }
        ranges.into_iter().collect()
    }
}

fn identity(count: usize) -> AffineMap {
    AffineMap::identity(count as u32)
}

fn identity_without(count: usize, left_out: &[i64]) -> AffineMap {
    let kept = (0..count as u32).filter(|&dim| !left_out.contains(&dim.into()));
    AffineMap::new(count as u32, 0, kept.map(Dim))
}

pub fn rank_of_init(op: Op) -> Option<usize> {
    Some(looped_shape(Structured(op).init()?.ty()).len())
}

/// The `indexing_maps` of a matrix product that lists none.
pub fn default_maps(def: &OpDef) -> Option<&Attr> {
    def.attr_def("indexing_maps")?.default.as_ref()
}

pub fn maps_in(indexing_maps: &Attr) -> impl Iterator<Item = &AffineMap> {
    indexing_maps.as_array().unwrap_or_default().iter().filter_map(Attr::as_affine_map)
}

/// The loop of each result, if they are all different loops.
pub fn projected_loops(map: &AffineMap) -> Option<SmallVec<[usize; 8]>> {
    let mut loops = SmallVec::new();
    for subscript in &map.results {
        match subscript {
            Dim(counter) if !loops.contains(&(*counter as usize)) => loops.push(*counter as usize),
            _ => return None,
        }
    }
    (map.symbols == 0).then_some(loops)
}
