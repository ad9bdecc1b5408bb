//! Declares the ops of `arith`.

use mlir_core::def::{AttrConstraint, Dialect, OpDef, Traits, TypeConstraint};
use mlir_core::{Name, Type};
use mlir_syntax::{DeclareSyntax, Expressible, ResultNames, Usage};

use super::attributes::{
    float_predicate, integer_predicate, rounding_mode, with_fast_math, with_optional_fast_math, with_overflow,
};
use super::syntax;
use super::verify::{self, CastRule};
use crate::common::{self, attrs, types};

const PURE: Traits = Traits::PURE;
const COMMUTES: Traits = PURE.union(Traits::COMMUTATIVE);
/// It has no effects, but some operands make it undefined, so it cannot be run ahead of its turn.
const MAY_TRAP: Traits = Traits::NO_EFFECTS;

/// An op's name, its traits and its summary.
type Row = (Name, Traits, &'static str);

/// The integer ops that can promise not to overflow.
const WRAPPING: &[Row] = &[
    ("arith.addi", COMMUTES, "Adds two integers"),
    ("arith.subi", PURE, "Subtracts one integer from another"),
    ("arith.muli", COMMUTES, "Multiplies two integers"),
    ("arith.shli", PURE, "Shifts an integer left"),
];

/// Those that can promise to lose no bits.
const EXACT: &[Row] = &[
    ("arith.divsi", MAY_TRAP, "Divides signed integers, rounding towards zero"),
    ("arith.divui", MAY_TRAP, "Divides unsigned integers, rounding down"),
    ("arith.shrsi", PURE, "Shifts an integer right, copying its sign bit"),
    ("arith.shrui", PURE, "Shifts an integer right, filling with zeros"),
];

/// Those that take no flags.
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
    ("arith.maximumnumf", COMMUTES, "The greater of two floats, ignoring a NaN, with -0.0 below +0.0"),
    ("arith.minimumnumf", COMMUTES, "The lesser of two floats, ignoring a NaN, with -0.0 below +0.0"),
];

const EXTENDED_PRODUCTS: &[Row] = &[
    ("arith.mulsi_extended", COMMUTES, "The low and high halves of a signed product"),
    ("arith.mului_extended", COMMUTES, "The low and high halves of an unsigned product"),
];

pub(super) fn declare(dialect: &mut Dialect) {
    declare_integer_arithmetic(dialect);
    declare_extended_arithmetic(dialect);
    declare_float_arithmetic(dialect);
    declare_comparisons(dialect);
    declare_select(dialect);
    declare_constant(dialect);
    declare_integer_casts(dialect);
    declare_casts_between_kinds(dialect);
    declare_float_casts(dialect);
}

/// An op with the operands `lhs` and `rhs`, and no result yet.
fn on_two_operands<'d>(dialect: &'d mut Dialect, row: &Row, ty: &TypeConstraint) -> &'d mut OpDef {
    let &(name, traits, summary) = row;
    dialect.op(name, summary).operand("lhs", ty).operand("rhs", ty).traits(traits | Traits::ELEMENTWISE)
}

/// An op whose two operands and result have one type.
fn binary<'d>(dialect: &'d mut Dialect, row: &Row, ty: &TypeConstraint) -> &'d mut OpDef {
    on_two_operands(dialect, row, ty)
        .result("result", ty)
        .traits(Traits::SAME_TYPE)
        .with(Expressible::new(syntax::has_one_type))
}

fn declare_integer_arithmetic(dialect: &mut Dialect) {
    let integers = types::integer_like();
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
    dialect.extend("arith.muli").with(ResultNames::new(syntax::name_product));
}

fn declare_extended_arithmetic(dialect: &mut Dialect) {
    let integers = types::integer_like();
    let addition = ("arith.addui_extended", COMMUTES, "Adds two unsigned integers, and gives the carry too");
    let subtraction = ("arith.subui_extended", PURE, "Subtracts unsigned integers, and gives the borrow too");
    for (row, value, flag) in [(addition, "sum", "overflow"), (subtraction, "diff", "borrow")] {
        on_two_operands(dialect, &row, &integers)
            .result(value, &integers)
            .result(flag, types::bool_like())
            .same_types(&["lhs", "rhs", value])
            .format(format!("$lhs `,` $rhs attr-dict `:` type(${value}) `,` type(${flag})"));
    }
    for row in EXTENDED_PRODUCTS {
        on_two_operands(dialect, row, &integers)
            .result("low", &integers)
            .result("high", &integers)
            .same_types(&["lhs", "rhs", "low", "high"])
            .format("$lhs `,` $rhs attr-dict `:` type($lhs)");
    }
}

fn declare_float_arithmetic(dialect: &mut Dialect) {
    let floats = types::float_like();
    for row in FLOAT {
        with_fast_math(binary(dialect, row, &floats))
            .format("$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($result)");
    }
    for (name, summary) in [
        ("arith.negf", "Flips the sign of a float"),
        ("arith.flush_denormals", "A float itself, or a zero of its sign if it is denormal"),
    ] {
        with_fast_math(dialect.op(name, summary))
            .operand("operand", &floats)
            .result("result", &floats)
            .traits(PURE | Traits::ELEMENTWISE | Traits::SAME_TYPE)
            .with(Expressible::new(syntax::has_one_type))
            .format("$operand (`fastmath` `` $fastmath^)? attr-dict `:` type($result)");
    }
}

fn declare_comparisons(dialect: &mut Dialect) {
    let cmpi = on_two_operands(dialect, &("arith.cmpi", PURE, "Compares two integers"), &types::integer_like());
    comparing_by(cmpi, integer_predicate()).format("$predicate `,` $lhs `,` $rhs attr-dict `:` type($lhs)");

    let cmpf = on_two_operands(dialect, &("arith.cmpf", PURE, "Compares two floats"), &types::float_like());
    with_fast_math(comparing_by(cmpf, float_predicate()))
        .format("$predicate `,` $lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($lhs)");
}

fn comparing_by(op: &mut OpDef, predicate: AttrConstraint) -> &mut OpDef {
    op.attr("predicate", predicate).result("result", types::bool_like()).traits(Traits::SAME_OPERAND_TYPE).derived_type(
        "result type has i1 element type and same shape as operands",
        ("lhs", "result"),
        common::bool_like,
    )
}

fn declare_select(dialect: &mut Dialect) {
    dialect
        .op("arith.select", "Gives one of two values, as a condition says")
        .operand("condition", types::bool_like())
        .operand("true_value", types::any())
        .operand("false_value", types::any())
        .result("result", types::any())
        .traits(PURE | Traits::ELEMENTWISE)
        .same_types(&["true_value", "false_value", "result"])
        .requires("condition is signless i1 or has matching shape", verify::condition_fits_result)
        .syntax(syntax::parse_select, syntax::print_select)
        .with(Usage(" %$condition, %$true_value, %$false_value : $type"))
        .verifier(verify::select);
}

fn declare_constant(dialect: &mut Dialect) {
    dialect
        .op("arith.constant", "An integer, a float, or a vector or tensor of them")
        .attr("value", attrs::typed())
        .result("result", types::any())
        .traits(PURE | Traits::CONSTANT_LIKE)
        .same_types(&["value", "result"])
        .with(ResultNames::new(syntax::name_constant))
        .format("attr-dict $value")
        .verifier(verify::constant);
}

/// Declares a cast's operand, result and plain format.
fn cast<'d>(op: &'d mut OpDef, from: &TypeConstraint, to: &TypeConstraint, rule: CastRule) -> &'d mut OpDef {
    op.operand("in", from)
        .result("out", to)
        .traits(Traits::PURE | Traits::ELEMENTWISE | Traits::SAME_SHAPE)
        .format("$in attr-dict `:` type($in) `to` type($out)")
        .verifier(move |op, verifier| verify::cast(op, verifier, rule))
}

fn declare_integer_casts(dialect: &mut Dialect) {
    let integers = fixed_width_integers();
    for (name, summary) in
        [("arith.extsi", "Widens an integer, copying its sign bit"), ("arith.extui", "Widens an integer with zeros")]
    {
        cast(dialect.op(name, summary), &integers, &integers, CastRule::Widens);
    }

    let trunci = dialect.op("arith.trunci", "Keeps the low bits of an integer");
    cast(with_overflow(trunci), &integers, &integers, CastRule::Narrows)
        .format("$in (`overflow` `` $overflowFlags^)? attr-dict `:` type($in) `to` type($out)");

    let indices = TypeConstraint::new("signless-integer-like or memref of signless-integer", |ty| {
        (ty.element().is_signless_integer() || ty.element().is_index()) && is_ranked_if_memref(ty)
    });
    for (name, summary) in [
        ("arith.index_cast", "Converts between `index` and a signed integer"),
        ("arith.index_castui", "Converts between `index` and an unsigned integer"),
    ] {
        cast(dialect.op(name, summary), &indices, &indices, CastRule::ToOrFromIndex);
    }
}

fn declare_casts_between_kinds(dialect: &mut Dialect) {
    let integers = fixed_width_integers();
    let floats = types::float_like();
    for (name, summary, from, to) in [
        ("arith.sitofp", "The float nearest to a signed integer", &integers, &floats),
        ("arith.uitofp", "The float nearest to an unsigned integer", &integers, &floats),
        ("arith.fptosi", "A float as a signed integer, rounded towards zero", &floats, &integers),
        ("arith.fptoui", "A float as an unsigned integer, rounded towards zero", &floats, &integers),
    ] {
        cast(dialect.op(name, summary), from, to, CastRule::Any);
    }

    let bits = TypeConstraint::new("signless-integer-or-float-like or memref of signless-integer or float", |ty| {
        (ty.element().is_signless_integer() || ty.element().is_float()) && is_ranked_if_memref(ty)
    });
    cast(dialect.op("arith.bitcast", "Reads the same bits as another type"), &bits, &bits, CastRule::KeepsWidth);
}

fn declare_float_casts(dialect: &mut Dialect) {
    let floats = types::float_like();
    let extf = dialect.op("arith.extf", "Widens a float");
    cast(with_optional_fast_math(extf), &floats, &floats, CastRule::Widens)
        .format("$in (`fastmath` `` $fastmath^)? attr-dict `:` type($in) `to` type($out)");

    for (name, summary, rule) in [
        ("arith.truncf", "Rounds a float to a narrower format", CastRule::Narrows),
        ("arith.convertf", "Rounds a float to another format of the same width", CastRule::ChangesFormat),
    ] {
        let rounding = dialect.op(name, summary).optional_attr("roundingmode", rounding_mode());
        cast(with_optional_fast_math(rounding), &floats, &floats, rule)
            .format("$in ($roundingmode^)? (`fastmath` `` $fastmath^)? attr-dict `:` type($in) `to` type($out)");
    }

    let scaling_extf = dialect.op("arith.scaling_extf", "Widens floats and multiplies them by their scales");
    scaling_cast(scaling_extf, CastRule::Widens)
        .format("$in `,` $scale (`fastmath` `` $fastmath^)? attr-dict `:` type($in) `,` type($scale) `to` type($out)");

    let scaling_truncf = dialect
        .op("arith.scaling_truncf", "Divides floats by their scales and narrows them")
        .optional_attr("roundingmode", rounding_mode());
    scaling_cast(scaling_truncf, CastRule::Narrows).format(
        "$in `,` $scale ($roundingmode^)? (`fastmath` `` $fastmath^)? attr-dict `:` \
         type($in) `,` type($scale) `to` type($out)",
    );
}

fn scaling_cast(op: &mut OpDef, rule: CastRule) -> &mut OpDef {
    let floats = types::float_like();
    with_optional_fast_math(op)
        .operand("in", &floats)
        .operand("scale", &floats)
        .result("out", &floats)
        .traits(PURE | Traits::ELEMENTWISE)
        .verifier(move |op, verifier| verify::cast(op, verifier, rule))
}

fn fixed_width_integers() -> TypeConstraint {
    types::like("signless-fixed-width-integer-like", Type::is_signless_integer)
}

fn is_ranked_if_memref(ty: Type) -> bool {
    !ty.is_memref() || ty.rank().is_some()
}
