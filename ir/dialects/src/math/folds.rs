//! Evaluates the functions on constants.

use mlir_core::def::Dialect;
use mlir_core::{BitTest, Float, FloatFormat, IBig, Int, Name, Scalar, UnsignedAbs};
use mlir_passes::{OpRules, require};

use crate::arith::{evaluate, on_floats, on_ints};

type Table<F> = &'static [(Name, F)];

/// A function as the C library has it. Its `f32` form need not round as the `f64` one would, and there are no others.
type Native = (fn(f32) -> f32, fn(f64) -> f64);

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

const EXACT: Table<fn(Float) -> Option<Float>> = &[
    ("math.absf", |x| Some(if x.is_negative() { x.negate() } else { x })),
    ("math.ceil", |x| round(x, f64::ceil)),
    ("math.roundeven", |x| round(x, f64::round_ties_even)),
    ("math.floor", |x| round(x, f64::floor)),
];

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

const ON_BITS: Table<fn(&Int) -> IBig> = &[
    ("math.absi", |x| x.signed().unsigned_abs().into()),
    ("math.ctlz", |x| (x.width() as usize - x.unsigned().unsigned_abs().bit_len()).into()),
    ("math.cttz", |x| x.unsigned().trailing_zeros().unwrap_or(x.width() as usize).into()),
    ("math.ctpop", |x| x.unsigned().unsigned_abs().count_ones().into()),
];

pub(super) fn attach(dialect: &mut Dialect) {
    for &(name, function) in LIBRARY {
        unary(dialect, name, move |x| call(x.as_float()?, function.0, function.1).map(Scalar::Float));
    }
    for &(name, function) in EXACT {
        unary(dialect, name, move |x| function(x.as_float()?).map(Scalar::Float));
    }
    for &(name, test) in CLASSES {
        unary(dialect, name, move |x| Some(Scalar::Int(Int::from_bool(test(x.as_float()?)?))));
    }
    for &(name, function) in ON_BITS {
        unary(dialect, name, move |x| x.as_int().map(|x| Scalar::Int(Int::wrap(x.width(), function(x)))));
    }
    dialect.extend("math.powf").fold(on_floats(|a, b| call(a, |a| a.powf(b.to_f64() as f32), |a| a.powf(b.to_f64()))));
    dialect
        .extend("math.atan2")
        .fold(on_floats(|y, x| call(y, |y| y.atan2(x.to_f64() as f32), |y| y.atan2(x.to_f64()))));
    dialect
        .extend("math.copysign")
        .fold(on_floats(|a, b| Some(if a.is_negative() == b.is_negative() { a } else { a.negate() })));
    dialect.extend("math.ipowi").fold(on_ints(power));
}

fn unary(dialect: &mut Dialect, name: Name, compute: impl Fn(Scalar) -> Option<Scalar> + Send + Sync + 'static) {
    dialect.extend(name).fold(move |op, constants| evaluate(op, constants, |[x]| compute(x)));
}

fn call(x: Float, single: impl Fn(f32) -> f32, double: impl Fn(f64) -> f64) -> Option<Float> {
    match x.format {
        FloatFormat::F32 => result(x, single(x.to_f64() as f32).into()),
        FloatFormat::F64 => result(x, double(x.to_f64())),
        _ => None,
    }
}

/// A NaN is left to the target, whose sign and payload for it we don't know.
fn result(like: Float, value: f64) -> Option<Float> {
    (!value.is_nan()).then(|| Float::from_f64(like.format, value))
}

fn round(x: Float, towards: fn(f64) -> f64) -> Option<Float> {
    require(x.format.width() <= 64)?;
    result(x, towards(x.to_f64())).filter(|rounded| rounded.to_f64() == towards(x.to_f64()))
}

fn power(base: &Int, exponent: &Int) -> Option<IBig> {
    if exponent.is_negative() && !base.is_one() && !base.is_all_ones() {
        return (!base.is_zero()).then_some(IBig::ZERO);
    }
    // Each bit of the exponent costs a multiplication at the full width.
    let exponent = exponent.to_i64().filter(|_| base.width() <= 4096)?.unsigned_abs();
    let step = |power: IBig, bit: u32| {
        let square = &power * &power;
        Int::wrap(base.width(), if exponent >> bit & 1 == 1 { square * base.signed() } else { square }).signed()
    };
    Some((0..u64::BITS - exponent.leading_zeros()).rev().fold(IBig::ONE, step))
}
