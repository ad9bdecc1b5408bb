//! `linalg`: nests of loops over tensors and memrefs, each given by its indexing maps and a scalar body.

mod attributes;
mod body;
mod contraction;
mod fill_patterns;
mod interfaces;
mod loops;
mod named;
mod packing;
mod payload;
mod rules;
mod shaping;
mod structured;
mod syntax;
#[cfg(test)]
mod tests;
pub mod views;
mod winograd;

use mlir_core::def::{BlockCount, Dialect, Effect, EffectKind, Effects, Traits};
use mlir_core::verify::Verifier;
use mlir_core::{Attr, Op, ensure};
use mlir_syntax::{ArgumentNames, DeclareSyntax};

use self::loops::Indexing;
use crate::common::{attrs, destination, types};

pub fn dialect() -> Dialect {
    let mut dialect = Dialect::new("linalg", "Linear algebra, as structured loops over tensors and memrefs");
    attributes::declare(&mut dialect);
    declare_generic(&mut dialect);
    named::declare(&mut dialect);
    contraction::declare(&mut dialect);
    shaping::declare(&mut dialect);
    packing::declare(&mut dialect);
    winograd::declare(&mut dialect);
    declare_softmax(&mut dialect);
    rules::attach(&mut dialect);
    dialect
}

fn declare_generic(dialect: &mut Dialect) {
    let generic = dialect.op("linalg.generic", "Runs its body for each point of a nest of loops over its operands");
    structured::with_operands(generic)
        .attr("indexing_maps", attributes::indexing_maps())
        .attr("iterator_types", attributes::iterator_types())
        .optional_attr("doc", attrs::string())
        .optional_attr("library_call", attrs::string())
        .variadic_result("result_tensors", types::ranked_tensor())
        .region("region", BlockCount::Any)
        .with(ArgumentNames::new(|op, region, name| structured::name_arguments(op, region, "out", name)))
        .syntax(syntax::parse_generic, syntax::print_generic);
    structured::declare(generic, Indexing::Generic);
    dialect
        .op("linalg.yield", "Gives the elements that a body writes")
        .variadic_operand("values", types::any())
        .traits(Traits::PURE | Traits::RETURN_LIKE | Traits::TERMINATOR)
        .syntax(syntax::parse_yield, syntax::print_yield)
        .verifier(structured::verify_yield);
    let non_negative = |attr: &Attr| attr.as_i64().is_some_and(|dim| dim >= 0);
    dialect
        .op("linalg.index", "The counter of one of the loops around a body")
        .attr("dim", attrs::int(64).and("whose minimum value is 0", non_negative))
        .result("result", types::index())
        .traits(Traits::NO_EFFECTS)
        .with(mlir_passes::DependsOnParent)
        .format("$dim attr-dict `:` type($result)")
        .verifier(structured::verify_index);
}

fn declare_softmax(dialect: &mut Dialect) {
    let softmax = dialect
        .op("linalg.softmax", "Exponentials, scaled to sum to one along a dimension")
        .operand("input", types::shaped())
        .operand("output", types::shaped())
        .attr("dimension", attrs::int(64))
        .variadic_result("result", types::ranked_tensor())
        .requires("input and output have same element type", structured::keeps_element_type)
        .format(
            "attr-dict `dimension` `(` $dimension `)` `ins` `(` $input `:` type($input) `)` \
             `outs` `(` $output `:` type($output) `)` (`->` type($result)^)?",
        )
        .verifier(verify_softmax);
    destination::declare(softmax).effects = Effects::Computed(|op| {
        let accesses = [(EffectKind::Read, 0), (EffectKind::Read, 1), (EffectKind::Write, 1)];
        let on_memory = accesses.into_iter().filter(|&(_, index)| op.operand(index).ty().is_memref());
        on_memory.map(|(kind, index)| Effect { kind, on: Some(op.operand(index)) }).collect()
    });
}

fn verify_softmax(op: Op, v: &mut Verifier) -> Option<()> {
    let input = op.operand(0).ty();
    ensure!(v, input.has_compatible_shape(op.operand(1).ty()), "incompatible output shape");
    ensure!(v, (0..input.rank()? as i64).contains(&op.attr("dimension")?.as_i64()?), "incorrect dimension specified");
    Some(())
}
