//! Ops that rearrange the elements of tensors.

use mlir_core::verify::Verifier;
use mlir_core::{DYNAMIC, Op, Type, TypeKind, sizes_agree};

use super::{check_dims, check_rearranged, check_result, checked_dim, list_per_dim, pick};
use crate::require_that;
use crate::stablehlo::views::{list, shape_of};

pub fn reshape(op: Op, verifier: &mut Verifier) -> Option<()> {
    let given = op.only_operand().ty().element_count()?;
    let made = op.result_type().element_count()?;
    require_that!(
        verifier,
        given == made,
        "number of output elements ({made}) doesn't match expected number of elements ({given})"
    );
    Some(())
}

pub fn transpose(op: Op, verifier: &mut Verifier) -> Option<()> {
    let shape = shape_of(op, "operand")?;
    let permutation = list_per_dim(op, verifier, "permutation", shape.len())?;
    check_dims(verifier, "permutation", permutation, shape.len())?;
    check_rearranged(op, verifier, &pick(shape, permutation)?)
}

pub fn reverse(op: Op, verifier: &mut Verifier) -> Option<()> {
    check_dims(verifier, "dimensions", list(op, "dimensions")?, shape_of(op, "operand")?.len())
}

pub fn broadcast(op: Op, verifier: &mut Verifier) -> Option<()> {
    let shape = [list(op, "broadcast_sizes")?, shape_of(op, "operand")?].concat();
    check_rearranged(op, verifier, &shape)
}

pub fn broadcast_in_dim(op: Op, verifier: &mut Verifier) -> Option<()> {
    let from = shape_of(op, "operand")?;
    let to = shape_of(op, "result")?;
    let dims = list_per_dim(op, verifier, "broadcast_dimensions", from.len())?;
    check_dims(verifier, "broadcast_dimensions", dims, to.len())?;
    for (index, (&size, &dim)) in from.iter().zip(dims).enumerate() {
        let grown = to[dim as usize];
        require_that!(
            verifier,
            size == 1 || sizes_agree(size, grown),
            "size of operand dimension {index} ({size}) is not equal to 1 or size of result dimension {dim} ({grown})"
        );
    }
    Some(())
}

pub fn pad(op: Op, verifier: &mut Verifier) -> Option<()> {
    let mut shape = shape_of(op, "operand")?.to_vec();
    let lows = list_per_dim(op, verifier, "edge_padding_low", shape.len())?;
    let highs = list_per_dim(op, verifier, "edge_padding_high", shape.len())?;
    let interiors = list_per_dim(op, verifier, "interior_padding", shape.len())?;
    for (dim, size) in shape.iter_mut().enumerate() {
        let interior = interiors[dim];
        require_that!(verifier, interior >= 0, "Interior padding cannot be negative: {interior}");
        if *size != DYNAMIC {
            let gaps = (*size - 1).max(0);
            let spread = gaps.checked_mul(interior)?.checked_add(*size)?;
            *size = spread.checked_add(lows[dim])?.checked_add(highs[dim])?;
            require_that!(verifier, *size >= 0, "Padding result in negative size for dimension {dim}");
        }
    }
    check_rearranged(op, verifier, &shape)
}

pub fn concatenate(op: Op, verifier: &mut Verifier) -> Option<()> {
    require_that!(verifier, !op.operands().is_empty(), "expected 1 or more operands, but found 0");
    let mut joined = shape_of(op, "inputs")?.to_vec();
    let along = checked_dim(op, verifier, "dimension", joined.len())?;
    for (index, ty) in op.operands().types().enumerate().skip(1) {
        let shape = ty.shape()?;
        require_that!(verifier, shape.len() == joined.len(), "operands (0) and ({index}) do not match rank");
        for (dim, (total, &size)) in joined.iter_mut().zip(shape).enumerate() {
            if dim == along {
                *total = if *total == DYNAMIC || size == DYNAMIC { DYNAMIC } else { total.checked_add(size)? };
            } else {
                require_that!(
                    verifier,
                    sizes_agree(*total, size),
                    "shapes of operand (0) and ({index}) are not compatible at non-concat index {dim}"
                );
            }
        }
    }
    check_rearranged(op, verifier, &joined)
}

pub fn has_dimension(op: Op, verifier: &mut Verifier) -> Option<()> {
    checked_dim(op, verifier, "dimension", shape_of(op, "operand")?.len())?;
    Some(())
}

pub fn gives_size(op: Op, verifier: &mut Verifier) -> Option<()> {
    check_result(op, verifier, Type::tensor(&[], Type::I32))
}

pub fn tuple_of_operands(op: Op) -> Type {
    Type::new(TypeKind::Tuple(op.operands().types().collect()))
}

pub fn tuple(op: Op, verifier: &mut Verifier) -> Option<()> {
    check_result(op, verifier, tuple_of_operands(op))
}

pub fn tuple_element(op: Op, verifier: &mut Verifier) -> Option<()> {
    let TypeKind::Tuple(members) = op.only_operand().ty().kind() else { return None };
    let index = op.attr("index")?.as_i64()?;
    let count = members.len();
    require_that!(
        verifier,
        (0..count as i64).contains(&index),
        "index {index} is out of bounds of operand with size {count}"
    );
    check_result(op, verifier, members[index as usize])
}
