//! The loops of a structured op, and how they index its operands.

use std::borrow::Cow;

use mlir_core::AffineExpr::{self, Dim};
use mlir_core::{AffineMap, Attr, Op, Type};
use smallvec::SmallVec;

use crate::common::destination::inits;

/// Where an op's indexing maps come from. Each structured op has one as an extension.
pub(super) enum Indexing {
    /// Its `indexing_maps`, with a loop for each of its `iterator_types`.
    Generic,
    /// Its `indexing_maps`, with as many loops as this says.
    Listed(fn(Op) -> Option<usize>),
    /// Each operand but a scalar has the shape of the destination.
    Pointwise,
    Fixed(Layout),
    Reduce,
    Transpose,
    Broadcast,
}

/// Indexing maps in the manner of an einsum: `"mnK: mK Kn mn"` is a matrix product.
///
/// Before the colon is a letter for each loop, in capitals for a reduction. After it is a word for each operand, or `-`
/// for a scalar. Where there are loops `h` and `H`, the first operand's `h` is a sliding window,
/// `h * stride + H * dilation`.
#[derive(Clone, Copy)]
pub(super) struct Layout(pub &'static str);

impl Layout {
    fn loops(self) -> &'static str {
        self.0.split_once(':').map_or("", |(loops, _)| loops)
    }

    pub fn operands(self) -> impl Iterator<Item = &'static str> {
        self.0.split(' ').skip(1).map(|word| word.trim_start_matches('-'))
    }

    /// The loops that windows slide along, in the order of `strides` and `dilations`.
    pub fn windows(self) -> impl Iterator<Item = char> {
        "dhw".chars().filter(move |letter| self.loops().contains(letter.to_ascii_uppercase()))
    }

    /// Strides and dilations that are not given are one.
    pub fn maps(self, strides: &[i64], dilations: &[i64]) -> impl Iterator<Item = AffineMap> {
        let loops = self.loops();
        let counter = |letter: char| Dim(loops.find(letter).unwrap_or(0) as u32);
        let slide = move |letter: char| {
            let Some(window) = self.windows().position(|own| own == letter) else { return counter(letter) };
            let [stride, dilation] = [strides, dilations].map(|factors| factors.get(window).copied().unwrap_or(1));
            counter(letter) * stride + counter(letter.to_ascii_uppercase()) * dilation
        };
        self.operands().enumerate().map(move |(operand, word)| {
            let results = word.chars().map(|letter| if operand == 0 { slide(letter) } else { counter(letter) });
            AffineMap::new(loops.len() as u32, 0, results)
        })
    }
}

pub(super) struct Loops<'a> {
    pub count: usize,
    /// One for each operand of a valid op.
    pub maps: SmallVec<[Cow<'a, AffineMap>; 4]>,
}

/// The sizes that loops run over. A vector counts as one element.
pub(super) fn looped_shape(ty: Type) -> &'static [i64] {
    ty.shape().filter(|_| !ty.is_vector()).unwrap_or_default()
}

pub(super) fn rank_of_init(op: Op) -> Option<usize> {
    Some(looped_shape(inits(op).next()?.ty()).len())
}

impl<'a> Loops<'a> {
    pub fn of(op: Op<'a>) -> Option<Self> {
        let integers = |name| op.attr(name).and_then(Attr::to_i64s).unwrap_or_default();
        let owned = |count: usize, maps: &mut dyn Iterator<Item = AffineMap>| {
            Some(Self { count, maps: maps.map(Cow::Owned).collect() })
        };
        let without = |count: usize, dims: &[i64]| {
            AffineMap::new(count as u32, 0, (0..count as u32).filter(|&dim| !dims.contains(&dim.into())).map(Dim))
        };
        let identity = |count: usize| AffineMap::identity(count as u32);
        match op.def().get::<Indexing>()? {
            Indexing::Generic => Self::listed(op, op.attr("iterator_types")?.as_array()?.len()),
            Indexing::Listed(count) => Self::listed(op, count(op)?),
            Indexing::Fixed(layout) => {
                owned(layout.loops().len(), &mut layout.maps(&integers("strides"), &integers("dilations")))
            }
            Indexing::Pointwise => {
                let count = rank_of_init(op)?;
                let rank = |ty| if looped_shape(ty).is_empty() { 0 } else { count as u32 };
                owned(
                    count,
                    &mut op.operands().types().map(|ty| AffineMap::new(count as u32, 0, (0..rank(ty)).map(Dim))),
                )
            }
            Indexing::Reduce => {
                let (count, inputs) = (op.operands().next()?.ty().rank()?, op.group("inputs").len());
                let kept = without(count, &integers("dimensions"));
                let map = |operand| if operand < inputs { identity(count) } else { kept.clone() };
                owned(count, &mut (0..op.operands().len()).map(map))
            }
            Indexing::Transpose => {
                let (count, permutation) = (rank_of_init(op)?, integers("permutation"));
                let source = |dim| permutation.iter().position(|&own| own == dim).map(|position| Dim(position as u32));
                let inverse: Vec<AffineExpr> = (0..count as i64).map(source).collect::<Option<_>>()?;
                owned(count, &mut [AffineMap::new(count as u32, 0, inverse), identity(count)].into_iter())
            }
            Indexing::Broadcast => {
                let count = rank_of_init(op)?;
                owned(count, &mut [without(count, &integers("dimensions")), identity(count)].into_iter())
            }
        }
    }

    fn listed(op: Op<'a>, count: usize) -> Option<Self> {
        let maps = op.attr("indexing_maps")?.as_array()?.iter();
        Some(Self { count, maps: maps.map(|map| map.as_affine_map().map(Cow::Borrowed)).collect::<Option<_>>()? })
    }

    /// Each operand's subscripts, with the operand's position and the size that is indexed.
    pub fn subscripts(&self, op: Op) -> impl Iterator<Item = (usize, &AffineExpr, i64)> {
        self.maps.iter().zip(op.operands().types()).enumerate().flat_map(|(operand, (map, ty))| {
            map.results.iter().zip(looped_shape(ty)).map(move |(expr, &size)| (operand, expr, size))
        })
    }

    /// How often each loop runs, as the first operand that it indexes directly says. `None` if a loop has no such.
    pub fn ranges(&self, op: Op) -> Option<SmallVec<[i64; 8]>> {
        let dims = self.maps.iter().map(|map| map.dims as usize).max().unwrap_or(0);
        let mut ranges: SmallVec<[Option<i64>; 8]> = smallvec::smallvec![None; dims];
        for (_, expr, size) in self.subscripts(op) {
            if let Dim(dim) = expr {
                ranges.get_mut(*dim as usize)?.get_or_insert(size);
            }
        }
        ranges.into_iter().collect()
    }
}

/// The loop of each result, if they are all different loops.
pub(super) fn projected_loops(map: &AffineMap) -> Option<SmallVec<[usize; 8]>> {
    let mut loops = SmallVec::new();
    for expr in &map.results {
        match expr {
            Dim(dim) if !loops.contains(&(*dim as usize)) => loops.push(*dim as usize),
            _ => return None,
        }
    }
    (map.symbols == 0).then_some(loops)
}
