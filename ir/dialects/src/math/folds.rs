//! Evaluates the functions on constants.

use mlir_core::def::Dialect;
use mlir_core::{BitTest, Float, FloatFormat, IBig, Int, Name, Scalar, UnsignedAbs};
use mlir_passes::{OpRules, require};

use crate::arith::{evaluate, on_floats, on_ints};

/// Each op with what it computes.
type Table<F> = &'static [(Name, F)];

/// A function as the C library has it. Its `f32` form need not round as the `f64` one would, and there are no others.
type Native = (fn(f32) -> f32, fn(f64) -> f64);

/// `sqrt(4.0) -> 2.0`
const LIBRARY: Table<Native> = &[
    ("math.acos", (f32::acos, f64::acos)),
    ("math.acosh", (libm::acoshf, libm::acosh)),
    ("math.asin", (f32::asin, f64::asin)),
    ("math.asinh", (libm::asinhf, libm::asinh)),
    ("math.atan", (f32::atan, f64::atan)),
    ("math.atanh", (libm::atanhf, libm::atanh)),
    ("math.cos", (f32::cos, f64::cos)),
    ("math.cosh", (f32::cosh, f64::cosh)),
    ("math.erf", (libm::erff, libm::erf)),
    ("math.erfc", (libm::erfcf, libm::erfc)),
    ("math.exp", (f32::exp, f64::exp)),
    ("math.exp2", (f32::exp2, f64::exp2)),
    ("math.expm1", (f32::exp_m1, f64::exp_m1)),
    ("math.log", (f32::ln, f64::ln)),
    ("math.log10", (f32::log10, f64::log10)),
    ("math.log1p", (f32::ln_1p, f64::ln_1p)),
    ("math.log2", (f32::log2, f64::log2)),
    ("math.round", (f32::round, f64::round)),
    ("math.sin", (f32::sin, f64::sin)),
    ("math.sinh", (f32::sinh, f64::sinh)),
    ("math.sqrt", (f32::sqrt, f64::sqrt)),
    ("math.tan", (f32::tan, f64::tan)),
    ("math.tanh", (f32::tanh, f64::tanh)),
    ("math.trunc", (f32::trunc, f64::trunc)),
];

/// `floor(2.5) -> 2.0`. These are exact, and so are folded in other formats too.
const EXACT: Table<fn(Float) -> Option<Float>> = &[
    ("math.absf", |x| Some(if x.is_negative() { x.negate() } else { x })),
    ("math.ceil", |x| round(x, f64::ceil)),
    ("math.roundeven", |x| round(x, f64::round_ties_even)),
    ("math.floor", |x| round(x, f64::floor)),
];

/// `isnan(1.0) -> false`
const CLASSES: Table<fn(Float) -> Option<bool>> = &[
    ("math.isfinite", |x| Some(!x.is_nan() && !x.is_infinite())),
    ("math.isinf", |x| Some(x.is_infinite())),
    ("math.isnan", |x| Some(x.is_nan())),
    ("math.isnormal", |x| match x.format {
        FloatFormat::F16 => Some(!x.is_infinite() && x.to_f64().abs() >= 2f64.powi(-14)),
        FloatFormat::BF16 | FloatFormat::F32 => Some((x.to_f64() as f32).is_normal()),
        FloatFormat::F64 => Some(x.to_f64().is_normal()),
        _ => None,
    }),
];

/// `ctpop(7) -> 3`
const ON_BITS: Table<fn(&Int) -> IBig> = &[
    ("math.absi", |x| x.signed().unsigned_abs().into()),
    ("math.ctlz", |x| (x.width() as usize - x.unsigned().unsigned_abs().bit_len()).into()),
    ("math.cttz", |x| x.unsigned().trailing_zeros().unwrap_or(x.width() as usize).into()),
    ("math.ctpop", |x| x.unsigned().unsigned_abs().count_ones().into()),
];

/// Each bit of an exponent costs a multiplication at the full width, so wider powers are left alone.
const WIDEST_POWER: u32 = 4096;

pub(super) fn attach(dialect: &mut Dialect) {
    for &(name, (on_f32, on_f64)) in LIBRARY {
        fold_unary(dialect, name, move |x| call(x.as_float()?, on_f32, on_f64).map(Scalar::Float));
    }
    for &(name, function) in EXACT {
        fold_unary(dialect, name, move |x| function(x.as_float()?).map(Scalar::Float));
    }
    for &(name, test) in CLASSES {
        fold_unary(dialect, name, move |x| test(x.as_float()?).map(Int::from_bool).map(Scalar::Int));
    }
    for &(name, function) in ON_BITS {
        fold_unary(dialect, name, move |x| x.as_int().map(|x| Scalar::Int(Int::wrap(x.width(), function(x)))));
    }
    dialect.extend("math.powf").fold(on_floats(float_power));
    dialect.extend("math.atan2").fold(on_floats(angle));
    dialect.extend("math.copysign").fold(on_floats(copy_sign));
    dialect.extend("math.ipowi").fold(on_ints(integer_power));
}

fn fold_unary(dialect: &mut Dialect, name: Name, compute: impl Fn(Scalar) -> Option<Scalar> + Send + Sync + 'static) {
    dialect.extend(name).fold(move |op, constants| evaluate(op, constants, |[x]| compute(x)));
}

/// Calls the form of a function that suits the format.
fn call(argument: Float, on_f32: impl Fn(f32) -> f32, on_f64: impl Fn(f64) -> f64) -> Option<Float> {
    let result = match argument.format {
        FloatFormat::F32 => on_f32(argument.to_f64() as f32).into(),
        FloatFormat::F64 => on_f64(argument.to_f64()),
        _ => return None,
    };
    unless_nan(argument.format, result)
}

/// A NaN is left to the target, whose sign and payload for it we don't know.
fn unless_nan(format: FloatFormat, value: f64) -> Option<Float> {
    require(!value.is_nan())?;
    Some(Float::from_f64(format, value))
}

/// Rounds as an `f64`, if the format can hold the result.
fn round(value: Float, to_whole: fn(f64) -> f64) -> Option<Float> {
    require(value.format.width() <= 64)?;
    let whole = to_whole(value.to_f64());
    let rounded = unless_nan(value.format, whole)?;
    require(rounded.to_f64() == whole)?;
    Some(rounded)
}

/// `powf(2.0, 3.0) -> 8.0`
fn float_power(base: Float, exponent: Float) -> Option<Float> {
    call(base, |base| base.powf(exponent.to_f64() as f32), |base| base.powf(exponent.to_f64()))
}

/// `atan2(0.0, 1.0) -> 0.0`
fn angle(y: Float, x: Float) -> Option<Float> {
    call(y, |y| y.atan2(x.to_f64() as f32), |y| y.atan2(x.to_f64()))
}

/// `copysign(2.0, -1.0) -> -2.0`
fn copy_sign(magnitude: Float, sign: Float) -> Option<Float> {
    Some(if magnitude.is_negative() == sign.is_negative() { magnitude } else { magnitude.negate() })
}

/// `ipowi(2, 3) -> 8`
fn integer_power(base: &Int, exponent: &Int) -> Option<IBig> {
    // `ipowi(2, -1) -> 0`. For a base of 1 or -1, the exponent's sign makes no difference.
    if exponent.is_negative() && !base.is_one() && !base.is_all_ones() {
        require(!base.is_zero())?;
        return Some(IBig::ZERO);
    }
    require(base.width() <= WIDEST_POWER)?;
    let exponent = exponent.to_i64()?.unsigned_abs();

    // Squares and multiplies, from the exponent's highest bit down.
    let mut power = IBig::ONE;
    for bit in (0..u64::BITS - exponent.leading_zeros()).rev() {
        power = &power * &power;
        if exponent & (1 << bit) != 0 {
            power *= base.signed();
        }
        power = Int::wrap(base.width(), power).signed();
    }
    Some(power)
}
