//! Arithmetic across lanes: reductions, scans and products. Also `print`, `step` and `vscale`.

use mlir_core::def::{AttrConstraint, Dialect, EffectKind, OpDef, Traits, TypeConstraint};
use mlir_core::{Op, Type};
use mlir_syntax::{DeclareSyntax, Expressible, ResultNames};

use super::{ranked, same_elements, vector_where};
use crate::arith::attributes::with_fast_math;
use crate::common::{attrs, types};
use crate::vector::attributes::{ADD, COMBINING, ITERATOR, NEWLINE, PUNCTUATION, case};
use crate::vector::support::rank;
use crate::vector::{syntax, verify};

pub(super) fn declare(dialect: &mut Dialect) {
    declare_reductions(dialect);
    declare_products(dialect);

    let indices = vector_where("vector of index values of ranks 1", |ty| ty.element().is_index() && rank(ty) == 1);
    dialect
        .op("vector.step", "The vector 0, 1, 2 and so on")
        .result("result", indices)
        .traits(Traits::PURE)
        .format("attr-dict `:` type($result)");

    dialect
        .op("vector.vscale", "The factor by which this machine multiplies scalable dimensions")
        .result("res", types::index())
        .traits(Traits::PURE)
        .with(ResultNames::new(syntax::name_vscale))
        .format("attr-dict");

    let printable = |ty: Type| ty.is_vector() || ty.is_integer() || ty.is_index() || ty.is_float();
    dialect
        .op("vector.print", "Prints a value, a string or punctuation, for tests and debugging")
        .optional_operand("source", TypeConstraint::new("", printable))
        .default_attr("punctuation", AttrConstraint::instance(&PUNCTUATION), case(&PUNCTUATION, NEWLINE))
        .optional_attr("stringLiteral", attrs::string().summarized("An Attribute containing a string"))
        .effect(EffectKind::Write, None)
        .requires("`source` or `punctuation` are not set when printing strings", prints_string_alone)
        .format("($source^ `:` type($source))? oilist(`str` $stringLiteral | `punctuation` $punctuation) attr-dict");
}

fn prints_string_alone(op: Op) -> Option<bool> {
    let has_nothing_else = op.operands().is_empty() && op.attr("punctuation")?.enum_value()? == NEWLINE;
    Some(has_nothing_else || op.attr("stringLiteral").is_none())
}

fn combining<'d>(dialect: &'d mut Dialect, name: &'static str, summary: &'static str) -> &'d mut OpDef {
    dialect.op(name, summary).attr("kind", AttrConstraint::instance(&COMBINING)).traits(Traits::PURE)
}

fn declare_reductions(dialect: &mut Dialect) {
    const SAME_ELEMENTS: &str = "source operand and result have same element type";
    let reduction = combining(dialect, "vector.reduction", "Combines the lanes of a vector into a scalar")
        .operand("vector", types::vector())
        .optional_operand("acc", types::any())
        .result("dest", types::any());
    same_elements(with_fast_math(reduction), SAME_ELEMENTS, ["vector", "dest"])
        .derived_type("dest and acc have the same type", ("dest", "acc"), Some)
        .format(
            "$kind `,` $vector (`,` $acc^)? (`fastmath` `` $fastmath^)? attr-dict `:` type($vector) `into` type($dest)",
        )
        .verifier(verify::reduction);

    let multiple = combining(dialect, "vector.multi_reduction", "Combines the lanes along some dimensions")
        .operand("source", ranked())
        .operand("acc", types::any())
        .attr("reduction_dims", attrs::dense_array(Type::I64))
        .result("dest", types::any())
        .same_types(&["dest", "acc"]);
    same_elements(multiple, SAME_ELEMENTS, ["source", "dest"])
        .format("$kind `,` $source `,` $acc attr-dict $reduction_dims `:` type($source) `to` type($dest)")
        .verifier(verify::multi_reduction);

    combining(dialect, "vector.scan", "The running combination of the lanes along one dimension")
        .operand("source", ranked())
        .operand("initial_value", types::vector())
        .attr("reduction_dim", attrs::int(64))
        .attr("inclusive", attrs::bool())
        .result("dest", ranked())
        .result("accumulated_value", types::vector())
        .same_types(&["source", "dest"])
        .same_types(&["initial_value", "accumulated_value"])
        .with(ResultNames::new(syntax::name_as_declared))
        .format("$kind `,` $source `,` $initial_value attr-dict `:` type($source) `,` type($initial_value)")
        .verifier(verify::scan);
}

fn declare_products(dialect: &mut Dialect) {
    let floats = vector_where("vector of floating-point values", |ty| ty.element().is_float());
    dialect
        .op("vector.fma", "Multiplies and adds with one rounding, lane by lane")
        .operand("lhs", &floats)
        .operand("rhs", &floats)
        .operand("acc", &floats)
        .result("result", &floats)
        .traits(Traits::PURE | Traits::ELEMENTWISE)
        .same_types(&["lhs", "rhs", "acc", "result"])
        .format("$lhs `,` $rhs `,` $acc attr-dict `:` type($lhs)");

    let product = dialect
        .op("vector.outerproduct", "Multiplies each lane of a vector by each of another, or by a scalar")
        .operand("lhs", ranked())
        .operand("rhs", types::any())
        .optional_operand("acc", ranked())
        .result("", ranked())
        .traits(Traits::PURE)
        .syntax(syntax::parse_outer_product, syntax::print_outer_product)
        .with(Expressible::new(syntax::has_implied_product_type))
        .verifier(verify::outer_product);
    same_elements(product, "lhs operand and result have same element type", ["lhs", ""]);
    same_elements(product, "rhs operand and result have same element type", ["rhs", ""]);
    with_default_kind(product);

    let iterators = attrs::array_of("Iterator type should be an enum.", AttrConstraint::instance(&ITERATOR));
    let contract = dialect
        .op("vector.contract", "Sums the products of two vectors along the dimensions that they share")
        .operand("lhs", ranked())
        .operand("rhs", ranked())
        .operand("acc", types::any())
        .attr("indexing_maps", attrs::array())
        .attr("iterator_types", iterators)
        .result("", types::any())
        .traits(Traits::PURE)
        .syntax(syntax::parse_contract, syntax::print_contract)
        .verifier(verify::contract);
    same_elements(contract, "lhs and rhs have same element type", ["lhs", "rhs"]);
    same_elements(contract, "third operand acc and result have same element type", ["acc", ""]);
    with_default_kind(contract);
}

/// Declares a `kind` that is `add` unless it is written.
fn with_default_kind(op: &mut OpDef) -> &mut OpDef {
    op.default_attr("kind", AttrConstraint::instance(&COMBINING), case(&COMBINING, ADD))
}
