//! What the builtin ops offer to the passes.

use mlir_core::Op;
use mlir_core::def::Dialect;
use mlir_passes::{Constants, Folded, Inlining, OpRules};

const CAST: &str = "builtin.unrealized_conversion_cast";

pub(super) fn attach(dialect: &mut Dialect) {
    dialect.with(Inlining { op: |op, _| op.is(CAST), ..Inlining::OPS_ONLY });
    dialect.extend(CAST).fold(cast_to_same_types).fold(cast_back);
}

/// cast(x : a to a) -> x
fn cast_to_same_types(op: Op, _: &Constants) -> Option<Folded> {
    op.operands().types().eq(op.results().types()).then(|| op.operands().into())
}

/// cast(cast(x : a to b) : b to a) -> x
fn cast_back(op: Op, _: &Constants) -> Option<Folded> {
    let inner = op.operands().get(0)?.defined_by(CAST).filter(|inner| inner.results().eq(op.operands()))?;
    Some(inner.operands().into())
}
