//! The sizes of convolutions and pools, which slide a window over the dimensions between the batch and the channels.

use mlir_core::verify::Verifier;
use mlir_core::{Op, ensure};

use crate::checks::common::{is_static, listed};
use crate::checks::parts::Parts;

/// How errors name a spatial dimension.
struct Axis {
    size: &'static str,
    letter: &'static str,
    before: &'static str,
    after: &'static str,
}

const AXES: [Axis; 3] = [
    Axis { size: "depth", letter: "d", before: "front", after: "back" },
    Axis { size: "height", letter: "y", before: "top", after: "bottom" },
    Axis { size: "width", letter: "x", before: "left", after: "right" },
];

/// The window along one dimension.
struct Window {
    axis: &'static Axis,
    input: i64,
    output: i64,
    kernel: i64,
    before: i64,
    after: i64,
    stride: i64,
}

impl Window {
    /// One for each size of the kernel.
    fn all(op: Op, kernel: &[i64]) -> Option<Vec<Self>> {
        let input = op.shape_of("input")?;
        let output = op.shape_of("output")?;
        let pad = op.integers("pad")?;
        let stride = op.integers("stride")?;
        let axes = &AXES[AXES.len().checked_sub(kernel.len())?..];
        let window = |(dim, axis)| {
            Some(Self {
                axis,
                input: *input.get(dim + 1)?,
                output: *output.get(dim + 1)?,
                kernel: kernel[dim],
                before: *pad.get(2 * dim)?,
                after: *pad.get(2 * dim + 1)?,
                stride: *stride.get(dim)?,
            })
        };
        axes.iter().enumerate().map(window).collect()
    }

    /// How far a window that covers so many elements can move.
    fn travel(&self, extent: i128) -> i128 {
        i128::from(self.input) + i128::from(self.before) + i128::from(self.after) - extent
    }

    fn check_output(&self, travel: i128, verifier: &mut Verifier) -> Option<()> {
        let calculated = travel / i128::from(self.stride) + 1;
        ensure!(
            verifier,
            !is_static(self.output) || calculated == i128::from(self.output),
            "calculated output {} did not match expected: calculated={calculated}, expected={}",
            self.axis.size,
            self.output
        );
        Some(())
    }
}

fn check_at_least(op: Op, verifier: &mut Verifier, attr: &str, least: i64) -> Option<()> {
    let values = op.integers(attr)?;
    let noun = if attr == "pad" { "padding" } else { attr };
    let is_valid = values.iter().all(|&value| value >= least);
    ensure!(verifier, is_valid, "expect all {noun} values to be >= {least}, got {}", listed(&values));
    Some(())
}

/// Before it had zero points, an average could leave a remainder.
pub(super) fn average_pool(op: Op, verifier: &mut Verifier) -> Option<()> {
    op.single("input_zp")?;
    pool(op, verifier)
}

pub(super) fn pool(op: Op, verifier: &mut Verifier) -> Option<()> {
    check_at_least(op, verifier, "kernel", 1)?;
    check_at_least(op, verifier, "stride", 1)?;
    check_at_least(op, verifier, "pad", 0)?;

    let windows = Window::all(op, &op.integers("kernel")?)?;
    for &Window { axis, kernel, before, after, .. } in windows.iter().rev() {
        let Axis { size, letter, before: first, after: last } = axis;
        ensure!(
            verifier,
            before < kernel && after < kernel,
            "expected {first}/{last} padding to be less than the {size} of the kernel, got pad_{first}={before}, \
             pad_{last}={after}, kernel_{letter}={kernel}"
        );
    }

    for window in windows.iter().filter(|window| is_static(window.input)) {
        let &Window { axis, input, kernel, before, after, stride, .. } = window;
        let Axis { size, letter, before: first, after: last } = axis;
        let travel = window.travel(kernel.into());
        ensure!(
            verifier,
            travel % i128::from(stride) == 0,
            "expected input_{size} + pad_{first} + pad_{last} - kernel_{letter} to be wholly divisible by \
             stride_{letter}, got ({input} + {before} + {after} - {kernel}) / {stride}"
        );
        window.check_output(travel, verifier)?;
    }
    Some(())
}

pub(super) fn convolution(op: Op, verifier: &mut Verifier) -> Option<()> {
    op.single("input_zp")?;
    check_at_least(op, verifier, "pad", 0)?;
    check_at_least(op, verifier, "stride", 1)?;
    check_at_least(op, verifier, "dilation", 1)?;

    let dilations = op.integers("dilation")?;
    // A depthwise weight has its channels last, and the others begin with the output's.
    let first_spatial = if op.is("tosa.depthwise_conv2d") { 0 } else { 1 };
    let kernel = op.shape_of("weight")?.get(first_spatial..first_spatial + dilations.len())?;
    for (window, dilation) in Window::all(op, kernel)?.iter().zip(dilations) {
        let &Window { axis, input, kernel, before, after, stride, .. } = window;
        let Axis { size, letter, before: first, after: last } = axis;
        if !is_static(input) || !is_static(kernel) {
            continue;
        }
        let travel = window.travel((i128::from(kernel) - 1) * i128::from(dilation) + 1);
        ensure!(
            verifier,
            travel % i128::from(stride) == 0,
            "expected input_{size} - 1 + pad_{first} + pad_{last} - (kernel_{size} - 1) * dilation_{letter} to be \
             wholly divisible by stride_{letter}, got ({input} - 1 + {before} + {after} - ({kernel} - 1) * {dilation}) \
             / {stride}"
        );
        window.check_output(travel, verifier)?;
    }
    Some(())
}

pub(super) fn bias_channels(op: Op, verifier: &mut Verifier) -> Option<()> {
    op.single("input_zp")?;
    let &bias = op.shape_of("bias")?.first()?;
    let &channels = op.shape_of("output")?.last()?;
    ensure!(
        verifier,
        bias == 1 || mlir_core::sizes_agree(bias, channels),
        "bias channels expected to be equal to output channels ({channels}) or 1, got {bias}"
    );
    Some(())
}
