//! The ops that give lanes another shape, order or type.

use mlir_core::verify::Verifier;
use mlir_core::{Op, Type, ensure};

use crate::common::strided::Strided;
use crate::vector::support::{broadcast_fault, rank, scalable_count, sizes};
use crate::vector::views::Transpose;

pub fn broadcast(op: Op, verifier: &mut Verifier) -> Option<()> {
    let fault = broadcast_fault(op.only_operand().ty(), op.result_type())?;
    verifier.op_error(fault).stop()
}

pub fn shape_cast(op: Op, verifier: &mut Verifier) -> Option<()> {
    let source = op.only_operand().ty();
    let result = op.result_type();
    ensure!(verifier, source.element() == result.element(), "has different source and result element types");

    let before = source.element_count()?;
    let after = result.element_count()?;
    ensure!(verifier, before == after, "has different number of elements at source ({before}) and result ({after})");

    let before = scalable_count(source);
    let after = scalable_count(result);
    ensure!(
        verifier,
        before == after,
        "has different number of scalable dims at source ({before}) and result ({after})"
    );
    Some(())
}

/// The bits in the last dimension of a vector, or in a scalar. An `index` has 64 unless a data layout says otherwise.
pub(super) fn row_bits(op: Op, ty: Type) -> Option<i64> {
    let is_default = || op.ancestors().all(|outer| outer.stored_attr("dlti.dl_spec").is_none());
    let bits = if ty.element().is_index() { is_default().then_some(64) } else { ty.element().width() };
    i64::from(bits?).checked_mul(*sizes(ty).last().unwrap_or(&1))
}

pub fn bitcast(op: Op, verifier: &mut Verifier) -> Option<()> {
    let source = op.only_operand().ty();
    let result = op.result_type();
    for index in 0..rank(source).saturating_sub(1) {
        ensure!(verifier, sizes(source)[index] == sizes(result)[index], "dimension size mismatch at: {index}");
    }
    let what = if rank(source) == 0 { "0-D vector element types" } else { "minor 1-D vectors" };
    ensure!(
        verifier,
        row_bits(op, source)? == row_bits(op, result)?,
        "source/result bitwidth of the {what} must be equal"
    );
    Some(())
}

pub fn transpose(op: Op, verifier: &mut Verifier) -> Option<()> {
    let source = op.only_operand().ty();
    let result = op.result_type();
    let permutation = Transpose(op).permutation()?;
    ensure!(verifier, rank(source) == rank(result), "vector result rank mismatch: {}", rank(result));
    ensure!(verifier, rank(source) == permutation.len(), "transposition length mismatch: {}", permutation.len());
    for (index, from) in permutation.iter().enumerate() {
        ensure!(verifier, (0..rank(source) as i64).contains(from), "transposition index out of range: {from}");
        ensure!(verifier, !permutation[..index].contains(from), "duplicate position index: {from}");
        ensure!(verifier, sizes(result)[index] == sizes(source)[*from as usize], "dimension size mismatch at: {from}");
    }
    Some(())
}

fn has_identity_layout(memref: Type) -> Option<bool> {
    Some(Strided::of(memref)?.entries().eq(Strided::contiguous(memref.shape()?).entries()))
}

pub fn type_cast(op: Op, verifier: &mut Verifier) -> Option<()> {
    let source = op.only_operand().ty();
    let result = op.result_type();
    ensure!(
        verifier,
        has_identity_layout(source) != Some(false),
        "expects operand to be a memref with identity layout"
    );
    ensure!(verifier, result.layout().is_none(), "expects result to be a memref with identity layout");
    ensure!(verifier, source.memory_space() == result.memory_space(), "expects result in same memory space");
    ensure!(
        verifier,
        source.element().element() == result.element().element(),
        "expects result and operand with same underlying scalar type: '{result}'"
    );
    let joined = |ty: Type| Some([ty.shape()?, sizes(ty.element())].concat());
    ensure!(
        verifier,
        joined(source) == joined(result),
        "expects concatenated result and operand shapes to be equal: '{result}'"
    );
    Some(())
}
