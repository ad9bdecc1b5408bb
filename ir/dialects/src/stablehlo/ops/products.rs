//! Matrix products, convolutions and other linear algebra.

use mlir_core::def::{AttrConstraint, Dialect, OpDef};
use mlir_core::{Attr, Name, Type};
use mlir_syntax::Expressible;

use super::{HloSyntax, on_tensor, pure};
use crate::common::attrs;
use crate::stablehlo::attributes::{ALGORITHM, CONV, DOT, FFT, PRECISION, TRANSPOSE, integers, non_negative, positive};
use crate::stablehlo::types::Element;
use crate::stablehlo::{syntax, verify};

fn product<'d>(dialect: &'d mut Dialect, name: Name, summary: &'static str) -> &'d mut OpDef {
    let tensor = Element::ANY.or_per_axis().tensor();
    pure(dialect, name, summary).operand("lhs", Element::ANY.tensor()).operand("rhs", &tensor).result("result", &tensor)
}

fn with_precision(def: &mut OpDef) -> &mut OpDef {
    def.optional_attr(
        "precision_config",
        attrs::array_of("Precision Config attribute", AttrConstraint::instance(&PRECISION)),
    )
    .verifier(verify::precision_config)
}

fn convolution<'d>(dialect: &'d mut Dialect, name: Name, summary: &'static str) -> &'d mut OpDef {
    with_precision(product(dialect, name, summary))
        .optional_attr("window_strides", integers())
        .optional_attr("lhs_dilation", integers())
        .optional_attr("rhs_dilation", integers())
        .optional_attr("window_reversal", attrs::dense_array(Type::I1))
        .attr("dimension_numbers", AttrConstraint::instance(&CONV))
        .attr("feature_group_count", positive(64))
        .attr("batch_group_count", positive(64))
}

pub(super) fn declare(dialect: &mut Dialect) {
    with_precision(product(dialect, "stablehlo.dot", "The product of matrices or vectors"))
        .format_with_types("$lhs `,` $rhs `` custom<PrecisionConfig>($precision_config)")
        .verifier(verify::dot);

    let general = product(dialect, "stablehlo.dot_general", "Sums products over some dimensions, for each of a batch");
    with_precision(general)
        .attr("dot_dimension_numbers", AttrConstraint::instance(&DOT))
        .optional_attr("algorithm", AttrConstraint::instance(&ALGORITHM))
        .format_with_types(
            "$lhs `,` $rhs `,` custom<DotDimensionNumbers>($dot_dimension_numbers) `` \
             custom<PrecisionConfigAndAlgorithm>($precision_config, $algorithm)",
        )
        .verifier(verify::dot_general);

    convolution(dialect, "stablehlo.convolution", "Slides a kernel over a tensor, and sums the products")
        .optional_attr("padding", attrs::integer_elements())
        .format_with_types(
            "`(` operands `)` `dim_numbers` `=` custom<ConvolutionDimensions>($dimension_numbers) `,` `window` `=` `{` \
             custom<WindowAttributes>($window_strides, $padding, $lhs_dilation, $rhs_dilation, $window_reversal) `}`",
        )
        .with(Expressible::new(syntax::has_plain_padding))
        .verifier(verify::convolution);

    convolution(dialect, "stablehlo.dynamic_conv", "A convolution with computed padding")
        .operand("padding", Element::INTEGER.static_tensor())
        .verifier(verify::dynamic_conv);

    product(dialect, "stablehlo.einsum", "A product in Einstein's notation")
        .attr("einsum_config", attrs::string())
        .format_with_types("$lhs `,` $rhs `,` `config` `=` $einsum_config");

    on_tensor(dialect, "stablehlo.unary_einsum", "Sums and transposes in Einstein's notation")
        .attr("einsum_config", attrs::string())
        .format_with_types("$operand `,` `config` `=` $einsum_config");

    on_tensor(dialect, "stablehlo.fft", "A Fourier transform along the last dimensions")
        .attr("fft_type", AttrConstraint::instance(&FFT))
        .attr("fft_length", integers())
        .format_with_types("$operand `,` `type` `=` $fft_type `,` `length` `=` $fft_length")
        .verifier(verify::fft);

    pure(dialect, "stablehlo.cholesky", "The triangular factor of a positive definite matrix")
        .operand("a", Element::INEXACT.tensor())
        .optional_default_attr("lower", attrs::bool(), Attr::bool(false))
        .result("result", Element::INEXACT.tensor())
        .hlo_format(
            "$a (`,` `lower` `=` $lower^)? attr-dict `:` custom<SameOperandsAndResultType>(type($a), type($result))",
        )
        .verifier(verify::cholesky);

    pure(dialect, "stablehlo.triangular_solve", "Solves linear equations whose matrix is triangular")
        .operand("a", Element::INEXACT.tensor())
        .operand("b", Element::INEXACT.tensor())
        .attr("left_side", attrs::bool())
        .attr("lower", attrs::bool())
        .attr("unit_diagonal", attrs::bool())
        .attr("transpose_a", AttrConstraint::instance(&TRANSPOSE))
        .result("result", Element::INEXACT.tensor())
        .verifier(verify::same_elements)
        .verifier(verify::triangular_solve);

    declare_normalizations(dialect);
}

fn declare_normalizations(dialect: &mut Dialect) {
    let mut normalization = |name, summary, operands: &[Name], results: &[Name]| {
        let def = pure(dialect, name, summary).attr("epsilon", attrs::typed()).attr("feature_index", non_negative(64));
        for name in operands {
            def.operand(name, Element::FLOAT.tensor());
        }
        for name in results {
            def.result(name, Element::FLOAT.tensor());
        }
        def.verifier(verify::same_elements).verifier(verify::batch_norm);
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
