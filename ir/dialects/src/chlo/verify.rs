//! The verifiers.

use mlir_core::verify::Verifier;
use mlir_core::{DYNAMIC, Op, Type, ensure, sizes_agree};

use crate::require_that;
use crate::stablehlo::{
    DimensionNumbers, Product, check_disjoint, check_in_range, check_results, compatible_elements, shape_of, type_of,
};

fn check_same_elements(op: Op, verifier: &mut Verifier, first: &str, second: &str) -> Option<()> {
    require_that!(verifier, compatible_elements(type_of(op, first)?, type_of(op, second)?), "mismatched operand types");
    Some(())
}

pub fn broadcast_complex(op: Op, verifier: &mut Verifier) -> Option<()> {
    check_same_elements(op, verifier, "lhs", "rhs")
}

pub fn broadcast_select(op: Op, verifier: &mut Verifier) -> Option<()> {
    check_same_elements(op, verifier, "on_true", "on_false")
}

pub fn constant_like(op: Op, verifier: &mut Verifier) -> Option<()> {
    let value = op.attr("value")?.ty()?;
    ensure!(verifier, compatible_elements(value, op.result_type()), "value's type doesn't match element return type");
    Some(())
}

pub fn top_k(op: Op, verifier: &mut Verifier) -> Option<()> {
    let operand = op.only_operand().ty();
    let count = op.attr("k")?.as_i64().filter(|&count| count >= 0)?;
    let mut shape = operand.shape()?.to_vec();
    let Some(last) = shape.last_mut() else {
        return verifier.error("operand's rank must be at least 1").stop();
    };
    require_that!(verifier, *last == DYNAMIC || *last >= count, "operand's last dimension must be at least {count}");
    *last = count;
    check_results(op, verifier, [operand.element(), Type::I32].map(|element| Type::tensor(&shape, element)).into_iter())
}

pub fn ragged_dot(op: Op, verifier: &mut Verifier) -> Option<()> {
    let numbers = DimensionNumbers::of(op, "ragged_dot_dimension_numbers")?;
    let product = Product::of(numbers)?;
    let lhs = shape_of(op, "lhs")?;
    let rhs = shape_of(op, "rhs")?;
    product.check(verifier, lhs, rhs)?;

    let ragged = numbers.list("lhs_ragged_dimensions")?;
    let groups = numbers.list("rhs_group_dimensions")?;
    require_that!(verifier, ragged.dims.len() == 1, "There must be exactly one ragged dimension in the lhs.");
    check_in_range(verifier, ragged, lhs.len())?;
    check_in_range(verifier, groups, rhs.len())?;
    check_disjoint(verifier, groups, product.rhs_batch)?;
    check_disjoint(verifier, groups, product.rhs_summed)?;

    // Only groups of rows each have a matrix of their own.
    let ragged = ragged.dims.first()?;
    if product.lhs_batch.dims.contains(ragged) || product.lhs_summed.dims.contains(ragged) {
        require_that!(
            verifier,
            groups.dims.is_empty(),
            "There must be zero group dimensions in the rhs when the ragged dimension is batch or contracting."
        );
        return Some(());
    }
    let &[group] = groups.dims else {
        let message =
            "There must be exactly one group dimension in the rhs when the lhs ragged dimension is non-contracting.";
        return verifier.error(message).stop();
    };
    let count = *shape_of(op, "group_sizes")?.last()?;
    let matrices = rhs[group as usize];
    require_that!(
        verifier,
        sizes_agree(count, matrices),
        "rhs group dimension is expected to have size={count}, got {matrices}"
    );
    Some(())
}
