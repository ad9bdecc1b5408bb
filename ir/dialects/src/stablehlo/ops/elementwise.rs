//! Ops that work element by element, and those that make a tensor from nothing.

use mlir_core::Name;
use mlir_core::def::{AttrConstraint, Dialect, OpDef, Traits};
use mlir_syntax::{DeclareSyntax, ResultNames};

use super::{HloSyntax, op, pure};
use crate::stablehlo::attributes::{
    ACCURACY, DIRECTION, DISTRIBUTION, GENERATOR, ORDERING, constant_elements, non_negative, positive,
};
use crate::stablehlo::types::Element;
use crate::stablehlo::{syntax, verify};

/// The name and summary of each function that may say how accurate it must be.
const APPROXIMATED: &[(Name, &str)] = &[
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

const SIGNED: Element = Element::SIGNED.union(Element::INEXACT);

// Each row has an op's name, its summary, and the elements that it takes and gives.

const UNARY: &[(Name, &str, Element)] = &[
    ("stablehlo.ceil", "Rounds up to a whole number", Element::FLOAT),
    ("stablehlo.count_leading_zeros", "Counts the zeros above the highest set bit", Element::INTEGER),
    ("stablehlo.floor", "Rounds down to a whole number", Element::FLOAT),
    ("stablehlo.negate", "Changes the sign", Element::NUMBER),
    ("stablehlo.not", "Flips every bit", Element::BITS),
    ("stablehlo.popcnt", "Counts the set bits", Element::INTEGER),
    ("stablehlo.round_nearest_afz", "Rounds to the nearest whole number, and halves away from zero", Element::FLOAT),
    ("stablehlo.round_nearest_even", "Rounds to the nearest whole number, and halves to the even one", Element::FLOAT),
    ("stablehlo.sign", "A number over its magnitude, or zero", SIGNED),
];

const COMMUTATIVE: &[(Name, &str, Element)] = &[
    ("stablehlo.and", "The bits that both have", Element::BITS),
    ("stablehlo.maximum", "The greater of two values", Element::ANY),
    ("stablehlo.minimum", "The lesser of two values", Element::ANY),
    ("stablehlo.multiply", "Multiplies", Element::ANY),
    ("stablehlo.or", "The bits that either has", Element::BITS),
    ("stablehlo.xor", "The bits that only one has", Element::BITS),
];

const ORDERED: &[(Name, &str, Element)] = &[
    ("stablehlo.atan2", "The angle of the point whose y and x are given", Element::INEXACT),
    ("stablehlo.divide", "Divides", Element::NUMBER),
    ("stablehlo.power", "Raises to a power", Element::NUMBER),
    ("stablehlo.remainder", "What a division leaves, with the sign of the dividend", Element::NUMBER),
    ("stablehlo.shift_left", "Shifts bits up", Element::INTEGER),
    ("stablehlo.shift_right_arithmetic", "Shifts bits down, and keeps the sign", Element::INTEGER),
    ("stablehlo.shift_right_logical", "Shifts bits down, and fills with zeros", Element::INTEGER),
    ("stablehlo.subtract", "Subtracts", Element::NUMBER),
];

fn elementwise<'d>(
    dialect: &'d mut Dialect,
    name: Name,
    summary: &'static str,
    operands: &[Name],
    elements: Element,
) -> &'d mut OpDef {
    let def = pure(dialect, name, summary).traits(Traits::ELEMENTWISE | Traits::SAME_SHAPE);
    for name in operands {
        def.operand(name, elements.tensor());
    }
    def
}

fn unary<'d>(dialect: &'d mut Dialect, name: Name, summary: &'static str, from: Element, to: Element) -> &'d mut OpDef {
    elementwise(dialect, name, summary, &["operand"], from)
        .result("result", to.tensor())
        .hlo_format("$operand attr-dict `:` custom<SameOperandsAndResultType>(type($operand), type($result))")
}

fn binary<'d>(dialect: &'d mut Dialect, name: Name, summary: &'static str, elements: Element) -> &'d mut OpDef {
    elementwise(dialect, name, summary, &["lhs", "rhs"], elements).result("result", elements.tensor()).hlo_format(
        "$lhs `,` $rhs attr-dict `:` custom<SameOperandsAndResultType>(type($lhs), type($rhs), type($result))",
    )
}

pub(super) fn declare(dialect: &mut Dialect) {
    for &(name, summary) in APPROXIMATED {
        unary(dialect, name, summary, Element::INEXACT, Element::INEXACT)
            .optional_attr("result_accuracy", AttrConstraint::instance(&ACCURACY))
            .verifier(verify::same_types);
    }
    for &(name, summary, elements) in UNARY {
        unary(dialect, name, summary, elements, elements).verifier(verify::same_types);
    }
    for &(name, summary, elements) in COMMUTATIVE {
        binary(dialect, name, summary, elements).traits(Traits::COMMUTATIVE).verifier(verify::same_types);
    }
    binary(dialect, "stablehlo.add", "Adds", Element::ANY.or_per_axis())
        .traits(Traits::COMMUTATIVE)
        .verifier(verify::add);
    for &(name, summary, elements) in ORDERED {
        binary(dialect, name, summary, elements).verifier(verify::same_types);
    }
    elementwise(dialect, "stablehlo.fma", "a * b + c, rounded once", &["a", "b", "c"], Element::INEXACT)
        .result("result", Element::INEXACT.tensor())
        .hlo_format(
            "$a `,` $b `,` $c attr-dict `:` \
             custom<SameOperandsAndResultType>(type($a), type($b), type($c), type($result))",
        )
        .verifier(verify::same_types);

    declare_conversions(dialect);
    declare_choices(dialect);
    declare_sources(dialect);
}

fn declare_conversions(dialect: &mut Dialect) {
    unary(dialect, "stablehlo.abs", "The magnitude", SIGNED, SIGNED).verifier(verify::gives_real_part);
    unary(dialect, "stablehlo.real", "The real part", Element::INEXACT, Element::FLOAT)
        .verifier(verify::gives_real_part);

    unary(dialect, "stablehlo.imag", "The imaginary part", Element::INEXACT, Element::FLOAT)
        .verifier(verify::gives_real_part);

    unary(dialect, "stablehlo.convert", "Converts to another type of element", Element::ANY, Element::ANY);

    let quantized = Element::FLOAT.or_per_axis();
    unary(dialect, "stablehlo.uniform_quantize", "Quantizes floats, or quantizes anew", quantized, quantized)
        .verifier(verify::quantize);
    let summary = "The floats that quantized values stand for";
    unary(dialect, "stablehlo.uniform_dequantize", summary, quantized, Element::FLOAT).verifier(verify::quantize);

    elementwise(dialect, "stablehlo.complex", "Joins real and imaginary parts", &["lhs", "rhs"], Element::FLOAT)
        .result("result", Element::COMPLEX.tensor())
        .traits(Traits::SAME_OPERAND_ELEMENT_TYPE)
        .hlo_format("operands attr-dict `:` custom<ComplexOpType>(type($lhs), type($rhs), type($result))")
        .verifier(verify::complex);

    let summary = "Rounds as a narrower float would";
    elementwise(dialect, "stablehlo.reduce_precision", summary, &["operand"], Element::FLOAT)
        .attr("exponent_bits", positive(32))
        .attr("mantissa_bits", non_negative(32))
        .result("output", Element::FLOAT.tensor())
        .hlo_format(
            "$operand `,` `format` `=` custom<ExponentMantissa>($exponent_bits, $mantissa_bits) attr-dict `:` \
             custom<SameOperandsAndResultType>(type($operand), type($output))",
        )
        .verifier(verify::same_types);
    pure(dialect, "stablehlo.bitcast_convert", "Reads the same bits as another type")
        .operand("operand", Element::ANY.or_per_axis().tensor())
        .result("result", Element::ANY.or_per_axis().tensor())
        .format_with_types("operands")
        .verifier(verify::bitcast);
}

fn declare_choices(dialect: &mut Dialect) {
    elementwise(dialect, "stablehlo.is_finite", "Whether a float is neither infinite nor NaN", &["x"], Element::FLOAT)
        .result("y", Element::BOOL.tensor())
        .format_with_types("operands");

    elementwise(dialect, "stablehlo.compare", "Compares two values", &["lhs", "rhs"], Element::ANY)
        .attr("comparison_direction", AttrConstraint::instance(&DIRECTION))
        .optional_attr("compare_type", AttrConstraint::instance(&ORDERING))
        .result("result", Element::BOOL.tensor())
        .format_with_types("$comparison_direction `,` $lhs `,` $rhs (`,` $compare_type^)?")
        .verifier(verify::compare);

    pure(dialect, "stablehlo.select", "Takes each element from one of two tensors")
        .operand("pred", Element::BOOL.tensor())
        .operand("on_true", Element::ANY.tensor())
        .operand("on_false", Element::ANY.tensor())
        .result("result", Element::ANY.tensor())
        .hlo_format(
            "operands attr-dict `:` custom<SelectOpType>(type($pred), type($on_true), type($on_false), type($result))",
        )
        .verifier(verify::select);

    pure(dialect, "stablehlo.clamp", "The nearest value within two bounds")
        .operand("min", Element::ANY.tensor())
        .operand("operand", Element::ANY.tensor())
        .operand("max", Element::ANY.tensor())
        .result("result", Element::ANY.tensor())
        .hlo_format(
            "$min `,` $operand `,` $max attr-dict `:` \
             custom<SameOperandsAndResultType>(type($min), type($operand), type($max), type($result))",
        )
        .verifier(verify::same_elements)
        .verifier(verify::clamp);
}

fn declare_sources(dialect: &mut Dialect) {
    dialect
        .op("stablehlo.constant", "A tensor of given values")
        .attr("value", constant_elements())
        .result("output", Element::ANY.or_per_axis().static_tensor())
        .traits(Traits::PURE | Traits::CONSTANT_LIKE)
        .syntax(syntax::parse_constant, syntax::print_constant)
        .with(ResultNames::new(syntax::name_constant))
        .verifier(verify::constant);

    pure(dialect, "stablehlo.iota", "Counts from zero along a dimension")
        .attr("iota_dimension", non_negative(64))
        .result("output", Element::NUMBER.static_tensor())
        .hlo_format("`dim` `=` $iota_dimension attr-dict `:` type($output)")
        .verifier(verify::iota);

    pure(dialect, "stablehlo.dynamic_iota", "Counts from zero along a dimension of a computed shape")
        .operand("output_shape", Element::SIZE.list())
        .attr("iota_dimension", non_negative(64))
        .result("result", Element::ANY.tensor())
        .format_with_types("$output_shape `,` `dim` `=` $iota_dimension")
        .verifier(verify::iota)
        .verifier(verify::dynamic_iota);

    op(dialect, "stablehlo.rng", "Random numbers from a distribution")
        .operand("a", Element::ANY.scalar())
        .operand("b", Element::ANY.scalar())
        .operand("shape", Element::SIZE.list())
        .attr("rng_distribution", AttrConstraint::instance(&DISTRIBUTION))
        .result("result", Element::ANY.tensor())
        .format_with_types("$a `,` $b `,` $shape `,` `distribution` `=` $rng_distribution")
        .verifier(verify::rng);

    pure(dialect, "stablehlo.rng_bit_generator", "Random bits, and the generator's next state")
        .attr("rng_algorithm", AttrConstraint::instance(&GENERATOR))
        .operand("initial_state", Element::NUMBER.tensor())
        .result("output_state", Element::NUMBER.tensor())
        .result("output", Element::NUMBER.static_tensor())
        .format_with_types("$initial_state `,` `algorithm` `=` $rng_algorithm")
        .verifier(verify::rng_bit_generator);
}
