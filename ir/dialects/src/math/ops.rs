//! Declares the ops of `math`.

use mlir_core::Name;
use mlir_core::def::{Dialect, OpDef, Traits, TypeConstraint};
use mlir_syntax::{DeclareSyntax, Expressible};

use crate::arith::attributes::with_fast_math;
use crate::arith::has_one_type;
use crate::common::{bool_like, types};

/// An op's name and its summary.
type Row = (Name, &'static str);

const UNARY: &[Row] = &[
    ("math.absf", "The magnitude of a float"),
    ("math.acos", "The inverse cosine"),
    ("math.acosh", "The inverse hyperbolic cosine"),
    ("math.asin", "The inverse sine"),
    ("math.asinh", "The inverse hyperbolic sine"),
    ("math.atan", "The inverse tangent"),
    ("math.atanh", "The inverse hyperbolic tangent"),
    ("math.cbrt", "The cube root"),
    ("math.ceil", "Rounds up to a whole number"),
    ("math.cos", "The cosine"),
    ("math.cosh", "The hyperbolic cosine"),
    ("math.erf", "The error function"),
    ("math.erfc", "One minus the error function"),
    ("math.exp", "Raises e to a power"),
    ("math.exp2", "Raises two to a power"),
    ("math.expm1", "Raises e to a power, and subtracts one"),
    ("math.floor", "Rounds down to a whole number"),
    ("math.log", "The natural logarithm"),
    ("math.log10", "The logarithm to base ten"),
    ("math.log1p", "The natural logarithm of one more than a number"),
    ("math.log2", "The logarithm to base two"),
    ("math.round", "Rounds to the nearest whole number, and halves away from zero"),
    ("math.roundeven", "Rounds to the nearest whole number, and halves to the even one"),
    ("math.rsqrt", "One over the square root"),
    ("math.sin", "The sine"),
    ("math.sinh", "The hyperbolic sine"),
    ("math.sqrt", "The square root"),
    ("math.tan", "The tangent"),
    ("math.tanh", "The hyperbolic tangent"),
    ("math.trunc", "Rounds towards zero to a whole number"),
];

const BINARY: &[Row] = &[
    ("math.atan2", "The angle of the point whose y and x are given"),
    ("math.copysign", "The magnitude of one float with the sign of another"),
    ("math.powf", "Raises a float to a float power"),
];

const ON_INTEGERS: &[Row] = &[
    ("math.absi", "The magnitude of a signed integer"),
    ("math.ctlz", "Counts the zeros above the highest set bit"),
    ("math.ctpop", "Counts the set bits"),
    ("math.cttz", "Counts the zeros below the lowest set bit"),
];

const CLASSES: &[Row] = &[
    ("math.isfinite", "Whether a float is neither infinite nor NaN"),
    ("math.isinf", "Whether a float is infinite"),
    ("math.isnan", "Whether a float is NaN"),
    ("math.isnormal", "Whether a float is finite, and neither zero nor subnormal"),
];

/// The end of a float op's format, up to its types.
const FLAGS: &str = "(`fastmath` `` $fastmath^)? attr-dict `:`";

pub(super) fn declare(dialect: &mut Dialect) {
    declare_float_functions(dialect);
    declare_integer_functions(dialect);
    declare_mixed_functions(dialect);
}

/// An op with these operands, and no result yet.
fn elementwise<'d>(dialect: &'d mut Dialect, row: Row, operands: &[Name], ty: &TypeConstraint) -> &'d mut OpDef {
    let (name, summary) = row;
    let op = dialect.op(name, summary).traits(Traits::PURE | Traits::ELEMENTWISE);
    for operand in operands {
        op.operand(operand, ty);
    }
    op
}

/// An op whose operands and result have one type.
fn of_one_type<'d>(dialect: &'d mut Dialect, row: Row, operands: &[Name], ty: &TypeConstraint) -> &'d mut OpDef {
    elementwise(dialect, row, operands, ty)
        .result("result", ty)
        .traits(Traits::SAME_TYPE)
        .with(Expressible::new(has_one_type))
}

fn declare_float_functions(dialect: &mut Dialect) {
    let floats = types::float_like();
    for &row in UNARY {
        with_fast_math(of_one_type(dialect, row, &["operand"], &floats))
            .format(format!("$operand {FLAGS} type($result)"));
    }
    for &row in BINARY {
        with_fast_math(of_one_type(dialect, row, &["lhs", "rhs"], &floats))
            .format(format!("$lhs `,` $rhs {FLAGS} type($result)"));
    }

    let fma = ("math.fma", "Multiplies two floats and adds a third, rounding once");
    with_fast_math(of_one_type(dialect, fma, &["a", "b", "c"], &floats))
        .format(format!("$a `,` $b `,` $c {FLAGS} type($result)"));

    let clamp = ("math.clampf", "The nearest float within two bounds");
    with_fast_math(of_one_type(dialect, clamp, &["value", "min", "max"], &floats))
        .format(format!("$value `to` ` ` `[` $min `,` $max `]` {FLAGS} type($result)"));

    with_fast_math(elementwise(dialect, ("math.sincos", "The sine and the cosine"), &["operand"], &floats))
        .result("sin", &floats)
        .result("cos", &floats)
        .traits(Traits::SAME_SHAPE)
        .same_types(&["operand", "sin", "cos"])
        .format(format!("$operand {FLAGS} type($operand)"));
}

fn declare_integer_functions(dialect: &mut Dialect) {
    let integers = types::integer_like();
    for &row in ON_INTEGERS {
        of_one_type(dialect, row, &["operand"], &integers).format("$operand attr-dict `:` type($result)");
    }
    of_one_type(dialect, ("math.ipowi", "Raises a signed integer to a power"), &["lhs", "rhs"], &integers)
        .format("$lhs `,` $rhs attr-dict `:` type($result)");
}

/// Those on floats that take an integer too, or give a boolean.
fn declare_mixed_functions(dialect: &mut Dialect) {
    let floats = types::float_like();
    for &row in CLASSES {
        with_fast_math(elementwise(dialect, row, &["operand"], &floats))
            .result("result", types::bool_like())
            .derived_type(
                "result type has i1 element type and same shape as operands",
                ("operand", "result"),
                bool_like,
            )
            .format("$operand attr-dict `:` type($operand)");
    }
    with_fast_math(elementwise(dialect, ("math.fpowi", "Raises a float to an integer power"), &["lhs"], &floats))
        .operand("rhs", types::integer_like())
        .result("result", &floats)
        .traits(Traits::SAME_SHAPE)
        .same_types(&["lhs", "result"])
        .format(format!("$lhs `,` $rhs {FLAGS} type($lhs) `,` type($rhs)"));
}
