//! `builtin`: the module, and the cast that stands in while types are converted.

mod rules;

use mlir_core::def::{BlockCount, Dialect, Traits};
use mlir_core::verify::Verifier;
use mlir_core::{Op, ensure};
use mlir_syntax::DeclareSyntax;

use crate::common::{attrs, types};

pub fn dialect() -> Dialect {
    let mut dialect = Dialect::new("builtin", "The ops that any IR may use");
    dialect
        .op("builtin.module", "Holds symbols and other ops, in no particular order")
        .optional_attr("sym_name", attrs::symbol_name())
        .optional_attr("sym_visibility", attrs::string())
        .region("bodyRegion", BlockCount::Exactly(1))
        .traits(
            Traits::AFFINE_SCOPE
                | Traits::ISOLATED
                | Traits::NO_REGION_ARGUMENTS
                | Traits::SYMBOL_TABLE
                | Traits::SYMBOL,
        )
        .traits(Traits::NO_TERMINATOR | Traits::SINGLE_BLOCK | Traits::GRAPH_REGIONS | Traits::MAYBE_GRAPH_REGIONS)
        .default_dialect("builtin")
        .format("($sym_name^)? attr-dict-with-keyword $bodyRegion")
        .verifier(verify_module);
    dialect
        .op("builtin.unrealized_conversion_cast", "Stands for a conversion between types that is yet to be made")
        .variadic_operand("inputs", types::any())
        .variadic_result("outputs", types::any())
        .traits(Traits::PURE)
        .format("($inputs^ `:` type($inputs))? `to` type($outputs) attr-dict")
        .verifier(|op, v| {
            ensure!(v, !op.results().is_empty(), "expected at least one result for cast operation");
            Some(())
        });
    rules::attach(&mut dialect);
    dialect
}

fn verify_module(op: Op, v: &mut Verifier) -> Option<()> {
    for (name, _) in op.discardable_attrs() {
        ensure!(v, name.contains('.'), "can only contain attributes with dialect-prefixed names, found: '{name}'");
    }
    Some(())
}
