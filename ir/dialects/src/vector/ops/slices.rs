//! Taking blocks out of vectors, and putting them in.

use mlir_core::def::{Dialect, Traits};
use mlir_core::{Op, Type};
use mlir_syntax::DeclareSyntax;

use super::{ranked, same_elements, vector_where};
use crate::common::attrs;
use crate::vector::support::rank;
use crate::vector::verify;
use crate::vector::views::AnyInsert;

pub(super) fn declare(dialect: &mut Dialect) {
    let list = attrs::array_of("64-bit integer array attribute", attrs::int(64));
    let extract = dialect
        .op("vector.extract_strided_slice", "The block of a vector at some offsets")
        .operand("source", ranked())
        .attr("offsets", &list)
        .attr("sizes", &list)
        .attr("strides", &list)
        .result("", ranked())
        .traits(Traits::PURE)
        .format("$source attr-dict `:` type($source) `to` type(results)")
        .verifier(verify::extract_slice);
    same_elements(extract, "operand and result have same element type", ["source", ""]);

    let insert = dialect
        .op("vector.insert_strided_slice", "A copy of a vector with a block put at some offsets")
        .operand("valueToStore", ranked())
        .operand("dest", ranked())
        .attr("offsets", &list)
        .attr("strides", &list)
        .result("result", ranked())
        .traits(Traits::PURE)
        .format("$valueToStore `,` $dest attr-dict `:` type($valueToStore) `into` type($dest)")
        .verifier(verify::insert_slice);
    same_elements(insert, "operand #0 and result have same element type", ["valueToStore", "result"])
        .same_types(&["dest", "result"]);

    declare_scalable(dialect);
}

fn declare_scalable(dialect: &mut Dialect) {
    let flat = vector_where(" of ranks 1", |ty| rank(ty) == 1);
    let scalable = vector_where(" of ranks 1", |ty| rank(ty) == 1 && ty.is_scalable());

    let extract = dialect
        .op("vector.scalable.extract", "The run of lanes at a position in a scalable vector")
        .operand("source", &scalable)
        .attr("pos", attrs::int(64))
        .result("result", &flat)
        .traits(Traits::PURE)
        .format("$source `[` $pos `]` attr-dict `:` type($result) `from` type($source)");
    same_elements(extract, "all of {source, result} have same element type", ["source", "result"])
        .requires("position is a multiple of the result length.", |op| is_aligned(op, op.result_type()));

    let insert = dialect
        .op("vector.scalable.insert", "A copy of a scalable vector with a run of lanes put at a position")
        .operand("valueToStore", &flat)
        .operand("dest", &scalable)
        .attr("pos", attrs::int(64))
        .result("result", &scalable)
        .traits(Traits::PURE)
        .format("$valueToStore `,` $dest `[` $pos `]` attr-dict `:` type($valueToStore) `into` type($dest)");
    same_elements(insert, "all of {valueToStore, dest} have same element type", ["valueToStore", "dest"])
        .same_types(&["dest", "result"])
        .requires("position is a multiple of the source length.", |op| {
            is_aligned(op, AnyInsert(op).value_to_store().ty())
        });
}

fn is_aligned(op: Op, part: Type) -> Option<bool> {
    let position = op.attr("pos")?.as_int()?.to_u64()?;
    let length = part.element_count()? as u64;
    Some(position.checked_rem(length)? == 0)
}
