//! The interfaces of the atomic ops that OpenMP and OpenACC share.

use mlir_core::Op;
use mlir_core::verify::Verifier;
use mlir_dialects::require_that;

use super::parts::{Parts, is_read};

pub(super) fn read(op: Op, verifier: &mut Verifier) -> Option<()> {
    require_that!(
        verifier,
        op.single("x")?.key() != op.single("v")?.key(),
        "read and write must not be to the same location for atomic reads"
    );
    Some(())
}

pub(super) fn update(op: Op, verifier: &mut Verifier) -> Option<()> {
    let body = op.region_named("region")?.only_block()?;
    require_that!(verifier, body.args().len() == 1, "the region must accept exactly one argument");

    let ending = body.last_op().filter(|last| last.is("omp.yield") || last.is("acc.yield"))?;
    require_that!(verifier, ending.operands().len() == 1, "only updated value must be returned");
    require_that!(
        verifier,
        !ending.only_operand().ty().surely_differs(body.arg(0).ty()),
        "input and yielded value must have the same type"
    );
    Some(())
}

pub(super) fn capture(op: Op, verifier: &mut Verifier) -> Option<()> {
    let body = op.region_named("region")?.only_block()?;
    require_that!(
        verifier,
        body.ops().count() == 3 || !body.ops().all(is_read),
        "expected three operations in atomic.capture region (one terminator, and two atomic ops)"
    );
    Some(())
}
