//! Loads, stores and transfers.

use mlir_core::verify::Verifier;
use mlir_core::{AffineExpr, AffineMap, Op, ensure};

use super::reshape::row_bits;
use crate::common::strided::Strided;
use crate::vector::support::{has_unit_stride, mask_type, rank, sizes};
use crate::vector::views::{Access, Transfer, TransferRead};

pub fn plain_access(op: Op, verifier: &mut Verifier) -> Option<()> {
    let access = Access(op);
    let base = access.base().ty();
    let base_rank = base.rank()?;
    let vector = access.vector_type();
    let is_one_lane = vector.element_count() == Some(1) && !vector.is_scalable();
    ensure!(
        verifier,
        is_one_lane || has_unit_stride(base) || Strided::of(base).is_none(),
        "most minor memref dim must have unit stride"
    );
    if access.is_read() {
        ensure!(verifier, base_rank >= rank(vector), "destination memref has lower rank than the result vector");
    } else {
        ensure!(verifier, base_rank >= rank(vector), "source memref has lower rank than the vector to store");
    }

    let name = access.vector_name();
    if base.element().is_vector() {
        ensure!(verifier, base.element() == vector, "base memref and {name} vector types should match");
    } else {
        let plural = if access.is_read() { "s" } else { "" };
        ensure!(verifier, base.element() == vector.element(), "base and {name} element type{plural} should match");
    }
    ensure!(verifier, op.group("indices").len() == base_rank, "requires {base_rank} indices");
    Some(())
}

pub fn masked_access(op: Op, verifier: &mut Verifier) -> Option<()> {
    let access = Access(op);
    let base = access.base().ty();
    let name = access.vector_name();
    let vector = access.vector_type();
    ensure!(verifier, base.rank().is_some(), "requires base to be a memref or ranked tensor type");
    ensure!(verifier, base.element() == vector.element(), "base and {name} element type should match");

    let is_scattered = op.def().slot("offsets").is_some();
    let indices = op.group(if is_scattered { "offsets" } else { "indices" });
    ensure!(verifier, Some(indices.len()) == base.rank(), "requires {} indices", base.rank()?);

    let mask = sizes(access.mask().ty());
    if is_scattered {
        ensure!(verifier, sizes(vector) == sizes(op.value("indices").ty()), "expected {name} dim to match indices dim");
        ensure!(verifier, sizes(vector) == mask, "expected {name} dim to match mask dim");
    } else if op.name().starts_with("vector.masked") {
        ensure!(verifier, sizes(vector) == mask, "expected {name} shape to match mask shape");
    } else {
        ensure!(verifier, sizes(vector)[0] == mask[0], "expected {name} dim to match mask dim");
    }
    ensure!(
        verifier,
        !access.is_read() || op.value("pass_thru").ty() == vector,
        "expected pass_thru of same type as result type"
    );
    Some(())
}

pub fn transfer_read(op: Op, verifier: &mut Verifier) -> Option<()> {
    let read = TransferRead(op);
    let map = read.transfer().map()?;
    check_indices(read.transfer(), verifier)?;
    check_shapes(read.transfer(), verifier, map)?;

    let element = read.base().ty().element();
    let padding = read.padding().ty();
    if element.is_vector() {
        ensure!(verifier, padding == element, "requires source element type and padding type to match.");
    } else {
        ensure!(
            verifier,
            !padding.is_shaped() && !padding.is_complex(),
            "requires valid padding vector elemental type"
        );
        ensure!(verifier, padding == element, "requires formal padding and source of the same elemental type");
    }
    check_map(verifier, map)
}

pub fn transfer_write(op: Op, verifier: &mut Verifier) -> Option<()> {
    let write = Transfer(op);
    let map = write.map()?;
    let base = write.base().ty();
    let results = op.results().len();
    let tensors = if base.is_tensor() { 1 } else { 0 };
    ensure!(
        verifier,
        results == tensors,
        "expected the number of tensor results ({results}) to be equal to the number of output tensors ({tensors})"
    );
    if let Some(result) = op.results().types().next() {
        ensure!(
            verifier,
            result == base,
            "expected type of operand #1 ('{base}') to match type of corresponding result ('{result}')"
        );
    }

    check_indices(write, verifier)?;
    ensure!(verifier, !map.results.contains(&AffineExpr::Constant(0)), "should not have broadcast dimensions");
    check_shapes(write, verifier, map)?;
    check_map(verifier, map)
}

fn check_indices(transfer: Transfer, verifier: &mut Verifier) -> Option<()> {
    let rank = transfer.base().ty().rank();
    ensure!(verifier, rank.is_some(), "requires source to be a memref or ranked tensor type");
    ensure!(verifier, rank == Some(transfer.indices().len()), "requires {} indices", rank?);
    Some(())
}

fn check_shapes(transfer: Transfer, verifier: &mut Verifier, map: &AffineMap) -> Option<()> {
    let op = *transfer;
    let base = transfer.base().ty();
    let vector = transfer.vector_type();
    let mask = transfer.mask();
    let element = base.element();
    ensure!(verifier, op.stored_attr("masked").is_none(), "masked attribute has been removed. Use in_bounds instead.");
    ensure!(verifier, !base.is_vector(), "requires source to be a memref or ranked tensor type");

    let unit = if element.is_vector() { "minor 1-D vector of the source" } else { "source element type" };
    let left_over = row_bits(op, vector).zip(row_bits(op, element)).and_then(|(row, unit)| row.checked_rem(unit));
    ensure!(
        verifier,
        left_over.unwrap_or(0) == 0,
        "requires the bitwidth of the minor 1-D vector to be an integral multiple of the bitwidth of the {unit}"
    );

    ensure!(
        verifier,
        rank(element) <= rank(vector),
        "requires source vector element and vector result ranks to match."
    );
    ensure!(
        verifier,
        map.results.len() == rank(vector) - rank(element),
        "requires a permutation_map with result dims of the same rank as the vector type"
    );
    ensure!(verifier, mask.is_none() || !element.is_vector(), "does not support masks with vector element type");
    ensure!(verifier, map.symbols == 0, "requires permutation_map without symbols");
    ensure!(
        verifier,
        base.rank() == Some(map.dims as usize),
        "requires a permutation_map with input dims of the same rank as the source type"
    );

    if let Some(mask) = mask
        && let Some(inferred) = mask_type(vector, map)
    {
        let mask = mask.ty();
        ensure!(
            verifier,
            mask == inferred,
            "inferred mask type ('{inferred}') and mask operand type ('{mask}') don't match"
        );
    }
    let flags = op.attr("in_bounds")?.as_array()?.len();
    ensure!(
        verifier,
        flags == map.results.len(),
        "expects the in_bounds attr of same rank as permutation_map results: {} vs inBounds of size: {flags}",
        op.attr("permutation_map")?
    );
    Some(())
}

fn check_map(verifier: &mut Verifier, map: &AffineMap) -> Option<()> {
    for (index, result) in map.results.iter().enumerate().filter(|(_, result)| result.as_constant() != Some(0)) {
        ensure!(
            verifier,
            matches!(result, AffineExpr::Dim(_)),
            "requires a projected permutation_map (at most one dim or the zero constant can appear in each result)"
        );
        ensure!(
            verifier,
            !map.results[..index].contains(result),
            "requires a permutation_map that is a permutation (found one dim used more than once)"
        );
    }
    Some(())
}
