//! The verifiers of `bufferization`.

use mlir_core::verify::Verifier;
use mlir_core::{Op, ensure};

use super::views::{AllocTensor, Dealloc, Materialize};
use crate::common::check_dynamic_sizes;
use crate::require_that;

pub(super) fn alloc_tensor(op: Op, verifier: &mut Verifier) -> Option<()> {
    let alloc = AllocTensor(op);
    let Some(copy) = alloc.copy() else {
        return check_dynamic_sizes(verifier, op.result_type(), alloc.dynamic_sizes().len());
    };
    require_that!(verifier, alloc.dynamic_sizes().is_empty(), "dynamic sizes not needed when copying a tensor");
    require_that!(verifier, copy.ty() == op.result_type(), "expected that `copy` and return type match");
    Some(())
}

pub(super) fn keeps_element_type(op: Op) -> Option<bool> {
    Some(Materialize(op).source().ty().element() == Materialize(op).dest().ty().element())
}

pub(super) fn materialize(op: Op, verifier: &mut Verifier) -> Option<()> {
    let materialize = Materialize(op);
    let source = materialize.source().ty();
    let dest = materialize.dest().ty();
    ensure!(verifier, dest.is_tensor() || dest.is_memref(), "'dest' must be a tensor or a memref");
    if dest.is_tensor() {
        ensure!(verifier, op.results().len() == 1, "tensor 'dest' implies exactly one tensor result");
        ensure!(verifier, op.result_type() == dest, "result and 'dest' types must match");
        ensure!(verifier, !materialize.is_restrict(), "'restrict' is valid only for memref destinations");
    } else {
        ensure!(verifier, op.results().is_empty(), "memref 'dest' implies zero results");
    }
    ensure!(
        verifier,
        materialize.is_writable() == dest.is_memref(),
        "'writable' must be specified if and only if the destination is of memref type"
    );

    let incompatible = "source/destination shapes are incompatible";
    ensure!(verifier, source.rank().is_some() == dest.rank().is_some(), "{incompatible}");
    ensure!(verifier, source.rank() == dest.rank(), "rank mismatch between source and destination shape");
    ensure!(verifier, source.has_compatible_shape(dest), "{incompatible}");
    Some(())
}

/// For `to_buffer` and `to_tensor`.
pub(super) fn conversion(op: Op, verifier: &mut Verifier) -> Option<()> {
    require_that!(verifier, op.only_operand().ty().shape()? == op.result_type().shape()?, "shapes do not match");
    Some(())
}

pub(super) fn dealloc(op: Op, verifier: &mut Verifier) -> Option<()> {
    let dealloc = Dealloc(op);
    ensure!(
        verifier,
        dealloc.memrefs().len() == dealloc.conditions().len(),
        "must have the same number of conditions as memrefs to deallocate"
    );
    ensure!(
        verifier,
        dealloc.retained().len() == op.results().len(),
        "must have the same number of updated conditions (results) as retained operands"
    );
    Some(())
}
