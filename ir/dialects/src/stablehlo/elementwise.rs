//! Ops that work element by element, and those that make a tensor from nothing.

use mlir_core::def::{AttrConstraint, Dialect, OpDef, Traits};
use mlir_core::verify::Verifier;
use mlir_core::{Attr, Name, Op, Type, TypeKind, ensure};
use mlir_syntax::{DeclareSyntax, ResultNames};

use super::attributes::{DIRECTION, DISTRIBUTION, GENERATOR, ORDERING, one};
use super::inference::{check_results, check_shape, checked_dim, compatible, same_elements, same_types, shape_of};
use super::types::Of;
use super::{HloSyntax, Row, op, parse_constant, print_constant, pure};
use crate::common::attrs;
use crate::require_that;

const APPROXIMATED: &[Row] = &[
    ("stablehlo.cbrt", "The cube root"),
    ("stablehlo.cosine", "The cosine"),
    ("stablehlo.exp2", "Raises two to a power"),
    ("stablehlo.exponential", "Raises e to a power"),
    ("stablehlo.exponential_minus_one", "Raises e to a power, and subtracts one"),
    ("stablehlo.log", "The natural logarithm"),
    ("stablehlo.log2", "The logarithm to base two"),
    ("stablehlo.log_plus_one", "The natural logarithm of one more than a number"),
    ("stablehlo.logistic", "The sigmoid: 1 / (1 + exp(-x))"),
    ("stablehlo.rsqrt", "One over the square root"),
    ("stablehlo.sine", "The sine"),
    ("stablehlo.sqrt", "The square root"),
    ("stablehlo.tan", "The tangent"),
    ("stablehlo.tanh", "The hyperbolic tangent"),
];

const SIGNED: Of = Of::SIGNED.union(Of::INEXACT);

const UNARY: &[(Row, Of)] = &[
    (("stablehlo.ceil", "Rounds up to a whole number"), Of::FLOAT),
    (("stablehlo.count_leading_zeros", "Counts the zeros above the highest set bit"), Of::INTEGER),
    (("stablehlo.floor", "Rounds down to a whole number"), Of::FLOAT),
    (("stablehlo.negate", "Changes the sign"), Of::NUMBER),
    (("stablehlo.not", "Flips every bit"), Of::BITS),
    (("stablehlo.popcnt", "Counts the set bits"), Of::INTEGER),
    (("stablehlo.round_nearest_afz", "Rounds to the nearest whole number, and halves away from zero"), Of::FLOAT),
    (("stablehlo.round_nearest_even", "Rounds to the nearest whole number, and halves to the even one"), Of::FLOAT),
    (("stablehlo.sign", "A number over its magnitude, or zero"), SIGNED),
];

const COMMUTATIVE: &[(Row, Of)] = &[
    (("stablehlo.add", "Adds"), Of::ANY),
    (("stablehlo.and", "The bits that both have"), Of::BITS),
    (("stablehlo.maximum", "The greater of two values"), Of::ANY),
    (("stablehlo.minimum", "The lesser of two values"), Of::ANY),
    (("stablehlo.multiply", "Multiplies"), Of::ANY),
    (("stablehlo.or", "The bits that either has"), Of::BITS),
    (("stablehlo.xor", "The bits that only one has"), Of::BITS),
];

const ORDERED: &[(Row, Of)] = &[
    (("stablehlo.atan2", "The angle of the point whose y and x are given"), Of::INEXACT),
    (("stablehlo.divide", "Divides"), Of::NUMBER),
    (("stablehlo.power", "Raises to a power"), Of::NUMBER),
    (("stablehlo.remainder", "What a division leaves, with the sign of the dividend"), Of::NUMBER),
    (("stablehlo.shift_left", "Shifts bits up"), Of::INTEGER),
    (("stablehlo.shift_right_arithmetic", "Shifts bits down, and keeps the sign"), Of::INTEGER),
    (("stablehlo.shift_right_logical", "Shifts bits down, and fills with zeros"), Of::INTEGER),
    (("stablehlo.subtract", "Subtracts"), Of::NUMBER),
];

fn elementwise<'d>(dialect: &'d mut Dialect, (name, summary): Row, operands: &[Name], of: Of) -> &'d mut OpDef {
    let def = pure(dialect, name, summary).traits(Traits::ELEMENTWISE | Traits::SAME_SHAPE);
    operands.iter().fold(def, |def, name| def.operand(name, of.tensor()))
}

fn unary(dialect: &mut Dialect, row: Row, from: Of, to: Of) -> &mut OpDef {
    elementwise(dialect, row, &["operand"], from)
        .result("result", to.tensor())
        .written("$operand attr-dict `:` custom<SameOperandsAndResultType>(type($operand), type($result))")
}

fn binary(dialect: &mut Dialect, row: Row, of: Of) -> &mut OpDef {
    elementwise(dialect, row, &["lhs", "rhs"], of)
        .result("result", of.tensor())
        .written("$lhs `,` $rhs attr-dict `:` custom<SameOperandsAndResultType>(type($lhs), type($rhs), type($result))")
        .verifier(same_types)
}

pub(super) fn declare(dialect: &mut Dialect) {
    for &row in APPROXIMATED {
        unary(dialect, row, Of::INEXACT, Of::INEXACT)
            .optional_attr("result_accuracy", attrs::any())
            .verifier(same_types);
    }
    UNARY.iter().for_each(|&(row, of)| _ = unary(dialect, row, of, of).verifier(same_types));
    COMMUTATIVE.iter().for_each(|&(row, of)| _ = binary(dialect, row, of).traits(Traits::COMMUTATIVE));
    ORDERED.iter().for_each(|&(row, of)| _ = binary(dialect, row, of));
    elementwise(dialect, ("stablehlo.fma", "a * b + c, rounded once"), &["a", "b", "c"], Of::INEXACT)
        .result("result", Of::INEXACT.tensor())
        .written("$a `,` $b `,` $c attr-dict `:` custom<SameOperandsAndResultType>(type($a), type($b), type($c), type($result))")
        .verifier(same_types);
    declare_conversions(dialect);
    declare_choices(dialect);
    declare_sources(dialect);
}

fn declare_conversions(dialect: &mut Dialect) {
    unary(dialect, ("stablehlo.abs", "The magnitude"), SIGNED, SIGNED).verifier(gives_real_part);
    unary(dialect, ("stablehlo.real", "The real part"), Of::INEXACT, Of::FLOAT).verifier(gives_real_part);
    unary(dialect, ("stablehlo.imag", "The imaginary part"), Of::INEXACT, Of::FLOAT).verifier(gives_real_part);
    unary(dialect, ("stablehlo.convert", "Converts to another type of element"), Of::ANY, Of::ANY);
    unary(dialect, ("stablehlo.uniform_quantize", "Quantizes floats, or quantizes anew"), Of::ANY, Of::ANY);
    unary(dialect, ("stablehlo.uniform_dequantize", "The floats that quantized values stand for"), Of::ANY, Of::FLOAT);
    elementwise(dialect, ("stablehlo.complex", "Joins real and imaginary parts"), &["lhs", "rhs"], Of::FLOAT)
        .result("result", Of::COMPLEX.tensor())
        .traits(Traits::SAME_OPERAND_ELEMENT_TYPE)
        .written("operands attr-dict `:` custom<ComplexOpType>(type($lhs), type($rhs), type($result))");
    elementwise(dialect, ("stablehlo.reduce_precision", "Rounds as a narrower float would"), &["operand"], Of::FLOAT)
        .attr("exponent_bits", attrs::int(32))
        .attr("mantissa_bits", attrs::int(32))
        .result("output", Of::FLOAT.tensor())
        .written(
            "$operand `,` `format` `=` custom<ExponentMantissa>($exponent_bits, $mantissa_bits) attr-dict `:` \
             custom<SameOperandsAndResultType>(type($operand), type($output))",
        )
        .verifier(same_types);
    pure(dialect, "stablehlo.bitcast_convert", "Reads the same bits as another type")
        .operand("operand", Of::ANY.tensor())
        .result("result", Of::ANY.tensor())
        .typed("operands")
        .verifier(verify_bitcast);
}

fn declare_choices(dialect: &mut Dialect) {
    elementwise(dialect, ("stablehlo.is_finite", "Whether a float is neither infinite nor NaN"), &["x"], Of::FLOAT)
        .result("y", Of::BOOL.tensor())
        .typed("operands");
    elementwise(dialect, ("stablehlo.compare", "Compares two values"), &["lhs", "rhs"], Of::ANY)
        .attr("comparison_direction", one(&DIRECTION))
        .optional_attr("compare_type", one(&ORDERING))
        .result("result", Of::BOOL.tensor())
        .typed("$comparison_direction `,` $lhs `,` $rhs (`,` $compare_type^)?")
        .verifier(|op, v| {
            let differ = op.operand(0).ty().element().surely_differs(op.operand(1).ty().element());
            ensure!(v, !differ, "requires compatible element type for all operands");
            Some(())
        });
    pure(dialect, "stablehlo.select", "Takes each element from one of two tensors")
        .operand("pred", Of::BOOL.tensor())
        .operand("on_true", Of::ANY.tensor())
        .operand("on_false", Of::ANY.tensor())
        .result("result", Of::ANY.tensor())
        .written(
            "operands attr-dict `:` custom<SelectOpType>(type($pred), type($on_true), type($on_false), type($result))",
        )
        .verifier(verify_select);
    pure(dialect, "stablehlo.clamp", "The nearest value within two bounds")
        .operand("min", Of::ANY.tensor())
        .operand("operand", Of::ANY.tensor())
        .operand("max", Of::ANY.tensor())
        .result("result", Of::ANY.tensor())
        .written(
            "$min `,` $operand `,` $max attr-dict `:` \
             custom<SameOperandsAndResultType>(type($min), type($operand), type($max), type($result))",
        )
        .verifier(same_elements)
        .verifier(verify_clamp);
}

fn declare_sources(dialect: &mut Dialect) {
    dialect
        .op("stablehlo.constant", "A tensor of given values")
        .attr("value", elements())
        .result("output", Of::ANY.static_tensor())
        .traits(Traits::PURE | Traits::CONSTANT_LIKE)
        .syntax(parse_constant, print_constant)
        .with(ResultNames::new(|op, set| {
            set(op.result(0), if op.result(0).ty().element().is_integer() { "c" } else { "cst" })
        }))
        .verifier(|op, v| check_results(op, v, op.attr("value")?.ty().into_iter()));
    pure(dialect, "stablehlo.iota", "Counts from zero along a dimension")
        .attr("iota_dimension", attrs::int(64))
        .result("output", Of::NUMBER.static_tensor())
        .written("`dim` `=` $iota_dimension attr-dict `:` type($output)")
        .verifier(|op, v| checked_dim(op, v, "iota_dimension", op.result(0).ty().rank()?).map(drop));
    pure(dialect, "stablehlo.dynamic_iota", "Counts from zero along a dimension of a computed shape")
        .operand("output_shape", Of::SIZE.list())
        .attr("iota_dimension", attrs::int(64))
        .result("result", Of::ANY.tensor())
        .typed("$output_shape `,` `dim` `=` $iota_dimension");
    op(dialect, "stablehlo.rng", "Random numbers from a distribution")
        .operand("a", Of::ANY.scalar())
        .operand("b", Of::ANY.scalar())
        .operand("shape", Of::SIZE.list())
        .attr("rng_distribution", one(&DISTRIBUTION))
        .result("result", Of::ANY.tensor())
        .typed("$a `,` $b `,` $shape `,` `distribution` `=` $rng_distribution");
    pure(dialect, "stablehlo.rng_bit_generator", "Random bits, and the generator's next state")
        .attr("rng_algorithm", one(&GENERATOR))
        .operand("initial_state", Of::NUMBER.tensor())
        .result("output_state", Of::NUMBER.tensor())
        .result("output", Of::NUMBER.static_tensor())
        .typed("$initial_state `,` `algorithm` `=` $rng_algorithm");
}

pub(super) fn elements() -> AttrConstraint {
    AttrConstraint::new("constant vector/tensor attribute", Attr::is_elements)
}

fn gives_real_part(op: Op, v: &mut Verifier) -> Option<()> {
    let ty = op.operand(0).ty();
    let real = if let TypeKind::Complex(part) = ty.element().kind() { ty.with_element(*part) } else { ty };
    check_results(op, v, [real].into_iter())
}

/// The narrower type has one more dimension, which holds the parts of a wider element.
fn verify_bitcast(op: Op, v: &mut Verifier) -> Option<()> {
    let bits = |ty: Type| match ty.element().kind() {
        TypeKind::Complex(part) => Some(2 * part.width()?),
        _ => ty.element().width(),
    };
    let (shape, from, to) = (shape_of(op, "operand")?, bits(op.operand(0).ty())?, bits(op.result(0).ty())?);
    match from.cmp(&to) {
        std::cmp::Ordering::Equal => check_shape(op, v, shape),
        std::cmp::Ordering::Greater => check_shape(op, v, &[shape, &[i64::from(from.checked_div(to)?)]].concat()),
        std::cmp::Ordering::Less => check_shape(op, v, shape.split_last()?.1),
    }
}

fn is_scalar_or_like(ty: Type, other: Type) -> bool {
    ty.rank().is_none_or(|rank| rank == 0) || other.rank().is_none() || ty.has_compatible_shape(other)
}

fn verify_select(op: Op, v: &mut Verifier) -> Option<()> {
    let [pred, on_true, on_false] = [0, 1, 2].map(|index| op.operand(index).ty());
    require_that!(v, compatible(on_true, on_false), "requires compatible types for non-predicate operands");
    require_that!(v, is_scalar_or_like(pred, on_true), "requires the same shape for all operands");
    [on_true, on_false].into_iter().try_for_each(|ty| check_results(op, v, [ty].into_iter()))
}

fn verify_clamp(op: Op, v: &mut Verifier) -> Option<()> {
    let operand = op.operand(1).ty();
    for name in ["min", "max"] {
        let bound = op.value(name).ty();
        require_that!(
            v,
            is_scalar_or_like(bound, operand),
            "{name} '{bound}' is not scalar and is not compatible to operand '{operand}'"
        );
    }
    check_results(op, v, [operand].into_iter())
}
