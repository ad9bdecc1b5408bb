//! The canonicalization patterns of `arith`. Most of them combine an op with the one that defines its operand.

mod arithmetic;
mod casts;
mod comparisons;

use mlir_core::def::Dialect;
use mlir_core::{Name, Op, Value};
use mlir_passes::require;

use super::support::input_of;
use super::views::Binary;

pub(super) fn attach(dialect: &mut Dialect) {
    arithmetic::attach(dialect);
    comparisons::attach(dialect);
    casts::attach(dialect);
}

/// The `a` and `b` of `op(inner(a), inner(b))`, if they have one type.
fn inputs_of_both<'a>(inner: Name, op: Op<'a>) -> Option<[Value<'a>; 2]> {
    let lhs = input_of(inner, Binary(op).lhs())?;
    let rhs = input_of(inner, Binary(op).rhs())?;
    require(lhs.ty() == rhs.ty())?;
    Some([lhs, rhs])
}
