//! Matrix products.

use mlir_core::verify::Verifier;
use mlir_core::{Attr, Op};

use super::{
    check_disjoint, check_in_range, check_quantized_product, check_shape, joined, pick, shapes_agree, without,
};
use crate::require_that;
use crate::stablehlo::support::Quantized;
use crate::stablehlo::views::{DimensionNumbers, Dims, NamedDims, shape_of, type_of};

pub fn precision_config(op: Op, verifier: &mut Verifier) -> Option<()> {
    let precisions = op.attr("precision_config")?.as_array()?;
    require_that!(verifier, precisions.len() <= 2, "expects precision config to be empty or have <= 2 elements.");
    let is_default = |precision: &Attr| precision.enum_value().is_none_or(|case| case == 0);
    require_that!(
        verifier,
        op.attr("algorithm").is_none() || precisions.iter().all(is_default),
        "must specify DEFAULT precision config when algorithm is set"
    );
    Some(())
}

/// It sums over the last dimension of the left operand and the first of the right.
pub fn dot(op: Op, verifier: &mut Verifier) -> Option<()> {
    let lhs = shape_of(op, "lhs")?;
    let rhs = shape_of(op, "rhs")?;
    require_that!(
        verifier,
        matches!((lhs.len(), rhs.len()), (1 | 2, 1 | 2)),
        "expected both lhs/rhs ranks to be either 1 or 2"
    );
    let (rows, lhs_summed) = lhs.split_at(lhs.len() - 1);
    let (rhs_summed, columns) = rhs.split_at(1);
    check_paired_sizes(verifier, "contracting", lhs_summed, rhs_summed)?;
    check_shape(op, verifier, &joined(&[rows, columns]))
}

fn check_paired_sizes(verifier: &mut Verifier, noun: &str, lhs: &[i64], rhs: &[i64]) -> Option<()> {
    require_that!(verifier, shapes_agree(lhs, rhs), "{noun} dimension sizes must match for lhs/rhs");
    Some(())
}

/// The dimensions that a product pairs up.
pub struct Product<'a> {
    pub lhs_batch: NamedDims<'a>,
    pub rhs_batch: NamedDims<'a>,
    pub lhs_summed: NamedDims<'a>,
    pub rhs_summed: NamedDims<'a>,
}

impl<'a> Product<'a> {
    pub fn of(numbers: DimensionNumbers<'a>) -> Option<Self> {
        Some(Self {
            lhs_batch: numbers.list("lhs_batching_dimensions")?,
            rhs_batch: numbers.list("rhs_batching_dimensions")?,
            lhs_summed: numbers.list("lhs_contracting_dimensions")?,
            rhs_summed: numbers.list("rhs_contracting_dimensions")?,
        })
    }

    pub fn check(&self, verifier: &mut Verifier, lhs: &[i64], rhs: &[i64]) -> Option<()> {
        let pairs = [("batching", self.lhs_batch, self.rhs_batch), ("contracting", self.lhs_summed, self.rhs_summed)];
        for (noun, left, right) in pairs {
            require_that!(
                verifier,
                left.dims.len() == right.dims.len(),
                "lhs and rhs should have the same number of {noun} dimensions"
            );
        }
        check_disjoint(verifier, self.lhs_batch, self.lhs_summed)?;
        check_disjoint(verifier, self.rhs_batch, self.rhs_summed)?;
        for (noun, left, right) in pairs {
            check_in_range(verifier, left, lhs.len())?;
            check_in_range(verifier, right, rhs.len())?;
            check_paired_sizes(verifier, noun, &pick(lhs, left.dims)?, &pick(rhs, right.dims)?)?;
        }
        Some(())
    }

    /// The batch's sizes, and then what is left of each operand.
    fn result_shape(&self, lhs: &[i64], rhs: &[i64]) -> Option<Dims> {
        let batch = pick(lhs, self.lhs_batch.dims)?;
        let rows = without(lhs, &joined(&[self.lhs_batch.dims, self.lhs_summed.dims]));
        let columns = without(rhs, &joined(&[self.rhs_batch.dims, self.rhs_summed.dims]));
        Some(joined(&[&batch, &rows, &columns]))
    }
}

pub fn dot_general(op: Op, verifier: &mut Verifier) -> Option<()> {
    let product = Product::of(DimensionNumbers::of(op, "dot_dimension_numbers")?)?;
    let lhs = shape_of(op, "lhs")?;
    let rhs = shape_of(op, "rhs")?;
    product.check(verifier, lhs, rhs)?;
    check_shape(op, verifier, &product.result_shape(lhs, rhs)?)?;

    check_quantized_product(op, verifier)?;
    let weights = Quantized::of(type_of(op, "rhs")?)?;
    require_that!(
        verifier,
        weights.scalings.iter().all(|scaling| scaling.zero_point == 0),
        "Zero point{} of rhs should be 0",
        if weights.axis.is_some() { "s" } else { "" }
    );
    require_that!(
        verifier,
        !product.rhs_summed.dims.contains(&weights.axis?),
        "Quantization dimension of rhs should not be in the contracting dimension of rhs"
    );
    Some(())
}
