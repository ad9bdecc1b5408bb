//! Matrix products, convolutions and other linear algebra.

use mlir_core::def::{Dialect, OpDef};
use mlir_core::verify::Verifier;
use mlir_core::{Attr, DYNAMIC, Name, Op, Type, sizes_agree};
use mlir_syntax::Expressible;

use super::attributes::{ALGORITHM, CONV, DOT, FFT, PRECISION, TRANSPOSE, fields, integers, one};
use super::inference::*;
use super::shaping::on_tensor;
use super::types::Of;
use super::{HloSyntax, pure};
use crate::common::attrs;
use crate::require_that;

fn product<'d>(dialect: &'d mut Dialect, name: Name, summary: &'static str) -> &'d mut OpDef {
    let tensor = Of::ANY.tensor();
    pure(dialect, name, summary).operand("lhs", &tensor).operand("rhs", &tensor).result("result", &tensor)
}

fn with_precision(def: &mut OpDef) -> &mut OpDef {
    def.optional_attr("precision_config", attrs::array_of("Precision Config attribute", one(&PRECISION)))
}

fn convolution<'d>(dialect: &'d mut Dialect, name: Name, summary: &'static str) -> &'d mut OpDef {
    with_precision(product(dialect, name, summary))
        .optional_attr("window_strides", integers())
        .optional_attr("lhs_dilation", integers())
        .optional_attr("rhs_dilation", integers())
        .optional_attr("window_reversal", attrs::dense_array(Type::I1))
        .attr("dimension_numbers", one(&CONV))
        .attr("feature_group_count", attrs::int(64))
        .attr("batch_group_count", attrs::int(64))
}

pub(super) fn declare(dialect: &mut Dialect) {
    with_precision(product(dialect, "stablehlo.dot", "The product of matrices or vectors"))
        .typed("$lhs `,` $rhs `` custom<PrecisionConfig>($precision_config)")
        .verifier(|op, v| check_product(op, v, [&[], &[], &[shape_of(op, "lhs")?.len() as i64 - 1], &[0]]));
    with_precision(product(
        dialect,
        "stablehlo.dot_general",
        "Sums products over some dimensions, for each of a batch",
    ))
    .attr("dot_dimension_numbers", one(&DOT))
    .optional_attr("algorithm", one(&ALGORITHM))
    .typed(
        "$lhs `,` $rhs `,` custom<DotDimensionNumbers>($dot_dimension_numbers) `` \
             custom<PrecisionConfigAndAlgorithm>($precision_config, $algorithm)",
    )
    .verifier(|op, v| check_product(op, v, fields(op, "dot_dimension_numbers", &DOT)?.each_ref().map(Vec::as_slice)));
    convolution(dialect, "stablehlo.convolution", "Slides a kernel over a tensor, and sums the products")
        .optional_attr("padding", attrs::integer_elements())
        .typed(
            "`(` operands `)` `dim_numbers` `=` custom<ConvolutionDimensions>($dimension_numbers) `,` `window` `=` `{` \
             custom<WindowAttributes>($window_strides, $padding, $lhs_dilation, $rhs_dilation, $window_reversal) `}`",
        )
        .with(Expressible::new(has_plain_padding))
        .verifier(verify_convolution);
    convolution(dialect, "stablehlo.dynamic_conv", "A convolution with computed padding")
        .operand("padding", Of::INTEGER.static_tensor());
    product(dialect, "stablehlo.einsum", "A product in Einstein's notation")
        .attr("einsum_config", attrs::string())
        .typed("$lhs `,` $rhs `,` `config` `=` $einsum_config");
    on_tensor(dialect, "stablehlo.unary_einsum", "Sums and transposes in Einstein's notation")
        .attr("einsum_config", attrs::string())
        .typed("$operand `,` `config` `=` $einsum_config");
    on_tensor(dialect, "stablehlo.fft", "A Fourier transform along the last dimensions")
        .attr("fft_type", one(&FFT))
        .attr("fft_length", integers())
        .typed("$operand `,` `type` `=` $fft_type `,` `length` `=` $fft_length");
    pure(dialect, "stablehlo.cholesky", "The triangular factor of a positive definite matrix")
        .operand("a", Of::INEXACT.tensor())
        .optional_default_attr("lower", attrs::bool(), Attr::bool(false))
        .result("result", Of::INEXACT.tensor())
        .written(
            "$a (`,` `lower` `=` $lower^)? attr-dict `:` custom<SameOperandsAndResultType>(type($a), type($result))",
        )
        .verifier(same_types);
    pure(dialect, "stablehlo.triangular_solve", "Solves linear equations whose matrix is triangular")
        .operand("a", Of::INEXACT.tensor())
        .operand("b", Of::INEXACT.tensor())
        .attr("left_side", attrs::bool())
        .attr("lower", attrs::bool())
        .attr("unit_diagonal", attrs::bool())
        .attr("transpose_a", one(&TRANSPOSE))
        .result("result", Of::INEXACT.tensor())
        .verifier(|op, v| check_rearranged(op, v, shape_of(op, "b")?));
    declare_normalizations(dialect);
}

fn declare_normalizations(dialect: &mut Dialect) {
    let mut normalization = |name, summary, operands: &[Name], results: &[Name]| {
        let def = pure(dialect, name, summary).attr("epsilon", attrs::typed()).attr("feature_index", attrs::int(64));
        operands.iter().for_each(|name| _ = def.operand(name, Of::FLOAT.tensor()));
        results.iter().for_each(|name| _ = def.result(name, Of::FLOAT.tensor()));
        def.verifier(same_elements)
            .verifier(|op, v| checked_dim(op, v, "feature_index", shape_of(op, "operand")?.len()).map(drop));
    };
    normalization(
        "stablehlo.batch_norm_inference",
        "Normalizes each feature by a given mean and variance",
        &["operand", "scale", "offset", "mean", "variance"],
        &["result"],
    );
    normalization(
        "stablehlo.batch_norm_training",
        "Normalizes each feature by the batch's own mean and variance",
        &["operand", "scale", "offset"],
        &["output", "batch_mean", "batch_var"],
    );
    normalization(
        "stablehlo.batch_norm_grad",
        "The gradients of a batch normalization",
        &["operand", "scale", "mean", "variance", "grad_output"],
        &["grad_operand", "grad_scale", "grad_offset"],
    );
}

/// The syntax has padding only as pairs of `i64`.
fn has_plain_padding(op: Op) -> bool {
    op.attr("padding").is_none_or(|padding| {
        padding.as_dense().is_some_and(|pairs| matches!(pairs.ty().shape(), Some(&[count, 2]) if pairs.ty() == Type::tensor(&[count, 2], Type::I64)))
    })
}

/// The result has the batch's dimensions, and then what is left of each operand.
fn check_product(op: Op, v: &mut Verifier, [lhs_batch, rhs_batch, lhs_summed, rhs_summed]: [&[i64]; 4]) -> Option<()> {
    let (lhs, rhs) = (shape_of(op, "lhs")?, shape_of(op, "rhs")?);
    let (lhs_used, rhs_used) = ([lhs_batch, lhs_summed].concat(), [rhs_batch, rhs_summed].concat());
    check_dims(v, "lhs batching and contracting dimensions", &lhs_used, lhs.len())?;
    check_dims(v, "rhs batching and contracting dimensions", &rhs_used, rhs.len())?;
    for (noun, left, right) in [("batching", lhs_batch, rhs_batch), ("contracting", lhs_summed, rhs_summed)] {
        require_that!(v, left.len() == right.len(), "lhs and rhs should have the same number of {noun} dimensions");
        let agree = left.iter().zip(right).all(|(&a, &b)| sizes_agree(lhs[a as usize], rhs[b as usize]));
        require_that!(v, agree, "{noun} dimension sizes must match for lhs/rhs");
    }
    check_shape(op, v, &[pick(lhs, lhs_batch)?, without(lhs, &lhs_used), without(rhs, &rhs_used)].concat())
}

/// How many places a window has along one dimension. The `names` are of the strides and of the two dilations.
pub(super) fn window_count(op: Op, names: [Name; 3], index: usize, size: i64, window: i64) -> Option<i64> {
    if size == DYNAMIC || window == DYNAMIC {
        return Some(DYNAMIC);
    }
    let entry = |name| list(op, name).filter(|all| !all.is_empty()).map_or(Some(1), |all| all.get(index).copied());
    let dilated =
        |size: i64, name| if size == 0 { Some(0) } else { (size - 1).checked_mul(entry(name)?)?.checked_add(1) };
    let padding = op.attr("padding").map_or(Some(0), |padding| {
        let all = padding.as_dense().filter(|all| all.ty().element_count() > Some(2 * index as i64 + 1))?;
        all.get(2 * index).as_int()?.to_i64()?.checked_add(all.get(2 * index + 1).as_int()?.to_i64()?)
    })?;
    let (padded, window) = (dilated(size, names[1])?.checked_add(padding)?, dilated(window, names[2])?);
    let stride = entry(names[0]).filter(|&stride| stride > 0)?;
    Some(if padded <= 0 || window > padded { 0 } else { (padded.checked_sub(window)? / stride).checked_add(1)? })
}

fn verify_convolution(op: Op, v: &mut Verifier) -> Option<()> {
    let (numbers, mut sizes) = (fields::<9>(op, "dimension_numbers", &CONV)?, Vec::new());
    for (name, layout) in ["lhs", "rhs", "result"].into_iter().zip(numbers.chunks(3)) {
        let (shape, dims) = (shape_of(op, name)?, layout.concat());
        check_length(v, "dimension_numbers", dims.len(), shape.len())?;
        check_dims(v, "dimension_numbers", &dims, shape.len())?;
        sizes.push(pick(shape, &dims)?);
    }
    let (input, kernel, output) = (&sizes[0], &sizes[1], numbers[6..].concat());
    require_that!(
        v,
        input.len() == kernel.len() && input.len() == output.len(),
        "expects convolution arguments and result to have same number of dimensions"
    );
    let share = |size: i64, groups| {
        if size == DYNAMIC {
            Some(size)
        } else {
            size.checked_div(op.attr(groups)?.as_i64().filter(|&count| count > 0)?)
        }
    };
    require_that!(
        v,
        sizes_agree(share(input[1], "feature_group_count")?, kernel[0]),
        "expects input feature dimension ({}) / feature_group_count = kernel input feature dimension ({})",
        input[1],
        kernel[0]
    );
    let mut shape = vec![0; output.len()];
    for (index, &dim) in output.iter().enumerate() {
        shape[dim as usize] = match index {
            0 => share(input[0], "batch_group_count")?,
            1 => kernel[1],
            _ => window_count(
                op,
                ["window_strides", "lhs_dilation", "rhs_dilation"],
                index - 2,
                input[index],
                kernel[index],
            )?,
        };
    }
    check_shape(op, v, &shape)
}
