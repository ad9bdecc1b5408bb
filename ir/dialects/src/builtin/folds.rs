//! Folds of the unrealized cast.

use mlir_core::Op;
use mlir_core::def::Dialect;
use mlir_passes::{Constants, Folded, OpRules, require};

use super::CAST;

pub(super) fn attach(dialect: &mut Dialect) {
    dialect.extend(CAST).fold(cast_to_same_types).fold(cast_back);
}

/// `cast(x : a to a) -> x`
fn cast_to_same_types(op: Op, _: &Constants) -> Option<Folded> {
    require(op.operands().types().eq(op.results().types()))?;
    Some(op.operands().into())
}

/// `cast(cast(x : a to b) : b to a) -> x`
fn cast_back(op: Op, _: &Constants) -> Option<Folded> {
    let inner = op.operands().next()?.defined_by(CAST)?;
    require(inner.results().eq(op.operands()))?;
    // A fold to values of other types is dropped.
    Some(inner.operands().into())
}
