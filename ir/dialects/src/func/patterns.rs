//! The canonicalization patterns of `func`.

use mlir_core::Op;
use mlir_core::def::Dialect;
use mlir_passes::{OpRules, Rewriter};

use super::views::CallIndirect;

pub(super) fn attach(dialect: &mut Dialect) {
    dialect.extend(CallIndirect::NAME).canonicalize(call_directly);
}

/// `call_indirect(constant @f, x) -> call @f(x)`
fn call_directly(op: Op, rw: &mut Rewriter) -> Option<()> {
    let call = CallIndirect(op);
    let callee = call.callee().defined_by("func.constant")?.attr("value")?;
    rw.op("func.call")
        .attr("callee", callee.clone())
        .attr("arg_attrs", op.attr("arg_attrs").cloned())
        .attr("res_attrs", op.attr("res_attrs").cloned())
        .operands(call.callee_operands())
        .replace(op)
}
