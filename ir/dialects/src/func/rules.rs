//! What func offers to the passes.

use mlir_core::Op;
use mlir_core::def::Dialect;
use mlir_passes::{DialectRules, Inlining, OpRules, Rewriter, Site};

pub(super) fn attach(dialect: &mut Dialect) {
    dialect.with(Inlining { call: allows_inlining, branch: Some("cf.br"), ..Inlining::ALWAYS });
    dialect.materializes(|value, ty| {
        (value.as_symbol_path()?.len() == 1 && ty.signature().is_some()).then_some("func.constant")
    });
    dialect.extend("func.call_indirect").canonicalize(call_directly);
}

fn allows_inlining(site: &Site) -> bool {
    site.body.op().into_iter().chain([site.call]).all(|op| op.stored_attr("no_inline").is_none())
}

/// call_indirect(constant @f, x) -> call @f(x)
fn call_directly(op: Op, rw: &mut Rewriter) -> Option<()> {
    let callee = op.value("callee").defined_by("func.constant")?.attr("value")?;
    rw.op("func.call")
        .attr("callee", callee.clone())
        .attr("arg_attrs", op.attr("arg_attrs").cloned())
        .attr("res_attrs", op.attr("res_attrs").cloned())
        .operands(op.group("callee_operands"))
        .replace(op)
}
