//! Matrix products, convolutions and other linear algebra.

use mlir_core::verify::Verifier;
use mlir_core::{DYNAMIC, Name, Op, sizes_agree};

use super::{check_dims, check_length, check_rearranged, check_shape, checked_dim, pick, without};
use crate::require_that;
use crate::stablehlo::views::{Convolution, DotGeneral, ProductDims, list, shape_of};

/// It sums over the last dimension of the left operand and the first of the right.
pub fn dot(op: Op, verifier: &mut Verifier) -> Option<()> {
    let last = shape_of(op, "lhs")?.len() as i64 - 1;
    check_product(op, verifier, &ProductDims { lhs_summed: vec![last], rhs_summed: vec![0], ..ProductDims::default() })
}

pub fn dot_general(op: Op, verifier: &mut Verifier) -> Option<()> {
    check_product(op, verifier, &DotGeneral(op).dims()?)
}

/// The result has the batch's dimensions, and then what is left of each operand.
fn check_product(op: Op, verifier: &mut Verifier, dims: &ProductDims) -> Option<()> {
    let ProductDims { lhs_batch, rhs_batch, lhs_summed, rhs_summed } = dims;
    let lhs = shape_of(op, "lhs")?;
    let rhs = shape_of(op, "rhs")?;
    let lhs_used = [&lhs_batch[..], lhs_summed].concat();
    let rhs_used = [&rhs_batch[..], rhs_summed].concat();
    check_dims(verifier, "lhs batching and contracting dimensions", &lhs_used, lhs.len())?;
    check_dims(verifier, "rhs batching and contracting dimensions", &rhs_used, rhs.len())?;
    for (noun, left, right) in [("batching", lhs_batch, rhs_batch), ("contracting", lhs_summed, rhs_summed)] {
        require_that!(
            verifier,
            left.len() == right.len(),
            "lhs and rhs should have the same number of {noun} dimensions"
        );
        let agree = left.iter().zip(right).all(|(&left, &right)| sizes_agree(lhs[left as usize], rhs[right as usize]));
        require_that!(verifier, agree, "{noun} dimension sizes must match for lhs/rhs");
    }
    check_shape(op, verifier, &[pick(lhs, lhs_batch)?, without(lhs, &lhs_used), without(rhs, &rhs_used)].concat())
}

/// The window that an op slides over a tensor, by the names of the attributes that space out their elements.
pub(super) struct Window<'a> {
    pub op: Op<'a>,
    pub base_dilations: Name,
    pub window_dilations: Name,
}

impl Window<'_> {
    /// How many places the window has along one dimension.
    pub fn count(&self, dim: usize, base_size: i64, window_size: i64) -> Option<i64> {
        if base_size == DYNAMIC || window_size == DYNAMIC {
            return Some(DYNAMIC);
        }
        let base = self.dilated(base_size, self.base_dilations, dim)?.checked_add(self.padding(dim)?)?;
        let window = self.dilated(window_size, self.window_dilations, dim)?;
        let stride = self.factor("window_strides", dim).filter(|&stride| stride > 0)?;
        if base <= 0 || window > base {
            return Some(0);
        }
        (base.checked_sub(window)? / stride).checked_add(1)
    }

    /// An entry of a list of strides or dilations. One that is left out or empty has only ones.
    fn factor(&self, name: Name, dim: usize) -> Option<i64> {
        match list(self.op, name) {
            None | Some([]) => Some(1),
            Some(factors) => factors.get(dim).copied(),
        }
    }

    fn dilated(&self, size: i64, dilations: Name, dim: usize) -> Option<i64> {
        if size == 0 {
            return Some(0);
        }
        (size - 1).checked_mul(self.factor(dilations, dim)?)?.checked_add(1)
    }

    /// What is added at both ends together.
    fn padding(&self, dim: usize) -> Option<i64> {
        let Some(padding) = self.op.attr("padding") else { return Some(0) };
        let pairs = padding.as_dense().filter(|pairs| pairs.ty().element_count() > Some(2 * dim as i64 + 1))?;
        let low = pairs.get(2 * dim).as_int()?.to_i64()?;
        let high = pairs.get(2 * dim + 1).as_int()?.to_i64()?;
        low.checked_add(high)
    }
}

/// The sizes of an operand or result, in the order of its layout.
fn checked_sizes(op: Op, verifier: &mut Verifier, name: Name, layout: &[i64]) -> Option<Vec<i64>> {
    let shape = shape_of(op, name)?;
    check_length(verifier, "dimension_numbers", layout.len(), shape.len())?;
    check_dims(verifier, "dimension_numbers", layout, shape.len())?;
    pick(shape, layout)
}

/// A size, divided by the number of groups in the attribute `groups`.
fn per_group(op: Op, size: i64, groups: Name) -> Option<i64> {
    if size == DYNAMIC {
        return Some(DYNAMIC);
    }
    let count = op.attr(groups)?.as_i64().filter(|&count| count > 0)?;
    Some(size / count)
}

pub fn convolution(op: Op, verifier: &mut Verifier) -> Option<()> {
    let layouts = Convolution(op).layouts()?;
    let input = checked_sizes(op, verifier, "lhs", &layouts.input)?;
    let kernel = checked_sizes(op, verifier, "rhs", &layouts.kernel)?;
    let output = checked_sizes(op, verifier, "result", &layouts.output)?;
    require_that!(
        verifier,
        input.len() == kernel.len() && input.len() == output.len(),
        "expects convolution arguments and result to have same number of dimensions"
    );

    let &[batch, features, ref spatial @ ..] = &input[..] else { return None };
    let &[kernel_features, output_features, ref kernel_spatial @ ..] = &kernel[..] else { return None };
    require_that!(
        verifier,
        sizes_agree(per_group(op, features, "feature_group_count")?, kernel_features),
        "expects input feature dimension ({features}) / feature_group_count = \
         kernel input feature dimension ({kernel_features})"
    );

    let window = Window { op, base_dilations: "lhs_dilation", window_dilations: "rhs_dilation" };
    let mut sizes = vec![per_group(op, batch, "batch_group_count")?, output_features];
    for (dim, (&size, &kernel_size)) in spatial.iter().zip(kernel_spatial).enumerate() {
        sizes.push(window.count(dim, size, kernel_size)?);
    }
    let mut shape = vec![0; sizes.len()];
    for (&dim, size) in layouts.output.iter().zip(sizes) {
        shape[dim as usize] = size;
    }
    check_shape(op, verifier, &shape)
}

pub fn triangular_solve(op: Op, verifier: &mut Verifier) -> Option<()> {
    check_rearranged(op, verifier, shape_of(op, "b")?)
}

pub fn feature_index(op: Op, verifier: &mut Verifier) -> Option<()> {
    checked_dim(op, verifier, "feature_index", shape_of(op, "operand")?.len())?;
    Some(())
}
