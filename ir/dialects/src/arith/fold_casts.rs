//! Folds of conversions between types.

use mlir_core::def::Dialect;
use mlir_core::{Attr, AttrKind, Float, FloatFormat, IBig, Int, Op, Rounding, Scalar, Type};
use mlir_passes::{Constants, Folded, OpRules, Update, require};

use super::flags::CONTRACT;
use super::rules::{evaluate, flags, width};

pub(super) fn attach(d: &mut Dialect) {
    d.extend("arith.extui").fold(extend_once).fold(resize(Int::unsigned));
    d.extend("arith.extsi").fold(extend_once).fold(resize(Int::signed));
    d.extend("arith.trunci").fold(truncate_extension).fold(truncate_once).fold(resize(Int::signed));
    d.extend("arith.index_cast").fold(resize(Int::signed));
    d.extend("arith.index_castui").fold(resize(Int::unsigned));
    d.extend("arith.extf").fold(restore_truncated).fold(convert_exactly);
    d.extend("arith.truncf").fold(truncate_extended_float).fold(convert_exactly);
    d.extend("arith.uitofp").fold(to_float(Int::unsigned));
    d.extend("arith.sitofp").fold(to_float(Int::signed));
    d.extend("arith.fptoui").fold(to_integer(Int::unsigned));
    d.extend("arith.fptosi").fold(to_integer(Int::signed));
    // The operand stands for the result only where it has the same type.
    d.extend("arith.bitcast").fold(reinterpret).fold(|op, _| Some(op.operand(0).into()));
}

fn convert(op: Op, constants: &Constants, compute: impl Fn(Scalar, Type) -> Option<Scalar>) -> Option<Folded> {
    evaluate(op, constants, |[value]| compute(value, op.result(0).ty().element()))
}

fn resize(read: fn(&Int) -> IBig) -> impl Fn(Op, &Constants) -> Option<Folded> {
    move |op, constants| {
        convert(op, constants, |value, to| Some(Scalar::Int(Int::wrap(to.storage_width()?, read(value.as_int()?)))))
    }
}

fn to_float(read: fn(&Int) -> IBig) -> impl Fn(Op, &Constants) -> Option<Folded> {
    move |op, constants| {
        convert(op, constants, |value, to| {
            Some(Scalar::Float(Float::from_integer(to.float_format()?, &read(value.as_int()?))))
        })
    }
}

/// A value out of range is poison, and is left alone.
fn to_integer(read: fn(&Int) -> IBig) -> impl Fn(Op, &Constants) -> Option<Folded> {
    move |op, constants| {
        convert(op, constants, |value, to| {
            let whole = value.as_float()?.to_integer()?;
            Some(Int::wrap(to.width()?, whole.clone())).filter(|int| read(int) == whole).map(Scalar::Int)
        })
    }
}

/// Only a conversion that loses nothing is folded, so the rounding mode does not matter.
fn convert_exactly(op: Op, constants: &Constants) -> Option<Folded> {
    convert(op, constants, |value, to| {
        let (converted, is_exact) = value.as_float()?.convert(to.float_format()?, Rounding::NearestEven);
        is_exact.then_some(Scalar::Float(converted))
    })
}

fn reinterpret(op: Op, constants: &Constants) -> Option<Folded> {
    if let Some(dense) = constants.get(0)?.as_dense() {
        return Some(Attr::new(AttrKind::Dense(dense.with_type(op.result(0).ty()))).into());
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

/// extsi(extsi(x)) -> extsi(x)
fn extend_once(op: Op, _: &Constants) -> Option<Folded> {
    Some(Update::new().operand(0, op.operand(0).defined_by(op.name())?.operand(0)).into())
}

/// trunci(trunci(x)) -> trunci(x), promising no more than the inner one did
fn truncate_once(op: Op, _: &Constants) -> Option<Folded> {
    let inner = op.operand(0).defined_by("arith.trunci")?;
    let update = Update::new().operand(0, inner.operand(0));
    let promises_more = flags(op, "overflowFlags") & !flags(inner, "overflowFlags") != 0;
    Some(if promises_more { update.attr("overflowFlags", None) } else { update }.into())
}

/// trunci(extsi(x)) -> trunci(x), or x
fn truncate_extension(op: Op, _: &Constants) -> Option<Folded> {
    let source =
        op.operand(0).defining_op().filter(|inner| inner.is("arith.extsi") || inner.is("arith.extui"))?.operand(0);
    if width(source)? > width(op.result(0))? {
        Some(Update::new().operand(0, source).into())
    } else {
        Some(source.into())
    }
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

/// truncf(extf(x)) -> truncf(x), or x
fn truncate_extended_float(op: Op, _: &Constants) -> Option<Folded> {
    let source = op.operand(0).defined_by("arith.extf")?.operand(0);
    let format = |ty: Type| ty.element().float_format();
    require(widens_exactly(format(source.ty())?, format(op.operand(0).ty())?))?;
    if width(source)? > width(op.result(0))? {
        Some(Update::new().operand(0, source).into())
    } else {
        Some(source.into())
    }
}

/// extf(truncf(x)) -> x, if both allow contraction
fn restore_truncated(op: Op, _: &Constants) -> Option<Folded> {
    let inner = op.operand(0).defined_by("arith.truncf")?;
    (flags(op, "fastmath") & flags(inner, "fastmath") & CONTRACT != 0).then(|| inner.operand(0).into())
}
