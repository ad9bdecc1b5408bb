//! The layouts of MLIR's floating-point types.

/// How a format spends its spare bit patterns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Specials {
    /// The top exponent holds infinities and NaNs.
    Ieee,
    /// No infinity; all ones is NaN.
    NanIsAllOnes,
    /// No infinity; what would be negative zero is NaN.
    NanIsNegativeZero,
    FiniteOnly,
}

#[derive(Clone, Copy)]
pub(crate) struct Layout {
    pub exponent_bits: u32,
    /// Stored bits of the significand.
    pub fraction_bits: u32,
    pub bias: i32,
    pub specials: Specials,
}

macro_rules! formats {
    ($($variant:ident $name:literal: $width:literal bits, exponent $exponent:literal, fraction $fraction:literal,
       bias $bias:literal, $specials:ident;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum FloatFormat { $($variant),* }

        impl FloatFormat {
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            pub fn from_name(name: &str) -> Option<Self> {
                match name { $($name => Some(Self::$variant),)* _ => None }
            }

            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name),* }
            }

            pub fn width(self) -> u32 {
                match self { $(Self::$variant => $width),* }
            }

            pub(crate) fn layout(self) -> Layout {
                match self {
                    $(Self::$variant => Layout {
                        exponent_bits: $exponent,
                        fraction_bits: $fraction,
                        bias: $bias,
                        specials: Specials::$specials,
                    }),*
                }
            }
        }
    };
}

formats! {
    F4E2M1FN "f4E2M1FN": 4 bits, exponent 2, fraction 1, bias 1, FiniteOnly;
    F6E2M3FN "f6E2M3FN": 6 bits, exponent 2, fraction 3, bias 1, FiniteOnly;
    F6E3M2FN "f6E3M2FN": 6 bits, exponent 3, fraction 2, bias 3, FiniteOnly;
    F8E5M2 "f8E5M2": 8 bits, exponent 5, fraction 2, bias 15, Ieee;
    F8E4M3 "f8E4M3": 8 bits, exponent 4, fraction 3, bias 7, Ieee;
    F8E4M3FN "f8E4M3FN": 8 bits, exponent 4, fraction 3, bias 7, NanIsAllOnes;
    F8E5M2FNUZ "f8E5M2FNUZ": 8 bits, exponent 5, fraction 2, bias 16, NanIsNegativeZero;
    F8E4M3FNUZ "f8E4M3FNUZ": 8 bits, exponent 4, fraction 3, bias 8, NanIsNegativeZero;
    F8E4M3B11FNUZ "f8E4M3B11FNUZ": 8 bits, exponent 4, fraction 3, bias 11, NanIsNegativeZero;
    F8E3M4 "f8E3M4": 8 bits, exponent 3, fraction 4, bias 3, Ieee;
    F8E8M0FNU "f8E8M0FNU": 8 bits, exponent 8, fraction 0, bias 127, NanIsAllOnes;
    BF16 "bf16": 16 bits, exponent 8, fraction 7, bias 127, Ieee;
    F16 "f16": 16 bits, exponent 5, fraction 10, bias 15, Ieee;
    TF32 "tf32": 19 bits, exponent 8, fraction 10, bias 127, Ieee;
    F32 "f32": 32 bits, exponent 8, fraction 23, bias 127, Ieee;
    F64 "f64": 64 bits, exponent 11, fraction 52, bias 1023, Ieee;
    F80 "f80": 80 bits, exponent 15, fraction 63, bias 16383, Ieee;
    F128 "f128": 128 bits, exponent 15, fraction 112, bias 16383, Ieee;
}

impl FloatFormat {
    /// Bits of the significand, the leading one included.
    pub fn precision(self) -> u32 {
        self.layout().fraction_bits + 1
    }

    /// Whether it has as much precision and range as the other.
    pub fn holds_all_of(self, other: Self) -> bool {
        self.precision() >= other.precision() && self.layout().exponent_bits >= other.layout().exponent_bits
    }

    pub fn has_infinity(self) -> bool {
        self.layout().specials == Specials::Ieee
    }

    pub fn has_nan(self) -> bool {
        self.layout().specials != Specials::FiniteOnly
    }

    /// `f8E8M0FNU` is a bare exponent: no sign, no zero and no subnormals.
    pub(crate) fn is_bare_exponent(self) -> bool {
        self == Self::F8E8M0FNU
    }
}
