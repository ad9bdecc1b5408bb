//! Ops that read or write parts of a tensor.

use mlir_core::Attr;
use mlir_core::def::{AttrConstraint, BlockCount, Dialect, Traits, TypeConstraint};

use super::{HloSyntax, on_tensor, op};
use crate::common::attrs;
use crate::stablehlo::attributes::{GATHER, SCATTER, integers};
use crate::stablehlo::types::Element;
use crate::stablehlo::verify;

pub(super) fn declare(dialect: &mut Dialect) {
    on_tensor(dialect, "stablehlo.slice", "The elements within fixed bounds")
        .attr("start_indices", integers())
        .attr("limit_indices", integers())
        .attr("strides", integers())
        .format_with_types("$operand custom<SliceRanges>($start_indices, $limit_indices, $strides)")
        .verifier(verify::slice);

    on_tensor(dialect, "stablehlo.dynamic_slice", "A block of fixed size at a computed place")
        .variadic_operand("start_indices", Element::INTEGER.scalar())
        .attr("slice_sizes", integers())
        .format_with_types("$operand `,` custom<VariadicOperandWithAttribute>($start_indices) `sizes` `=` $slice_sizes")
        .verifier(verify::same_start_indices)
        .verifier(verify::dynamic_slice);

    on_tensor(dialect, "stablehlo.dynamic_update_slice", "A copy with a block at a computed place replaced")
        .operand("update", Element::ANY.tensor())
        .variadic_operand("start_indices", Element::INTEGER.scalar())
        .format_with_types("operands")
        .verifier(verify::same_start_indices)
        .verifier(verify::dynamic_update_slice);

    on_tensor(dialect, "stablehlo.real_dynamic_slice", "The elements within computed bounds")
        .operand("start_indices", Element::SIZE.list())
        .operand("limit_indices", Element::SIZE.list())
        .operand("strides", Element::SIZE.list())
        .format_with_types("operands")
        .verifier(verify::keeps_elements)
        .verifier(verify::real_dynamic_slice);

    on_tensor(dialect, "stablehlo.gather", "Collects the slices that a tensor of indices points to")
        .operand("start_indices", Element::INTEGER.tensor())
        .attr("dimension_numbers", AttrConstraint::instance(&GATHER))
        .attr("slice_sizes", integers())
        .optional_default_attr("indices_are_sorted", attrs::bool(), Attr::bool(false))
        .verifier(verify::gather);

    on_tensor(dialect, "stablehlo.dynamic_gather", "Collects slices of a computed size")
        .operand("start_indices", Element::INTEGER.tensor())
        .operand("slice_sizes", Element::INTEGER.list())
        .attr("dimension_numbers", AttrConstraint::instance(&GATHER))
        .optional_default_attr("indices_are_sorted", attrs::bool(), Attr::bool(false))
        .verifier(verify::dynamic_gather);

    on_tensor(dialect, "stablehlo.torch_index_select", "Takes the given positions along a dimension")
        .operand("index", Element::ANY.tensor())
        .attr("dim", attrs::int(64))
        .attr("batch_dims", attrs::int(64));

    let indices = TypeConstraint::new("ranked tensor of integer or index values", |ty| {
        ty.is_tensor() && ty.rank().is_some() && (ty.element().is_integer() || ty.element().is_index())
    });
    op(dialect, "stablehlo.scatter", "Combines updates into the slices that a tensor of indices points to")
        .variadic_operand("inputs", Element::ANY.tensor())
        .operand("scatter_indices", indices)
        .variadic_operand("updates", Element::ANY.tensor())
        .attr("scatter_dimension_numbers", AttrConstraint::instance(&SCATTER))
        .optional_default_attr("indices_are_sorted", attrs::bool(), Attr::bool(false))
        .optional_default_attr("unique_indices", attrs::bool(), Attr::bool(false))
        .variadic_result("results", Element::ANY.tensor())
        .region("update_computation", BlockCount::Exactly(1))
        .traits(Traits::RECURSIVE_EFFECTS)
        .verifier(verify::scatter);
}
