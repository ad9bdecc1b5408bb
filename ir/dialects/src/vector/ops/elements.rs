//! Taking lanes and rows out of vectors, and putting them in.

use std::sync::Arc;

use mlir_core::def::{CompatibleResults, Dialect, InferResults, Rule, Slot, Traits};
use mlir_core::{Type, Types, Values};
use mlir_syntax::DeclareSyntax;

use super::{fixed, ranked, same_elements};
use crate::common::{attrs, index_list, types};
use crate::vector::verify;

pub(super) fn declare(dialect: &mut Dialect) {
    let extract = dialect
        .op("vector.extract", "The lane or the smaller vector at a position")
        .operand("source", types::vector())
        .variadic_operand("dynamic_position", types::index())
        .attr("static_position", attrs::dense_array(Type::I64))
        .result("result", types::any())
        .traits(Traits::PURE)
        .with(InferResults(verify::infer_extracted))
        .with(CompatibleResults(verify::is_same_lanes))
        .format_with(
            "$source `` custom<DynamicIndexList>($dynamic_position, $static_position) attr-dict
             `:` type($result) `from` type($source)",
            [index_list::DYNAMIC_INDEX_LIST],
        )
        .verifier(verify::extract);
    same_elements(extract, "operand and result have same element type", ["source", "result"]);

    let insert = dialect
        .op("vector.insert", "A copy of a vector with a lane or a smaller vector put at a position")
        .operand("valueToStore", types::any())
        .operand("dest", types::vector())
        .variadic_operand("dynamic_position", types::index())
        .attr("static_position", attrs::dense_array(Type::I64))
        .result("result", types::vector())
        .traits(Traits::PURE)
        .format_with(
            "$valueToStore `,` $dest custom<DynamicIndexList>($dynamic_position, $static_position) attr-dict
             `:` type($valueToStore) `into` type($dest)",
            [index_list::DYNAMIC_INDEX_LIST],
        )
        .verifier(verify::insert);
    same_elements(insert, "source operand and result have same element type", ["valueToStore", "result"])
        .same_types(&["dest", "result"]);

    let shuffle = dialect
        .op("vector.shuffle", "Picks rows from two vectors by their numbers")
        .operand("v1", fixed())
        .operand("v2", fixed())
        .attr("mask", attrs::dense_array(Type::I64))
        .result("vector", ranked())
        .traits(Traits::PURE)
        .with(InferResults(verify::infer_shuffled))
        .format("operands $mask attr-dict `:` type(operands)")
        .verifier(verify::shuffle);
    same_elements(shuffle, "first operand v1 and result have same element type", ["v1", "vector"]);
    same_elements(shuffle, "second operand v2 and result have same element type", ["v2", "vector"]);

    declare_lane_lists(dialect);
}

fn declare_lane_lists(dialect: &mut Dialect) {
    const MATCHES_ELEMENTS: &str = "shaped type 'dest' matches 'elements' element count and types";
    let element = Arc::new(|ty: Type| Some(Types::from_slice(&[ty.element()])));
    dialect
        .op("vector.from_elements", "Builds a vector from its lanes, in row-major order")
        .variadic_operand("elements", types::any())
        .result("dest", fixed())
        .traits(Traits::PURE)
        .relation(MATCHES_ELEMENTS, Rule::Derived { from: Slot::Result(0), to: Slot::Operand(0), derive: element })
        .requires(MATCHES_ELEMENTS, |op| are_lanes(op.operands(), op.result_type()))
        .format("$elements attr-dict `:` type($dest)");

    dialect
        .op("vector.to_elements", "Gives each lane of a vector, in row-major order")
        .operand("source", types::vector())
        .variadic_result("elements", types::any())
        .traits(Traits::PURE)
        .requires("shaped type 'source' matches 'elements' element count and types", |op| {
            are_lanes(op.results(), op.only_operand().ty())
        })
        .with(InferResults(verify::infer_lanes))
        .format("$source attr-dict `:` type($source)");
}

fn are_lanes(values: Values, vector: Type) -> Option<bool> {
    Some(vector.element_count()? == values.len() as i64 && values.types().all(|ty| ty == vector.element()))
}
