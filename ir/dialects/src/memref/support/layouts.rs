//! The type that each kind of view has.

use std::ops::Range;

use mlir_core::{AffineExpr, AffineMap, Attr, AttrKind, DYNAMIC, Type, sizes_agree};
use mlir_passes::require;
use smallvec::smallvec;

use crate::common::reshape;
use crate::common::strided::{Strided, has_identity_layout, is_strided, plus, times};

/// Whether `memref.cast` may go from one to the other. `None` if a layout is a dialect's.
pub fn is_castable(from: Type, to: Type) -> Option<bool> {
    if from.element() != to.element() || from.memory_space() != to.memory_space() || !from.has_compatible_shape(to) {
        return Some(false);
    }
    let (Some(from_sizes), Some(to_sizes)) = (from.shape(), to.shape()) else {
        // One side may lack a rank, but not both.
        return Some(from.rank().is_some() || to.rank().is_some());
    };
    if from.layout() == to.layout() {
        return Some(true);
    }
    if !(is_strided(from)? && is_strided(to)?) {
        return Some(false);
    }

    let from = Strided::of(from)?;
    let to = Strided::of(to)?;
    // The stride of a dimension of size one means nothing.
    let strides_agree =
        |dim: usize| from_sizes[dim] == 1 || to_sizes[dim] == 1 || sizes_agree(from.strides[dim], to.strides[dim]);
    Some(sizes_agree(from.offset, to.offset) && (0..from_sizes.len()).all(strides_agree))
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
    let Strided { mut offset, strides } = Strided::of(source)?;
    for (&start, &stride) in offsets.iter().zip(&strides) {
        offset = plus(offset, times(start, stride));
    }
    let strides = strides.iter().zip(steps).map(|(&stride, &step)| times(stride, step)).collect();
    Some(Strided { offset, strides }.memref(sizes, source))
}

/// Which dimensions of `full` are left out of `reduced`, going by their sizes and strides. Where there is a choice,
/// the earlier ones go.
pub fn dropped_dims(full: Type, reduced: Type) -> Option<Vec<bool>> {
    let last_first = |ty: Type| Some(ty.shape()?.iter().copied().zip(Strided::of(ty)?.strides).rev());
    let mut unmatched = last_first(reduced)?.peekable();
    let mut dropped = Vec::new();
    for (size, stride) in last_first(full)? {
        let is_kept = unmatched.next_if_eq(&(size, stride)).is_some();
        require(is_kept || size == 1)?;
        dropped.push(!is_kept);
    }
    require(unmatched.next().is_none())?;
    dropped.reverse();
    Some(dropped)
}

/// A memref with the elements and memory space of `like`.
fn memref_like(like: Type, shape: &[i64], layout: Option<Attr>) -> Type {
    Type::memref(Some(shape), like.element(), layout, like.memory_space().cloned())
}

/// The start of a buffer's allocation, as a memref of rank zero.
pub fn base(source: Type) -> Type {
    memref_like(source, &[], None)
}

pub fn expanded(source: Type, shape: &[i64], groups: &[Range<usize>]) -> Option<Type> {
    if has_identity_layout(source) {
        return Some(memref_like(source, shape, None));
    }
    let old = Strided::of(source)?;
    let mut new = Strided { offset: old.offset, strides: smallvec![1; shape.len()] };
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
        return Some(memref_like(source, &shape, None));
    }
    let old = Strided::of(source)?;
    let strides = groups.iter().map(|group| merged_stride(&sizes[group.clone()], &old.strides[group.clone()]));
    let new = Strided { offset: old.offset, strides: strides.collect::<Option<_>>()? };
    Some(new.memref(&shape, source))
}

/// The stride of these dimensions taken as one, unless they surely have gaps between them.
fn merged_stride(sizes: &[i64], strides: &[i64]) -> Option<i64> {
    require(!sizes.is_empty())?;
    let innermost = sizes.iter().rposition(|&size| size != 1).unwrap_or(0);
    // An unknown size may be one, and then its stride means nothing.
    let merged = if sizes[innermost] == DYNAMIC && innermost > 0 { DYNAMIC } else { strides[innermost] };
    let mut span = merged;
    for dim in (0..sizes.len() - 1).rev() {
        span = times(span, sizes[dim + 1]);
        require(sizes[dim] == 1 || sizes_agree(span, strides[dim]))?;
    }
    Some(merged)
}

/// The same memref with its strides spelled as a map, or with no layout if it is contiguous.
pub fn canonical(ty: Type) -> Option<Type> {
    let layout = Strided::of(ty)?;
    let shape = ty.shape()?;
    if layout == Strided::contiguous(shape) {
        return Some(memref_like(ty, shape, None));
    }

    let mut symbols = 0;
    let mut expr_for = |entry| {
        if entry != DYNAMIC {
            return AffineExpr::Constant(entry);
        }
        symbols += 1;
        AffineExpr::Symbol(symbols - 1)
    };
    let mut address = expr_for(layout.offset);
    for (dim, &stride) in (0..).zip(&layout.strides) {
        address = address + AffineExpr::Dim(dim) * expr_for(stride);
    }
    let map = AffineMap::new(shape.len() as u32, symbols, [address]);
    Some(memref_like(ty, shape, Some(Attr::affine_map(map))))
}

pub fn transposed(source: Type, order: &[usize]) -> Option<Type> {
    let old_shape = source.shape()?;
    let old = Strided::of(source)?;
    let shape: Vec<i64> = order.iter().map(|&dim| old_shape[dim]).collect();
    let strides = order.iter().map(|&dim| old.strides[dim]).collect();
    Some(Strided { offset: old.offset, strides }.memref(&shape, source))
}
