//! Ops that have regions or call something.

use mlir_core::def::{BlockCount, Dialect, Effect, EffectKind, Effects, OpDef, Traits, ValueEffects};
use mlir_core::render::quoted_types;
use mlir_core::verify::Verifier;
use mlir_core::{Attr, Name, Op, Type};
use mlir_syntax::{ArgumentNames, DeclareSyntax, Expressible, Usage};

use super::attributes::integers;
use super::control_syntax::{is_plain_while, parse_reduce, parse_while, print_reduce, print_while};
use super::inference::*;
use super::products::window_count;
use super::types::{Of, carried};
use super::{HloSyntax, op, pure};
use crate::common::attrs;
use crate::require_that;

const RETURN: Name = "stablehlo.return";

fn with_regions<'d>(dialect: &'d mut Dialect, name: Name, summary: &'static str, regions: &[Name]) -> &'d mut OpDef {
    let def = op(dialect, name, summary).traits(Traits::RECURSIVE_EFFECTS);
    regions.iter().fold(def, |def, name| def.region(name, BlockCount::Exactly(1)))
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
        .syntax(parse_while, print_while)
        .with(Expressible::new(is_plain_while))
        .with(ArgumentNames::new(|_, region, name| region.args().for_each(|arg| name(arg, "iterArg"))))
        .with(Usage("(%$iterArg = %$init) : $type\ncond {\n\t$cond\n} do {\n\t$body\n}"))
        .verifier(verify_while);
    with_regions(dialect, "stablehlo.if", "Runs one of two regions", &["true_branch", "false_branch"])
        .operand("pred", Of::BOOL.scalar())
        .variadic_result("results", carried())
        .ends_with(RETURN)
        .verifier(verify_branches);
    with_regions(dialect, "stablehlo.case", "Runs the region with the given number, or else the last", &[])
        .operand("index", Of::SIGNED.scalar())
        .variadic_result("results", carried())
        .variadic_region("branches", BlockCount::Exactly(1))
        .ends_with(RETURN)
        .verifier(verify_branches);
    pure(dialect, "stablehlo.optimization_barrier", "Passes values on, and keeps the compiler from moving work across")
        .variadic_operand("operand", carried())
        .variadic_result("result", carried())
        .written("attr-dict ($operand^ `:` custom<PairwiseOpType>(type($operand), type($result))):(`(` `)`)?")
        .with(Expressible::new(|op| op.operands().types().eq(op.results().types())))
        .verifier(|op, v| check_results(op, v, op.operands().types()));
    declare_reductions(dialect);
    declare_calls(dialect);
}

fn on_inputs<'d>(dialect: &'d mut Dialect, name: Name, summary: &'static str, region: Name) -> &'d mut OpDef {
    with_regions(dialect, name, summary, &[region]).variadic_operand("inputs", Of::ANY.tensor())
}

fn declare_reductions(dialect: &mut Dialect) {
    let tensor = &Of::ANY.tensor();
    on_inputs(dialect, "stablehlo.reduce", "Combines the elements along some dimensions", "body")
        .variadic_operand("init_values", tensor)
        .attr("dimensions", integers())
        .variadic_result("results", tensor)
        .ends_with(RETURN)
        .syntax(parse_reduce, print_reduce)
        .with(Expressible::new(|op| {
            let count = op.operands().len();
            count > 0 && count.is_multiple_of(2) && op.region(0).args().len() == count
        }))
        .with(Usage("(%$input init: %$init) applies stablehlo.add across dimensions = [$dims] : ($inputs) -> $result"))
        .verifier(verify_reduce);
    on_inputs(dialect, "stablehlo.reduce_window", "Combines the elements under a sliding window", "body")
        .variadic_operand("init_values", tensor)
        .attr("window_dimensions", integers())
        .optional_attr("window_strides", integers())
        .optional_attr("base_dilations", integers())
        .optional_attr("window_dilations", integers())
        .optional_attr("padding", attrs::integer_elements())
        .variadic_result("results", tensor)
        .ends_with(RETURN)
        .verifier(verify_reduce_window);
    on_inputs(dialect, "stablehlo.map", "Computes each element with a region", "computation")
        .attr("dimensions", integers())
        .result("result", tensor)
        .traits(Traits::SAME_SHAPE)
        .ends_with(RETURN);
    on_inputs(dialect, "stablehlo.sort", "Sorts tensors together along a dimension", "comparator")
        .optional_default_attr("dimension", attrs::int(64), Attr::i64(-1))
        .optional_default_attr("is_stable", attrs::bool(), Attr::bool(false))
        .variadic_result("results", tensor)
        .traits(Traits::SAME_SHAPE)
        .verifier(|op, v| {
            let expected = 2 * op.operands().len();
            require_that!(
                v,
                op.region(0).args().len() == expected,
                "comparator block should have {expected} arguments"
            );
            check_results(op, v, op.operands().types())
        });
    with_regions(
        dialect,
        "stablehlo.select_and_scatter",
        "Adds values to the element that each window picks",
        &["select", "scatter"],
    )
    .operand("operand", tensor)
    .operand("source", tensor)
    .operand("init_value", tensor)
    .optional_attr("window_dimensions", integers())
    .optional_attr("window_strides", integers())
    .optional_attr("padding", attrs::integer_elements())
    .result("result", tensor)
    .verifier(|op, v| check_reducer(v, op.region(1), 1).and_then(|()| check_shape(op, v, shape_of(op, "operand")?)));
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
        .typed("$name operands (` ` `(` $composite_regions^ `)`)?")
        .symbol_verifier(|op, v| {
            let name = op.attr("decomposition")?;
            let found = v.symbol(name)?;
            require_that!(v, found.is_some(), "'{name}' does not reference a valid function");
            Some(())
        });
    let call = op(dialect, "stablehlo.custom_call", "Calls code that the runtime knows by name")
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
        .typed("custom<CustomCallTarget>($call_target_name) `(` $inputs `)`");
    call.effects = Effects::Computed(call_effects);
}

fn call_effects(op: Op) -> ValueEffects {
    // Only a call that says so has none.
    let has_any = op.stored_attr("has_side_effect").and_then(Attr::as_bool) != Some(false);
    let kinds = [EffectKind::Allocate, EffectKind::Free, EffectKind::Write, EffectKind::Read];
    kinds.into_iter().filter(|_| has_any).map(|kind| Effect { kind, on: None }).collect()
}

fn verify_while(op: Op, v: &mut Verifier) -> Option<()> {
    let (operands, cond, body) = (op.operands().types(), op.region(0), op.region(1));
    let carried: [(&str, mlir_core::Types); 3] = [
        ("condition block arguments", cond.args().types().collect()),
        ("body block arguments", body.args().types().collect()),
        ("body block return types", returned(body)?.collect()),
    ];
    for (noun, types) in carried {
        require_that!(
            v,
            all_compatible(operands.clone(), types.iter().copied()),
            "expect operands to be compatible with {noun} but got {} vs {}",
            quoted_types(operands),
            quoted_types(types)
        );
    }
    let condition = returned(cond)?;
    require_that!(
        v,
        all_compatible(condition.clone(), [Type::tensor(&[], Type::I1)].into_iter()),
        "expect condition block return a zero-ranked tensor of i1 but got {}",
        quoted_types(condition)
    );
    check_results(op, v, operands)
}

fn verify_branches(op: Op, v: &mut Verifier) -> Option<()> {
    require_that!(v, op.regions().len() > 0, "expect at least one branch");
    op.regions().enumerate().try_for_each(|(index, branch)| {
        let count = branch.args().len();
        require_that!(v, count == 0, "branch {index} must have 0 arguments, but found {count}");
        check_results(op, v, returned(branch)?)
    })
}

/// The shape that the inputs share.
fn check_reduction(op: Op, v: &mut Verifier) -> Option<&'static [i64]> {
    let (count, results) = (op.group("inputs").len(), op.results().len());
    require_that!(
        v,
        count == results && op.operands().len() == 2 * count,
        "expects an input and an initial value for each of its {results} results"
    );
    let (first, mut inputs) = (op.operand(0).ty(), op.group("inputs").types());
    if let Some(index) = inputs.position(|ty| !ty.has_compatible_shape(first)) {
        let detail = format!("Shape at input-index {index} is not compatible with shape at input-index 0");
        return v.error(format_args!("expects all inputs to have compatible shapes. {detail}")).stop();
    }
    check_reducer(v, op.region(0), count)?;
    shape_of(op, "inputs")
}

fn verify_reduce(op: Op, v: &mut Verifier) -> Option<()> {
    let (shape, dims) = (check_reduction(op, v)?, list(op, "dimensions")?);
    check_dims(v, "dimensions", dims, shape.len())?;
    let kept = without(shape, dims);
    check_results(op, v, returned(op.region(0))?.map(|ty| Type::tensor(&kept, ty.element())))
}

fn verify_reduce_window(op: Op, v: &mut Verifier) -> Option<()> {
    let (shape, window) = (check_reduction(op, v)?, list(op, "window_dimensions")?);
    check_length(v, "window_dimensions", window.len(), shape.len())?;
    let names = ["window_strides", "base_dilations", "window_dilations"];
    let counts: Option<Vec<_>> =
        (0..shape.len()).map(|dim| window_count(op, names, dim, shape[dim], window[dim])).collect();
    check_shape(op, v, &counts?)
}
