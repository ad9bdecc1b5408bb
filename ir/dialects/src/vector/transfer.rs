//! `transfer_read` and `transfer_write`: moving a vector to or from a memref or tensor, through a permutation.

use mlir_core::def::{Dialect, Effect, EffectKind, Effects, OpDef, Traits, ValueEffects};
use mlir_core::verify::Verifier;
use mlir_core::{AffineExpr, AffineMap, Attr, DYNAMIC, Op, Type, ensure};
use mlir_passes::{Speculatable, require};
use mlir_syntax::DeclareSyntax;

use super::kinds::ranked_mask;
use super::reshape::row_bits;
use super::shape::{Dim, Dims, dims, rank, vector_of};
use super::transfer_syntax as syntax;
use crate::common::{attrs, destination, types};

pub(super) fn declare(dialect: &mut Dialect) {
    let read = dialect.op("vector.transfer_read", "Reads a vector, with padding for the lanes that are out of bounds");
    addressed(read).operand("padding", types::any());
    masked(read).result("vector", types::vector()).syntax(syntax::parse_read, syntax::print_read).verifier(verify_read);
    let write = dialect
        .op("vector.transfer_write", "Writes a vector, but for the lanes that are out of bounds")
        .operand("valueToStore", types::vector());
    masked(addressed(write))
        .optional_result("result", types::ranked_tensor())
        .syntax(syntax::parse_write, syntax::print_write)
        .verifier(verify_write);
    destination::declare(write);
}

fn addressed(op: &mut OpDef) -> &mut OpDef {
    op.effects = Effects::Computed(effects);
    op.operand("base", types::shaped())
        .variadic_operand("indices", types::index())
        .attr("permutation_map", attrs::affine_map())
        .traits(Traits::OPERAND_SEGMENTS)
        .with(Speculatable(stays_in_tensor))
}

/// How far the transfer reaches along a dimension of its base.
pub(super) fn extent(op: Op, dim: usize) -> Option<Dim> {
    // Lanes of another width do not count elements.
    require(op.value("base").ty().element().element().width() == vector_type(op).element().width())?;
    let results = &op.attr("permutation_map")?.as_affine_map()?.results;
    let along = results.iter().position(|result| *result == AffineExpr::Dim(dim as u32));
    along.map_or(Some(Dim::UNIT), |index| dims(vector_type(op)).get(index).copied())
}

pub(super) fn fits(op: Op, dim: usize) -> Option<()> {
    let (start, extent) = (op.group("indices").get(dim)?.constant_i64()?, extent(op, dim)?);
    let size = *op.value("base").ty().shape()?.get(dim)?;
    require(start >= 0 && !extent.scalable && size != DYNAMIC && start.checked_add(extent.size)? <= size)
}

fn stays_in_tensor(op: Op) -> bool {
    let is_checked = |dim: usize| {
        let results = &op.attr("permutation_map")?.as_affine_map()?.results;
        let along = results.iter().position(|result| *result == AffineExpr::Dim(dim as u32))?;
        extent(op, dim)?;
        require(op.group("indices").get(dim)?.constant_i64()? >= 0)?;
        require(!op.attr("in_bounds")?.as_array()?.get(along)?.as_bool()?)
    };
    op.value("base").ty().is_tensor()
        && (0..op.group("indices").len()).all(|dim| fits(op, dim).or_else(|| is_checked(dim)).is_some())
}

fn masked(op: &mut OpDef) -> &mut OpDef {
    op.optional_operand("mask", ranked_mask())
        .attr("in_bounds", attrs::array_of("1-bit boolean array attribute", attrs::bool()))
}

fn effects(op: Op<'_>) -> ValueEffects<'_> {
    let kind = if op.is("vector.transfer_read") { EffectKind::Read } else { EffectKind::Write };
    op.group("base").filter(|base| base.ty().is_memref()).map(|base| Effect { kind, on: Some(base) }).collect()
}

/// The type of the vector that is read or written.
pub(super) fn vector_type(op: Op) -> Type {
    if op.is("vector.transfer_read") { op.result(0).ty() } else { op.operand(0).ty() }
}

/// The map of a transfer that gives none: the vector lies along the last dimensions.
pub(super) fn default_map(base: Type, vector: Type) -> Option<AffineMap> {
    let (dims, results) = (base.rank()? as u32, rank(vector).checked_sub(rank(base.element()))? as u32);
    Some(AffineMap::new(dims, 0, (dims.checked_sub(results)?..dims).map(AffineExpr::Dim)))
}

pub(super) fn is_minor_identity(map: &AffineMap) -> bool {
    let first = map.dims.checked_sub(map.results.len() as u32);
    map.symbols == 0
        && first.is_some_and(|first| map.results.iter().cloned().eq((first..map.dims).map(AffineExpr::Dim)))
}

/// A mask has the vector's dimensions in the order that memory has them, without those that are broadcast.
pub(super) fn mask_type(vector: Type, map: &AffineMap) -> Option<Type> {
    if map.results.len() != rank(vector) {
        return None;
    }
    let in_memory = |(result, dim): (&AffineExpr, Dim)| {
        if let AffineExpr::Dim(index) = result { Some((*index, dim)) } else { None }
    };
    let mut along: Vec<(u32, Dim)> = map.results.iter().zip(dims(vector)).filter_map(in_memory).collect();
    along.sort_by_key(|&(index, _)| index);
    along.dedup_by_key(|&mut (index, _)| index);
    let dims: Dims = along.into_iter().map(|(_, dim)| dim).collect();
    Some(if dims.is_empty() { Type::vector(&[1], Type::I1) } else { vector_of(dims, Type::I1) })
}

fn verify_indices(op: Op, v: &mut Verifier) -> Option<()> {
    let rank = op.value("base").ty().rank();
    ensure!(v, rank.is_some(), "requires source to be a memref or ranked tensor type");
    ensure!(v, rank == Some(op.group("indices").len()), "requires {} indices", rank?);
    Some(())
}

fn verify_shapes(op: Op, v: &mut Verifier, map: &AffineMap) -> Option<()> {
    let (base, vector, mask) = (op.value("base").ty(), vector_type(op), op.group("mask").get(0));
    let element = base.element();
    ensure!(v, op.stored_attr("masked").is_none(), "masked attribute has been removed. Use in_bounds instead.");
    ensure!(v, !base.is_vector(), "requires source to be a memref or ranked tensor type");
    let unit = if element.is_vector() { "minor 1-D vector of the source" } else { "source element type" };
    let left_over = row_bits(op, vector).zip(row_bits(op, element)).and_then(|(row, unit)| row.checked_rem(unit));
    ensure!(
        v,
        left_over.unwrap_or(0) == 0,
        "requires the bitwidth of the minor 1-D vector to be an integral multiple of the bitwidth of the {unit}"
    );
    ensure!(v, rank(element) <= rank(vector), "requires source vector element and vector result ranks to match.");
    ensure!(
        v,
        map.results.len() == rank(vector) - rank(element),
        "requires a permutation_map with result dims of the same rank as the vector type"
    );
    ensure!(v, mask.is_none() || !element.is_vector(), "does not support masks with vector element type");
    ensure!(v, map.symbols == 0, "requires permutation_map without symbols");
    ensure!(
        v,
        base.rank() == Some(map.dims as usize),
        "requires a permutation_map with input dims of the same rank as the source type"
    );
    if let Some((mask, inferred)) = mask.and_then(|mask| Some((mask.ty(), mask_type(vector, map)?))) {
        ensure!(v, mask == inferred, "inferred mask type ('{inferred}') and mask operand type ('{mask}') don't match");
    }
    let flags = op.attr("in_bounds")?.as_array()?.len();
    ensure!(
        v,
        flags == map.results.len(),
        "expects the in_bounds attr of same rank as permutation_map results: {} vs inBounds of size: {flags}",
        op.attr("permutation_map")?
    );
    Some(())
}

fn verify_map(v: &mut Verifier, map: &AffineMap) -> Option<()> {
    for (index, result) in map.results.iter().enumerate().filter(|(_, result)| result.as_constant() != Some(0)) {
        ensure!(
            v,
            matches!(result, AffineExpr::Dim(_)),
            "requires a projected permutation_map (at most one dim or the zero constant can appear in each result)"
        );
        ensure!(
            v,
            !map.results[..index].contains(result),
            "requires a permutation_map that is a permutation (found one dim used more than once)"
        );
    }
    Some(())
}

fn verify_read(op: Op, v: &mut Verifier) -> Option<()> {
    let map = op.attr("permutation_map").and_then(Attr::as_affine_map)?;
    verify_indices(op, v)?;
    verify_shapes(op, v, map)?;
    let (element, padding) = (op.operand(0).ty().element(), op.value("padding").ty());
    if element.is_vector() {
        ensure!(v, padding == element, "requires source element type and padding type to match.");
    } else {
        ensure!(v, !padding.is_shaped() && !padding.is_complex(), "requires valid padding vector elemental type");
        ensure!(v, padding == element, "requires formal padding and source of the same elemental type");
    }
    verify_map(v, map)
}

fn verify_write(op: Op, v: &mut Verifier) -> Option<()> {
    let (map, base) = (op.attr("permutation_map").and_then(Attr::as_affine_map)?, op.operand(1).ty());
    let (results, tensors) = (op.results().len(), usize::from(base.is_tensor()));
    ensure!(
        v,
        results == tensors,
        "expected the number of tensor results ({results}) to be equal to the number of output tensors ({tensors})"
    );
    if let Some(result) = op.results().types().next() {
        ensure!(
            v,
            result == base,
            "expected type of operand #1 ('{base}') to match type of corresponding result ('{result}')"
        );
    }
    verify_indices(op, v)?;
    ensure!(v, !map.results.contains(&AffineExpr::Constant(0)), "should not have broadcast dimensions");
    verify_shapes(op, v, map)?;
    verify_map(v, map)
}
