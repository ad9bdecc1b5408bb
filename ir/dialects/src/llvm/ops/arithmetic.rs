//! Arithmetic and comparisons, with the intrinsics that `arith` lowers to.

use std::sync::Arc;

use mlir_core::Name;
use mlir_core::def::{Dialect, EnumDef, OpDef, Traits, TypeConstraint};
use mlir_syntax::DeclareSyntax;

use crate::common::bool_like;
use crate::llvm::attributes::{
    FLOAT_PREDICATES, INTEGER_PREDICATES, one_of, with_fast_math, with_flags, with_overflow,
};
use crate::llvm::support::{any, bools, floats, integers, pointers};
use crate::llvm::syntax::comparisons;
use crate::llvm::syntax::directives::DIRECTIVES;

const PURE: Traits = Traits::PURE;

pub(super) fn declare(dialect: &mut Dialect) {
    declare_integers(dialect, &integers());
    declare_floats(dialect);
    declare_comparisons(dialect);
    declare_choices(dialect);
    declare_extremes(dialect);
    declare_checked_arithmetic(dialect);
}

fn binary<'d>(dialect: &'d mut Dialect, name: Name, summary: &'static str, ty: &TypeConstraint) -> &'d mut OpDef {
    dialect
        .op(name, summary)
        .operand("lhs", ty)
        .operand("rhs", ty)
        .result("res", ty)
        .traits(Traits::SAME_TYPE | Traits::NO_EFFECTS)
        .format("$lhs `,` $rhs attr-dict `:` type($res)")
}

fn declare_integers(dialect: &mut Dialect, integers: &TypeConstraint) {
    for (name, traits, summary) in [
        ("llvm.add", PURE | Traits::COMMUTATIVE, "Adds two integers"),
        ("llvm.sub", PURE, "Subtracts one integer from another"),
        ("llvm.mul", PURE | Traits::COMMUTATIVE, "Multiplies two integers"),
        ("llvm.shl", PURE, "Shifts an integer left"),
    ] {
        with_overflow(binary(dialect, name, summary, integers))
            .traits(traits)
            .format_with("$lhs `,` $rhs `` custom<OverflowFlags>($overflowFlags) attr-dict `:` type($res)", DIRECTIVES);
    }
    for (name, traits, summary) in [
        ("llvm.sdiv", Traits::NO_EFFECTS, "Divides signed integers, rounding towards zero"),
        ("llvm.udiv", Traits::NO_EFFECTS, "Divides unsigned integers, rounding down"),
        ("llvm.ashr", PURE, "Shifts an integer right, copying its sign bit"),
        ("llvm.lshr", PURE, "Shifts an integer right, filling with zeros"),
    ] {
        with_flags(binary(dialect, name, summary, integers), &["isExact"])
            .traits(traits)
            .format("(`exact` $isExact^)? $lhs `,` $rhs attr-dict `:` type($res)");
    }
    for (name, summary) in [
        ("llvm.srem", "The remainder of a signed division, with the dividend's sign"),
        ("llvm.urem", "The remainder of an unsigned division"),
        ("llvm.and", "The bitwise and of two integers"),
        ("llvm.xor", "The bitwise exclusive or of two integers"),
    ] {
        binary(dialect, name, summary, integers).traits(PURE);
    }
    with_flags(binary(dialect, "llvm.or", "The bitwise or of two integers", integers), &["isDisjoint"])
        .traits(PURE)
        .format("(`disjoint` $isDisjoint^)? $lhs `,` $rhs attr-dict `:` type($res)");
}

fn declare_floats(dialect: &mut Dialect) {
    let floats = floats();
    for (name, summary) in [
        ("llvm.fadd", "Adds two floats"),
        ("llvm.fsub", "Subtracts one float from another"),
        ("llvm.fmul", "Multiplies two floats"),
        ("llvm.fdiv", "Divides one float by another"),
        ("llvm.frem", "The remainder of a float division, with the dividend's sign"),
    ] {
        with_fast_math(binary(dialect, name, summary, &floats)).traits(PURE);
    }
    with_fast_math(dialect.op("llvm.fneg", "Flips the sign of a float").operand("operand", &floats))
        .result("res", &floats)
        .traits(PURE | Traits::SAME_TYPE)
        .format("$operand attr-dict `:` type($res)");
}

fn declare_comparisons(dialect: &mut Dialect) {
    let icmp = dialect.op("llvm.icmp", "Compares two integers or pointers");
    comparison(icmp, &integers().or(pointers()), &INTEGER_PREDICATES);
    let fcmp = dialect.op("llvm.fcmp", "Compares two floats");
    with_fast_math(comparison(fcmp, &floats(), &FLOAT_PREDICATES));
}

fn comparison<'d>(op: &'d mut OpDef, ty: &TypeConstraint, predicates: &Arc<EnumDef>) -> &'d mut OpDef {
    op.attr("predicate", one_of(predicates))
        .operand("lhs", ty)
        .operand("rhs", ty)
        .result("res", bools())
        .traits(PURE | Traits::SAME_OPERAND_TYPE)
        .derived_type("result type has i1 element type and same shape as operands", ("lhs", "res"), bool_like)
        .syntax(comparisons::parse, comparisons::print)
}

fn declare_choices(dialect: &mut Dialect) {
    with_fast_math(dialect.op("llvm.select", "Gives one of two values, as a condition says"))
        .operand("condition", bools())
        .operand("trueValue", any())
        .operand("falseValue", any())
        .result("res", any())
        .traits(PURE)
        .same_types(&["trueValue", "falseValue", "res"])
        .format("$condition `,` $trueValue `,` $falseValue attr-dict `:` type($condition) `,` type($res)");
    dialect
        .op("llvm.freeze", "The value itself, or some fixed value in place of poison or undef")
        .operand("val", any())
        .result("res", any())
        .traits(PURE | Traits::SAME_TYPE)
        .format("$val attr-dict `:` type($val)");
}

fn declare_extremes(dialect: &mut Dialect) {
    let integers = integers();
    for (name, summary) in [
        ("llvm.intr.smax", "The greater of two signed integers"),
        ("llvm.intr.smin", "The lesser of two signed integers"),
        ("llvm.intr.umax", "The greater of two unsigned integers"),
        ("llvm.intr.umin", "The lesser of two unsigned integers"),
    ] {
        binary_intrinsic(dialect.op(name, summary), &integers);
    }
    let floats = floats();
    for (name, summary) in [
        ("llvm.intr.maximum", "The greater of two floats, or NaN if either is"),
        ("llvm.intr.minimum", "The lesser of two floats, or NaN if either is"),
        ("llvm.intr.maxnum", "The greater of two floats, ignoring a NaN"),
        ("llvm.intr.minnum", "The lesser of two floats, ignoring a NaN"),
    ] {
        with_fast_math(binary_intrinsic(dialect.op(name, summary), &floats));
    }
}

fn binary_intrinsic<'d>(op: &'d mut OpDef, ty: &TypeConstraint) -> &'d mut OpDef {
    op.operand("a", ty)
        .operand("b", ty)
        .result("res", any())
        .traits(PURE | Traits::SAME_TYPE)
        .format("`(` operands `)` attr-dict `:` functional-type(operands, results)")
}

fn declare_checked_arithmetic(dialect: &mut Dialect) {
    let integers = integers();
    for (name, summary) in [
        ("llvm.intr.sadd.with.overflow", "A signed sum, and whether it overflowed"),
        ("llvm.intr.uadd.with.overflow", "An unsigned sum, and whether it overflowed"),
        ("llvm.intr.ssub.with.overflow", "A signed difference, and whether it overflowed"),
        ("llvm.intr.usub.with.overflow", "An unsigned difference, and whether it overflowed"),
        ("llvm.intr.smul.with.overflow", "A signed product, and whether it overflowed"),
        ("llvm.intr.umul.with.overflow", "An unsigned product, and whether it overflowed"),
    ] {
        dialect
            .op(name, summary)
            .operand("", &integers)
            .operand("", &integers)
            .result("res", any())
            .traits(PURE | Traits::SAME_OPERAND_ELEMENT_TYPE)
            .generic_only();
    }
}
