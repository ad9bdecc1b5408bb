//! The declarations of the ops.

use mlir_core::Name;
use mlir_core::def::{AttrConstraint, BlockCount, Dialect, OpDef, Traits};
use mlir_syntax::{DeclareSyntax, Expressible};

use super::attributes::{AXES, AXES_PER_DIM, Def, MANUAL_AXES, MESH, MOVES, PER_VALUE, SHARDING, direction, reduction};
use super::{syntax, verify};
use crate::common::{attrs, types};
use crate::stablehlo::{constant_elements, parse_constant, print_constant, verify_constant};

const RETURN: Name = "sdy.return";

pub(super) fn declare(dialect: &mut Dialect) {
    dialect
        .op("sdy.mesh", "Names a mesh of devices")
        .attr("sym_name", attrs::symbol_name())
        .optional_attr("mesh", AttrConstraint::instance(&MESH))
        .traits(Traits::SYMBOL)
        .inside(&["builtin.module"])
        .format("$sym_name (`=` $mesh^)? attr-dict")
        .with(Expressible::new(|op| op.attr("mesh").is_some()))
        .verifier(verify::has_mesh);

    // It is not like other constants, since equal ones must stay apart to be sharded in different ways.
    dialect
        .op("sdy.constant", "A tensor of given values, with a sharding of its own")
        .attr("value", constant_elements())
        .result("output", types::tensor())
        .traits(Traits::PURE)
        .syntax(parse_constant, print_constant)
        .verifier(verify_constant);

    declare_annotations(dialect);
    declare_computations(dialect);
    declare_collectives(dialect);
}

/// An op whose result is its operand.
fn identity<'d>(dialect: &'d mut Dialect, name: Name, summary: &'static str, operand: Name) -> &'d mut OpDef {
    dialect.op(name, summary).operand(operand, types::any()).result("result", types::any()).traits(Traits::SAME_TYPE)
}

fn declare_annotations(dialect: &mut Dialect) {
    for (name, summary) in [
        ("sdy.sharding_constraint", "Says how a tensor must be sharded"),
        ("sdy.reshard", "Gives a tensor another sharding"),
    ] {
        identity(dialect, name, summary, "input")
            .attr("sharding", AttrConstraint::instance(&SHARDING))
            .format("$input $sharding attr-dict `:` type($result)")
            .symbol_verifier(verify::result_sharding);
    }
    dialect.extend("sdy.reshard").traits(Traits::PURE);

    identity(dialect, "sdy.data_flow_edge", "Holds the sharding of the values that flow to one place", "input")
        .optional_attr("sharding", AttrConstraint::instance(&SHARDING))
        .format("$input (`sharding` `` `=` `` $sharding^)? attr-dict `:` type($result)")
        .symbol_verifier(verify::result_sharding);

    identity(dialect, "sdy.func_data_flow_edge", "Holds the sharding of what a call takes or gives", "operand")
        .format("$operand attr-dict `:` type($result)");

    identity(dialect, "sdy.propagation_barrier", "Lets shardings pass in one direction at most", "input")
        .attr("allowed_direction", AttrConstraint::enumerated(&direction()))
        .traits(Traits::PURE)
        .format("$input `allowed_direction` `` `=` `` $allowed_direction attr-dict `:` type($input)")
        .verifier(verify::propagation_barrier);

    dialect
        .op("sdy.sharding_group", "Gives a tensor the sharding of the others in its group")
        .operand("input", types::ranked_tensor())
        .attr("group_id", attrs::int(64))
        .format("$input `group_id` `` `=` `` $group_id attr-dict `:` type($input)");
}

fn computation<'d>(dialect: &'d mut Dialect, name: Name, summary: &'static str, operands: Name) -> &'d mut OpDef {
    dialect
        .op(name, summary)
        .variadic_operand(operands, types::any())
        .variadic_result("results", types::any())
        .region("body", BlockCount::Exactly(1))
        .traits(Traits::RECURSIVE_EFFECTS | Traits::ISOLATED)
        .ends_with(RETURN)
}

fn declare_computations(dialect: &mut Dialect) {
    const INPUTS: &str = "`in_shardings` `` `=` `` custom<Shardings>($in_shardings)";
    const OUTPUTS: &str = "`out_shardings` `` `=` `` custom<Shardings>($out_shardings)";
    const ENDING: &str = "custom<Body>($body) attr-dict `:` functional-type(operands, results)";
    let shardings = &AttrConstraint::instance(&PER_VALUE);

    dialect
        .op(RETURN, "Ends a body, and gives its values to the op around it")
        .variadic_operand("results", types::any())
        .traits(Traits::PURE | Traits::TERMINATOR)
        .format("attr-dict ($results^ `:` type($results))?");

    computation(dialect, "sdy.manual_computation", "Runs a body on each device's part of some tensors", "tensors")
        .attr("in_shardings", shardings)
        .attr("out_shardings", shardings)
        .attr("manual_axes", AttrConstraint::instance(&MANUAL_AXES))
        .format_with(
            format!("`(` operands `)` {INPUTS} {OUTPUTS} `manual_axes` `` `=` `` $manual_axes {ENDING}"),
            syntax::DIRECTIVES,
        )
        .verifier(verify::body_counts)
        .symbol_verifier(verify::manual_computation);

    computation(dialect, "sdy.named_computation", "A body with a name, through which shardings pass", "operands")
        .attr("name", attrs::string())
        .optional_attr("in_shardings", shardings)
        .optional_attr("out_shardings", shardings)
        .format_with(
            format!("`<` $name `>` `` `(` $operands `)` ({INPUTS}^)? ({OUTPUTS}^)? {ENDING}"),
            syntax::DIRECTIVES,
        )
        .verifier(verify::body_counts)
        .verifier(verify::body_types)
        .symbol_verifier(verify::named_computation);
}

/// Each row has an op's name, its summary, and the name and kind of the attribute that holds its axes.
static OVER_AXES: [(Name, &str, Name, &Def); 5] = [
    ("sdy.all_gather", "Joins the parts along some axes", "gathering_axes", &AXES_PER_DIM),
    ("sdy.all_slice", "Splits a tensor further, along some axes", "slicing_axes", &AXES_PER_DIM),
    ("sdy.all_to_all", "Moves axes from some dimensions to others", "params", &MOVES),
    ("sdy.sharded_to_unreduced", "Turns parts into terms of a sum", "axes", &AXES_PER_DIM),
    ("sdy.replicated_to_unreduced", "Turns copies into terms of a sum", "axes", &AXES),
];

/// Likewise, for those that combine the devices' values.
static REDUCING: [(Name, &str, Name, &Def); 2] = [
    ("sdy.all_reduce", "Combines the values along some axes", "reduction_axes", &AXES),
    (
        "sdy.reduce_scatter",
        "Combines the values along some axes, and splits them",
        "reduce_scatter_axes",
        &AXES_PER_DIM,
    ),
];

fn collective<'d>(dialect: &'d mut Dialect, name: Name, summary: &'static str) -> &'d mut OpDef {
    identity(dialect, name, summary, "tensor")
        .attr("out_sharding", AttrConstraint::instance(&SHARDING))
        .symbol_verifier(verify::result_sharding)
}

fn declare_collectives(dialect: &mut Dialect) {
    const ENDING: &str = "$tensor `out_sharding` `` `=` `` $out_sharding attr-dict `:` type($result)";
    collective(dialect, "sdy.collective_permute", "Moves each part to another device").format(ENDING);
    for (name, summary, axes, kind) in OVER_AXES {
        collective(dialect, name, summary)
            .attr(axes, AttrConstraint::instance(kind))
            .format(format!("${axes} {ENDING}"));
    }

    let reduction = reduction();
    for (name, summary, axes, kind) in REDUCING {
        collective(dialect, name, summary)
            .attr(axes, AttrConstraint::instance(kind))
            .optional_default_attr("reduction_op", AttrConstraint::enumerated(&reduction), reduction.attr(0))
            .format(format!("($reduction_op^)? ${axes} {ENDING}"));
    }
}
