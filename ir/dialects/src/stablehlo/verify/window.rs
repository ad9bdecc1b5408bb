//! The window that convolutions and some reductions slide over a tensor.

use mlir_core::verify::Verifier;
use mlir_core::{Attr, DYNAMIC, Name, Op};

use super::Listed;
use crate::require_that;
use crate::stablehlo::views::{Dims, dense_integers, list};

/// Each list has an entry for each size, or is empty where it changes nothing.
pub(super) struct Window<'a> {
    sizes: &'a [i64],
    strides: &'a [i64],
    base_dilations: &'a [i64],
    window_dilations: &'a [i64],
    /// What is added below and above each dimension, in turn.
    padding: Dims,
}

impl<'a> Window<'a> {
    /// The dilations are named by their attributes, of which the op need have neither.
    pub fn checked(
        op: Op<'a>,
        verifier: &mut Verifier,
        sizes: &'a [i64],
        [base_dilations, window_dilations]: [Name; 2],
    ) -> Option<Self> {
        let factors = |name| list(op, name).unwrap_or_default();
        let window = Self {
            sizes,
            strides: factors("window_strides"),
            base_dilations: factors(base_dilations),
            window_dilations: factors(window_dilations),
            padding: op.attr("padding").map_or(Some(Dims::new()), |padding| checked_padding(verifier, padding))?,
        };

        let reversed = op.attr("window_reversal").and_then(Attr::to_i64s).unwrap_or_default();
        for (noun, length) in [
            ("window-strides", window.strides.len()),
            ("base-dilation factors", window.base_dilations.len()),
            ("window-dilation factors", window.window_dilations.len()),
            ("padding-entries", window.padding.len() / 2),
            ("window-reversal", reversed.len()),
        ] {
            require_that!(
                verifier,
                length == 0 || length == sizes.len(),
                "expects {noun} to have same dimension-size as size of window dimensions ({}), but got: {length}.",
                sizes.len()
            );
        }

        for (noun, values) in [
            ("value", sizes),
            ("stride", window.strides),
            ("base dilation factor", window.base_dilations),
            ("window dilation factor", window.window_dilations),
        ] {
            for (dim, &value) in values.iter().enumerate() {
                require_that!(
                    verifier,
                    value > 0 || value == DYNAMIC,
                    "expects window to have positive {noun} for {dim}-th window dimension, but got {value}."
                );
            }
        }
        Some(window)
    }

    /// How many places the window has along each of these sizes.
    pub fn places(&self, base: &[i64]) -> Option<Dims> {
        base.iter().enumerate().map(|(dim, &size)| self.places_along(dim, size)).collect()
    }

    fn places_along(&self, dim: usize, base_size: i64) -> Option<i64> {
        let window_size = *self.sizes.get(dim)?;
        if base_size == DYNAMIC || window_size == DYNAMIC {
            return Some(DYNAMIC);
        }
        let factor = |factors: &[i64]| factors.get(dim).map_or(Some(1), |&factor| (factor > 0).then_some(factor));
        let padding = match self.padding.get(2 * dim..) {
            Some(&[low, high, ..]) => low.checked_add(high)?,
            _ => 0,
        };
        let base = dilated(base_size, factor(self.base_dilations)?)?.checked_add(padding)?;
        let window = dilated(window_size, factor(self.window_dilations)?)?;
        if base <= 0 || window > base {
            return Some(0);
        }
        Some((base - window) / factor(self.strides)? + 1)
    }
}

fn dilated(size: i64, factor: i64) -> Option<i64> {
    if size == 0 { Some(0) } else { (size - 1).checked_mul(factor)?.checked_add(1) }
}

fn checked_padding(verifier: &mut Verifier, padding: &Attr) -> Option<Dims> {
    let shape = padding.ty()?.shape()?;
    require_that!(
        verifier,
        matches!(shape, [_, 2]),
        "expects the shape of padding-attribute to be {{N, 2}}, but got {{{}}}.",
        Listed(shape)
    );
    dense_integers(padding)
}
