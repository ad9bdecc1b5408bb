//! Folds of conversions between types.

use mlir_core::def::Dialect;
use mlir_core::{Attr, AttrKind, Float, FloatFormat, Int, Op, Rounding, Scalar, Type, Value};
use mlir_passes::{Constants, Folded, OpRules, Update, require};

use super::evaluate;
use crate::arith::attributes::CONTRACT;
use crate::arith::support::{EXTSI, EXTUI, Reading, input_of, width};
use crate::arith::views::{fast_math_flags, overflow_flags};

pub(super) fn attach(dialect: &mut Dialect) {
    dialect.extend("arith.extui").fold(extend_once).fold(resize(Int::unsigned));
    dialect.extend("arith.extsi").fold(extend_once).fold(resize(Int::signed));
    dialect.extend("arith.trunci").fold(truncate_extension).fold(truncate_once).fold(resize(Int::signed));
    dialect.extend("arith.index_cast").fold(resize(Int::signed));
    dialect.extend("arith.index_castui").fold(resize(Int::unsigned));
    dialect.extend("arith.extf").fold(restore_truncated).fold(convert_exactly);
    dialect.extend("arith.truncf").fold(truncate_extended_float).fold(convert_exactly);
    dialect.extend("arith.uitofp").fold(to_float(Int::unsigned));
    dialect.extend("arith.sitofp").fold(to_float(Int::signed));
    dialect.extend("arith.fptoui").fold(to_integer(Int::unsigned));
    dialect.extend("arith.fptosi").fold(to_integer(Int::signed));
    dialect.extend("arith.bitcast").fold(reinterpret).fold(cast_to_same_type);
}

/// Converts each element of a constant operand. `compute` is given the result's element type too.
fn convert(op: Op, constants: &Constants, compute: impl Fn(Scalar, Type) -> Option<Scalar>) -> Option<Folded> {
    evaluate(op, constants, |[value]| compute(value, op.result_type().element()))
}

/// `extui(-1 : i8) -> 255`
fn resize(read: Reading) -> impl Fn(Op, &Constants) -> Option<Folded> {
    move |op, constants| {
        convert(op, constants, |value, to| {
            let number = read(value.as_int()?);
            Some(Scalar::Int(Int::wrap(to.storage_width()?, number)))
        })
    }
}

/// `sitofp(2) -> 2.0`
fn to_float(read: Reading) -> impl Fn(Op, &Constants) -> Option<Folded> {
    move |op, constants| {
        convert(op, constants, |value, to| {
            let number = read(value.as_int()?);
            Some(Scalar::Float(Float::from_integer(to.float_format()?, &number)))
        })
    }
}

/// `fptosi(2.5) -> 2`. A value out of range is poison, and is left alone.
fn to_integer(read: Reading) -> impl Fn(Op, &Constants) -> Option<Folded> {
    move |op, constants| {
        convert(op, constants, |value, to| {
            let whole = value.as_float()?.to_integer()?;
            let wrapped = Int::wrap(to.width()?, whole.clone());
            require(read(&wrapped) == whole)?;
            Some(Scalar::Int(wrapped))
        })
    }
}

/// `truncf(0.5 : f64) -> 0.5 : f32`, only if nothing is lost, so that the rounding mode does not matter
fn convert_exactly(op: Op, constants: &Constants) -> Option<Folded> {
    convert(op, constants, |value, to| {
        let (converted, is_exact) = value.as_float()?.convert(to.float_format()?, Rounding::NearestEven);
        is_exact.then_some(Scalar::Float(converted))
    })
}

/// `bitcast(1.0 : f32) -> 0x3F800000 : i32`
fn reinterpret(op: Op, constants: &Constants) -> Option<Folded> {
    if let Some(dense) = constants.get(op.only_operand())?.as_dense() {
        let retyped = dense.with_type(op.result_type());
        return Some(Attr::new(AttrKind::Dense(retyped)).into());
    }
    convert(op, constants, |value, to| {
        let bits = match value {
            Scalar::Int(value) => value.unsigned(),
            Scalar::Float(value) => value.bits.into(),
        };
        Some(match to.float_format() {
            Some(format) => Scalar::Float(Float { format, bits: bits.try_into().ok()? }),
            None => Scalar::Int(Int::wrap(to.width()?, bits)),
        })
    })
}

/// `bitcast(x : a to a) -> x`
fn cast_to_same_type(op: Op, _: &Constants) -> Option<Folded> {
    // A fold to a value of another type is dropped.
    Some(op.only_operand().into())
}

/// `extsi(extsi(x)) -> extsi(x)`
fn extend_once(op: Op, _: &Constants) -> Option<Folded> {
    let source = input_of(op.name(), op.only_operand())?;
    Some(Update::new().set("in", source).into())
}

/// `trunci(trunci(x)) -> trunci(x)`, promising no more than the inner one did
fn truncate_once(op: Op, _: &Constants) -> Option<Folded> {
    let inner = op.only_operand().defined_by("arith.trunci")?;
    let mut update = Update::new().set("in", inner.only_operand());
    let promises_more = overflow_flags(op) & !overflow_flags(inner) != 0;
    if promises_more {
        update = update.attr("overflowFlags", None);
    }
    Some(update.into())
}

/// Makes a truncation start from `source`, or gives that itself if it is narrow enough.
fn truncate_from(op: Op, source: Value) -> Option<Folded> {
    if width(source)? > width(op.only_result())? {
        Some(Update::new().set("in", source).into())
    } else {
        Some(source.into())
    }
}

/// `trunci(extsi(x)) -> trunci(x)`, or `x`
fn truncate_extension(op: Op, _: &Constants) -> Option<Folded> {
    let extended = op.only_operand();
    let source = input_of(EXTSI, extended).or_else(|| input_of(EXTUI, extended))?;
    truncate_from(op, source)
}

/// `truncf(extf(x)) -> truncf(x)`, or `x`
fn truncate_extended_float(op: Op, _: &Constants) -> Option<Folded> {
    let extended = op.only_operand();
    let source = input_of("arith.extf", extended)?;
    let format = |value: Value| value.ty().element().float_format();
    require(widens_exactly(format(source)?, format(extended)?))?;
    truncate_from(op, source)
}

/// The 8-bit formats differ in their biases and zeros too, so there each value is tried.
fn widens_exactly(narrow: FloatFormat, wide: FloatFormat) -> bool {
    if wide.width() > 8 {
        return wide.holds_all_of(narrow);
    }
    (0..1 << narrow.width()).all(|bits| {
        let (_, is_exact) = Float { format: narrow, bits }.convert(wide, Rounding::NearestEven);
        is_exact
    })
}

/// `extf(truncf(x)) -> x`, if both allow contraction
fn restore_truncated(op: Op, _: &Constants) -> Option<Folded> {
    let inner = op.only_operand().defined_by("arith.truncf")?;
    require(fast_math_flags(op) & fast_math_flags(inner) & CONTRACT != 0)?;
    Some(inner.only_operand().into())
}
