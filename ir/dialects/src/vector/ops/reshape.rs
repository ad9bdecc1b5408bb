//! The ops that give lanes another shape, order or type.

use mlir_core::def::{Dialect, OpDef, Traits, TypeConstraint};
use mlir_core::{Name, Type};
use mlir_syntax::{DeclareSyntax, ResultNames};

use super::{ranked, same_elements};
use crate::common::{attrs, types};
use crate::vector::support::{Dim, dims, rank, sizes, vector_of};
use crate::vector::{syntax, verify};

fn cast<'d>(dialect: &'d mut Dialect, name: Name, summary: &'static str) -> &'d mut OpDef {
    dialect
        .op(name, summary)
        .operand("source", types::vector())
        .result("result", types::vector())
        .traits(Traits::PURE)
        .format("$source attr-dict `:` type($source) `to` type($result)")
}

pub(super) fn declare(dialect: &mut Dialect) {
    cast(dialect, "vector.shape_cast", "The same lanes in the same order, in another shape")
        .verifier(verify::shape_cast);

    cast(dialect, "vector.bitcast", "The same bits as another element type, with the last dimension resized")
        .requires("all of {source, result} have same rank", |op| {
            Some(rank(op.only_operand().ty()) == rank(op.result_type()))
        })
        .verifier(verify::bitcast);

    let broadcast = dialect
        .op("vector.broadcast", "Repeats a scalar or a vector to fill a larger shape")
        .operand("source", types::any())
        .result("vector", types::vector())
        .traits(Traits::PURE)
        .format("$source attr-dict `:` type($source) `to` type($vector)")
        .verifier(verify::broadcast);
    same_elements(broadcast, "source operand and result have same element type", ["source", "vector"]);

    let transpose = dialect
        .op("vector.transpose", "Reorders the dimensions of a vector")
        .operand("vector", types::vector())
        .attr("permutation", attrs::dense_array(Type::I64))
        .result("result", types::vector())
        .traits(Traits::PURE)
        .format("$vector `,` $permutation attr-dict `:` type($vector) `to` type($result)")
        .verifier(verify::transpose);
    same_elements(transpose, "operand and result have same element type", ["vector", "result"]);

    let static_memref = |ty: Type| ty.is_memref() && ty.has_static_shape();
    dialect
        .op("vector.type_cast", "Views a memref of scalars as a memref of vectors, or the reverse")
        .operand("memref", TypeConstraint::new("statically shaped memref of any type values", static_memref))
        .result("result", types::memref())
        .traits(Traits::PURE)
        .tag("ViewLikeOpInterface")
        .format("$memref attr-dict `:` type($memref) `to` type($result)")
        .verifier(verify::type_cast);

    declare_interleaving(dialect);
}

fn declare_interleaving(dialect: &mut Dialect) {
    dialect
        .op("vector.interleave", "Takes lanes from two vectors in turn")
        .operand("lhs", types::vector())
        .operand("rhs", types::vector())
        .result("result", ranked())
        .traits(Traits::PURE)
        .same_types(&["lhs", "rhs"])
        .derived_type("type of 'result' is double the width of the inputs", ("lhs", "result"), |ty| {
            with_last_size(ty, |size| size.checked_mul(2))
        })
        .format("$lhs `,` $rhs attr-dict `:` type($lhs) `->` type($result)");

    dialect
        .op("vector.deinterleave", "Splits a vector into its even lanes and its odd ones")
        .operand("source", ranked())
        .result("res1", ranked())
        .result("res2", ranked())
        .traits(Traits::PURE)
        .requires("the trailing dimension of the source vector has an even number of elements", |op| {
            Some(sizes(op.only_operand().ty()).last()? % 2 == 0)
        })
        .derived_type(
            "the trailing dimension of the results is half the width of source trailing dimension",
            ("source", "res1"),
            |ty| with_last_size(ty, |size| Some(size / 2)),
        )
        .same_types(&["res1", "res2"])
        .with(ResultNames::new(syntax::name_as_declared))
        .format("$source attr-dict `:` type($source) `->` type($res1)");
}

fn with_last_size(ty: Type, resize: fn(i64) -> Option<i64>) -> Option<Type> {
    if !ty.is_vector() {
        return None;
    }
    let mut dims = dims(ty);
    let last = dims.pop().unwrap_or(Dim::UNIT);
    dims.push(Dim { size: resize(last.size)?, ..last });
    Some(vector_of(dims, ty.element()))
}
