//! `map`, `reduce`, `transpose` and `broadcast`: structured ops whose results follow from their destinations.

use mlir_core::def::{BlockCount, Dialect};
use mlir_core::{Attr, Type};
use mlir_syntax::{DeclareSyntax, Expressible};

use super::DeclareStructured;
use crate::common::{attrs, types};
use crate::linalg::support::Indexing;
use crate::linalg::{syntax, verify};

pub(super) fn declare(dialect: &mut Dialect) {
    let shaped = types::memref().or(types::ranked_tensor());
    let dims = attrs::dense_array(Type::I64);
    let increases = |attr: &Attr| attr.as_i64_array().is_some_and(|dims| dims.is_sorted_by(|a, b| a < b));

    dialect
        .op("linalg.map", "Computes each element from those at the same position")
        .variadic_operand("inputs", &shaped)
        .operand("init", &shaped)
        .variadic_result("result", types::tensor())
        .region("mapper", BlockCount::Exactly(1))
        .with(syntax::argument_names("init"))
        .with(syntax::result_name("mapped"))
        .syntax(syntax::parse_map, syntax::print_map)
        .verifier(verify::map)
        .structured(Indexing::Pointwise);

    dialect
        .op("linalg.reduce", "Combines the elements along some dimensions")
        .variadic_operand("inputs", &shaped)
        .variadic_operand("inits", &shaped)
        .attr("dimensions", dims.clone().and("should be in increasing order", increases))
        .variadic_result("", types::tensor())
        .region("combiner", BlockCount::Exactly(1))
        .with(syntax::argument_names("init"))
        .with(syntax::result_name("reduced"))
        .syntax(syntax::parse_reduce, syntax::print_reduce)
        .verifier(verify::reduce)
        .structured(Indexing::Reduce);

    dialect
        .op("linalg.transpose", "Reorders the dimensions")
        .operand("input", &shaped)
        .operand("init", &shaped)
        .attr("permutation", &dims)
        .variadic_result("result", types::tensor())
        .region("region", BlockCount::Exactly(1))
        .with(syntax::result_name("transposed"))
        .with(Expressible::new(syntax::has_passing_body))
        .syntax(syntax::parse_rearranging, syntax::print_head)
        .verifier(verify::transpose)
        .structured(Indexing::Transpose);

    dialect
        .op("linalg.broadcast", "Repeats the elements along new dimensions")
        .operand("input", &shaped)
        .operand("init", &shaped)
        .attr("dimensions", &dims)
        .variadic_result("result", types::tensor())
        .region("region", BlockCount::Exactly(1))
        .with(syntax::result_name("broadcasted"))
        .with(Expressible::new(syntax::has_passing_body))
        .syntax(syntax::parse_rearranging, syntax::print_head)
        .verifier(verify::broadcast)
        .structured(Indexing::Broadcast);
}
