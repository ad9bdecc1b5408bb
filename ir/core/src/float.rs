//! Floating-point values of every format, with exact conversions and correctly rounded arithmetic.

use std::cmp::Ordering;

use rustc_apfloat::Float as _;
use rustc_apfloat::ieee::{Quad, X87DoubleExtended};

use crate::float_format::{FloatFormat, Specials};
use crate::int::{BitTest, IBig, UnsignedAbs};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Float {
    pub format: FloatFormat,
    pub bits: u128,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rounding {
    NearestEven,
    Down,
    Up,
    TowardZero,
    NearestAway,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FloatOp {
    Add,
    Sub,
    Mul,
    Div,
    /// C's `fmod`.
    Rem,
}

/// A value apart from any format.
struct Decoded {
    negative: bool,
    magnitude: Magnitude,
}
#[derive(Clone, Copy, PartialEq)]
enum Magnitude {
    /// `significand * 2^exponent`
    Finite {
        significand: u128,
        exponent: i32,
    },
    Infinite,
    /// The payload is aligned to the top of the word.
    Nan {
        payload: u128,
    },
}

const ZERO: Magnitude = Magnitude::Finite { significand: 0, exponent: 0 };
const QUIET: u128 = 1 << 127;

fn ones(count: u32) -> u128 {
    (1 << count) - 1
}

impl Float {
    pub fn from_f64(format: FloatFormat, value: f64) -> Self {
        Self { format: FloatFormat::F64, bits: value.to_bits().into() }.convert(format, Rounding::NearestEven).0
    }

    pub fn from_integer(format: FloatFormat, value: &IBig) -> Self {
        let magnitude = value.unsigned_abs();
        let dropped = magnitude.bit_len().saturating_sub(126);
        let sticky = magnitude.trailing_zeros().is_some_and(|zeros| zeros < dropped);
        let significand = u128::try_from(magnitude >> dropped).unwrap_or_default() | u128::from(sticky);
        let magnitude = Magnitude::Finite { significand, exponent: dropped as i32 };
        Self::encode(format, *value < IBig::ZERO, magnitude, Rounding::NearestEven).0
    }

    /// The nearest value of another format, and whether it is the same value.
    pub fn convert(self, format: FloatFormat, rounding: Rounding) -> (Self, bool) {
        if format == self.format {
            return (self, true);
        }
        let Decoded { negative, magnitude } = self.decode();
        Self::encode(format, negative, magnitude, rounding)
    }

    pub fn to_f64(self) -> f64 {
        f64::from_bits(self.convert(FloatFormat::F64, Rounding::NearestEven).0.bits as u64)
    }

    /// The value rounded toward zero; `None` for infinities and NaN.
    pub fn to_integer(self) -> Option<IBig> {
        let Decoded { negative, magnitude: Magnitude::Finite { significand, exponent } } = self.decode() else {
            return None;
        };
        let whole = IBig::from(significand);
        let shift = exponent.unsigned_abs() as usize;
        let magnitude = if exponent < 0 { whole >> shift } else { whole << shift };
        Some(if negative { -magnitude } else { magnitude })
    }

    pub fn is_nan(self) -> bool {
        matches!(self.decode().magnitude, Magnitude::Nan { .. })
    }

    pub fn is_infinite(self) -> bool {
        self.decode().magnitude == Magnitude::Infinite
    }

    pub fn is_zero(self) -> bool {
        matches!(self.decode().magnitude, Magnitude::Finite { significand: 0, .. })
    }

    pub fn is_negative(self) -> bool {
        self.decode().negative
    }

    pub fn negate(self) -> Self {
        let unsigned_zero_or_nan =
            self.format.layout().specials == Specials::NanIsNegativeZero && (self.is_zero() || self.is_nan());
        if unsigned_zero_or_nan || self.format.is_bare_exponent() {
            return self;
        }
        Self { bits: self.bits ^ 1 << (self.format.width() - 1), ..self }
    }

    /// The numeric order: `None` with a NaN, and the two zeros are equal.
    pub fn compare(self, other: Self) -> Option<Ordering> {
        self.to_quad().partial_cmp(&other.to_quad())
    }

    /// Rounds to nearest. `None` where the format cannot hold the NaN that would result.
    pub fn apply(self, op: FloatOp, other: Self) -> Option<Self> {
        fn wide<F: rustc_apfloat::Float>(op: FloatOp, a: u128, b: u128) -> u128 {
            let a = F::from_bits(a);
            let b = F::from_bits(b);
            let result = match op {
                FloatOp::Add => a + b,
                FloatOp::Sub => a - b,
                FloatOp::Mul => a * b,
                FloatOp::Div => a / b,
                FloatOp::Rem => a % b,
            };
            result.value.to_bits()
        }
        let format = self.format;
        let bits = match format {
            FloatFormat::F128 => wide::<Quad>(op, self.bits, other.bits),
            FloatFormat::F80 => wide::<X87DoubleExtended>(op, self.bits, other.bits),
            // A double has more than twice the precision of every narrower format, so rounding twice does no harm.
            _ => {
                let a = self.to_f64().to_bits().into();
                let b = other.to_f64().to_bits().into();
                let exact = f64::from_bits(wide::<rustc_apfloat::ieee::Double>(op, a, b) as u64);
                return (format.has_nan() || !exact.is_nan()).then(|| Self::from_f64(format, exact));
            }
        };
        Some(Self { format, bits })
    }

    /// Every format converts to this one exactly.
    pub(crate) fn to_quad(self) -> Quad {
        Quad::from_bits(self.convert(FloatFormat::F128, Rounding::NearestEven).0.bits)
    }

    fn decode(self) -> Decoded {
        let layout = self.format.layout();
        // `f80` stores the leading one of its significand, which the others only imply.
        let explicit_one = u32::from(self.format == FloatFormat::F80);
        let fraction = self.bits & ones(layout.fraction_bits);
        let biased = (self.bits >> (layout.fraction_bits + explicit_one)) & ones(layout.exponent_bits);
        let bare = self.format.is_bare_exponent();
        let negative = !bare && (self.bits >> (self.format.width() - 1)) & 1 == 1;
        let top = biased == ones(layout.exponent_bits);
        let has_stated_one = explicit_one == 1 && self.bits >> layout.fraction_bits & 1 == 1;
        let magnitude = match layout.specials {
            _ if explicit_one == 1 && biased != 0 && !has_stated_one => Magnitude::Nan { payload: QUIET },
            Specials::Ieee if top && fraction == 0 => Magnitude::Infinite,
            Specials::Ieee if top => Magnitude::Nan { payload: fraction << (128 - layout.fraction_bits) },
            Specials::NanIsAllOnes if top && fraction == ones(layout.fraction_bits) => {
                Magnitude::Nan { payload: QUIET }
            }
            Specials::NanIsNegativeZero if negative && biased == 0 && fraction == 0 => {
                Magnitude::Nan { payload: QUIET }
            }
            _ => {
                let normal = biased != 0 || bare;
                let exponent = if normal { biased as i32 } else { 1 } - layout.bias - layout.fraction_bits as i32;
                Magnitude::Finite {
                    significand: fraction | u128::from(normal || has_stated_one) << layout.fraction_bits,
                    exponent,
                }
            }
        };
        Decoded { negative, magnitude }
    }

    /// The nearest value of the format, and whether it is exact.
    fn encode(format: FloatFormat, negative: bool, magnitude: Magnitude, rounding: Rounding) -> (Self, bool) {
        let layout = format.layout();
        let fraction_bits = layout.fraction_bits;
        let bare = format.is_bare_exponent();
        let all_ones = ones(layout.exponent_bits + fraction_bits);
        let infinity = all_ones - ones(fraction_bits);
        let largest = match layout.specials {
            Specials::Ieee => infinity - 1,
            Specials::NanIsAllOnes => all_ones - 1,
            Specials::NanIsNegativeZero | Specials::FiniteOnly => all_ones,
        };
        // `unsigned` is the exponent field followed by the fraction.
        let pack = |negative: bool, mut unsigned: u128| {
            if format == FloatFormat::F80 {
                let biased = unsigned >> fraction_bits;
                unsigned = biased << 64 | u128::from(biased != 0) << 63 | unsigned & ones(fraction_bits);
            }
            Self { format, bits: u128::from(negative && !bare) << (format.width() - 1) | unsigned }
        };
        let nan = |payload: u128| match layout.specials {
            Specials::Ieee => pack(negative, infinity | (payload | QUIET) >> (128 - fraction_bits)),
            Specials::NanIsNegativeZero => pack(true, 0),
            Specials::NanIsAllOnes | Specials::FiniteOnly => pack(negative, all_ones),
        };
        let overflow = if format.has_infinity() { pack(negative, infinity) } else { nan(QUIET) };

        let (significand, exponent) = match magnitude {
            Magnitude::Nan { payload } => {
                let nan = nan(payload);
                return (nan, nan.decode().magnitude == magnitude);
            }
            Magnitude::Infinite => return (overflow, format.has_infinity()),
            Magnitude::Finite { significand: 0, .. } => {
                let signed = layout.specials != Specials::NanIsNegativeZero;
                return (pack(negative && signed, 0), !bare && (signed || !negative));
            }
            Magnitude::Finite { significand, exponent } => (significand, exponent),
        };
        let lowest_biased = i32::from(!bare);
        let biased = (exponent + significand.ilog2() as i32 + layout.bias).max(lowest_biased);
        let shift = biased - layout.bias - fraction_bits as i32 - exponent;
        let (rounded, exact) = shift_right(significand, shift, negative, rounding);
        // A carry out of the fraction lands in the exponent, which is what it should do.
        let unsigned = (biased as u128)
            .checked_mul(1 << fraction_bits)
            .map(|field| field.saturating_add(rounded).saturating_sub(1 << fraction_bits));
        match unsigned.filter(|&unsigned| unsigned <= largest) {
            Some(0) if !bare => (Self::encode(format, negative, ZERO, rounding).0, false),
            Some(unsigned) => (pack(negative, unsigned), exact && !(bare && negative)),
            None => match (rounding, negative) {
                (Rounding::TowardZero, _) | (Rounding::Down, false) | (Rounding::Up, true) => {
                    (pack(negative, largest), false)
                }
                _ => (overflow, false),
            },
        }
    }
}

/// `value / 2^shift`, rounded, and whether nothing was lost. `value` is below 2^127.
fn shift_right(value: u128, shift: i32, negative: bool, rounding: Rounding) -> (u128, bool) {
    if shift <= 0 {
        return (value << -shift, true);
    }
    let (kept, lost, half) = match shift {
        ..128 => (value >> shift, value & ones(shift as u32), 1 << (shift - 1)),
        _ => (0, value, 1 << 127),
    };
    let up = match rounding {
        Rounding::NearestEven => lost > half || (lost == half && kept & 1 == 1),
        Rounding::NearestAway => lost >= half,
        Rounding::TowardZero => false,
        Rounding::Down => lost != 0 && negative,
        Rounding::Up => lost != 0 && !negative,
    };
    (kept + u128::from(up), lost == 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_narrow_value_survives_widening() {
        for &format in FloatFormat::ALL.iter().filter(|format| format.width() <= 16) {
            for bits in 0..1u128 << format.width() {
                let value = Float { format, bits };
                for wide in [FloatFormat::F64, FloatFormat::F80, FloatFormat::F128] {
                    let back = value.convert(wide, Rounding::NearestEven).0.convert(format, Rounding::NearestEven);
                    assert!(back == (value, true) || (value.is_nan() && back.0.is_nan()), "{value:?} via {wide:?}");
                }
            }
        }
    }

    #[test]
    fn rounds_as_the_hardware_does() {
        let mut state = 1u64;
        for _ in 0..100_000 {
            state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
            let value = f64::from_bits(state & !(0x7ff << 52) | (850 + (state >> 40) % 330) << 52);
            assert_eq!(Float::from_f64(FloatFormat::F32, value).bits, (value as f32).to_bits().into(), "{value:e}");
            let integer = Float::from_integer(FloatFormat::F32, &IBig::from(state as i64));
            assert_eq!(integer.bits, (state as i64 as f32).to_bits().into());
        }
    }
}
