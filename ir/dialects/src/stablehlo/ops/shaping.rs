//! Ops that rearrange the elements of tensors.

use mlir_core::def::Dialect;
use mlir_syntax::Expressible;

use super::{HloSyntax, on_tensor, pure, rearranging};
use crate::stablehlo::attributes::{integers, non_negative};
use crate::stablehlo::types::{Element, carried, tuple};
use crate::stablehlo::verify;

pub(super) fn declare(dialect: &mut Dialect) {
    let any = Element::ANY.or_per_axis();
    rearranging(dialect, "stablehlo.reshape", "The same elements in another shape", any.bounded_tensor())
        .format_with_types("operands")
        .verifier(verify::same_elements)
        .verifier(verify::reshape)
        .verifier(verify::quantized_reshape);

    rearranging(dialect, "stablehlo.transpose", "Puts the dimensions in another order", any.tensor())
        .attr("permutation", integers())
        .format_with_types("$operand `,` `dims` `=` $permutation")
        .verifier(verify::transpose)
        .verifier(verify::quantized_transpose);

    on_tensor(dialect, "stablehlo.reverse", "Reverses the order of elements along some dimensions")
        .attr("dimensions", integers())
        .hlo_format(
            "$operand `,` `dims` `=` $dimensions attr-dict `:` \
             custom<SameOperandsAndResultType>(type($operand), type($result))",
        )
        .verifier(verify::same_types)
        .verifier(verify::reverse);

    rearranging(dialect, "stablehlo.broadcast", "Repeats a tensor along new leading dimensions", any.tensor())
        .attr("broadcast_sizes", integers())
        .format_with_types("$operand `,` `sizes` `=` $broadcast_sizes")
        .verifier(verify::broadcast);

    rearranging(
        dialect,
        "stablehlo.broadcast_in_dim",
        "Repeats a tensor along new dimensions, and those of size one",
        any.bounded_tensor(),
    )
    .attr("broadcast_dimensions", integers())
    .format_with_types("$operand `,` `dims` `=` $broadcast_dimensions")
    .verifier(verify::same_elements)
    .verifier(verify::broadcast_in_dim)
    .verifier(verify::quantized_broadcast);

    on_tensor(dialect, "stablehlo.pad", "Puts a value around and between elements")
        .operand("padding_value", Element::ANY.scalar())
        .attr("edge_padding_low", integers())
        .attr("edge_padding_high", integers())
        .attr("interior_padding", integers())
        .format_with_types(
            "$operand `,` $padding_value `,` `low` `=` $edge_padding_low `,` `high` `=` $edge_padding_high `,` \
             `interior` `=` $interior_padding",
        )
        .verifier(verify::same_elements)
        .verifier(verify::pad);

    pure(dialect, "stablehlo.concatenate", "Joins tensors along a dimension")
        .variadic_operand("inputs", Element::ANY.tensor())
        .attr("dimension", non_negative(64))
        .result("result", Element::ANY.tensor())
        .format_with_types("custom<VariadicOperandWithAttribute>($inputs) `dim` `=` $dimension")
        .verifier(verify::same_elements)
        .verifier(verify::concatenate);

    declare_dynamic(dialect);
    declare_tuples(dialect);
}

fn declare_dynamic(dialect: &mut Dialect) {
    let any = Element::ANY.or_per_axis();
    rearranging(dialect, "stablehlo.dynamic_reshape", "The same elements in a computed shape", any.tensor())
        .operand("output_shape", Element::SIZE.list())
        .format_with_types("operands")
        .verifier(verify::keeps_elements)
        .verifier(verify::reshape)
        .verifier(verify::dynamic_reshape)
        .verifier(verify::quantized_reshape);

    rearranging(
        dialect,
        "stablehlo.dynamic_broadcast_in_dim",
        "Repeats a tensor to fill a computed shape",
        any.tensor(),
    )
    .operand("output_dimensions", Element::SIZE.list())
    .attr("broadcast_dimensions", integers())
    .optional_attr("known_expanding_dimensions", integers())
    .optional_attr("known_nonexpanding_dimensions", integers())
    .format_with_types("$operand `,` $output_dimensions `,` `dims` `=` $broadcast_dimensions")
    .verifier(verify::keeps_elements)
    .verifier(verify::dynamic_broadcast_in_dim)
    .verifier(verify::quantized_broadcast);

    on_tensor(dialect, "stablehlo.dynamic_pad", "Pads by computed amounts")
        .operand("padding_value", Element::ANY.scalar())
        .operand("edge_padding_low", Element::SIZE.list())
        .operand("edge_padding_high", Element::SIZE.list())
        .operand("interior_padding", Element::SIZE.list())
        .format_with_types("operands")
        .verifier(verify::keeps_elements)
        .verifier(verify::dynamic_pad);

    rearranging(dialect, "stablehlo.get_dimension_size", "The size of a dimension", any.tensor())
        .attr("dimension", non_negative(64))
        .format_with_types("$operand `,` `dim` `=` $dimension")
        .verifier(verify::has_dimension)
        .verifier(verify::gives_size);

    on_tensor(dialect, "stablehlo.set_dimension_size", "Says how much of a bounded dimension is in use")
        .operand("size", Element::SIGNED.scalar())
        .attr("dimension", non_negative(64))
        .format_with_types("$operand `,` $size `,` `dim` `=` $dimension")
        .verifier(verify::has_dimension);
}

fn declare_tuples(dialect: &mut Dialect) {
    pure(dialect, "stablehlo.tuple", "Makes one value of several")
        .variadic_operand("val", carried())
        .result("result", tuple())
        .hlo_format("$val attr-dict `:` custom<TupleOpType>(type($val), type($result))")
        .with(Expressible::new(|op| op.result_type() == verify::tuple_of_operands(op)))
        .verifier(verify::tuple);

    pure(dialect, "stablehlo.get_tuple_element", "A member of a tuple")
        .operand("operand", tuple())
        .attr("index", non_negative(32))
        .result("result", carried())
        .format_with_types("$operand `[` $index `]`")
        .verifier(verify::tuple_element);
}
