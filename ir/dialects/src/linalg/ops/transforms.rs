//! The ops that compute a destination from one source, but are no single nest of loops: `softmax`, and the three
//! transforms of a Winograd convolution.

use mlir_core::def::{AttrConstraint, Dialect, OpDef, TypeConstraint};
use mlir_core::{Name, intern};
use mlir_syntax::DeclareSyntax;

use crate::common::{attrs, destination, types};
use crate::linalg::{attributes, verify};

pub(super) fn declare(dialect: &mut Dialect) {
    declare_softmax(dialect);
    declare_winograd(dialect);
}

fn declare_softmax(dialect: &mut Dialect) {
    let softmax = dialect
        .op("linalg.softmax", "Exponentials, scaled to sum to one along a dimension")
        .operand("input", types::shaped())
        .operand("output", types::shaped())
        .attr("dimension", attrs::int(64))
        .variadic_result("result", types::ranked_tensor())
        .requires("input and output have same element type", verify::keeps_element_type)
        .format(
            "attr-dict `dimension` `(` $dimension `)` `ins` `(` $input `:` type($input) `)` \
             `outs` `(` $output `:` type($output) `)` (`->` type($result)^)?",
        )
        .verifier(verify::softmax);
    destination::declare(softmax);
}

fn tensor_of_rank(rank: usize) -> TypeConstraint {
    TypeConstraint::new(format!("{rank}D tensor of any type values"), move |ty| {
        ty.is_tensor() && ty.rank() == Some(rank)
    })
}

fn declare_winograd(dialect: &mut Dialect) {
    let algorithm = attributes::winograd_algorithm();

    let filter = dialect
        .op("linalg.winograd_filter_transform", "Transforms a convolution's filter")
        .operand("filter", tensor_of_rank(4))
        .operand("output", tensor_of_rank(4))
        .result("result", tensor_of_rank(4))
        .verifier(verify::winograd_filter);
    finish_winograd(filter, "filter", &algorithm);

    let input = dialect
        .op("linalg.winograd_input_transform", "Tiles and transforms a convolution's input")
        .operand("input", tensor_of_rank(4))
        .operand("output", tensor_of_rank(6))
        .result("result", tensor_of_rank(6))
        .verifier(verify::winograd_input);
    finish_winograd(input, "input", &algorithm);

    let output = dialect
        .op("linalg.winograd_output_transform", "Turns tiles into a convolution's output")
        .operand("value", tensor_of_rank(6))
        .operand("output", tensor_of_rank(4))
        .result("result", tensor_of_rank(4))
        .verifier(verify::winograd_output);
    finish_winograd(output, "value", &algorithm);
}

/// Adds what the three share. `source` is what the op calls its first operand.
fn finish_winograd(op: &mut OpDef, source: Name, algorithm: &AttrConstraint) {
    op.attr("fmr", algorithm)
        .requires(intern(&format!("all of {{{source}, output}} have same element type")), verify::keeps_element_type)
        .format(format!(
            "attr-dict `fmr` `(` $fmr `)` `ins` `(` ${source} `:` type(${source}) `)` \
             `outs` `(` $output `:` type($output) `)` `->` type($result)"
        ));
    destination::declare(op);
}
