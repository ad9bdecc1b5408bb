//! Making masks, and `vector.mask`, which applies one to an op.

use mlir_core::Type;
use mlir_core::def::{BlockCount, Dialect, Traits};
use mlir_syntax::{DeclareSyntax, Expressible};

use super::{any_mask, ranked_mask};
use crate::common::{attrs, types};
use crate::vector::{syntax, verify};

pub(super) fn declare(dialect: &mut Dialect) {
    dialect
        .op("vector.constant_mask", "A mask that enables a constant number of lanes along each dimension")
        .attr("mask_dim_sizes", attrs::dense_array(Type::I64))
        .result("", any_mask())
        .traits(Traits::PURE)
        .format("$mask_dim_sizes attr-dict `:` type(results)")
        .verifier(verify::constant_mask);

    dialect
        .op("vector.create_mask", "A mask that enables a computed number of lanes along each dimension")
        .variadic_operand("operands", types::index())
        .result("", any_mask())
        .traits(Traits::PURE)
        .format("$operands attr-dict `:` type(results)")
        .verifier(verify::create_mask);

    dialect
        .op("vector.mask", "Runs one op on the lanes that a mask enables")
        .operand("mask", ranked_mask())
        .optional_operand("passthru", types::any())
        .variadic_result("results", types::any())
        .region("maskRegion", BlockCount::Exactly(1))
        .ends_with("vector.yield")
        .traits(Traits::RECURSIVE_EFFECTS | Traits::NO_REGION_ARGUMENTS)
        .syntax(syntax::parse_mask, syntax::print_mask)
        .with(Expressible::new(syntax::has_plain_yield))
        .verifier(verify::mask);

    dialect
        .op("vector.yield", "Ends a region of a vector op with these values")
        .variadic_operand("operands", types::any())
        .traits(Traits::PURE | Traits::RETURN_LIKE | Traits::TERMINATOR)
        .format("attr-dict ($operands^ `:` type($operands))?");
}
