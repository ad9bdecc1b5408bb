//! Declares the ops of `complex`.

use mlir_core::def::{Dialect, OpDef, Traits, TypeConstraint};
use mlir_core::{Name, Type};
use mlir_syntax::DeclareSyntax;

use super::support::part_type;
use super::verify;
use crate::arith::attributes::{with_fast_math, with_optional_fast_math};
use crate::common::{attrs, types};
use crate::named;

const ELEMENTWISE: Traits = Traits::PURE.union(Traits::ELEMENTWISE);

const UNARY: &[(Name, &str)] = &[
    ("complex.conj", "Flips the sign of the imaginary part"),
    ("complex.cos", "The cosine"),
    ("complex.exp", "Raises e to a complex power"),
    ("complex.expm1", "Raises e to a complex power, and subtracts one"),
    ("complex.log", "The natural logarithm"),
    ("complex.log1p", "The natural logarithm of one more than a number"),
    ("complex.neg", "Flips the signs of both parts"),
    ("complex.rsqrt", "One over the square root"),
    ("complex.sign", "A number divided by its magnitude, or zero"),
    ("complex.sin", "The sine"),
    ("complex.sqrt", "The square root"),
    ("complex.tan", "The tangent"),
    ("complex.tanh", "The hyperbolic tangent"),
];

const BINARY: &[(Name, &str)] = &[
    ("complex.add", "Adds two complex numbers"),
    ("complex.atan2", "The inverse tangent of a quotient"),
    ("complex.div", "Divides one complex number by another"),
    ("complex.mul", "Multiplies two complex numbers"),
    ("complex.pow", "Raises a complex number to a complex power"),
    ("complex.sub", "Subtracts one complex number from another"),
];

/// Each with the name of its result.
const TO_FLOAT: &[(Name, Name, &str)] = &[
    ("complex.abs", "result", "The distance from zero"),
    ("complex.angle", "result", "The angle from the positive real axis"),
    ("complex.im", "imaginary", "The imaginary part"),
    ("complex.re", "real", "The real part"),
];

pub(super) fn declare(dialect: &mut Dialect) {
    let complex = TypeConstraint::new("complex type with floating-point elements", |ty| {
        part_type(ty).is_some_and(Type::is_float)
    });
    declare_unary(dialect, &complex);
    declare_binary(dialect, &complex);
    declare_constructors(dialect, &complex);
}

/// Declares the one operand, the flags and the format.
fn unary<'d>(op: &'d mut OpDef, complex: &TypeConstraint) -> &'d mut OpDef {
    with_fast_math(op)
        .operand("complex", complex)
        .traits(ELEMENTWISE)
        .format("$complex (`fastmath` `` $fastmath^)? attr-dict `:` type($complex)")
}

fn declare_unary(dialect: &mut Dialect, complex: &TypeConstraint) {
    for &(name, summary) in UNARY {
        unary(dialect.op(name, summary), complex).result("result", complex).traits(Traits::SAME_TYPE);
    }
    for &(name, result, summary) in TO_FLOAT {
        let op = unary(dialect.op(name, summary), complex).result(result, types::float());
        op.derived_type("complex element type matches result type", ("complex", result), part_type);
    }
}

fn declare_binary(dialect: &mut Dialect, complex: &TypeConstraint) {
    for &(name, summary) in BINARY {
        with_fast_math(dialect.op(name, summary))
            .operand("lhs", complex)
            .operand("rhs", complex)
            .result("result", complex)
            .traits(ELEMENTWISE | Traits::SAME_TYPE)
            .format("$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($result)");
    }
    for (name, summary) in
        [("complex.eq", "Whether both parts are equal"), ("complex.neq", "Whether either part differs")]
    {
        dialect
            .op(name, summary)
            .operand("lhs", complex)
            .operand("rhs", complex)
            .result("result", types::int(1))
            .traits(ELEMENTWISE)
            .same_types(&["lhs", "rhs"])
            .format("$lhs `,` $rhs attr-dict `:` type($lhs)");
    }
    with_optional_fast_math(dialect.op("complex.powi", "Raises a complex number to an integer power"))
        .operand("lhs", complex)
        .operand("rhs", types::signless_integer())
        .result("result", complex)
        .traits(ELEMENTWISE | Traits::SAME_SHAPE)
        .same_types(&["lhs", "result"])
        .format("$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($result) `,` type($rhs)");
}

fn declare_constructors(dialect: &mut Dialect, complex: &TypeConstraint) {
    dialect
        .op("complex.create", "Makes a complex number from its parts")
        .operand("real", types::float())
        .operand("imaginary", types::float())
        .result("complex", complex)
        .traits(Traits::PURE)
        .same_types(&["real", "imaginary"])
        .derived_type("complex element type matches real operand type", ("complex", "real"), part_type)
        .derived_type("complex element type matches imaginary operand type", ("complex", "imaginary"), part_type)
        .format("$real `,` $imaginary attr-dict `:` type($complex)");
    dialect
        .op("complex.constant", "A complex number, as its two parts")
        .attr("value", attrs::array())
        .result("complex", TypeConstraint::new("complex-type", Type::is_complex))
        .traits(Traits::PURE | Traits::CONSTANT_LIKE)
        .with(named!("cst"))
        .format("$value attr-dict `:` type($complex)")
        .verifier(verify::constant);
    dialect
        .op("complex.bitcast", "Reads the bits of a complex number as a number of twice the width, or the reverse")
        .operand("operand", types::any())
        .result("result", types::any())
        .traits(Traits::PURE)
        .format("$operand attr-dict `:` type($operand) `to` type($result)")
        .verifier(verify::bitcast);
}
