//! The type that each kind of view has.

use std::ops::Range;

use mlir_core::{AffineExpr, AffineMap, Attr, AttrKind, DYNAMIC, Type, sizes_agree};

use crate::common::reshape;
use crate::common::strided::{Strided, has_identity_layout, is_strided, plus, times};

/// Whether `memref.cast` may go from one to the other. `None` if a layout is a dialect's.
pub fn is_castable(from: Type, to: Type) -> Option<bool> {
    if from.element() != to.element() || from.memory_space() != to.memory_space() || !from.has_compatible_shape(to) {
        return Some(false);
    }
    let (Some(a), Some(b)) = (from.shape(), to.shape()) else { return Some(from.shape().or(to.shape()).is_some()) };
    if from.layout() == to.layout() {
        return Some(true);
    }
    if !(is_strided(from)? && is_strided(to)?) {
        return Some(false);
    }
    let (from, to) = (Strided::of(from)?, Strided::of(to)?);
    let agrees = |dim: usize| a[dim] == 1 || b[dim] == 1 || sizes_agree(from.strides[dim], to.strides[dim]);
    Some(sizes_agree(from.offset, to.offset) && (0..a.len()).all(agrees))
}

/// How many symbols the layout has. `None` if it is a dialect's.
pub fn symbol_count(ty: Type) -> Option<usize> {
    match ty.layout().map(Attr::kind) {
        None => Some(0),
        Some(AttrKind::AffineMap(map)) => Some(map.symbols as usize),
        Some(_) => Some(Strided::of(ty)?.entries().filter(|&entry| entry == DYNAMIC).count()),
    }
}

/// The subview with these offsets, sizes and strides, and all its dimensions.
pub fn subview(source: Type, [offsets, sizes, steps]: [&[i64]; 3]) -> Option<Type> {
    let Strided { offset, strides } = Strided::of(source)?;
    let offset = offsets.iter().zip(&strides).fold(offset, |sum, (&start, &stride)| plus(sum, times(start, stride)));
    let strides = strides.iter().zip(steps).map(|(&stride, &step)| times(stride, step)).collect();
    Some(Strided { offset, strides }.memref(sizes, source))
}

/// Which dimensions of `full` are left out of `reduced`, going by their sizes and strides. Where there is a choice,
/// the earlier ones go.
pub fn dropped_dims(full: Type, reduced: Type) -> Option<Vec<bool>> {
    let dims = |ty: Type| Some(ty.shape()?.iter().copied().zip(Strided::of(ty)?.strides).rev());
    let mut rest = dims(reduced)?.peekable();
    let is_dropped = |dim: (i64, i64)| rest.next_if_eq(&dim).map(|_| false).or((dim.0 == 1).then_some(true));
    let mut dropped: Vec<bool> = dims(full)?.map(is_dropped).collect::<Option<_>>()?;
    dropped.reverse();
    rest.next().is_none().then_some(dropped)
}

fn plain(like: Type, shape: &[i64]) -> Type {
    Type::memref(Some(shape), like.element(), None, like.memory_space().cloned())
}

pub fn expanded(source: Type, shape: &[i64], groups: &[Range<usize>]) -> Option<Type> {
    if has_identity_layout(source) {
        return Some(plain(source, shape));
    }
    let old = Strided::of(source)?;
    let mut new = Strided { offset: old.offset, strides: shape.iter().map(|_| 1).collect() };
    for (group, mut stride) in groups.iter().zip(old.strides) {
        for dim in group.clone().rev() {
            new.strides[dim] = stride;
            stride = times(stride, shape[dim]);
        }
    }
    Some(new.memref(shape, source))
}

/// `None` if the dimensions of a group surely have gaps between them.
pub fn collapsed(source: Type, groups: &[Range<usize>]) -> Option<Type> {
    let sizes = source.shape()?;
    let shape = reshape::collapsed_shape(sizes, groups)?;
    if has_identity_layout(source) {
        return Some(plain(source, &shape));
    }
    let Strided { offset, strides } = Strided::of(source)?;
    let merge = |group: &Range<usize>| {
        let innermost = group.clone().rfind(|&dim| sizes[dim] != 1).or(group.clone().next())?;
        // An unknown size may be one, and then its stride means nothing.
        let merged = if sizes[innermost] == DYNAMIC && innermost != group.start { DYNAMIC } else { strides[innermost] };
        let mut span = merged;
        let is_packed = (group.start..group.end - 1).rev().all(|dim| {
            span = times(span, sizes[dim + 1]);
            sizes[dim] == 1 || sizes_agree(span, strides[dim])
        });
        is_packed.then_some(merged)
    };
    Some(Strided { offset, strides: groups.iter().map(merge).collect::<Option<_>>()? }.memref(&shape, source))
}

/// The same memref with its strides spelled as a map, or with no layout if it is contiguous.
pub fn canonical(ty: Type) -> Option<Type> {
    let (layout, shape, mut symbols) = (Strided::of(ty)?, ty.shape()?, 0);
    let mut term = |value| {
        symbols += u32::from(value == DYNAMIC);
        if value == DYNAMIC { AffineExpr::Symbol(symbols - 1) } else { AffineExpr::Constant(value) }
    };
    let start = term(layout.offset);
    let address =
        layout.strides.iter().zip(0..).fold(start, |sum, (&stride, dim)| sum + AffineExpr::Dim(dim) * term(stride));
    let map = || Attr::affine_map(AffineMap::new(shape.len() as u32, symbols, [address]));
    Some(Type::memref(
        Some(shape),
        ty.element(),
        (layout != Strided::contiguous(shape)).then(map),
        ty.memory_space().cloned(),
    ))
}

pub fn transposed(source: Type, order: &[usize]) -> Option<Type> {
    let (shape, Strided { offset, strides }) = (source.shape()?, Strided::of(source)?);
    let shape: Vec<i64> = order.iter().map(|&dim| shape[dim]).collect();
    Some(Strided { offset, strides: order.iter().map(|&dim| strides[dim]).collect() }.memref(&shape, source))
}

/// The dimension that each result is, if each appears once.
pub(super) fn permutation(map: &AffineMap) -> Option<Vec<usize>> {
    let mut seen = vec![false; map.dims as usize];
    let dim = |result: &AffineExpr| match *result {
        AffineExpr::Dim(dim) => (!std::mem::replace(seen.get_mut(dim as usize)?, true)).then_some(dim as usize),
        _ => None,
    };
    map.results.iter().map(dim).collect::<Option<Vec<_>>>().filter(|order| order.len() == map.dims as usize)
}
