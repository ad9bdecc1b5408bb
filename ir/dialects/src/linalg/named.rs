//! The named ops: structured ops whose names imply their indexing maps and their bodies.

use mlir_core::def::{AttrConstraint, BlockCount, CowStr, Dialect, OpDef};
use mlir_core::verify::Verifier;
use mlir_core::{Attr, Int, Name, Op, Scalar, Type, ensure};
use mlir_syntax::{DeclareSyntax, Expressible, Syntax};

use super::attributes::{self, Binary, Casting, Function, Unary};
use super::loops::{Indexing, Layout, rank_of_init};
use super::payload::Payload::{self, Apply, CastInput, Input, MultiplyAdd, Pool, Quantized, Random};
use super::{body, contraction, structured, syntax};
use crate::common::types;

const POINTWISE: &[(Name, &str, Function)] = &[
    ("linalg.abs", "The absolute value of each element", Function::Unary(Unary::Abs)),
    ("linalg.add", "The sum of each pair of elements", Function::Binary(Binary::Add)),
    ("linalg.ceil", "Each element, rounded up", Function::Unary(Unary::Ceil)),
    ("linalg.div", "The signed quotient of each pair of elements", Function::Binary(Binary::Div)),
    ("linalg.div_unsigned", "The unsigned quotient of each pair of elements", Function::Binary(Binary::DivUnsigned)),
    ("linalg.erf", "The error function of each element", Function::Unary(Unary::Erf)),
    ("linalg.exp", "The exponential of each element", Function::Unary(Unary::Exp)),
    ("linalg.floor", "Each element, rounded down", Function::Unary(Unary::Floor)),
    ("linalg.log", "The natural logarithm of each element", Function::Unary(Unary::Log)),
    ("linalg.max", "The signed maximum of each pair of elements", Function::Binary(Binary::MaxSigned)),
    ("linalg.min", "The signed minimum of each pair of elements", Function::Binary(Binary::MinSigned)),
    ("linalg.mul", "The product of each pair of elements", Function::Binary(Binary::Mul)),
    ("linalg.negf", "The negation of each element", Function::Unary(Unary::Negf)),
    ("linalg.powf", "Each element of one operand to the power of the other's", Function::Binary(Binary::Powf)),
    ("linalg.reciprocal", "One over each element", Function::Unary(Unary::Reciprocal)),
    ("linalg.round", "Each element, rounded to the nearest integer", Function::Unary(Unary::Round)),
    ("linalg.rsqrt", "One over the square root of each element", Function::Unary(Unary::Rsqrt)),
    ("linalg.select", "Each element from one of two operands, as a mask says", Function::Select),
    ("linalg.sqrt", "The square root of each element", Function::Unary(Unary::Sqrt)),
    ("linalg.square", "The square of each element", Function::Unary(Unary::Square)),
    ("linalg.sub", "The difference of each pair of elements", Function::Binary(Binary::Sub)),
    ("linalg.tanh", "The hyperbolic tangent of each element", Function::Unary(Unary::Tanh)),
];

const PRODUCTS: &[(Name, &str, &str)] = &[
    ("linalg.dot", "K: K K -", "Adds the dot product of two vectors"),
    ("linalg.matvec", "mK: mK K m", "Adds the product of a matrix and a vector"),
    ("linalg.vecmat", "nK: K Kn n", "Adds the product of a vector and a matrix"),
    ("linalg.batch_matvec", "bmK: bmK bK bm", "Adds a batch of products of a matrix and a vector"),
    ("linalg.batch_vecmat", "bnK: bK bKn bn", "Adds a batch of products of a vector and a matrix"),
    ("linalg.mmt4d", "mnKijL: mKiL nKjL mnij", "Adds the product of two tiled matrices, the second transposed"),
    ("linalg.batch_mmt4d", "bmnKijL: bmKiL bnKjL bmnij", "Adds a batch of the products of `linalg.mmt4d`"),
];

const OTHERS: &[(Name, &str, Payload, &str)] = &[
    ("linalg.quantized_matmul", "mnK: mK Kn - - mn", Quantized, "Adds the product of two matrices with zero points"),
    ("linalg.quantized_batch_matmul", "bmnK: bmK bKn - - bmn", Quantized, "Adds a batch of products with zero points"),
    ("linalg.fill_rng_2d", "mn: - - - mn", Random, "Fills a matrix with pseudo-random numbers from a range"),
];

/// Convolutions with no channels, strides or dilations.
const PLAIN_CONVOLUTIONS: &[(Name, &str)] =
    &[("linalg.conv_1d", "wW: w W w"), ("linalg.conv_2d", "hwHW: hw HW hw"), ("linalg.conv_3d", "dhwDHW: dhw DHW dhw")];

const WINDOWED: &[(Name, &str, Payload)] = &[
    ("linalg.conv_1d_ncw_fcw", "nfwCW: nCw fCW nfw", MultiplyAdd),
    ("linalg.conv_1d_nwc_wcf", "nwfWC: nwC WCf nwf", MultiplyAdd),
    ("linalg.conv_2d_nchw_fchw", "nfhwCHW: nChw fCHW nfhw", MultiplyAdd),
    ("linalg.conv_2d_nchw_fchw_q", "nfhwCHW: nChw fCHW - - nfhw", Quantized),
    ("linalg.conv_2d_ngchw_fgchw", "ngfhwCHW: ngChw fgCHW ngfhw", MultiplyAdd),
    ("linalg.conv_2d_ngchw_gfchw", "ngfhwCHW: ngChw gfCHW ngfhw", MultiplyAdd),
    ("linalg.conv_2d_ngchw_gfchw_q", "ngfhwCHW: ngChw gfCHW - - ngfhw", Quantized),
    ("linalg.conv_2d_nhwc_fhwc", "nhwfHWC: nhwC fHWC nhwf", MultiplyAdd),
    ("linalg.conv_2d_nhwc_fhwc_q", "nhwfHWC: nhwC fHWC - - nhwf", Quantized),
    ("linalg.conv_2d_nhwc_hwcf", "nhwfHWC: nhwC HWCf nhwf", MultiplyAdd),
    ("linalg.conv_2d_nhwc_hwcf_q", "nhwfHWC: nhwC HWCf - - nhwf", Quantized),
    ("linalg.conv_2d_nhwgc_gfhwc", "nhwgfHWC: nhwgC gfHWC nhwgf", MultiplyAdd),
    ("linalg.conv_2d_nhwgc_gfhwc_q", "nhwgfHWC: nhwgC gfHWC - - nhwgf", Quantized),
    ("linalg.conv_3d_ncdhw_fcdhw", "nfdhwCDHW: nCdhw fCDHW nfdhw", MultiplyAdd),
    ("linalg.conv_3d_ndhwc_dhwcf", "ndhwfDHWC: ndhwC DHWCf ndhwf", MultiplyAdd),
    ("linalg.conv_3d_ndhwc_dhwcf_q", "ndhwfDHWC: ndhwC DHWCf - - ndhwf", Quantized),
    ("linalg.depthwise_conv_1d_ncw_cw", "nwcW: ncw cW ncw", MultiplyAdd),
    ("linalg.depthwise_conv_1d_nwc_wc", "nwcW: nwc Wc nwc", MultiplyAdd),
    ("linalg.depthwise_conv_1d_nwc_wcm", "nwcmW: nwc Wcm nwcm", MultiplyAdd),
    ("linalg.depthwise_conv_2d_nchw_chw", "nhwcHW: nchw cHW nchw", MultiplyAdd),
    ("linalg.depthwise_conv_2d_nhwc_hwc", "nhwcHW: nhwc HWc nhwc", MultiplyAdd),
    ("linalg.depthwise_conv_2d_nhwc_hwc_q", "nhwcHW: nhwc HWc - - nhwc", Quantized),
    ("linalg.depthwise_conv_2d_nhwc_hwcm", "nhwcmHW: nhwc HWcm nhwcm", MultiplyAdd),
    ("linalg.depthwise_conv_2d_nhwc_hwcm_q", "nhwcmHW: nhwc HWcm - - nhwcm", Quantized),
    ("linalg.depthwise_conv_3d_ncdhw_cdhw", "ndhwDHWc: ncdhw cDHW ncdhw", MultiplyAdd),
    ("linalg.depthwise_conv_3d_ndhwc_dhwc", "ndhwDHWc: ndhwc DHWc ndhwc", MultiplyAdd),
    ("linalg.depthwise_conv_3d_ndhwc_dhwcm", "ndhwmDHWc: ndhwc DHWcm ndhwcm", MultiplyAdd),
    ("linalg.pooling_ncw_max", "ncwW: ncw W ncw", Pool(Binary::MaxSigned)),
    ("linalg.pooling_ncw_sum", "ncwW: ncw W ncw", Pool(Binary::Add)),
    ("linalg.pooling_nwc_max", "nwcW: nwc W nwc", Pool(Binary::MaxSigned)),
    ("linalg.pooling_nwc_max_unsigned", "nwcW: nwc W nwc", Pool(Binary::MaxUnsigned)),
    ("linalg.pooling_nwc_min", "nwcW: nwc W nwc", Pool(Binary::MinSigned)),
    ("linalg.pooling_nwc_min_unsigned", "nwcW: nwc W nwc", Pool(Binary::MinUnsigned)),
    ("linalg.pooling_nwc_sum", "nwcW: nwc W nwc", Pool(Binary::Add)),
    ("linalg.pooling_nchw_max", "nchwHW: nchw HW nchw", Pool(Binary::MaxSigned)),
    ("linalg.pooling_nchw_sum", "nchwHW: nchw HW nchw", Pool(Binary::Add)),
    ("linalg.pooling_nhwc_max", "nhwcHW: nhwc HW nhwc", Pool(Binary::MaxSigned)),
    ("linalg.pooling_nhwc_max_unsigned", "nhwcHW: nhwc HW nhwc", Pool(Binary::MaxUnsigned)),
    ("linalg.pooling_nhwc_min", "nhwcHW: nhwc HW nhwc", Pool(Binary::MinSigned)),
    ("linalg.pooling_nhwc_min_unsigned", "nhwcHW: nhwc HW nhwc", Pool(Binary::MinUnsigned)),
    ("linalg.pooling_nhwc_sum", "nhwcHW: nhwc HW nhwc", Pool(Binary::Add)),
    ("linalg.pooling_ndhwc_max", "ndhwcDHW: ndhwc DHW ndhwc", Pool(Binary::MaxSigned)),
    ("linalg.pooling_ndhwc_min", "ndhwcDHW: ndhwc DHW ndhwc", Pool(Binary::MinSigned)),
    ("linalg.pooling_ndhwc_sum", "ndhwcDHW: ndhwc DHW ndhwc", Pool(Binary::Add)),
];

pub(super) fn declare(dialect: &mut Dialect) {
    for &(name, summary, function) in POINTWISE {
        structured::declare(named(dialect, name, summary, Apply(function)), Indexing::Pointwise);
    }
    for &(name, layout, summary) in PRODUCTS {
        let op = named(dialect, name, summary, MultiplyAdd);
        contraction::declare_interface(structured::declare(op, Indexing::Fixed(Layout(layout))));
    }
    for &(name, layout, payload, summary) in OTHERS {
        structured::declare(named(dialect, name, summary, payload), Indexing::Fixed(Layout(layout)));
    }
    for &(name, layout) in PLAIN_CONVOLUTIONS {
        windowed(dialect, name, Layout(layout), MultiplyAdd);
    }
    for &(name, layout, payload) in WINDOWED {
        let ty = Type::tensor(&[Layout(layout).windows().count() as i64], Type::I64);
        let summary = format!("64-bit signless int elements attribute of shape [{}]", ty.element_count().unwrap_or(0));
        let factors = AttrConstraint::new(summary, move |attr| {
            attr.as_dense().is_some_and(|dense| (dense.ty().shape(), dense.ty().element()) == (ty.shape(), Type::I64))
        });
        let ones = Attr::splat(ty, Scalar::Int(Int::wrap(64, 1)));
        windowed(dialect, name, Layout(layout), payload)
            .optional_default_attr("strides", &factors, ones.clone())
            .optional_default_attr("dilations", factors, ones);
    }
    let copy = named(dialect, "linalg.copy", "Copies each element, cast to the destination's type", CastInput);
    structured::declare(with_cast(copy), Indexing::Pointwise);
    let fill = named(dialect, "linalg.fill", "Sets every element to one value", Input);
    structured::declare(fill.tag("FillOpInterface").verifier(verify_fill), Indexing::Pointwise);
    let elementwise =
        with_hidden_body(dialect.op("linalg.elementwise", "Applies a function to elements that maps pick out"))
            .attr("kind", attributes::function())
            .optional_default_attr("indexing_maps", attributes::indexing_maps(), Attr::array([]))
            .syntax(syntax::parse_elementwise, syntax::print_elementwise);
    structured::declare(elementwise, Indexing::Listed(rank_of_init));
}

/// The operands, results, region and syntax that named ops have.
pub(super) fn named(dialect: &mut Dialect, name: Name, summary: impl Into<CowStr>, payload: Payload) -> &mut OpDef {
    with_hidden_body(dialect.op(name, summary))
        .with(payload)
        .with(Syntax::custom(move |p, op| syntax::parse_named(p, op, payload), |p, op| syntax::print_named(p, op, &[])))
}

fn with_hidden_body(op: &mut OpDef) -> &mut OpDef {
    structured::with_operands(op)
        .variadic_result("result_tensors", types::ranked_tensor())
        .region("region", BlockCount::Any)
        .with(Expressible::new(body::has_implied_body))
}

pub(super) fn with_cast(op: &mut OpDef) -> &mut OpDef {
    op.optional_default_attr("cast", attributes::casting(), Casting::Signed.attr())
}

fn windowed(dialect: &mut Dialect, name: Name, layout: Layout, payload: Payload) -> &mut OpDef {
    let what = match payload {
        Pool(Binary::Add) => "Adds the sum of each window",
        Pool(Binary::MaxSigned | Binary::MaxUnsigned) => "Takes the maximum of each window",
        Pool(_) => "Takes the minimum of each window",
        Quantized => "Adds a convolution with zero points",
        _ => "Adds a convolution",
    };
    let words: Vec<String> = layout.operands().filter(|word| !word.is_empty()).map(str::to_uppercase).collect();
    let summary = format!("{what}; the operands' dimensions are {}", words.join(", "));
    structured::declare(named(dialect, name, summary, payload).tag("ConvolutionOpInterface"), Indexing::Fixed(layout))
}

fn verify_fill(op: Op, v: &mut Verifier) -> Option<()> {
    if (op.group("inputs").len(), op.group("outputs").len()) != (1, 1) {
        return v.error("expected op with 1 input and 1 output").stop();
    }
    let (value, element) = (op.operand(0).ty(), op.operand(1).ty().element());
    if value.is_tensor() || value.is_memref() {
        return v.error("expected op with scalar input").stop();
    }
    ensure!(v, value == element, "expected fill value type ('{value}') to match output element type ('{element}')");
    Some(())
}
