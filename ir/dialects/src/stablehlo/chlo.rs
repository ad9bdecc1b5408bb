//! `chlo`: functions that expand into StableHLO, and arithmetic that broadcasts.

use mlir_core::def::{Dialect, OpDef, Traits};
use mlir_core::{Attr, Name};
use mlir_passes::{DialectRules, Inlining};
use mlir_syntax::DeclareSyntax;

use super::attributes::{DIRECTIONS, ORDERINGS, PRECISIONS, integers, keyword, one};
use super::inference::{check_results, same_types};
use super::types::Of;
use super::{Row, elementwise, is_constant, op};
use crate::common::attrs;

const ON_INEXACT: &[Row] = &[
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

const CLASSES: &[Row] = &[
    ("chlo.is_inf", "Whether a float is infinite"),
    ("chlo.is_neg_inf", "Whether a float is minus infinity"),
    ("chlo.is_pos_inf", "Whether a float is plus infinity"),
];

const BINARY: &[(Row, [Name; 2], Of)] = &[
    (("chlo.mulhi", "The upper half of a product"), ["lhs", "rhs"], Of::INTEGER),
    (("chlo.next_after", "The next float in the direction of another"), ["x", "y"], Of::FLOAT),
    (("chlo.polygamma", "A derivative of the digamma function"), ["n", "x"], Of::FLOAT),
    (("chlo.zeta", "The Hurwitz zeta function"), ["x", "q"], Of::FLOAT),
];

const BROADCASTING: &str = "add and atan2 compare complex divide maximum minimum multiply next_after or polygamma power \
    remainder shift_left shift_right_arithmetic shift_right_logical subtract xor zeta";

fn function<'d>(dialect: &'d mut Dialect, (name, summary): Row, operands: &[Name], of: Of) -> &'d mut OpDef {
    let def = op(dialect, name, summary).traits(Traits::NO_EFFECTS);
    operands.iter().fold(def, |def, name| def.operand(name, of.maybe_ranked()))
}

pub fn dialect() -> Dialect {
    let mut dialect = Dialect::new("chlo", "Functions and broadcasts that expand into StableHLO");
    // Frameworks add their functions here, and some are left to the project's own definitions.
    (dialect.has_unlisted_ops, dialect.has_unlisted_params) = (true, true);
    const UNARY: &str = "$operand attr-dict `:` type($operand) `->` type($result)";
    for &row in ON_INEXACT {
        let def = function(&mut dialect, row, &["operand"], Of::INEXACT).result("result", Of::INEXACT.maybe_ranked());
        def.traits(Traits::ELEMENTWISE).format(UNARY).verifier(same_types);
    }
    for &row in CLASSES {
        let def = function(&mut dialect, row, &["operand"], Of::FLOAT).result("result", Of::BOOL.maybe_ranked());
        def.traits(Traits::ELEMENTWISE).format(UNARY);
    }
    for &(row, [a, b], of) in BINARY {
        function(&mut dialect, row, &[a, b], of)
            .result("result", of.maybe_ranked())
            .format(format!("${a} `,` ${b} attr-dict `:` type(${a}) `,` type(${b}) `->` type($result)"))
            .verifier(same_types);
    }
    declare_broadcasts(&mut dialect);
    declare_others(&mut dialect);
    super::interfaces::attach(&mut dialect);
    dialect.with(mlir_syntax::StableSyntax);
    dialect.with(Inlining::ALWAYS).materializes(|value, ty| is_constant(value, ty).then_some("chlo.constant"));
    dialect
}

fn declare_broadcasts(dialect: &mut Dialect) {
    const ENDING: &str = "attr-dict `:` `(` type(operands) `)` `->` type(results)";
    for mnemonic in BROADCASTING.split_whitespace() {
        let name = mlir_core::intern(&format!("chlo.broadcast_{mnemonic}"));
        dialect.op(name, format!("Broadcasts two tensors to one shape, and applies `{mnemonic}`"));
        function(dialect, (name, ""), &["lhs", "rhs"], Of::ANY)
            .optional_attr("broadcast_dimensions", integers())
            .result("result", Of::ANY.maybe_ranked())
            .format(format!("$lhs `,` $rhs {ENDING}"));
    }
    let direction = keyword("chlo.comparison_direction", "Which comparison to make", DIRECTIONS);
    let ordering = keyword("chlo.comparison_type", "How values are ordered", ORDERINGS);
    dialect.add_attr(&direction).add_attr(&ordering);
    dialect
        .extend("chlo.broadcast_compare")
        .attr("comparison_direction", one(&direction))
        .optional_attr("compare_type", one(&ordering));
    let select = ("chlo.broadcast_select", "Broadcasts three tensors to one shape, and selects");
    function(dialect, select, &["pred", "on_true", "on_false"], Of::ANY)
        .result("result", Of::ANY.maybe_ranked())
        .format(format!("$pred `,` $on_true `,` $on_false {ENDING}"));
}

fn declare_others(dialect: &mut Dialect) {
    let tensor = &Of::ANY.maybe_ranked();
    function(dialect, ("chlo.constant", "A tensor of given values"), &[], Of::ANY)
        .attr("value", elementwise::elements())
        .result("output", Of::ANY.static_tensor())
        .traits(Traits::PURE | Traits::CONSTANT_LIKE)
        .syntax(super::parse_constant, super::print_constant)
        .verifier(|op, v| check_results(op, v, op.attr("value")?.ty().into_iter()));
    function(dialect, ("chlo.constant_like", "One value in the shape of a tensor"), &["operand"], Of::ANY)
        .attr("value", attrs::typed())
        .result("result", tensor)
        .traits(Traits::SAME_SHAPE);
    function(
        dialect,
        ("chlo.top_k", "The greatest elements along the last dimension, and where they are"),
        &["operand"],
        Of::ANY,
    )
    .attr("k", attrs::int(64))
    .optional_default_attr("is_stable", attrs::bool(), Attr::bool(true))
    .result("values", tensor)
    .result("indices", tensor)
    .format(
        "`(` $operand `,` `k` `=` $k (`,` `is_stable` `=` $is_stable^)? `)` attr-dict `:` type($operand) `->` \
             `(` type($values) `,` type($indices) `)`",
    );
    dialect.add_attr(&keyword("chlo.precision", "How exact a product must be", PRECISIONS));
    function(
        dialect,
        ("chlo.ragged_dot", "A product in which groups of rows have their own matrices"),
        &["lhs", "rhs", "group_sizes"],
        Of::ANY,
    )
    .attr("ragged_dot_dimension_numbers", attrs::any())
    .optional_attr("precision_config", attrs::array())
    .result("result", tensor);
}
