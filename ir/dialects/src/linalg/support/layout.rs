//! The indexing maps that an op's name implies.

use mlir_core::AffineExpr::Dim;
use mlir_core::{AffineMap, Name};

/// Declares a [`Layout`]: the loops in order, then how each input and the output are indexed.
///
/// ```text
/// layout! { for m, n, k: lhs[m, k], rhs[k, n] => output[m, n] }
/// ```
///
/// A scalar has no subscripts. `h + kh` is a sliding window, which stands for `h * stride + kh * dilation`. The
/// operands' names are only for the reader.
macro_rules! layout {
    (for $($counter:ident),+: $($input:ident $input_subscripts:tt),+ => output $output_subscripts:tt) => {{
        #[allow(non_camel_case_types, reason = "they are spelled as in a subscript")]
        enum Loop {
            $($counter),+
        }
        $crate::linalg::support::Layout {
            loops: &[$(stringify!($counter)),+],
            inputs: &[$(layout!(@operand $input_subscripts)),+],
            zero_points: 0,
            output: layout!(@operand $output_subscripts),
        }
    }};
    (@operand [$($counter:ident $(+ $in_window:ident)?),*]) => {
        &[$($crate::linalg::support::Subscript {
            counter: Loop::$counter as u32,
            in_window: layout!(@in_window $($in_window)?),
        }),*]
    };
    (@in_window) => {
        None
    };
    (@in_window $counter:ident) => {
        Some(Loop::$counter as u32)
    };
}

pub(in crate::linalg) use layout;

/// The loops of a named op, and the subscripts of each of its operands.
#[derive(Clone, Copy)]
pub struct Layout {
    pub loops: &'static [Name],
    pub inputs: &'static [&'static [Subscript]],
    /// How many scalars follow those inputs.
    pub zero_points: usize,
    pub output: &'static [Subscript],
}

/// How one dimension of an operand is indexed, by positions in the list of loops.
#[derive(Clone, Copy)]
pub struct Subscript {
    pub counter: u32,
    /// If `counter` slides a window along this dimension, the loop that runs within that window.
    pub in_window: Option<u32>,
}

impl Layout {
    /// That of the quantized op, which also takes a zero point for each input.
    pub fn with_zero_points(self) -> Self {
        Self { zero_points: self.inputs.len(), ..self }
    }

    pub fn operands(self) -> impl Iterator<Item = &'static [Subscript]> {
        let scalars = std::iter::repeat_n(&[][..], self.zero_points);
        self.inputs.iter().copied().chain(scalars).chain([self.output])
    }

    /// How many dimensions a window slides along.
    pub fn window_rank(self) -> usize {
        self.operands().flatten().filter(|subscript| subscript.in_window.is_some()).count()
    }

    /// A word such as `NHWC` for each operand that is no scalar. Both `h` and `kh` give `H`.
    pub fn dimension_letters(self) -> Vec<String> {
        let letter = |subscript: &Subscript| self.loops[subscript.counter as usize].chars().last();
        let word = |subscripts: &[Subscript]| subscripts.iter().filter_map(letter).collect::<String>().to_uppercase();
        self.operands().filter(|subscripts| !subscripts.is_empty()).map(word).collect()
    }

    /// A map for each operand. Strides and dilations that are not given are one.
    pub fn maps(self, strides: &[i64], dilations: &[i64]) -> impl Iterator<Item = AffineMap> {
        self.operands().map(move |subscripts| {
            let mut strides = strides.iter().copied();
            let mut dilations = dilations.iter().copied();
            let results = subscripts.iter().map(|subscript| match subscript.in_window {
                Some(in_window) => {
                    Dim(subscript.counter) * strides.next().unwrap_or(1)
                        + Dim(in_window) * dilations.next().unwrap_or(1)
                }
                None => Dim(subscript.counter),
            });
            AffineMap::new(self.loops.len() as u32, 0, results)
        })
    }
}
