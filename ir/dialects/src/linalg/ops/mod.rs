//! The declarations of the ops. Here are `generic`, the ops that stand in bodies, and what structured ops share.

mod convolutions;
mod packing;
mod pointwise;
mod products;
mod shaping;
mod transforms;

use mlir_core::def::{BlockCount, CowStr, Dialect, OpDef, Traits};
use mlir_core::{Attr, Name};
use mlir_syntax::{DeclareSyntax, Expressible};

use super::attributes::{self, Casting};
use super::support::{Indexing, LINALG_OP, Payload};
use super::{syntax, verify};
use crate::common::{attrs, destination, types};

pub(super) fn declare(dialect: &mut Dialect) {
    declare_generic(dialect);
    declare_ops_in_bodies(dialect);
    pointwise::declare(dialect);
    products::declare(dialect);
    convolutions::declare(dialect);
    shaping::declare(dialect);
    packing::declare(dialect);
    transforms::declare(dialect);
}

fn declare_generic(dialect: &mut Dialect) {
    dialect
        .op("linalg.generic", "Runs its body for each point of a nest of loops over its operands")
        .inputs_and_outputs()
        .attr("indexing_maps", attributes::indexing_maps())
        .attr("iterator_types", attributes::iterator_types())
        .optional_attr("doc", attrs::string())
        .optional_attr("library_call", attrs::string())
        .variadic_result("result_tensors", types::ranked_tensor())
        .region("region", BlockCount::Any)
        .with(syntax::argument_names("out"))
        .syntax(syntax::parse_generic, syntax::print_generic)
        .structured(Indexing::Generic);
}

fn declare_ops_in_bodies(dialect: &mut Dialect) {
    dialect
        .op("linalg.yield", "Gives the elements that a body writes")
        .variadic_operand("values", types::any())
        .traits(Traits::PURE | Traits::RETURN_LIKE | Traits::TERMINATOR)
        .syntax(syntax::parse_yield, syntax::print_yield)
        .verifier(verify::yielded);

    let is_non_negative = |attr: &Attr| attr.as_i64().is_some_and(|dim| dim >= 0);
    dialect
        .op("linalg.index", "The counter of one of the loops around a body")
        .attr("dim", attrs::int(64).and("whose minimum value is 0", is_non_negative))
        .result("result", types::index())
        .traits(Traits::NO_EFFECTS)
        .with(mlir_passes::DependsOnParent)
        .format("$dim attr-dict `:` type($result)")
        .verifier(verify::index);
}

/// Starts to declare a named op, with the usual operands, results and syntax, and the body that the payload implies.
fn named_op(dialect: &mut Dialect, name: Name, summary: impl Into<CowStr>, payload: Payload) -> &mut OpDef {
    dialect.op(name, summary).inputs_and_outputs().implied_body().with(payload).with(syntax::named(payload))
}

/// The parts that the declarations of structured ops share.
trait DeclareStructured {
    /// Any number of each.
    fn inputs_and_outputs(&mut self) -> &mut Self;

    /// A region that the custom form leaves out, and a result for each output that is a tensor.
    fn implied_body(&mut self) -> &mut Self;

    /// The attribute that says whether the body's casts are signed.
    fn cast_attr(&mut self) -> &mut Self;

    /// Makes it a structured op. Verifiers that were added earlier run ahead of those that all such ops have.
    fn structured(&mut self, indexing: Indexing) -> &mut Self;

    /// Makes a structured op one whose body must be `out + a * b`.
    fn contraction(&mut self) -> &mut Self;
}

impl DeclareStructured for OpDef {
    fn inputs_and_outputs(&mut self) -> &mut Self {
        self.variadic_operand("inputs", types::any())
            .variadic_operand("outputs", types::shaped())
            .traits(Traits::OPERAND_SEGMENTS)
    }

    fn implied_body(&mut self) -> &mut Self {
        self.variadic_result("result_tensors", types::ranked_tensor())
            .region("region", BlockCount::Any)
            .with(Expressible::new(syntax::has_implied_body))
    }

    fn cast_attr(&mut self) -> &mut Self {
        self.optional_default_attr("cast", attributes::casting(), Casting::Signed.attr())
    }

    fn structured(&mut self, indexing: Indexing) -> &mut Self {
        destination::declare(self)
            .traits(Traits::RECURSIVE_EFFECTS)
            .tag(LINALG_OP)
            .ends_with("linalg.yield")
            .with(indexing)
            .verifier(verify::structured)
    }

    fn contraction(&mut self) -> &mut Self {
        self.tag("ContractionOpInterface").verifier(verify::contraction)
    }
}
