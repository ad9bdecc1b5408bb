//! The canonicalization patterns of `linalg`. In the examples, `op(x into y)` has the input `x` and the destination
//! `y`, and `x[s]` is a `tensor.extract_slice`.

mod fills;
mod packing;
mod shaping;
mod structured;

use mlir_core::def::Dialect;
use mlir_core::{Position, Type, ValueId};
use mlir_passes::{Built, Rewriter};

pub(super) fn attach(dialect: &mut Dialect) {
    // An op's patterns are tried in this order, so those that every structured op has come last.
    structured::attach_to_some(dialect);
    fills::attach(dialect);
    shaping::attach(dialect);
    packing::attach(dialect);
    structured::attach_to_all(dialect);
}

/// Gives a new `fill`, `transpose` or `broadcast` of tensors the body that yields its input. Returns its result.
fn finish_passing_op(new: &Built, element: Type, rw: &mut Rewriter) -> Option<ValueId> {
    let body = rw.new_block(*new.regions.first()?, [element, element]);
    rw.op("linalg.yield").operand(*body.args.first()?).build();
    rw.at(Position::After(new.id));
    new.results.first().copied()
}
