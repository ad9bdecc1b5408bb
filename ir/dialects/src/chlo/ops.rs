//! The declarations of the ops.

use mlir_core::def::{AttrConstraint, Dialect, OpDef, Traits};
use mlir_core::{Attr, Name};
use mlir_syntax::DeclareSyntax;

use super::attributes::{DIRECTION, ORDERING, RAGGED_DOT};
use super::verify;
use crate::common::attrs;
use crate::stablehlo::{
    Element, constant_elements, integers, parse_constant, print_constant, same_elements, same_types, verify_constant,
};

const ON_INEXACT: &[(Name, &str)] = &[
    ("chlo._asin_acos_kernel", "What the inverse sine and cosine of a complex number share"),
    ("chlo.acos", "The inverse cosine"),
    ("chlo.acosh", "The inverse hyperbolic cosine"),
    ("chlo.asin", "The inverse sine"),
    ("chlo.asinh", "The inverse hyperbolic sine"),
    ("chlo.atan", "The inverse tangent"),
    ("chlo.atanh", "The inverse hyperbolic tangent"),
    ("chlo.bessel_i1e", "The modified Bessel function of order one, scaled by exp(-|x|)"),
    ("chlo.conj", "The complex conjugate"),
    ("chlo.cosh", "The hyperbolic cosine"),
    ("chlo.digamma", "The derivative of the logarithm of the gamma function"),
    ("chlo.erf", "The error function"),
    ("chlo.erf_inv", "The inverse of the error function"),
    ("chlo.erfc", "One minus the error function"),
    ("chlo.lgamma", "The logarithm of the magnitude of the gamma function"),
    ("chlo.sinh", "The hyperbolic sine"),
    ("chlo.square", "Multiplies a number by itself"),
    ("chlo.tan", "The tangent"),
];

const CLASSES: &[(Name, &str)] = &[
    ("chlo.is_inf", "Whether a float is infinite"),
    ("chlo.is_neg_inf", "Whether a float is minus infinity"),
    ("chlo.is_pos_inf", "Whether a float is plus infinity"),
];

/// Each row has an op's name, its summary, the names of its operands, and their elements.
const BINARY: &[(Name, &str, [Name; 2], Element)] = &[
    ("chlo.mulhi", "The upper half of a product", ["lhs", "rhs"], Element::INTEGER),
    ("chlo.next_after", "The next float in the direction of another", ["x", "y"], Element::FLOAT),
    ("chlo.polygamma", "A derivative of the digamma function", ["n", "x"], Element::FLOAT),
    ("chlo.zeta", "The Hurwitz zeta function", ["x", "q"], Element::FLOAT),
];

/// What follows `chlo.broadcast_` in the name of each op that broadcasts two operands.
const BROADCASTING: &[&str] = &[
    "add",
    "and",
    "atan2",
    "compare",
    "complex",
    "divide",
    "maximum",
    "minimum",
    "multiply",
    "next_after",
    "or",
    "polygamma",
    "power",
    "remainder",
    "shift_left",
    "shift_right_arithmetic",
    "shift_right_logical",
    "subtract",
    "xor",
    "zeta",
];

pub(super) fn declare(dialect: &mut Dialect) {
    declare_elementwise(dialect);
    declare_broadcasts(dialect);
    declare_others(dialect);
}

/// Gives the op these operands and no effects. It is in generic form until it is given a syntax.
fn function<'d>(def: &'d mut OpDef, operands: &[Name], elements: Element) -> &'d mut OpDef {
    for name in operands {
        def.operand(name, elements.maybe_ranked());
    }
    def.generic_only().traits(Traits::NO_EFFECTS)
}

fn declare_elementwise(dialect: &mut Dialect) {
    const UNARY: &str = "$operand attr-dict `:` type($operand) `->` type($result)";
    for &(name, summary) in ON_INEXACT {
        function(dialect.op(name, summary), &["operand"], Element::INEXACT)
            .result("result", Element::INEXACT.maybe_ranked())
            .traits(Traits::ELEMENTWISE)
            .format(UNARY)
            .verifier(same_types);
    }
    for &(name, summary) in CLASSES {
        function(dialect.op(name, summary), &["operand"], Element::FLOAT)
            .result("result", Element::BOOL.maybe_ranked())
            .traits(Traits::ELEMENTWISE)
            .format(UNARY);
    }
    for &(name, summary, [lhs, rhs], elements) in BINARY {
        function(dialect.op(name, summary), &[lhs, rhs], elements)
            .result("result", elements.maybe_ranked())
            .format(format!("${lhs} `,` ${rhs} attr-dict `:` type(${lhs}) `,` type(${rhs}) `->` type($result)"))
            .verifier(same_types);
    }
}

fn declare_broadcasts(dialect: &mut Dialect) {
    const ENDING: &str = "attr-dict `:` `(` type(operands) `)` `->` type(results)";
    for mnemonic in BROADCASTING {
        let name = mlir_core::intern(&format!("chlo.broadcast_{mnemonic}"));
        let summary = format!("Broadcasts two tensors to one shape, and applies `{mnemonic}`");
        function(dialect.op(name, summary), &["lhs", "rhs"], Element::ANY)
            .optional_attr("broadcast_dimensions", integers())
            .result("result", Element::ANY.maybe_ranked())
            .format(format!("$lhs `,` $rhs {ENDING}"));
        match *mnemonic {
            "compare" => {}
            "complex" => _ = dialect.extend(name).verifier(verify::broadcast_complex),
            _ => _ = dialect.extend(name).verifier(same_elements),
        }
    }
    dialect
        .extend("chlo.broadcast_compare")
        .attr("comparison_direction", AttrConstraint::instance(&DIRECTION))
        .optional_attr("compare_type", AttrConstraint::instance(&ORDERING));

    let select = dialect.op("chlo.broadcast_select", "Broadcasts three tensors to one shape, and selects");
    function(select, &["pred", "on_true", "on_false"], Element::ANY)
        .result("result", Element::ANY.maybe_ranked())
        .format(format!("$pred `,` $on_true `,` $on_false {ENDING}"))
        .verifier(verify::broadcast_select);
}

fn declare_others(dialect: &mut Dialect) {
    let tensor = &Element::ANY.maybe_ranked();
    function(dialect.op("chlo.constant", "A tensor of given values"), &[], Element::ANY)
        .attr("value", constant_elements())
        .result("output", Element::ANY.static_tensor())
        .traits(Traits::PURE | Traits::CONSTANT_LIKE)
        .syntax(parse_constant, print_constant)
        .verifier(verify_constant);

    function(dialect.op("chlo.constant_like", "One value in the shape of a tensor"), &["operand"], Element::ANY)
        .attr("value", attrs::typed())
        .result("result", tensor)
        .traits(Traits::SAME_SHAPE)
        .verifier(verify::constant_like);

    let top_k = dialect.op("chlo.top_k", "The greatest elements along the last dimension, and where they are");
    function(top_k, &["operand"], Element::ANY)
        .attr("k", attrs::int(64))
        .optional_default_attr("is_stable", attrs::bool(), Attr::bool(true))
        .result("values", tensor)
        .result("indices", tensor)
        .format(
            "`(` $operand `,` `k` `=` $k (`,` `is_stable` `=` $is_stable^)? `)` attr-dict `:` type($operand) `->` \
             `(` type($values) `,` type($indices) `)`",
        )
        .verifier(verify::top_k);

    let ragged_dot = dialect.op("chlo.ragged_dot", "A product in which groups of rows have their own matrices");
    function(ragged_dot, &["lhs", "rhs", "group_sizes"], Element::ANY)
        .attr("ragged_dot_dimension_numbers", AttrConstraint::instance(&RAGGED_DOT))
        .optional_attr("precision_config", attrs::array())
        .result("result", tensor)
        .verifier(verify::ragged_dot);
}
