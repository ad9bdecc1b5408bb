//! Where loads, stores and transfers reach.

use mlir_core::{AffineExpr, AffineMap, Type};

use super::{Dim, chain, dims, is_masked, rank, vector_of};
use crate::common::strided::Strided;
use crate::vector::views::{Transfer, TransferWrite};

pub fn has_unit_stride(memref: Type) -> bool {
    memref.layout().is_none() || Strided::of(memref).is_some_and(|own| matches!(own.strides.last(), None | Some(1)))
}

/// Whether the map gives its last inputs, in order.
pub fn is_minor_identity(map: &AffineMap) -> bool {
    let Some(first) = map.dims.checked_sub(map.results.len() as u32) else { return false };
    map.symbols == 0 && map.results.iter().cloned().eq((first..map.dims).map(AffineExpr::Dim))
}

/// A transfer's mask has the vector's dimensions in the order that memory has them, without those that are broadcast.
pub fn mask_type(vector: Type, map: &AffineMap) -> Option<Type> {
    if map.results.len() != rank(vector) {
        return None;
    }
    let mut in_memory: Vec<(u32, Dim)> = Vec::new();
    for (result, dim) in map.results.iter().zip(dims(vector)) {
        if let AffineExpr::Dim(base_dim) = *result {
            in_memory.push((base_dim, dim));
        }
    }
    if in_memory.is_empty() {
        return Some(Type::vector(&[1], Type::I1));
    }
    in_memory.sort_by_key(|&(base_dim, _)| base_dim);
    in_memory.dedup_by_key(|&mut (base_dim, _)| base_dim);
    Some(vector_of(in_memory.into_iter().map(|(_, dim)| dim), Type::I1))
}

pub fn moves_every_lane(transfer: Transfer) -> bool {
    transfer.mask().is_none() && !is_masked(*transfer)
}

pub fn is_at_origin(transfer: Transfer) -> bool {
    transfer.indices().all(|index| index.constant_i64() == Some(0))
}

/// Whether each lane of both is for the same element.
pub fn same_place(first: Transfer, second: Transfer) -> bool {
    first.indices().eq(second.indices()) && first.vector_type() == second.vector_type() && first.map() == second.map()
}

pub fn are_disjoint(first: Transfer, second: Transfer) -> bool {
    let is_apart = |dim| ends_before(first, second, dim) == Some(true) || ends_before(second, first, dim) == Some(true);
    first.vector_type() == second.vector_type() && (0..first.indices().len()).any(is_apart)
}

fn ends_before(first: Transfer, second: Transfer, dim: usize) -> Option<bool> {
    let start = first.start(dim)?;
    let extent = first.extent(dim).filter(|extent| !extent.scalable)?;
    Some(start.checked_add(extent.size)? <= second.start(dim)?)
}

/// The writes that made the tensor that an op transfers to or from, the latest first.
pub fn earlier_writes(transfer: Transfer<'_>) -> impl Iterator<Item = TransferWrite<'_>> {
    chain(TransferWrite::defining(transfer.base()), |write| TransferWrite::defining(write.base()))
}
