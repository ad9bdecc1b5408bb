//! The named ops that slide a window over their input: convolutions and poolings.
//!
//! | Loop | Runs over |
//! | --- | --- |
//! | `n` | the batch |
//! | `d`, `h`, `w` | the depth, height and width of the output |
//! | `kd`, `kh`, `kw` | those of the window |
//! | `c` | the input's channels |
//! | `f` | the filters, which are the output's channels |
//! | `g` | groups of channels |
//! | `m` | the outputs for each channel, in a depthwise convolution |

use mlir_core::def::{AttrConstraint, Dialect, OpDef};
use mlir_core::{Attr, Int, Name, Scalar, Type};

use super::{DeclareStructured, named_op};
use crate::linalg::attributes::Binary;
use crate::linalg::support::{Indexing, Layout, Payload, layout};

pub(super) fn declare(dialect: &mut Dialect) {
    declare_plain_convolutions(dialect);
    declare_convolutions(dialect);
    declare_depthwise_convolutions(dialect);
    declare_poolings(dialect);
}

/// These have no channels, strides or dilations.
fn declare_plain_convolutions(dialect: &mut Dialect) {
    let layout = layout! {
        for w, kw:
        input[w + kw], filter[kw] => output[w]
    };
    sliding(dialect, "linalg.conv_1d", "Adds a convolution", layout, Payload::MultiplyAdd);

    let layout = layout! {
        for h, w, kh, kw:
        input[h + kh, w + kw], filter[kh, kw] => output[h, w]
    };
    sliding(dialect, "linalg.conv_2d", "Adds a convolution", layout, Payload::MultiplyAdd);

    let layout = layout! {
        for d, h, w, kd, kh, kw:
        input[d + kd, h + kh, w + kw], filter[kd, kh, kw] => output[d, h, w]
    };
    sliding(dialect, "linalg.conv_3d", "Adds a convolution", layout, Payload::MultiplyAdd);
}

fn declare_convolutions(dialect: &mut Dialect) {
    let layout = layout! {
        for n, f, w, c, kw:
        input[n, c, w + kw], filter[f, c, kw] => output[n, f, w]
    };
    convolution(dialect, "linalg.conv_1d_ncw_fcw", layout);

    let layout = layout! {
        for n, w, f, kw, c:
        input[n, w + kw, c], filter[kw, c, f] => output[n, w, f]
    };
    convolution(dialect, "linalg.conv_1d_nwc_wcf", layout);

    let layout = layout! {
        for n, f, h, w, c, kh, kw:
        input[n, c, h + kh, w + kw], filter[f, c, kh, kw] => output[n, f, h, w]
    };
    convolution(dialect, "linalg.conv_2d_nchw_fchw", layout);
    quantized_convolution(dialect, "linalg.conv_2d_nchw_fchw_q", layout);

    let layout = layout! {
        for n, g, f, h, w, c, kh, kw:
        input[n, g, c, h + kh, w + kw], filter[f, g, c, kh, kw] => output[n, g, f, h, w]
    };
    convolution(dialect, "linalg.conv_2d_ngchw_fgchw", layout);

    let layout = layout! {
        for n, g, f, h, w, c, kh, kw:
        input[n, g, c, h + kh, w + kw], filter[g, f, c, kh, kw] => output[n, g, f, h, w]
    };
    convolution(dialect, "linalg.conv_2d_ngchw_gfchw", layout);
    quantized_convolution(dialect, "linalg.conv_2d_ngchw_gfchw_q", layout);

    let layout = layout! {
        for n, h, w, f, kh, kw, c:
        input[n, h + kh, w + kw, c], filter[f, kh, kw, c] => output[n, h, w, f]
    };
    convolution(dialect, "linalg.conv_2d_nhwc_fhwc", layout);
    quantized_convolution(dialect, "linalg.conv_2d_nhwc_fhwc_q", layout);

    let layout = layout! {
        for n, h, w, f, kh, kw, c:
        input[n, h + kh, w + kw, c], filter[kh, kw, c, f] => output[n, h, w, f]
    };
    convolution(dialect, "linalg.conv_2d_nhwc_hwcf", layout);
    quantized_convolution(dialect, "linalg.conv_2d_nhwc_hwcf_q", layout);

    let layout = layout! {
        for n, h, w, g, f, kh, kw, c:
        input[n, h + kh, w + kw, g, c], filter[g, f, kh, kw, c] => output[n, h, w, g, f]
    };
    convolution(dialect, "linalg.conv_2d_nhwgc_gfhwc", layout);
    quantized_convolution(dialect, "linalg.conv_2d_nhwgc_gfhwc_q", layout);

    let layout = layout! {
        for n, f, d, h, w, c, kd, kh, kw:
        input[n, c, d + kd, h + kh, w + kw], filter[f, c, kd, kh, kw] => output[n, f, d, h, w]
    };
    convolution(dialect, "linalg.conv_3d_ncdhw_fcdhw", layout);

    let layout = layout! {
        for n, d, h, w, f, kd, kh, kw, c:
        input[n, d + kd, h + kh, w + kw, c], filter[kd, kh, kw, c, f] => output[n, d, h, w, f]
    };
    convolution(dialect, "linalg.conv_3d_ndhwc_dhwcf", layout);
    quantized_convolution(dialect, "linalg.conv_3d_ndhwc_dhwcf_q", layout);
}

/// These convolve each channel on its own.
fn declare_depthwise_convolutions(dialect: &mut Dialect) {
    let layout = layout! {
        for n, w, c, kw:
        input[n, c, w + kw], filter[c, kw] => output[n, c, w]
    };
    convolution(dialect, "linalg.depthwise_conv_1d_ncw_cw", layout);

    let layout = layout! {
        for n, w, c, kw:
        input[n, w + kw, c], filter[kw, c] => output[n, w, c]
    };
    convolution(dialect, "linalg.depthwise_conv_1d_nwc_wc", layout);

    let layout = layout! {
        for n, w, c, m, kw:
        input[n, w + kw, c], filter[kw, c, m] => output[n, w, c, m]
    };
    convolution(dialect, "linalg.depthwise_conv_1d_nwc_wcm", layout);

    let layout = layout! {
        for n, h, w, c, kh, kw:
        input[n, c, h + kh, w + kw], filter[c, kh, kw] => output[n, c, h, w]
    };
    convolution(dialect, "linalg.depthwise_conv_2d_nchw_chw", layout);

    let layout = layout! {
        for n, h, w, c, kh, kw:
        input[n, h + kh, w + kw, c], filter[kh, kw, c] => output[n, h, w, c]
    };
    convolution(dialect, "linalg.depthwise_conv_2d_nhwc_hwc", layout);
    quantized_convolution(dialect, "linalg.depthwise_conv_2d_nhwc_hwc_q", layout);

    let layout = layout! {
        for n, h, w, c, m, kh, kw:
        input[n, h + kh, w + kw, c], filter[kh, kw, c, m] => output[n, h, w, c, m]
    };
    convolution(dialect, "linalg.depthwise_conv_2d_nhwc_hwcm", layout);
    quantized_convolution(dialect, "linalg.depthwise_conv_2d_nhwc_hwcm_q", layout);

    let layout = layout! {
        for n, d, h, w, kd, kh, kw, c:
        input[n, c, d + kd, h + kh, w + kw], filter[c, kd, kh, kw] => output[n, c, d, h, w]
    };
    convolution(dialect, "linalg.depthwise_conv_3d_ncdhw_cdhw", layout);

    let layout = layout! {
        for n, d, h, w, kd, kh, kw, c:
        input[n, d + kd, h + kh, w + kw, c], filter[kd, kh, kw, c] => output[n, d, h, w, c]
    };
    convolution(dialect, "linalg.depthwise_conv_3d_ndhwc_dhwc", layout);

    let layout = layout! {
        for n, d, h, w, m, kd, kh, kw, c:
        input[n, d + kd, h + kh, w + kw, c], filter[kd, kh, kw, c, m] => output[n, d, h, w, c, m]
    };
    convolution(dialect, "linalg.depthwise_conv_3d_ndhwc_dhwcm", layout);
}

fn declare_poolings(dialect: &mut Dialect) {
    let layout = layout! {
        for n, c, w, kw:
        input[n, c, w + kw], window[kw] => output[n, c, w]
    };
    pooling(dialect, "linalg.pooling_ncw_max", layout, Binary::MaxSigned);
    pooling(dialect, "linalg.pooling_ncw_sum", layout, Binary::Add);

    let layout = layout! {
        for n, w, c, kw:
        input[n, w + kw, c], window[kw] => output[n, w, c]
    };
    pooling(dialect, "linalg.pooling_nwc_max", layout, Binary::MaxSigned);
    pooling(dialect, "linalg.pooling_nwc_max_unsigned", layout, Binary::MaxUnsigned);
    pooling(dialect, "linalg.pooling_nwc_min", layout, Binary::MinSigned);
    pooling(dialect, "linalg.pooling_nwc_min_unsigned", layout, Binary::MinUnsigned);
    pooling(dialect, "linalg.pooling_nwc_sum", layout, Binary::Add);

    let layout = layout! {
        for n, c, h, w, kh, kw:
        input[n, c, h + kh, w + kw], window[kh, kw] => output[n, c, h, w]
    };
    pooling(dialect, "linalg.pooling_nchw_max", layout, Binary::MaxSigned);
    pooling(dialect, "linalg.pooling_nchw_sum", layout, Binary::Add);

    let layout = layout! {
        for n, h, w, c, kh, kw:
        input[n, h + kh, w + kw, c], window[kh, kw] => output[n, h, w, c]
    };
    pooling(dialect, "linalg.pooling_nhwc_max", layout, Binary::MaxSigned);
    pooling(dialect, "linalg.pooling_nhwc_max_unsigned", layout, Binary::MaxUnsigned);
    pooling(dialect, "linalg.pooling_nhwc_min", layout, Binary::MinSigned);
    pooling(dialect, "linalg.pooling_nhwc_min_unsigned", layout, Binary::MinUnsigned);
    pooling(dialect, "linalg.pooling_nhwc_sum", layout, Binary::Add);

    let layout = layout! {
        for n, d, h, w, c, kd, kh, kw:
        input[n, d + kd, h + kh, w + kw, c], window[kd, kh, kw] => output[n, d, h, w, c]
    };
    pooling(dialect, "linalg.pooling_ndhwc_max", layout, Binary::MaxSigned);
    pooling(dialect, "linalg.pooling_ndhwc_min", layout, Binary::MinSigned);
    pooling(dialect, "linalg.pooling_ndhwc_sum", layout, Binary::Add);
}

fn convolution(dialect: &mut Dialect, name: Name, layout: Layout) {
    let op = sliding(dialect, name, "Adds a convolution", layout, Payload::MultiplyAdd);
    add_strides_and_dilations(op, layout);
}

fn quantized_convolution(dialect: &mut Dialect, name: Name, layout: Layout) {
    let op =
        sliding(dialect, name, "Adds a convolution with zero points", layout.with_zero_points(), Payload::Quantized);
    add_strides_and_dilations(op, layout);
}

fn pooling(dialect: &mut Dialect, name: Name, layout: Layout, function: Binary) {
    let action = match function {
        Binary::Add => "Adds the sum of each window",
        Binary::MaxSigned | Binary::MaxUnsigned => "Takes the maximum of each window",
        _ => "Takes the minimum of each window",
    };
    let op = sliding(dialect, name, action, layout, Payload::Pool(function));
    add_strides_and_dilations(op, layout);
}

/// Declares an op whose summary is the `action` and the order of its operands' dimensions.
fn sliding<'d>(dialect: &'d mut Dialect, name: Name, action: &str, layout: Layout, payload: Payload) -> &'d mut OpDef {
    let summary = format!("{action}; the operands' dimensions are {}", layout.dimension_letters().join(", "));
    named_op(dialect, name, summary, payload).tag("ConvolutionOpInterface").structured(Indexing::Fixed(layout))
}

/// Each has a factor for each dimension that the window slides along.
fn add_strides_and_dilations(op: &mut OpDef, layout: Layout) {
    let count = layout.window_rank();
    let ty = Type::tensor(&[count as i64], Type::I64);
    let factors =
        AttrConstraint::new(format!("64-bit signless int elements attribute of shape [{count}]"), move |attr| {
            attr.as_dense().is_some_and(|dense| dense.ty().shape() == ty.shape() && dense.ty().element() == Type::I64)
        });
    let ones = Attr::splat(ty, Scalar::Int(Int::wrap(64, 1)));
    op.optional_default_attr("strides", &factors, ones.clone()).optional_default_attr("dilations", factors, ones);
}
