//! Declares the ops that are not casts.

use mlir_core::def::{AttrConstraint, Dialect, EnumDef, OpDef, Traits, TypeConstraint};
use mlir_core::verify::Verifier;
use mlir_core::{AttrKind, Name, Op, Type, ensure};
use mlir_syntax::{DeclareSyntax, Expressible, ResultNames, Usage};

use super::flags::{FLOAT_PREDICATES, INTEGER_PREDICATES, with_fast_math, with_overflow};
use super::syntax;
use crate::common::{self, attrs, types};

const PURE: Traits = Traits::PURE;
const COMMUTES: Traits = PURE.union(Traits::COMMUTATIVE);
/// It has no effects, but some operands make it undefined, so it cannot be run ahead of its turn.
const MAY_TRAP: Traits = Traits::NO_EFFECTS;

type Row = (Name, Traits, &'static str);

const WRAPPING: &[Row] = &[
    ("arith.addi", COMMUTES, "Adds two integers"),
    ("arith.subi", PURE, "Subtracts one integer from another"),
    ("arith.muli", COMMUTES, "Multiplies two integers"),
    ("arith.shli", PURE, "Shifts an integer left"),
];

const EXACT: &[Row] = &[
    ("arith.divsi", MAY_TRAP, "Divides signed integers, rounding towards zero"),
    ("arith.divui", MAY_TRAP, "Divides unsigned integers, rounding down"),
    ("arith.shrsi", PURE, "Shifts an integer right, copying its sign bit"),
    ("arith.shrui", PURE, "Shifts an integer right, filling with zeros"),
];

const PLAIN: &[Row] = &[
    ("arith.ceildivsi", MAY_TRAP, "Divides signed integers, rounding up"),
    ("arith.ceildivui", MAY_TRAP, "Divides unsigned integers, rounding up"),
    ("arith.floordivsi", MAY_TRAP, "Divides signed integers, rounding down"),
    ("arith.remsi", MAY_TRAP, "The remainder of a signed division, with the dividend's sign"),
    ("arith.remui", MAY_TRAP, "The remainder of an unsigned division"),
    ("arith.andi", COMMUTES.union(Traits::IDEMPOTENT), "The bitwise and of two integers"),
    ("arith.ori", COMMUTES.union(Traits::IDEMPOTENT), "The bitwise or of two integers"),
    ("arith.xori", COMMUTES, "The bitwise exclusive or of two integers"),
    ("arith.maxsi", COMMUTES, "The greater of two signed integers"),
    ("arith.maxui", COMMUTES, "The greater of two unsigned integers"),
    ("arith.minsi", COMMUTES, "The lesser of two signed integers"),
    ("arith.minui", COMMUTES, "The lesser of two unsigned integers"),
];

const FLOAT: &[Row] = &[
    ("arith.addf", COMMUTES, "Adds two floats"),
    ("arith.subf", PURE, "Subtracts one float from another"),
    ("arith.mulf", COMMUTES, "Multiplies two floats"),
    ("arith.divf", PURE, "Divides one float by another"),
    ("arith.remf", PURE, "The remainder of a float division, with the dividend's sign"),
    ("arith.maximumf", COMMUTES, "The greater of two floats, or NaN if either is"),
    ("arith.minimumf", COMMUTES, "The lesser of two floats, or NaN if either is"),
    ("arith.maxnumf", COMMUTES, "The greater of two floats, ignoring a NaN"),
    ("arith.minnumf", COMMUTES, "The lesser of two floats, ignoring a NaN"),
];

fn on_two<'d>(dialect: &'d mut Dialect, &(name, traits, summary): &Row, of: &TypeConstraint) -> &'d mut OpDef {
    dialect.op(name, summary).operand("lhs", of).operand("rhs", of).traits(traits | Traits::ELEMENTWISE)
}

fn binary<'d>(dialect: &'d mut Dialect, row: &Row, of: &TypeConstraint) -> &'d mut OpDef {
    on_two(dialect, row, of).result("result", of).traits(Traits::SAME_TYPE).with(Expressible::new(syntax::has_one_type))
}

pub(super) fn declare(dialect: &mut Dialect) {
    let (integers, floats) = (types::integer_like(), types::float_like());
    for row in WRAPPING {
        with_overflow(binary(dialect, row, &integers))
            .format("$lhs `,` $rhs (`overflow` `` $overflowFlags^)? attr-dict `:` type($result)");
    }
    for row in EXACT {
        binary(dialect, row, &integers)
            .optional_attr("isExact", attrs::unit())
            .format("$lhs `,` $rhs (`exact` $isExact^)? attr-dict `:` type($result)");
    }
    for row in PLAIN {
        binary(dialect, row, &integers).format("$lhs `,` $rhs attr-dict `:` type($result)");
    }
    for row in FLOAT {
        with_fast_math(binary(dialect, row, &floats))
            .format("$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($result)");
    }
    dialect.extend("arith.muli").with(ResultNames::new(syntax::name_product));
    with_fast_math(
        dialect.op("arith.negf", "Flips the sign of a float").operand("operand", &floats).result("result", &floats),
    )
    .traits(PURE | Traits::ELEMENTWISE | Traits::SAME_TYPE)
    .with(Expressible::new(syntax::has_one_type))
    .format("$operand (`fastmath` `` $fastmath^)? attr-dict `:` type($result)");
    declare_extended(dialect, &integers);
    comparison(dialect, &("arith.cmpi", PURE, "Compares two integers"), &integers, &INTEGER_PREDICATES)
        .format("$predicate `,` $lhs `,` $rhs attr-dict `:` type($lhs)");
    with_fast_math(comparison(dialect, &("arith.cmpf", PURE, "Compares two floats"), &floats, &FLOAT_PREDICATES))
        .format("$predicate `,` $lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($lhs)");
    dialect
        .op("arith.select", "Gives one of two values, as a condition says")
        .operand("condition", types::bool_like())
        .operand("true_value", types::any())
        .operand("false_value", types::any())
        .result("result", types::any())
        .traits(PURE)
        .same_types(&["true_value", "false_value", "result"])
        .requires("condition is signless i1 or has matching shape", |op| {
            let (condition, result) = (op.operand(0).ty(), op.result(0).ty());
            Some(condition == Type::I1 || (result.is_shaped() && condition.shape() == result.shape()))
        })
        .traits(Traits::ELEMENTWISE)
        .syntax(syntax::parse_select, syntax::print_select)
        .with(Usage(" %$condition, %$true_value, %$false_value : $type"))
        .verifier(verify_select);
    dialect
        .op("arith.constant", "An integer, a float, or a vector or tensor of them")
        .attr("value", attrs::typed())
        .result("result", types::any())
        .traits(PURE | Traits::CONSTANT_LIKE)
        .same_types(&["value", "result"])
        .with(ResultNames::new(syntax::name_constant))
        .format("attr-dict $value")
        .verifier(verify_constant);
}

fn declare_extended(dialect: &mut Dialect, integers: &TypeConstraint) {
    on_two(
        dialect,
        &("arith.addui_extended", COMMUTES, "Adds two unsigned integers, and gives the carry too"),
        integers,
    )
    .result("sum", integers)
    .result("overflow", types::bool_like())
    .same_types(&["lhs", "rhs", "sum"])
    .format("$lhs `,` $rhs attr-dict `:` type($sum) `,` type($overflow)");
    for row in &[
        ("arith.mulsi_extended", COMMUTES, "The low and high halves of a signed product"),
        ("arith.mului_extended", COMMUTES, "The low and high halves of an unsigned product"),
    ] {
        on_two(dialect, row, integers)
            .result("low", integers)
            .result("high", integers)
            .same_types(&["lhs", "rhs", "low", "high"])
            .format("$lhs `,` $rhs attr-dict `:` type($lhs)");
    }
}

fn comparison<'d>(dialect: &'d mut Dialect, row: &Row, of: &TypeConstraint, predicates: &[Name]) -> &'d mut OpDef {
    let name =
        if predicates == INTEGER_PREDICATES { "::mlir::arith::CmpIPredicate" } else { "::mlir::arith::CmpFPredicate" };
    on_two(dialect, row, of)
        .attr("predicate", AttrConstraint::enumerated(&EnumDef::new(name, Type::I64, predicates)))
        .result("result", types::bool_like())
        .traits(Traits::SAME_OPERAND_TYPE)
        .derived_type(
            "result type has i1 element type and same shape as operands",
            ("lhs", "result"),
            common::bool_like,
        )
}

fn verify_select(op: Op, v: &mut Verifier) -> Option<()> {
    let (condition, result) = (op.operand(0).ty(), op.result(0).ty());
    if condition != Type::I1 {
        let expected = result.with_element(Type::I1);
        ensure!(
            v,
            condition == expected,
            "expected condition type to have the same shape as the result type, expected '{expected}', but got '{condition}'"
        );
    }
    Some(())
}

fn verify_constant(op: Op, v: &mut Verifier) -> Option<()> {
    let (value, ty) = (op.attr("value")?, op.result(0).ty());
    ensure!(v, !ty.is_integer() || ty.is_signless_integer(), "integer return type must be signless");
    let is_number = matches!(value.kind(), AttrKind::Integer { .. } | AttrKind::Float(_) | AttrKind::Dialect(_));
    ensure!(v, is_number || value.is_elements(), "value must be an integer, float, or elements attribute");
    let is_splat = value.as_dense().is_some_and(|dense| dense.is_splat());
    ensure!(
        v,
        !ty.is_scalable() || is_splat,
        "initializing scalable vectors with elements attribute is not supported unless it's a vector splat"
    );
    Some(())
}
