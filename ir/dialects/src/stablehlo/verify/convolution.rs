//! Convolutions, with fixed or computed padding.

use mlir_core::verify::Verifier;
use mlir_core::{DYNAMIC, Name, Op, Type, sizes_agree};

use super::window::Window;
use super::{
    Listed, check_quantized_product, check_shape, compatible_elements, divides, joined, out_of_range, pick, repeated,
    shapes_agree,
};
use crate::require_that;
use crate::stablehlo::support::Quantized;
use crate::stablehlo::views::{DimensionNumbers, Dims, integer, shape_of, type_of};

/// The dimensions of each tensor, in the order of the parts that they play.
struct Layouts {
    /// The batch, the features, and the spatial dimensions.
    input: Dims,
    /// The input's features, the output's features, and the spatial dimensions.
    kernel: Dims,
    /// The batch, the features, and the spatial dimensions.
    output: Dims,
}

impl Layouts {
    fn of(op: Op) -> Option<Self> {
        let numbers = DimensionNumbers::of(op, "dimension_numbers")?;
        let layout = |first: Name, second: Name, spatial: Name| {
            Some(joined(&[&[numbers.single(first)?, numbers.single(second)?], numbers.list(spatial)?.dims]))
        };
        Some(Self {
            input: layout("input_batch_dimension", "input_feature_dimension", "input_spatial_dimensions")?,
            kernel: layout(
                "kernel_input_feature_dimension",
                "kernel_output_feature_dimension",
                "kernel_spatial_dimensions",
            )?,
            output: layout("output_batch_dimension", "output_feature_dimension", "output_spatial_dimensions")?,
        })
    }

    fn check(&self, verifier: &mut Verifier, rank: usize) -> Option<()> {
        let all = [("input", &self.input), ("kernel", &self.kernel), ("output", &self.output)];
        let [input, kernel, output] = all.map(|(_, dims)| dims.len() - 2);
        require_that!(
            verifier,
            input == kernel && input == output,
            "expects the same size for input, kernel and output spatial-dimensions, but got {input}, {kernel}, and \
             {output} resp."
        );
        require_that!(
            verifier,
            rank == input + 2,
            "expects convolution arguments to have {} dimensions. Got: {rank}",
            input + 2
        );
        for (noun, dims) in all {
            require_that!(
                verifier,
                out_of_range(dims, rank).is_none(),
                "expects input, kernel, and output dimension-numbers to be in-range [0, {rank})."
            );
            require_that!(
                verifier,
                repeated(dims).is_none(),
                "expects {noun} dimension-numbers to be unique, got {{{}}}.",
                Listed(dims)
            );
        }
        Some(())
    }
}

/// Gives their rank.
fn check_operands(op: Op, verifier: &mut Verifier) -> Option<usize> {
    let lhs = type_of(op, "lhs")?;
    let rhs = type_of(op, "rhs")?;
    let rank = lhs.rank()?;
    require_that!(
        verifier,
        rank == rhs.rank()?,
        "expects convolution arguments to have same number of dimensions. Got: '{lhs}' and '{rhs}'."
    );
    require_that!(
        verifier,
        rank >= 2,
        "expects convolution arguments to have >= 2 dimensions. Got: '{lhs}' and '{rhs}'."
    );

    // Quantized operands have rules of their own, and the 8-bit floats may be mixed.
    let is_quantized = Quantized::of(lhs).is_some() || Quantized::of(rhs).is_some();
    let is_small_float = |ty: Type| ty.element().is_float() && ty.element().width() == Some(8);
    require_that!(
        verifier,
        is_quantized || compatible_elements(lhs, rhs) || (is_small_float(lhs) && is_small_float(rhs)),
        "expects lhs and rhs to have compatible element type. Got: '{}' and '{}'",
        lhs.element(),
        rhs.element()
    );
    Some(rank)
}

fn per_group(size: i64, groups: i64) -> Option<i64> {
    if size == DYNAMIC { Some(DYNAMIC) } else { size.checked_div(groups) }
}

/// Takes sizes in the order of their layouts, and gives the result's batch and features.
fn check_groups(op: Op, verifier: &mut Verifier, input: &[i64], kernel: &[i64]) -> Option<[i64; 2]> {
    let &[batch, features] = input.first_chunk()?;
    let &[kernel_features, outputs] = kernel.first_chunk()?;
    let batch_groups = integer(op, "batch_group_count")?;
    let feature_groups = integer(op, "feature_group_count")?;
    require_that!(
        verifier,
        batch_groups == 1 || feature_groups == 1,
        "expects batch_group_count and feature_group_count not to be both greater than 1. Got {batch_groups} and \
         {feature_groups} resp."
    );
    require_that!(
        verifier,
        divides(batch_groups, outputs),
        "expects output feature dimension size ({outputs}) to be a multiple of batch_group_count. \
         Got batch_group_count = {batch_groups}."
    );
    require_that!(
        verifier,
        divides(batch_groups, batch),
        "expects input batch dimension ({batch}) to be divisible by batch_group_count. \
         Got batch_group_count = {batch_groups}."
    );
    require_that!(
        verifier,
        divides(feature_groups, features),
        "expects input feature dimension ({features}) to be a multiple of feature_group_count. \
         Got feature_group_count = {feature_groups}."
    );
    require_that!(
        verifier,
        sizes_agree(per_group(features, feature_groups)?, kernel_features),
        "expects input feature dimension ({features}) / feature_group_count = kernel input feature dimension \
         ({kernel_features}). Got feature_group_count = {feature_groups}."
    );
    require_that!(
        verifier,
        divides(feature_groups, outputs),
        "expects kernel output feature dimension ({outputs}) to be divisible by feature_group_count. \
         For feature_group_count = {feature_groups}."
    );
    Some([per_group(batch, batch_groups)?, outputs])
}

/// What holds however it is padded.
struct Checked {
    layouts: Layouts,
    input_spatial: Dims,
    kernel_spatial: Dims,
    result_batch_and_features: [i64; 2],
}

fn check_unpadded(op: Op, verifier: &mut Verifier) -> Option<Checked> {
    let rank = check_operands(op, verifier)?;
    let layouts = Layouts::of(op)?;
    layouts.check(verifier, rank)?;
    let input = pick(shape_of(op, "lhs")?, &layouts.input)?;
    let kernel = pick(shape_of(op, "rhs")?, &layouts.kernel)?;
    Some(Checked {
        layouts,
        input_spatial: input[2..].into(),
        kernel_spatial: kernel[2..].into(),
        result_batch_and_features: check_groups(op, verifier, &input, &kernel)?,
    })
}

const DILATIONS: [Name; 2] = ["lhs_dilation", "rhs_dilation"];

/// Like StableHLO's own verifier, it leaves the result's shape alone, and the window too unless the padding is constant.
pub fn dynamic_conv(op: Op, verifier: &mut Verifier) -> Option<()> {
    let Checked { layouts, kernel_spatial, .. } = check_unpadded(op, verifier)?;
    let given = shape_of(op, "padding")?;
    require_that!(
        verifier,
        shapes_agree(given, &[kernel_spatial.len() as i64, 2]),
        "expects padding to be of shape [{}, 2], but got [{}]",
        kernel_spatial.len(),
        Listed(given)
    );
    if op.value("padding").constant().is_some() {
        Window::checked(op, verifier, &kernel_spatial, DILATIONS)?;
    }
    check_quantization(op, verifier, &layouts)
}

pub fn convolution(op: Op, verifier: &mut Verifier) -> Option<()> {
    let Checked { layouts, input_spatial, kernel_spatial, result_batch_and_features } = check_unpadded(op, verifier)?;
    let window = Window::checked(op, verifier, &kernel_spatial, DILATIONS)?;
    let sizes = joined(&[&result_batch_and_features, &window.places(&input_spatial)?]);
    let mut shape = sizes.clone();
    for (&dim, size) in layouts.output.iter().zip(sizes) {
        shape[dim as usize] = size;
    }
    check_shape(op, verifier, &shape)?;
    check_quantization(op, verifier, &layouts)
}

/// Only the output's features may each have their own scale.
fn check_quantization(op: Op, verifier: &mut Verifier, layouts: &Layouts) -> Option<()> {
    check_quantized_product(op, verifier)?;
    for (name, field, layout) in [
        ("rhs", "kernel_output_feature_dimension", &layouts.kernel),
        ("result", "output_feature_dimension", &layouts.output),
    ] {
        let &[_, features] = layout.first_chunk()?;
        let axis = Quantized::of(type_of(op, name)?)?.axis?;
        require_that!(verifier, axis == features, "quantization dimension of {name} should be same with {field}");
    }
    Some(())
}
