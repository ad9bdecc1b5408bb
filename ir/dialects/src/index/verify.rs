//! The verifiers of `index`.

use mlir_core::Op;
use mlir_core::verify::Verifier;

use crate::common::check_cast;

pub(super) fn cast(op: Op, verifier: &mut Verifier) -> Option<()> {
    let just_one_is_index = op.only_operand().ty().is_index() != op.result_type().is_index();
    check_cast(op, verifier, just_one_is_index)
}
