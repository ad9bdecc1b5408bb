//! Declares the builtin ops.

use mlir_core::def::{BlockCount, Dialect, Traits};
use mlir_syntax::DeclareSyntax;

use super::verify;
use crate::common::{attrs, types};

pub(super) fn declare(dialect: &mut Dialect) {
    dialect
        .op("builtin.module", "Holds symbols and other ops, in no particular order")
        .optional_attr("sym_name", attrs::symbol_name())
        .optional_attr("sym_visibility", attrs::string())
        .region("bodyRegion", BlockCount::Exactly(1))
        .traits(Traits::SYMBOL | Traits::SYMBOL_TABLE | Traits::ISOLATED | Traits::AFFINE_SCOPE)
        .traits(Traits::SINGLE_BLOCK | Traits::NO_REGION_ARGUMENTS | Traits::NO_TERMINATOR)
        .traits(Traits::GRAPH_REGIONS | Traits::MAYBE_GRAPH_REGIONS)
        .default_dialect("builtin")
        .format("($sym_name^)? attr-dict-with-keyword $bodyRegion")
        .verifier(verify::module);
    dialect
        .op("builtin.unrealized_conversion_cast", "Stands for a conversion between types that is yet to be made")
        .variadic_operand("inputs", types::any())
        .variadic_result("outputs", types::any())
        .traits(Traits::PURE)
        .format("($inputs^ `:` type($inputs))? `to` type($outputs) attr-dict")
        .verifier(verify::cast);
}
