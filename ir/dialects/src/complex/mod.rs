//! `complex`: arithmetic on complex numbers.

mod rules;

use std::sync::Arc;

use mlir_core::def::{AttrConstraint, Dialect, OpDef, ParamDef, Traits, TypeConstraint};
use mlir_core::verify::Verifier;
use mlir_core::{Attr, Code, Name, Op, Type, TypeKind, ensure};
use mlir_syntax::{DeclareParamSyntax, DeclareSyntax, Parsed, Parser};

use crate::arith::flags::{FAST_MATH, with_fast_math};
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

/// The type of each part.
fn part(ty: Type) -> Option<Type> {
    match ty.kind() {
        TypeKind::Complex(part) => Some(*part),
        _ => None,
    }
}

pub fn dialect() -> Dialect {
    let mut dialect = Dialect::new("complex", "Complex numbers");
    let complex =
        TypeConstraint::new("complex type with floating-point elements", |ty| part(ty).is_some_and(Type::is_float));
    let unary = |op: &mut OpDef| {
        with_fast_math(op.operand("complex", &complex).traits(ELEMENTWISE))
            .format("$complex (`fastmath` `` $fastmath^)? attr-dict `:` type($complex)");
    };
    for &(name, summary) in UNARY {
        unary(dialect.op(name, summary).result("result", &complex).traits(Traits::SAME_TYPE));
    }
    for &(name, result, summary) in TO_FLOAT {
        unary(dialect.op(name, summary).result(result, types::float()));
        dialect.extend(name).derived_type("complex element type matches result type", ("complex", result), part);
    }
    for &(name, summary) in BINARY {
        with_fast_math(dialect.op(name, summary).operand("lhs", &complex).operand("rhs", &complex))
            .result("result", &complex)
            .traits(ELEMENTWISE | Traits::SAME_TYPE)
            .format("$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($result)");
    }
    for (name, summary) in
        [("complex.eq", "Whether both parts are equal"), ("complex.neq", "Whether either part differs")]
    {
        let op = dialect.op(name, summary).operand("lhs", &complex).operand("rhs", &complex);
        op.result("result", types::int(1)).traits(ELEMENTWISE).same_types(&["lhs", "rhs"]);
        op.format("$lhs `,` $rhs attr-dict `:` type($lhs)");
    }
    dialect
        .op("complex.powi", "Raises a complex number to an integer power")
        .operand("lhs", &complex)
        .operand("rhs", types::signless_integer())
        .optional_attr("fastmath", AttrConstraint::instance(&FAST_MATH))
        .result("result", &complex)
        .traits(ELEMENTWISE | Traits::SAME_SHAPE)
        .same_types(&["lhs", "result"])
        .format("$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($result) `,` type($rhs)");
    dialect
        .op("complex.create", "Makes a complex number from its parts")
        .operand("real", types::float())
        .operand("imaginary", types::float())
        .result("complex", &complex)
        .traits(Traits::PURE)
        .same_types(&["real", "imaginary"])
        .derived_type("complex element type matches real operand type", ("complex", "real"), part)
        .derived_type("complex element type matches imaginary operand type", ("complex", "imaginary"), part)
        .format("$real `,` $imaginary attr-dict `:` type($complex)");
    dialect
        .op("complex.constant", "A complex number, as its two parts")
        .attr("value", attrs::array())
        .result("complex", TypeConstraint::new("complex-type", Type::is_complex))
        .traits(Traits::PURE | Traits::CONSTANT_LIKE)
        .with(named!("cst"))
        .format("$value attr-dict `:` type($complex)")
        .verifier(verify_constant);
    dialect
        .op("complex.bitcast", "Reads the bits of a complex number as a number of twice the width, or the reverse")
        .operand("operand", types::any())
        .result("result", types::any())
        .traits(Traits::PURE)
        .format("$operand attr-dict `:` type($operand) `to` type($result)")
        .verifier(verify_bitcast);
    dialect.add_attr(&number());
    rules::attach(&mut dialect);
    dialect
}

/// `#complex.number<:f32 1.0, 2.0> : complex<f32>`
fn number() -> Arc<ParamDef> {
    let def =
        ParamDef::new("complex.number", "A complex number").param("real", attrs::any()).param("imag", attrs::any());
    let def = ParamDef { self_type: Some(2), ..def.param("type", attrs::ty()) };
    Arc::new(def.syntax(parse_number, |writer, params| {
        let parts = params.iter().flatten().filter(|part| part.as_float().is_some());
        writer.text("<:").types(parts.clone().find_map(Attr::ty)).text(" ");
        writer.list(parts, |writer, part| writer.attr_without_type(part)).text(">");
    }))
}

fn parse_number(p: &mut Parser, params: &mut [Option<Attr>]) -> Parsed {
    p.expect("<")?;
    let (span, part) = (p.span(), p.colon_type()?);
    if !part.is_float() {
        return p.fail(Code::InvalidType, span, "element type of the complex attribute must be float like type.");
    }
    for (param, after) in params.iter_mut().zip([",", ">"]) {
        *param = Some(Attr::splat(part, p.scalar(part)?));
        p.expect(after)?;
    }
    params[2] = Some(Type::new(TypeKind::Complex(part)).into());
    Ok(())
}

fn verify_constant(op: Op, v: &mut Verifier) -> Option<()> {
    let (parts, expected) = (op.attr("value")?.as_array()?, part(op.result(0).ty())?);
    ensure!(v, parts.len() == 2, "requires 'value' to be a complex constant, represented as array of two values");
    let is_number = |part: &Attr| part.as_float().is_some() || part.as_int().is_some();
    ensure!(v, parts.iter().all(is_number), "requires attribute's elements to be float or integer attributes");
    let (real, imaginary) = (parts[0].ty()?, parts[1].ty()?);
    ensure!(
        v,
        real == expected && imaginary == expected,
        "requires attribute's element types ('{real}', '{imaginary}') to match the element type of the op's return \
         type ('{expected}')"
    );
    Some(())
}

fn verify_bitcast(op: Op, v: &mut Verifier) -> Option<()> {
    let (from, to) = (op.operand(0).ty(), op.result(0).ty());
    if from == to {
        return Some(());
    }
    let bits = |ty: Type| part(ty).map_or(ty.width(), |part| Some(2 * part.width()?));
    ensure!(v, bits(from).is_some(), "operand must be int/float/complex");
    ensure!(v, bits(to).is_some(), "result must be int/float/complex");
    ensure!(v, from.is_complex() != to.is_complex(), "requires that either input or output has a complex type");
    ensure!(v, bits(from) == bits(to), "casting bitwidths do not match");
    Some(())
}
