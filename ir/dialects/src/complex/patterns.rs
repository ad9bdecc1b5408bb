//! The canonicalization patterns of `complex`.

use mlir_core::def::Dialect;
use mlir_core::{Name, Op, Type, Value};
use mlir_passes::{DialectRules, OpRules, Rewriter, require};

use super::support::Part;
use super::views::Create;
use crate::arith::input_of;

const COMPLEX_BITCAST: Name = "complex.bitcast";
const ARITH_BITCAST: Name = "arith.bitcast";

pub(super) fn attach(dialect: &mut Dialect) {
    dialect.extend("complex.re").pattern("FoldComponentNeg", part_of_negation(Part::Real));
    dialect.extend("complex.im").pattern("FoldComponentNeg", part_of_negation(Part::Imaginary));
    dialect.extend(COMPLEX_BITCAST).pattern("MergeComplexBitcast", merge_into_complex_bitcast);
    dialect.foreign_pattern("MergeArithBitcast", Some(ARITH_BITCAST), merge_into_arith_bitcast);
}

/// `re(neg(create(a, b))) -> negf(a)`
fn part_of_negation(part: Part) -> impl Fn(Op, &mut Rewriter) -> Option<()> {
    move |op, rw| {
        let negated = input_of("complex.neg", op.only_operand())?;
        let create = Create::defining(negated)?;
        rw.op("arith.negf").operand(create.part(part)).replace(op)
    }
}

/// `complex.bitcast(bitcast(x)) -> bitcast(x)`
fn merge_into_complex_bitcast(op: Op, rw: &mut Rewriter) -> Option<()> {
    let between = op.only_operand();
    let source = input_of(COMPLEX_BITCAST, between).or_else(|| input_of(ARITH_BITCAST, between))?;
    cast_directly(source, op, rw)
}

/// `arith.bitcast(complex.bitcast(x)) -> bitcast(x)`
fn merge_into_arith_bitcast(op: Op, rw: &mut Rewriter) -> Option<()> {
    let source = input_of(COMPLEX_BITCAST, op.only_operand())?;
    cast_directly(source, op, rw)
}

/// Replaces the op by a bitcast of `source`, if either dialect has one between those types.
fn cast_directly(source: Value, op: Op, rw: &mut Rewriter) -> Option<()> {
    let from = source.ty();
    let to = op.result_type();
    let name = if from.is_complex() || to.is_complex() {
        require(from == to || from.is_complex() != to.is_complex())?;
        COMPLEX_BITCAST
    } else {
        let has_signedness = |ty: Type| ty.is_integer() && !ty.is_signless_integer();
        require(!has_signedness(from) && !has_signedness(to))?;
        ARITH_BITCAST
    };
    rw.op(name).operand(source).replace(op)
}
