//! Folds and patterns of `complex`. One that could change a rounding, a NaN or the sign of a zero needs `fast`.

use mlir_core::def::Dialect;
use mlir_core::{Attr, Name, Op, Type, Value};
use mlir_passes::{Constants, DialectRules, Folded, Inlining, OpRules, Rewriter, require};

use crate::arith::constant_op;
use crate::arith::flags::FAST;

const BITCAST: Name = "complex.bitcast";

pub(super) fn attach(dialect: &mut Dialect) {
    dialect.with(Inlining::OPS_ONLY).materializes(|value, ty| match value.as_array() {
        Some(parts) => parts.iter().all(|part| part.ty() == super::part(ty)).then_some("complex.constant"),
        None => constant_op(value, ty),
    });
    dialect.extend("complex.create").fold(recombined);
    for (index, name) in ["complex.re", "complex.im"].into_iter().enumerate() {
        dialect
            .extend(name)
            .fold(move |_, constants| Some(constants.get(0)?.as_array()?.get(index)?.into()))
            .fold(move |op, _| Some(op.operand(0).defined_by("complex.create")?.operand(index).into()))
            .pattern("FoldComponentNeg", move |op, rw| {
                let made = op.operand(0).defined_by("complex.neg")?.operand(0).defined_by("complex.create")?;
                rw.op("arith.negf").operand(made.operand(index)).replace(op)
            });
    }
    for name in ["complex.neg", "complex.conj"] {
        dialect.extend(name).fold(move |op, _| Some(op.operand(0).defined_by(name)?.operand(0).into()));
    }
    dialect.extend("complex.exp").fold(|op, _| Some(fast(op)?.operand(0).defined_by("complex.log")?.operand(0).into()));
    dialect
        .extend("complex.add")
        .fold(|op, _| undone(fast(op)?.operand(0), "complex.sub", op.operand(1)))
        .fold(|op, _| undone(fast(op)?.operand(1), "complex.sub", op.operand(0)))
        .fold(|op, constants| neutral(fast(op)?, constants, 0.0));
    dialect
        .extend("complex.sub")
        .fold(|op, _| undone(fast(op)?.operand(0), "complex.add", op.operand(1)))
        .fold(|op, constants| neutral(op, constants, 0.0));
    for name in ["complex.mul", "complex.div"] {
        dialect.extend(name).fold(|op, constants| neutral(fast(op)?, constants, 1.0));
    }
    dialect.extend(BITCAST).fold(|op, _| Some(op.operand(0).into())).pattern("MergeComplexBitcast", merge_bitcasts);
    dialect.foreign_pattern("MergeArithBitcast", Some("arith.bitcast"), |op, rw| {
        op.operand(0).defined_by(BITCAST).and_then(|_| merge_bitcasts(op, rw))
    });
}

fn fast(op: Op<'_>) -> Option<Op<'_>> {
    (op.attr("fastmath")?.enum_value()? == FAST).then_some(op)
}

/// create(re(x), im(x)) -> x
fn recombined(op: Op, _: &Constants) -> Option<Folded> {
    let whole = op.operand(0).defined_by("complex.re")?.operand(0);
    (op.operand(1).defined_by("complex.im")?.operand(0) == whole).then(|| whole.into())
}

/// The `x` of `inverse(x, y)`.
fn undone(value: Value, inverse: Name, y: Value) -> Option<Folded> {
    value.defined_by(inverse).filter(|inner| inner.operand(1) == y).map(|inner| inner.operand(0).into())
}

/// x op (real + 0i) -> x
fn neutral(op: Op, constants: &Constants, real: f64) -> Option<Folded> {
    let is = |(part, value): (&Attr, f64)| {
        part.as_float().is_some_and(|part| part == mlir_core::Float::from_f64(part.format, value))
    };
    constants.get(1)?.as_array()?.iter().zip([real, 0.0]).all(is).then(|| op.operand(0).into())
}

/// bitcast(bitcast(x)) -> bitcast(x)
fn merge_bitcasts(op: Op, rw: &mut Rewriter) -> Option<()> {
    let source = op.operand(0).defining_op().filter(|inner| inner.is(BITCAST) || inner.is("arith.bitcast"))?.operand(0);
    let (from, to) = (source.ty(), op.result(0).ty());
    require(from == to || !from.is_complex() || !to.is_complex())?;
    let is_signed = |ty: Type| ty.is_integer() && !ty.is_signless_integer();
    require(from.is_complex() || to.is_complex() || !(is_signed(from) || is_signed(to)))?;
    rw.op(if from.is_complex() || to.is_complex() { BITCAST } else { "arith.bitcast" }).operand(source).replace(op)
}
