//! Arithmetic and comparisons, with the intrinsics that `arith` lowers to.

use mlir_core::def::{Dialect, EnumDef, Form, OpDef, Traits, TypeConstraint};
use mlir_core::{Attr, Name, NewOp, Op, Type};
use mlir_syntax::{DeclareSyntax, Parsed, Parser, Printer};

use super::attributes::{one_of, with_fast_math, with_flags, with_overflow};
use super::constraints::{any, bools, floats, integers, pointers};
use super::directives::DIRECTIVES;
use crate::arith::flags::{FLOAT_PREDICATES, INTEGER_PREDICATES};
use crate::common::bool_like;

const PURE: Traits = Traits::PURE;

fn binary<'d>(dialect: &'d mut Dialect, name: Name, summary: &'static str, of: &TypeConstraint) -> &'d mut OpDef {
    let op = dialect.op(name, summary).operand("lhs", of).operand("rhs", of).result("res", of);
    op.traits(Traits::SAME_TYPE | Traits::NO_EFFECTS).format("$lhs `,` $rhs attr-dict `:` type($res)")
}

pub(super) fn declare(dialect: &mut Dialect) {
    declare_integers(dialect, &integers());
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
    let predicates = EnumDef::new("llvm.icmp comparison predicate", Type::I64, &INTEGER_PREDICATES);
    comparison(dialect.op("llvm.icmp", "Compares two integers or pointers"), &integers().or(pointers()), &predicates);
    let mut keywords = FLOAT_PREDICATES;
    (keywords[0], keywords[15]) = ("_false", "_true");
    let predicates = EnumDef::new("llvm.fcmp comparison predicate", Type::I64, &keywords);
    with_fast_math(comparison(dialect.op("llvm.fcmp", "Compares two floats"), &floats, &predicates));
    let select = dialect
        .op("llvm.select", "Gives one of two values, as a condition says")
        .operand("condition", bools())
        .operand("trueValue", any())
        .operand("falseValue", any())
        .result("res", any())
        .traits(PURE)
        .same_types(&["trueValue", "falseValue", "res"])
        .format("$condition `,` $trueValue `,` $falseValue attr-dict `:` type($condition) `,` type($res)");
    with_fast_math(select);
    dialect
        .op("llvm.freeze", "The value itself, or some fixed value in place of poison or undef")
        .operand("val", any())
        .result("res", any())
        .traits(PURE | Traits::SAME_TYPE)
        .format("$val attr-dict `:` type($val)");
    declare_intrinsics(dialect);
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

fn declare_intrinsics(dialect: &mut Dialect) {
    let (integers, floats) = (integers(), floats());
    for (name, is_float, summary) in [
        ("llvm.intr.smax", false, "The greater of two signed integers"),
        ("llvm.intr.smin", false, "The lesser of two signed integers"),
        ("llvm.intr.umax", false, "The greater of two unsigned integers"),
        ("llvm.intr.umin", false, "The lesser of two unsigned integers"),
        ("llvm.intr.maximum", true, "The greater of two floats, or NaN if either is"),
        ("llvm.intr.minimum", true, "The lesser of two floats, or NaN if either is"),
        ("llvm.intr.maxnum", true, "The greater of two floats, ignoring a NaN"),
        ("llvm.intr.minnum", true, "The lesser of two floats, ignoring a NaN"),
    ] {
        let of = if is_float { &floats } else { &integers };
        let op = dialect.op(name, summary).operand("a", of).operand("b", of).result("res", any());
        op.traits(PURE | Traits::SAME_TYPE).format("`(` operands `)` attr-dict `:` functional-type(operands, results)");
        if is_float {
            with_fast_math(op);
        }
    }
    for (name, summary) in [
        ("llvm.intr.sadd.with.overflow", "A signed sum, and whether it overflowed"),
        ("llvm.intr.uadd.with.overflow", "An unsigned sum, and whether it overflowed"),
        ("llvm.intr.ssub.with.overflow", "A signed difference, and whether it overflowed"),
        ("llvm.intr.usub.with.overflow", "An unsigned difference, and whether it overflowed"),
        ("llvm.intr.smul.with.overflow", "A signed product, and whether it overflowed"),
        ("llvm.intr.umul.with.overflow", "An unsigned product, and whether it overflowed"),
    ] {
        let op = dialect.op(name, summary).operand("", &integers).operand("", &integers).result("res", any());
        op.traits(PURE | Traits::SAME_OPERAND_ELEMENT_TYPE).generic_only();
    }
}

fn comparison<'d>(op: &'d mut OpDef, of: &TypeConstraint, predicates: &std::sync::Arc<EnumDef>) -> &'d mut OpDef {
    op.attr("predicate", one_of(predicates))
        .operand("lhs", of)
        .operand("rhs", of)
        .result("res", bools())
        .traits(PURE | Traits::SAME_OPERAND_TYPE)
        .derived_type("result type has i1 element type and same shape as operands", ("lhs", "res"), bool_like)
        .syntax(parse_comparison, print_comparison)
}

/// `"slt" %a, %b {…} : type`
fn parse_comparison(p: &mut Parser, op: &mut NewOp) -> Parsed {
    let (span, keyword) = (p.span(), p.string()?);
    let (keyword, Form::Enum(cases)) = (String::from_utf8_lossy(&keyword), &p.def().attrs[0].constraint.form) else {
        return p.give_up();
    };
    let Some(predicate) = cases.value(&keyword) else {
        return p.error(span, format_args!("'{keyword}' is an incorrect value of the 'predicate' attribute"));
    };
    let operands = [p.operand()?, p.expect(",").and_then(|()| p.operand())?];
    p.attr_dict(op)?;
    let ty = p.colon_type()?;
    op.set("predicate", cases.attr(predicate)).results.extend(bool_like(ty));
    p.resolve(op, &operands, &[ty, ty])
}

fn print_comparison(p: &mut Printer, op: Op) {
    if let Form::Enum(cases) = &op.def().attrs[0].constraint.form {
        p.text(" \"").text(&cases.spell(op.attr("predicate").and_then(Attr::enum_value).unwrap_or(0))).text("\" ");
    }
    p.values(op.operands()).attr_dict(op, &["predicate"]).text(" : ").ty(op.operand(0).ty());
}
