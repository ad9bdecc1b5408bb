//! Ops that have regions or call something.

use mlir_core::def::{BlockCount, Dialect, OpDef, Traits};
use mlir_core::{Attr, Name, Type};
use mlir_syntax::{ArgumentNames, DeclareSyntax, Expressible, Usage};

use super::{HloSyntax, op, pure};
use crate::common::attrs;
use crate::stablehlo::attributes::integers;
use crate::stablehlo::types::{Element, carried};
use crate::stablehlo::{syntax, verify};

const RETURN: Name = "stablehlo.return";

fn with_regions<'d>(dialect: &'d mut Dialect, name: Name, summary: &'static str, regions: &[Name]) -> &'d mut OpDef {
    let def = op(dialect, name, summary).traits(Traits::RECURSIVE_EFFECTS);
    for name in regions {
        def.region(name, BlockCount::Exactly(1));
    }
    def
}

pub(super) fn declare(dialect: &mut Dialect) {
    dialect
        .op(RETURN, "Ends a region, and gives its values to the op around it")
        .variadic_operand("results", carried())
        .traits(Traits::PURE | Traits::TERMINATOR)
        .format("$results attr-dict (`:` type($results)^)?");

    with_regions(dialect, "stablehlo.while", "Runs a body for as long as a condition holds", &["cond", "body"])
        .variadic_operand("operand", carried())
        .variadic_result("results", carried())
        .ends_with(RETURN)
        .syntax(syntax::parse_while, syntax::print_while)
        .with(Expressible::new(syntax::is_plain_while))
        .with(ArgumentNames::new(syntax::name_carried_values))
        .with(Usage("(%$iterArg = %$init) : $type\ncond {\n\t$cond\n} do {\n\t$body\n}"))
        .verifier(verify::while_loop);

    with_regions(dialect, "stablehlo.if", "Runs one of two regions", &["true_branch", "false_branch"])
        .operand("pred", Element::BOOL.scalar())
        .variadic_result("results", carried())
        .ends_with(RETURN)
        .verifier(verify::branches);

    with_regions(dialect, "stablehlo.case", "Runs the region with the given number, or else the last", &[])
        .operand("index", Element::SIGNED.scalar())
        .variadic_result("results", carried())
        .variadic_region("branches", BlockCount::Exactly(1))
        .ends_with(RETURN)
        .verifier(verify::branches);

    pure(dialect, "stablehlo.optimization_barrier", "Passes values on, and keeps the compiler from moving work across")
        .variadic_operand("operand", carried())
        .variadic_result("result", carried())
        .hlo_format("attr-dict ($operand^ `:` custom<PairwiseOpType>(type($operand), type($result))):(`(` `)`)?")
        .with(Expressible::new(|op| op.operands().types().eq(op.results().types())))
        .verifier(verify::results_like_operands);

    declare_reductions(dialect);
    declare_calls(dialect);
}

fn on_inputs<'d>(dialect: &'d mut Dialect, name: Name, summary: &'static str, region: Name) -> &'d mut OpDef {
    with_regions(dialect, name, summary, &[region]).variadic_operand("inputs", Element::ANY.tensor())
}

fn declare_reductions(dialect: &mut Dialect) {
    let tensor = &Element::ANY.tensor();
    on_inputs(dialect, "stablehlo.reduce", "Combines the elements along some dimensions", "body")
        .variadic_operand("init_values", tensor)
        .attr("dimensions", integers())
        .variadic_result("results", tensor)
        .ends_with(RETURN)
        .syntax(syntax::parse_reduce, syntax::print_reduce)
        .with(Expressible::new(syntax::has_paired_operands))
        .with(Usage("(%$input init: %$init) applies stablehlo.add across dimensions = [$dims] : ($inputs) -> $result"))
        .verifier(verify::reduce);

    on_inputs(dialect, "stablehlo.reduce_window", "Combines the elements under a sliding window", "body")
        .variadic_operand("init_values", tensor)
        .attr("window_dimensions", integers())
        .optional_attr("window_strides", integers())
        .optional_attr("base_dilations", integers())
        .optional_attr("window_dilations", integers())
        .optional_attr("padding", attrs::integer_elements())
        .variadic_result("results", tensor)
        .ends_with(RETURN)
        .verifier(verify::reduce_window);

    on_inputs(dialect, "stablehlo.map", "Computes each element with a region", "computation")
        .attr("dimensions", integers())
        .result("result", tensor)
        .traits(Traits::SAME_SHAPE)
        .ends_with(RETURN)
        .verifier(verify::map);

    on_inputs(dialect, "stablehlo.sort", "Sorts tensors together along a dimension", "comparator")
        .optional_default_attr("dimension", attrs::int(64), Attr::i64(-1))
        .optional_default_attr("is_stable", attrs::bool(), Attr::bool(false))
        .variadic_result("results", tensor)
        .traits(Traits::SAME_SHAPE)
        .verifier(verify::sort);

    let summary = "Adds values to the element that each window picks";
    with_regions(dialect, "stablehlo.select_and_scatter", summary, &["select", "scatter"])
        .operand("operand", tensor)
        .operand("source", tensor)
        .operand("init_value", tensor)
        .optional_attr("window_dimensions", integers())
        .optional_attr("window_strides", integers())
        .optional_attr("padding", attrs::integer_elements())
        .result("result", tensor)
        .verifier(verify::select_and_scatter);
}

fn declare_calls(dialect: &mut Dialect) {
    op(dialect, "stablehlo.composite", "An op that a compiler may know by name, and a function that does the same")
        .variadic_operand("inputs", carried())
        .attr("name", attrs::string())
        .optional_default_attr("composite_attributes", attrs::dictionary(), Attr::dictionary([]))
        .attr("decomposition", attrs::flat_symbol_ref())
        .optional_default_attr("version", attrs::int(32), Attr::int(Type::I32, 0))
        .variadic_result("results", carried())
        .variadic_region("composite_regions", BlockCount::Any)
        .format_with_types("$name operands (` ` `(` $composite_regions^ `)`)?")
        .verifier(verify::composite)
        .symbol_verifier(verify::decomposition);

    op(dialect, "stablehlo.custom_call", "Calls code that the runtime knows by name")
        .variadic_operand("inputs", carried())
        .attr("call_target_name", attrs::string())
        .optional_attr("has_side_effect", attrs::bool())
        .optional_attr("backend_config", attrs::any())
        .optional_default_attr("api_version", attrs::int(32), Attr::int(Type::I32, 1))
        .optional_default_attr("called_computations", attrs::array(), Attr::array([]))
        .optional_attr("operand_layouts", attrs::array())
        .optional_attr("result_layouts", attrs::array())
        .optional_default_attr("output_operand_aliases", attrs::array(), Attr::array([]))
        .optional_attr("result_tilings", attrs::array())
        .variadic_result("results", carried())
        .format_with_types("custom<CustomCallTarget>($call_target_name) `(` $inputs `)`")
        .verifier(verify::layouts)
        .verifier(verify::aliases)
        .verifier(verify::backend_config);
}
