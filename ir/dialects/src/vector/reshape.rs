//! The ops that give lanes another shape, order or type.

use mlir_core::def::{Dialect, OpDef, Traits, TypeConstraint};
use mlir_core::verify::Verifier;
use mlir_core::{Name, Op, Type, ensure};
use mlir_syntax::{DeclareSyntax, ResultNames};

use super::kinds::ranked;
use super::same_elements;
use super::shape::{Dim, dims, integers, rank, sizes, vector_of};
use crate::common::strided::Strided;
use crate::common::{attrs, types};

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
        .verifier(verify_shape_cast);
    cast(dialect, "vector.bitcast", "The same bits as another element type, with the last dimension resized")
        .requires("all of {source, result} have same rank", |op| {
            Some(rank(op.operand(0).ty()) == rank(op.result(0).ty()))
        })
        .verifier(verify_bitcast);
    let broadcast = dialect
        .op("vector.broadcast", "Repeats a scalar or a vector to fill a larger shape")
        .operand("source", types::any())
        .result("vector", types::vector())
        .traits(Traits::PURE)
        .format("$source attr-dict `:` type($source) `to` type($vector)")
        .verifier(|op, v| v.op_error(broadcast_fault(op.operand(0).ty(), op.result(0).ty())?).stop());
    same_elements(broadcast, "source operand and result have same element type", ["source", "vector"]);
    let transpose = dialect
        .op("vector.transpose", "Reorders the dimensions of a vector")
        .operand("vector", types::vector())
        .attr("permutation", attrs::dense_array(Type::I64))
        .result("result", types::vector())
        .traits(Traits::PURE)
        .format("$vector `,` $permutation attr-dict `:` type($vector) `to` type($result)")
        .verifier(verify_transpose);
    same_elements(transpose, "operand and result have same element type", ["vector", "result"]);
    let static_memref = |ty: Type| ty.is_memref() && ty.has_static_shape();
    dialect
        .op("vector.type_cast", "Views a memref of scalars as a memref of vectors, or the reverse")
        .operand("memref", TypeConstraint::new("statically shaped memref of any type values", static_memref))
        .result("result", types::memref())
        .traits(Traits::PURE)
        .tag("ViewLikeOpInterface")
        .format("$memref attr-dict `:` type($memref) `to` type($result)")
        .verifier(verify_type_cast);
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
            Some(sizes(op.operand(0).ty()).last()? % 2 == 0)
        })
        .derived_type(
            "the trailing dimension of the results is half the width of source trailing dimension",
            ("source", "res1"),
            |ty| with_last_size(ty, |size| Some(size / 2)),
        )
        .same_types(&["res1", "res2"])
        .with(ResultNames::new(|op, name| {
            name(op.result(0), "res1");
            name(op.result(1), "res2");
        }))
        .format("$source attr-dict `:` type($source) `->` type($res1)");
}

fn with_last_size(ty: Type, resize: fn(i64) -> Option<i64>) -> Option<Type> {
    let mut dims = dims(Some(ty).filter(|ty| ty.is_vector())?);
    let last = dims.pop().unwrap_or(Dim::UNIT);
    dims.push(Dim { size: resize(last.size)?, ..last });
    Some(vector_of(dims, ty.element()))
}

/// Why `source` cannot be broadcast to `result`.
pub(super) fn broadcast_fault(source: Type, result: Type) -> Option<String> {
    if !source.is_vector() {
        return (source != result.element()).then(|| "source type is not a vector".into());
    } else if rank(source) > rank(result) {
        return Some("source rank higher than destination rank".into());
    }
    let aligned = dims(source).into_iter().zip(dims(result).into_iter().skip(rank(result) - rank(source)));
    let stretches = |own: Dim, to: Dim| own.size == 1 && (!own.scalable || to == own);
    let (own, to) = aligned.into_iter().find(|&(own, to)| own != to && !stretches(own, to))?;
    Some(format!("dimension mismatch ({own} vs. {to})"))
}

fn verify_shape_cast(op: Op, v: &mut Verifier) -> Option<()> {
    let types = [op.operand(0).ty(), op.result(0).ty()];
    ensure!(v, types[0].element() == types[1].element(), "has different source and result element types");
    let (source, result) = (types[0].element_count()?, types[1].element_count()?);
    ensure!(v, source == result, "has different number of elements at source ({source}) and result ({result})");
    let [source, result] = types.map(|ty| ty.scalable_dims().iter().filter(|&&scalable| scalable).count());
    ensure!(v, source == result, "has different number of scalable dims at source ({source}) and result ({result})");
    Some(())
}

/// The bits in the last dimension of a vector, or in a scalar. An `index` has 64 unless a data layout says otherwise.
pub(super) fn row_bits(op: Op, ty: Type) -> Option<i64> {
    let is_default = || op.ancestors().all(|outer| outer.stored_attr("dlti.dl_spec").is_none());
    let bits = if ty.element().is_index() { is_default().then_some(64) } else { ty.element().width() };
    i64::from(bits?).checked_mul(*sizes(ty).last().unwrap_or(&1))
}

fn verify_bitcast(op: Op, v: &mut Verifier) -> Option<()> {
    let (source, result) = (op.operand(0).ty(), op.result(0).ty());
    for index in 0..rank(source).saturating_sub(1) {
        ensure!(v, sizes(source)[index] == sizes(result)[index], "dimension size mismatch at: {index}");
    }
    let what = if rank(source) == 0 { "0-D vector element types" } else { "minor 1-D vectors" };
    ensure!(v, row_bits(op, source)? == row_bits(op, result)?, "source/result bitwidth of the {what} must be equal");
    Some(())
}

fn verify_transpose(op: Op, v: &mut Verifier) -> Option<()> {
    let (source, result, permutation) = (op.operand(0).ty(), op.result(0).ty(), integers(op, "permutation")?);
    ensure!(v, rank(source) == rank(result), "vector result rank mismatch: {}", rank(result));
    ensure!(v, rank(source) == permutation.len(), "transposition length mismatch: {}", permutation.len());
    for (index, from) in permutation.iter().enumerate() {
        ensure!(v, (0..rank(source) as i64).contains(from), "transposition index out of range: {from}");
        ensure!(v, !permutation[..index].contains(from), "duplicate position index: {from}");
        ensure!(v, sizes(result)[index] == sizes(source)[*from as usize], "dimension size mismatch at: {from}");
    }
    Some(())
}

fn has_identity_layout(memref: Type) -> Option<bool> {
    Some(Strided::of(memref)?.entries().eq(Strided::contiguous(memref.shape()?).entries()))
}

fn verify_type_cast(op: Op, v: &mut Verifier) -> Option<()> {
    let (source, result) = (op.operand(0).ty(), op.result(0).ty());
    ensure!(v, has_identity_layout(source) != Some(false), "expects operand to be a memref with identity layout");
    ensure!(v, result.layout().is_none(), "expects result to be a memref with identity layout");
    ensure!(v, source.memory_space() == result.memory_space(), "expects result in same memory space");
    ensure!(
        v,
        source.element().element() == result.element().element(),
        "expects result and operand with same underlying scalar type: '{result}'"
    );
    let joined = |ty: Type| Some([ty.shape()?, sizes(ty.element())].concat());
    ensure!(
        v,
        joined(source) == joined(result),
        "expects concatenated result and operand shapes to be equal: '{result}'"
    );
    Some(())
}
